//! Weighs what a plan says of a command against what the command is.

use super::command::{self, Nature};
use super::wording;

/// What the plan expects of a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expectation {
    #[default]
    Unsaid,
    /// Such as `PASS` or `exits 0`.
    Success,
    /// Something succeeds, among other things that are said.
    SomeSuccess,
    /// Such as `no errors`, which could also be about a program that reports them.
    NoComplaint,
    /// Some output, which says nothing of the exit status.
    Output,
    Match,
    /// A failure is expected or allowed, or the command may not be run at all.
    Failure,
}

impl Expectation {
    /// Reads the value of an `Expected:` field, without its code.
    pub fn stated_in(text: &str) -> Self {
        if wording::allows_failure(text) || wording::is_survey(text) {
            Expectation::Failure
        } else if wording::starts_with_success(text) {
            Expectation::Success
        } else if wording::says_success(text) {
            Expectation::SomeSuccess
        } else if wording::expects_a_match(text) {
            Expectation::Match
        } else if wording::says_no_complaint(text) {
            Expectation::NoComplaint
        } else {
            Expectation::Output
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// The command only stands there.
    None,
    Run,
    /// The command is all that a field such as `Verify:` says.
    Check,
}

pub fn is_check(line: &str, request: Request, expectation: Expectation) -> bool {
    match (command::nature(line), expectation) {
        (Nature::NoCheck, _) | (_, Expectation::Failure) => false,
        (Nature::Search, _) => expectation == Expectation::Match && request != Request::None,
        (Nature::Check, Expectation::Success | Expectation::SomeSuccess | Expectation::NoComplaint) => true,
        (Nature::Check, Expectation::Unsaid) => request != Request::None,
        (Nature::Unknown, Expectation::Success) if request == Request::Run => !command::names_a_job(line),
        (Nature::Unknown, Expectation::Success | Expectation::SomeSuccess) => {
            command::looks_like_a_call(line)
        }
        (Nature::Unknown, Expectation::Unsaid) => {
            request == Request::Check && command::looks_like_a_call(line)
        }
        _ => false,
    }
}
