//! Tests of the pure layers, on files in memory. `tests/` at the top drives the program itself.

mod ac;
mod architext;
mod edit_properties;
mod examples;
mod fixture;
mod layers;
mod lifecycle;
pub mod properties;
mod since;
mod spec_driven;
mod stages;
mod tracker;
mod turbo;
mod variants;
