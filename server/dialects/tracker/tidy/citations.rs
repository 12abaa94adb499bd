//! Which PRs and issues a title stands for, and whether planls can be sure of it.

use crate::syntax::inline::{self, Ticket};
use crate::text::words::pattern;
use crate::text::{Span, SpanOf, any_contains};

#[derive(Default)]
pub struct Citations {
    pub tickets: Vec<Ticket>,
    /// It also cites a bare `#9`, a bare address or a range, which may still be open.
    pub has_more: bool,
    /// As in `other/repo PR #4`, whose number says nothing about this repository.
    pub has_foreign: bool,
}

pub fn read(title: &str) -> Citations {
    let mut citations = Citations::default();
    let code: Vec<Span> = inline::code_spans(title).map(|content| title.span_of(content)).collect();
    let mut numbers_read = 0;
    let mut previous_end = 0;
    for (name, ticket) in inline::tickets(title) {
        let name = title.span_of(name);
        // In a code span, `PR #4` is an example.
        if any_contains(&code, name.start) {
            continue;
        }
        let before = &title[previous_end..name.start];
        let behind = &title[name.end..];
        previous_end = name.end;
        if ticket.repository.is_some() {
            // The name has the number, and so has the address.
            numbers_read += 2;
        } else {
            numbers_read += 1;
            citations.has_foreign |= names_other_repository(before, behind);
        }
        citations.has_more |= pattern!(r"^([-–/.+&]|\.\.|, | and | & | to )[0-9]").is_match(behind);
        citations.tickets.push(ticket);
    }
    citations.has_more |= pattern!(r"(#|/pull/|/issues/)[0-9]").find_iter(title).count() > numbers_read;
    citations
}

fn names_other_repository(before: &str, behind: &str) -> bool {
    let in_front =
        pattern!(r"(^|[ (`*])((?i-u:upstream)|[A-Za-z0-9_-]+/[A-Za-z0-9_-]+)[`*]*('s)?:? +[\[(]?$");
    let following = pattern!(concat!(
        r"^(\]\[| upstream(?-u:\b)",
        r"|( (in|of|on|at|from) | \()`?(upstream|[A-Za-z0-9_-]+/[A-Za-z0-9_-]+)([`), ]|\.?$))",
    ));
    in_front.is_match(before) || following.is_match(behind)
}
