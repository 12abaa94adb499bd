//! Which of today's tasks each task of an earlier version became.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Cx, Earlier};
use crate::text::words::folded;

/// Bounds the search for reworded tasks, which compares pairs.
const MOST_PAIRS: usize = 4_000_000;

/// `elsewhere` holds the folded titles that other files have gained since.
pub fn compare<'a>(old: Cx<'a>, new: &Cx, revision: &'a str, elsewhere: &FxHashSet<String>) -> Earlier<'a> {
    let mut successors: Vec<Option<usize>> = vec![None; old.plan.tasks.len()];
    let mut is_taken = vec![false; new.plan.tasks.len()];
    let title = |cx: &Cx, task| Some(folded(cx.raw_title(task)));
    let titled_in_place = |cx: &Cx, task: usize| {
        let group = cx.task(task).group.map(|group| {
            folded(cx.text[cx.plan.groups[group].name].split(['(', '—']).next().unwrap_or_default())
        });
        Some(format!("{}\n{}", group.unwrap_or_default(), title(cx, task)?))
    };
    let details = |cx: &Cx, task: usize| {
        Some(folded(&cx.text[cx.task(task).title.end..cx.task(task).span.end]))
            .filter(|details| details.len() > 80)
    };
    let written_id = |cx: &Cx, task: usize| cx.task(task).id_span.map(|_| cx.task(task).id.to_string());
    let pair_by = |key: &dyn Fn(&Cx, usize) -> Option<String>,
                   successors: &mut [Option<usize>],
                   is_taken: &mut [bool]| {
        let mut free: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        for (task, key) in (0..is_taken.len())
            .filter(|&task| !is_taken[task])
            .filter_map(|task| Some((task, key(new, task)?)))
        {
            free.entry(key).or_default().push_back(task);
        }
        for (task, successor) in
            successors.iter_mut().enumerate().filter(|(_, successor)| successor.is_none())
        {
            *successor = key(&old, task).and_then(|key| free.get_mut(&key)?.pop_front());
            successor.iter().for_each(|&task| is_taken[task] = true);
        }
    };
    pair_by(&titled_in_place, &mut successors, &mut is_taken);
    pair_by(&title, &mut successors, &mut is_taken);
    // A twin that is still open means that a duplicate was merged.
    let open_titles: FxHashSet<String> = (0..is_taken.len())
        .filter(|&task| {
            new.task(task).holds_open() && new.task(task).id.is_empty() && new.task(task).parent.is_none()
        })
        .filter_map(|task| title(new, task))
        .collect();
    let is_away = |task: usize| {
        title(&old, task).is_some_and(|title| elsewhere.contains(&title) || open_titles.contains(&title))
    };
    let mut moved_away: Vec<bool> =
        (0..successors.len()).map(|task| successors[task].is_none() && is_away(task)).collect();
    pair_reworded(&old, new, &mut successors, &mut is_taken, &moved_away);
    pair_by(&written_id, &mut successors, &mut is_taken);
    pair_by(&details, &mut successors, &mut is_taken);
    // A sub-item loses its box when its parent moves to Completed, and its line in the one-line form.
    for task in 0..successors.len() {
        let went_along = |parent: usize| {
            moved_away[parent] || successors[parent].is_some_and(|now| new.task(now).marker.is_empty())
        };
        moved_away[task] |= old.task(task).parent.is_some_and(went_along);
    }
    Earlier { revision, cx: old, successors, moved_away }
}

/// Pairs the rest by shared words, best first. A task that kept its place needs fewer.
fn pair_reworded(
    old: &Cx,
    new: &Cx,
    successors: &mut [Option<usize>],
    is_taken: &mut [bool],
    moved_away: &[bool],
) {
    let words = |cx: &Cx, task: usize| (task, stems(cx.raw_title(task)));
    let lost: Vec<_> = (0..successors.len())
        .filter(|&task| successors[task].is_none() && !moved_away[task])
        .map(|task| words(old, task))
        .collect();
    let gained: Vec<_> =
        (0..is_taken.len()).filter(|&task| !is_taken[task]).map(|task| words(new, task)).collect();
    let reach = MOST_PAIRS / lost.len().max(1);
    let mut pairs = Vec::new();
    for (place, (task, before)) in lost.iter().enumerate() {
        let first = (place * gained.len() / lost.len()).saturating_sub(reach / 2);
        for (other, after) in gained.iter().skip(first).take(reach) {
            let shared = before.iter().filter(|stem| after.binary_search(stem).is_ok()).count();
            let kept_place = task
                .checked_sub(1)
                .map_or(*other == 0, |above| successors[above].map(|now| now + 1) == Some(*other));
            let score = 200 * shared / (before.len() + after.len()).max(1) + if kept_place { 20 } else { 0 };
            let is_contained = shared > 0 && shared == before.len().min(after.len());
            pairs.extend((score >= 50 || is_contained).then_some((std::cmp::Reverse(score), *task, *other)));
        }
    }
    pairs.sort_unstable();
    for (_, task, other) in pairs {
        if successors[task].is_none() && !std::mem::replace(&mut is_taken[other], true) {
            successors[task] = Some(other);
        }
    }
}

/// The starts of a title's telling words, sorted. Scripts without spaces give pairs of characters.
fn stems(title: &str) -> Vec<String> {
    const COMMON: [&str; 14] =
        ["a", "an", "the", "to", "of", "for", "in", "on", "and", "with", "add", "fix", "implement", "write"];
    let mut stems = Vec::new();
    for word in folded(title).split(' ').filter(|word| !COMMON.contains(word)) {
        let letters: Vec<char> = word.chars().collect();
        if letters.len() > 1 && letters.iter().any(|&c| c >= '\u{2e80}') {
            stems.extend(letters.windows(2).map(String::from_iter));
        } else {
            stems.push(word.trim_end_matches('s').chars().take(4).collect());
        }
    }
    stems.sort_unstable();
    stems.dedup();
    stems
}

/// The folded titles of all list items in a text, as any dialect might cut them.
pub fn titles(doc: &crate::syntax::Document) -> impl Iterator<Item = String> {
    let lead = crate::text::words::pattern!(
        r"^([0-9-]{10} [0-9:]{5} — |\[[^\]]*\] |\*\*|Task |Step |T?[0-9][0-9a-z.]*[:*]* )*"
    );
    let tail = crate::text::words::pattern!(r"( `?\[[A-Z0-9]+\]`?| \([0-9-]{10}[^)]*\))*$");
    doc.nodes().iter().filter(|node| node.is_item()).flat_map(move |node| {
        let line = &doc.as_str()[node.text()];
        [folded(line), folded(&tail.replace(&lead.replace(line, ""), ""))]
    })
}
