//! Workspace symbols by state: `ready`, `blocked key`, `active ann`.

use tower_lsp::lsp_types as lsp;

use super::Scope;
use crate::analysis::overview::{Overview, TaskList};
use crate::commands::TaskRow;
use crate::commands::ranking::{IdleNotes, ranking};
use crate::lsp::symbols::{MOST_SYMBOLS, TASK_KIND, symbol};
use crate::model::{Cx, TaskIndex};
use crate::text::words::excerpt;
use crate::workspace::Opened;

pub struct StateQuery {
    list: TaskList,
    /// Each word, in lower case, must be in the task's name, its holder, its remark or the name of its plan.
    words: Vec<String>,
}

impl StateQuery {
    /// `None` unless the first word names a state.
    pub fn read(query: &str) -> Option<Self> {
        let mut words = query.split_whitespace();
        let list = TaskList::named(words.next()?.trim_end_matches(':'))?;
        Some(Self { list, words: words.map(str::to_lowercase).collect() })
    }

    /// The plan to continue comes first.
    pub(super) fn run(&self, scope: &Scope) -> Vec<lsp::SymbolInformation> {
        let prepare = |opened: &mut Opened| scope.add_incoming(opened);
        let workspace = &scope.session.workspace;
        let ranking = ranking(workspace, scope.plans(), IdleNotes::Unneeded, prepare, |opened, _| {
            self.in_file(scope, &opened.cx())
        });
        let mut symbols = Vec::new();
        for plan in ranking.answer {
            if plan.summary.has_work() || matches!(self.list, TaskList::InState(_)) {
                symbols.extend(plan.parts.into_iter().flatten());
            }
        }
        symbols.truncate(MOST_SYMBOLS);
        symbols
    }

    fn in_file(&self, scope: &Scope, cx: &Cx) -> Vec<lsp::SymbolInformation> {
        let overview = Overview::of(cx);
        let plan = cx.place.slug();
        let mut symbols = Vec::new();
        for task in overview.tasks(self.list) {
            let name = self.name(&overview, task);
            let searched = format!("{name} {plan}").to_lowercase();
            if self.words.iter().all(|word| searched.contains(word)) {
                symbols.push(symbol(cx, TASK_KIND, name, scope.location(&overview, task)));
            }
            if symbols.len() == MOST_SYMBOLS {
                break;
            }
        }
        symbols
    }

    /// `blocked: 1.2 Call the bank (no key)`. It starts with the state, since some editors filter by the query.
    fn name(&self, overview: &Overview, task: TaskIndex) -> String {
        let name = format!("{}: {}", self.list.name(), overview.label(task));
        let listed = TaskRow::new(&overview.cx, task);
        let remark = match (overview.remark(task), listed.owner, listed.branch) {
            (None, Some(owner), Some(branch)) => Some(format!("{owner}, on branch {branch}")),
            (None, owner, _) => owner,
            (remark, ..) => remark,
        };
        match remark {
            Some(remark) => format!("{name} ({})", excerpt(&remark)),
            None => name,
        }
    }
}
