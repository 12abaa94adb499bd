//! The arguments of one call.

use std::path::PathBuf;

use anyhow::{Result, bail};
use rmcp::model::JsonObject;
use serde::Deserialize;
use serde_json::Value;

use super::parameters::CRITERION;
use super::tools::Tool;
use crate::model::item_state::ItemState;
use crate::model::{ImpliedOrder, Wanted};
use crate::text::words::quoted;

/// The arguments of all tools together. What a tool does not list keeps its default.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arguments {
    pub directory: Option<PathBuf>,
    pub item: String,
    pub file: Option<PathBuf>,
    pub paths: Vec<PathBuf>,
    #[serde(rename = "as")]
    pub acting_as: Option<String>,
    pub dry_run: bool,
    pub limit: Option<usize>,
    pub all: bool,
    #[serde(rename = "match")]
    matching: Vec<String>,
    except: Vec<String>,
    pub state: Option<ItemState>,
    pub owner: Option<String>,
    pub mine: bool,
    pub next: bool,
    pub take_from: Option<String>,
    pub local: bool,
    pub fetch: bool,
    pub criterion: Option<String>,
    pub note: Option<String>,
    pub unverified: bool,
    pub priority: Option<Priority>,
    pub reason: Option<BlockReason>,
    pub title: String,
    pub after: Option<String>,
    pub under: Option<String>,
    pub depends_on: Vec<String>,
    pub why: Option<String>,
    pub how: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Priority {
    P0,
    P1,
    P2,
    P3,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlockReason {
    External,
    Selfable,
}

impl Arguments {
    pub fn wanted(&self) -> Wanted {
        let given = |texts: &[String]| texts.iter().filter(|text| !text.is_empty()).cloned().collect();
        let implied = ImpliedOrder::ignored_if(self.all);
        Wanted { implied, matching: given(&self.matching), except: given(&self.except) }
    }

    pub fn read(tool: &Tool, given: JsonObject) -> Result<Self> {
        let mut accepted = JsonObject::new();
        for (name, value) in given {
            let spelling = name.replace('-', "_");
            let Some(parameter) = tool.parameters().find(|parameter| parameter.name == spelling) else {
                let names: Vec<&str> = tool.parameters().map(|parameter| parameter.name).collect();
                bail!("`{}` has no argument {}; it takes {}", tool.name, quoted(&name), names.join(", "));
            };
            // A criterion that is left out would tick the whole task.
            if parameter.name == CRITERION.name && value.is_string() && is_blank(&value) {
                bail!("`criterion` is empty; leave it out to tick the task itself");
            }
            if !is_blank(&value) {
                parameter.check(&value)?;
                accepted.insert(spelling, value);
            }
        }
        for parameter in tool.required {
            if !accepted.contains_key(parameter.name) {
                bail!("`{}` needs `{}`", tool.name, parameter.name);
            }
        }
        Ok(serde_json::from_value(Value::Object(accepted))?)
    }
}

/// Some models fill in every argument, and mean these as absent.
fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}
