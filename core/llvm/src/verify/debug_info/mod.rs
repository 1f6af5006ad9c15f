//! Debug info: its nodes, and how functions, instructions and debug records use them.

mod expression;
mod fields;
mod functions;
mod nodes;
mod retained;
mod scopes;
mod syntax;
mod variables;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::debug_calls::{self, VERSION, VERSION_FLAG};
use super::metadata::{Checker, describe, module_flag};
use crate::diagnostic::{Part, Place, Releases, Rule, Severity, Topic, rules};
use crate::ir::{Entity, Field, GlobalId, Id, Md, Module, NamedMetadata, NodeId, NodeKind, NodeRef, Origin, Symbol};

pub static TOPICS: &[&Topic] = &[&TOPIC];

/// A module with sound debug info around some definitions, for the rules' examples.
macro_rules! example {
    ($($line:literal),+) => {
        concat!(
            $($line, "\n",)+
            "!llvm.module.flags = !{!0}\n!llvm.dbg.cu = !{!1}\n",
            "!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n",
            "!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"a.c\", directory: \"\"))\n",
            "!2 = distinct !DISubprogram(name: \"f\", type: !DISubroutineType(types: null), unit: !1)"
        )
    };
}

rules! {
    "Debug info";
    /// LLVM keeps debug info only if the module flag `"Debug Info Version"` is 3. Otherwise it removes all of it
    /// unchecked, and carries on.
    Warning NO_VERSION "debug-version" =>
        "!llvm.dbg.cu = !{!0}\n\
         !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"a.c\", directory: \"\"))";
    /// LLVM merges nodes that look alike. A compile unit, the subprogram of a function definition and an assignment id
    /// each stand for one thing, and must say `distinct` to stay apart.
    Error NOT_DISTINCT "debug-not-distinct" =>
        "!0 = !DISubprogram(name: \"f\", type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition)";
    /// Each field of a debug-info node takes certain kinds of node: a type, a scope, a file, or a tuple of such. Only
    /// LLVM 3.8 and older could refer to a type by the string in its `identifier`.
    Error WRONG_KIND "debug-wrong-kind" => "!keep = !{!0}\n!0 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !{})";
    /// Each kind of debug-info node stands for a few DWARF tags. A struct, for example, is a `DICompositeType`, and a
    /// pointer a `DIDerivedType`.
    Error WRONG_TAG "debug-wrong-tag" => "!keep = !{!0}\n!0 = !DIBasicType(tag: DW_TAG_pointer_type)";
    /// The fields of a debug-info node must agree with each other: some need another, some exclude another, and some
    /// belong to one tag. A subprogram that is a definition names its `unit`, and a declaration does not.
    Error INVALID_NODE "debug-invalid-node" => "!keep = !{!0}\n!0 = !DISubrange(count: 4, upperBound: 3)";
    /// `opt` and the linker merge types that have the same `identifier`, so the subprogram of a function definition
    /// cannot stand directly in such a type. Give it a `declaration` there. `llvm-as` lets this pass, but those tools
    /// then drop all of the module's debug info.
    Warning DEFINITION_IN_MERGED_TYPE "debug-definition-in-merged-type" in Releases::since(18) => example!(
        "define void @g() !dbg !3 {\n  ret void\n}",
        "!3 = distinct !DISubprogram(name: \"g\", scope: !4, type: !DISubroutineType(types: null), unit: !1)",
        "!4 = !DICompositeType(tag: DW_TAG_class_type, name: \"A\", identifier: \"_ZTS1A\")"
    );
    /// A `DIExpression` is a list of the DWARF operations that LLVM supports, each followed by its arguments. Only a
    /// fragment may follow `DW_OP_stack_value`, and nothing may follow a fragment.
    Error INVALID_EXPRESSION "debug-invalid-expression" => "!keep = !{!DIExpression(DW_OP_plus_uconst)}";
    /// `DW_OP_LLVM_fragment, OFFSET, SIZE` picks a part of a variable, in bits. It lies within the variable, and is
    /// not all of it.
    Error INVALID_FRAGMENT "debug-invalid-fragment" =>
        "!keep = !{!1}\n!1 = !DIGlobalVariableExpression(var: !0, expr: !DIExpression(DW_OP_LLVM_fragment, 8, 32))\n\
         !0 = !DIGlobalVariable(name: \"g\", type: !DIBasicType(size: 32))";
    /// `!llvm.dbg.cu` lists every compile unit that the module uses, and nothing else. Other names that start with
    /// `llvm.dbg.` are reserved.
    Error UNIT_LIST "debug-unit-list" =>
        "!keep = !{!0}\n\
         !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"a.c\", directory: \"\"))";
    /// The `!dbg` of an instruction is a `DILocation`, and that of a variable a `DIGlobalVariableExpression`. A
    /// function definition has a `distinct` `DISubprogram` of its own. Locations stand only in `!dbg` and `!llvm.loop`.
    Error WRONG_ATTACHMENT "debug-wrong-attachment" => example!("define void @f() !dbg !2 {\n  ret void, !dbg !2\n}");
    /// The scopes of a location lead up to the subprogram of the function that it is used in. Code that came from
    /// another function keeps its own scope, and says in `inlinedAt` where it was called. A variable and the location
    /// beside it belong to the same subprogram. What is local to a subprogram is listed in its `retainedNodes`, and
    /// since LLVM 23 not in the lists of the compile unit.
    Error WRONG_SCOPE "debug-wrong-scope" => example!(
        "define void @f() !dbg !2 {\n  ret void, !dbg !DILocation(scope: !3)\n}",
        "!3 = distinct !DISubprogram(name: \"g\", type: !DISubroutineType(types: null), unit: !1)"
    );
    /// A call from one function with debug info to another needs a `!dbg` location, which becomes the `inlinedAt` of
    /// the callee's code if it is inlined. Calls to `llvm.dbg.*` need one too. Line 0 stands for no line in particular.
    Error MISSING_LOCATION "debug-missing-location" =>
        example!("define void @f() !dbg !2 {\n  call void @f()\n  ret void\n}");
    /// A debug record, like a call to `llvm.dbg.*`, takes a value, a `DILocalVariable`, a `DIExpression` and a
    /// location. Two variables of one function cannot be the same argument. A module has records or such calls,
    /// not both. No record stands before a `phi`.
    Error INVALID_RECORD "debug-invalid-record" => example!(
        "define void @f() !dbg !2 {\n  #dbg_value(i8 0, !2, !DIExpression(), !DILocation(scope: !2))\n  ret void\n}"
    );
    /// A `DIAssignID` ties an `alloca`, a `store` or a memory intrinsic to the `#dbg_assign` records of the same
    /// function that describe it.
    Error INVALID_ASSIGNMENT "debug-invalid-assignment" =>
        example!("define void @f() !dbg !2 {\n  ret void, !DIAssignID !3\n}", "!3 = distinct !DIAssignID()");
}

pub(super) struct State {
    /// Whether LLVM removes the debug info before it checks anything, for want of the version flag.
    pub is_stripped: bool,
    /// The version flag.
    version: Option<NodeId>,
    /// Whether LLVM brings the module's debug info up to date as it reads it.
    is_upgraded: bool,
    /// The first thing that is lost if the debug info is stripped.
    first_use: Option<Place>,
    /// What has been reported as being of the wrong kind, and for what. Its other uses would say nothing new.
    blamed: HashSet<(NodeId, &'static str)>,
    /// The same for what is wrong only together.
    blamed_pairs: HashSet<(NodeId, NodeId)>,
    /// Long lists, which many nodes may share, and what they have been checked for.
    checked_lists: HashSet<(NodeId, &'static str)>,
    /// Each `!llvm.loop`, with the subprogram that it has been checked against.
    checked_loops: HashSet<(NodeId, NodeId)>,
    identifiers: OnceCell<HashSet<Symbol>>,
    is_fortran: OnceCell<bool>,
    has_interposition: OnceCell<bool>,
    /// What global variables lead to, which is checked without what it leads to in turn.
    shallow: Vec<NodeId>,
    units: Vec<NodeId>,
    /// The function that each subprogram is attached to.
    functions: HashMap<NodeId, GlobalId>,
    owners: scopes::Owners,
    /// The subprogram of the function that is being checked, if it has a sound one.
    subprogram: Option<NodeId>,
    /// Whether that function has a `!dbg` at all.
    is_described: bool,
    last_location: Option<NodeId>,
    variables: variables::State,
}

impl State {
    pub fn new(module: &Module) -> Self {
        Self {
            is_stripped: debug_calls::is_stripped(module),
            version: module_flag(module, VERSION_FLAG).map(|flag| flag.id),
            is_upgraded: matches!(&module.origin, Origin::Bitcode(provenance) if provenance.module_version < 2),
            first_use: None,
            blamed: HashSet::default(),
            blamed_pairs: HashSet::default(),
            checked_lists: HashSet::default(),
            checked_loops: HashSet::default(),
            identifiers: OnceCell::new(),
            is_fortran: OnceCell::new(),
            has_interposition: OnceCell::new(),
            shallow: Vec::new(),
            units: Vec::new(),
            functions: HashMap::default(),
            owners: scopes::Owners::new(module),
            subprogram: None,
            is_described: false,
            last_location: None,
            variables: variables::State::default(),
        }
    }

    /// Whether something has been reported once for all its uses.
    pub fn has_blamed(&self) -> bool {
        !self.blamed.is_empty() || !self.blamed_pairs.is_empty()
    }

    /// What the rules that run last are waiting to look at.
    pub fn open_questions(&self) -> impl PartialEq + use<> {
        (self.units.len(), self.first_use.is_some(), self.variables.mixes_calls_and_records())
    }

    pub fn has_version(&self) -> bool {
        self.version.is_some()
    }

    pub fn enter_function(&mut self) {
        (self.subprogram, self.is_described, self.last_location) = (None, false, None);
        self.variables.enter_function();
    }

    /// Whether a use of debug info is to be left unchecked, because LLVM removes it.
    #[inline]
    pub fn strips(&mut self, place: Place) -> bool {
        if self.is_stripped {
            self.first_use.get_or_insert(place);
        }
        self.is_stripped
    }

    /// The releases that refuse a form which LLVM 3 wrote, and which later ones upgrade in bitcode.
    fn refusing_old_forms(&self) -> Releases {
        if self.is_upgraded { Releases::NONE } else { Releases::since(4) }
    }
}

fn field_place(node: NodeRef<'_>, field: Field) -> Place {
    Entity::Node(node.id).part(Part::Field(field))
}

/// A node with its name, if it has one: "`!4` (`main`)".
fn named(node: NodeRef<'_>) -> String {
    let number = node.module.describe_node(node.id);
    match node.string(Field::Name).filter(|name| (1..=80).contains(&name.len())) {
        Some(name) => format!("`{number}` (`{}`)", String::from_utf8_lossy(name)),
        None => format!("`{number}`"),
    }
}

impl Checker<'_> {
    /// Whether a node is of a kind. If not, that is reported, with `subject` as the start of the sentence.
    #[inline]
    fn expect_kind(&mut self, id: NodeId, kind: NodeKind, rule: &'static Rule, place: Place, subject: &str) -> bool {
        let found = self.module.node(id).kind();
        if found != kind && found != NodeKind::Unknown && self.debug.blamed.insert((id, kind.name())) {
            let message = format!("{subject} must be a `{kind}`, but it is {}", describe(self.module, Md::Node(id)));
            self.out.report(rule, message).at(place, "").at(Entity::Node(id), "defined here");
        }
        found == kind
    }

    /// Named metadata whose name starts with `llvm.dbg.`.
    pub(super) fn debug_list(&mut self, id: Id<NamedMetadata>) {
        let (list, entity) = (&self.module.metadata.named[id], Entity::NamedMetadata(id));
        let name = self.module.text(list.name);
        if name != "llvm.dbg.cu" {
            let message = format!("`!{name}` has a reserved name: of `llvm.dbg.*`, only `!llvm.dbg.cu` may be used");
            let releases = self.debug.refusing_old_forms().and(Releases::since(5));
            self.out.report_in(releases, &UNIT_LIST, message).at(entity.part(Part::Name), "");
            return;
        }
        for (index, &unit) in (0..).zip(&list.nodes) {
            let place = entity.part(Part::Element(index));
            self.expect_kind(unit, NodeKind::CompileUnit, &UNIT_LIST, place, "each entry of `!llvm.dbg.cu`");
        }
    }

    /// `first` is the first finding that was made since the syntax was checked.
    pub(super) fn finish_debug_info(&mut self, first: usize) {
        self.units_are_listed();
        for id in std::mem::take(&mut self.debug.shallow) {
            self.reach_alone(id);
        }
        if self.debug.is_stripped {
            self.missing_version();
        } else {
            self.explain_consequence(first);
        }
        self.records_or_calls();
    }

    fn explain_consequence(&mut self, first: usize) {
        let is_debug_rule = |rule: &Rule| TOPIC.rules().iter().any(|&known| std::ptr::eq(known, rule));
        for finding in &mut self.out.list[first..] {
            if finding.severity == Severity::Error && is_debug_rule(finding.rule) {
                finding.note("LLVM's tools react by dropping all of the module's debug info, and still exit with 0");
            }
        }
    }

    fn units_are_listed(&mut self) {
        let module = self.module;
        let is_stripped = self.debug.is_stripped;
        let listed: HashSet<_> =
            module.named_nodes("llvm.dbg.cu").filter(|_| !is_stripped).map(|unit| unit.id).collect();
        // An entry of the wrong kind was probably meant to be the missing unit.
        if module.is_partial || listed.iter().any(|&id| module.node(id).kind() != NodeKind::CompileUnit) {
            return;
        }
        for unit in std::mem::take(&mut self.debug.units).into_iter().filter(|unit| !listed.contains(unit)) {
            let name = module.describe_node(unit);
            let releases = self.debug.refusing_old_forms();
            self.out
                .report_in(releases, &UNIT_LIST, format!("the compile unit `{name}` is not listed in `!llvm.dbg.cu`"))
                .at(Entity::Node(unit).part(Part::Name), "")
                .note(match is_stripped {
                    true => "without the module flag `\"Debug Info Version\"` at 3, LLVM removes that list".to_owned(),
                    false => format!("add the line `!llvm.dbg.cu = !{{{name}}}`"),
                });
        }
    }

    fn missing_version(&mut self) {
        let Some(first_use) = self.debug.first_use else { return };
        let module = self.module;
        let mut lists = module.metadata.named.iter();
        let units = lists.find(|(_, list)| module.bytes(list.name) == b"llvm.dbg.cu");
        let Some(flag) = self.debug.version else {
            let message = "LLVM drops all of this debug info, because the module has no `\"Debug Info Version\"` flag";
            let finding = self.out.report(&NO_VERSION, message);
            finding.at(units.map_or(first_use, |(id, _)| Entity::NamedMetadata(id).into()), "");
            finding.note("list `!{i32 2, !\"Debug Info Version\", i32 3}` in `!llvm.module.flags`");
            return;
        };
        let found = describe(module, module.node(flag).element(2));
        let message = format!("LLVM drops all of this debug info, because its version is {found} and not {VERSION}");
        self.out.report(&NO_VERSION, message).at(Entity::Node(flag).part(Part::Element(2)), "");
    }
}
