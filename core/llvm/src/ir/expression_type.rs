//! The typing of constant expressions, which both readers check.

use super::{ConstId, Expr, ExprDetail, IndexCause, IndexFault, Module, Opcode, Predicate, Type, TypeId};

/// The type of an expression, or what its opcode demands, as the end of a sentence.
type Typed = Result<TypeId, String>;

impl Module {
    /// The expression has as many operands as its opcode takes. `cast_to` matters only to a cast.
    pub fn expression_type(&mut self, expr: Expr, cast_to: TypeId) -> Typed {
        let operands = &self.constant_lists[expr.operands].to_vec();
        let types = &operands.iter().map(|&operand| self.constants[operand].ty).collect::<Vec<_>>()[..];
        if types.contains(&TypeId::ERROR) {
            return Ok(TypeId::ERROR);
        }
        let demand = |holds: bool, demand: &str| if holds { Ok(()) } else { Err(demand.to_owned()) };
        let scalar = self.scalar(types[0]);
        match (expr.opcode, expr.detail, types) {
            (_, ExprDetail::Gep { element, .. }, _) => self.gep_expression_type(element, operands, types),
            (opcode, _, &[from]) if opcode.is_cast() => {
                self.cast_fault(opcode, from, cast_to).map_or(Ok(cast_to), |fault| Err(fault.to_owned()))
            }
            (_, ExprDetail::Indices(indices), _) => {
                let part = self
                    .aggregate_part(types[0], &self.number_lists[indices])
                    .map_err(|fault| self.index_demand(fault))?;
                let Some(&inserted) = types.get(1) else { return Ok(part) };
                demand(!inserted.conflicts_with(part), "inserts a value of the type that is already there")
                    .map(|()| types[0])
            }
            (_, ExprDetail::Predicate(predicate), &[left, right]) => {
                demand(left == right, "compares two values of one type")?;
                match predicate {
                    Predicate::Int(_) => {
                        demand(scalar.is_int() || scalar.is_pointer(), "compares integers or pointers")?
                    }
                    Predicate::Float(_) => demand(scalar.is_float(), "compares floats")?,
                }
                Ok(self.shaped_like(left, TypeId::I1))
            }
            (Opcode::Select, _, &[condition, left, right]) => {
                self.select_fault([condition, left, right]).map_or(Ok(left), |(_, fault)| Err(fault.to_owned()))
            }
            (Opcode::ShuffleVector, _, &[left, right, mask]) => {
                match self.shuffle_fault([left, right, mask], Some(operands[2])) {
                    Some((_, fault)) => Err(fault.to_owned()),
                    None => Ok(self.shuffle_type(left, mask)),
                }
            }
            (Opcode::ExtractElement | Opcode::InsertElement, _, &[vector, ref inserted @ .., index]) => {
                let lane = self.lane_type(vector);
                demand(!lane.is_error() && self.ty(index).is_int(), "takes a vector and an integer index")?;
                demand(inserted.iter().all(|&ty| ty == lane), "inserts a value of the vector's element type")?;
                Ok(if inserted.is_empty() { lane } else { vector })
            }
            (opcode, ..) => {
                demand(types.iter().all(|&ty| ty == types[0]), "takes two operands of one type")?;
                match opcode.is_float_arithmetic() {
                    true => demand(scalar.is_float(), "works on floats")?,
                    false => demand(scalar.is_int(), "works on integers")?,
                }
                Ok(types[0])
            }
        }
    }

    fn gep_expression_type(&mut self, element: TypeId, operands: &[ConstId], types: &[TypeId]) -> Typed {
        let mut lanes = types.iter().filter_map(|&ty| self.ty(ty).lanes());
        let first_lanes = lanes.next();
        let is_unsized = match self.ty(element) {
            Type::Named(_) => self.fields(element).is_none() && !self.is_unknown(element),
            other => matches!(other, Type::Label | Type::Metadata | Type::Token | Type::Function(_)),
        };
        let faults = [
            (!self.scalar(types[0]).is_pointer(), "starts from a pointer"),
            (
                self.pointee(types[0]).is_some_and(|to| to.conflicts_with(element)),
                "steps through the type that its base points to",
            ),
            (types[1..].iter().any(|&ty| !self.scalar(ty).is_int()), "takes integers as indices"),
            (lanes.any(|other| Some(other) != first_lanes), "takes vectors that all have the same length"),
            (is_unsized && types.len() > 1, "steps through a type that has a size"),
        ];
        if let Some((_, demand)) = faults.iter().find(|fault| fault.0) {
            return Err((*demand).to_owned());
        }
        let operands: Vec<_> = types.iter().zip(operands).map(|(&ty, &operand)| (ty, Some(operand))).collect();
        self.gep_target(element, operands[1..].iter().copied()).map_err(|fault| self.index_demand(fault))?;
        Ok(if element.is_error() { element } else { self.gep_type(element, &operands) })
    }

    fn index_demand(&self, fault: IndexFault) -> String {
        let into = self.describe_type(fault.into);
        match fault.cause {
            IndexCause::NoParts => format!("has an index too many: `{into}` has no parts"),
            IndexCause::OutOfRange(len) => format!("has an index past the end of `{into}`, whose length is {len}"),
            IndexCause::NotConstantI32 => format!("chooses a field of `{into}` with an `i32` number"),
        }
    }
}
