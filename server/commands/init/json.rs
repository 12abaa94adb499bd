//! Adds to a file of JSON settings, and keeps its comments, order and indentation.

use anyhow::{Context, Result, bail};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};

use super::Rewrite;
use crate::syntax::json::STRICT;
use crate::text::BOM;

const WITH_COMMENTS: ParseOptions =
    ParseOptions { allow_comments: true, allow_trailing_commas: true, ..STRICT };

pub fn rewrite(name: &str, edit: fn(&Object) -> Result<()>) -> Rewrite {
    Rewrite::new(name, move |text| {
        let root = CstRootNode::parse(text, &WITH_COMMENTS).context("it is not valid JSON")?;
        let settings = root.object_value_or_create().context("it does not hold a JSON object")?;
        edit(&Object(settings))?;
        Ok(root.to_string())
    })
}

/// A value of another type than expected is refused, and never replaced.
pub struct Object(CstObject);

impl Object {
    pub fn of(node: &CstNode) -> Option<Self> {
        node.as_object().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.properties().is_empty()
    }

    pub fn get(&self, key: &str) -> Option<CstNode> {
        self.0.get(key)?.value()
    }

    pub fn get_object(&self, key: &str) -> Option<Self> {
        Self::of(&self.get(key)?)
    }

    pub fn get_text(&self, key: &str) -> Option<String> {
        text_of(&self.get(key)?)
    }

    pub fn get_elements(&self, key: &str) -> Vec<CstNode> {
        match self.0.array_value(key) {
            Some(array) => array.elements(),
            None => Vec::new(),
        }
    }

    pub fn object(&self, key: &str) -> Result<Self> {
        let property = self.add(key, CstInputValue::Object(Vec::new()))?;
        property.object_value().map(Self).with_context(|| format!("`{key}` is not an object"))
    }

    pub fn array(&self, key: &str) -> Result<CstArray> {
        let property = self.add(key, CstInputValue::Array(Vec::new()))?;
        property.array_value().with_context(|| format!("`{key}` is not a list"))
    }

    /// A value that the key already has stays.
    pub fn add(&self, key: &str, value: CstInputValue) -> Result<CstObjectProp> {
        let mut properties = self.0.properties();
        properties.retain(|property| property.decoded_name().as_deref() == Some(key));
        if properties.len() > 1 {
            bail!("it has the key `{key}` twice");
        }
        Ok(properties.pop().unwrap_or_else(|| self.0.append(key, value)))
    }

    pub fn set_text(&self, key: &str, text: &str) -> Result<()> {
        self.add(key, text.into())?.set_value(text.into());
        Ok(())
    }

    pub fn add_to_list(&self, key: &str, text: &str) -> Result<()> {
        let list = self.array(key)?;
        if !list.elements().iter().any(|element| text_of(element).as_deref() == Some(text)) {
            list.append(text.into());
        }
        Ok(())
    }
}

pub fn text_of(node: &CstNode) -> Option<String> {
    node.as_string_lit()?.decoded_value().ok()
}

/// Looks into the text of a file that is not being edited. `None` if the text can't be parsed.
pub fn inspect<T>(text: &str, look: impl Fn(&Object) -> Option<T>) -> Option<T> {
    let root = CstRootNode::parse(text.trim_start_matches(BOM), &WITH_COMMENTS).ok()?;
    look(&Object(root.object_value()?))
}
