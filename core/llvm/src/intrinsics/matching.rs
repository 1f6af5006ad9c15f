//! Matches a function type against an intrinsic's signature.

use super::describe;
use super::pattern::{Derivation, Pattern, Scalar, Template};
use crate::ir::{FloatKind, Module, Signature, Type, TypeId};

/// The first way in which a function type differs from a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// With a phrase for what is expected, such as "`i32`" or "a vector".
    Result(String),
    Param(usize, String),
    /// With the number of parameters that is expected.
    Count(usize),
    /// With whether `...` is expected.
    Variadic(bool),
}

pub(super) struct Matcher<'m> {
    module: &'m Module,
    /// Whether pointees count.
    typed: bool,
    /// The types that stand in the places of the `Any` patterns.
    overloaded: Vec<TypeId>,
}

/// A vector's lanes, if it is one, and its element or the scalar itself.
pub(super) type Shape = (Option<(u32, bool)>, Type);

impl<'m> Matcher<'m> {
    pub fn new(module: &'m Module, typed: bool) -> Self {
        Self { module, typed, overloaded: Vec::new() }
    }

    /// The types that belong in the name. The parameter at the position `ignored` may have any type.
    pub fn run(
        mut self,
        template: Template,
        signature: Signature,
        ignored: Option<usize>,
    ) -> Result<Vec<TypeId>, Mismatch> {
        let params = &self.module.type_lists[signature.params];
        let wrong_result = || Mismatch::Result(describe::results(template));
        let results = self.results(template, &signature.result).ok_or_else(wrong_result)?;
        if params.len() != template.params().count() {
            return Err(Mismatch::Count(template.params().count()));
        }
        if signature.variadic != template.is_variadic() {
            return Err(Mismatch::Variadic(template.is_variadic()));
        }

        let patterns = template.results().chain(template.params());
        let mut pairs: Vec<_> = patterns.zip(results.iter().chain(params).copied()).collect();
        if let Some((pattern, ty)) = ignored.and_then(|param| pairs.get_mut(results.len() + param)) {
            *pattern = Pattern::Simple(self.module.ty(*ty));
        }
        let is_any = |pattern: Pattern| matches!(pattern, Pattern::Any(_));
        self.overloaded = pairs.iter().filter(|pair| is_any(pair.0)).map(|pair| pair.1).collect();
        // An overloaded type of the wrong class is the cause of whatever else differs.
        let fault = |any: bool| pairs.iter().position(|&(it, ty)| is_any(it) == any && !self.accepts(it, ty));
        let Some(index) = fault(true).or_else(|| fault(false)) else {
            return Ok(pairs.iter().filter(|pair| pair.0.is_mangled()).map(|pair| pair.1).collect());
        };
        let expected = self.expectation(pairs[index].0);
        Err(match index.checked_sub(results.len()) {
            Some(param) => Mismatch::Param(param, expected),
            None if results.len() == 1 => Mismatch::Result(expected),
            None => Mismatch::Result(format!("a struct whose field {index} is {expected}")),
        })
    }

    /// One type for each result pattern. Any struct will do for several: LLVM swaps it for a literal one.
    fn results<'a>(&self, template: Template, result: &'a TypeId) -> Option<&'a [TypeId]>
    where
        'm: 'a,
    {
        match template.results().count() {
            0 => (*result == TypeId::VOID).then_some(&[]),
            1 => Some(std::slice::from_ref(result)),
            count => self.module.fields(*result).filter(|fields| fields.len() == count),
        }
    }

    fn accepts(&self, pattern: Pattern, id: TypeId) -> bool {
        let module = self.module;
        match (pattern, module.ty(id)) {
            (Pattern::Simple(expected), found) => expected == found,
            (Pattern::Pointer { space, pointee }, Type::Pointer { space: found, .. }) => {
                space == found && self.pointee(id).is_none_or(|found| pointee.is_empty() || self.is(pointee, found))
            }
            (Pattern::Vector { lanes, element }, Type::Vector { len, element: found, scalable }) => {
                lanes == (len, scalable) && self.is(element, found)
            }
            // The releases that have no `x86_mmx` read it from bitcode as this vector.
            (Pattern::Vector { lanes: (1, false), element: "i64" }, Type::X86Mmx) => true,
            (Pattern::EmptyStruct, _) => module.fields(id).is_some_and(<[_]>::is_empty),
            (Pattern::Target(expected), Type::Target { name, .. }) => module.bytes(name) == expected.as_bytes(),
            (Pattern::Any(class), found) => {
                class.is_vector.is_none_or(|is_vector| is_vector == found.is_vector())
                    && class.scalar.is_none_or(|scalar| match scalar {
                        Scalar::Integer => module.scalar(id).is_int(),
                        Scalar::Float => module.scalar(id).is_float(),
                        Scalar::Pointer => module.scalar(id).is_pointer(),
                    })
            }
            (Pattern::Derived(from, how), _) => {
                self.overloaded.get(from).is_some_and(|&from| self.follows(from, how, id))
            }
            _ => false,
        }
    }

    fn is(&self, pattern: &'static str, id: TypeId) -> bool {
        self.accepts(Pattern::parse(pattern), id)
    }

    fn follows(&self, from: TypeId, how: Derivation, id: TypeId) -> bool {
        let module = self.module;
        let (lanes, found_lanes) = (module.ty(from).lanes(), module.ty(id).lanes());
        let element = module.scalar_id(from);
        let points_to_element = || {
            lanes.is_some() && module.scalar(id).is_pointer() && self.pointee(id).is_none_or(|found| found == element)
        };
        match how {
            Derivation::Same => self.same(from, id),
            Derivation::Element => lanes.is_some() && self.same(element, id),
            Derivation::Lanes(pattern) => lanes == found_lanes && self.is(pattern, module.scalar_id(id)),
            Derivation::Pointers => lanes == found_lanes && points_to_element(),
            Derivation::ToElement { .. } => found_lanes.is_none() && points_to_element(),
            _ => self.derive(from, how) == Some(self.shape(id)),
        }
    }

    /// The type that a derivation gives, if that is a single one.
    fn derive(&self, from: TypeId, how: Derivation) -> Option<Shape> {
        let (lanes, element) = self.shape(from);
        let relane = |change: &dyn Fn(u32) -> Option<u32>| Some((change(lanes?.0)?, lanes?.1));
        Some(match (how, element) {
            (Derivation::Same, _) => (lanes, element),
            (Derivation::Element, _) => (None, lanes.and(Some(element))?),
            (Derivation::Wide, Type::Int(bits)) => (lanes, Type::Int(bits * 2)),
            (Derivation::Narrow, _) if lanes.is_some() || element.is_int() => (lanes, halved(element)?),
            (Derivation::Integers, Type::Int(_)) => (Some(lanes?), element),
            (Derivation::Integers, Type::Float(kind)) => (Some(lanes?), Type::Int(kind.bits())),
            (Derivation::Split(parts), _) => {
                let element = (0..parts.ilog2()).try_fold(element, |element, _| halved(element))?;
                (Some(relane(&|len| len.checked_mul(parts))?), element)
            }
            (Derivation::Part(parts), _) => {
                (Some(relane(&|len| len.is_multiple_of(parts).then_some(len / parts))?), element)
            }
            (Derivation::Lanes(pattern), _) => match Pattern::parse(pattern) {
                Pattern::Simple(element) => (lanes, element),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn shape(&self, id: TypeId) -> Shape {
        let element = match self.module.scalar(id) {
            Type::Pointer { space, .. } => Type::Pointer { space, pointee: self.pointee(id) },
            other => other,
        };
        (self.module.ty(id).lanes(), element)
    }

    fn same(&self, left: TypeId, right: TypeId) -> bool {
        self.shape(left) == self.shape(right)
    }

    fn pointee(&self, id: TypeId) -> Option<TypeId> {
        self.module.pointee(id).filter(|_| self.typed)
    }

    fn expectation(&self, pattern: Pattern) -> String {
        let (from, how) = match pattern {
            Pattern::Any(class) => return describe::class(class).to_owned(),
            Pattern::Derived(from, how) => (self.overloaded.get(from).copied().unwrap_or(TypeId::ERROR), how),
            fixed => return format!("`{}`", describe::fixed(fixed, self.typed)),
        };
        let source = format!("`{}`", self.module.describe_type(from));
        match (how, self.derive(from, how).and_then(describe::shape)) {
            (Derivation::Same, _) => format!("{source}, like the type that it is overloaded on"),
            (_, Some(derived)) => format!("`{derived}`, to go with {source}"),
            (_, None) => describe::derived(&source, how),
        }
    }
}

fn halved(element: Type) -> Option<Type> {
    match element {
        Type::Int(bits @ 2..) => Some(Type::Int(bits / 2)),
        Type::Float(FloatKind::Double) => Some(Type::Float(FloatKind::Single)),
        Type::Float(FloatKind::Single) => Some(Type::Float(FloatKind::Half)),
        _ => None,
    }
}
