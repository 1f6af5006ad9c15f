//! Instructions and debug records.

use std::ops::Range;

use super::upgrade::Owner;
use super::writer::Writer;
use crate::ir::{
    Access, Align, Allocation, AttrSlot, Body, Call, DebugRecord, Detail, FLOAT_CLASSES, Flags, GlobalId, Inst, Md,
    MetadataValue, Opcode, Type, TypeId, Value, ValueKind, slots,
};

/// What the later lines of an instruction start with.
const CONTINUATION: &str = "\n          ";

/// The function that is being printed. Operands go by their position in its body.
#[derive(Clone, Copy)]
pub(super) struct Frame<'m> {
    pub id: GlobalId,
    pub body: &'m Body,
}

impl<'m> Writer<'m> {
    pub fn inst(&mut self, f: Frame<'m>, inst: &Inst) {
        if !inst.name.is_none() {
            self.local_name("%", f.id, inst.name.get());
            self.put(" = ");
        }
        self.opcode(inst);
        self.operands(f, inst);
        if let Some(location) = inst.location {
            self.put(", !dbg ");
            self.node_reference(location);
        }
        self.attachments(inst.attachments, ", ");
    }

    fn opcode(&mut self, inst: &Inst) {
        let flags = inst.flags;
        self.put_if(flags.contains(Flags::TAIL), "tail ");
        self.put_if(flags.contains(Flags::MUSTTAIL), "musttail ");
        self.put_if(flags.contains(Flags::NOTAIL), "notail ");
        self.put(inst.opcode.name());
        if let (Opcode::Load | Opcode::Store, Detail::Access(access)) = (inst.opcode, inst.detail) {
            self.put_if(access.ordering.is_some(), " atomic");
        }
        if !flags.is_empty() {
            self.put_if(flags.contains(Flags::WEAK), " weak");
            self.put_if(flags.contains(Flags::VOLATILE), " volatile");
            self.put_if(flags.contains(Flags::ELEMENTWISE), " elementwise");
            self.put_if(flags.contains(Flags::INALLOCA), " inalloca");
            self.put_if(flags.contains(Flags::SWIFTERROR), " swifterror");
            self.flags(flags);
        }
        match inst.detail {
            Detail::Predicate(predicate) => self.spaced(predicate.name()),
            Detail::Access(Access { operation: Some(operation), .. }) => self.spaced(operation.name()),
            _ => {}
        }
    }

    fn operands(&mut self, f: Frame<'m>, inst: &Inst) {
        let all = inst.operands.range();
        let (first, rest) = (all.start, all.start + 1..all.end);
        match (inst.opcode, inst.detail) {
            (_, Detail::Call(call)) if !all.is_empty() => self.call(f, inst, &f.body.calls[call]),
            (_, Detail::Alloca(Allocation { ty, align })) => {
                self.alloca(f, all, ty, align, self.module.address_space(inst.ty).unwrap_or(0))
            }
            (_, Detail::Access(access)) => self.access(f, inst, access),
            (_, Detail::Element(element)) => {
                self.spaced_type(element);
                self.typed_values(f, ", ", all);
            }
            (_, Detail::Indices(indices)) => {
                self.typed_values(f, " ", all);
                self.put(", ");
                self.list(&self.module.number_lists[indices], |w, &index| w.unsigned(index));
            }
            (Opcode::Phi, _) => self.phi(f, inst),
            (Opcode::LandingPad, _) => self.landing_pad(f, inst),
            (Opcode::Ret, _) if all.is_empty() => self.put(" void"),
            _ if all.is_empty() => {}
            (Opcode::Switch, _) if all.len() >= 2 => self.switch(f, all),
            (Opcode::IndirectBr, _) => {
                self.typed_values(f, " ", first..rest.start);
                self.bracketed(f, ", [", rest);
            }
            (
                Opcode::CatchSwitch | Opcode::CatchPad | Opcode::CleanupPad | Opcode::CatchRet | Opcode::CleanupRet,
                _,
            ) => {
                self.funclet(f, inst);
            }
            (Opcode::ShuffleVector, _) => {
                self.typed_values(f, " ", first..all.end - 1);
                self.shuffle_mask(f, all.end - 1);
            }
            (opcode, _) if (opcode.is_binary() || matches!(inst.detail, Detail::Predicate(_))) && all.len() == 2 => {
                self.typed_values(f, " ", first..rest.start);
                self.put(", ");
                // Only bitcode can hold operands that differ, and then both types are worth seeing.
                let differ = self.type_at(f, first).conflicts_with(self.type_at(f, rest.start));
                if differ { self.typed_value(f, rest.start) } else { self.value(f, rest.start) }
            }
            (opcode, _) => {
                self.typed_values(f, " ", all);
                if opcode.is_cast() || opcode == Opcode::VaArg {
                    self.put(if opcode.is_cast() { " to" } else { "," });
                    self.spaced_type(inst.ty);
                }
            }
        }
    }

    fn spaced_type(&mut self, ty: TypeId) {
        self.put(" ");
        self.ty(ty);
    }

    #[inline]
    fn type_at(&self, f: Frame<'m>, at: usize) -> TypeId {
        f.body.type_of(self.module, f.body.operands[at])
    }

    fn value(&mut self, f: Frame<'m>, at: usize) {
        let start = self.position();
        match f.body.operands[at].kind() {
            ValueKind::Const(id) => self.constant(id),
            ValueKind::Metadata(id) => self.nested(|w| w.metadata_value(f, f.body.metadata[id])),
            _ => self.local_name("%", f.id, f.body.name_of(f.body.operands[at])),
        }
        self.record_operand(at, start);
    }

    #[inline]
    fn record_operand(&mut self, at: usize, start: usize) {
        let span = self.span_from(start);
        if let Some(spans) = &mut self.operand_spans {
            spans.set(at, span);
        }
    }

    fn typed_value(&mut self, f: Frame<'m>, at: usize) {
        self.ty(self.type_at(f, at));
        self.put(" ");
        self.value(f, at);
    }

    /// `before` comes only if there are any.
    fn typed_values(&mut self, f: Frame<'m>, before: &str, values: Range<usize>) {
        self.put_if(!values.is_empty(), before);
        self.list(values, |w, at| w.typed_value(f, at));
    }

    fn bracketed(&mut self, f: Frame<'m>, open: &str, values: Range<usize>) {
        self.put(open);
        self.typed_values(f, "", values);
        self.put("]");
    }

    fn metadata_value(&mut self, f: Frame<'m>, value: MetadataValue) {
        match value {
            MetadataValue::Node(id) => self.node_reference(id),
            MetadataValue::String(text) => self.metadata(Md::String(text)),
            MetadataValue::Value(at) => self.typed_value(f, at as usize),
            MetadataValue::ArgList(values) => {
                self.put("!DIArgList(");
                self.typed_values(f, "", values.range());
                self.put(")");
            }
        }
    }

    pub fn record(&mut self, f: Frame<'m>, record: &DebugRecord) {
        self.put("#");
        self.put(record.kind.name());
        self.put("(");
        self.list(slots::record_arguments(f.body, record), |w, argument| w.metadata_value(f, argument));
        self.put(")");
    }

    pub fn align(&mut self, before: &str, align: Option<Align>) {
        if let Some(align) = align {
            self.number(before, align.bytes(), "");
        }
    }

    fn alloca(&mut self, f: Frame<'m>, count: Range<usize>, ty: TypeId, align: Option<Align>, space: u32) {
        self.spaced_type(ty);
        let is_one = |value: &Value| value.as_const().and_then(|id| self.module.unsigned(id)) == Some(1);
        let is_implied = |at| is_one(&f.body.operands[at]) && self.type_at(f, at) == TypeId::I32;
        if !count.clone().all(is_implied) {
            self.typed_values(f, ", ", count);
        }
        self.align(", align ", align);
        if space != 0 {
            self.number(", addrspace(", space, ")");
        }
    }

    fn access(&mut self, f: Frame<'m>, inst: &Inst, access: Access) {
        if inst.opcode == Opcode::Load {
            self.spaced_type(inst.ty);
            self.put(",");
        }
        self.typed_values(f, " ", inst.operands.range());
        if let Some(ordering) = access.ordering {
            match self.module.bytes(access.scope) {
                [] => {}
                b"singlethread" if self.release < 5 => self.put(" singlethread"),
                scope => {
                    self.put(" syncscope(");
                    self.quoted_bytes(scope);
                    self.put(")");
                }
            }
            self.spaced(ordering.name());
        }
        if let Some(ordering) = access.failure_ordering {
            self.spaced(ordering.name());
        }
        self.align(", align ", access.align);
    }

    fn phi(&mut self, f: Frame<'m>, inst: &Inst) {
        self.spaced_type(inst.ty);
        self.put(" ");
        let all = inst.operands.range();
        self.list(all.clone().step_by(2).filter(|at| at + 1 < all.end), |w, at| {
            w.put("[ ");
            w.value(f, at);
            w.put(", ");
            w.value(f, at + 1);
            w.put(" ]");
        });
    }

    fn switch(&mut self, f: Frame<'m>, all: Range<usize>) {
        self.typed_values(f, " ", all.start..all.start + 2);
        self.put(" [");
        for case in all.clone().step_by(2).skip(1) {
            self.typed_values(f, "\n    ", case..all.end.min(case + 2));
        }
        self.put("\n  ]");
    }

    fn shuffle_mask(&mut self, f: Frame<'m>, at: usize) {
        self.put(", ");
        let Some(mask) = f.body.operands[at].as_const() else { return self.typed_value(f, at) };
        self.ty(self.type_at(f, at));
        self.put(" ");
        let start = self.position();
        self.mask(mask);
        self.record_operand(at, start);
    }

    fn landing_pad(&mut self, f: Frame<'m>, inst: &Inst) {
        self.spaced_type(inst.ty);
        if inst.flags.contains(Flags::CLEANUP) {
            self.put(CONTINUATION);
            self.put("cleanup");
        }
        for clause in inst.operands.range() {
            let is_filter = matches!(self.module.ty(self.type_at(f, clause)), Type::Array { .. });
            self.put(CONTINUATION);
            self.put(if is_filter { "filter " } else { "catch " });
            self.typed_value(f, clause);
        }
    }

    /// The five instructions of Windows-style exception handling.
    fn funclet(&mut self, f: Frame<'m>, inst: &Inst) {
        let all = inst.operands.range();
        let unwinds = inst.flags.contains(Flags::UNWINDS_TO_BLOCK) && all.len() > 1;
        let middle = all.start + 1..all.end - usize::from(unwinds);
        self.put(if inst.opcode.is_eh_pad() { " within " } else { " from " });
        self.value(f, all.start);
        match inst.opcode {
            Opcode::CatchRet => self.typed_values(f, " to ", middle.clone()),
            Opcode::CleanupRet => {}
            _ => self.bracketed(f, " [", middle.clone()),
        }
        if matches!(inst.opcode, Opcode::CatchSwitch | Opcode::CleanupRet) {
            self.put_if(!unwinds, " unwind to caller");
            self.typed_values(f, " unwind ", middle.end..all.end);
        }
    }

    /// The address space of a function or a callee, where it cannot be taken for granted.
    pub fn code_space(&mut self, space: u32) {
        if space != 0 || self.program_space != 0 {
            self.number(" addrspace(", space, ")");
        }
    }

    fn call(&mut self, f: Frame<'m>, inst: &Inst, call: &Call) {
        let module = self.module;
        let all = inst.operands.range();
        let attributes = |slot| module.attrs(call.attributes, slot).id;
        self.convention(call.convention);
        self.spaced_attributes(attributes(AttrSlot::Result));
        if inst.opcode != Opcode::CallBr {
            self.code_space(module.address_space(self.type_at(f, all.start)).unwrap_or(0));
        }
        let short_form = module.signature(call.signature).filter(|signature| !signature.variadic);
        self.spaced_type(short_form.map_or(call.signature, |signature| signature.result));
        self.put(" ");
        self.value(f, all.start);

        self.put("(");
        self.list(0..call.arg_count, |w, index| {
            let at = all.start + 1 + index as usize;
            if index == 1 && w.release >= 23 {
                w.float_class_comment(f.body.operands[all.start], f.body.operands[at]);
            }
            w.ty(w.type_at(f, at));
            w.spaced_attributes(attributes(AttrSlot::Param(index)));
            w.put(" ");
            w.value(f, at);
        });
        if inst.flags.contains(Flags::MUSTTAIL) {
            let caller = module.signature(module.globals[f.id].value_type);
            self.ellipsis(caller.is_some_and(|caller| caller.variadic), call.arg_count == 0);
        }
        self.put(")");
        self.function_attributes(attributes(AttrSlot::Function), Owner::Other);
        let blocks = self.bundles(f, all.start, call)..all.end;
        self.destinations(f, inst.opcode, blocks);
    }

    /// Spells out the mask of `llvm.is.fpclass`.
    fn float_class_comment(&mut self, callee: Value, mask: Value) {
        let module = self.module;
        let callee = callee.as_const().and_then(|id| module.as_global(id));
        if callee.is_some_and(|id| module.name_bytes(module.globals[id].name).starts_with(b"llvm.is.fpclass"))
            && let Some(mask) = mask.as_const().and_then(|id| module.unsigned(id))
        {
            self.put(if mask == 0 { "/* (none" } else { "/* (" });
            self.bit_names(FLOAT_CLASSES, mask, " ");
            self.put(") */ ");
        }
    }

    /// Returns where the operands after the bundles start.
    fn bundles(&mut self, f: Frame<'m>, callee: usize, call: &Call) -> usize {
        let bundles = || Body::bundles_of(self.module, call);
        let end = bundles().last().map_or(1 + call.arg_count as usize, |(_, inputs)| inputs.end);
        if !call.bundles.is_empty() {
            let bundles = bundles();
            self.put(" [ ");
            self.list(bundles, |w, (tag, inputs)| {
                w.quoted(tag);
                w.put("(");
                w.typed_values(f, "", callee + inputs.start..callee + inputs.end);
                w.put(")");
            });
            self.put(" ]");
        }
        callee + end
    }

    fn destinations(&mut self, f: Frame<'m>, opcode: Opcode, blocks: Range<usize>) {
        if blocks.is_empty() {
            return;
        }
        let others = blocks.start + 1..blocks.end;
        self.put(CONTINUATION);
        self.typed_values(f, "to ", blocks.start..others.start);
        match opcode {
            Opcode::CallBr => self.bracketed(f, " [", others),
            _ => self.typed_values(f, " unwind ", others),
        }
    }
}
