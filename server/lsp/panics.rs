//! A fault in planls itself is shown to the user, and costs only the file or the request that it hit.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tower_lsp::lsp_types as lsp;

use super::convert;
use crate::model::Severity;
use crate::text::words::excerpt;

#[derive(Clone, Debug)]
pub struct Panic {
    message: String,
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    let payload = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(value) => return Ok(value),
        Err(payload) => payload,
    };
    let message = match payload.downcast_ref::<String>() {
        Some(formatted) => formatted.as_str(),
        None => payload.downcast_ref::<&str>().copied().unwrap_or("no message"),
    };
    tracing::error!(reason = message, "caught a panic");
    Err(Panic { message: excerpt(message) })
}

impl Panic {
    /// This diagnostic stands in for the file's findings, so that it does not look clean.
    pub fn diagnostic(&self) -> lsp::Diagnostic {
        let message = format!("This file is not checked, because planls failed on it: {}", self.message);
        convert::diagnostic(lsp::Range::default(), Severity::Error, "internal-error", message)
    }

    pub fn notice(&self) -> String {
        format!("internal error ({}); please report it with the server's log", self.message)
    }
}
