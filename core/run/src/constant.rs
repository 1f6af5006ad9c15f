//! Globals and the values of constants.

use foldhash::HashMap;
use irlens_llvm::ir::{ConstId, ConstKind, Detail, ExprDetail, GlobalId, GlobalKind, Linkage, Module, Type, TypeId};
use num_bigint::BigInt;

use crate::eval::Operation;
use crate::fault::{Result, unsupported};
use crate::memory::{Kind, State};
use crate::value::{Cells, Number, split};
use crate::{Cell, Choices, Form, Machine, Value};

/// The constants that a constant's value depends on.
fn inputs(module: &Module, id: ConstId) -> &[ConstId] {
    match module.as_global(id).map(|global| &module.globals[global].kind) {
        Some(GlobalKind::Alias(target)) => std::slice::from_ref(target),
        _ => module.constant_operands(id),
    }
}

fn is_padding(module: &Module, ty: TypeId) -> bool {
    ty == TypeId::I8 || matches!(module.ty(ty), Type::Array { element, .. } if element == TypeId::I8)
}

impl Machine<'_> {
    /// Gives each global its address. Variables get their bytes when they are first touched.
    pub(crate) fn place_globals(&mut self) -> Result<()> {
        for (id, global) in self.module.globals.iter() {
            let align = self.program.object_align(global.value_type, global.properties.align);
            let (kind, size, align, state) = match &global.kind {
                GlobalKind::Variable(variable) if variable.initializer.is_some() => {
                    (Kind::Variable(id), self.program.stride(global.value_type).unwrap_or(0), align, State::Untouched)
                }
                GlobalKind::Function(_) => (Kind::Function(id), 0, align.max(4), State::Opaque),
                _ => (Kind::Variable(id), 0, align.max(8), State::Opaque),
            };
            self.memory.add(kind, size, align, None).ok_or_else(Self::out_of_addresses)?.set_state(state);
            // The address of a block is that of its function, plus its number from one.
            self.memory.skip(global.body().map_or(0, |body| body.blocks.len() as u64));
        }
        self.provide_variables()
    }

    pub(crate) fn initialise(&mut self, global: GlobalId) -> Result<()> {
        let (module, object) = (self.module, self.memory.global(global));
        let (id, size) = (object.id, object.size as usize);
        let variable = module.globals[global].variable().copied().unwrap_or_default();
        self.claim(object.size)?;
        self.memory[id].bytes.reset(size);
        // Padding is zero in every object file.
        self.memory[id].bytes.fill(0..size, Cell::new(0));
        let mut pending: Vec<_> = variable.initializer.map(|constant| (0, constant)).into_iter().collect();
        while let Some((offset, constant)) = pending.pop() {
            let ty = module.constants[constant].ty;
            let len = self.program.store_bytes(ty) as usize;
            match module.constants[constant].kind {
                _ if len == 0 => {}
                ConstKind::Zero => {}
                // Clang has written `undef` for the rest of a union, which C programs count on to be zero.
                ConstKind::Undef if offset > 0 && is_padding(module, ty) => self.choices |= Choices::UNDEF,
                ConstKind::Undef => self.memory[id].bytes.fill(offset..offset + len, Cell::undefined(8)),
                ConstKind::Poison => self.memory[id].bytes.fill(offset..offset + len, Cell::POISON),
                ConstKind::Bytes(bytes) => self.memory[id].bytes.set_plain(offset, module.bytes(bytes)),
                ConstKind::Aggregate(parts) if module.ty(ty).is_aggregate() => {
                    let offsets = self.program.parts(ty).map(|(inner, _)| offset + inner as usize);
                    pending.extend(offsets.zip(module.constant_lists[parts].iter().copied()));
                }
                _ => {
                    let value = self.constant(constant)?;
                    self.encode(id, offset, &value);
                }
            }
        }
        self.memory[id].set_state(State::Live);
        if variable.is_constant {
            self.memory[id].protect();
        }
        Ok(())
    }

    pub(crate) fn constant(&mut self, root: ConstId) -> Result<Value> {
        if inputs(self.module, root).is_empty() {
            return self.fold(root, &[]);
        }
        self.is_folding = true;
        let value = self.fold_from_the_leaves(root);
        self.is_folding = false;
        value
    }

    fn fold_from_the_leaves(&mut self, root: ConstId) -> Result<Value> {
        let module = self.module;
        let (mut values, mut held) = (HashMap::<ConstId, Value>::default(), 0);
        let mut pending = vec![(root, false)];
        while let Some((id, has_inputs)) = pending.pop() {
            if values.contains_key(&id) {
                continue;
            }
            let known = self.program.expressions.borrow().get(&id).cloned();
            let value = match known {
                Some(value) => value,
                None if has_inputs => {
                    self.program.form(module.constants[id].ty)?;
                    let inputs: Vec<_> = inputs(module, id).iter().map(|input| values[input].clone()).collect();
                    self.fold(id, &inputs)?
                }
                None => {
                    pending.push((id, true));
                    pending.extend(inputs(module, id).iter().map(|&input| (input, false)));
                    continue;
                }
            };
            held += size_of_val(&value.cells[..]) as u64;
            self.check_room(held)?;
            if value.form.is_word() && !inputs(module, id).is_empty() {
                self.program.expressions.borrow_mut().insert(id, value.clone());
            }
            values.insert(id, value);
        }
        Ok(values.remove(&root).unwrap_or_else(Value::void))
    }

    fn fold(&mut self, id: ConstId, inputs: &[Value]) -> Result<Value> {
        let module = self.module;
        let form = self.program.form(module.constants[id].ty)?;
        let repeated = |cell| Cells::from_elem(cell, form.cells);
        let cells = match module.constants[id].kind {
            ConstKind::Int(bits) => repeated(Cell::new(bits)),
            ConstKind::Null | ConstKind::None | ConstKind::Zero => repeated(Cell::new(0)),
            ConstKind::Poison => repeated(Cell::POISON),
            ConstKind::Undef => self.undefined(form),
            ConstKind::Float { low, high } => split(u128::from(high) << 64 | u128::from(low), form.lane),
            ConstKind::WideInt(words) => {
                let bytes: Vec<_> = module.number_lists[words].iter().flat_map(|word| word.to_le_bytes()).collect();
                Number::wrapping(BigInt::from_signed_bytes_le(&bytes), form.lane.width).cells()
            }
            ConstKind::Bytes(bytes) => module.bytes(bytes).iter().map(|&byte| Cell::new(byte.into())).collect(),
            ConstKind::Aggregate(_) => inputs.iter().flat_map(|input| &input.cells).copied().collect(),
            ConstKind::Splat(_) => inputs[0].cells.iter().cycle().take(form.cells).copied().collect(),
            ConstKind::Global(global) if inputs.is_empty() => repeated(self.address_of(global)),
            ConstKind::Global(_) | ConstKind::DsoLocalEquivalent(_) | ConstKind::NoCfi(_) => inputs[0].cells.clone(),
            ConstKind::BlockAddress { function, block } => {
                let blocks = module.globals[function].body().map_or(&[][..], |body| body.blocks.items());
                let index = blocks.iter().position(|other| module.spelling_of(other.name) == module.spelling_of(block));
                let index = index.ok_or_else(|| unsupported("the address of a block that it cannot find"))?;
                repeated(self.address_of(function).offset(index as u64 + 1))
            }
            ConstKind::Expr(expr) => {
                let expr = module.exprs[expr];
                let detail = match expr.detail {
                    ExprDetail::None => Detail::None,
                    ExprDetail::Predicate(predicate) => Detail::Predicate(predicate),
                    ExprDetail::Indices(indices) => Detail::Indices(indices),
                    ExprDetail::Gep { element, .. } => Detail::Element(element),
                };
                self.evaluate(&Operation { opcode: expr.opcode, flags: expr.flags, detail, form }, inputs)?
            }
            ConstKind::InlineAsm(_) => return Err(unsupported("inline assembly")),
            _ => return Err(unsupported(format_args!("the constant `{}`", module.describe_constant(id)))),
        };
        Ok(Value { form, cells })
    }

    fn undefined(&self, form: Form) -> Cells {
        let leaves = self.program.leaves(form);
        let lanes = leaves.iter().flat_map(|leaf| std::iter::repeat_n(leaf.form.lane, leaf.form.lanes()));
        lanes.flat_map(|lane| lane.spoilt_by(Cell::undefined(1))).collect()
    }

    pub(crate) fn address_of(&self, global: GlobalId) -> Cell {
        let is_weak = self.module.globals[global].properties.linkage == Linkage::ExternWeak;
        if is_weak && self.program.builtin(global).is_none() {
            Cell::new(0)
        } else {
            self.memory.global(global).pointer()
        }
    }

    /// The functions of `@llvm.global_ctors` or `@llvm.global_dtors`, by rising priority.
    pub(crate) fn structors(&mut self, list: &str) -> Result<Vec<Cell>> {
        let module = self.module;
        let list = module.global_named(list).and_then(|global| module.globals[global].variable()?.initializer);
        let mut found = Vec::new();
        for &entry in list.map_or(&[][..], |list| module.constant_operands(list)) {
            if let [priority, function, ..] = *module.constant_operands(entry)
                && matches!(module.ty(module.constants[function].ty), Type::Pointer { .. })
            {
                found.push((module.unsigned(priority), self.constant(function)?.cell()));
            }
        }
        found.sort_by_key(|&(priority, _)| priority);
        Ok(found.into_iter().map(|(_, function)| function).filter(|function| function.bits != 0).collect())
    }
}
