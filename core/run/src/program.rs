//! What is worked out about a module, once for all its runs.

use std::cell::{Cell as Counter, OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use irlens_llvm::ir::layout::{DataLayout, Sizes};
use irlens_llvm::ir::{Align, ConstId, GlobalId, Module, Type, TypeId};

use crate::fault::{Result, unsupported};
use crate::library::{self, Builtin};
use crate::lower::Code;
use crate::origin::Origins;
use crate::{Class, Form, Lane, Value};

/// The largest value. Objects in memory can be larger.
const MAX_VALUE_CELLS: usize = 1 << 20;

pub(crate) struct Program<'m> {
    pub module: &'m Module,
    pub layout: DataLayout,
    pub sizes: Sizes,
    /// By type. `None` for what cannot be held.
    cell_counts: Vec<Option<usize>>,
    leaves: RefCell<HashMap<TypeId, Rc<[Leaf]>>>,
    /// By global.
    pub code: Vec<OnceCell<Rc<Code>>>,
    builtins: Vec<OnceCell<Option<Builtin>>>,
    /// Of all the code that has been lowered.
    pub edge_count: Counter<usize>,
    pub expressions: RefCell<HashMap<ConstId, Value>>,
    pub origins: RefCell<Origins>,
}

/// A scalar or vector inside a type.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub offset: u64,
    pub form: Form,
}

impl<'m> Program<'m> {
    pub fn new(module: &'m Module, layout: DataLayout) -> Self {
        let mut program = Self {
            module,
            sizes: Sizes::new(module, &layout),
            layout,
            cell_counts: vec![None; module.types.len()],
            leaves: RefCell::default(),
            code: vec![OnceCell::new(); module.globals.len()],
            builtins: vec![OnceCell::new(); module.globals.len()],
            edge_count: Counter::new(0),
            expressions: RefCell::default(),
            origins: RefCell::default(),
        };
        // A named struct can precede its fields.
        let mut entered = vec![false; module.types.len()];
        let mut stack: Vec<_> = module.types.ids().map(|ty| (ty, false)).collect();
        while let Some((ty, has_parts)) = stack.pop() {
            if has_parts {
                program.cell_counts[ty.index()] = program.count_cells(ty).filter(|&cells| cells <= MAX_VALUE_CELLS);
            } else if !std::mem::replace(&mut entered[ty.index()], true) {
                stack.push((ty, true));
                match module.ty(ty) {
                    Type::Array { element, .. } => stack.push((element, false)),
                    _ => stack.extend(module.fields(ty).unwrap_or_default().iter().map(|&field| (field, false))),
                }
            }
        }
        program
    }

    fn count_cells(&self, ty: TypeId) -> Option<usize> {
        let known = |part: TypeId| self.cell_counts[part.index()];
        let lane = Some(self.lane(ty)).filter(|lane| lane.class != Class::Other);
        match self.module.ty(ty) {
            Type::Void | Type::Metadata | Type::Token | Type::Label => Some(0),
            Type::Array { len, element } => known(element)?.checked_mul(len.try_into().ok()?),
            Type::Vector { len, scalable, .. } => lane.filter(|_| !scalable)?.cells().checked_mul(len as usize),
            Type::Struct { .. } | Type::Named(_) => {
                self.module.fields(ty)?.iter().try_fold(0usize, |sum, &field| sum.checked_add(known(field)?))
            }
            _ => Some(lane?.cells()),
        }
    }

    pub fn lane(&self, ty: TypeId) -> Lane {
        match self.module.scalar(ty) {
            Type::Int(width) | Type::Byte(width) => Lane { class: Class::Int, width },
            Type::Float(kind) => Lane { class: Class::Float(kind), width: kind.bits() },
            Type::Pointer { space, .. } => match self.layout.pointer_bits(space) {
                width @ 1..=64 => Lane { class: Class::Pointer, width },
                _ => Lane::OTHER,
            },
            _ => Lane::OTHER,
        }
    }

    pub fn form(&self, ty: TypeId) -> Result<Form> {
        let cells = self.cell_counts[ty.index()].ok_or_else(|| self.unsupported_type(ty))?;
        Ok(Form { ty, lane: self.lane(ty), cells })
    }

    fn unsupported_type(&self, ty: TypeId) -> Box<crate::fault::Stop> {
        unsupported(format_args!("values of the type `{}`", self.module.describe_type(ty)))
    }

    /// The distance between elements of an array.
    pub fn stride(&self, ty: TypeId) -> Result<u64> {
        let size = self.sizes.of(ty).filter(|size| !size.scalable);
        size.map(|size| size.alloc_bytes()).ok_or_else(|| self.unsupported_type(ty))
    }

    pub fn store_bytes(&self, ty: TypeId) -> u64 {
        self.sizes.of(ty).map_or(0, |size| size.store_bytes())
    }

    /// What an access claims.
    pub fn access_align(&self, ty: TypeId, stated: Option<Align>) -> u64 {
        stated.map(Align::bytes).or_else(|| Some(self.sizes.of(ty)?.align)).unwrap_or(1)
    }

    /// What an object gets. Where none is stated, LLVM picks more than the least.
    pub fn object_align(&self, ty: TypeId, stated: Option<Align>) -> u64 {
        let least = if self.module.ty(ty).is_aggregate() { 8 } else { 1 };
        let preferred = self.store_bytes(ty).clamp(least, 16).next_power_of_two();
        stated.map_or_else(|| self.access_align(ty, None).max(preferred), Align::bytes)
    }

    /// The offset and type of each element or field, in order.
    pub fn parts(&self, ty: TypeId) -> Box<dyn Iterator<Item = (u64, TypeId)> + '_> {
        if let Type::Array { len, element } = self.module.ty(ty) {
            let stride = self.stride(element).unwrap_or(0);
            return Box::new((0..if stride == 0 { 0 } else { len }).map(move |index| (index * stride, element)));
        }
        let fields = self.module.fields(ty).unwrap_or_default();
        Box::new(self.sizes.field_offsets(self.module, ty).zip(fields.iter().copied()))
    }

    /// The scalars and vectors of a form, in the order of its cells.
    pub fn leaves(&self, form: Form) -> Rc<[Leaf]> {
        let flatten = || {
            let (mut leaves, mut pending) = (Vec::new(), vec![(0u64, form.ty)]);
            while let Some((offset, ty)) = pending.pop() {
                match self.form(ty) {
                    Ok(Form { cells: 0, .. }) | Err(_) => {}
                    Ok(form) if form.lane.class != Class::Other => leaves.push(Leaf { offset, form }),
                    Ok(_) => {
                        let first = pending.len();
                        pending.extend(self.parts(ty).map(|(inner, part)| (offset + inner, part)));
                        pending[first..].reverse();
                    }
                }
            }
            leaves.into()
        };
        self.leaves.borrow_mut().entry(form.ty).or_insert_with(flatten).clone()
    }

    /// The first cell of the part of an aggregate that `extractvalue` or `insertvalue` names.
    pub fn first_cell(&self, mut ty: TypeId, indices: &[u64]) -> usize {
        let cells = |ty: TypeId| self.cell_counts[ty.index()].unwrap_or(0);
        let mut first = 0;
        for &index in indices {
            if let Type::Array { element, .. } = self.module.ty(ty) {
                first += cells(element) * index as usize;
                ty = element;
            } else if let Some(fields) = self.module.fields(ty) {
                first += fields[..index as usize].iter().map(|&field| cells(field)).sum::<usize>();
                ty = fields[index as usize];
            }
        }
        first
    }

    /// What stands in for a function that has no body.
    pub fn builtin(&self, function: GlobalId) -> Option<Builtin> {
        let name = self.module.name_bytes(self.module.globals[function].name);
        *self.builtins[function.index()].get_or_init(|| library::find(std::str::from_utf8(name).ok()?))
    }
}
