//! Which of today's tasks each task of an earlier version became.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Cx, Earlier};
use crate::syntax::{Document, Mark, Node};
use crate::text::words::{folded, pattern};

/// Bounds the search for reworded tasks, which compares pairs.
const MOST_PAIRS: usize = 1_000_000;

/// `elsewhere` holds the folded titles that other files have gained since.
pub fn compare<'a>(old: Cx<'a>, new: &Cx, revision: &'a str, elsewhere: &FxHashSet<String>) -> Earlier<'a> {
    let mut successors: Vec<Option<usize>> = vec![None; old.plan.tasks.len()];
    let mut is_taken = vec![false; new.plan.tasks.len()];
    let title = |cx: &Cx, task| Some(folded(cx.raw_title(task)));
    let titled_in_place = |cx: &Cx, task: usize| {
        let group = cx.task(task).group.map(|group| {
            folded(cx.text[cx.plan.groups[group].name].split(['(', '—']).next().unwrap_or_default())
        });
        let parent = cx.task(task).parent.and_then(|parent| title(cx, parent));
        Some(format!("{}\n{}\n{}", group.unwrap_or_default(), parent.unwrap_or_default(), title(cx, task)?))
    };
    let details = |cx: &Cx, task: usize| {
        Some(folded(&cx.text[cx.task(task).title.end..cx.task(task).span.end]))
            .filter(|details| details.len() > 80)
    };
    // A new title under an old id is a rewording, unless it is ticked as well: that is other work.
    let written_id = |cx: &Cx, task: usize| {
        cx.task(task).id_span.map(|_| format!("{} {}", cx.task(task).id, cx.task(task).state.is_finished()))
    };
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
    let in_completed = |node: &&Node| {
        let group = new.plan.groups
            [..new.plan.groups.partition_point(|group| group.span.start <= node.span().start)]
            .last();
        node.is_item()
            && group.is_some_and(|group| {
                ["completed", "done"].iter().any(|name| folded(&new.text[group.name]).starts_with(name))
            })
    };
    let logged: FxHashSet<String> = new
        .doc
        .nodes()
        .iter()
        .filter(|node| node.mark == Mark::None)
        .filter(in_completed)
        .map(|node| folded(&new.text[node.text()]))
        .collect();
    let is_away = |task: usize| {
        let (title, line) = (
            folded(old.raw_title(task)),
            old.task(task).node.map(|_| folded(&old.text[old.node(task).text()])),
        );
        [elsewhere, &open_titles, &logged].iter().any(|titles| titles.contains(&title))
            || line.is_some_and(|line| elsewhere.contains(&line))
    };
    let mut moved_away: Vec<bool> =
        (0..successors.len()).map(|task| successors[task].is_none() && is_away(task)).collect();
    pair_reworded(&old, new, &mut successors, &mut is_taken, &moved_away);
    pair_by(&written_id, &mut successors, &mut is_taken);
    pair_by(&details, &mut successors, &mut is_taken);
    // A sub-item loses its box when its parent moves to Completed, and its line in the one-line form.
    for task in 0..successors.len() {
        let went_along = |parent: usize| {
            moved_away[parent]
                || successors[parent]
                    .is_some_and(|now| new.task(now).state.is_finished() && new.plan.subtasks(now).is_empty())
        };
        moved_away[task] |= old.task(task).parent.is_some_and(went_along);
    }
    Earlier { revision, cx: old, successors: successors.into(), moved_away: moved_away.into() }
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
        let known = pairs.len();
        for (other, after) in gained.iter().skip(first).take(reach) {
            let shared = before.iter().filter(|stem| after.binary_search(stem).is_ok()).count();
            let kept_place = task
                .checked_sub(1)
                .map_or(*other == 0, |above| successors[above].map(|now| now + 1) == Some(*other));
            let score = 200 * shared / (before.len() + after.len()).max(1) + if kept_place { 25 } else { 0 };
            // Moved, reworded and ticked at once is more likely another task with the same boilerplate.
            let enough = if new.task(*other).state.is_finished() && !kept_place { 70 } else { 50 };
            let is_contained = shared > 0 && shared == before.len().min(after.len());
            pairs.extend((score >= enough || is_contained).then_some((
                std::cmp::Reverse(score),
                *task,
                *other,
            )));
        }
        pairs[known..].sort_unstable();
        pairs.truncate(known + 4);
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

/// What each box and each entry of a text may be called: its whole line, and that without a date, tags or a note.
pub fn titles(doc: &Document) -> impl Iterator<Item = String> {
    let lead = pattern!(r"^([0-9-]{10} [0-9:]{5} — |\[[^\]]*\] |\*\*|Task |Step |T?[0-9][0-9a-z.]*[:*]* )*");
    let tail = pattern!(r"( `?\[[A-Z0-9]+\]`?| \([0-9-]{10}[^)]*\))*$");
    let dated = pattern!(r"^[0-9-]{10} [0-9:]{5} — ");
    let items =
        doc.nodes().iter().filter(|node| node.is_item()).map(|node| (node.mark, &doc.as_str()[node.text()]));
    items.filter(|(mark, line)| *mark != Mark::None || dated.is_match(line)).flat_map(move |(_, line)| {
        [folded(line), folded(&dated.replace(line, "")), folded(&tail.replace(&lead.replace(line, ""), ""))]
    })
}
