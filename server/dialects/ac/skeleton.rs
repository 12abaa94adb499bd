//! A new plan.

use std::path::Path;

use jiff::ZonedDateTime;

use super::rules::SECTIONS;
use crate::model::Skeleton;

const STEPS: &str = "### Wave 1

- [ ] **Step 1**: <title>
    - **Type**: code
    - **Tier**: junior
    - **Why this tier**: <reason>
    - **Files**: <paths>
    - **Description**: <what changes>
    - **References**: <path and line>
    - **Done when**: <a check that passes>
    - **QA**: <how to try it>
    - **Must NOT**: <what stays as it is>";

pub fn skeleton(slug: &str, title: &str, now: &ZonedDateTime) -> Skeleton {
    let generated = now.strftime("%Y-%m-%dT%H:%M:%S%:z");
    let mut text = format!(
        "# Plan: {title}

**Steps**: 1
**Waves**: 1
**Generated**: {generated}
**Codebase State**: <state>
**Auto mode**: false
**QA**: false
"
    );
    for name in SECTIONS {
        let content = if name == "Steps" { STEPS } else { "<fill>" };
        text += &format!("\n## {name}\n\n{content}\n");
    }
    let root = Path::new(".ac/plans").join(slug);
    let folders = vec![root.join("research"), root.join("evidence")];
    Skeleton { files: vec![(root.join("plan.md"), text)], folders, root, ignored: Some(".ac/") }
}
