//! The verifier: one pass over the globals, and one over each function's instructions.
//!
//! It checks all that the model can hold but LLVM refuses, whether LLVM's reader does so or its verifier. What LLVM
//! mends while reading bitcode is an error only in text.

mod aliases;
mod arguments;
mod attributes;
mod bundles;
mod calls;
mod constants;
mod context;
mod convergence;
mod cycles;
pub mod debug_info;
mod exceptions;
mod flow;
mod forest;
mod funclets;
mod functions;
mod globals;
mod inline_asm;
mod instructions;
pub mod intrinsics;
mod memory;
pub mod metadata;
mod tail_calls;
mod types;

use self::context::{CallSite, Context, FunctionView, Site};
use self::instructions::Class;
use crate::diagnostic::{Findings, Topic};
use crate::ir::cfg::Cfg;
use crate::ir::{Flags, Global, GlobalId, GlobalKind, Module, Opcode, TypeId};

pub static TOPICS: &[&Topic] = &[
    &types::TOPIC,
    &globals::TOPIC,
    &aliases::TOPIC,
    &constants::TOPIC,
    &functions::TOPIC,
    &attributes::TOPIC,
    &instructions::TOPIC,
    &memory::TOPIC,
    &flow::TOPIC,
    &calls::TOPIC,
    &tail_calls::TOPIC,
    &arguments::TOPIC,
    &bundles::TOPIC,
    &inline_asm::TOPIC,
    &exceptions::TOPIC,
    &funclets::TOPIC,
    &convergence::TOPIC,
];

pub fn verify(module: &Module, out: &mut Findings) {
    let cx = &Context::new(module);
    types::check_structs(cx, out);
    globals::check_module(cx, out);
    aliases::check(cx, out);

    let mut verifier = Verifier {
        cx,
        attributes: attributes::Checker::new(cx),
        constants: constants::Checker::new(cx),
        exceptions: exceptions::Checker::default(),
        flow: flow::Checker::default(),
        inline_asm: inline_asm::Checker::default(),
        intrinsics: intrinsics::Checker::new(cx),
        has_convergence_control: convergence::is_used(module),
    };
    for (id, global) in module.ordered_globals() {
        verifier.global(id, global, out);
    }
    let mut cfg = Cfg::default();
    // One loop for both, so that a function's instructions are fetched from memory only once.
    let mut metadata = metadata::Checker::new(module, out);
    for (id, global) in module.ordered_globals() {
        metadata.global_attachments(id, global);
        let Some(body) = global.body() else { continue };
        metadata.body(id, body);
        cfg.compute(body);
        if let Some(f) = FunctionView::new(module, id, &cfg) {
            verifier.body(&f, metadata.out);
        }
    }
    metadata.finish();
    verifier.intrinsics.finish(out);
}

/// The topics that remember something from one entity to the next.
struct Verifier<'a> {
    cx: &'a Context<'a>,
    attributes: attributes::Checker<'a>,
    constants: constants::Checker<'a>,
    exceptions: exceptions::Checker,
    flow: flow::Checker,
    inline_asm: inline_asm::Checker,
    intrinsics: intrinsics::Checker<'a>,
    has_convergence_control: bool,
}

impl Verifier<'_> {
    #[inline(never)]
    fn global(&mut self, id: GlobalId, global: &Global, out: &mut Findings) {
        match &global.kind {
            GlobalKind::Unknown => return,
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
            GlobalKind::Variable(variable) => self.attributes.variable(id, variable, out),
            GlobalKind::Function(function) => {
                functions::check(self.cx, id, function, out);
                self.attributes.function(id, function, out);
            }
        }
        globals::check(self.cx, id, global, out);
        self.constants.global(id, global, out);
        if self.cx.is_intrinsic(id) {
            self.intrinsics.declaration(id, out);
        }
    }

    fn body(&mut self, f: &FunctionView<'_>, out: &mut Findings) {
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
            Phi => self.flow.phi(site, out),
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
                self.exceptions.instruction(site, out);
            }
            LandingPad | Resume | CatchSwitch | CatchPad | CleanupPad | CatchRet | CleanupRet => {
                self.exceptions.instruction(site, out);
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
        arguments::check_call(call, cx.module.type_lists[signature.params].len(), out);
        if !call.call.bundles.is_empty() && site.inst.opcode != Opcode::CallBr {
            bundles::check(cx, call, out);
        }
        if site.inst.flags.contains(Flags::MUSTTAIL) {
            tail_calls::check(call, signature, out);
        }
        match (call.callee, call.inline_asm()) {
            (Some((callee, _)), _) if cx.is_intrinsic(callee) => self.intrinsics.call(callee, call, out),
            (_, Some(asm)) => self.inline_asm.call(call, asm, signature, out),
            _ => {}
        }
    }
}
