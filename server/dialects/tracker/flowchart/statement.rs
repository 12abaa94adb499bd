//! Taking nodes out of one Mermaid statement.

use rustc_hash::FxHashSet;

use crate::text::lines;
use crate::text::words::pattern;

/// The nodes that `&` joins, and the edge that leads to them. `A --> B & C` has two.
#[derive(Default)]
struct Hop<'a> {
    edge: &'a str,
    nodes: Vec<WrittenNode<'a>>,
}

struct WrittenNode<'a> {
    id: &'a str,
    /// The id with the node's label and class.
    written: &'a str,
}

/// The ids on lines that [`without`] can't rewrite. `linkStyle 2` counts edges, so it pins every node.
pub fn unremovable_ids(graph: &str) -> FxHashSet<&str> {
    let counts_edges = pattern!(r"(?m)^\s*linkStyle +[0-9]").is_match(graph);
    let mut ids = FxHashSet::default();
    for line in lines(graph) {
        let statement = line.text.trim().trim_end_matches(';');
        if counts_edges || !(names_no_edge(statement) || read_chain(statement).is_some()) {
            ids.extend(
                pattern!(r"[A-Za-z0-9_]+(-[A-Za-z0-9_]+)*").find_iter(statement).map(|id| id.as_str()),
            );
        }
    }
    ids
}

fn names_no_edge(statement: &str) -> bool {
    let keyword = pattern!(r"^(graph|flowchart|subgraph|direction|classDef|style|click|class) ");
    statement.starts_with("%%") || (keyword.is_match(statement) && !statement.contains(';'))
}

/// The statements that are left without the nodes in `removed`; `None` if it names none of them.
/// A bare id is dropped where its node is `defined` with a label elsewhere.
pub fn without(statement: &str, removed: &FxHashSet<&str>, defined: &FxHashSet<&str>) -> Option<Vec<String>> {
    let statement = statement.trim_end_matches(';');
    let words: Vec<&str> = statement.split_whitespace().collect();
    if let [keyword @ ("style" | "click" | "class"), ids, rest @ ..] = &words[..] {
        return setting_without(keyword, ids, rest, removed);
    }

    let mut hops = read_chain(statement)?;
    if !hops.iter().flat_map(|hop| &hop.nodes).any(|node| removed.contains(node.id)) {
        return None;
    }
    for hop in &mut hops {
        hop.nodes.retain(|node| !removed.contains(node.id));
    }
    let mut chains = write_chains(&hops);
    chains.retain(|chain| !defined.contains(chain.as_str()));
    Some(chains)
}

/// What is left of a statement such as `class A,B urgent`.
fn setting_without(
    keyword: &str,
    ids: &str,
    rest: &[&str],
    removed: &FxHashSet<&str>,
) -> Option<Vec<String>> {
    if !ids.split(',').any(|id| removed.contains(id)) {
        return None;
    }
    let kept: Vec<&str> = ids.split(',').filter(|id| !removed.contains(id)).collect();
    if kept.is_empty() {
        return Some(Vec::new());
    }
    Some(vec![format!("{keyword} {} {}", kept.join(","), rest.join(" "))])
}

/// `None` for anything but nodes and edges.
fn read_chain(statement: &str) -> Option<Vec<Hop<'_>>> {
    let node = pattern!(concat!(
        r"^(?<id>[A-Za-z0-9_]+(-[A-Za-z0-9_]+)*)",
        r#"(?<label>\["[^"]*"\]|\[[^\]]*\]|\([^)]*\)+|\{[^}]*\}+)?"#,
        r"(?<class>:::[A-Za-z0-9_]+)? *",
    ));
    let edge_or_ampersand = pattern!(r"^(&|~~~+|-- [^>]*-->|[-=.]{2,}>?( *\|[^|]*\|)?) *");

    let mut hops = vec![Hop::default()];
    let mut rest = statement;
    loop {
        let found = node.captures(rest)?;
        let (written, behind) = rest.split_at(found[0].len());
        let id = found.name("id")?.as_str();
        hops.last_mut()?.nodes.push(WrittenNode { id, written: written.trim_end() });
        if behind.is_empty() {
            return Some(hops);
        }
        let joint = edge_or_ampersand.find(behind)?.as_str();
        if !joint.starts_with('&') {
            hops.push(Hop { edge: joint.trim_end(), nodes: Vec::new() });
        }
        rest = &behind[joint.len()..];
    }
}

/// A dependency ends with its node, while a chain of `~~~` closes up and keeps the layout.
fn write_chains(hops: &[Hop]) -> Vec<String> {
    let mut chains: Vec<String> = Vec::new();
    let mut is_chain_open = false;
    let mut follows_gap = false;
    for hop in hops {
        let is_gap = hop.nodes.is_empty();
        let is_dependency = !hop.edge.starts_with('~');
        if is_dependency && (is_gap || follows_gap) {
            is_chain_open = false;
        }
        follows_gap = is_gap;
        if is_gap {
            continue;
        }
        let nodes: Vec<&str> = hop.nodes.iter().map(|node| node.written).collect();
        let nodes = nodes.join(" & ");
        match chains.last_mut() {
            Some(chain) if is_chain_open => *chain += &format!(" {} {nodes}", hop.edge),
            _ => chains.push(nodes),
        }
        is_chain_open = true;
    }
    chains
}
