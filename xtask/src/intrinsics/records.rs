//! TableGen's records, as `--dump-json` writes them.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

pub struct Records {
    pub release: u8,
    json: Value,
}

impl Records {
    pub fn read(path: &Path, release: u8) -> Result<Self> {
        let context = || format!("cannot read {}", path.display());
        let json = serde_json::from_slice(&std::fs::read(path).with_context(context)?).with_context(context)?;
        Ok(Self { release, json })
    }

    pub fn instances_of(&self, class: &str) -> impl Iterator<Item = &Value> {
        items(&self.json["!instanceof"][class]).map(|name| &self.json[text(name)])
    }

    /// The record that a field refers to.
    pub fn follow(&self, reference: &Value) -> &Value {
        &self.json[text(&reference["def"])]
    }

    pub fn follow_all<'a>(&'a self, references: &'a Value) -> impl Iterator<Item = &'a Value> {
        items(references).map(|reference| self.follow(reference))
    }

    /// An intrinsic's own properties, and the default ones unless it opts out.
    pub fn properties<'a>(&'a self, intrinsic: &'a Value) -> impl Iterator<Item = &'a Value> {
        let defaults = ["IntrNoCallback", "IntrNoSync", "IntrNoFree", "IntrWillReturn"].map(|name| &self.json[name]);
        let applies = |property: &&Value| property["IsDefault"] == 1 && intrinsic["DisableDefaultAttributes"] == 0;
        self.follow_all(&intrinsic["IntrProperties"]).chain(defaults.into_iter().filter(applies))
    }
}

/// Without its `llvm.`.
pub fn intrinsic_name(intrinsic: &Value) -> String {
    match text(&intrinsic["LLVMName"]).strip_prefix("llvm.") {
        Some(name) => name.to_owned(),
        None => text(&intrinsic["!name"]).trim_start_matches("int_").replace('_', "."),
    }
}

/// The most derived class of a record.
pub fn class(record: &Value) -> &str {
    items(&record["!superclasses"]).last().map_or("", text)
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
