use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::{Timestamp, ZonedDateTime};

use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::{actions, check, fix, hover, incoming, status};
use crate::compare;
use crate::dialects::tracker::{self, TrackerCx};
use crate::model::{
    ActionId, Asker, Cause, Cx, DialectSubject, Earlier, Facts, Files, Finding, GitMerge, GitQuestion, Now,
    PlanLedger, Settings, Source, State, Status, Subject, Verb,
};
use crate::syntax::Document;
use crate::text::{Span, apply};

pub const NOW: &str = "2026-03-02T10:00[UTC]";

/// A repository in memory, and the file of it that is looked at. `$0` in that file is the cursor.
#[derive(Clone)]
pub struct Fixture {
    files: BTreeMap<PathBuf, Arc<Document>>,
    pub path: PathBuf,
    pub cursor: usize,
    pub settings: Settings,
    pub reviewed: bool,
    pub take_from: Option<&'static str>,
    pub asker: Asker,
    pub ledger: Option<PlanLedger>,
    /// For a buffer: the text that was loaded, and the file on disk.
    versions: Option<(Cause, [Arc<str>; 2])>,
    pub git_merges: Vec<GitMerge>,
}

pub fn file(path: &str, text: &str) -> Fixture {
    let empty = Fixture {
        files: BTreeMap::new(),
        path: at(path),
        cursor: text.find("$0").unwrap_or(0),
        settings: Settings::default(),
        reviewed: false,
        take_from: None,
        asker: Asker::Terminal,
        ledger: None,
        versions: None,
        git_merges: Vec::new(),
    };
    empty.with(".git/HEAD", "").with(path, &text.replace("$0", ""))
}

fn at(path: &str) -> PathBuf {
    Path::new("/repository").join(path)
}

impl Fixture {
    pub fn with(mut self, path: &str, text: &str) -> Self {
        self.files.insert(at(path), Arc::new(Document::from_file(text)));
        self
    }

    /// Adds a file to the folder of the one that is looked at.
    pub fn beside(self, name: &str, text: &str) -> Self {
        let path = self.path.with_file_name(name);
        self.with(path.to_str().unwrap(), text)
    }

    pub fn rewritten(&self, text: &str) -> Self {
        self.clone().with(self.path.to_str().unwrap(), text)
    }

    /// Edits the file as an editor does, so that what was derived from it is updated.
    pub fn edit(&mut self, span: Span, with: &str) {
        Arc::make_mut(self.files.get_mut(&self.path).unwrap()).edit(span, with);
    }

    pub fn as_buffer(&self, loaded: &str, on_disk: &str) -> Self {
        self.lacking(Cause::ChangedOnDisk, loaded, on_disk)
    }

    pub fn lacking(&self, cause: Cause, base: &str, theirs: &str) -> Self {
        Self { versions: Some((cause, [base.into(), theirs.into()])), ..self.clone() }
    }

    pub fn looking_at(self, path: &str) -> Self {
        Self { path: at(path), ..self }
    }

    pub fn text(&self) -> &str {
        self.files[&self.path].as_str()
    }

    pub fn is_plan(&self) -> bool {
        crate::dialects::detect(&self.path, self).is_some()
    }

    pub fn subject<T>(&self, inspect: impl FnOnce(&Subject, Facts) -> T) -> T {
        let now = Now::new(local_time().timestamp(), || local_time().time_zone().clone());
        let place = crate::dialects::detect(&self.path, self).expect("a plan");
        let mut subject = Subject::new(
            place,
            Source { path: self.path.clone(), doc: self.read(&self.path).unwrap_or_default() },
            self,
        );
        let facts = Facts {
            now: &now,
            owner: "me",
            take_from: self.take_from,
            settings: &self.settings,
            files: self,
            reviewed: self.reviewed,
            asker: self.asker,
        };
        if let Some((cause, [loaded, on_disk])) = &self.versions {
            subject.incoming = incoming::of(&subject.cx(facts), *cause, loaded, on_disk).map(Arc::new);
        }
        inspect(&subject, facts)
    }

    pub fn cx<T>(&self, inspect: impl FnOnce(&Cx) -> T) -> T {
        self.subject(|subject, facts| inspect(&subject.cx(facts)))
    }

    pub fn tracker_cx<T>(&self, inspect: impl FnOnce(&TrackerCx) -> T) -> T {
        self.subject(|subject, facts| {
            let reader = tracker::reader_of(&subject.place).expect("a tracker");
            inspect(
                &DialectSubject::new(reader, subject.place.clone(), subject.viewed.clone(), self).cx(facts),
            )
        })
    }

    /// Each finding as its rule and the text that it marks.
    pub fn findings(&self) -> Vec<String> {
        self.cx(|cx| shown(cx, &check::findings(cx)))
    }

    /// The text that each finding of one rule marks.
    pub fn marked(&self, rule: &str) -> Vec<String> {
        self.findings()
            .iter()
            .filter_map(|finding| finding.strip_prefix(rule)?.strip_prefix(' '))
            .map(str::to_owned)
            .collect()
    }

    pub fn messages(&self, rule: &str) -> Vec<String> {
        self.cx(|cx| {
            check::findings(cx)
                .into_iter()
                .filter(|finding| finding.rule.name == rule)
                .map(|finding| finding.message)
                .collect()
        })
    }

    /// The findings of a comparison with `old`.
    pub fn findings_since(&self, old: &str) -> Vec<Finding> {
        self.findings_after(&self.rewritten(old))
    }

    /// The same, for a plan that may have had another path.
    pub fn findings_after(&self, old: &Fixture) -> Vec<Finding> {
        self.compared(old, |cx, earlier| check::findings(&Cx { earlier: Some(earlier), ..*cx }))
    }

    pub fn compared<T>(&self, old: &Fixture, inspect: impl FnOnce(&Cx, &Earlier) -> T) -> T {
        old.cx(|old| self.cx(|cx| inspect(cx, &compare::with_moves(*old, cx, "HEAD", &|_| false))))
    }

    pub fn status(&self) -> Status {
        self.cx(|cx| status::summary(cx, None).status)
    }

    /// `In build → tasks-to-code`.
    pub fn stage(&self) -> String {
        let status = self.status();
        format!("{} → {}", status.stage, status.next.as_deref().unwrap_or("-"))
    }

    pub fn dialect(&self) -> &'static str {
        self.cx(|cx| cx.place.dialect.name)
    }

    /// Completed and total.
    pub fn count(&self) -> (usize, usize) {
        self.cx(|cx| (cx.plan.counts.of(State::Done), cx.plan.counts.total()))
    }

    pub fn next(&self) -> Vec<String> {
        self.cx(|cx| cx.schedule().startable().iter().map(|&task| cx.title(task)).collect())
    }

    pub fn hover(&self) -> Option<String> {
        self.cx(|cx| hover::at(cx, self.cursor, || status::summary(cx, None)).map(|hover| hover.markdown()))
    }

    /// Each action at the cursor, with the text that it gives.
    pub fn actions(&self) -> Vec<(String, String)> {
        self.cx(|cx| {
            let offers = actions::at(cx, &check::findings(cx), Span::at(self.cursor)).into_iter();
            let mut actions = Vec::new();
            for mut offer in offers {
                if offer.action.id == ActionId::MergeDisk {
                    offer.complete(cx).unwrap();
                }
                actions.push((offer.title(), apply(self.text(), offer.decision.edits)));
            }
            actions
        })
    }

    pub fn titles(&self) -> Vec<String> {
        self.actions().into_iter().map(|(title, _)| title).collect()
    }

    #[track_caller]
    pub fn after(&self, title: &str) -> String {
        let found = self.actions().into_iter().find(|(offered, _)| offered.starts_with(title));
        found.unwrap_or_else(|| panic!("no {title} among {:?}", self.titles())).1
    }

    /// The text after `verb` on an item, or the refusal.
    pub fn verb(&self, item: &str, verb: Verb) -> Result<String, String> {
        self.perform(Operation { selector: Selector::Item(item.to_owned()), verb })
    }

    /// The text after `verb` on the whole plan, or the refusal.
    pub fn plan_verb(&self, verb: Verb) -> Result<String, String> {
        self.perform(Operation { selector: Selector::Plan, verb })
    }

    fn perform(&self, operation: Operation) -> Result<String, String> {
        self.cx(|cx| Ok(apply(cx.text, operation::decide(cx, &operation)?.edits)))
    }

    pub fn fixed(&self) -> String {
        self.subject(|subject, facts| fix::fix_all(subject, facts).0.viewed.doc.as_str().to_owned())
    }
}

fn shown(cx: &Cx, findings: &[Finding]) -> Vec<String> {
    findings
        .iter()
        .map(|finding| format!("{} {}", finding.rule.name, &cx.viewed.doc.as_str()[finding.span]))
        .collect()
}

impl Files for Fixture {
    fn read(&self, path: &Path) -> Option<Arc<Document>> {
        self.files.get(path).cloned()
    }

    fn saved(&self, _: &Path) -> Option<Arc<Document>> {
        None
    }

    fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.list(folder).into_iter().find(|path| path.file_name().unwrap().eq_ignore_ascii_case(name))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut entries: Vec<PathBuf> = self
            .files
            .keys()
            .filter_map(|path| Some(folder.join(path.strip_prefix(folder).ok()?.components().next()?)))
            .collect();
        entries.dedup();
        entries
    }

    fn exists(&self, path: &Path) -> bool {
        self.files.keys().any(|known| known.starts_with(path))
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.files.contains_key(path) && path.extension().is_none()
    }

    fn ledger(&self, _: &Path) -> Option<PlanLedger> {
        self.ledger.clone()
    }

    fn plan_at(&self, path: &Path) -> Option<crate::model::Place> {
        crate::dialects::detect(path, self)
    }

    fn git_merges(&self, _: &Path) -> Vec<GitMerge> {
        self.git_merges.clone()
    }

    fn modified(&self, _: &Path) -> Option<Timestamp> {
        None
    }

    /// The repository has no commits, and tracks the fixture's files.
    fn ask_git(&self, _: &Path, question: GitQuestion) -> Option<String> {
        match question {
            GitQuestion::LacksCommit(hash) => Some(hash),
            GitQuestion::LacksPath(path) | GitQuestion::NeverWritten(path)
                if self.files.keys().any(|known| known.ends_with(&path)) =>
            {
                None
            }
            GitQuestion::LacksPath(path) | GitQuestion::NeverWritten(path) => Some(path),
            GitQuestion::WebAddress | GitQuestion::ProjectCheck => None,
        }
    }
}

fn local_time() -> ZonedDateTime {
    NOW.parse().unwrap()
}
