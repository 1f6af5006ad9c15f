//! A DXIL shader's bindings, signatures and entry properties, as they are shown: an item for each section, and a line for
//! each field and each row of a table.

use irlens_base::Span;
use irlens_base::view::shader::{Block, Field, Section};

use crate::hash::hash;
use crate::outline::{Builder, Outline, Place};
use crate::report::Kind;
use crate::subject::{Depth, Handle, Item, Subject, Written};

/// Sections that describe the file, and not the shader.
const ABOUT_THE_FILE: [&str; 2] = ["Container", "Embedded HLSL"];

pub struct Properties<'a> {
    text: &'a str,
    sections: Vec<(String, Vec<Property>)>,
}

struct Property {
    /// What it is about. Two lines with the same label are one property that changed.
    label: String,
    text: String,
    span: Option<Span>,
}

impl<'a> Properties<'a> {
    pub fn new(text: &'a str, sections: Vec<Section>) -> Self {
        let flatten = |section: Section| {
            let mut lines = Vec::new();
            section.blocks.iter().for_each(|block| add_block(block, &mut lines));
            (section.title, lines)
        };
        let sections = sections.into_iter().filter(|section| !ABOUT_THE_FILE.contains(&section.title.as_str()));
        Self { text, sections: sections.map(flatten).collect() }
    }

    fn lines(&self, item: Handle) -> &[Property] {
        self.sections.get(item.id as usize).map_or(&[], |(_, lines)| lines)
    }
}

fn add_block(block: &Block, lines: &mut Vec<Property>) {
    let mut add = |title: &str, name: &str, text: String, span| {
        let text = if title.is_empty() { text } else { format!("{title}: {text}") };
        lines.push(Property { label: format!("{title} {name}"), text, span });
    };
    match block {
        Block::Fields(fields) => fields.iter().for_each(|field| add_field(field, "", lines)),
        Block::Table { title, columns, rows } => {
            for row in rows {
                let cells = columns.iter().zip(row).filter(|(_, cell)| !cell.text.is_empty());
                let cells: Vec<_> = cells.map(|(column, cell)| format!("{column} {}", cell.text)).collect();
                add(title, "", cells.join(", "), row.iter().find_map(|cell| cell.span));
            }
        }
        Block::Layout { title, members, .. } => {
            for member in members {
                let name = &member.name.text;
                let text = format!("{} {name}, offset {}, size {}", member.type_name, member.offset, member.bytes);
                add(title, name, text, member.name.span);
            }
        }
        Block::Source { title, text } if title == "Root signature" => {
            text.lines().for_each(|line| add(title, "", line.trim().to_owned(), None));
        }
        // The others repeat these in another form.
        _ => {}
    }
}

fn add_field(field: &Field, parents: &str, lines: &mut Vec<Property>) {
    let label = format!("{parents}{}", field.label);
    let (text, parents) = (format!("{label}: {}", field.value.text), format!("{label}, "));
    lines.push(Property { label, text, span: field.value.span });
    field.children.iter().for_each(|child| add_field(child, &parents, lines));
}

impl<'a> Subject<'a> for Properties<'a> {
    fn text(&self) -> &'a str {
        self.text
    }

    fn items(&mut self, _: Depth) -> Vec<Item> {
        self.sections.iter().enumerate().map(|(id, (title, _))| Item::new(Kind::Property, id, title)).collect()
    }

    fn outline(&mut self, item: Handle, _: Depth) -> Outline {
        let mut builder = Builder::default();
        for (line, at) in self.lines(item).iter().zip(0..) {
            builder.line(Place::Line(at), hash(&line.label) as u32, hash(&line.text), None);
        }
        builder.finish()
    }

    fn written(&self, item: Handle, place: Place) -> Written<'a> {
        let Place::Line(at) = place else { return Written::at("", None) };
        let line = &self.lines(item)[at as usize];
        Written { text: line.text.clone().into(), span: line.span }
    }

    fn spell(&self, _: Handle, _: u64) -> String {
        String::new()
    }
}
