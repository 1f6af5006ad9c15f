//! Completes LLVM IR.

use irlens_llvm::intrinsics::catalogue;
use irlens_llvm::ir::cfg::Cfg;
use irlens_llvm::ir::slots::KNOWN_ATTACHMENTS;
use irlens_llvm::ir::{
    AttrKind, AttrPositions, BlockId, Body, Entity, Flags, FloatKind, FloatPredicate, Global, GlobalId, IntPredicate,
    Linkage, Name, Opcode, RecordKind, RmwOp, Type, TypeId, Value,
};
use irlens_llvm::text::lexer::Kind;
use irlens_llvm::versions::construct::Construct;
use irlens_llvm::versions::table;
use irlens_llvm::view::{Document, demangle};

use super::context::Context;
use super::{MAX_COMPLETIONS, Offers, debug_info};
use crate::names::Spelt;
use crate::{Role, at, line_break, lines_of};

/// Whether the release that judges the module reads a construct.
pub fn is_read(document: Document<'_>, construct: Construct) -> bool {
    table::row(construct).is_none_or(|row| row.text.contains(document.release))
}

pub fn complete(document: Document<'_>, start: u32, offers: &mut Offers) {
    let context = &Context::before(document, start);
    let is_in_body = |id: &GlobalId| document.map().bodies.get(id).is_some_and(|map| map.whole.start < context.start);
    let function = document.function_at(context.start).filter(is_in_body);
    let body = function.and_then(|id| Some((id, document.module.globals[id].body()?)));
    let mut completer = Completer { document, context, offers };
    if let Some(kind) = debug_info::node_around(context) {
        debug_info::within_node(context, kind, completer.offers);
    } else if completer.offers.sigil == Some('!') {
        completer.metadata();
    } else if let Some((function, body)) = body {
        completer.statement(Scope { function, body });
    } else {
        completer.definition();
    }
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    function: GlobalId,
    body: &'a Body,
}

struct Completer<'c, 'a> {
    document: Document<'a>,
    context: &'c Context<'a>,
    offers: &'c mut Offers,
}

impl Completer<'_, '_> {
    fn metadata(&mut self) {
        let Context { defined, tokens, open, .. } = self.context;
        let defines_node = defined.is_some_and(|it| it.kind == Kind::MetadataId);
        if open.is_some() || tokens.last().is_some_and(|last| last.kind == Kind::MetadataName) {
            debug_info::nodes(self.document, self.offers);
            debug_info::kinds(self.document, self.offers);
        } else if defines_node {
            debug_info::kinds(self.document, self.offers);
        } else if !tokens.is_empty() {
            self.offers.words(Role::Metadata, KNOWN_ATTACHMENTS.split_whitespace().map(|kind| format!("!{kind}")));
        }
    }

    /// Outside any body.
    fn definition(&mut self) {
        let context = self.context;
        let item_type = context.type_from(context.item);
        let linkages = Linkage::ALL.iter().map(|it| it.name());
        match (context.defined.map(|it| it.kind), context.word(Some(0))) {
            (None, "") => {
                let openings = ["define", "declare", "attributes", "target triple", "target datalayout"];
                self.offers.words(Role::Keyword, openings);
            }
            (None, "attributes") if context.word(context.open) == "{" => self.attributes(AttrPositions::FUNCTION),
            (None, "define" | "declare") => match (context.open, item_type) {
                _ if context.is_after_arguments() => self.function_attributes(),
                (Some(_), Some(_)) => self.attributes(AttrPositions::PARAMETER),
                (Some(_), None) => self.types(),
                (None, Some(result)) if context.word(Some(0)) == "declare" => {
                    self.intrinsics(context.resolve(result), None)
                }
                (None, Some(_)) => {}
                (None, None) => {
                    self.types();
                    self.offers.words(Role::Keyword, linkages.chain(["dso_local"]));
                    self.attributes(AttrPositions::RESULT);
                }
            },
            (Some(Kind::Local), "") => self.offers.words(Role::Keyword, ["type"]),
            (Some(Kind::MetadataId), "") => self.offers.words(Role::Keyword, ["distinct"]),
            (Some(Kind::Local | Kind::Global), _) => match item_type {
                Some(ty) if ty.end == context.tokens.len() => self.constants(context.resolve(ty)),
                Some(_) => {}
                None if context.open.is_some() || matches!(context.last_word(), "global" | "constant") => self.types(),
                None if context.item > 0 => self.offers.words(Role::Keyword, ["align", "section", "comdat"]),
                None => self.offers.words(Role::Keyword, ["global", "constant", "alias"].into_iter().chain(linkages)),
            },
            _ => {}
        }
    }

    fn statement(&mut self, scope: Scope<'_>) {
        let context = self.context;
        let (opcode, end) = (context.opcode(), context.tokens.len());
        let is_call = matches!(opcode, Some(Opcode::Call | Opcode::Invoke | Opcode::CallBr));
        let in_pair =
            opcode == Some(Opcode::Phi) && context.word(context.open) == "[" && context.type_from(0).is_some();
        if end == 0 {
            return self.opcodes();
        } else if context.last_word() == "label" {
            return self.blocks(scope, false);
        } else if in_pair && context.last_word() == "," {
            return self.blocks(scope, true);
        } else if matches!(context.last_word(), "tail" | "musttail" | "notail") {
            return self.offers.words(Role::Keyword, ["call"]);
        } else if is_call && context.is_after_arguments() && context.item == 0 {
            return self.function_attributes();
        }
        // These operands have the type that the statement starts with.
        let is_second = opcode.is_some_and(|it| it.is_binary() || matches!(it, Opcode::ICmp | Opcode::FCmp));
        let shares_type = context.item == end && (in_pair || is_second && context.open.is_none() && context.item > 0);
        let Some(written) = context.type_from(if shares_type { 0 } else { context.item }) else {
            return self.before_type(opcode);
        };
        let is_first = context.open.is_none() && context.item == 0;
        let takes_no_value = context.word(context.item.checked_sub(1)) == "to"
            || is_first && matches!(opcode, Some(Opcode::Load | Opcode::Alloca | Opcode::GetElementPtr | Opcode::Phi));
        let is_due = shares_type || context.has_only_attributes_from(written.end);
        let ty = context.resolve(written);
        if takes_no_value || !is_due {
            let lacks_target = is_first && opcode.is_some_and(Opcode::is_cast);
            self.offers.words(Role::Keyword, lacks_target.then_some("to"));
        } else if is_call && is_first {
            self.callees(scope, ty);
        } else {
            self.values(scope, |it| Some(it) == ty, in_pair);
            self.constants(ty);
            if is_call && context.open.is_some() {
                self.attributes(AttrPositions::PARAMETER);
            }
        }
    }

    fn opcodes(&mut self) {
        use Opcode::*;
        let (document, has_name) = (self.document, self.context.defined.is_some());
        let lacks_result =
            |it| matches!(it, Store | Fence) || it <= CallBr && !matches!(it, Invoke | CallBr | CatchSwitch);
        let fits = |&it: &Opcode| it != Error && (lacks_result(it) != has_name || matches!(it, Call | Invoke | CallBr));
        let opcodes =
            Opcode::ALL.iter().copied().filter(fits).filter(|&it| is_read(document, Construct::Instruction(it)));
        self.offers.words(Role::Keyword, opcodes.map(Opcode::name).chain(["tail", "musttail"]));
        let records = RecordKind::ALL.iter().filter(|&&it| !has_name && is_read(document, Construct::DebugRecord(it)));
        self.offers.words(Role::Metadata, records.map(|kind| format!("#{kind}")));
    }

    fn before_type(&mut self, opcode: Option<Opcode>) {
        let (context, document) = (self.context, self.document);
        let Some(opcode) = opcode.filter(|_| context.item == 0) else {
            let is_access = matches!(opcode, Some(Opcode::Load | Opcode::Store | Opcode::Alloca));
            self.types();
            return self.offers.words(Role::Keyword, if is_access { ["align"] } else { ["label"] });
        };
        let flags = Flags::KEYWORDS.iter().filter(|&&(_, flag)| opcode.leading_flags().contains(flag));
        let flags = flags.filter(|&&(_, flag)| is_read(document, Construct::Flag(opcode, flag))).map(|&(word, _)| word);
        let operations: Vec<_> = match opcode {
            Opcode::ICmp => IntPredicate::ALL.iter().map(|it| it.name()).collect(),
            Opcode::FCmp => FloatPredicate::ALL.iter().map(|it| it.name()).collect(),
            Opcode::AtomicRmw => RmwOp::ALL.iter().map(|it| it.name()).collect(),
            Opcode::Br => return self.offers.words(Role::Type, ["label", "i1"]),
            _ => Vec::new(),
        };
        if operations.contains(&context.last_word()) {
            self.types();
        } else if operations.is_empty() {
            self.types();
            self.offers.words(Role::Keyword, flags);
        } else {
            self.offers.words(Role::Keyword, operations.into_iter().chain(flags));
        }
    }

    fn types(&mut self) {
        let module = self.document.module;
        let pointer = (!module.typed_pointers).then_some("ptr");
        let floats = FloatKind::ALL.iter().map(|it| it.name());
        self.offers
            .words(Role::Type, pointer.into_iter().chain(["i1", "i8", "i16", "i32", "i64", "void"]).chain(floats));
        for &id in &module.struct_order {
            self.offers.add(format!("%{}", Spelt::of(module, module.structs[id].name)), Role::Type, |it| {
                it.help = format!("`{}`", self.document.quote(Entity::Struct(id)));
            });
        }
    }

    fn attributes(&mut self, position: AttrPositions) {
        let (document, context) = (self.document, self.context);
        let is_given = |word| (context.item..context.tokens.len()).any(|it| context.word(Some(it)) == word);
        let fitting = AttrKind::ALL.iter().filter(|kind| kind.positions().contains(position));
        let names = fitting.filter(|&&kind| is_read(document, Construct::Attribute(kind))).map(|kind| kind.name());
        self.offers.words(Role::Attribute, names.filter(|&name| !name.contains('<') && !is_given(name)));
    }

    fn function_attributes(&mut self) {
        let mut groups: Vec<_> = self.document.map().attribute_groups.iter().collect();
        groups.sort();
        for (number, &span) in groups {
            let list = self.document.source(span).split_once('=').map_or("", |(_, list)| list.trim());
            self.offers.add(format!("#{number}"), Role::Attribute, |it| it.help = format!("`{list}`"));
        }
        self.attributes(AttrPositions::FUNCTION);
    }

    fn block_at_cursor(&self, Scope { function, body }: Scope<'_>) -> Option<BlockId> {
        let start_of = |id| self.document.map().span(Entity::Block(function, id)).map(|span| span.start);
        let end = self.context.tokens.last().map_or(self.context.start, |last| last.span.start);
        body.blocks.ids().rfind(|&id| start_of(id).is_some_and(|start| start <= end))
    }

    /// Those that a branch can go to, or those that a `phi` can come from.
    fn blocks(&mut self, scope: Scope<'_>, is_incoming: bool) {
        let (cfg, here) = (Cfg::new(scope.body), self.block_at_cursor(scope));
        let predecessors = here.filter(|_| is_incoming).map_or(&[][..], |here| cfg.predecessors(here));
        let fits =
            |id: &BlockId| (is_incoming || id.index() > 0) && (predecessors.is_empty() || predecessors.contains(id));
        for id in scope.body.blocks.ids().filter(fits) {
            self.local(scope.body, Value::block(id), Role::Block, |_| {});
        }
    }

    /// Those whose definition dominates the cursor, the nearest first. A `phi` can take any.
    fn values(&mut self, scope: Scope<'_>, fits: impl Fn(TypeId) -> bool, is_incoming: bool) {
        let (Scope { function, body }, document) = (scope, self.document);
        let (cfg, here) = (Cfg::new(body), self.block_at_cursor(scope));
        for (id, block) in body.blocks.iter().collect::<Vec<_>>().into_iter().rev() {
            // While a branch is being typed, what follows it cannot be reached, and only the order of the text is left.
            let dominates =
                here.filter(|&here| here != id && cfg.is_reachable(here)).map(|here| cfg.dominates(id, here));
            for inst in block.insts().rev().filter(|&inst| fits(body.insts[inst].ty)) {
                let entity = Entity::Inst(function, inst);
                let is_above = || document.map().span(entity).is_some_and(|span| span.end <= self.context.start);
                if is_incoming || dominates.unwrap_or_else(is_above) {
                    self.local(body, Value::inst(inst), Role::Local, |help| {
                        *help = format!("`{}`", document.quote(entity))
                    });
                }
            }
        }
        for index in (0..body.args.len()).filter(|&index| fits(body.args[index].ty)) {
            self.local(body, Value::arg(index as u32), Role::Parameter, |_| {});
        }
    }

    fn local(&mut self, body: &Body, value: Value, role: Role, explain: impl FnOnce(&mut String)) {
        let (module, name) = (self.document.module, body.name_of(value));
        if name != Name::None {
            self.offers.add(format!("%{}", Spelt::of(module, name)), role, |it| {
                it.detail = module.describe_type(body.type_of(module, value));
                explain(&mut it.help);
            });
        }
    }

    fn constants(&mut self, ty: Option<TypeId>) {
        let module = self.document.module;
        let Some(ty) = ty.filter(|&ty| module.is_first_class(ty)) else { return };
        let own: &[_] = match module.ty(ty) {
            Type::Int(1) => &["true", "false"],
            Type::Pointer { .. } => &["null"],
            Type::Int(_) | Type::Float(_) => &[],
            _ => &["zeroinitializer"],
        };
        self.offers.words(Role::Enumerant, own.iter().copied().chain(["poison", "undef"]));
        self.globals(|global| module.constants[global.address].ty == ty);
    }

    fn globals(&mut self, fits: impl Fn(&Global) -> bool) {
        let module = self.document.module;
        // What is called without a declaration may be the very word that is being typed.
        let is_declared = |global: &Global| !global.function().is_some_and(|function| function.is_implicit);
        for (_, global) in module.ordered_globals().filter(|(_, global)| is_declared(global) && fits(global)) {
            let role = if global.function().is_some() { Role::Function } else { Role::Global };
            self.offers.add(format!("@{}", Spelt::of(module, global.name)), role, |it| {
                it.detail = module.describe_type(global.value_type);
                let demangled = str::from_utf8(module.name_bytes(global.name)).ok().and_then(demangle);
                it.help = demangled.map(|name| format!("`{name}`")).unwrap_or_default();
            });
        }
    }

    fn callees(&mut self, scope: Scope<'_>, result: Option<TypeId>) {
        let module = self.document.module;
        self.globals(|global| module.signature(global.value_type).is_some_and(|it| Some(it.result) == result));
        if self.offers.sigil == Some('%') {
            self.values(scope, |ty| module.ty(ty).is_pointer(), false);
        }
        let end = self.document.global_span(scope.function).map(|it| lines_of(self.document.text(), at(it.end)).end);
        self.intrinsics(result, end);
    }

    /// With a place for it, each brings its declaration along.
    fn intrinsics(&mut self, result: Option<TypeId>, declare_at: Option<u32>) {
        let (module, line_break) = (self.document.module, line_break(self.document.text()));
        let typed = self.offers.letters.clone();
        // The word may already have gone on into the types that end the name.
        let prefix = match typed.strip_prefix("llvm.") {
            Some(rest) => rest.split('.').next().unwrap_or(rest),
            None if !typed.is_empty() && "llvm".starts_with(&typed) => "",
            None => return,
        };
        self.offers.declare_at = declare_at.unwrap_or_default();
        let mut listed: Vec<_> = catalogue::starting_with(prefix, self.document.release).collect();
        // Those of a target have its name in front, and would crowd out the common ones.
        listed.sort_by_cached_key(|it| it.name().matches('.').count());
        for intrinsic in listed.into_iter().filter(|it| result.is_none_or(|ty| it.may_return(module, ty))) {
            if self.offers.starting.len() == MAX_COMPLETIONS {
                return;
            }
            let instance = intrinsic.instance(module, result);
            let name = instance.as_ref().map_or_else(|| format!("llvm.{}", intrinsic.name()), |(name, _)| name.clone());
            let declared = module.global_named(&name).and_then(|id| module.globals[id].function());
            if declared.is_none_or(|function| function.is_implicit) {
                self.offers.add(format!("@{name}"), Role::Function, |it| {
                    let (signature, letters) = intrinsic.signature(module);
                    (it.detail, it.help) = (signature, letters.join("; "));
                    it.declaration =
                        declare_at.and(instance).map(|(_, line)| format!("{line_break}{line_break}{line}"));
                });
            }
        }
    }
}
