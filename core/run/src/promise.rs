//! What attributes and metadata promise about a value, and what comes of breaking it.

use irlens_llvm::ir::{AttrKind, AttrValue, Attrs, ConstId, Inst, Md, TypeId};

use crate::eval::float;
use crate::fault::{self, Result, fault};
use crate::guard::Ban;
use crate::memory::State;
use crate::value::join;
use crate::{Cell, Class, Form, Machine, Value};

#[derive(Clone, Default)]
pub(crate) struct Promise {
    noundef: bool,
    /// Most values have nothing but `noundef`.
    terms: Option<Box<Terms>>,
    /// The type and alignment of the copy that a `byval` parameter gets.
    pub by_value: Option<(TypeId, u64)>,
    /// What may not be done through a pointer.
    pub ban: Ban,
}

#[derive(Clone, Default, PartialEq)]
struct Terms {
    nonnull: bool,
    align: u64,
    dereferenceable: u64,
    or_null: u64,
    /// Each wraps around if its end is not above its start.
    ranges: Vec<(u128, u128)>,
    excluded_classes: u64,
}

impl Promise {
    fn new(noundef: bool, terms: Terms, by_value: Option<(TypeId, u64)>) -> Self {
        let noundef = noundef || terms.dereferenceable > 0 || terms.or_null > 0;
        Self { noundef, terms: (terms != Terms::default()).then(|| Box::new(terms)), by_value, ban: Ban::default() }
    }

    pub fn holds_if_defined(&self) -> bool {
        self.terms.is_none()
    }
}

impl Terms {
    /// Why a defined lane becomes poison.
    fn breach(&self, class: Class, bits: u128) -> Option<&'static str> {
        let holds = |&(start, end): &(u128, u128)| bits.wrapping_sub(start) < end.wrapping_sub(start);
        match class {
            Class::Pointer if self.nonnull && bits == 0 => Some("a `nonnull` pointer was null"),
            Class::Pointer if !bits.is_multiple_of(self.align.max(1).into()) => Some("a pointer lacked its `align`"),
            Class::Int if !self.ranges.is_empty() && !self.ranges.iter().any(holds) => {
                Some("a value was outside its `range`")
            }
            Class::Float(kind) if float::class(kind, bits) & self.excluded_classes != 0 => {
                Some("a float was of a class that `nofpclass` excludes")
            }
            _ => None,
        }
    }
}

impl Machine<'_> {
    /// Of a parameter, argument or result of type `ty`.
    pub(crate) fn promise_of(&mut self, attrs: Attrs<'_>, ty: TypeId) -> Promise {
        let number = |kind| attrs.int(kind).unwrap_or(0);
        let copied = attrs.ty(AttrKind::ByVal).or(self.module.pointee(ty)).filter(|_| attrs.has(AttrKind::ByVal));
        let align = number(AttrKind::Alignment);
        let terms = Terms {
            nonnull: attrs.has(AttrKind::NonNull),
            align,
            dereferenceable: number(AttrKind::Dereferenceable),
            or_null: number(AttrKind::DereferenceableOrNull),
            ranges: match attrs.get(AttrKind::Range) {
                Some(AttrValue::Range(start, end)) => self.ranges(&[start, end]),
                _ => Vec::new(),
            },
            excluded_classes: number(AttrKind::NoFPClass),
        };
        let by_value = copied.map(|ty| (ty, if align == 0 { self.program.object_align(ty, None) } else { align }));
        Promise { ban: Ban::of(attrs), ..Promise::new(attrs.has(AttrKind::NoUndef), terms, by_value) }
    }

    /// Of the result of a load or call.
    pub(crate) fn attached_promise(&mut self, inst: &Inst) -> Promise {
        let module = self.module;
        let node = |kind| module.attachment(inst.attachments, kind).map(|node| module.node(node));
        let constants =
            |kind| node(kind).map_or(Vec::new(), |node| node.elements().filter_map(Md::as_const).collect::<Vec<_>>());
        let number = |kind| constants(kind).first().and_then(|&constant| module.unsigned(constant)).unwrap_or(0);
        let terms = Terms {
            nonnull: node("nonnull").is_some(),
            align: number("align"),
            dereferenceable: number("dereferenceable"),
            or_null: number("dereferenceable_or_null"),
            ranges: self.ranges(&constants("range")),
            excluded_classes: number("nofpclass"),
        };
        Promise::new(node("noundef").is_some(), terms, None)
    }

    /// Those of integers wider than 128 bits are not checked.
    fn ranges(&mut self, bounds: &[ConstId]) -> Vec<(u128, u128)> {
        let mut bound = |id| self.constant(id).ok().filter(|bound| bound.cells.len() <= 2).map(|it| join(&it.cells));
        bounds.chunks_exact(2).filter_map(|pair| Some((bound(pair[0])?, bound(pair[1])?))).collect()
    }

    /// Holds the value in the registers from `first` to a promise. `role` names the value.
    #[inline(always)]
    pub(crate) fn keep(&mut self, promise: &Promise, form: Form, first: usize, role: Role) -> Result<()> {
        if promise.terms.is_none() && self.registers[first..first + form.cells].iter().all(|cell| cell.is_defined()) {
            return Ok(());
        }
        self.keep_terms(promise, form, first, role)
    }

    fn keep_terms(&mut self, promise: &Promise, form: Form, first: usize, role: Role) -> Result<()> {
        if let Some(terms) = promise.terms.as_deref().filter(|_| form.lane.class != Class::Other) {
            for start in (first..first + form.cells).step_by(form.lane.cells()) {
                let lane = start..start + form.lane.cells();
                let (cells, cell) = (&self.registers[lane.clone()], self.registers[start]);
                if !cells.iter().all(|cell| cell.is_defined()) {
                    continue;
                }
                let needed = terms.dereferenceable.max(if cell.bits == 0 { 0 } else { terms.or_null });
                let breach = terms.breach(form.lane.class, join(cells));
                if needed > 0 {
                    self.require_dereferenceable(cell, needed, role)?;
                }
                if let Some(reason) = breach {
                    let poison = self.poison(reason, [cell.bits, 0], || format!("{role} is {:#x}", cell.bits));
                    self.registers[lane].fill(poison);
                }
            }
        }
        match promise.noundef {
            true => {
                self.require(&self.registers[first..first + form.cells], format_args!("{role}, which is `noundef`,"))
            }
            false => Ok(()),
        }
    }

    /// One operand bundle of `llvm.assume`. Those that only advise the optimiser have nothing to check.
    pub(crate) fn assume(&self, tag: &[u8], inputs: &[Value]) -> Result<()> {
        let number = |index: usize| inputs.get(index).map_or(0, Value::bits);
        let object = |index: usize| Some(self.memory.target(inputs.get(index)?.cell())?.id);
        let holds = match tag {
            b"noundef" => true,
            b"nonnull" => number(0) != 0,
            b"align" => !number(1).is_power_of_two() || number(0).wrapping_sub(number(2)).is_multiple_of(number(1)),
            b"separate_storage" => object(0).is_none() || object(0) != object(1),
            b"dereferenceable_or_null" if number(0) == 0 => true,
            b"dereferenceable" | b"dereferenceable_or_null" if number(1) > 0 => {
                self.require_dereferenceable(inputs[0].cell(), number(1), Role::Assumed).map(|()| true)?
            }
            _ => return Ok(()),
        };
        inputs.iter().try_for_each(|input| self.require(&input.cells, Role::Assumed))?;
        let broken = || fault(&fault::BROKEN_PROMISE, format!("the assumption `{}` is false", tag.escape_ascii()));
        if holds { Ok(()) } else { Err(broken()) }
    }

    /// Holds a result to the argument that is marked `returned`.
    pub(crate) fn keep_returned(&self, index: usize, argument: &[Cell], result: &[Cell]) -> Result<()> {
        let differs = |(a, b): (&Cell, &Cell)| a.is_defined() && b.is_defined() && a.bits != b.bits;
        if argument.len() == result.len() && argument.iter().zip(result).any(differs) {
            let message = format!("{} is marked `returned`, but the result is another value", Role::Argument(index));
            return Err(fault(&fault::BROKEN_PROMISE, message));
        }
        Ok(())
    }

    fn require_dereferenceable(&self, pointer: Cell, bytes: u64, role: Role) -> Result<()> {
        let broken = |state: &str| {
            fault(&fault::BROKEN_PROMISE, format!("{role} is promised to be `dereferenceable({bytes})`, but {state}"))
        };
        let Some(object) = self.memory.target(pointer) else {
            return Err(broken(if pointer.bits == 0 { "it is null" } else { "it points to no object" }));
        };
        let left = object.size.checked_sub(pointer.bits.wrapping_sub(object.address));
        let state = match (object.state, left) {
            (State::Opaque, _) => return Ok(()),
            (State::Dead, _) => format!("{} has ended", self.name_object(object)),
            (_, Some(left)) if left >= bytes => return Ok(()),
            (_, Some(left)) => format!("{} has only {left} more", self.name_object(object)),
            (_, None) => format!("it points outside {}", self.name_object(object)),
        };
        Err(self.with_story(broken(&state), object))
    }
}

/// What a promise is about.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// By position, from zero.
    Argument(usize),
    Result,
    Assumed,
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Argument(index) => write!(f, "argument {}", index + 1),
            Self::Result => f.write_str("the result"),
            Self::Assumed => f.write_str("the value in this assumption"),
        }
    }
}
