//! What the words around a command say of it. All texts here are without their code.

use crate::text::words::{folded, has_listed_word, is_listed, pattern};

const CHECK_LABELS: &str = "verify verification validate validation check checks test tests testing qa \
    acceptance criteria gate gates done run command commands";
const OTHER_LABELS: &str = "not note notes example examples usage prompt rollback why references background \
    context problem symptom repro reproduce reproduction before precondition preconditions prerequisite \
    prerequisites blocked blocker scope implementation";
const HEDGES: &str = "if unless optional optionally may might could maybe consider try either alternatively \
    equivalent similar whichever manual manually skip skipped deferred later temporarily baseline don never \
    cannot unavailable blocked whenever";
/// The command is run to learn something, or is known not to be clean.
const SURVEYS: &str = "identify find discover record capture inventory measure observe reproduce triage \
    preexisting unrelated except known";
const FAILURES: &str = "fail fails failed failing failure failures errors red nonzero panics rejects \
    rejected";
const NEGATIONS: &str = "no 0 zero without any not fix fixes fixing fixed resolve address previously";
/// How many words in front of a failure a negation may stand.
const NEGATION_REACH: usize = 5;
const VERB_NEGATION_REACH: usize = 2;
const SUCCESSES: &str = "pass passes passed passing green succeed succeeds success successful successfully \
    clean cleanly";
/// What may stand between a command and the word for its success.
const AUXILIARIES: &str = "must should shall will still all both each every the command commands also now \
    is are be stay stays remain remains run runs continue continues to full suite test tests existing new \
    with report reports return returns show shows has complete completes compile compiles build builds \
    expect expected";
const MOST_AUXILIARIES: usize = 6;
/// Such a thing runs the commands that are written into it.
const AUTOMATIONS: &str = "ci workflow workflows pipeline hook hooks dockerfile makefile script scripts job \
    husky yml yaml";
const DOCUMENTS: &str = "readme documentation docs guide skill instructions contributing";
const WRITING_VERBS: &str = "add create write update document configure implement define set setup wire \
    append insert replace edit modify extend mention describe include put";

pub fn is_hedged(text: &str) -> bool {
    let phrases = pattern!(concat!(
        r"(?i)\b(e\.g|such as|for example|one of|no need)\b|~~",
        r"|\b(as|when|where) (needed|available|applicable|possible)|\b(do|must|need) not (run|need|use)",
        r"|\bbefore (you |any |making )?(start|begin|chang|implement|edit|touch|refactor)",
        r"|\b(after|once|until|fixed in) (T-?|tasks? )[0-9]|\bT[0-9]+ will\b",
        r"|暂不|可选|如果|如有|手动|基线"
    ));
    has_listed_word(text, HEDGES) || phrases.is_match(text)
}

/// Whether anything but a clean run is expected.
pub fn allows_failure(text: &str) -> bool {
    let phrases = pattern!(concat!(
        r"\b(exits?( with)?( code| status)? [1-9]|non zero|(not|t) (yet )?(pass|compile|build|succeed)",
        r"|((no|0|zero) new|pre existing) (\S+ )?(errors?|failures?)",
        r"|(compile|compilation|import|type|an|expect|expected) error)\b|失败|失敗"
    ));
    text.split([',', ';', ':', '(', ')', '—']).any(speaks_of_failure) || phrases.is_match(&folded(text))
}

/// `No failures` and `fix any errors` do not count.
fn speaks_of_failure(clause: &str) -> bool {
    let clause = folded(clause);
    let words: Vec<&str> = clause.split(' ').collect();
    for (at, word) in words.iter().enumerate().filter(|(_, word)| is_listed(word, FAILURES)) {
        let reach = if is_listed(word, "fail fails") { VERB_NEGATION_REACH } else { NEGATION_REACH };
        if !words[at.saturating_sub(reach)..at].iter().any(|word| is_listed(word, NEGATIONS)) {
            return true;
        }
    }
    false
}

pub fn is_survey(text: &str) -> bool {
    has_listed_word(text, SURVEYS)
}

/// Narrower than [`allows_failure`], since a title may well speak of errors that its work handles.
pub fn is_red_phase(title: &str) -> bool {
    let is_red = pattern!(concat!(
        r"\b(failing (\S+ ){0,3}(tests?|specs?)|red",
        r"|(verify|confirm|ensure|expect|watch|see|must|should|tests?)( \S+){0,4} (fail|fails)|(verify|confirm|expect)( \S+)? failures?)\b|失败|失敗"
    ));
    let title = folded(title);
    is_red.is_match(&title) && !has_listed_word(&title, "fix green")
}

/// Whether the text speaks of writing something that has commands in it.
pub fn writes_commands(text: &str) -> bool {
    let explains = pattern!(r"(?i)\b(document|mention|describe|explain) \S").is_match(text);
    explains || automates(text) || (has_listed_word(text, WRITING_VERBS) && has_listed_word(text, DOCUMENTS))
}

pub fn automates(text: &str) -> bool {
    has_listed_word(text, WRITING_VERBS) && has_listed_word(text, AUTOMATIONS)
}

/// Unlike the others, this reads the code too.
pub fn names_file_of_commands(text: &str) -> bool {
    pattern!(r"\.github/workflows|\.gitlab-ci|\.husky|Dockerfile|Makefile").is_match(text)
}

/// A command that must be clean only in some files may fail on the others.
pub fn limits_to_some_files(text: &str) -> bool {
    pattern!(r"(?i)\b(on|in|for) (the |all )?(the|this|these|changed|touched|modified|new) files?\b")
        .is_match(text)
}

pub fn speaks_of_writing(text: &str) -> bool {
    has_listed_word(text, WRITING_VERBS)
        || has_listed_word(text, "content contents contain contains containing")
}

/// The text says in so many words that something succeeds.
pub fn says_success(text: &str) -> bool {
    has_listed_word(text, SUCCESSES)
        || pattern!(r"\bexits?( with)?( code| status)? (0|zero)\b|通过|通過").is_match(&folded(text))
}

/// Enough for a command that is known to be a check. `No module named x` is a complaint.
pub fn says_no_complaint(text: &str) -> bool {
    let no_complaint = pattern!(concat!(
        r"\b(no|0|zero|without) (\S+ ){0,3}",
        r"(errors?|warnings?|issues|fail\S*|output|regressions|findings|problems|diagnostics|violations)\b"
    ));
    has_listed_word(text, "ok compiles builds completes works") || no_complaint.is_match(&folded(text))
}

/// Whether the words right behind a command are about its success, as in `must still pass`.
pub fn starts_with_success(text: &str) -> bool {
    let phrases = pattern!(concat!(
        r"^(exits?( with)?( code| status)? (0|zero)|(no|0|zero|without) (\S+ )?(errors|warnings|issues|failures))\b",
        r"|^(全部)?(通过|通過)"
    ));
    let words = folded(text);
    let mut rest = words.as_str();
    for _ in 0..=MOST_AUXILIARIES {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        if is_listed(word, SUCCESSES) || phrases.is_match(rest) {
            return true;
        }
        if !is_listed(word, AUXILIARIES) && word.parse::<u32>().is_err() {
            return false;
        }
        rest = after;
    }
    false
}

/// Whether a search is meant to find something.
pub fn expects_a_match(text: &str) -> bool {
    has_listed_word(text, "returns shows finds match matches hit hits")
        && !has_listed_word(text, "no 0 zero not none nothing empty only gone removed absent")
        && !text.contains(['≤', '<'])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// Such as `Verify:` or `Done when:`.
    Check,
    /// Such as `Run:`, which does not say what should come of it.
    Run,
    Expected,
    /// Such as `Must NOT:` or `Example:`.
    Aside,
    Other,
}

/// The field that a paragraph starts with, and its value.
pub fn split_label(text: &str) -> Option<(Label, &str)> {
    let found = pattern!(concat!(
        r"^[\W_]*?([A-Za-z][A-Za-z0-9 /-]{0,30}?|\p{Han}{1,4})[*_]*",
        r"(?: ?\([^)]{0,40}\))?[*_]*(?:[:：][*_]*|\*\*$)|^Expect(?:ed)?\b"
    ))
    .captures(text)?;
    let name = found.get(1).map_or("expected".to_owned(), |name| folded(name.as_str()));
    let label = if name.starts_with("expect") || is_listed(&name, "预期 期望") {
        Label::Expected
    } else if has_listed_word(&name, OTHER_LABELS) {
        Label::Aside
    } else if is_listed(&name, "run command test tests 运行") {
        Label::Run
    } else if is_check_label(&name) {
        Label::Check
    } else {
        Label::Other
    };
    Some((label, &text[found.get(0)?.end()..]))
}

fn is_check_label(name: &str) -> bool {
    let is_filler = |word| {
        is_listed(word, "when with by of definition success exit final independent automated quality steps")
    };
    is_listed(name, "验证 验收 検証")
        || (has_listed_word(name, CHECK_LABELS)
            && name.split(' ').all(|word| is_listed(word, CHECK_LABELS) || is_filler(word)))
}

/// The last order to run or to verify something, to the end of `text`. `A job to run` gives no order.
pub fn last_order(text: &str) -> Option<&str> {
    let order = pattern!(concat!(
        r"(?i)(?:^[\W_]*|[,:;\]—–(*-]\s*|\b(?:and|then|finally|also|[a-z]{0,4}[0-9][0-9a-z.]*)\s+)",
        r"((?:re-?)?run|execute|verify|validate|confirm|ensure|check|make sure)\b|(运行|执行)"
    ));
    let found = order.captures_iter(text).last()?;
    Some(&text[found.get(1).or(found.get(2))?.start()..])
}

/// Whether a step's title is about checking, as `Typecheck and build` is.
pub fn is_about_checking(title: &str) -> bool {
    last_order(title).is_some()
        || has_listed_word(title, "verification validation typecheck lint build gate gates")
}
