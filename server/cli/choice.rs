//! The flags that say which tasks `next` and `claim --next` may offer.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::model::{ImpliedOrder, Wanted};

#[derive(Args)]
pub struct ChoiceFlags {
    /// Ignore the order of the plan's phases and tasks; written dependencies still count
    #[arg(long)]
    all: bool,
    /// Only tasks with this text in their label, title or heading, in any letter case; may be repeated
    #[arg(long = "match", value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    matching: Vec<String>,
    /// Leave out tasks with this text in their label, title or heading; may be repeated
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    except: Vec<String>,
}

impl ChoiceFlags {
    pub fn wanted(&self) -> Wanted {
        let implied = ImpliedOrder::ignored_if(self.all);
        Wanted { implied, matching: self.matching.clone(), except: self.except.clone() }
    }
}
