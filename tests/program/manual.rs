//! The links of the README and the manual.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::files_below;

fn pages() -> Vec<PathBuf> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = vec![checkout.join("README.md")];
    for path in files_below(&checkout.join("docs")) {
        if path.ends_with(".md") && !path.starts_with("demo/") {
            pages.push(checkout.join("docs").join(path));
        }
    }
    pages
}

/// The targets of a page's links and images, apart from those on the web.
fn targets(page: &Path) -> Vec<String> {
    let mut targets = Vec::new();
    for event in Parser::new_ext(&fs::read_to_string(page).unwrap(), Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                targets.push(dest_url.to_string());
            }
            Event::Html(html) => {
                let sources = html.split("src=\"").skip(1);
                targets.extend(sources.map(|rest| rest.split('"').next().unwrap().to_string()));
            }
            _ => {}
        }
    }
    targets.retain(|target| !target.contains("://"));
    targets
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut words = String::new();
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = words.to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
                anchors.push(anchor);
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for target in targets(&page) {
            let (path, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let file = if path.is_empty() { page.clone() } else { page.parent().unwrap().join(path) };
            if !file.exists() || !(anchor.is_empty() || anchors(&file).iter().any(|own| own == anchor)) {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "These links lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn the_readme_links_to_every_page() {
    let pages = pages();
    let (readme, manual) = pages.split_first().unwrap();
    let linked: Vec<PathBuf> = targets(readme).iter().map(|target| readme.with_file_name(target)).collect();
    let missing: Vec<_> = manual.iter().filter(|page| !linked.contains(page)).collect();
    assert!(missing.is_empty(), "The README has no link to {missing:?}");
}
