//! Headings that count without digits, as `Phase B` and `阶段二` do.

use crate::model::Cx;

/// `N` is left out, since `Task N` is read as a template's placeholder.
const LETTERS: &str = "ABCDEFGHIJKLMOPQRSTUVWXYZ";
const CHINESE_DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];

/// The id behind the highest that is written like `sibling`, here or on another branch.
pub fn next(cx: &Cx, sibling: &str) -> Option<String> {
    let letters = LETTERS.chars().map(String::from).collect();
    let series =
        [letters, chinese_numerals()].into_iter().find(|series| series.iter().any(|id| id == sibling))?;
    let own_ids = cx.plan.tasks.iter().map(|task| task.id.as_str());
    let taken = own_ids.chain(cx.ids_elsewhere().iter().map(String::as_str));
    let highest = taken.filter_map(|taken| series.iter().position(|id| id == taken)).max()?;
    series.get(highest + 1).cloned()
}

/// From 1 to 99.
fn chinese_numerals() -> Vec<String> {
    let mut numerals = Vec::new();
    for tens in CHINESE_DIGITS {
        let lead = match tens {
            "" => String::new(),
            "一" => "十".to_owned(),
            _ => format!("{tens}十"),
        };
        for ones in CHINESE_DIGITS {
            numerals.push(format!("{lead}{ones}"));
        }
    }
    numerals.remove(0);
    numerals
}
