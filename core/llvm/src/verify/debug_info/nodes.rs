//! How the fields of one debug-info node must agree with each other.

use super::fields::{self, tag, tag_name};
use super::{DEFINITION_IN_MERGED_TYPE, INVALID_NODE, WRONG_ATTACHMENT, field_place};
use crate::diagnostic::{Finding, Part, Releases};
use crate::ir::{Entity, Field, Md, NodeKind, NodeRef};
use crate::verify::metadata::Checker;

const ALL: Releases = Releases::ALL;

const BLOCK_BYREF_STRUCT: u64 = 1 << 4;
pub(super) const ARTIFICIAL: u64 = 1 << 6;
const VECTOR: u64 = 1 << 11;
const STATIC_MEMBER: u64 = 1 << 12;
const BOTH_REFERENCES: u64 = 3 << 13;
const BOTH_WAYS_OF_PASSING: u64 = 3 << 22;
const BOTH_BYTE_ORDERS: u64 = 3 << 27;
const ALL_CALLS_DESCRIBED: u64 = 1 << 29;
const SUBPROGRAM_DEFINITION: u64 = 1 << 3;

/// `DW_LANG_Fortran77` and its successors, whose arrays need no upper bound.
const FORTRAN: [u64; 6] = [0x07, 0x08, 0x0e, 0x22, 0x23, 0x2d];

/// Of a subprogram.
pub(super) fn is_definition(node: NodeRef<'_>) -> bool {
    match node.get(Field::SpFlags) {
        Md::Int(flags) => flags & SUBPROGRAM_DEFINITION != 0,
        _ => node.int(Field::IsDefinition) != 0,
    }
}

pub(super) fn has(node: NodeRef<'_>, field: Field) -> bool {
    !node.packed(field).is_none()
}

fn has_flags(node: NodeRef<'_>, flags: u64) -> bool {
    node.int(Field::Flags) & flags == flags
}

fn lacks_text(node: NodeRef<'_>, field: Field) -> bool {
    node.string(field).is_none_or(<[u8]>::is_empty)
}

impl<'m> Checker<'m> {
    pub(in crate::verify) fn debug_node(&mut self, node: NodeRef<'m>) {
        self.operand_kinds(node);
        if !self.tag(node) {
            return;
        }
        if fields::is_type(node.kind()) {
            self.type_position(node);
        }
        match node.kind() {
            NodeKind::Expression => self.expression(node),
            NodeKind::Subrange | NodeKind::GenericSubrange => self.subrange(node),
            NodeKind::FixedPointType => self.fixed_point_type(node),
            NodeKind::DerivedType => self.derived_type(node),
            NodeKind::CompositeType => self.composite_type(node),
            NodeKind::SubroutineType => self.reference_flags(node),
            NodeKind::File => self.checksum(node),
            NodeKind::CompileUnit => self.compile_unit(node),
            NodeKind::Subprogram => self.subprogram(node),
            NodeKind::GlobalVariableExpression => self.global_fragment(node),
            NodeKind::Macro | NodeKind::MacroFile => self.macro_node(node),
            _ => self.simple_node(node),
        }
    }

    #[cold]
    pub(super) fn invalid(
        &mut self,
        releases: Releases,
        node: NodeRef<'_>,
        field: Field,
        message: &str,
    ) -> &mut Finding {
        self.out.report_in(releases, &INVALID_NODE, message).at(field_place(node, field), "")
    }

    /// The nodes that have one rule each.
    fn simple_node(&mut self, node: NodeRef<'_>) {
        let (releases, field, message) = match node.kind() {
            NodeKind::LexicalBlock if node.int(Field::Line) == 0 && node.int(Field::Column) != 0 => {
                (Releases::since(4), Field::Column, "a `DILexicalBlock` with a `column` needs a `line`")
            }
            NodeKind::GlobalVariable if node.int(Field::IsDefinition) != 0 && !has(node, Field::Type) => {
                (Releases::since(6), Field::Type, "a `DIGlobalVariable` that is a definition needs a `type`")
            }
            NodeKind::BasicType if has_flags(node, BOTH_BYTE_ORDERS) => {
                (Releases::until(11), Field::Flags, "a type cannot be both big-endian and little-endian")
            }
            NodeKind::Module if lacks_text(node, Field::Name) => (ALL, Field::Name, "a `DIModule` needs a `name`"),
            NodeKind::Generic if node.int(Field::Tag) == 0 => (ALL, Field::Tag, "a `GenericDINode` needs a `tag`"),
            _ => return,
        };
        self.invalid(releases, node, field, message);
    }

    /// Where a type of any kind is declared.
    fn type_position(&mut self, node: NodeRef<'_>) {
        if node.kind() == NodeKind::SubrangeType {
            self.field(node, Field::File, &fields::ANY_FILE, Releases::since(23));
            self.field(node, Field::Scope, &fields::SCOPE, Releases::since(23));
        }
        if node.int(Field::Line) != 0 && !has(node, Field::File) {
            self.invalid(Releases::since(23), node, Field::Line, "since LLVM 23, a type with a `line` needs a `file`");
        }
    }

    fn subrange(&mut self, node: NodeRef<'_>) {
        let kind = node.kind();
        match (has(node, Field::Count), has(node, Field::UpperBound)) {
            (true, true) => {
                self.invalid(
                    ALL,
                    node,
                    Field::UpperBound,
                    &format!("a `{kind}` has a `count` or an `upperBound`, not both"),
                );
            }
            (false, false) if kind == NodeKind::GenericSubrange || !self.is_fortran() => {
                let message = format!("a `{kind}` needs a `count` or an `upperBound`");
                self.invalid(Releases::until(18), node, Field::Count, &message);
            }
            _ => {}
        }
        if kind == NodeKind::GenericSubrange {
            for field in [Field::LowerBound, Field::Stride].into_iter().filter(|&field| !has(node, field)) {
                self.invalid(ALL, node, field, &format!("a `{kind}` needs a `{field}`"));
            }
            if let Some(spec) = kind.fields().iter().find(|spec| node.get(spec.field).as_const().is_some()) {
                self.invalid(ALL, node, spec.field, &format!("a number in a `{kind}` is written without a type"));
            }
        } else if signed(node, Field::Count).is_some_and(|count| count < -1) && !self.module.is_text() {
            self.negative_count(node);
        } else if node
            .get(Field::Count)
            .as_const()
            .is_some_and(|id| node.module.ty(node.module.constants[id].ty).is_float())
        {
            self.invalid(Releases::since(20), node, Field::Count, "the `count` of a `DISubrange` must be an integer");
        }
    }

    pub(super) fn negative_count(&mut self, node: NodeRef<'_>) {
        self.invalid(ALL, node, Field::Count, "the `count` of a `DISubrange` cannot be negative, but for -1: unknown");
    }

    fn is_fortran(&self) -> bool {
        let units = || self.module.named_nodes("llvm.dbg.cu");
        *self.debug.is_fortran.get_or_init(|| units().any(|unit| FORTRAN.contains(&unit.int(Field::Language))))
    }

    fn fixed_point_type(&mut self, node: NodeRef<'_>) {
        const ENCODINGS: [u64; 2] = [0x0d, 0x0e];
        const RATIONAL: u64 = 2;
        if !ENCODINGS.contains(&node.int(Field::Encoding)) {
            let message = "a `DIFixedPointType` needs the `encoding` `DW_ATE_signed_fixed` or `DW_ATE_unsigned_fixed`";
            self.invalid(ALL, node, Field::Encoding, message);
        }
        let (unused, message): (&[_], _) = match node.int(Field::Kind) {
            RATIONAL => (&[Field::Factor], "a rational fixed-point type has no `factor`"),
            ..RATIONAL => (
                &[Field::Numerator, Field::Denominator],
                "only a rational fixed-point type has a numerator and a denominator",
            ),
            _ => {
                self.invalid(ALL, node, Field::Kind, "the `kind` must be `Binary`, `Decimal` or `Rational`");
                return;
            }
        };
        if let Some(&field) = unused.iter().find(|&&field| has(node, field) && signed(node, field) != Some(0)) {
            self.invalid(ALL, node, field, message);
        }
    }

    fn derived_type(&mut self, node: NodeRef<'_>) {
        let tag = node.int(Field::Tag);
        match tag {
            tag::POINTER_TO_MEMBER => self.field(node, Field::ExtraData, &fields::TYPE, ALL),
            tag::TEMPLATE_ALIAS => self.field(node, Field::ExtraData, &fields::LIST, Releases::since(22)),
            tag::MEMBER | tag::INHERITANCE | tag::VARIABLE => {
                self.field(node, Field::ExtraData, &fields::EXTRA_DATA, Releases::since(22));
            }
            tag::SET => self.set_base(node),
            _ => {}
        }
        if tag == tag::VARIABLE && !has_flags(node, STATIC_MEMBER) {
            let message = "a `DIDerivedType` with the tag `DW_TAG_variable` needs the flag `DIFlagStaticMember`";
            self.invalid(Releases::since(18), node, Field::Tag, message);
        }
        let space = node.get(Field::DwarfAddressSpace).as_int().filter(|&space| space != u64::from(u32::MAX));
        if space.is_some() && ![tag::POINTER, tag::REFERENCE, tag::RVALUE_REFERENCE].contains(&tag) {
            let message = format!("`dwarfAddressSpace` is for pointers and references, not for {}", tag_name(tag));
            self.invalid(ALL, node, Field::DwarfAddressSpace, &message);
        }
    }

    fn set_base(&mut self, node: NodeRef<'_>) {
        /// Booleans, then signed and unsigned integers and characters.
        const ENCODINGS: [u64; 5] = [2, 5, 6, 7, 8];
        let Some(base) = node.child(Field::BaseType) else { return };
        let releases = match base.kind() {
            NodeKind::BasicType if ENCODINGS.contains(&base.int(Field::Encoding)) => return,
            NodeKind::CompositeType if base.int(Field::Tag) == tag::ENUMERATION => return,
            NodeKind::SubrangeType => Releases::until(21),
            kind if fields::is_type(kind) => ALL,
            _ => return,
        };
        let message =
            "the `baseType` of a set must be an enumeration, a subrange, an integer, a character or a boolean";
        self.invalid(releases, node, Field::BaseType, message).at(Entity::Node(base.id), "defined here");
    }

    fn composite_type(&mut self, node: NodeRef<'_>) {
        const FIELDS_OF_ONE_TAG: [(Field, u64); 5] = [
            (Field::Discriminator, tag::VARIANT_PART),
            (Field::DataLocation, tag::ARRAY),
            (Field::Associated, tag::ARRAY),
            (Field::Allocated, tag::ARRAY),
            (Field::Rank, tag::ARRAY),
        ];
        let tag = node.int(Field::Tag);
        if let Some((field, owner)) =
            FIELDS_OF_ONE_TAG.into_iter().find(|&(field, owner)| tag != owner && has(node, field))
        {
            let message = format!("`{field}` is only for the tag {}, not for {}", tag_name(owner), tag_name(tag));
            self.invalid(ALL, node, field, &message);
        }
        if tag == tag::ARRAY && !has(node, Field::BaseType) {
            self.invalid(
                Releases::since(18),
                node,
                Field::BaseType,
                "an array type needs a `baseType` for its elements",
            );
        }
        self.reference_flags(node);
        if has_flags(node, BLOCK_BYREF_STRUCT) {
            self.invalid(
                Releases::since(10),
                node,
                Field::Flags,
                "the flag for `__block` structs, 16, is no longer used",
            );
        }
        if has_flags(node, VECTOR) && !has_one_subrange(node) {
            let message = "the `elements` of a type with `DIFlagVector` must be exactly one `DISubrange`";
            self.invalid(Releases::since(7), node, Field::Elements, message);
        }
    }

    fn reference_flags(&mut self, node: NodeRef<'_>) {
        if has_flags(node, BOTH_WAYS_OF_PASSING) {
            let message = "`DIFlagTypePassByValue` and `DIFlagTypePassByReference` exclude each other";
            self.invalid(Releases::since(7), node, Field::Flags, message);
        }
        if has_flags(node, BOTH_REFERENCES) {
            self.invalid(
                ALL,
                node,
                Field::Flags,
                "`DIFlagLValueReference` and `DIFlagRValueReference` exclude each other",
            );
        }
    }

    fn checksum(&mut self, node: NodeRef<'_>) {
        let (name, digits) = match node.int(Field::ChecksumKind) {
            0 => return,
            1 => ("an MD5", 32),
            2 => ("a SHA-1", 40),
            3 => ("a SHA-256", 64),
            _ => {
                self.invalid(ALL, node, Field::ChecksumKind, "this kind of checksum is not known");
                return;
            }
        };
        let Some(checksum) = node.string(Field::Checksum) else { return };
        let found = match checksum.iter().find(|byte| !byte.is_ascii_hexdigit()) {
            Some(byte) => format!("holds `{}`", byte.escape_ascii()),
            None if checksum.len() != digits => format!("has {}", checksum.len()),
            None => return,
        };
        let message = format!("{name} checksum is {digits} hexadecimal digits, but this one {found}");
        self.invalid(Releases::since(7), node, Field::Checksum, &message);
    }

    fn compile_unit(&mut self, node: NodeRef<'_>) {
        const LAST_EMISSION_KIND: u64 = 3;
        self.debug.units.push(node.id);
        self.unit_lists(node);
        if let Some(file) = file_of(node).filter(|&file| lacks_text(file, Field::Filename)) {
            self.invalid(ALL, file, Field::Filename, "the file of a compile unit needs a `filename`")
                .at(field_place(node, Field::File), "the unit names it here");
        }
        if node.int(Field::EmissionKind) > LAST_EMISSION_KIND {
            self.invalid(ALL, node, Field::EmissionKind, "this emission kind is not known");
        }
    }

    fn subprogram(&mut self, node: NodeRef<'m>) {
        if !has(node, Field::File) && node.int(Field::Line) != 0 {
            self.invalid(
                self.debug.refusing_old_forms(),
                node,
                Field::Line,
                "a `DISubprogram` with a `line` needs a `file`",
            );
        }
        // In text, that is an error of syntax.
        if !has(node, Field::Type) && !self.module.is_text() {
            self.invalid(Releases::since(23), node, Field::Type, "since LLVM 23, a `DISubprogram` needs a `type`");
        }
        self.reference_flags(node);
        self.retained_nodes(node);
        if is_definition(node) {
            return self.definition(node);
        }
        let only_for_definitions = [
            (Field::Unit, ALL, "a `unit`", has(node, Field::Unit)),
            (Field::Declaration, Releases::since(17), "a `declaration`", has(node, Field::Declaration)),
            (Field::Flags, ALL, "`DIFlagAllCallsDescribed`", has_flags(node, ALL_CALLS_DESCRIBED)),
        ];
        let mut unreported = ALL;
        for (field, releases, what, _) in only_for_definitions.into_iter().filter(|entry| entry.3) {
            let message =
                format!("only a `DISubprogram` that is a definition has {what}, and this one is a declaration");
            self.invalid(releases.and(unreported), node, field, &message)
                .note("a definition is `distinct` and has `spFlags: DISPFlagDefinition`");
            unreported = unreported.without(releases);
        }
    }

    fn definition(&mut self, node: NodeRef<'_>) {
        let releases = self.debug.refusing_old_forms();
        if !has(node, Field::Unit) && !releases.is_empty() {
            let message = "a `DISubprogram` that is a definition needs a `unit`: its `DICompileUnit`";
            self.invalid(releases, node, Field::Unit, message);
        }
        let is_merged =
            |scope: &NodeRef<'_>| scope.kind() == NodeKind::CompositeType && !lacks_text(*scope, Field::Identifier);
        if let Some(scope) = node.child(Field::Scope).filter(is_merged).filter(|_| !has(node, Field::Declaration)) {
            let message = "`opt` drops all of the module's debug info, because this definition stands in a type with an `identifier`";
            self.out
                .report(&DEFINITION_IN_MERGED_TYPE, message)
                .at(field_place(node, Field::Scope), "")
                .at(field_place(scope, Field::Identifier), "types with this identifier are merged")
                .note("give the subprogram a `declaration`: a `DISubprogram` in that type that is no definition");
        }
        let unit_file = node.child(Field::Unit).filter(|unit| unit.kind() == NodeKind::CompileUnit).and_then(file_of);
        if let Some((file, unit_file)) = file_of(node).zip(unit_file)
            && lacks_text(file, Field::Source) != lacks_text(unit_file, Field::Source)
            && self.debug.blamed.insert((file.id, "source"))
        {
            let message = "either all files of a compile unit embed their `source` or none does";
            self.invalid(Releases::between(7, 17), file, Field::Source, message)
                .at(Entity::Node(unit_file.id), "the unit's own file");
        }
    }

    fn macro_node(&mut self, node: NodeRef<'_>) {
        let (types, message) = match node.kind() {
            NodeKind::Macro => (1..=2, "the `type` of a `DIMacro` is `DW_MACINFO_define` or `DW_MACINFO_undef`"),
            _ => (3..=3, "the `type` of a `DIMacroFile` is `DW_MACINFO_start_file`"),
        };
        if !types.contains(&node.int(Field::Type)) {
            self.invalid(ALL, node, Field::Type, message);
        }
        if node.kind() == NodeKind::Macro && lacks_text(node, Field::Name) {
            self.invalid(ALL, node, Field::Name, "a `DIMacro` needs a `name`");
        }
    }

    /// A `DILocation` among the operands of a node that is not reached through `!dbg` or `!llvm.loop`.
    #[cold]
    pub(in crate::verify) fn stray_location(&mut self, node: NodeRef<'_>, position: usize) {
        let fields = node.kind().fields();
        let part = match fields.get(position) {
            // The table of fields has refused it already.
            Some(spec) if node.kind() != NodeKind::Location && fields::restricts(node.kind(), spec.field) => return,
            Some(spec) => Part::Field(spec.field),
            None => Part::Element((position - fields.len()) as u32),
        };
        let message = "a `DILocation` cannot stand here, but only in `!dbg`, in `!llvm.loop` and in named metadata";
        self.out.report_in(Releases::since(11), &WRONG_ATTACHMENT, message).at(Entity::Node(node.id).part(part), "");
    }
}

/// The number in a field that could also hold a node.
pub(super) fn signed(node: NodeRef<'_>, field: Field) -> Option<i64> {
    match node.get(field) {
        Md::Int(value) => Some(value as i64),
        Md::Const(id) => node.module.signed(id),
        _ => None,
    }
}

fn file_of(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    node.child(Field::File).filter(|file| file.kind() == NodeKind::File)
}

/// Also true where the `elements` are no tuple, which the table of fields reports.
fn has_one_subrange(vector: NodeRef<'_>) -> bool {
    let is_subrange = |id| {
        let element = vector.module.node(id);
        matches!(element.kind(), NodeKind::Subrange | NodeKind::SubrangeType | NodeKind::Unknown)
    };
    match vector.child(Field::Elements) {
        Some(list) if list.kind() == NodeKind::Tuple => {
            list.elements().len() == 1 && list.element(0).as_node().is_some_and(is_subrange)
        }
        _ => has(vector, Field::Elements),
    }
}
