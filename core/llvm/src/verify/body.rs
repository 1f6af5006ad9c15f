//! Which rules each instruction of a function goes through. They see one body, and the module's declarations.

use super::instructions::Class;
use super::{
    CallSite, Context, FunctionView, Site, arguments, attributes, bundles, calls, constants, convergence, exceptions,
    flow, functions, inline_asm, instructions, intrinsics, memory, tail_calls,
};
use crate::diagnostic::Findings;
use crate::ir::{Flags, Opcode, TypeId};

/// The topics that keep something from one instruction to the next. Between functions they keep only buffers and
/// caches, but for the attribute groups that have been blamed.
pub(super) struct Checker<'a> {
    pub cx: &'a Context<'a>,
    pub attributes: attributes::Checker<'a>,
    constants: &'a constants::Checker<'a>,
    exceptions: exceptions::Checker,
    flow: flow::Checker,
    inline_asm: inline_asm::Checker,
    pub intrinsics: intrinsics::Checker<'a>,
    has_convergence_control: bool,
}

impl<'a> Checker<'a> {
    pub fn new(
        cx: &'a Context<'a>,
        attributes: attributes::Checker<'a>,
        constants: &'a constants::Checker<'a>,
    ) -> Self {
        Self {
            cx,
            attributes,
            constants,
            exceptions: exceptions::Checker::default(),
            flow: flow::Checker::default(),
            inline_asm: inline_asm::Checker::default(),
            intrinsics: intrinsics::Checker::new(cx),
            has_convergence_control: convergence::is_used(cx.module),
        }
    }

    pub fn body(&mut self, f: &FunctionView<'_>, out: &mut Findings) {
        functions::check_naked(f, out);
        arguments::check_parameters(f, out);
        self.flow.enter(f, out);
        for (id, block) in f.body.blocks.iter() {
            for site in block.insts().map(|inst| f.site_in(id, inst)) {
                self.operands(&site, out);
                self.instruction(&site, out);
            }
        }
        self.flow.leave(f, out);
        std::mem::take(&mut self.exceptions).leave(f, out);
        if self.has_convergence_control {
            convergence::check(self.cx, f, out);
        }
    }

    #[inline]
    fn operands(&mut self, site: &Site<'_>, out: &mut Findings) {
        for (index, &operand) in site.operands.iter().enumerate() {
            if let Some(definition) = operand.as_inst() {
                self.flow.operand(site, index, definition, out);
            } else if let Some(constant) = operand.as_const() {
                self.constants.operand(site, index, constant, out);
            }
        }
    }

    fn instruction(&mut self, site: &Site<'_>, out: &mut Findings) {
        use Opcode::*;
        let cx = self.cx;
        match site.inst.opcode {
            Ret => instructions::check_return(site, out),
            Br if site.operands.len() > 1 => _ = site.require_type(0, TypeId::I1, out),
            Switch => instructions::check_switch(site, out),
            IndirectBr => _ = site.require(0, Class::Pointer, out),
            Br | Unreachable | Freeze | Error => {}

            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor => {
                instructions::check_binary(site, Class::Integers, out);
            }
            FNeg | FAdd | FSub | FMul | FDiv | FRem | FCmp => instructions::check_binary(site, Class::Floats, out),
            ICmp => instructions::check_binary(site, Class::IntegersOrPointers, out),
            Trunc | ZExt | SExt | FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt | PtrToInt | PtrToAddr
            | IntToPtr | BitCast | AddrSpaceCast => instructions::check_cast(cx, site, out),
            Select => instructions::check_select(site, out),
            Phi => self.flow.phi(cx, site, out),
            VaArg => instructions::check_va_arg(site, out),
            ExtractElement | InsertElement => instructions::check_lane_access(site, out),
            ShuffleVector => instructions::check_shuffle(site, out),
            ExtractValue | InsertValue => instructions::check_field_access(site, out),

            Alloca => memory::check_alloca(cx, site, out),
            Load | Store | CmpXchg | AtomicRmw => memory::check_access(cx, site, out),
            Fence => memory::check_ordering(site, out),
            GetElementPtr => memory::check_gep(cx, site, out),

            Call | CallBr => self.call(site, out),
            Invoke => {
                self.call(site, out);
                self.exceptions.instruction(cx, site, out);
            }
            LandingPad | Resume | CatchSwitch | CatchPad | CleanupPad | CatchRet | CleanupRet => {
                self.exceptions.instruction(cx, site, out);
            }
        }
        if site.inst.flags.intersects(Flags::FAST) && matches!(site.inst.opcode, Call | Select | Phi) {
            instructions::check_fast_math(site, out);
        }
        if site.inst.flags.contains(Flags::SWIFTERROR) {
            arguments::check_swifterror_alloca(site, out);
        }
    }

    fn call(&mut self, site: &Site<'_>, out: &mut Findings) {
        let cx = self.cx;
        let Some(call) = &CallSite::new(*site) else { return };
        let Some(signature) = cx.module.signature(call.call.signature) else { return };
        if !calls::check(cx, call, signature, out) {
            return;
        }
        self.attributes.call(call, signature, out);
        if call.is_verified_as_call() {
            arguments::check_call(call, cx.module.type_lists[signature.params].len(), out);
            if !call.call.bundles.is_empty() {
                out.except_in(call.erased_in(cx), |out| bundles::check(cx, call, out));
            }
        }
        if site.inst.flags.contains(Flags::MUSTTAIL) {
            tail_calls::check(cx, call, signature, out);
        }
        match (call.callee, call.inline_asm()) {
            (Some((callee, _)), _) if cx.is_intrinsic(callee) => self.intrinsics.call(callee, call, out),
            (_, Some(asm)) => self.inline_asm.call(call, asm, signature, out),
            _ => {}
        }
    }
}
