mod done_with_open_criteria;
mod invalid_field;
mod missing_field;
mod stale_status;

use crate::model::{ExampleFile, Rule};

/// The rules for the roadmap and for each `plan.json`.
pub static SCHEMA: &[&Rule] = &[&invalid_field::RULE, &missing_field::RULE];
pub static EVIDENCE: &[&Rule] = &[&done_with_open_criteria::RULE, &stale_status::RULE];

const ROADMAP: ExampleFile = ExampleFile::at(".architext/global/roadmap.json");

/// A roadmap with one task, for the examples.
macro_rules! roadmap {
    ($status:literal) => {
        concat!(
            "{ \"version\": 1, \"projectStatus\": \"active\", \"lastUpdated\": \"2026-03-02\",\n",
            "  \"tasks\": [{ \"id\": \"FEAT-01\", \"phase\": \"core\", \"title\": \"Search\"",
            $status,
            " }] }\n"
        )
    };
}

/// That task's files, with its one item done or not.
macro_rules! task_files {
    ($done:literal) => {
        &[
            (".architext/tasks/FEAT-01_Search/spec.md", "# Search\n"),
            (
                ".architext/tasks/FEAT-01_Search/plan.json",
                concat!(
                    "{ \"featureId\": \"FEAT-01\", \"featureName\": \"Search\", ",
                    "\"status\": \"pending\", \"decisions\": [],\n",
                    "  \"phases\": [{ \"name\": \"Index\", ",
                    "\"tasks\": [{ \"id\": \"p1-1\", \"title\": \"Index notes\", \"done\": ",
                    $done,
                    " }] }],\n  \"tests\": { \"automated\": [], \"manual\": [] } }\n"
                ),
            ),
        ]
    };
}

use {roadmap, task_files};
