//! The JSON of the convention's `plan-metrics.py` and `plan-validate.py`, which planls stands in for.

mod metrics;
mod validate;

pub use metrics::{CompletionRate, Metrics, StateCounts, metrics};
pub use validate::{Validation, validate};
