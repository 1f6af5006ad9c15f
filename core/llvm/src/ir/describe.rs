//! Short descriptions for messages and tables. The printer is what writes whole modules.

use std::fmt::Write;

use super::{Body, ConstId, ConstKind, GlobalId, Module, Name, NodeId, NodeKind, Type, TypeId, Value, ValueKind};

/// Shared parts can make a type exponentially long, so a description stops about here.
const DESCRIPTION_BYTES: usize = 160;

/// Whether a byte may stand in a name without quotes.
pub const fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_')
}

/// Writes bytes as they stand between quotes in IR.
pub fn write_escaped(out: &mut String, bytes: &[u8]) {
    for &byte in bytes {
        match byte {
            b'\\' => out.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => out.push(char::from(byte)),
            _ => _ = write!(out, "\\{byte:02X}"),
        }
    }
}

impl Module {
    /// `%x`, `@"a b"` or `%3`.
    pub fn describe_name(&self, sigil: char, name: Name) -> String {
        let mut out = String::from(sigil);
        match name {
            Name::None => out.push('?'),
            Name::Number(number) => out.push_str(&number.to_string()),
            Name::Text(symbol) => {
                let bytes = self.bytes(symbol);
                let is_bare = bytes.iter().take(DESCRIPTION_BYTES).all(|&byte| is_name_byte(byte));
                let quote =
                    if is_bare && bytes.first().is_some_and(|first| !first.is_ascii_digit()) { "" } else { "\"" };
                out.push_str(quote);
                write_escaped(&mut out, &bytes[..bytes.len().min(DESCRIPTION_BYTES)]);
                out.push_str(if bytes.len() > DESCRIPTION_BYTES { "…" } else { "" });
                out.push_str(quote);
            }
        }
        out
    }

    pub fn describe_global(&self, id: GlobalId) -> String {
        self.describe_name('@', self.globals[id].name)
    }

    /// `!7`, or the kind of a node that has no number.
    pub fn describe_node(&self, id: NodeId) -> String {
        let node = self.node(id);
        match (node.number(), node.kind()) {
            (Some(number), _) => format!("!{number}"),
            (None, NodeKind::Tuple | NodeKind::Unknown) => "!{…}".to_owned(),
            (None, kind) => format!("!{kind}(…)"),
        }
    }

    pub fn describe_value(&self, body: &Body, value: Value) -> String {
        match value.kind() {
            ValueKind::Const(id) => self.describe_constant(id),
            ValueKind::Metadata(_) => "metadata".to_owned(),
            _ => self.describe_name('%', body.name_of(value)),
        }
    }

    /// A name or a simple value in full; of anything else, only the outline.
    pub fn describe_constant(&self, id: ConstId) -> String {
        let constant = self.constants[id];
        let outline = match (constant.kind, self.signed(id)) {
            (ConstKind::Global(global), _) => return self.describe_global(global),
            (ConstKind::Expr(expr), _) => return format!("{} (…)", self.exprs[expr].opcode),
            (ConstKind::Int(value), _) if constant.ty == TypeId::I1 => return (value != 0).to_string(),
            (_, Some(value)) => return value.to_string(),
            (ConstKind::Null, _) => "null",
            (ConstKind::None, _) => "none",
            (ConstKind::Zero, _) => "zeroinitializer",
            (ConstKind::Undef, _) => "undef",
            (ConstKind::Poison, _) => "poison",
            (ConstKind::BlockAddress { .. }, _) => "blockaddress(…)",
            (ConstKind::InlineAsm(_), _) => "asm …",
            _ => return format!("{} …", self.describe_type(constant.ty)),
        };
        outline.to_owned()
    }

    /// The type as it is written, cut short if it is very long.
    pub fn describe_type(&self, id: TypeId) -> String {
        let mut out = String::new();
        self.write_type(&mut out, id, 0);
        out
    }

    fn write_type(&self, out: &mut String, id: TypeId, depth: usize) {
        if out.len() + depth > DESCRIPTION_BYTES {
            return out.push('…');
        }
        let mut wrap = |before: &str, inner: &[TypeId], after: &str| {
            out.push_str(before);
            self.write_types(out, inner, depth + 1);
            out.push_str(after);
        };
        match self.ty(id) {
            Type::Error => out.push('?'),
            Type::Void => out.push_str("void"),
            Type::Label => out.push_str("label"),
            Type::Metadata => out.push_str("metadata"),
            Type::Token => out.push_str("token"),
            Type::X86Amx => out.push_str("x86_amx"),
            Type::X86Mmx => out.push_str("x86_mmx"),
            Type::Int(bits) => _ = write!(out, "i{bits}"),
            Type::Byte(bits) => _ = write!(out, "b{bits}"),
            Type::Float(kind) => out.push_str(kind.name()),
            Type::Pointer { space, pointee } => {
                let space = if space == 0 { String::new() } else { format!(" addrspace({space})") };
                match pointee {
                    Some(pointee) => wrap("", &[pointee], &format!("{space}*")),
                    None => wrap("ptr", &[], &space),
                }
            }
            Type::Array { len, element } => wrap(&format!("[{len} x "), &[element], "]"),
            Type::Vector { len, element, scalable: false } => wrap(&format!("<{len} x "), &[element], ">"),
            Type::Vector { len, element, scalable: true } => wrap(&format!("<vscale x {len} x "), &[element], ">"),
            Type::Struct { fields, packed } if fields.is_empty() => out.push_str(if packed { "<{}>" } else { "{}" }),
            Type::Struct { fields, packed: false } => wrap("{ ", &self.type_lists[fields], " }"),
            Type::Struct { fields, packed: true } => wrap("<{ ", &self.type_lists[fields], " }>"),
            Type::Named(named) => out.push_str(&self.describe_name('%', self.structs[named].name)),
            Type::Function(signature) => {
                let end = match (signature.variadic, signature.params.is_empty()) {
                    (false, _) => ")",
                    (true, true) => "...)",
                    (true, false) => ", ...)",
                };
                wrap("", &[signature.result], " (");
                wrap("", &self.type_lists[signature.params], end);
            }
            Type::Target { name, types, numbers } => {
                let mut start = "target(\"".to_owned();
                write_escaped(&mut start, self.bytes(name));
                start.push_str(if types.is_empty() { "\"" } else { "\", " });
                let numbers: Vec<_> = self.number_lists[numbers].iter().take(16).map(|n| format!(", {n}")).collect();
                wrap(&start, &self.type_lists[types], &(numbers.concat() + ")"));
            }
        }
    }

    fn write_types(&self, out: &mut String, types: &[TypeId], depth: usize) {
        for (index, &ty) in types.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            self.write_type(out, ty, depth);
            if out.ends_with('…') {
                break;
            }
        }
    }
}
