//! Whether a task is about a part of its change. Nothing links them, so their words must leave little doubt.

use rustc_hash::FxHashSet;

use crate::text::words::{folded, is_listed, pattern};

/// These say nothing of what a task is about.
const PLAIN_WORDS: &str = "a add all an and any are as at be by can create decision do each ensure for from has have \
    implement implementation in into is it its must new no not of on only or shall should so support than that the their \
    then this to update use used uses using via when where which with without";
/// A name in code that more parts than this have is the subject of the whole change.
const MOST_PARTS_WITH_A_NAME: usize = 2;

/// What a part of a change is about.
pub struct Topic<'a> {
    /// Its heading, and other short names for it.
    pub names: Vec<&'a str>,
    pub text: &'a str,
}

/// The surest is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The heading of the task's group has the words of the part's own.
    Group,
    /// The task shares so many words of a name, and rare names in code, with the part.
    Words(usize),
    /// The task gives the part's number, as in `(design D3)`.
    Cited,
}

/// What a task says.
pub struct Wording<'a> {
    words: FxHashSet<String>,
    group_words: FxHashSet<String>,
    code: FxHashSet<&'a str>,
    decisions: Vec<&'a str>,
}

impl<'a> Wording<'a> {
    pub fn new(text: &'a str, group: &str) -> Self {
        let cited = pattern!(r"\b(?:D|[Dd]ecision )([0-9]+)\b").captures_iter(text);
        let decisions = cited.filter_map(|found| Some(found.get(1)?.as_str())).collect();
        Self { words: stems(text), group_words: stems(group), code: names_in_code(text), decisions }
    }

    /// For each of `topics`, which are all of one kind.
    pub fn likenesses(&self, topics: &[&Topic]) -> Vec<Option<Likeness>> {
        let code: Vec<FxHashSet<&str>> = topics.iter().map(|topic| names_in_code(topic.text)).collect();
        let mut rare = self.code.clone();
        rare.retain(|name| {
            code.iter().filter(|names| names.contains(name)).count() <= MOST_PARTS_WITH_A_NAME
        });
        topics
            .iter()
            .zip(&code)
            .map(|(topic, code)| self.likeness(topic, &Vec::from_iter(code.intersection(&rare).copied())))
            .collect()
    }

    fn likeness(&self, topic: &Topic, shared_code: &[&str]) -> Option<Likeness> {
        let heading = topic.names.first()?;
        if let Some(number) = pattern!(r"^\W*(?:D|Decision )([0-9]+)\b").captures(heading)
            && self.decisions.contains(&&number[1])
        {
            return Some(Likeness::Cited);
        }
        let shared_words =
            topic.names.iter().filter_map(|name| covered(name, &self.words)).max().unwrap_or(0);
        let is_borne_out = match shared_code {
            [] => false,
            // One name may be mentioned in passing, so it must recur, or the heading must have a word of the task too.
            [name] => topic.text.matches(name).count() > 1 || !stems(heading).is_disjoint(&self.words),
            _ => true,
        };
        if shared_words > 0 || is_borne_out {
            return Some(Likeness::Words(shared_words + shared_code.len()));
        }
        covered(heading, &self.group_words).and(Some(Likeness::Group))
    }
}

/// How many words of `name` are among `words`, if that is at least two, and more than two thirds or at least four.
fn covered(name: &str, words: &FxHashSet<String>) -> Option<usize> {
    let own = stems(name);
    let shared = own.intersection(words).count();
    let is_most = shared * 3 > own.len() * 2 || (shared >= 4 && shared * 2 >= own.len());
    if shared >= 2 && is_most { Some(shared) } else { None }
}

/// The telling words, without the commonest English endings.
fn stems(text: &str) -> FxHashSet<String> {
    let mut stems = FxHashSet::default();
    for word in folded(text).split(' ') {
        if word.len() < 2
            || is_listed(word, PLAIN_WORDS)
            || word.ends_with(|letter: char| letter.is_ascii_digit())
        {
            continue;
        }
        let mut stem = word;
        for ending in ["s", "ing", "ed", "ion", "e"] {
            stem = stem.strip_suffix(ending).filter(|rest| rest.len() > 2).unwrap_or(stem);
        }
        stems.insert(stem.to_owned());
    }
    stems
}

/// `retryLimit`, `retry_limit` and `--retry`, but no plain word.
fn names_in_code(text: &str) -> FxHashSet<&str> {
    let name = pattern!(r"(?-u)--[a-z][a-z-]+|\b\w*(?:[a-z][A-Z][a-z]|[A-Za-z]_[A-Za-z])\w*");
    name.find_iter(text).map(|found| found.as_str()).collect()
}
