//! Metadata nodes and their fields.

use super::writer::Writer;
use crate::ir::debug_expression::{argument_count_in, valid_in};
use crate::ir::dwarf::{self, Names};
use crate::ir::{
    Attachment, ConstId, ConstKind, Field, FieldSpec, FieldType, List, Md, NodeId, NodeKind, NodeRef, Type,
};

const TAG_ARG_VARIABLE: u64 = 0x101;
const ENCODING_UNSIGNED_FIXED: u64 = 0xE;
const FIXED_POINT_RATIONAL: u64 = 2;
const OP_CONSTS: u64 = 0x11;
const OP_CONVERT: u64 = 0x1001;

/// The bits of `spFlags` that hold the virtuality.
const VIRTUALITY_MASK: u64 = 3;

/// The fields of a subprogram that LLVM 8 folded into `spFlags`, and the lowest bit of each.
const FOLDED_FIELDS: [(Field, u32); 4] =
    [(Field::Virtuality, 0), (Field::IsLocal, 2), (Field::IsDefinition, 3), (Field::IsOptimized, 4)];

/// Runs of bits in `flags` that are named as a whole: access, inheritance, and then a pair with a meaning of its own.
const FLAG_GROUPS: [u64; 2] = [3, 3 << 16];
const INDIRECT_VIRTUAL_BASE: u64 = 0x24;

impl Writer<'_> {
    fn node_number(&self, id: NodeId) -> Option<u32> {
        match self.canonical {
            Some(canonical) => canonical.slots.numbers[id.index()],
            None => self.module.node(id).number(),
        }
    }

    /// `!7`, or the node itself if it has no number.
    pub fn node_reference(&mut self, id: NodeId) {
        match self.node_number(id) {
            Some(number) => self.number("!", number, ""),
            None => {
                let start = self.position();
                self.nested(|w| w.node(id));
                if self.canonical.is_some() && self.map.nodes.get(id.index()).is_none() {
                    self.map.nodes.set(id.index(), self.span_from(start));
                }
            }
        }
    }

    /// Each with `separator` in front.
    pub fn attachments(&mut self, list: List<Attachment>, separator: &str) {
        if list.is_empty() {
            return;
        }
        self.put(separator);
        let attachments = self.attachment_order.sorted(self.module, list);
        self.separated(separator, attachments.iter(), |w, attachment| {
            w.metadata_name(attachment.kind);
            w.put(" ");
            w.node_reference(attachment.node);
        });
    }

    pub fn metadata(&mut self, md: Md) {
        match md {
            Md::Absent | Md::Null => self.put("null"),
            Md::Node(id) => self.node_reference(id),
            Md::String(text) => {
                self.put("!");
                self.quoted(text);
            }
            Md::Const(id) => self.typed_constant(id),
            Md::Int(value) => self.unsigned(value),
        }
    }

    /// What follows the `=`.
    pub fn node(&mut self, id: NodeId) {
        let node = self.module.node(id);
        let is_distinct = if self.canonical.is_some() { node.has_identity() } else { node.is_distinct() };
        self.put(if is_distinct { "distinct !" } else { "!" });
        if matches!(node.kind(), NodeKind::Tuple | NodeKind::Unknown) {
            return self.elements(node);
        }
        self.put(node.kind().name());
        self.put("(");
        match node.kind() {
            NodeKind::Expression => self.operations(node),
            _ => self.fields(node),
        }
        if node.kind() == NodeKind::Generic && node.elements().len() > 0 {
            self.put(", operands: ");
            self.elements(node);
        }
        self.put(")");
    }

    fn elements(&mut self, node: NodeRef<'_>) {
        self.put("{");
        self.list(node.elements(), Self::metadata);
        self.put("}");
    }

    fn fields(&mut self, node: NodeRef<'_>) {
        let keeps_all = self.canonical.is_none() && self.module.is_text();
        let folds = !keeps_all && node.kind() == NodeKind::Subprogram && self.release >= 8;
        let mut separator = "";
        for (spec, value) in node.kind().fields().iter().zip(node.operands()) {
            let value = if folds { folded(node, spec.field, value) } else { value };
            if if keeps_all { value != Md::Absent } else { self.shows(node, spec, value) } {
                self.put(std::mem::replace(&mut separator, ", "));
                self.put(spec.field.name());
                self.put(": ");
                self.field_value(node, spec, value);
            }
        }
    }

    /// Most fields are left out when they have their default value.
    #[inline]
    fn shows(&self, node: NodeRef<'_>, spec: &FieldSpec, value: Md) -> bool {
        use {Field as F, NodeKind as K};
        let is_given = !value.is_none();
        let is_unusual = match value {
            Md::Absent | Md::Null => false,
            Md::Int(number) => number != spec.default,
            Md::String(text) => !text.is_empty(),
            Md::Node(_) | Md::Const(_) => true,
        };
        match (spec.field, node.kind()) {
            (F::Type, K::MacroFile) => false,
            (F::Expr, K::GlobalVariableExpression) if self.release >= 6 => true,
            (F::Line, K::Location) => true,
            // `llvm-dis` leaves these out when they are empty, and `llvm-as` then misses them.
            (_, K::Label | K::Module | K::Macro) if spec.required && self.module.is_text() => true,
            (F::Name | F::File | F::Line, K::Label | K::Module | K::Macro) | (F::Expr, _) => is_unusual,
            _ if spec.required => true,
            (F::Scope, K::Subprogram | K::GlobalVariable) | (F::Declaration, K::CommonBlock) => true,
            (F::BaseType, K::SubrangeType) | (F::Kind, _) => true,
            (F::IsOptimized | F::RuntimeVersion | F::EmissionKind, K::CompileUnit) => true,
            (F::IsLocal | F::IsDefinition, K::GlobalVariable) => true,
            (F::IsLocal | F::IsDefinition | F::IsOptimized, _) => self.release < 8,
            (F::Language, _) => node.int(F::SourceLanguageName) == 0,
            (F::Tag, K::LocalVariable) => is_given,
            (F::Arg, _) => is_unusual || node.int(F::Tag) == TAG_ARG_VARIABLE,
            (F::VirtualIndex, _) => {
                is_unusual || (node.int(F::SpFlags) | node.int(F::Virtuality)) & VIRTUALITY_MASK != 0
            }
            (F::Factor, _) => is_unusual && node.int(F::Kind) != FIXED_POINT_RATIONAL,
            (F::Numerator | F::Denominator, _) => node.int(F::Kind) == FIXED_POINT_RATIONAL,
            (F::LowerBound, _) if self.release < 11 => is_unusual,
            (F::Source, _) if self.release < 22 => is_unusual,
            (F::Checksum, _) => is_unusual || node.int(F::ChecksumKind) != 0,
            (F::Count | F::LowerBound | F::UpperBound | F::Stride | F::Bias | F::Rank, _) => is_given,
            (F::SpFlags | F::DwarfAddressSpace | F::EnumKind | F::CoroSuspendIdx | F::Source, _) => is_given,
            (F::PtrAuthIsAddressDiscriminated | F::PtrAuthIsaPointer | F::PtrAuthAuthenticatesNullValues, _) => {
                is_unusual || node.int(F::PtrAuthKey) != 0 || (is_given && !self.module.is_text())
            }
            _ => is_unusual,
        }
    }

    pub fn field_value(&mut self, node: NodeRef<'_>, spec: &FieldSpec, value: Md) {
        let number = value.as_int().unwrap_or(spec.default);
        match (spec.ty, value) {
            (FieldType::Ref, Md::Absent | Md::Null) if spec.field == Field::Expr && self.canonical.is_some() => {
                self.put("!DIExpression()")
            }
            (FieldType::Text, Md::String(text)) => self.quoted(text),
            (FieldType::Text, Md::Absent | Md::Null | Md::Int(_)) => self.put("\"\""),
            (FieldType::BigInt, Md::Const(id)) => self.big_integer(id, is_unsigned(node)),
            (FieldType::SignedOrRef, Md::Node(id)) if node.kind() == NodeKind::GenericSubrange => self.bound(id),
            (FieldType::Ref, _) | (_, Md::Node(_) | Md::String(_) | Md::Const(_)) => self.metadata(value),
            (FieldType::SignedOrRef | FieldType::UnsignedOrRef, Md::Null) => self.put("null"),
            (FieldType::SignedOrRef, _) if node.kind() == NodeKind::SubrangeType => {
                write!(self, "i64 {}", number as i64)
            }
            (FieldType::Signed { .. } | FieldType::SignedOrRef | FieldType::BigInt, _) => self.signed(number as i64),
            (FieldType::Unsigned { .. } | FieldType::UnsignedOrRef, _) => self.unsigned(number),
            (FieldType::Bool, _) => self.put(if number == 0 { "false" } else { "true" }),
            (FieldType::Named(..), _) if spec.field == Field::EmissionKind && self.release == 3 => {
                self.unsigned(number)
            }
            (FieldType::Named(names, _), _) => self.named(names, number),
            (FieldType::Flags(names), _) => self.node_flags(names, number),
        }
    }

    /// A generic subrange holds a constant bound as an expression.
    fn bound(&mut self, id: NodeId) {
        let node = self.module.node(id);
        match (node.kind(), node.element(0), node.element(1), node.element(2)) {
            (NodeKind::Expression, Md::Int(OP_CONSTS), Md::Int(bound), Md::Absent) => self.signed(bound as i64),
            _ => self.node_reference(id),
        }
    }

    fn big_integer(&mut self, id: ConstId, is_unsigned: bool) {
        let module = self.module;
        match (module.constants[id].kind, module.ty(module.constants[id].ty)) {
            (ConstKind::Int(value), _) if is_unsigned => self.unsigned(value),
            (ConstKind::WideInt(words), Type::Int(bits)) if is_unsigned => {
                self.wide_integer(&zero_extended(&module.number_lists[words], bits));
            }
            _ => match module.signed(id) {
                Some(value) => self.signed(value),
                None => self.constant(id),
            },
        }
    }

    fn named(&mut self, names: &Names, value: u64) {
        match names.name(value) {
            Some(name) => {
                self.put(names.prefix);
                self.put(name);
            }
            None => self.unsigned(value),
        }
    }

    fn node_flags(&mut self, names: &Names, flags: u64) {
        if flags == 0 {
            return self.put("0");
        }
        let has_groups = std::ptr::eq(names, &dwarf::FLAGS);
        let pair = if flags & INDIRECT_VIRTUAL_BASE == INDIRECT_VIRTUAL_BASE { INDIRECT_VIRTUAL_BASE } else { 0 };
        let groups = FLAG_GROUPS.into_iter().chain([pair]).filter(|_| has_groups);
        let (mut rest, mut separator) = (flags, "");
        for mask in groups.chain((0..=flags.ilog2()).map(|bit| 1 << bit)) {
            if rest & mask != 0 && names.name(rest & mask).is_some() {
                self.put(std::mem::replace(&mut separator, " | "));
                self.named(names, rest & mask);
                rest &= !mask;
            }
        }
        if rest != 0 {
            self.number(separator, rest, "");
        }
    }

    /// By name if the expression is valid, and else as plain numbers.
    fn operations(&mut self, node: NodeRef<'_>) {
        let is_named = self.release < 5 || valid_in(node).contains(self.release);
        let (mut operation, mut left) = (0, 0);
        self.list(node.elements().filter_map(Md::as_int), |w, word| match left {
            0 if is_named => {
                (operation, left) = (word, argument_count_in(w.release, word));
                w.named(&dwarf::OPERATIONS, word);
            }
            1 if operation == OP_CONVERT => {
                left = 0;
                w.named(&dwarf::ENCODINGS, word);
            }
            _ => {
                left = left.saturating_sub(1);
                w.unsigned(word);
            }
        });
    }
}

fn is_unsigned(node: NodeRef<'_>) -> bool {
    node.int(Field::IsUnsigned) != 0 || node.int(Field::Encoding) == ENCODING_UNSIGNED_FIXED
}

/// The value of a subprogram's field once the old ones have moved into `spFlags`.
fn folded(node: NodeRef<'_>, field: Field, value: Md) -> Md {
    match (field, value) {
        (Field::SpFlags, Md::Absent) => {
            Md::Int(FOLDED_FIELDS.iter().fold(0, |flags, &(field, bit)| flags | node.int(field) << bit))
        }
        (Field::Virtuality | Field::IsLocal | Field::IsDefinition | Field::IsOptimized, _) => Md::Absent,
        _ => value,
    }
}

/// The words of a signed integer of so many bits, read as unsigned.
fn zero_extended(words: &[u64], bits: u32) -> Vec<u64> {
    let mut words = words.to_vec();
    if words.last().is_some_and(|&top| (top as i64) < 0) {
        words.resize(bits as usize / 64 + 1, u64::MAX);
        words[bits as usize / 64] &= (1 << (bits % 64)) - 1;
    }
    words
}
