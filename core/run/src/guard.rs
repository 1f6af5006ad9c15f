//! What a call promises not to do to memory: `memory(…)`, `readonly` and their kin, `nofree` and `tail`.
//!
//! Each such call in progress has a guard. An object remembers the newest guard that it has passed, so only its first
//! access in a call is looked at, and what the call allocates is its own.

use std::ops::RangeInclusive;

use irlens_llvm::ir::{self, AttrKind, Attrs, Entity, Flags, GlobalId, Opcode, Part, Place, ValueKind};
use smallvec::SmallVec;

use crate::fault::{self, Result, Stop, fault};
use crate::lower::{Code, Contract, Inst};
use crate::memory::{Kind, Mode, Object};
use crate::{Cell, Class, Machine};

/// How many guards one access is held to, so that deep recursion does not take quadratic time.
const MAX_CHECKED: usize = 64;
/// The id of no object, which here stands for the streams.
const OUTSIDE: u32 = 0;

/// A bit for each [`Mode`] that is ruled out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Ban(u8);

impl Ban {
    /// What `readnone`, `readonly`, `writeonly` and `nofree` say, of a function or a parameter.
    pub fn of(attrs: Attrs<'_>) -> Self {
        use AttrKind::*;
        let kinds = [(ReadNone, 3), (WriteOnly, 1), (ReadOnly, 2), (NoFree, 4)];
        Self(kinds.into_iter().filter(|&(kind, _)| attrs.has(kind)).fold(0, |all, (_, bits)| all | bits))
    }

    fn has(self, mode: Mode) -> bool {
        self.0 >> mode as u8 & 1 != 0
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// What both rule out.
    fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What a function or call rules out, for each part of memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bans {
    arguments: Ban,
    others: Ban,
    outside: Ban,
    /// For some part or parameter.
    anywhere: Ban,
}

impl Bans {
    pub fn new(attrs: Attrs<'_>, params: impl Iterator<Item = Ban>, is_variadic: bool) -> Self {
        use AttrKind::*;
        let part = |name: &str, excluded_by: &[AttrKind]| {
            let position = ir::MEMORY_LOCATIONS.iter().position(|&other| other == name).unwrap_or(0);
            let allowed = attrs.int(Memory).map_or(3, |accesses| accesses >> (2 * position));
            let allowed = if excluded_by.iter().any(|&kind| attrs.has(kind)) { 0 } else { allowed };
            Ban(!allowed as u8 & 3).and(Ban::of(attrs))
        };
        let arguments = part("argmem", &[InaccessibleMemOnly]);
        let others = part("", &[ArgMemOnly, InaccessibleMemOnly, InaccessibleMemOrArgMemOnly]);
        // A guard does not know what the variadic arguments point to.
        let others = if is_variadic { others.shared_with(arguments) } else { others };
        let outside = part("inaccessiblemem", &[ArgMemOnly]).shared_with(others);
        Self { arguments, others, outside, anywhere: params.fold(arguments.and(others), Ban::and) }
    }
}

#[derive(Clone)]
pub(crate) struct Guard {
    serial: u64,
    /// The position of the callee's frame.
    depth: usize,
    terms: Terms,
}

#[derive(Clone)]
enum Terms {
    /// With the addresses of the caller's part of the stack.
    Tail(RangeInclusive<u64>),
    Attributes {
        /// `None` if it is the call that has them.
        function: Option<GlobalId>,
        bans: Bans,
        arguments: SmallVec<[Argument; 2]>,
    },
}

#[derive(Clone, Copy)]
struct Argument {
    index: u32,
    object: u32,
    ban: Ban,
}

enum Verdict {
    Allowed,
    /// It depends on which of several pointers to the object the access is based on, or on who can tell.
    Doubtful,
    /// With the argument that it went through.
    Forbidden(Option<u32>),
}

impl Machine<'_> {
    /// Holds the newest frame to what its function says, or else to what its call says.
    #[inline]
    pub(crate) fn guard_frame(&mut self, code: &Code, call: Option<&Contract>) {
        let contract = call.unwrap_or(&code.contract);
        if contract.bans.anywhere != Ban::default() {
            self.guard_attributes(code, contract, call.is_none().then_some(code.function));
        }
    }

    fn guard_attributes(&mut self, code: &Code, contract: &Contract, function: Option<GlobalId>) {
        let (bans, mut arguments) = (contract.bans, SmallVec::<[Argument; 2]>::new());
        for ((param, promise), index) in code.params.iter().zip(&contract.params).zip(0..) {
            // A call speaks of the memory that it passes, and not of the callee's copy.
            let is_copy = function.is_none() && promise.by_value.is_some();
            let ban = if is_copy { Ban::default() } else { bans.arguments.and(promise.ban) };
            let cells = self.cells_in(self.frame(), *param).iter();
            let pointers = cells.filter(|cell| cell.mark != 0 || param.form.lane.class == Class::Pointer);
            let objects = pointers.filter_map(|&pointer| self.memory.target(pointer));
            arguments.extend(objects.map(|object| Argument { index, object: object.id, ban }));
        }
        for mode in Mode::ALL.into_iter().filter(|&mode| bans.anywhere.has(mode)) {
            let outer = self.memory.newest_guard[mode as usize];
            let terms = Terms::Attributes { function, bans, arguments: arguments.clone() };
            let serial = self.push_guard(mode, self.frames.len() - 1, terms);
            // Most accesses are of these, and need not leave the short cuts.
            if arguments.iter().all(|argument| !argument.ban.has(mode)) {
                for argument in &arguments {
                    let passed = &mut self.memory[argument.object].passed_guard[mode as usize];
                    *passed = if *passed >= outer { serial } else { *passed };
                }
            }
        }
    }

    /// The addresses that a call, which is about to be made, must leave alone if it is marked `tail`.
    #[inline]
    pub(crate) fn tail_ban(&self, call: &Inst) -> Option<RangeInclusive<u64>> {
        call.operation.flags.intersects(Flags::TAIL | Flags::MUSTTAIL).then_some(())?;
        let own = &self.memory.stack[self.frame().stack_len..];
        Some(self.memory[*own.first()?].address..=self.memory[*own.last()?].address)
    }

    pub(crate) fn guard_tail(&mut self, depth: usize, addresses: RangeInclusive<u64>) {
        for mode in [Mode::Read, Mode::Write] {
            self.push_guard(mode, depth, Terms::Tail(addresses.clone()));
        }
    }

    fn push_guard(&mut self, mode: Mode, depth: usize, terms: Terms) -> u64 {
        self.memory.guard_count += 1;
        let serial = self.memory.guard_count;
        self.memory.newest_guard[mode as usize] = serial;
        self.guards[mode as usize].push(Guard { serial, depth, terms });
        serial
    }

    /// Drops the guards of calls that have ended.
    #[inline]
    pub(crate) fn release_guards(&mut self) {
        for (guards, newest) in self.guards.iter_mut().zip(&mut self.memory.newest_guard) {
            while guards.pop_if(|guard| guard.depth >= self.frames.len()).is_some() {
                *newest = guards.last().map_or(0, |guard| guard.serial);
            }
        }
    }

    pub(crate) fn admit_output(&mut self) -> Result<()> {
        self.admit(OUTSIDE, Mode::Write)
    }

    /// Holds an access of an object to the guards that it has not passed yet.
    pub(crate) fn admit(&mut self, id: u32, mode: Mode) -> Result<()> {
        let (object, mut is_doubtful) = (&self.memory[id], false);
        let guards = self.guards[mode as usize].iter().rev();
        let mut guards = guards.take_while(|guard| guard.serial > object.passed_guard[mode as usize]);
        for guard in guards.by_ref().take(MAX_CHECKED) {
            match self.verdict(guard, object, mode) {
                Verdict::Allowed => {}
                Verdict::Doubtful => is_doubtful = true,
                Verdict::Forbidden(argument) => return Err(self.breach(guard, object, mode, argument)),
            }
        }
        self.has_doubtful_access |= is_doubtful || guards.next().is_some();
        self.memory[id].passed_guard[mode as usize] = self.memory.guard_count;
        Ok(())
    }

    fn verdict(&self, guard: &Guard, object: &Object, mode: Mode) -> Verdict {
        let (bans, arguments) = match &guard.terms {
            Terms::Tail(addresses) if addresses.contains(&object.address) => return Verdict::Forbidden(None),
            Terms::Tail(_) => return Verdict::Allowed,
            Terms::Attributes { bans, arguments, .. } => (bans, arguments),
        };
        // What may be written may also be read, as long as the caller cannot tell.
        let by_ban = |ban: Ban, argument| match mode {
            _ if !ban.has(mode) => Verdict::Allowed,
            Mode::Read if !ban.has(Mode::Write) => Verdict::Doubtful,
            _ => Verdict::Forbidden(argument),
        };
        let mut ways = arguments.iter().filter(|argument| argument.object == object.id);
        match (object.kind, ways.clone().next()) {
            _ if object.id == OUTSIDE => by_ban(bans.outside, None),
            (Kind::Library(_) | Kind::VariadicArguments, _) => Verdict::Allowed,
            _ if object.is_constant() => Verdict::Allowed,
            (_, None) => by_ban(bans.others, None),
            _ if ways.clone().all(|way| !way.ban.has(mode)) => Verdict::Allowed,
            (kind, Some(first)) => {
                let has_no_other_way = bans.others.has(mode) || kind == Kind::Argument && guard.depth == 0;
                let is_only = has_no_other_way && ways.clone().count() == 1;
                let index = if is_only { Some(first.index) } else { self.based_on(object.id, guard.depth) };
                match ways.find(|way| Some(way.index) == index).map(|way| by_ban(way.ban, index)) {
                    Some(forbidden @ Verdict::Forbidden(_)) => forbidden,
                    _ => Verdict::Doubtful,
                }
            }
        }
    }

    /// The parameter of a frame from which the current instruction's one pointer to an object comes, if only offsets,
    /// casts and calls lie between.
    fn based_on(&self, object: u32, depth: usize) -> Option<u32> {
        let frames = self.frames.get(depth..).filter(|frames| frames.len() <= MAX_CHECKED)?;
        let top = frames.last()?;
        let points_there = |cell: &Cell| self.memory.target(*cell).is_some_and(|target| target.id == object);
        let operands = top.inst().operands.iter().enumerate();
        let mut found = operands.filter(|(_, operand)| self.cells_in(top, **operand).iter().any(points_there));
        let mut position = found.next().filter(|_| found.next().is_none())?.0;
        for (level, frame) in frames.iter().enumerate().rev() {
            let body = self.module.globals[frame.code.function].body()?;
            let mut value = *body.operands_of(&body.insts.items()[frame.pc]).get(position)?;
            while let Some(inst) = value.as_inst().map(|id| &body.insts[id]) {
                matches!(inst.opcode, Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast).then_some(())?;
                value = body.operands_of(inst)[0];
            }
            let ValueKind::Arg(index) = value.kind() else { return None };
            (level == 0 || !frame.serves_task).then_some(())?;
            position = index as usize + 1;
        }
        Some(position as u32 - 1)
    }

    #[cold]
    fn breach(&self, guard: &Guard, object: &Object, mode: Mode, argument: Option<u32>) -> Box<Stop> {
        let access = match object.id {
            OUTSIDE => "output".to_owned(),
            _ => format!("{} {}", mode.phrase(), self.name_object(object)),
        };
        let call = guard.depth.checked_sub(1).map(|caller| Place::from(self.frames[caller].site()));
        let (message, place) = match guard.terms {
            Terms::Tail(_) => (format!("{access} in a `tail` call, which may not touch its caller's stack"), call),
            Terms::Attributes { function, .. } => {
                let owner = function.map_or("the call".to_owned(), |it| format!("`{}`", self.function_name(it)));
                let way = argument.map_or(String::new(), |index| format!(" through argument {}", index + 1));
                let place = function.map(|function| Entity::Global(function).part(Part::Name)).or(call);
                (format!("{access}{way}, which the attributes of {owner} rule out"), place)
            }
        };
        let is_elsewhere = guard.depth < self.frames.len();
        fault(&fault::BROKEN_PROMISE, message).at(place.filter(|_| is_elsewhere), "promised here")
    }
}
