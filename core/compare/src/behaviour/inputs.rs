//! The arguments that a function is tried on.

use std::fmt::Write;

use irlens_llvm::ir::{
    AttrKind, AttrSlot, ConstId, ConstKind, FloatKind, GlobalId, Module, Type, TypeId, Value as Operand,
};
use irlens_run::{Cell, Class, Form, Lane, Machine, Notation, Value};
use smallvec::SmallVec;

/// How many scalars the parameters of a function may have.
const MAX_LANES: usize = 512;
const MAX_WIDTH: u32 = 4096;
/// How many of the functions' own constants are tried.
const MAX_CONSTANTS: usize = 256;
/// The size of what a pointer points to, unless it is promised to be larger.
const OBJECT_BYTES: u64 = 64;
const MAX_OBJECT_BYTES: u64 = 4096;

/// A part for each scalar of the parameters, in order.
pub type Input = Vec<Part>;

#[derive(Clone, PartialEq)]
pub enum Part {
    Poison,
    /// The lowest word first.
    Bits(SmallVec<[u64; 2]>),
    /// A pointer to an object of its own.
    Object(Vec<u8>),
}

/// A scalar of a parameter.
struct Slot {
    lane: Lane,
    parameter: usize,
    /// If it is a whole parameter and a pointer, the size of its object.
    object: Option<u64>,
    /// Whether either version looks at it.
    is_used: bool,
}

/// All inputs that both versions of a function take.
pub struct Space {
    slots: Vec<Slot>,
    /// For each version, of each parameter.
    forms: [Vec<Form>; 2],
    /// The constants in both versions.
    constants: Vec<(Class, [u64; 2])>,
}

impl Space {
    /// The error says why they cannot be given the same arguments.
    pub fn new(
        modules: [&Module; 2],
        machines: &[Machine<'_>; 2],
        functions: [GlobalId; 2],
    ) -> Result<Self, &'static str> {
        const UNSUITABLE: &str = "irlens cannot make up values of its parameters' types";
        let mut space = Self { slots: Vec::new(), forms: Default::default(), constants: Vec::new() };
        let mut signatures = Vec::new();
        for side in [0, 1] {
            let (module, machine, global) = (modules[side], &machines[side], &modules[side].globals[functions[side]]);
            let (body, function) = global.body().zip(global.function()).ok_or("it has no body")?;
            let result = module.signature(global.value_type).ok_or(UNSUITABLE)?.result;
            let mut signature = vec![lanes(module, machine, result).ok_or(UNSUITABLE)?];
            for (index, argument) in body.args.iter().enumerate() {
                space.forms[side].push(machine.form(argument.ty).ok_or(UNSUITABLE)?);
                signature.push(lanes(module, machine, argument.ty).ok_or(UNSUITABLE)?);
                let attributes = module.attrs(function.attributes, AttrSlot::Param(index as u32));
                let is_used = !attributes.items().is_empty() || body.operands.contains(&Operand::arg(index as u32));
                let promised =
                    [AttrKind::Dereferenceable, AttrKind::DereferenceableOrNull].map(|kind| attributes.int(kind));
                let size = promised.into_iter().flatten().fold(OBJECT_BYTES, u64::max).min(MAX_OBJECT_BYTES);
                let object = matches!(module.ty(argument.ty), Type::Pointer { .. }).then_some(size);
                if side == 0 {
                    space.slots.extend(signature[index + 1].iter().map(|&lane| Slot {
                        lane,
                        parameter: index,
                        object,
                        is_used,
                    }));
                }
                space.slots.iter_mut().filter(|slot| slot.parameter == index).for_each(|slot| slot.is_used |= is_used);
                (space.slots.len() <= MAX_LANES).then_some(()).ok_or(UNSUITABLE)?;
            }
            signatures.push(signature);
            body.operands.iter().filter_map(|operand| operand.as_const()).for_each(|id| space.add_constant(module, id));
        }
        if signatures[0] == signatures[1] { Ok(space) } else { Err("its signature has changed") }
    }

    fn add_constant(&mut self, module: &Module, id: ConstId) {
        for &id in module.constant_operands(id).iter().take(MAX_LANES).chain([&id]) {
            let constant = match (module.constants[id].kind, module.ty(module.constants[id].ty), module.signed(id)) {
                (ConstKind::Float { low, high }, Type::Float(kind), _) => (Class::Float(kind), [low, high]),
                (.., Some(value)) => (Class::Int, [value as u64, (value >> 63) as u64]),
                _ => continue,
            };
            if self.constants.len() < MAX_CONSTANTS && !self.constants.contains(&constant) {
                self.constants.push(constant);
            }
        }
    }

    /// How many inputs there are, if they can be counted.
    pub fn size(&self) -> Option<u64> {
        self.slots.iter().try_fold(1u64, |size, slot| size.checked_mul(slot.size()?))
    }

    /// One of [`Self::size`] inputs.
    pub fn nth(&self, mut index: u64) -> Input {
        let part = |slot: &Slot| {
            let size = slot.size().unwrap_or(1);
            let digit = index % size;
            index /= size;
            if slot.is_used && digit == size - 1 { Part::Poison } else { slot.number(digit as i128) }
        };
        self.slots.iter().map(part).collect()
    }

    /// The same for the same seed. Edge values, the functions' constants and equal arguments are favoured.
    pub fn sample(&self, seed: u64) -> Input {
        let mut random = Random(seed << 32);
        // Random bits hardly ever satisfy a precondition, so some inputs have none. Few have poison.
        let (kinds, has_poison) = ([3, 6, 8, 12][random.below(4)], seed % 8 == 7);
        let mut input: Input = Vec::new();
        for slot in &self.slots {
            let earlier = random.below(input.len().max(1));
            input.push(match (slot.lane.class, slot.object) {
                _ if !slot.is_used => slot.number(0),
                _ if has_poison && random.below(self.slots.len().max(2)) == 0 => Part::Poison,
                (Class::Pointer, Some(size)) if random.below(8) > 0 => self.object(size, kinds, &mut random),
                (Class::Pointer, _) => slot.number(0),
                _ if earlier < input.len() && self.slots[earlier].lane == slot.lane && random.below(5) == 0 => {
                    input[earlier].clone()
                }
                (Class::Float(kind), _) => slot.number(self.float(kind, kinds, &mut random) as i128),
                _ => self.integer(slot, kinds, &mut random),
            });
        }
        input
    }

    fn constant(&self, class: Class, random: &mut Random) -> Option<u128> {
        let mut suitable = self.constants.iter().filter(|(other, _)| *other == class);
        let &(_, [low, high]) = suitable.nth(random.below(suitable.clone().count().max(1)))?;
        Some(u128::from(high) << 64 | u128::from(low))
    }

    fn integer(&self, slot: &Slot, kinds: usize, random: &mut Random) -> Part {
        let (width, nudge) = (slot.lane.width, [0, 0, 1, -1][random.below(4)]);
        let power = |exponent: u32, less: bool| {
            let word = |low: u32| match exponent.checked_sub(low) {
                Some(bit @ ..64) => (1 << bit) - u64::from(less),
                Some(_) if less => u64::MAX,
                _ => 0,
            };
            Part::Bits((0..width).step_by(64).map(word).collect())
        };
        let constant = self.constant(Class::Int, random).unwrap_or(0) as i128;
        match random.below(kinds) {
            0 => slot.number(random.below(5) as i128 - 2),
            1 => slot.number(random.below(17) as i128),
            2 => slot.number(constant.wrapping_add(nudge)),
            3 => power(width - 1, random.below(2) == 0),
            4 => slot.number(i128::from(width) - random.below(3) as i128),
            5 => slot.number(constant.wrapping_neg().wrapping_add(nudge)),
            6 => power(random.below(width as usize) as u32, random.below(2) == 0),
            7 => slot.number(i128::from(random.next() as i64 >> random.below(64))),
            _ => slot.cut((0..width).step_by(64).map(|_| random.next())),
        }
    }

    fn float(&self, kind: FloatKind, kinds: usize, random: &mut Random) -> u128 {
        // A double-double is given as its first double alone.
        let (exponent_bits, fraction_bits) = kind.format().field_widths();
        let (top, full) = ((1u128 << exponent_bits) - 1, (1u128 << fraction_bits) - 1);
        let (one, noise) = (top / 2, (u128::from(random.next()) << 64 | u128::from(random.next())) & full);
        let (exponent, fraction) = match (random.below(kinds), self.constant(Class::Float(kind), random)) {
            (2, Some(constant)) => return constant,
            (0, _) => (0, 0),
            (1 | 2, _) => (one - 1 + random.below(5) as u128, noise >> (fraction_bits - 2) << (fraction_bits - 2)),
            (3, _) => (top, 0),
            (4, _) => (top, 1 << (fraction_bits - 1)),
            (5, _) => [(0, 1), (1, 0), (top - 1, full)][random.below(3)],
            (6..9, _) => ((one - 8 + random.below(72) as u128).min(top - 1), noise),
            _ => (random.below(top as usize) as u128, noise),
        };
        let head = (random.below(2) as u128) << exponent_bits | exponent;
        // Only x87 writes out the leading one.
        let head = if kind == FloatKind::X87 { head << 1 | u128::from(exponent != 0) } else { head };
        head << fraction_bits | fraction
    }

    /// Filled with integers of one size.
    fn object(&self, size: u64, kinds: usize, random: &mut Random) -> Part {
        let stride = 1 << random.below(4);
        let slot = Slot {
            lane: Lane { class: Class::Int, width: 8 * stride as u32 },
            parameter: 0,
            object: None,
            is_used: true,
        };
        let element = || match self.integer(&slot, kinds, random) {
            Part::Bits(words) => words[0].to_le_bytes().into_iter().take(stride),
            _ => [0; 8].into_iter().take(stride),
        };
        Part::Object(std::iter::repeat_with(element).flatten().take(size as usize).collect())
    }

    /// The input with something plainer in the place of one part, the plainest first.
    pub fn plainer(&self, input: &Input, at: usize) -> impl Iterator<Item = Input> + use<> {
        let slot = &self.slots[at];
        let parts = match &input[at] {
            Part::Object(bytes) => {
                let lengths = [1, 4, 8, 16].into_iter().filter(|&length| length < bytes.len());
                lengths.flat_map(|length| [vec![0; length], bytes[..length].to_vec()]).map(Part::Object).collect()
            }
            _ if slot.lane.class == Class::Int => [0, 1, -1, 2].map(|number| slot.number(number)).into(),
            _ => vec![slot.number(0)],
        };
        let (input, current) = (input.clone(), input[at].clone());
        parts.into_iter().take_while(move |part| *part != current).map(move |part| {
            let mut input = input.clone();
            input[at] = part;
            input
        })
    }

    /// The arguments for one version, with their objects made in its machine.
    pub fn arguments(&self, side: usize, machine: &mut Machine<'_>, input: &Input) -> Option<Vec<Value>> {
        let mut values: Vec<_> =
            self.forms[side].iter().map(|&form| Value { form, cells: Default::default() }).collect();
        for (slot, part) in self.slots.iter().zip(input) {
            let cells = &mut values[slot.parameter].cells;
            match part {
                Part::Poison => cells.extend(std::iter::repeat_n(Cell::POISON, slot.lane.cells())),
                Part::Bits(words) => cells.extend(words.iter().copied().map(Cell::new)),
                Part::Object(bytes) => {
                    cells.push(machine.new_object(bytes, OBJECT_BYTES)?);
                }
            }
        }
        values.iter().all(|value| value.cells.len() == value.form.cells).then_some(values)
    }

    /// The positions of the parameters that point to an object.
    pub fn objects(&self, input: &Input) -> impl Iterator<Item = usize> {
        self.slots.iter().zip(input).filter(|(_, part)| matches!(part, Part::Object(_))).map(|(slot, _)| slot.parameter)
    }

    pub fn show(&self, machine: &Machine<'_>, input: &Input) -> Vec<String> {
        let mut machine = machine.clone();
        let values = self.arguments(0, &mut machine, input).unwrap_or_default();
        let mut shown: Vec<_> =
            values.iter().map(|value| machine.show_typed(value, Notation::Constant, 1 << 20)).collect();
        for (slot, part) in self.slots.iter().zip(input) {
            if let Part::Object(bytes) = part {
                let mut text = format!("[{} x i8] c\"", bytes.len());
                bytes.iter().for_each(|byte| _ = write!(text, "\\{byte:02X}"));
                shown[slot.parameter] = text + "\"";
            }
        }
        shown
    }
}

impl Slot {
    /// How many values are worth trying, if they can be counted.
    fn size(&self) -> Option<u64> {
        match self.lane.class {
            _ if !self.is_used => Some(1),
            Class::Int | Class::Float(_) => Some(1u64.checked_shl(self.lane.width)? + 1),
            _ => None,
        }
    }

    /// Wrapped or sign-extended.
    fn number(&self, value: i128) -> Part {
        self.cut((0..self.lane.width).step_by(64).map(|low| (value >> low.min(127)) as u64))
    }

    fn cut(&self, words: impl Iterator<Item = u64>) -> Part {
        let masks = (0..self.lane.width).step_by(64).map(|low| u64::MAX >> 64u32.saturating_sub(self.lane.width - low));
        Part::Bits(words.zip(masks).map(|(word, mask)| word & mask).collect())
    }
}

/// The scalars of a type, in order. `None` if there are too many, or one has no values that can be made up.
pub fn lanes(module: &Module, machine: &Machine<'_>, ty: TypeId) -> Option<Vec<Lane>> {
    let (mut lanes, mut pending) = (Vec::new(), vec![ty]);
    for _ in 0..4 * MAX_LANES {
        let Some(ty) = pending.pop() else { return Some(lanes) };
        let repeat = |element, len: u64| (len <= MAX_LANES as u64).then(|| std::iter::repeat_n(element, len as usize));
        match module.ty(ty) {
            Type::Void => {}
            Type::Array { len, element } => pending.extend(repeat(element, len)?),
            Type::Vector { len, element, scalable: false } => pending.extend(repeat(element, len.into())?),
            Type::Int(..=MAX_WIDTH) | Type::Float(_) | Type::Pointer { .. } => lanes.push(machine.form(ty)?.lane),
            _ => pending.extend(module.fields(ty)?.iter().rev()),
        }
    }
    None
}

/// SplitMix64, which gives the same numbers on every machine.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }
}
