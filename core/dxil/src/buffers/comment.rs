//! The comment that heads a listing, in DXC's format. A shader's own module has no names for its resources and their
//! members, so this is where a listing keeps them. It is only ever shown: no rule reads it.

use std::fmt::Write;

use foldhash::HashMap;

use super::{Buffer, Declaration, MAX_DEPTH, MAX_MEMBERS, Packing, Scalar, Shape, plain_struct_name};
use crate::names::kind;
use crate::{Resource, ResourceClass};

const DEFINITIONS: &str = "Buffer Definitions:";
const BINDINGS: &str = "Resource Bindings:";
const STRUCTURED: &str = "Resource bind info for ";
const OFFSET: &str = "; Offset:";
/// What a resource's id starts with, by class.
const PREFIXES: [&str; 4] = ["T", "U", "CB", "S"];

/// What is known about a resource beyond its record.
#[derive(Default)]
pub(crate) struct Reflected {
    pub name: String,
    pub buffer: Option<Buffer>,
}

/// By class and id.
pub(crate) type Reflection = HashMap<(u8, u32), Reflected>;

/// Nothing if no resource has a name.
pub(crate) fn write(resources: &[Resource]) -> String {
    let mut named: Vec<_> = resources.iter().filter(|resource| !resource.shown_name().is_empty()).collect();
    if named.is_empty() {
        return String::new();
    }
    named.sort_by_key(|resource| [2, 3, 0, 1][resource.class as usize]);
    let mut lines = vec![DEFINITIONS.to_owned(), String::new()];
    for (resource, buffer) in named.iter().filter_map(|resource| Some((resource, resource.buffer.as_ref()?))) {
        if !buffer.is_inferred {
            definition(resource, buffer, &mut lines);
        }
    }
    lines.extend([
        BINDINGS.to_owned(),
        String::new(),
        format!("{:30} {:>31} {:>7} {:>14} {:>6}", "Name", "Type", "ID", "HLSL Bind", "Count"),
    ]);
    lines.extend(named.iter().map(|resource| binding(resource)));
    let mut text = String::new();
    for line in lines {
        // A line break in a name would end the comment.
        _ = writeln!(text, "{}", format!("; {}", line.replace(char::is_control, "?")).trim_end());
    }
    text
}

fn definition(resource: &Resource, buffer: &Buffer, lines: &mut Vec<String>) {
    let name = resource.shown_name();
    let (heading, variable) = match buffer.packing {
        Packing::Constant => (format!("{} {name}", resource.kind), name),
        Packing::Structured => (format!("{STRUCTURED}{name}"), "$Element"),
    };
    lines.extend([heading, "{".to_owned()]);
    let shape = Shape::Struct { name: name.to_owned(), members: buffer.members.clone(), bytes: None };
    declaration(&Declaration::new(variable.to_owned(), 0, Vec::new(), shape), 0, "  ", lines);
    lines.extend(["}".to_owned(), String::new()]);
}

/// A member of a struct that starts at `start`.
fn declaration(member: &Declaration, start: u32, indent: &str, lines: &mut Vec<String>) {
    let offset = start.saturating_add(*member.offset);
    let ty = if let Shape::Struct { name, members, .. } = &member.shape {
        lines.extend([format!("{indent}struct {name}"), format!("{indent}{{")]);
        members.iter().for_each(|inner| declaration(inner, offset, &format!("{indent}    "), lines));
        "}".to_owned()
    } else {
        member.shape.name()
    };
    lines.push(format!("{:52}{OFFSET} {offset:4}", format!("{indent}{ty} {}{};", member.name, member.dimensions())));
}

fn binding(resource: &Resource) -> String {
    let prefix = PREFIXES[resource.class as usize];
    let register = match (*resource.lower_bound, *resource.space) {
        (-1, _) => "none".to_owned(),
        (first, 0) => format!("{}{first}", prefix.to_ascii_lowercase()),
        (first, space) => format!("{}{first},space{space}", prefix.to_ascii_lowercase()),
    };
    let count = if *resource.range_size == -1 { "unbounded".to_owned() } else { resource.range_size.to_string() };
    let id = format!("{prefix}{}", resource.id);
    format!("{:30} {:>31} {id:>7} {register:>14} {count:>6}", resource.shown_name(), resource.type_name())
}

/// What the comment in a listing says. Whatever has been edited out of shape is left out.
pub(crate) fn read(listing: &str) -> Reflection {
    let start = listing.find(&format!("; {DEFINITIONS}")).unwrap_or(listing.len());
    let comment = listing[start..]
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map_while(|line| line.strip_prefix(';'));
    let mut lines = comment.map(str::trim).filter(|line| !line.is_empty()).take(4 * MAX_MEMBERS);
    let mut buffers = HashMap::default();
    while let Some(line) = lines.next().filter(|&line| line != BINDINGS) {
        let constant = line.strip_prefix("cbuffer ").or(line.strip_prefix("tbuffer "));
        let Some(name) = constant.or(line.strip_prefix(STRUCTURED)) else { continue };
        let mut body = lines.by_ref().take_while(|&line| line != "}");
        let Some(whole) = members(&mut body, 0).and_then(|(members, _)| members.into_iter().next()) else { continue };
        let buffer = Buffer::of_element(whole, false);
        buffers.insert(name, if constant.is_some() { Buffer { packing: Packing::Constant, ..buffer } } else { buffer });
    }
    let rows = lines.take_while(|line| !line.ends_with(':')).filter_map(|row| {
        let mut words = row.split_whitespace();
        let name = words.next()?;
        let key = words.find_map(id_of)?;
        Some((key, Reflected { name: name.to_owned(), buffer: buffers.remove(name) }))
    });
    rows.collect()
}

/// `CB0`. DXC lets a long binding run into it, as in `T0t0,space1000000`.
fn id_of(word: &str) -> Option<(u8, u32)> {
    let (class, rest) =
        ResourceClass::ALL.iter().find_map(|&class| Some((class, word.strip_prefix(PREFIXES[class as usize])?)))?;
    Some((class as u8, rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?))
}

/// The members up to the line that closes their struct, and that line. Their offsets count from the buffer's start.
fn members<'t>(lines: &mut impl Iterator<Item = &'t str>, depth: usize) -> Option<(Vec<Declaration>, &'t str)> {
    let mut found = Vec::new();
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("struct ").filter(|_| depth < MAX_DEPTH) {
            let (mut inner, closing) = members(lines, depth + 1)?;
            let (variable, lengths, offset) = variable(closing.strip_prefix('}')?)?;
            for member in &mut inner {
                member.offset.value = member.offset.checked_sub(offset)?;
            }
            found.push(Declaration::new(
                variable,
                offset,
                lengths,
                Shape::Struct { name: plain_struct_name(name), members: inner, bytes: None },
            ));
        } else if line.starts_with('}') {
            return Some((found, line));
        } else if line.contains(OFFSET) {
            found.push(number_member(line)?);
        }
    }
    Some((found, ""))
}

/// `row_major float3x4 bones[2];  ; Offset: 80`.
fn number_member(line: &str) -> Option<Declaration> {
    let is_row_major = line.starts_with("row_major ");
    let (ty, rest) = line.trim_start_matches("row_major ").trim_start_matches("column_major ").split_once(' ')?;
    let scalar = Scalar::all().filter(|scalar| ty.starts_with(scalar.name)).max_by_key(|scalar| scalar.name.len())?;
    let size = &ty[scalar.name.len()..];
    let shape = match size.split_once('x') {
        Some((rows, columns)) => {
            Shape::Matrix { scalar, rows: rows.parse().ok()?, columns: columns.parse().ok()?, is_row_major }
        }
        None => Shape::Vector { scalar, lanes: if size.is_empty() { 1 } else { size.parse().ok()? } },
    };
    let (name, lengths, offset) = variable(rest)?;
    Some(Declaration::new(name, offset, lengths, shape))
}

/// The name, the lengths and the offset in `bones[2];  ; Offset: 80`.
fn variable(text: &str) -> Option<(String, Vec<u64>, u32)> {
    let (declarator, offset) = text.split_once(OFFSET)?;
    let mut parts = declarator.trim_matches([' ', ';']).split('[');
    // DXC has no name for a word of bit fields.
    let name = parts.next().filter(|name| !name.is_empty()).unwrap_or("(bit fields)");
    let lengths = parts.take(MAX_DEPTH).map(|length| length.strip_suffix(']')?.parse().ok()).collect::<Option<_>>()?;
    Some((name.to_owned(), lengths, offset.split_whitespace().next()?.parse().ok()?))
}

impl Reflected {
    /// The buffer, if the resource is still of its kind: a listing can have been edited.
    pub fn buffer_for(&mut self, resource: &Resource) -> Option<Buffer> {
        let packing = match resource.kind.number {
            kind::CBUFFER | kind::TBUFFER => Packing::Constant,
            kind::STRUCTURED_BUFFER => Packing::Structured,
            _ => return None,
        };
        self.buffer.take().filter(|buffer| buffer.packing == packing)
    }
}
