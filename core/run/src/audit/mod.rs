//! A slow run that watches for what a plain run lets pass.
//!
//! Some promises cannot be checked exactly, as pointers know their object but not what they are based on, and some
//! results are open in ways that no single value shows. A run must not blame a program on suspicion. But a comparison
//! must not trust one that is under suspicion, so it audits the run behind each counterexample.

mod aliasing;
mod calls;

use foldhash::HashSet;
use irlens_llvm::ir::{self, AttrKind, AttrListId, AttrSlot, Body, Detail, GlobalId, IntPredicate, Opcode, Predicate};

use self::aliasing::History;
use self::calls::OpenCall;
use crate::eval::float;
use crate::execute::Inputs;
use crate::promise::Role;
use crate::value::join;
use crate::{Choices, Class, Machine, Site, Value};

/// Why a run may not show all that its program was allowed to do, as the rest of a sentence about the program.
pub type Doubt = &'static str;

type Audited = Result<(), Doubt>;

fn doubt_if(is_so: bool, doubt: Doubt) -> Audited {
    if is_so { Err(doubt) } else { Ok(()) }
}

/// The C functions of whose result only the sign is fixed, and those of which only whether it is zero.
const SIGN_ONLY: &str = "memcmp strcmp strncmp strcoll strcasecmp strncasecmp";
const ZERO_ONLY: &str = "bcmp puts fputs feof isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct \
                         isspace isupper isxdigit";

/// They do for a whole function what fast-math flags do for one instruction.
const FAST_MATH: [&str; 5] =
    ["unsafe-fp-math", "no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math", "approx-func-fp-math"];

#[derive(Default)]
struct Audit {
    /// One for each frame.
    calls: Vec<OpenCall>,
    history: History,
    /// The objects to which a pointer has been stored.
    stored: HashSet<u32>,
}

/// The instruction that runs next.
struct Step<'m> {
    site: Site,
    body: &'m Body,
    inst: &'m ir::Inst,
    /// The callee comes first.
    inputs: Inputs,
}

impl<'m> Machine<'m> {
    /// Runs to the end like [`Self::finish`], or to the first doubt. Memory that a call promises to overwrite, or to
    /// leave dead, becomes poison.
    pub fn audit(&mut self) -> Result<(), Doubt> {
        self.close_input();
        let (mut audit, mut attributes) = (Audit::default(), AttrListId::default());
        while self.ending().is_none()
            && let Some(step) = self.next_step()
        {
            // No branch leads to the first instruction.
            if step.site.inst.index() == 0 {
                audit.close_calls(self, self.frames.len() - 1, Opcode::Ret);
                audit.open_call(self, attributes)?;
            }
            audit.check_captures(self, &step)?;
            audit.history.record(self, &step)?;
            self.audit_addresses(&step)?;
            self.audit_floats(&step)?;
            let declared = step.inst.is_call().then(|| self.callee(step.inputs.first()?.cell()).ok()).flatten();
            let declared = declared.filter(|&callee| self.module.globals[callee].body().is_none());
            attributes = step.body.call_of(step.inst).map(|call| call.attributes).unwrap_or_default();
            doubt_if(self.module.attachment(step.inst.attachments, "callees").is_some(), "may break `!callees`")?;

            let depth = self.frames.len();
            self.run(1);
            if let Some(callee) = declared.filter(|_| self.ending().is_none() && self.frames.len() == depth) {
                self.audit_library_call(&step, callee)?;
            }
            audit.close_calls(self, self.frames.len(), step.inst.opcode);
        }
        let has_ended_itself = self.ending().is_some_and(|ending| ending.result.is_none());
        doubt_if(has_ended_itself && audit.calls.iter().any(|call| call.will_return), "breaks `willreturn`")?;
        doubt_if(self.has_doubtful_access, "may break what it promises about memory")
    }

    fn next_step(&mut self) -> Option<Step<'m>> {
        let (site, code) = (self.site()?, self.frame().code.clone());
        let body = self.module.globals[site.function].body()?;
        let inputs = self.inputs(&code.insts[site.inst.index()].operands);
        Some(Step { site, body, inst: &body.insts[site.inst], inputs })
    }

    fn function_attributes(&self, function: GlobalId) -> AttrListId {
        self.module.globals[function].function().map(|function| function.attributes).unwrap_or_default()
    }

    /// A number that is used as a pointer reaches an object only by luck, unless the program has looked at addresses.
    fn audit_addresses(&self, step: &Step<'_>) -> Audited {
        let pointers = step.inputs.iter().filter(|input| input.form.lane.class == Class::Pointer);
        let mut numbers = pointers.flat_map(|input| &input.cells).filter(|cell| cell.mark == 0);
        let is_lucky = numbers.any(|&number| self.memory.target(number).is_some());
        doubt_if(is_lucky && !self.choices.contains(Choices::ADDRESS), "guesses the address of an object")
    }

    fn audit_floats(&self, step: &Step<'_>) -> Audited {
        let attrs = self.module.attrs(self.function_attributes(step.site.function), AttrSlot::Function);
        let is_unusual = |key| attrs.string(key).is_some_and(|mode| !matches!(mode, b"ieee" | b"ieee,ieee"));
        let may_flush = attrs.int(AttrKind::DenormalFpEnv).is_some_and(|modes| modes != 0)
            || is_unusual("denormal-fp-math")
            || is_unusual("denormal-fp-math-f32");
        for input in &step.inputs {
            let Some(kind) = input.form.lane.float_kind() else { continue };
            let is_loose = FAST_MATH.iter().any(|key| attrs.string(key) == Some(b"true"))
                || self.module.attachment(step.inst.attachments, "fpmath").is_some();
            doubt_if(is_loose, "allows inexact arithmetic")?;
            let has_subnormal = || input.lanes().any(|lane| float::class(kind, join(lane)) & float::SUBNORMAL != 0);
            doubt_if(may_flush && has_subnormal(), "may flush a subnormal number to zero")?;
        }
        Ok(())
    }

    /// After the call. A plain run goes by the attributes of the call alone.
    fn audit_library_call(&mut self, step: &Step<'_>, callee: GlobalId) -> Audited {
        let (module, attributes) = (self.module, self.function_attributes(callee));
        let operand = self.frame().code.insts.get(step.site.inst.index()).map(|inst| inst.result);
        let Some(operand) = operand.filter(|_| self.frame().code.function == step.site.function) else { return Ok(()) };
        let result = Value { form: operand.form, cells: self.cells_in(self.frame(), operand).into() };
        let arguments = step.inputs[1..].iter().zip(0..).map(|(value, index)| (value, AttrSlot::Param(index)));
        for (value, slot) in arguments.chain([(&result, AttrSlot::Result)]) {
            let (promise, first) =
                (self.promise_of(module.attrs(attributes, slot), value.form.ty), self.registers.len());
            self.registers.extend(&value.cells);
            let is_kept = self.keep(&promise, value.form, first, Role::Result).is_ok()
                && self.registers[first..] == value.cells[..];
            self.registers.truncate(first);
            doubt_if(!is_kept, "breaks an attribute of a declaration")?;
        }

        let name = module.name_bytes(module.globals[callee].name);
        let is_among = |names: &str| names.split(' ').any(|other| other.as_bytes() == name);
        if result.bits() == 0 || !is_among(SIGN_ONLY) && !is_among(ZERO_ONLY) {
            return Ok(());
        }
        self.charge(step.body.insts.len() as u64 / 16);
        let is_harmless = |user: &ir::Inst| match (user.detail, step.body.operands_of(user)) {
            (Detail::Predicate(Predicate::Int(predicate)), &[_, right]) => {
                let tests_zero = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
                right.as_const().is_some_and(|right| module.folds_to_zero(right)) && (tests_zero || is_among(SIGN_ONLY))
            }
            _ => false,
        };
        let uses_it = |user: &&ir::Inst| step.body.operands_of(user).contains(&ir::Value::inst(step.site.inst));
        let is_used_in_full = !step.body.insts.items().iter().filter(uses_it).all(is_harmless);
        doubt_if(is_used_in_full, "uses more of a library function's result than C fixes")
    }
}
