//! What the checks of every family can ask about a call, and how they report on it.

use std::fmt;

use super::frames::Frames;
use crate::diagnostic::{Finding, Findings, Place, Releases, Rule};
use crate::intrinsics::TYPED_POINTERS;
use crate::ir::{
    AttrKind, AttrSlot, Attrs, Body, ConstKind, Global, GlobalKind, Inst, MetadataValue, Module, NodeKind, Opcode,
    Type, TypeId, Value, ValueKind,
};
use crate::verify::{CallSite, Context, constants};

/// Bounds the search for what a pointer is: unreachable code can have a cycle of casts.
const MOST_STEPS: usize = 64;

/// A call that fits the signature of its intrinsic, and whose `immarg` arguments are constant.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub cx: &'a Context<'a>,
    pub site: &'a CallSite<'a>,
    /// Without `llvm.` and without types.
    pub name: &'static str,
    /// The releases for which that holds.
    pub releases: Releases,
    pub frames: &'a Frames,
}

/// Whether the arguments have the types that the call says, none of them lost to an error.
pub(super) fn has_proper_arguments(site: &CallSite<'_>) -> bool {
    let module = site.f.module;
    module.signature(site.call.signature).is_some_and(|signature| {
        let params = &module.type_lists[signature.params];
        let fits = |(index, &arg): (usize, &Value)| {
            let ty = site.f.type_of(arg);
            !ty.is_error() && params.get(index).map_or(signature.variadic, |&param| param == ty)
        };
        site.args.len() >= params.len() && site.args.iter().enumerate().all(fits)
    })
}

impl fmt::Display for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`llvm.{}`", self.name)
    }
}

impl<'a> Call<'a> {
    pub fn module(&self) -> &'a Module {
        self.cx.module
    }

    pub fn body(&self) -> &'a Body {
        self.site.f.body
    }

    /// The same call, for a constraint that only some releases have.
    pub fn within(&self, releases: Releases) -> Self {
        Self { releases: self.releases.and(releases), ..*self }
    }

    pub fn since(&self, release: u8) -> Self {
        self.within(Releases::since(release))
    }

    /// The same call for the releases in which two types differ, if they do: most see no pointees.
    pub fn differing(&self, left: TypeId, right: TypeId) -> Option<Self> {
        let opaque = |ty| self.module().address_space(ty).map(|space| (self.lanes(ty), space));
        let is_pointee_only = opaque(left).is_some() && opaque(left) == opaque(right);
        left.conflicts_with(right).then(|| if is_pointee_only { self.within(TYPED_POINTERS) } else { *self })
    }

    pub fn arg(&self, index: usize) -> Value {
        self.site.args.get(index).copied().unwrap_or(Value::ERROR)
    }

    pub fn type_of(&self, index: usize) -> TypeId {
        self.site.f.type_of(self.arg(index))
    }

    pub fn result(&self) -> TypeId {
        self.site.inst.ty
    }

    pub fn unsigned(&self, index: usize) -> Option<u64> {
        self.module().unsigned(self.arg(index).as_const()?)
    }

    pub fn signed(&self, index: usize) -> Option<i64> {
        self.module().signed(self.arg(index).as_const()?)
    }

    /// An argument that is a metadata string.
    pub fn string(&self, index: usize) -> Option<&'a [u8]> {
        let MetadataValue::String(text) = self.metadata(index)? else { return None };
        Some(self.module().bytes(text))
    }

    pub fn metadata(&self, index: usize) -> Option<MetadataValue> {
        let ValueKind::Metadata(id) = self.arg(index).kind() else { return None };
        Some(self.body().metadata[id])
    }

    /// Those that the call itself puts on an argument.
    pub fn attributes_of(&self, index: usize) -> Attrs<'a> {
        self.module().attrs(self.site.call.attributes, AttrSlot::Param(index as u32))
    }

    pub fn lanes(&self, ty: TypeId) -> Option<(u32, bool)> {
        self.module().ty(ty).lanes()
    }

    /// The width of a number or of a vector's elements; 0 for anything else.
    pub fn scalar_bits(&self, ty: TypeId) -> u32 {
        match self.module().scalar(ty) {
            Type::Int(bits) => bits,
            Type::Float(kind) => kind.bits(),
            _ => 0,
        }
    }

    pub fn constant(&self, value: Value) -> Option<ConstKind> {
        Some(constants::folded_kind(self.module(), value.as_const()?))
    }

    pub fn is_null(&self, value: Value) -> bool {
        self.constant(value) == Some(ConstKind::Null)
    }

    pub fn global(&self, value: Value) -> Option<&'a Global> {
        Some(&self.module().globals[self.module().as_global(self.module().folded(value.as_const()?))?])
    }

    pub fn inst(&self, value: Value) -> Option<&'a Inst> {
        Some(&self.body().insts[value.as_inst()?])
    }

    pub fn is(&self, value: Value, opcode: Opcode) -> bool {
        self.inst(value).is_some_and(|inst| inst.opcode == opcode)
    }

    /// The instruction after the call in its block, apart from debug calls.
    pub fn next(&self) -> Option<Value> {
        self.site.later().find(|next| !next.is_debug_call()).map(|next| Value::inst(next.id))
    }

    /// The releases in which a debug call stands between the call and [`Self::next`].
    pub fn kept_from_next(&self) -> Releases {
        let is_apart = self.site.later().next().is_some_and(|next| next.is_debug_call());
        if is_apart { self.cx.keeping_debug_calls() } else { Releases::NONE }
    }

    /// How many instructions precede the call in its block.
    pub fn position(&self) -> usize {
        self.site.id.index() - self.body().blocks[self.site.block].first.index()
    }

    /// The call that gives a value.
    pub fn as_call(&self, value: Value) -> Option<CallSite<'a>> {
        CallSite::new(self.site.f.site(value.as_inst()?))
    }

    /// Whether a value comes from a call of the intrinsic with this name, which is given without `llvm.`.
    pub fn comes_from(&self, value: Value, name: &str) -> bool {
        let rest = |call: CallSite<'a>| call.callee_name().strip_prefix(b"llvm.")?.strip_prefix(name.as_bytes());
        matches!(self.as_call(value).and_then(rest), Some([] | [b'.', ..]))
    }

    /// Whether an error elsewhere has left it open what a value is.
    pub fn is_unknown(&self, value: Value) -> bool {
        let is_lost = |global: &Global| matches!(global.kind, GlobalKind::Unknown);
        let is_broken_call = |call: CallSite<'_>| call.operands[0] == Value::ERROR;
        value == Value::ERROR
            || self.is(value, Opcode::Error)
            || self.global(value).is_some_and(is_lost)
            || self.as_call(value).is_some_and(is_broken_call)
    }

    /// A value that is not unknown.
    pub fn known(&self, value: Value) -> Option<Value> {
        (!self.is_unknown(value)).then_some(value)
    }

    /// The pointer behind casts, zero offsets and calls that return an argument, unless it is unknown.
    pub fn underlying(&self, mut pointer: Value) -> Option<Value> {
        for _ in 0..MOST_STEPS {
            match self.same_address(pointer) {
                Some(inner) => pointer = inner,
                None => return self.known(pointer),
            }
        }
        None
    }

    fn same_address(&self, pointer: Value) -> Option<Value> {
        let module = self.module();
        let is_zero = |index: Value| index.as_const().and_then(|index| module.uniform_unsigned(index)) == Some(0);
        let base = |opcode, mut operands: &mut dyn Iterator<Item = Value>| match opcode {
            Opcode::BitCast | Opcode::AddrSpaceCast => operands.next(),
            Opcode::GetElementPtr => operands.next().filter(|_| Iterator::all(&mut operands, is_zero)),
            _ => None,
        };
        if let Some(ConstKind::Expr(expr)) = self.constant(pointer) {
            let expr = module.exprs[expr];
            return base(expr.opcode, &mut module.constant_lists[expr.operands].iter().copied().map(Value::constant));
        }
        if let Some(call) = self.as_call(pointer) {
            let is_returned = |&index: &u32| call.has_attribute(AttrSlot::Param(index), AttrKind::Returned);
            return (0..call.call.arg_count).take(MOST_STEPS).find(is_returned).map(|index| call.args[index as usize]);
        }
        let inst = self.inst(pointer)?;
        base(inst.opcode, &mut self.body().operands_of(inst).iter().copied())
    }

    /// The inputs of each of a call's bundles with this tag.
    pub fn bundles(&self, call: &CallSite<'a>, tag: &'a str) -> impl Iterator<Item = &'a [Value]> + use<'a> {
        let (module, operands) = (self.module(), call.site.operands);
        let bundles = Body::bundles_of(module, call.call).filter(move |(it, _)| module.bytes(*it) == tag.as_bytes());
        bundles.map(move |(_, inputs)| &operands[inputs])
    }

    /// A type between backticks.
    pub fn show(&self, ty: TypeId) -> String {
        format!("`{}`", self.module().describe_type(ty))
    }

    /// A value between backticks.
    pub fn show_value(&self, value: Value) -> String {
        format!("`{}`", self.site.f.describe(value))
    }

    /// "`%p` is a parameter", to follow a "but".
    pub fn nature(&self, value: Value) -> String {
        let nature = match (self.inst(value), self.global(value)) {
            (Some(inst), _) => format!("comes from `{}`", inst.opcode),
            (_, Some(global)) if global.function().is_some() => "is a function".to_owned(),
            (_, Some(_)) => "is a global".to_owned(),
            _ if matches!(value.kind(), ValueKind::Arg(_)) => "is a parameter of the function".to_owned(),
            _ => "is a constant".to_owned(),
        };
        format!("{} {nature}", self.show_value(value))
    }

    #[cold]
    pub fn report<'f>(
        &self,
        out: &'f mut Findings,
        rule: &'static Rule,
        at: Place,
        message: String,
    ) -> &'f mut Finding {
        out.report_in(self.releases, rule, message).at(at, "")
    }

    /// Reports at the name of the intrinsic, and ends the check.
    #[cold]
    pub fn fail(&self, out: &mut Findings, rule: &'static Rule, message: String) -> Option<()> {
        self.fail_at(out, rule, self.site.operand_place(0), message)
    }

    /// Reports at an argument, and ends the check.
    #[cold]
    pub fn fail_arg(&self, out: &mut Findings, rule: &'static Rule, index: usize, message: String) -> Option<()> {
        self.fail_at(out, rule, self.site.arg_place(index), message)
    }

    #[cold]
    pub fn fail_at(&self, out: &mut Findings, rule: &'static Rule, at: Place, message: String) -> Option<()> {
        if !self.releases.is_empty() {
            self.report(out, rule, at, message);
        }
        None
    }

    /// Demands that a constant argument, such as the "locality", be at most `most`.
    pub fn at_most(&self, out: &mut Findings, rule: &'static Rule, index: usize, what: &str, most: u64) -> Option<()> {
        if self.unsigned(index)? <= most {
            return Some(());
        }
        let allowed = if most == 1 { "0 or 1".to_owned() } else { format!("from 0 to {most}") };
        let found = self.show_value(self.arg(index));
        self.fail_arg(out, rule, index, format!("the {what} of {self} must be {allowed}, but it is {found}"))
    }

    /// Demands that an argument, such as the "scope", be a node that holds one string.
    pub fn named_by_node(&self, out: &mut Findings, rule: &'static Rule, index: usize, what: &str) -> Option<()> {
        if let Some(MetadataValue::Node(id)) = self.metadata(index) {
            let node = self.module().node(id);
            if node.kind() == NodeKind::Unknown || (node.operands().len() == 1 && node.element(0).as_string().is_some())
            {
                return Some(());
            }
        }
        self.fail_arg(out, rule, index, format!("the {what} of {self} must be a node that holds one string"))
    }

    /// Demands that the result and an argument be both scalars, or vectors of one length.
    pub fn same_lanes(&self, out: &mut Findings, rule: &'static Rule, index: usize) -> Option<()> {
        let (from, to) = (self.type_of(index), self.result());
        if self.lanes(from) == self.lanes(to) {
            return Some(());
        }
        let (from, to) = (self.show(from), self.show(to));
        self.fail(out, rule, format!("{self} gives one result for each lane, so it cannot turn {from} into {to}"))
    }
}
