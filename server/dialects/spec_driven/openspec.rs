use super::{Commands, kiro::split_id, rules};
use crate::dialects::boxes;
use crate::dialects::locate::is_named;
use crate::model::{Cx, Dialect, Files, Place, Plan, Rule, Status, Word, WordKind};
use crate::syntax::{Document, SyntaxError, yaml};
use crate::text::{BOM, Span, SpanOf};

pub struct OpenSpec;

fn settings(text: &str) -> Result<Vec<yaml::Entry>, SyntaxError> {
    yaml::parse(text, Span::new(text.len() - text.trim_start_matches(BOM).len(), text.len()))
}

impl Dialect for OpenSpec {
    fn name(&self) -> &'static str {
        "openspec"
    }

    fn read(&self, doc: &Document, _: &Place, _: &dyn Files) -> Plan {
        let text = doc.as_str();
        let plan = boxes::read_nested(doc, self.markers(), |_, task| {
            if let Some((id, title)) = split_id(&text[task.title]).filter(|(id, _)| id.contains('.')) {
                (task.id, task.id_span, task.title) =
                    (id.into(), Some(text.span_of(id)), text.span_of(title));
            }
            true
        });
        plan.finish(text, ())
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [super::shared_rules(), vec![&rules::misplaced_task_id::RULE]].concat()
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        is_named(&cx.viewed.path, ".openspec.yaml").then(|| settings(cx.viewed.doc.as_str()).err())?
    }

    fn status(&self, cx: &Cx) -> Status {
        let commands = Commands {
            build: "/opsx:apply".into(),
            before_building: "",
            finish: Some("/opsx:archive"),
            after_building: "; /opsx:verify and /opsx:sync are optional first",
        };
        let skips_specs = || {
            let entries = cx
                .beside(".openspec.yaml")
                .and_then(|file| settings(file.doc.as_str()).ok())
                .unwrap_or_default();
            entries.iter().any(|entry| {
                entry.key.text == "skip_specs" && entry.values.iter().any(|value| value.text == "true")
            })
        };
        super::status(cx, commands, || {
            let reason = match () {
                () if cx.has("tasks.md") => "tasks.md holds no task with a box",
                () if !cx.has("proposal.md") => {
                    "proposal.md is missing; in the default profile use /opsx:propose"
                }
                () if !cx.has("specs") && !skips_specs() => {
                    "the specs are missing; in the default profile use /opsx:propose"
                }
                () => "tasks.md is missing; in the default profile use /opsx:propose",
            };
            ("/opsx:continue".into(), reason)
        })
    }

    fn words(&self) -> &'static [Word] {
        &[(WordKind::Skeleton, "- [ ] ${1:1.1} ${2:Title}", "task")]
    }
}
