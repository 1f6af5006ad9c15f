//! The link-time summary.

use super::writer::Writer;
use crate::ir::summary::{Item, Value};

impl Writer<'_> {
    pub fn summary(&mut self) {
        for entry in &self.module.summary {
            self.line("", |w| {
                w.number("^", entry.number, " = ");
                w.summary_item(&entry.item);
                if let Some(guid) = entry.guid {
                    w.number(" ; guid = ", guid, "");
                }
            });
        }
    }

    fn summary_item(&mut self, item: &Item) {
        self.put(item.key);
        self.put_if(!item.key.is_empty(), ": ");
        match item.value {
            Value::Word(word) => self.put(word),
            Value::Number(number) => self.unsigned(number),
            Value::Text(text) => self.quoted(text),
            Value::Entry(access, number) => {
                self.put(access);
                self.number(if access.is_empty() { "^" } else { " ^" }, number, "");
            }
            Value::Offsets(first, last) => write!(self, "[{first}, {last}]"),
            Value::List(ref items) => {
                self.put("(");
                self.list(items, Self::summary_item);
                self.put(")");
            }
        }
    }
}
