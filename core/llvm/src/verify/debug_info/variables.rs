//! Debug records and the calls that they replaced: variables, labels and assignment tracking.

use foldhash::HashMap;

use super::{
    INVALID_ASSIGNMENT, INVALID_RECORD, MISSING_LOCATION, WRONG_ATTACHMENT, WRONG_SCOPE, field_place, fields, named,
};
use crate::diagnostic::{Part, Place, Releases};
use crate::ir::debug_expression::{is_entry_value, valid_in};
use crate::ir::{
    Attachment, AttrKind, AttrSlot, Body, ConstKind, DebugRecord, Entity, Field, GlobalId, Md, MetadataValue, Module,
    NodeId, NodeKind, NodeRef, Opcode, RecordKind, Type, Value, ValueKind,
};
use crate::verify::debug_calls;
use crate::verify::metadata::{Checker, Locations, Site, describe};

/// Positions among the arguments.
const VALUE: usize = 0;
const VARIABLE: usize = 1;
const EXPRESSION: usize = 2;
const ASSIGNMENT: usize = 3;
const ADDRESS: usize = 4;
const ADDRESS_EXPRESSION: usize = 5;

#[derive(Default)]
pub(super) struct State {
    /// For each argument number, the variable that has it, and on which visit to a function it was seen.
    arguments: Vec<Option<(u32, NodeId)>>,
    visit: u32,
    /// For each assignment id, its uses: by an instruction, and by a record.
    assignments: HashMap<NodeId, [Option<(GlobalId, Place)>; 2]>,
    first_call: Option<Place>,
    first_record: Option<Place>,
}

impl State {
    pub fn enter_function(&mut self) {
        self.visit += 1;
    }

    pub fn mixes_calls_and_records(&self) -> bool {
        self.first_call.is_some() && self.first_record.is_some()
    }
}

/// A debug record or a call to `llvm.dbg.*`.
#[derive(Clone, Copy)]
struct Binding<'m> {
    kind: RecordKind,
    function: GlobalId,
    body: &'m Body,
    entity: Entity,
    /// A label stands in the place of the variable. What is missing or no metadata is `None`.
    arguments: [Option<MetadataValue>; 6],
    /// Where each argument is written, counted in arguments.
    positions: [u32; 6],
    location: Option<NodeId>,
}

impl<'m> Binding<'m> {
    fn of_record(function: GlobalId, body: &'m Body, index: u32, record: &DebugRecord) -> Self {
        let (value, assignment, node) = (record.value, record.assignment, MetadataValue::Node);
        let arguments = [
            value.map(|(value, _)| body.metadata[value]),
            Some(node(record.subject)),
            value.map(|(_, expression)| node(expression)),
            assignment.map(|assignment| node(assignment.id)),
            assignment.map(|assignment| body.metadata[assignment.address]),
            assignment.map(|assignment| node(assignment.expression)),
        ];
        let positions = if record.kind == RecordKind::Label { [0; 6] } else { [0, 1, 2, 3, 4, 5] };
        let entity = Entity::Record(function, index);
        Self { kind: record.kind, function, body, entity, arguments, positions, location: Some(record.location) }
    }

    fn of_call(site: Site<'m>, kind: RecordKind) -> Self {
        let Site { function, body, inst, .. } = site;
        let values = body.arguments_of(inst);
        let positions = match kind {
            RecordKind::Label => [1, 0, 1, 1, 1, 1],
            // Before LLVM 6, an offset followed the value.
            RecordKind::Value if values.len() == 4 => [0, 2, 3, 4, 4, 4],
            _ => [0, 1, 2, 3, 4, 5],
        };
        let arguments = positions.map(|position| match values.get(position as usize).map(|value| value.kind()) {
            Some(ValueKind::Metadata(id)) => Some(body.metadata[id]),
            _ => None,
        });
        Self { kind, function, body, entity: site.entity(), arguments, positions, location: inst.location }
    }

    fn is_record(&self) -> bool {
        matches!(self.entity, Entity::Record(..))
    }

    fn name(&self) -> String {
        let kind = self.kind.name();
        if self.is_record() { format!("`#{kind}`") } else { format!("`llvm.{}`", kind.replacen('_', ".", 1)) }
    }

    fn place(&self, argument: usize) -> Place {
        let position = self.positions[argument];
        self.entity.part(if self.is_record() { Part::Element(position) } else { Part::Operand(position + 1) })
    }

    fn location_place(&self) -> Place {
        self.entity.part(match self.kind {
            _ if !self.is_record() => Part::Location,
            RecordKind::Label => Part::Element(1),
            RecordKind::Assign => Part::Element(6),
            _ => Part::Element(3),
        })
    }

    /// The value, if it is a single one.
    fn value(&self) -> Option<Value> {
        match self.arguments[VALUE]? {
            MetadataValue::Value(position) => Some(self.body.operands[position as usize]),
            _ => None,
        }
    }

    fn describe(&self, module: &Module, argument: MetadataValue) -> String {
        match argument {
            MetadataValue::Node(id) => describe(module, Md::Node(id)),
            MetadataValue::String(text) => describe(module, Md::String(text)),
            MetadataValue::Value(at) => {
                format!("the value `{}`", module.describe_value(self.body, self.body.operands[at as usize]))
            }
            MetadataValue::ArgList(_) => "a `DIArgList`".to_owned(),
        }
    }
}

impl<'m> Checker<'m> {
    pub(in crate::verify) fn debug_records(&mut self, function: GlobalId, body: &'m Body) {
        if body.records.is_empty() {
            return;
        }
        let first = Entity::Record(function, 0).into();
        self.debug.variables.first_record.get_or_insert(first);
        if !self.debug.strips(first) {
            for (index, record) in (0..).zip(&body.records) {
                self.binding(&Binding::of_record(function, body, index, record));
                if body.insts.items().get(record.before.index()).is_some_and(|inst| inst.opcode == Opcode::Phi) {
                    self.out
                        .report(
                            &INVALID_RECORD,
                            "a debug record cannot stand before a `phi`: move it below the last one",
                        )
                        .at(Entity::Record(function, index), "")
                        .at(Entity::Inst(function, record.before), "this follows it");
                }
            }
        }
    }

    pub(in crate::verify) fn debug_call(&mut self, site: Site<'m>, kind: RecordKind) {
        if kind != RecordKind::Label {
            self.debug.variables.first_call.get_or_insert(site.entity().into());
        }
        if self.debug.strips(site.entity().into()) {
            return;
        }
        // LLVM deletes a call of the old form whose offset is not zero.
        if let &[_, offset, _, _] = site.body.arguments_of(site.inst)
            && let Some(offset) = offset.as_const()
            && self.module.unsigned(offset) != Some(0)
        {
            return;
        }
        let binding = Binding::of_call(site, kind);
        self.binding(&binding);
        if let Some(location) = site.inst.location.map(|id| self.module.node(id))
            && location.kind() == NodeKind::Location
        {
            self.belongs_to_function(site.function, location, binding.location_place(), debug_calls::keeping(false));
        }
    }

    pub(super) fn records_or_calls(&mut self) {
        let State { first_call: Some(call), first_record: Some(record), .. } = self.debug.variables else { return };
        if self.module.is_text() {
            self.out
                .report(&INVALID_RECORD, "a module cannot mix calls to `llvm.dbg.*` with debug records")
                .at(call, "a call")
                .at(record, "a record");
        }
    }

    fn binding(&mut self, binding: &Binding<'m>) {
        let location = self.binding_location(binding);
        if let Some(location) = location {
            self.reach(location.id, Locations::Allowed);
        }
        if binding.kind == RecordKind::Label {
            if let Some(label) = self.argument(binding, VARIABLE, NodeKind::Label, "label") {
                self.same_subprogram(binding, label, location);
            }
            return;
        }
        self.described_value(binding, VALUE, "value");
        let variable = self.argument(binding, VARIABLE, NodeKind::LocalVariable, "variable");
        let expression = self.argument(binding, EXPRESSION, NodeKind::Expression, "expression");
        match binding.kind {
            RecordKind::Assign => self.assignment(binding),
            RecordKind::Declare => self.declared_address(binding),
            _ => {}
        }
        let Some(variable) = variable else { return };
        if self.same_subprogram(binding, variable, location) {
            self.argument_number(binding, variable, location);
        }
        if let Some(expression) = expression.filter(|expression| expression.elements().len() > 0) {
            self.fragment(variable, expression, binding.place(EXPRESSION));
            self.entry_value(binding, expression);
        }
    }

    fn binding_location(&mut self, binding: &Binding<'m>) -> Option<NodeRef<'m>> {
        let Some(id) = binding.location else {
            let message = format!("a call to {} needs a `!dbg` location", binding.name());
            self.out.report(&MISSING_LOCATION, message).at(binding.entity, "");
            return None;
        };
        if binding.kind == RecordKind::Label && binding.is_record() && self.module.node(id).kind() != NodeKind::Location
        {
            // LLVM lets this pass.
            return None;
        }
        let (rule, subject) = match binding.is_record() {
            true => (&INVALID_RECORD, "the last argument of a debug record"),
            false => (&WRONG_ATTACHMENT, "the `!dbg` of an instruction"),
        };
        self.expect_kind(id, NodeKind::Location, rule, binding.location_place(), subject).then(|| self.module.node(id))
    }

    /// The node in an argument, if it is of the right kind.
    #[inline]
    fn argument(&mut self, binding: &Binding<'m>, index: usize, kind: NodeKind, role: &str) -> Option<NodeRef<'m>> {
        match binding.arguments[index]? {
            MetadataValue::Node(id) if self.module.node(id).kind() == kind => {
                match kind {
                    NodeKind::Label if binding.is_record() => {}
                    NodeKind::Label => self.label_fields(self.module.node(id)),
                    _ => self.reach(id, Locations::Forbidden),
                }
                return Some(self.module.node(id));
            }
            other => self.wrong_argument(binding, index, other, role, &format!("a `{kind}`")),
        }
        None
    }

    /// LLVM does not look into the label of a record, and since 19 makes a record of the call first.
    fn label_fields(&mut self, label: NodeRef<'m>) {
        self.field(label, Field::Scope, &fields::LOCAL_SCOPE, Releases::until(18));
        self.field(label, Field::File, &fields::ANY_FILE, Releases::until(18));
    }

    #[cold]
    fn wrong_argument(
        &mut self,
        binding: &Binding<'m>,
        index: usize,
        found: MetadataValue,
        role: &str,
        expected: &str,
    ) {
        let node = if let MetadataValue::Node(id) = found { Some(self.module.node(id)) } else { None };
        if node.is_some_and(|node| node.kind() == NodeKind::Unknown || !self.debug.blamed.insert((node.id, "argument")))
        {
            return;
        }
        let found = binding.describe(self.module, found);
        let message = format!("the {role} of {} must be {expected}, but it is {found}", binding.name());
        let finding = self.out.report(&INVALID_RECORD, message).at(binding.place(index), "");
        if let Some(node) = node.filter(|node| node.number().is_some()) {
            finding.at(Entity::Node(node.id), "defined here");
        }
    }

    fn described_value(&mut self, binding: &Binding<'m>, index: usize, role: &str) {
        let is_empty = |node: NodeRef<'_>| match node.kind() {
            // Passed to a call, `!{null}` becomes `!{}`, and `!{i8 0}` becomes `i8 0`.
            NodeKind::Tuple if node.elements().len() == 1 && !binding.is_record() => {
                matches!(node.element(0), Md::Null | Md::Const(_))
            }
            NodeKind::Tuple => node.elements().len() == 0,
            kind => matches!(kind, NodeKind::Expression | NodeKind::AssignId),
        };
        match binding.arguments[index] {
            None | Some(MetadataValue::Value(_)) => {}
            Some(MetadataValue::ArgList(_)) if index == VALUE => {}
            Some(MetadataValue::Node(id)) if is_empty(self.module.node(id)) => {}
            Some(other) => self.wrong_argument(binding, index, other, role, "a typed value such as `ptr %x`, or `!{}`"),
        }
    }

    fn declared_address(&mut self, binding: &Binding<'m>) {
        let Some(ty) = binding.value().map(|value| binding.body.type_of(self.module, value)) else { return };
        if !matches!(self.module.ty(ty), Type::Pointer { .. } | Type::Int(_) | Type::Error) {
            let found = self.module.describe_type(ty);
            let message = format!("{} takes the address of the variable, not a `{found}`", binding.name());
            self.out
                .report_in(Releases::since(21), &INVALID_RECORD, message)
                .at(binding.place(VALUE), "")
                .note("`#dbg_value` describes a variable by its value");
        }
    }

    /// Whether a variable or label is known to lie in the subprogram of its location.
    fn same_subprogram(&mut self, binding: &Binding<'m>, subject: NodeRef<'m>, location: Option<NodeRef<'m>>) -> bool {
        let Some(location) = location else { return false };
        let (Some(own), Some(other)) = (self.subprogram_around(subject), self.subprogram_around(location)) else {
            return false;
        };
        if self.is_same(own, other) {
            return true;
        }
        // An error about a location in the wrong function has said the same.
        if !self.debug.blamed_pairs.contains(&(other, own)) && self.debug.blamed_pairs.insert((own, other)) {
            let what = if subject.kind() == NodeKind::Label { "label" } else { "variable" };
            let [own, other] = [own, other].map(|id| named(self.module.node(id)));
            let message = format!("the {what} {} belongs to {own}, but its location to {other}", named(subject));
            let chains = [subject, location].map(|node| self.chain(node));
            self.out
                .report(&WRONG_SCOPE, message)
                .at(binding.place(VARIABLE), "")
                .at(binding.location_place(), "its location")
                .note(format!("the {what}: {}", chains[0]))
                .note(format!("the location: {}", chains[1]));
        }
        false
    }

    /// Outside inlined code, one variable stands for each argument.
    fn argument_number(&mut self, binding: &Binding<'m>, variable: NodeRef<'m>, location: Option<NodeRef<'m>>) {
        let number = usize::from(variable.int(Field::Arg) as u16);
        if number == 0 || !self.debug.is_described || location.is_none_or(|at| at.child(Field::InlinedAt).is_some()) {
            return;
        }
        let State { arguments, visit, .. } = &mut self.debug.variables;
        arguments.resize(arguments.len().max(number + 1), None);
        if let Some((seen_on, other)) = arguments[number].replace((*visit, variable.id))
            && seen_on == *visit
            && !self.is_same(other, variable.id)
            && self.debug.blamed_pairs.insert((other.min(variable.id), other.max(variable.id)))
        {
            let other = self.module.node(other);
            let message =
                format!("the variables {} and {} both claim to be argument {number}", named(other), named(variable));
            self.out
                .report_in(Releases::since(5), &INVALID_RECORD, message)
                .at(binding.place(VARIABLE), "")
                .at(field_place(other, Field::Arg), "the first")
                .at(field_place(variable, Field::Arg), "the second");
        }
    }

    fn entry_value(&mut self, binding: &Binding<'m>, expression: NodeRef<'m>) {
        if !is_entry_value(expression) || valid_in(expression).is_empty() {
            return;
        }
        let module = self.module;
        let attributes =
            module.globals[binding.function].function().map(|function| function.attributes).unwrap_or_default();
        let releases = match binding.value().map(Value::kind) {
            Some(ValueKind::Arg(index))
                if module.attrs(attributes, AttrSlot::Param(index)).has(AttrKind::SwiftAsync) =>
            {
                Releases::between(11, 16)
            }
            Some(ValueKind::Const(id)) if matches!(module.constants[id].kind, ConstKind::Undef | ConstKind::Poison) => {
                Releases::between(11, 17)
            }
            _ => Releases::since(11),
        };
        let message = "outside machine code, `DW_OP_LLVM_entry_value` is only for a `swiftasync` argument";
        self.out
            .report_in(releases.and(valid_in(expression)), &INVALID_RECORD, message)
            .at(binding.place(EXPRESSION), "");
    }

    fn assignment(&mut self, binding: &Binding<'m>) {
        self.described_value(binding, ADDRESS, "address");
        self.argument(binding, ADDRESS_EXPRESSION, NodeKind::Expression, "address expression");
        if let Some(id) = self.argument(binding, ASSIGNMENT, NodeKind::AssignId, "assignment id") {
            self.link(id.id, 1, binding.function, binding.place(ASSIGNMENT));
        }
    }

    /// `!DIAssignID` on an instruction.
    pub(in crate::verify) fn assignment_id(&mut self, site: Site<'m>, attachment: Attachment) {
        let place = site.entity().part(Part::Attachment(attachment.kind));
        let callee = site.callee(self.module).map(|id| self.module.name_bytes(self.module.globals[id].name));
        let is_memory_intrinsic = |name: &[u8]| name.starts_with(b"llvm.mem") && !name.ends_with(b".atomic");
        let releases = match (site.inst.opcode, callee) {
            (Opcode::Alloca | Opcode::Store | Opcode::Error, _) => Releases::NONE,
            (Opcode::Call, Some(name)) if is_memory_intrinsic(name) => Releases::NONE,
            (Opcode::Call, Some(name)) if name.starts_with(b"llvm.") => Releases::between(16, 20),
            _ => Releases::since(16),
        };
        if !releases.is_empty() {
            let message = format!(
                "`!DIAssignID` is for `alloca`, `store` and memory intrinsics, not for this `{}`",
                site.inst.opcode
            );
            self.out.report_in(releases, &INVALID_ASSIGNMENT, message).at(place, "");
        }
        if self.module.node(attachment.node).kind() == NodeKind::AssignId {
            self.link(attachment.node, 0, site.function, place);
        }
    }

    /// Notes a use of an assignment id by an instruction (side 0) or a record (side 1).
    fn link(&mut self, id: NodeId, side: usize, function: GlobalId, place: Place) {
        let uses = self.debug.variables.assignments.entry(id).or_default();
        // Functions come one after another, so the first use on the other side is foreign if any is.
        uses[side].get_or_insert((function, place));
        if let Some((other, other_place)) = uses[1 - side]
            && other != function
            && self.debug.blamed.insert((id, "function"))
        {
            let [this, that] = [function, other].map(|function| self.module.describe_global(function));
            let name = self.module.describe_node(id);
            let message =
                format!("the assignment id `{name}` ties `{this}` to `{that}`, but must stay within one function");
            self.out
                .report_in(Releases::since(16), &INVALID_ASSIGNMENT, message)
                .at(place, "")
                .at(other_place, "also used here");
        }
    }
}
