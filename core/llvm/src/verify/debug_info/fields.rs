//! The tables of what each field of a debug-info node may refer to, and of the tags that each node may have.

use super::nodes::is_definition;
use super::{WRONG_KIND, WRONG_TAG, field_place};
use crate::diagnostic::{Part, Place, Releases};
use crate::ir::NodeKind::*;
use crate::ir::{ConstId, Entity, Field, Md, NodeKind, NodeRef, Symbol, dwarf};
use crate::verify::metadata::{Checker, describe};

/// The DWARF tags that rules ask for by name.
pub(super) mod tag {
    pub const ARRAY: u64 = 0x01;
    pub const ENUMERATION: u64 = 0x04;
    pub const MEMBER: u64 = 0x0d;
    pub const POINTER: u64 = 0x0f;
    pub const REFERENCE: u64 = 0x10;
    pub const INHERITANCE: u64 = 0x1c;
    pub const POINTER_TO_MEMBER: u64 = 0x1f;
    pub const SET: u64 = 0x20;
    pub const VARIANT_PART: u64 = 0x33;
    pub const VARIABLE: u64 = 0x34;
    pub const RVALUE_REFERENCE: u64 = 0x42;
    pub const TEMPLATE_ALIAS: u64 = 0x43;
}

/// A set of node kinds, with three more bits for what is not a node.
type Kinds = u64;
const NULL: Kinds = 1 << 61;
const STRING: Kinds = 1 << 62;
const NUMBER: Kinds = 1 << 63;

const fn kinds(list: &[NodeKind]) -> Kinds {
    match list {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u32 | kinds(rest),
    }
}

const TYPES: Kinds =
    kinds(&[BasicType, FixedPointType, StringType, DerivedType, SubrangeType, CompositeType, SubroutineType]);
const LOCAL_SCOPES: Kinds = kinds(&[Subprogram, LexicalBlock, LexicalBlockFile]);
const SCOPES: Kinds = TYPES | LOCAL_SCOPES | kinds(&[File, CompileUnit, Namespace, CommonBlock, Module]);
const COMPUTED: Kinds = kinds(&[LocalVariable, GlobalVariable, Expression]);
const UNTAGGED: Kinds = kinds(&[Tuple, Expression, AssignId, Location, GlobalVariableExpression, Macro, MacroFile]);

/// What some place takes.
#[derive(Clone, Copy)]
pub(super) struct Class {
    what: &'static str,
    kinds: Kinds,
    /// Up to two groups of further kinds, each with the only releases that take it.
    sometimes: [(Kinds, Releases); 2],
    /// A further test for a node of one of the kinds.
    test: Option<fn(NodeRef<'_>) -> bool>,
}

impl Class {
    const fn new(what: &'static str, kinds: Kinds) -> Self {
        Self { what, kinds, sometimes: [(0, Releases::NONE); 2], test: None }
    }

    const fn or_null(self) -> Self {
        Self { kinds: self.kinds | NULL, ..self }
    }

    const fn or_in(self, releases: Releases, kinds: Kinds) -> Self {
        assert!(self.sometimes[1].0 == 0);
        Self { sometimes: [(kinds, releases), self.sometimes[0]], ..self }
    }

    /// LLVM 3 referred to a type by its `identifier`.
    const fn or_identifier(self) -> Self {
        self.or_in(OLD, STRING)
    }

    const fn that(self, test: fn(NodeRef<'_>) -> bool) -> Self {
        Self { test: Some(test), ..self }
    }
}

macro_rules! one_of_kind {
    ($($name:ident = $kind:ident $what:literal;)*) => { $(const $name: Class = Class::new($what, kinds(&[$kind]));)* };
}

one_of_kind! {
    FILE = File "a `DIFile`";
    LOCATION = Location "a `DILocation`";
    UNIT = CompileUnit "a `DICompileUnit`";
    SUBPROGRAM = Subprogram "a `DISubprogram` that is not a definition";
    SIGNATURE = SubroutineType "a `DISubroutineType`";
    MEMBER = DerivedType "a `DIDerivedType`";
    COMPOSITE = CompositeType "a `DICompositeType` with the tag `DW_TAG_enumeration_type`";
    GLOBAL = GlobalVariable "a `DIGlobalVariable`";
    GLOBAL_EXPRESSION = GlobalVariableExpression "a `DIGlobalVariableExpression`";
    EXPRESSION = Expression "a `DIExpression`";
    IMPORT = ImportedEntity "a `DIImportedEntity`";
    TUPLE = Tuple "a tuple";
}

const OLD: Releases = Releases::until(3);
pub(super) const ANY_FILE: Class = FILE.or_null();
pub(super) const LIST: Class = TUPLE.or_null();
pub(super) const TYPE: Class = Class::new("a type", TYPES | NULL).or_identifier();
pub(super) const SCOPE: Class =
    Class::new("a scope, such as a file, a type or a subprogram", SCOPES | NULL).or_identifier();
pub(super) const LOCAL_SCOPE: Class = Class::new("a subprogram or a lexical block", LOCAL_SCOPES);
const CODE_SCOPE: Class = Class::new("a lexical block, or a subprogram that is a definition", LOCAL_SCOPES)
    .that(|scope| scope.kind() != Subprogram || is_definition(scope));
const VARIABLE_TYPE: Class =
    Class::new("a type other than a `DISubroutineType`", TYPES & !kinds(&[SubroutineType]) | NULL)
        .or_in(Releases::until(7), STRING | kinds(&[SubroutineType]));
const SIZE: Class = Class::new("a number", NUMBER | NULL);
const BOUND: Class = Class::new("a number, a variable or a `DIExpression`", NUMBER | COMPUTED | NULL);
const TYPE_BOUND: Class = BOUND.or_in(Releases::since(22), kinds(&[DerivedType]));
const ELEMENT: Class = Class::new("a node", !NULL).or_in(Releases::until(19), NULL);
const TEMPLATE_PARAMETER: Class =
    Class::new("a template parameter", kinds(&[TemplateTypeParameter, TemplateValueParameter]));
const MACRO: Class = Class::new("a `DIMacro` or a `DIMacroFile`", kinds(&[Macro, MacroFile]));
const RETAINED_TYPE: Class =
    Class::new("a type, or a subprogram that is not a definition", TYPES | kinds(&[Subprogram]))
        .that(|node| node.kind() != Subprogram || !is_definition(node));
const RETAINED_NODE: Class = Class::new(
    "a local variable, a label, an import or (since LLVM 23) a type or a static local",
    kinds(&[LocalVariable, Label]),
)
.or_in(Releases::since(17), kinds(&[ImportedEntity]))
.or_in(Releases::since(23), TYPES | kinds(&[GlobalVariableExpression]));
const ENTITY: Class = Class::new("a node that has a DWARF tag", !(UNTAGGED | STRING | NUMBER)).or_identifier();
const THROWN: Class = Class::new("a type", TYPES);
pub(super) const EXTRA_DATA: Class = Class::new(
    "a constant, a string, a `DIObjCProperty` or a tuple of one constant",
    NULL | NUMBER | STRING | kinds(&[ObjCProperty, Tuple]),
)
.that(|node| node.kind() != Tuple || (node.elements().len() == 1 && node.element(0).as_const().is_some()));

#[derive(Clone, Copy)]
enum Takes {
    One(&'static Class),
    /// Nothing, or a tuple of these.
    List(&'static Class),
}

macro_rules! operands {
    ($($($kind:ident)|+ { $($field:ident: $shape:ident($class:expr)),* $(,)? })*) => {
        fn operand_rules(kind: NodeKind) -> &'static [(Field, Takes)] {
            match kind {
                $($(NodeKind::$kind)|+ => const { &[$((Field::$field, Takes::$shape(&$class)),)*] },)*
                _ => &[],
            }
        }
    };
}

operands! {
    Location { Scope: One(CODE_SCOPE), InlinedAt: One(LOCATION.or_null()) }
    Subrange | GenericSubrange { Count: One(BOUND), LowerBound: One(BOUND), UpperBound: One(BOUND), Stride: One(BOUND) }
    BasicType | FixedPointType { File: One(ANY_FILE), Scope: One(SCOPE), Size: One(SIZE) }
    DerivedType { File: One(ANY_FILE), Scope: One(SCOPE), BaseType: One(TYPE), Size: One(BOUND) }
    SubrangeType {
        BaseType: One(TYPE), LowerBound: One(TYPE_BOUND), UpperBound: One(TYPE_BOUND), Stride: One(BOUND),
        Bias: One(BOUND), Size: One(SIZE),
    }
    CompositeType {
        File: One(ANY_FILE), Scope: One(SCOPE), BaseType: One(TYPE), Elements: List(ELEMENT),
        VtableHolder: One(TYPE), TemplateParams: List(TEMPLATE_PARAMETER), Discriminator: One(MEMBER.or_null()),
        Size: One(BOUND),
    }
    SubroutineType { Types: List(TYPE) }
    CompileUnit {
        File: One(FILE), Enums: List(COMPOSITE.that(|ty| ty.int(Field::Tag) == tag::ENUMERATION)),
        RetainedTypes: List(RETAINED_TYPE.or_identifier()),
        Subprograms: List(Class::new("a `DISubprogram`", kinds(&[Subprogram]))),
        Globals: List(GLOBAL_EXPRESSION.or_in(OLD, kinds(&[GlobalVariable]))), Imports: List(IMPORT),
        Macros: List(MACRO),
    }
    Subprogram {
        Scope: One(SCOPE), File: One(ANY_FILE), Type: One(SIGNATURE.or_null()), ContainingType: One(TYPE),
        TemplateParams: List(TEMPLATE_PARAMETER), Unit: One(UNIT.or_null()),
        Declaration: One(SUBPROGRAM.or_null().that(|node| !is_definition(node))),
        Variables: List(RETAINED_NODE), RetainedNodes: List(RETAINED_NODE), ThrownTypes: List(THROWN),
    }
    LexicalBlock | LexicalBlockFile { Scope: One(CODE_SCOPE) }
    Namespace { Scope: One(SCOPE) }
    CommonBlock { Scope: One(SCOPE), Declaration: One(GLOBAL.or_null()) }
    MacroFile { File: One(ANY_FILE), Nodes: List(MACRO) }
    TemplateTypeParameter | TemplateValueParameter { Type: One(TYPE) }
    GlobalVariable { Scope: One(SCOPE), File: One(ANY_FILE), Type: One(TYPE), Declaration: One(MEMBER.or_null()) }
    LocalVariable { Scope: One(LOCAL_SCOPE), File: One(ANY_FILE), Type: One(VARIABLE_TYPE) }
    Label { Scope: One(LOCAL_SCOPE), File: One(ANY_FILE) }
    GlobalVariableExpression { Var: One(GLOBAL), Expr: One(EXPRESSION.or_null()) }
    ObjCProperty { Type: One(TYPE), File: One(ANY_FILE) }
    ImportedEntity { Scope: One(SCOPE), Entity: One(ENTITY) }
}

const ALL: Releases = Releases::ALL;

/// The tags that a kind of node may have, and in which releases.
#[rustfmt::skip]
fn tags(kind: NodeKind) -> &'static [(u64, Releases)] {
    match kind {
        BasicType => const { &[(0x24, ALL), (0x3b, ALL), (0x12, Releases::since(12))] },
        FixedPointType => &[(0x24, ALL)],
        StringType => &[(0x12, ALL)],
        DerivedType => const { &[
            (tag::MEMBER, ALL), (tag::POINTER, ALL), (0x16, ALL), (0x26, ALL), (tag::REFERENCE, ALL),
            (tag::RVALUE_REFERENCE, ALL), (tag::INHERITANCE, ALL), (tag::POINTER_TO_MEMBER, ALL), (0x35, ALL),
            (0x37, ALL), (0x2a, ALL), (0x47, ALL), (tag::SET, ALL), (0x4b, ALL), (tag::VARIABLE, Releases::since(18)),
            (tag::TEMPLATE_ALIAS, Releases::since(19)), (0x4300, Releases::since(19)),
        ] },
        CompositeType => const { &[
            (0x13, ALL), (0x02, ALL), (0x17, ALL), (tag::ARRAY, ALL), (tag::ENUMERATION, ALL), (tag::VARIANT_PART, ALL),
            (0x2b, ALL), (0x19, Releases::since(21)), (0x15, OLD),
        ] },
        TemplateValueParameter => &[(0x30, ALL), (0x4106, ALL), (0x4107, ALL)],
        ImportedEntity => &[(0x3a, ALL), (0x08, ALL)],
        _ => &[],
    }
}

pub(super) fn is_type(kind: NodeKind) -> bool {
    TYPES & kinds(&[kind]) != 0
}

/// Whether the table says what a field takes.
pub(super) fn restricts(kind: NodeKind, field: Field) -> bool {
    operand_rules(kind).iter().any(|rule| rule.0 == field)
}

pub(super) fn tag_name(tag: u64) -> String {
    dwarf::TAGS.name(tag).map_or_else(|| tag.to_string(), |name| format!("`DW_TAG_{name}`"))
}

impl Checker<'_> {
    /// Whether the node's tag suits its kind.
    pub(super) fn tag(&mut self, node: NodeRef<'_>) -> bool {
        let allowed = tags(node.kind());
        if allowed.is_empty() {
            return true;
        }
        let tag = node.int(Field::Tag);
        let accepting = allowed.iter().find(|entry| entry.0 == tag).map_or(Releases::NONE, |entry| entry.1);
        if accepting != ALL && !(accepting == OLD && self.debug.is_upgraded) {
            self.wrong_tag(node, ALL.without(accepting));
        }
        !accepting.is_empty()
    }

    #[cold]
    fn wrong_tag(&mut self, node: NodeRef<'_>, releases: Releases) {
        let (kind, tag) = (node.kind(), node.int(Field::Tag));
        let has_tag = |&&other: &&NodeKind| other != kind && tags(other).contains(&(tag, ALL));
        let advice = match NodeKind::ALL.iter().find(has_tag) {
            Some(other) => format!("that tag belongs to a `{other}`"),
            None => {
                let usual = tags(kind).iter().filter(|entry| entry.1 == ALL).map(|entry| tag_name(entry.0));
                format!("it takes {}", usual.collect::<Vec<_>>().join(", "))
            }
        };
        self.out
            .report_in(releases, &WRONG_TAG, format!("a `{kind}` cannot have the tag {}", tag_name(tag)))
            .at(field_place(node, Field::Tag), "")
            .note(advice);
    }

    pub(super) fn operand_kinds(&mut self, node: NodeRef<'_>) {
        for &(field, takes) in operand_rules(node.kind()) {
            match takes {
                Takes::One(class) => self.field(node, field, class, ALL),
                Takes::List(class) => self.list_field(node, field, class),
            }
        }
    }

    /// Checks one field, for some releases.
    #[inline]
    pub(super) fn field(&mut self, node: NodeRef<'_>, field: Field, class: &Class, releases: Releases) {
        let packed = node.packed(field);
        let is_taken = match packed.as_node() {
            Some(id) => self.always_takes(class, Md::Node(id)),
            None if packed.is_none() => self.always_takes(class, Md::Null),
            None => self.always_takes(class, node.get(field)),
        };
        if !is_taken {
            self.wrong_kind(Use { node, field, element: None }, node.get(field), class, releases);
        }
    }

    fn list_field(&mut self, node: NodeRef<'_>, field: Field, class: &Class) {
        /// Checking a list as short as this again costs no more than remembering it.
        const SHORT: usize = 16;
        let Some(list) = node.child(field).filter(|list| list.kind() == Tuple) else {
            return self.field(node, field, &LIST, ALL);
        };
        if list.elements().len() > SHORT && !self.debug.checked_lists.insert((list.id, class.what)) {
            return;
        }
        // One error does for a list in each release: if it holds more wrong things, it is probably the wrong list.
        let mut open = ALL;
        for (index, value) in list.elements().enumerate() {
            if !self.always_takes(class, value) {
                open = open.without(self.wrong_kind(Use { node, field, element: Some(index) }, value, class, open));
                if open.is_empty() {
                    break;
                }
            }
        }
    }

    #[inline]
    fn always_takes(&self, class: &Class, value: Md) -> bool {
        let Md::Node(id) = value else { return class.kinds & self.bit(value) != 0 };
        class.kinds & self.bit(value) != 0 && class.test.is_none_or(|test| test(self.module.node(id)))
    }

    #[inline]
    fn bit(&self, value: Md) -> Kinds {
        match value {
            Md::Absent | Md::Null => NULL,
            Md::String(_) => STRING,
            Md::Const(_) | Md::Int(_) => NUMBER,
            Md::Node(id) => 1 << self.module.node(id).kind() as u32,
        }
    }

    /// Reports a value for the releases that refuse it, and returns those.
    #[cold]
    fn wrong_kind(&mut self, at: Use<'_>, value: Md, class: &Class, releases: Releases) -> Releases {
        if self.bit(value) == kinds(&[Unknown]) || value == Md::Const(ConstId::ERROR) {
            return Releases::NONE;
        }
        let is_identifier = matches!(value, Md::String(name) if self.is_identifier(name));
        let sometimes = class.sometimes.into_iter().find(|(more, _)| more & self.bit(value) != 0);
        let accepting = match sometimes {
            None => Releases::NONE,
            _ if value.as_string().is_some() && !is_identifier => Releases::NONE,
            Some((_, some)) if self.debug.is_upgraded && some.contains(Releases::OLDEST) => ALL,
            _ if is_identifier => OLD,
            Some((_, some)) => some,
        };
        let refusing = releases.without(accepting);
        // A use that only some releases refuse cannot stand in for the others.
        let blamed = value.as_node().filter(|_| refusing == ALL);
        let is_new = blamed.is_none_or(|id| self.debug.blamed.insert((id, class.what)));
        if self.module.writer_release().is_some_and(|writer| !refusing.contains(writer)) {
            // Naming the node would number all metadata, for a finding that only `versions` shows.
            if !refusing.is_empty() {
                let message = format!("{} must be {}", at.subject(), class.what);
                self.out.report_in(refusing, &WRONG_KIND, message).at(at.place(), "");
            }
        } else if is_new && !refusing.is_empty() {
            let message = format!("{} must be {}, but {}", at.subject(), class.what, at.found(value));
            let finding = self.out.report_in(refusing, &WRONG_KIND, message);
            finding.at(at.place(), "");
            if at.element.is_some() {
                finding.at(field_place(at.node, at.field), "the list is used here");
            }
            match value {
                Md::Node(id) if at.node.module.node(id).number().is_some() => {
                    finding.at(Entity::Node(id), "defined here")
                }
                Md::String(_) if is_identifier => finding.note("since LLVM 3.9, refer to the type's node itself"),
                Md::String(_) if sometimes.is_some() => finding.note("no type has this `identifier`"),
                _ => finding,
            };
        }
        refusing
    }

    /// Whether a string is the `identifier` of some type.
    fn is_identifier(&self, name: Symbol) -> bool {
        let module = self.module;
        let all = || module.metadata.nodes.ids().filter_map(|id| module.node(id).get(Field::Identifier).as_string());
        module.is_partial || self.debug.identifiers.get_or_init(|| all().collect()).contains(&name)
    }
}

/// A field of a node, or an element of the tuple in that field.
#[derive(Clone, Copy)]
struct Use<'m> {
    node: NodeRef<'m>,
    field: Field,
    element: Option<usize>,
}

impl Use<'_> {
    fn place(self) -> Place {
        match self.element.zip(self.node.child(self.field)) {
            Some((index, list)) => Entity::Node(list.id).part(Part::Element(index as u32)),
            None => field_place(self.node, self.field),
        }
    }

    fn subject(self) -> String {
        let start = if self.element.is_some() { "each entry in the" } else { "the" };
        format!("{start} `{}` of a `{}`", self.field, self.node.kind())
    }

    fn found(self, value: Md) -> String {
        let pronoun = if self.element.is_some() { "this one" } else { "it" };
        let detail = match value.as_node().map(|id| self.node.module.node(id)) {
            Some(node) if node.kind() == Subprogram && is_definition(node) => " that is a definition".into(),
            Some(node) if node.kind() == Subprogram => " that is a declaration".into(),
            Some(node) if node.kind() == CompositeType => format!(" with the tag {}", tag_name(node.int(Field::Tag))),
            _ => String::new(),
        };
        format!("{pronoun} is {}{detail}", describe(self.node.module, value))
    }
}
