//! The intrinsics of a release, for an editor to offer.

use super::pattern::{Class, Derivation, Pattern, Scalar};
use super::table::Entry;
use super::{Intrinsic, describe, mangled_name};
use crate::ir::{Module, TypeId};

#[derive(Clone, Copy)]
pub struct Listed(Intrinsic);

/// Those whose name, without its `llvm.`, starts with `prefix`, in alphabetical order.
pub fn starting_with(prefix: &str, release: u8) -> impl Iterator<Item = Listed> {
    Entry::starting_with(prefix).filter_map(move |entry| {
        let (_, template) = entry.templates().find(|(releases, _)| releases.contains(release))?;
        Some(Listed(Intrinsic { entry, template }))
    })
}

impl Listed {
    /// Without `llvm.` and without the types that it is overloaded on.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// `T @llvm.abs(T, i1 immarg)`, and a phrase on each letter.
    pub fn signature(self, module: &Module) -> (String, Vec<String>) {
        describe::declaration(self.name(), self.0.template, module.typed_pointers)
    }

    /// A result that follows from its arguments may be anything.
    pub fn may_return(self, module: &Module, ty: TypeId) -> bool {
        match self.0.template.results().collect::<Vec<_>>()[..] {
            [] => ty == TypeId::VOID,
            [Pattern::Any(class)] => is_of_class(module, ty, class),
            [Pattern::Derived(..)] => ty != TypeId::VOID,
            [fixed] => describe::fixed(fixed, module.typed_pointers) == module.describe_type(ty),
            ref several => module.fields(ty).is_some_and(|fields| fields.len() == several.len()),
        }
    }

    /// Its full name and its declaration, if no type is left open once it returns `result`.
    pub fn instance(self, module: &Module, result: Option<TypeId>) -> Option<(String, String)> {
        let template = self.0.template;
        let overloaded = match template.results().collect::<Vec<_>>()[..] {
            [Pattern::Any(class)] => Some(result.filter(|&result| is_of_class(module, result, class))?),
            _ => None,
        };
        let fixed = |pattern| match pattern {
            Pattern::Derived(0, Derivation::Same) => overloaded.map(|ty| module.describe_type(ty)),
            Pattern::Any(_) | Pattern::Derived(..) => None,
            _ => Some(describe::fixed(pattern, module.typed_pointers)),
        };
        let results = match overloaded {
            Some(ty) => vec![module.describe_type(ty)],
            None => template.results().map(fixed).collect::<Option<_>>()?,
        };
        let params = template.params().map(fixed).collect::<Option<_>>()?;
        let name = mangled_name(module, self.name(), overloaded.as_slice())?;
        let declaration = describe::spell_out(&name, template, &results, params);
        Some((name, format!("declare {declaration}")))
    }
}

fn is_of_class(module: &Module, ty: TypeId, class: Class) -> bool {
    let scalar = module.scalar(ty);
    class.is_vector.is_none_or(|is_vector| is_vector == module.ty(ty).is_vector())
        && match class.scalar {
            None => scalar.is_int() || scalar.is_float() || scalar.is_pointer(),
            Some(Scalar::Integer) => scalar.is_int(),
            Some(Scalar::Float) => scalar.is_float(),
            Some(Scalar::Pointer) => scalar.is_pointer(),
        }
}
