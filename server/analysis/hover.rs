use super::navigate::{self, Symbol};
use super::status::{self, Summary};
use crate::model::{Cx, Label};
use crate::syntax::Kind;
use crate::text::words::{excerpt, listed, one_line};
use crate::text::{Span, line_at};

/// Paragraphs of plain text, each with a bold lead. Backticks mark code.
#[derive(Default)]
pub struct Hover {
    pub span: Span,
    sections: Vec<Vec<(String, String)>>,
}

pub fn at(cx: &Cx, offset: usize, summary: impl FnOnce() -> Summary) -> Option<Hover> {
    let text = cx.viewed.doc.as_str();
    let line = line_at(text, offset);
    let mut hover = Hover {
        span: Span::new(line.end() - line.text.trim_start().len(), line.end()),
        sections: Vec::new(),
    };
    let task = if cx.views_main() { cx.plan.task_at(offset, text) } else { cx.behaviour.viewed_task(cx) };
    match navigate::symbol_at(cx, offset) {
        Some((span, Symbol::Label(label)))
            if cx.views_main() || navigate::definition(cx, Symbol::Label(label)).is_some() =>
        {
            if let Some(lines) = requirement(cx, label) {
                return Some(Hover { span, sections: vec![lines] });
            }
        }
        Some((span, Symbol::Task(named))) if Some(named) != task => {
            return Some(Hover { span, sections: vec![about_task(cx, named)] });
        }
        _ => {}
    }
    // In the main file, plain prose gets no hover; a pop-up over every word would be in the way.
    let is_heading = || {
        cx.doc
            .outline()
            .within(Span::new(line.start, line.next))
            .iter()
            .any(|node| matches!(node.kind, Kind::Heading(_)))
    };
    let is_opening = || cx.doc.headings().next().is_none_or(|(_, first)| offset < first.span().start);
    if cx.views_main() && cx.viewed.is_markdown() && task.is_none() && !is_heading() && !is_opening() {
        return None;
    }
    hover.sections.extend(task.map(|task| about_task(cx, task)));
    hover.sections.push(about_plan(&summary()));
    Some(hover)
}

fn requirement(cx: &Cx, label: Label) -> Option<Vec<(String, String)>> {
    const LONGEST: usize = 600;
    let requirements = cx.behaviour.requirements(cx)?;
    let declaration = requirements.find(label)?;
    let (text, name) = (requirements.source.doc.as_str(), requirements.spelling(declaration));
    let body = text[declaration.body].trim_start_matches(['*', '|', ' ', '#', '-']);
    let body = body.strip_prefix(name.as_str()).unwrap_or(body).replace("**", "");
    let wording = one_line(body[..body.floor_char_boundary(LONGEST)].trim_start_matches([':', '|', ' ']));
    let mut tasks: Vec<usize> = cx
        .plan
        .citations
        .iter()
        .filter(|cited| (cited.first.label..=cited.last.label).contains(&label))
        .map(|cited| cited.task)
        .collect();
    tasks.dedup();
    let cited = (!tasks.is_empty()).then(|| ("Tasks:".into(), crate::model::edits::names(cx, &tasks)));
    Some([(name, wording + if body.len() > LONGEST { "…" } else { "" })].into_iter().chain(cited).collect())
}

fn about_task(cx: &Cx, task: usize) -> Vec<(String, String)> {
    let own = cx.task(task);
    let lead = format!("{} {}", excerpt(&own.id), excerpt(cx.raw_title(task)));
    let criteria = (own.criteria > 0)
        .then(|| format!(", {}/{} criteria", own.criteria - own.open_criteria, own.criteria));
    let mut lines =
        vec![(lead.trim().to_owned(), format!("· {}{}", own.state.name(), criteria.unwrap_or_default()))];
    let waits: Vec<usize> = cx.plan.waits_for(task).collect();
    if !waits.is_empty() && !own.state.is_finished() {
        let name = |&other: &usize| if waits.len() > 2 { cx.short_name(other) } else { cx.name(other) };
        lines.push(("Waits for".into(), listed(waits.iter().map(name), waits.len())));
    }
    lines.extend(cx.behaviour.describe(cx, task).into_iter().map(|line| (String::new(), line)));
    lines
}

fn about_plan(summary: &Summary) -> Vec<(String, String)> {
    const SHOWN: usize = 2;
    let status = &summary.status;
    let mut lines = vec![(
        format!("Stage: {}", status.stage),
        status::progress(summary.counts).map(|progress| format!("· {progress}")).unwrap_or_default(),
    )];
    lines.push(match &status.next {
        Some(next) => ("Next:".into(), format!("`{}` — {}", next.replace('`', "'"), status.reason)),
        None => ("Why:".into(), status.reason.clone()),
    });
    lines.extend(status.before.iter().take(SHOWN).map(|step| ("First:".into(), step.clone())));
    lines.extend(
        (status.before.len() > SHOWN).then(|| (String::new(), "`planls status` lists the rest.".into())),
    );
    lines.extend(status.notes.iter().map(|note| ("Note:".into(), note.clone())));
    lines
}

impl Hover {
    pub fn plain(&self) -> String {
        self.render("\n", "\n\n", |lead, rest| format!("{lead} {rest}"))
    }

    pub fn markdown(&self) -> String {
        self.render("\n\n", "\n\n---\n\n", |lead, rest| {
            if lead.is_empty() { escaped(rest) } else { format!("**{}** {}", escaped(lead), escaped(rest)) }
        })
    }

    fn render(
        &self,
        between_lines: &str,
        between_sections: &str,
        line: impl Fn(&str, &str) -> String,
    ) -> String {
        let section = |lines: &Vec<(String, String)>| {
            lines
                .iter()
                .map(|(lead, rest)| line(lead, rest).trim().to_owned())
                .collect::<Vec<_>>()
                .join(between_lines)
        };
        self.sections.iter().map(section).collect::<Vec<_>>().join(between_sections)
    }
}

/// Markdown that shows `text` as it is. Only a code span with no link or tag in it stays one.
pub fn escaped(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let code = rest.strip_prefix('`').and_then(|inside| inside.split_once('`')).map(|(code, _)| code);
        if let Some(code) = code.filter(|code| {
            !code.is_empty() && !code.contains(['<', '\\']) && !code.contains("](") && !result.ends_with('`')
        }) {
            result.push_str(&rest[..code.len() + 2]);
            rest = &rest[code.len() + 2..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        let needs_escape = match c {
            '_' => !(result.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric)),
            // Bare addresses turn into links too.
            ':' => rest.starts_with("//"),
            '.' => result
                .get(result.len().saturating_sub(3)..)
                .is_some_and(|end| end.eq_ignore_ascii_case("www")),
            '#' | '-' | '+' => result.is_empty(),
            _ => "\\`*[]<>&~|$@".contains(c),
        };
        result.extend(needs_escape.then_some('\\').into_iter().chain([c]));
    }
    result
}
