//! What every rule can ask about the module, the function and the instruction at hand.

use std::cell::OnceCell;
use std::sync::OnceLock;

use super::debug_calls;
use super::metadata::module_flag;
use super::types::TypeFacts;
use crate::diagnostic::{Part, Place, Releases};
use crate::intrinsics;
use crate::ir::cfg::Cfg;
use crate::ir::layout::{DataLayout, Size, Sizes};
use crate::ir::{
    AttrKind, AttrSlot, BlockId, Body, Call, ConstId, ConstKind, Entity, Function, Global, GlobalId, GlobalKind,
    InlineAsm, Inst, InstId, Module, Name, Opcode, TypeId, Value, ValueKind,
};
use crate::limits::MAX_NESTING;

pub(crate) struct Context<'m> {
    pub module: &'m Module,
    pub types: TypeFacts,
    pub layout: DataLayout,
    /// The releases that take the target for an AMD GPU.
    pub amdgpu_in: Releases,
    /// Whether the module flag `require-logical-pointer` is on.
    pub has_logical_pointers: bool,
    /// Whether LLVM removes the debug info, for want of its version.
    pub strips_debug_info: bool,
    sizes: OnceLock<Sizes>,
    names: OnceLock<foldhash::HashMap<Name, GlobalId>>,
    is_intrinsic: Vec<bool>,
}

impl<'m> Context<'m> {
    pub fn new(module: &'m Module) -> Self {
        let is_intrinsic =
            |global: &Global| global.function().is_some() && module.name_bytes(global.name).starts_with(b"llvm.");
        let logical = module_flag(module, "require-logical-pointer").and_then(|flag| flag.element(2).as_const());
        Self {
            module,
            types: TypeFacts::new(module),
            layout: DataLayout::of(module),
            amdgpu_in: amdgpu_in(module),
            has_logical_pointers: logical.is_some_and(|value| module.unsigned(value) != Some(0)),
            strips_debug_info: debug_calls::is_stripped(module),
            sizes: OnceLock::new(),
            names: OnceLock::new(),
            is_intrinsic: module.globals.items().iter().map(is_intrinsic).collect(),
        }
    }

    /// Whether a global is a function named `llvm.*`, known or not.
    #[inline]
    pub fn is_intrinsic(&self, id: GlobalId) -> bool {
        self.is_intrinsic[id.index()]
    }

    /// The releases that replace the attributes written on a function with those of their own table.
    pub fn table_attributes_in(&self, id: GlobalId) -> Releases {
        if self.is_intrinsic(id) { intrinsics::attributes_discarded_in(self.module, id) } else { Releases::NONE }
    }

    /// The releases in which a function has an attribute without an argument. One that could not be read may have any.
    pub fn function_has_in(&self, id: GlobalId, kind: AttrKind) -> Releases {
        let has = match &self.module.globals[id].kind {
            _ if self.is_intrinsic(id) => return intrinsics::has_attribute_in(self.module, id, kind),
            GlobalKind::Function(function) => self.module.attrs(function.attributes, AttrSlot::Function).has(kind),
            other => matches!(other, GlobalKind::Unknown),
        };
        if has { Releases::ALL } else { Releases::NONE }
    }

    /// The releases in which calls of `llvm.dbg.*` count as instructions.
    pub fn keeping_debug_calls(&self) -> Releases {
        debug_calls::keeping(self.strips_debug_info)
    }

    /// The first call indexes all globals.
    pub fn global_named(&self, name: &[u8]) -> Option<GlobalId> {
        let names =
            self.names.get_or_init(|| self.module.ordered_globals().map(|(id, global)| (global.name, id)).collect());
        names.get(&Name::Text(self.module.strings.find(name)?)).copied()
    }

    pub fn size_of(&self, ty: TypeId) -> Option<Size> {
        self.sizes().of(ty)
    }

    pub fn sizes(&self) -> &Sizes {
        self.sizes.get_or_init(|| Sizes::new(self.module, &self.layout))
    }

    pub fn architecture(&self) -> &'m [u8] {
        architecture(self.module)
    }

    /// The pointer inside a cast, or inside a `getelementptr` of zero offset.
    pub fn pointer_cast_operand(&self, id: ConstId) -> Option<ConstId> {
        let module = self.module;
        let ConstKind::Expr(expr) = module.constants[id].kind else { return None };
        let (&pointer, indices) = module.constant_operands(id).split_first()?;
        let is_cast =
            matches!(module.exprs[expr].opcode, Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr);
        (is_cast && indices.iter().all(|&index| module.uniform_unsigned(index) == Some(0))).then_some(pointer)
    }

    /// A constant without the pointer casts around it, as deep as text can nest them.
    pub fn strip_pointer_casts(&self, id: ConstId) -> ConstId {
        let layers = std::iter::successors(Some(id), |&id| self.pointer_cast_operand(id));
        layers.take(MAX_NESTING as usize).last().unwrap_or(id)
    }
}

/// The releases that take the module's target for an AMD GPU.
pub(super) fn amdgpu_in(module: &Module) -> Releases {
    match architecture(module) {
        b"amdgcn" | b"r600" => Releases::ALL,
        name if name.starts_with(b"amdgpu") => Releases::since(23),
        _ => Releases::NONE,
    }
}

/// The first part of the triple.
fn architecture(module: &Module) -> &[u8] {
    module.triple().split(|&byte| byte == b'-').next().unwrap_or_default()
}

/// A function definition.
pub(crate) struct FunctionView<'a> {
    pub module: &'a Module,
    pub id: GlobalId,
    pub global: &'a Global,
    pub function: &'a Function,
    pub body: &'a Body,
    /// Not to be trusted if `body.broken_flow` is set.
    pub cfg: &'a Cfg,
    uses: OnceCell<Vec<(Value, Use)>>,
}

/// An operand of an instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub user: InstId,
    pub operand: u32,
}

impl<'a> FunctionView<'a> {
    pub fn new(module: &'a Module, id: GlobalId, cfg: &'a Cfg) -> Option<Self> {
        let global = &module.globals[id];
        let (function, body) = (global.function()?, global.body()?);
        Some(Self { module, id, global, function, body, cfg, uses: OnceCell::new() })
    }

    /// A binary search for the block: the driver's own sites come without one.
    pub fn site(&self, id: InstId) -> Site<'_> {
        self.site_in(self.body.block_of(id), id)
    }

    #[inline]
    pub fn site_in(&self, block: BlockId, id: InstId) -> Site<'_> {
        let inst = &self.body.insts[id];
        Site { f: self, block, id, inst, operands: self.body.operands_of(inst) }
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.body.type_of(self.module, value)
    }

    pub fn describe(&self, value: Value) -> String {
        self.module.describe_value(self.body, value)
    }

    pub fn describe_block(&self, block: BlockId) -> String {
        self.describe(Value::block(block))
    }

    pub fn entity(&self, inst: InstId) -> Entity {
        Entity::Inst(self.id, inst)
    }

    /// The opcode of the instruction that gives a value. Anything that could not be read counts as an error.
    pub fn opcode_of(&self, value: Value) -> Option<Opcode> {
        match value.kind() {
            _ if value == Value::ERROR => Some(Opcode::Error),
            ValueKind::Inst(id) => Some(self.body.insts[id].opcode),
            _ => None,
        }
    }

    /// The uses of an instruction or an argument, in file order. The first call indexes the whole function.
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + Clone + use<'_> {
        let key = |value: Value| match value.kind() {
            ValueKind::Arg(index) => Some((false, index as usize)),
            ValueKind::Inst(id) => Some((true, id.index())),
            _ => None,
        };
        let uses = self.uses.get_or_init(|| {
            let mut uses = Vec::new();
            for (user, inst) in self.body.insts.iter() {
                let locals = self.body.operands_of(inst).iter().zip(0..).filter(|&(&value, _)| key(value).is_some());
                uses.extend(locals.map(|(&value, operand)| (value, Use { user, operand })));
            }
            uses.sort_by_key(|&(value, _)| key(value));
            uses
        });
        let first = uses.partition_point(|&(used, _)| key(used) < key(value));
        uses[first..].iter().take_while(move |&&(used, _)| used == value).map(|&(_, found)| found)
    }
}

/// An instruction in its function.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub f: &'a FunctionView<'a>,
    pub block: BlockId,
    pub id: InstId,
    pub inst: &'a Inst,
    pub operands: &'a [Value],
}

impl Site<'_> {
    pub fn entity(&self) -> Entity {
        Entity::Inst(self.f.id, self.id)
    }

    pub fn part(&self, part: Part) -> Place {
        self.entity().part(part)
    }

    /// The keyword that names the instruction.
    pub fn opcode_place(&self) -> Place {
        self.part(Part::Word(self.inst.opcode.name()))
    }

    pub fn operand_place(&self, index: usize) -> Place {
        self.part(Part::Operand(index as u32))
    }

    /// The last operand that is this value.
    pub fn place_of(&self, value: Value) -> Place {
        self.operands
            .iter()
            .rposition(|&operand| operand == value)
            .map_or(self.entity().into(), |at| self.operand_place(at))
    }

    /// The error type if there is no such operand.
    #[inline]
    pub fn operand_type(&self, index: usize) -> TypeId {
        self.operands.get(index).map_or(TypeId::ERROR, |&value| self.f.type_of(value))
    }
}

/// A `call`, `invoke` or `callbr`.
#[derive(Clone, Copy)]
pub(crate) struct CallSite<'a> {
    pub site: Site<'a>,
    pub call: &'a Call,
    /// Argument `n` is operand `n + 1`.
    pub args: &'a [Value],
    /// The function that it names, whose type may differ from the call's.
    pub callee: Option<(GlobalId, &'a Function)>,
}

impl<'a> std::ops::Deref for CallSite<'a> {
    type Target = Site<'a>;
    fn deref(&self) -> &Site<'a> {
        &self.site
    }
}

impl<'a> CallSite<'a> {
    #[inline]
    pub fn new(site: Site<'a>) -> Option<Self> {
        let (call, module) = (site.f.body.call_of(site.inst)?, site.f.module);
        let global = site.operands[0].as_const().and_then(|callee| module.as_global(module.folded(callee)));
        let callee = global.and_then(|id| Some((id, module.globals[id].function()?)));
        Some(Self { site, call, args: site.f.body.arguments_of(site.inst), callee })
    }

    /// The name of the function that it names; empty for an indirect call.
    pub fn callee_name(&self) -> &'a [u8] {
        let module = self.site.f.module;
        self.callee.map_or(&[], |(id, _)| module.name_bytes(module.globals[id].name))
    }

    /// Whether an error, or the edge of a fragment, hides what is called.
    pub fn calls_unknown(&self) -> bool {
        let module = self.f.module;
        self.operands[0].as_const().is_some_and(|callee| match module.constants[callee].kind {
            ConstKind::Global(id) => matches!(module.globals[id].kind, GlobalKind::Unknown),
            kind => kind == ConstKind::Error,
        })
    }

    pub fn inline_asm(&self) -> Option<&'a InlineAsm> {
        let module = self.site.f.module;
        let ConstKind::InlineAsm(id) = module.constants[self.operands[0].as_const()?].kind else { return None };
        Some(&module.inline_asms[id])
    }

    /// The inputs of the first bundle that has this tag.
    pub fn bundle(&self, tag: &str) -> Option<&'a [Value]> {
        let module = self.site.f.module;
        let (_, inputs) =
            Body::bundles_of(module, self.call).find(|&(found, _)| module.bytes(found) == tag.as_bytes())?;
        Some(&self.site.operands[inputs])
    }

    /// The keyword of the calling convention, or else the callee.
    pub fn convention_place(&self) -> Place {
        let keyword = self.call.convention.name().filter(|&name| name != "ccc");
        keyword.map_or(self.operand_place(0), |keyword| self.part(Part::Word(keyword)))
    }

    pub fn arg_place(&self, index: usize) -> Place {
        self.operand_place(index + 1)
    }

    pub fn arg_constant(&self, index: usize) -> Option<ConstId> {
        self.args.get(index)?.as_const()
    }

    /// Whether the call or its callee has an attribute.
    pub fn has_attribute(&self, slot: AttrSlot, kind: AttrKind) -> bool {
        let has = |list| self.f.module.attrs(list, slot).has(kind);
        has(self.call.attributes) || self.callee.is_some_and(|(_, callee)| has(callee.attributes))
    }
}
