//! `PLANLS_LOG`. The log goes to standard error only: editors put that where they also put
//! `window/logMessage`, so using both would show every line twice.

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

use super::output;

pub fn start() {
    let setting = std::env::var("PLANLS_LOG").unwrap_or_default();
    if setting.is_empty() {
        return;
    }
    let targets: Targets = match setting.parse() {
        Ok(targets) => targets,
        Err(_) => {
            output::complain(&anyhow::anyhow!(
                "PLANLS_LOG is not valid; set it to a level such as `debug`, or to `planls::git=debug`"
            ));
            return;
        }
    };
    // A span's closing line tells how long it took. A closed stream must not make logging panic.
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_span_events(FmtSpan::CLOSE)
        .log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(targets).init();
}
