//! A `getelementptr` as the sum that it computes: `%p + 16·%i + 8, field "in"`.

use irlens_llvm::ir::{Body, ConstKind, Detail, ExprDetail, GlobalId, Inst, Type, TypeId, Value, sign_extend};
use irlens_llvm::view::Document;

use crate::debug_types::DebugTypes;

/// The type that is stepped through, and the base with the indices.
pub struct Address(TypeId, Vec<Value>);

impl Address {
    pub fn of_instruction(body: &Body, inst: &Inst) -> Option<Self> {
        if let Detail::Element(ty) = inst.detail { Some(Self(ty, body.operands_of(inst).to_vec())) } else { None }
    }

    pub fn of_constant(Document { module, .. }: Document<'_>, value: Value) -> Option<Self> {
        let ConstKind::Expr(id) = module.constants[value.as_const()?].kind else { return None };
        let ExprDetail::Gep { element, .. } = module.exprs[id].detail else { return None };
        Some(Self(element, module.constant_operands(value.as_const()?).iter().map(|&it| Value::constant(it)).collect()))
    }

    /// `None` if an operand is broken, or a size is not known.
    pub fn describe(&self, document: Document<'_>, function: GlobalId, types: &DebugTypes<'_>) -> Option<String> {
        let (module, (layout, sizes)) = (document.module, document.sizes());
        let body = module.globals[function].body()?;
        let (&base, indices) = self.1.split_first().filter(|_| !self.1.contains(&Value::ERROR))?;
        let size_of = |ty| sizes.of(ty).filter(|size| size.bits < u64::MAX);
        let number_of = |index: Value| {
            let constant = index.as_const()?;
            let Type::Int(bits) = module.scalar(module.constants[constant].ty) else { return None };
            module.signed(constant).or_else(|| Some(sign_extend(module.uniform_unsigned(constant)?, bits.min(64))))
        };

        let (mut terms, mut offset) = (Vec::new(), 0u64);
        // The names of the fields on the way, while each is known.
        let mut path = Some(Vec::new());
        let mut ty = self.0;
        for (position, &index) in indices.iter().enumerate() {
            if let Some(fields) = module.fields(ty).filter(|_| position > 0) {
                let field = usize::try_from(number_of(index)?).ok()?;
                let size = size_of(ty).filter(|size| !size.scalable)?.alloc_bytes();
                let start = sizes.field_offsets(module, ty).nth(field)?;
                path =
                    path.zip(types.member_of_struct(ty, size, start)).map(|(path, last)| [path, vec![last]].concat());
                (ty, offset) = (fields[field], offset.wrapping_add(start));
                continue;
            }
            if position > 0 {
                let (Type::Array { element, .. } | Type::Vector { element, .. }) = module.ty(ty) else { return None };
                ty = element;
            }
            let size = size_of(ty)?;
            let (stride, vscale) = (size.alloc_bytes(), if size.scalable { "·vscale" } else { "" });
            match number_of(index) {
                Some(0) => {}
                Some(count) if size.scalable => terms.push(term(i128::from(count) * i128::from(stride), vscale)),
                Some(count) => offset = offset.wrapping_add((count as u64).wrapping_mul(stride)),
                None if stride == 1 && !size.scalable => {
                    terms.push(format!(" + {}", module.describe_value(body, index)))
                }
                None => terms.push(term(stride.into(), &format!("{vscale}·{}", module.describe_value(body, index)))),
            }
        }

        let bits = layout.index_bits(module.address_space(body.type_of(module, base))?);
        let offset = sign_extend(offset, bits.clamp(1, 64));
        let field = path.filter(|path| !path.is_empty()).map(|path| path.join(".")).or_else(|| {
            // Optimised code steps in bytes, so only the variable behind the pointer knows the fields.
            types.member_behind(function, base, u64::try_from(offset).ok().filter(|_| terms.is_empty())?)
        });
        if offset != 0 || terms.is_empty() {
            terms.push(term(offset.into(), ""));
        }
        let field = field.map(|field| format!(", field {field:?}")).unwrap_or_default();
        Some(format!("{}{}{field}", module.describe_value(body, base), terms.concat()))
    }
}

fn term(factor: i128, rest: &str) -> String {
    format!(" {} {}{rest}", if factor < 0 { '-' } else { '+' }, factor.unsigned_abs())
}
