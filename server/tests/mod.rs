//! Tests of the pure layers, on files in memory. `tests/` at the top drives the program itself.

mod ac;
mod architext;
mod contradictions;
mod conventions;
mod edit_properties;
mod editor_commands;
mod examples;
mod fixture;
mod generated;
mod graph;
mod layers;
mod lifecycle;
mod merge;
mod overlaps;
pub mod properties;
mod rename;
mod schedule;
mod since;
mod spec_driven;
mod stages;
mod sub_bullets;
mod tidy;
mod titles;
mod tracker;
mod turbo;
mod variants;
mod writing;
