//! The state of a run, and how it is started and driven.

use std::rc::Rc;

use irlens_llvm::diagnostic::Finding;
use irlens_llvm::ir::layout::DataLayout;
use irlens_llvm::ir::{ConstId, GlobalId, Module, TypeId};
use serde::{Deserialize, Serialize};

use crate::execute::Frame;
use crate::fault::{self, Result, Stop, fault};
use crate::guard::Guard;
use crate::library::{Library, Task};
use crate::memory::{Kind, Memory};
use crate::program::Program;
use crate::{Cell, Class, Form, Site, Value};

/// How many calls of the stack a fault lists.
const LISTED_CALLS: usize = 12;

/// What ends a run as [`Outcome::Stopped`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Instructions. One that works on much data counts as several.
    pub steps: u64,
    /// Bytes of live objects and of the values of all frames.
    pub memory: u64,
    /// Nested calls.
    pub depth: u64,
    /// Bytes of standard output and standard error together.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 1_000_000_000, memory: 256 << 20, depth: 200_000, output: 16 << 20 }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The entry returned, or the program ended itself.
    Finished,
    /// It met undefined behaviour.
    Undefined,
    /// It needs something that the interpreter does not have.
    Unsupported,
    /// It reached a limit.
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub outcome: Outcome,
    /// From `@main`, `exit` or a signal.
    pub status: Option<u8>,
    /// What the entry returned.
    pub result: Option<Value>,
    /// What ended it, unless that was a return or `exit`.
    pub finding: Option<Finding>,
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    OutOfSteps,
    NeedsInput,
    Ended,
}

bitflags::bitflags! {
    /// Where a run picked one of several results that the IR allows. Undefined bits that only move stay visible in
    /// their cells, and are no choice.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Choices: u8 {
        /// It computed with undefined bits, or froze them or poison.
        const UNDEF = 1;
        /// It made a NaN, whose sign and payload are open, or chose between two zeros.
        const NAN = 2;
        /// It met fast-math flags, or a function whose last bits are open.
        const FAST_MATH = 4;
        /// It looked at the address of an object.
        const ADDRESS = 8;
    }
}

impl Choices {
    #[inline(always)]
    pub(crate) fn set_if(&mut self, choice: Self, is_made: bool) {
        if is_made {
            *self |= choice;
        }
    }
}

/// One run of a module. A clone goes on by itself, but shares the lowered code.
#[derive(Clone)]
pub struct Machine<'m> {
    pub(crate) module: &'m Module,
    pub(crate) program: Rc<Program<'m>>,
    pub(crate) limits: Limits,
    pub(crate) memory: Memory,
    pub(crate) library: Library,
    pub(crate) frames: Vec<Frame>,
    /// For each mode of access, the oldest first.
    pub(crate) guards: [Vec<Guard>; 3],
    /// Whether a guard has let something pass that may be against its terms.
    pub(crate) has_doubtful_access: bool,
    pub(crate) registers: Vec<Cell>,
    pub(crate) scratch: Vec<Cell>,
    pub(crate) edge_counts: Vec<u64>,
    pub(crate) steps: u64,
    /// What instructions cost beyond their one step.
    surcharge: u64,
    pub(crate) pause_at: u64,
    pub(crate) choices: Choices,
    /// Set while a constant is worked out, which has no place of its own.
    pub(crate) is_folding: bool,
    ending: Option<Ending>,
}

impl<'m> Machine<'m> {
    /// The module must be valid.
    pub fn new(module: &'m Module, limits: Limits) -> Self {
        Self::with_layout(module, DataLayout::for_target(module), limits)
    }

    /// The same with another layout than the one that LLVM's optimiser takes.
    pub fn with_layout(module: &'m Module, layout: DataLayout, limits: Limits) -> Self {
        Self::over(Rc::new(Program::new(module, layout)), limits)
    }

    /// Another that has not started.
    pub fn fresh(&self) -> Self {
        Self::over(self.program.clone(), self.limits)
    }

    /// Becomes again like `start`, a machine that has not started and of which this is a clone. That is far cheaper
    /// than another clone. Only the counts of edges run on.
    pub fn rewind(&mut self, start: &Self) {
        self.memory.rewind(&start.memory);
        self.library.clone_from(&start.library);
        self.frames.clear();
        self.registers.clear();
        self.release_guards();
        (self.steps, self.surcharge, self.choices) = (start.steps, start.surcharge, start.choices);
        (self.has_doubtful_access, self.ending) = (false, start.ending.clone());
    }

    fn over(program: Rc<Program<'m>>, limits: Limits) -> Self {
        let module = program.module;
        let pointers = module.types.ids().map(|ty| program.lane(ty)).filter(|lane| lane.class == Class::Pointer);
        let mut machine = Self {
            module,
            memory: Memory::new(pointers.map(|lane| lane.width).min().unwrap_or(64)),
            program,
            // No allocator gives more than half the addresses at once.
            limits: Limits { memory: limits.memory.min(isize::MAX as u64 / 4), ..limits },
            library: Library::default(),
            frames: Vec::new(),
            guards: Default::default(),
            has_doubtful_access: false,
            registers: Vec::new(),
            scratch: Vec::new(),
            edge_counts: Vec::new(),
            steps: 0,
            surcharge: 0,
            pause_at: 0,
            choices: Choices::empty(),
            is_folding: false,
            ending: None,
        };
        machine.attempt(Self::place_globals);
        machine
    }

    /// How values of a type are held. `None` if they cannot be.
    pub fn form(&self, ty: TypeId) -> Option<Form> {
        self.program.form(ty).ok()
    }

    /// The value of a constant of the module.
    pub fn value_of(&mut self, constant: ConstId) -> Option<Value> {
        self.ending.is_none().then(|| self.constant(constant).ok())?
    }

    /// An object for an argument to point to.
    pub fn new_object(&mut self, bytes: &[u8], align: u64) -> Option<Cell> {
        let pointer = self.allocate(Kind::Argument, bytes.len() as u64, align).ok()?;
        self.memory[pointer.mark].bytes.set_plain(0, bytes);
        Some(pointer)
    }

    /// An argument for a parameter, from a constant of another module whose globals stand for those of the same name
    /// here. For a pointer, anything else is put in a new object. The error is a sentence for the user.
    pub fn argument(&mut self, ty: TypeId, other: &Module, constant: ConstId) -> std::result::Result<Value, String> {
        let form = self.program.form(ty).map_err(|stop| stop.into_message())?;
        let mut there = Machine::with_layout(other, self.program.layout.clone(), self.limits);
        let mut value = there.value_of(constant).filter(|_| self.ending.is_none()).ok_or("it cannot be worked out")?;
        for cell in &mut value.cells {
            if let Some(object) = there.memory.source(*cell)
                && let Kind::Variable(global) | Kind::Function(global) = object.kind
            {
                let name = other.spelling_of(other.globals[global].name);
                let here = self.module.globals.iter().find(|(_, global)| self.module.spelling_of(global.name) == name);
                let missing = || format!("the module has no `{}`", other.describe_global(global));
                let address = here.and_then(|(_, global)| self.value_of(global.address)).ok_or_else(missing)?;
                *cell = address.cell().offset(cell.bits.wrapping_sub(object.address));
            }
        }
        if form.lane == value.form.lane && form.cells == value.form.cells {
            let lanes = |machine: &Machine<'_>, form| -> Vec<_> {
                machine.program.leaves(form).iter().map(|leaf| (leaf.form.lane, leaf.form.cells)).collect()
            };
            if lanes(self, form) == lanes(&there, value.form) {
                return Ok(Value { form, ..value });
            }
        }
        if !form.is_word() || form.lane.class != Class::Pointer {
            return Err(format!("the parameter has the type `{}`", self.module.describe_type(ty)));
        }
        let size = there.program.stride(value.form.ty).map_err(|stop| stop.into_message())?;
        let staged = there.allocate(Kind::Argument, size, 1).map_err(|stop| stop.into_message())?;
        there.encode(staged.mark, 0, &value);
        let align = there.program.object_align(value.form.ty, None).max(64);
        let pointer = self.allocate(Kind::Argument, size, align).or(Err("it is larger than the limit on memory"))?;
        self.memory[pointer.mark].bytes = std::mem::take(&mut there.memory[staged.mark].bytes);
        Ok(Value { form, cells: [pointer][..].into() })
    }

    /// The `argc`, `argv` and `envp` of a program that has no arguments, as far as `function` takes them.
    pub fn main_arguments(&mut self, function: GlobalId) -> Option<Vec<Value>> {
        let params = &self.module.globals[function].body()?.args;
        let forms =
            params.iter().map(|param| self.form(param.ty).filter(|form| form.is_word())).collect::<Option<Vec<_>>>()?;
        let classes = [Class::Int, Class::Pointer, Class::Pointer];
        (forms.len() <= 3 && forms.iter().zip(classes).all(|(form, class)| form.lane.class == class)).then_some(())?;
        if forms.is_empty() {
            return Some(Vec::new());
        }
        let lane = self.pointer_form().lane;
        let name = self.allocate_bytes(Kind::Library("the program's name"), b"program\0").ok()?;
        let list = self.allocate_bytes(Kind::Library("`argv`"), &vec![0; 2 * lane.bytes() as usize]).ok()?;
        self.write_word(list, lane.width, name).ok()?;
        let cells = [Cell::new(1), list, list.offset(lane.bytes())];
        Some(forms.into_iter().zip(cells).map(|(form, cell)| Value { form, cells: [cell][..].into() }).collect())
    }

    /// Makes ready to run the constructors, then `entry`, then what is registered for the exit.
    pub fn start(&mut self, entry: GlobalId, arguments: Vec<Value>) {
        self.attempt(|machine| {
            let task = machine.program_task(entry, arguments)?;
            machine.begin_task(task)
        });
    }

    /// Makes ready to run one function and nothing else.
    pub fn start_call(&mut self, function: GlobalId, arguments: Vec<Value>) {
        self.attempt(|machine| machine.begin_task(Task::lone_call(machine.address_of(function), arguments)));
    }

    /// Before the first step of a call, how much of its arguments is poison now that the parameters' attributes have
    /// been applied. `None` if they made the call undefined.
    pub fn poison_in_arguments(&self) -> Option<usize> {
        let frame = self.frames.last().filter(|_| self.ending.is_none())?;
        let cells = frame.code.params.iter().flat_map(|&param| self.cells_in(frame, param));
        Some(cells.filter(|cell| cell.is_poison()).count())
    }

    /// Goes on for about as long as `steps` plain instructions take: for one instruction at least, and `steps` at most.
    pub fn run(&mut self, steps: u64) -> Pause {
        let mut pause = Pause::OutOfSteps;
        self.attempt(|machine| {
            let left = machine.limits.steps.saturating_sub(machine.steps + machine.surcharge);
            if left == 0 {
                return Err(fault(
                    &fault::LIMIT,
                    format!("the run reached its limit of {} steps", machine.limits.steps),
                ));
            }
            machine.pause_at = machine.steps.saturating_add(steps.min(left));
            match machine.run_steps() {
                Err(stop) if matches!(*stop, Stop::NeedsInput) => {
                    (machine.steps, pause) = (machine.steps - 1, Pause::NeedsInput);
                    Ok(())
                }
                result => result,
            }
        });
        if self.ending.is_some() { Pause::Ended } else { pause }
    }

    /// Runs to the end, with no more input than has been given.
    pub fn finish(&mut self) -> &Ending {
        self.close_input();
        while self.run(u64::MAX) != Pause::Ended {}
        self.ending.as_ref().expect("it has ended")
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How many instructions have run, `phi`s apart.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The same, with what counts as several.
    pub fn cost(&self) -> u64 {
        self.steps + self.surcharge
    }

    pub fn choices(&self) -> Choices {
        self.choices
    }

    /// The instruction that runs next, or that ended the run.
    #[inline]
    pub fn site(&self) -> Option<Site> {
        self.frames.last().map(Frame::site)
    }

    /// The current instruction of each frame, the outermost first.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Site> + ExactSizeIterator {
        self.frames.iter().map(Frame::site)
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if self.ending.is_none()
            && let Err(stop) = action(self)
        {
            self.ending = Some(self.conclude(*stop));
        }
    }

    fn conclude(&self, stop: Stop) -> Ending {
        let (outcome, status, mut finding) = match stop {
            Stop::Finished { status, result } => {
                return Ending { outcome: Outcome::Finished, status, result, finding: None };
            }
            Stop::NeedsInput => return self.conclude(*fault::unsupported("a read of standard input from the library")),
            Stop::Abort(finding, status) => (Outcome::Finished, Some(status), finding),
            Stop::Fault(finding) if std::ptr::eq(finding.rule, &fault::LIMIT) => (Outcome::Stopped, None, finding),
            Stop::Fault(finding) if std::ptr::eq(finding.rule, &fault::UNSUPPORTED) => {
                (Outcome::Unsupported, None, finding)
            }
            Stop::Fault(finding) => (Outcome::Undefined, None, finding),
        };
        if let Some(site) = self.site() {
            finding.labels.insert(0, (site.into(), String::new()));
        }
        if let Some(caller) = self.stack().nth_back(1) {
            finding.at(caller, "called from here");
        }
        for (depth, site) in self.stack().rev().take(LISTED_CALLS).enumerate() {
            let source = self.source_place(site).map_or(String::new(), |source| format!(" at {source}"));
            let relation = if depth == 0 { "in" } else { "called from" };
            finding.note(format!("{relation} `{}`{source}", self.function_name(site.function)));
        }
        if self.frames.len() > LISTED_CALLS {
            finding.note(format!("and {} more calls", self.frames.len() - LISTED_CALLS));
        }
        Ending { outcome, status, result: None, finding: Some(finding) }
    }

    /// Counts work that takes as long as some steps, so that the limit and a pause both come in time.
    #[inline(always)]
    pub(crate) fn charge(&mut self, steps: u64) {
        self.surcharge += steps;
        self.pause_at = self.pause_at.saturating_sub(steps);
    }

    #[inline(always)]
    pub(crate) fn charge_bytes(&mut self, bytes: u64) {
        self.charge(bytes / 16);
    }

    #[inline]
    pub(crate) fn check_room(&self, bytes: u64) -> Result<()> {
        let used = self.memory.used + size_of_val(&self.registers[..]) as u64;
        if used.saturating_add(bytes) <= self.limits.memory {
            return Ok(());
        }
        let message = format!("the run reached its limit of {} bytes of memory", self.limits.memory);
        Err(fault(&fault::LIMIT, message).note(format!("it holds {used} and needs {bytes} more")))
    }

    pub(crate) fn pointer_form(&self) -> Form {
        Form { ty: TypeId::PTR, lane: self.program.lane(TypeId::PTR), cells: 1 }
    }

    pub(crate) fn pointer_value(&self, cell: Cell) -> Value {
        Value { form: self.pointer_form(), cells: [cell][..].into() }
    }
}
