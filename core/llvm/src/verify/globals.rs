//! What all globals share (linkage, visibility, comdats), variables, and the data layout.

use super::Context;
use super::metadata::{SIGNING_FLAGS, module_flag};
use super::types::{self, Holds};
use crate::diagnostic::{Findings, Part, Place, Releases, rules};
use crate::ir::layout::DataLayout;
use crate::ir::{
    ConstId, ConstKind, DllStorage, Entity, Global, GlobalId, GlobalKind, Linkage, Module, Name, Properties,
    Sanitizers, Type, TypeId, Variable, Visibility,
};

rules! {
    "Globals";
    /// The data layout is a list of specifications joined by `-`, such as `e-m:e-p:64:64-i64:64`. Copy it from what
    /// Clang prints for the same target, or leave it out.
    Error INVALID_DATA_LAYOUT "invalid-data-layout" => "target datalayout = \"e-i64:60\"";
    /// A declaration is `external` or `extern_weak`; the other linkages say how a definition is merged at link
    /// time. `common` is for variables, and `appending` for array variables.
    Error INVALID_LINKAGE "invalid-linkage" => "declare internal void @helper()";
    /// Visibility and DLL storage say how other binaries see a symbol. An `internal` or `private` symbol is not seen
    /// at all, and a `dllimport` one is defined elsewhere, so it can be neither `hidden` nor `dso_local`.
    Error INVALID_VISIBILITY "invalid-visibility" => "@count = internal hidden global i32 0";
    /// The linker merges `common` variables and fills them with zeros, so one must be writable, start as zero and
    /// belong to no comdat.
    Error INVALID_COMMON "invalid-common" => "@count = common global i32 1";
    /// A comdat groups definitions that the linker keeps or drops together. A declaration has nothing to keep, and
    /// on COFF the symbol that names a comdat must be in the symbol table, so it cannot be `private`.
    Error INVALID_COMDAT "invalid-comdat" => "$group = comdat any
@count = external global i32, comdat($group)";
    /// A global variable holds something that memory can hold, and its initializer has exactly that type.
    Error INVALID_GLOBAL_TYPE "invalid-global-type" => "@callback = external global void ()";
    /// A variable is smaller than its address space, whose size the width of an index in the data layout gives.
    Error GLOBAL_TOO_LARGE "global-too-large" in Releases::since(23) => "target datalayout = \"p:16:16\"
@buffer = global [70000 x i8] zeroinitializer";
    /// `@llvm.used` and `@llvm.compiler.used` are `appending` arrays of pointers to named globals.
    /// `@llvm.global_ctors` and `@llvm.global_dtors` are `appending` arrays of `{ i32, ptr, ptr }`: a priority, a
    /// function and the data that it belongs to. The program cannot refer to any of them. Since LLVM 23 a module flag,
    /// not a `ptrauth` constant, asks for the functions to be signed.
    Error INVALID_SPECIAL_GLOBAL "invalid-special-global" => "@llvm.used = appending global [1 x ptr] [ptr null]";
}

#[inline(never)]
pub(super) fn check_module(cx: &Context<'_>, out: &mut Findings) {
    check_data_layout(cx.module, out);
    if !cx.module.comdats.is_empty() && is_coff(cx.module.triple()) {
        check_comdat_keys(cx.module, out);
    }
    check_signed_constructors(cx.module, out);
}

fn check_data_layout(module: &Module, out: &mut Findings) {
    let text = module.bytes(module.header.data_layout.unwrap_or_default());
    let (layout, error) = DataLayout::parse_leniently(text);
    let mut releases = Releases::NONE;
    if let Some(error) = error.filter(|_| crate::newer::release_of(module).is_none()) {
        releases = error.refused_since.map_or(Releases::ALL, Releases::since);
        let part = String::from_utf8_lossy(&text[error.range.start..error.range.end.min(error.range.start + 40)]);
        let label = if part.is_empty() { String::new() } else { format!("at `{part}`") };
        out.report_in(releases, &INVALID_DATA_LAYOUT, error.message).at(Entity::DataLayout, label);
    }
    if let Some((first, what)) = layout.newest_part {
        let message = format!("{what} came with LLVM {first}");
        out.report_in(Releases::until(first - 1).without(releases), &INVALID_DATA_LAYOUT, message)
            .at(Entity::DataLayout, "");
    }
}

fn is_coff(triple: &[u8]) -> bool {
    let mut parts = triple.splitn(4, |&byte| byte == b'-');
    let (system, environment) = (parts.nth(2).unwrap_or_default(), parts.next().unwrap_or_default());
    match environment {
        _ if environment.ends_with(b"coff") => !environment.ends_with(b"xcoff"),
        _ if environment.ends_with(b"elf") || environment.ends_with(b"macho") => false,
        _ => [&b"win32"[..], b"windows", b"uefi"].iter().any(|name| system.starts_with(name)),
    }
}

fn check_comdat_keys(module: &Module, out: &mut Findings) {
    let keys: foldhash::HashMap<_, _> =
        module.comdats.iter().map(|(id, comdat)| (Name::Text(comdat.name), id)).collect();
    for (id, global) in module.ordered_globals().filter(|(_, global)| global.properties.linkage == Linkage::Private) {
        if let Some(&comdat) = keys.get(&global.name) {
            let name = module.describe_global(id);
            out.report(&INVALID_COMDAT, format!("`{name}` names a comdat, so on COFF it cannot be `private`"))
                .at(word(id, "private"), "use `internal`")
                .at(Entity::Comdat(comdat), "the comdat");
        }
    }
}

pub(super) fn check(cx: &Context<'_>, id: GlobalId, global: &Global, out: &mut Findings) {
    let module = cx.module;
    if let Some((releases, fault)) = linkage_fault(module, global) {
        let linkage = global.properties.linkage;
        let message = format!("`{}` cannot be `{linkage}`: {fault}", module.describe_global(id));
        out.report_in(releases, &INVALID_LINKAGE, message).at(word(id, linkage.name()), "");
    }
    if let Some((releases, keyword, fault)) = visibility_fault(module, global) {
        let message = format!("`{}` cannot be `{keyword}`: {fault}", module.describe_global(id));
        out.report_in(releases, &INVALID_VISIBILITY, message).at(word(id, keyword), "");
    }
    if global.properties.comdat.is_some() && is_defined_elsewhere(global) {
        let name = module.describe_global(id);
        out.report(&INVALID_COMDAT, format!("`{name}` is defined in another module, so it cannot be in a comdat"))
            .at(word(id, "comdat"), "");
    }
    if let GlobalKind::Variable(variable) = &global.kind {
        check_variable_type(cx, id, global.value_type, variable, out);
        check_size(cx, id, global, out);
        if global.properties.linkage == Linkage::Common {
            check_common(module, id, variable, out);
        }
        if variable.sanitizers.contains(Sanitizers::MEMTAG) && !global.properties.section.is_empty() {
            let message = "LLVM 20 does not let a variable with `sanitize_memtag` name a section";
            out.report_in(Releases::only(20), &INVALID_GLOBAL_TYPE, message).at(word(id, "section"), "");
        }
        if is_special(module, global) {
            check_special(cx, id, global, variable, out);
        }
    }
}

fn word(id: GlobalId, keyword: &'static str) -> Place {
    Entity::Global(id).part(Part::Word(keyword))
}

/// Whether the linker sees only a declaration.
pub(super) fn is_defined_elsewhere(global: &Global) -> bool {
    global.is_declaration() || global.properties.linkage == Linkage::AvailableExternally
}

fn linkage_fault(module: &Module, global: &Global) -> Option<(Releases, &'static str)> {
    use {GlobalKind::*, Linkage::*};
    let fault = match (&global.kind, global.properties.linkage) {
        (Variable(_), Appending) if matches!(module.ty(global.value_type), Type::Array { .. } | Type::Error) => {
            global.is_declaration().then_some("that is for definitions, and it has no initializer")?
        }
        (IFunc(_), Appending | Common | ExternWeak | AvailableExternally) => {
            return Some((Releases::since(15), "an ifunc is a function that this module defines"));
        }
        (_, Appending) => "only a variable that is an array can be appended to",
        (Function(_) | Alias(_), Common) => "that is for variables",
        (Function(_), linkage) if global.is_declaration() && !linkage.suits_declaration() => {
            "that is for definitions, and it has no body"
        }
        (Variable(_), linkage) if global.is_declaration() && !linkage.suits_declaration() => {
            "that is for definitions, and it has no initializer"
        }
        (Function(_), ExternWeak) if !global.is_declaration() && module.is_text() => {
            "that is for declarations; a definition would be `weak`"
        }
        (Alias(_), ExternWeak) => "that is for declarations, and an alias is a definition",
        (Alias(_), AvailableExternally) => return Some((Releases::until(15), "aliases can since LLVM 16")),

        _ => return None,
    };
    Some((Releases::ALL, fault))
}

fn visibility_fault(module: &Module, global: &Global) -> Option<(Releases, &'static str, &'static str)> {
    const LOCAL: &str = "it is local to this module, so no other binary sees it";
    let Properties { linkage, visibility, dll_storage, dso_local, .. } = global.properties;
    let is_restricted = visibility != Visibility::Default;
    // Reading bitcode drops what a local symbol cannot have.
    if linkage.is_local() && !module.is_text() {
        return None;
    }
    Some(match dll_storage {
        _ if linkage.is_local() && is_restricted => (Releases::ALL, visibility.name(), LOCAL),
        Some(DllStorage::Export) if linkage.is_local() => (Releases::since(16), "dllexport", LOCAL),
        Some(DllStorage::Export) if visibility == Visibility::Hidden => {
            (Releases::since(16), "hidden", "`dllexport` shows it to other binaries")
        }
        Some(DllStorage::Import) if dso_local => (Releases::ALL, "dso_local", "`dllimport` puts it in another binary"),
        Some(DllStorage::Import) if !is_defined_elsewhere(global) => {
            let releases = match global.kind {
                GlobalKind::IFunc(_) => Releases::since(22),
                GlobalKind::Alias(_) => Releases::since(6),
                _ => Releases::ALL,
            };
            (releases, "dllimport", "it is defined in this module")
        }
        Some(DllStorage::Import) if is_restricted => {
            let releases = if linkage == Linkage::ExternWeak { Releases::since(16) } else { Releases::ALL };
            (releases, visibility.name(), "`dllimport` puts it in another binary")
        }
        _ => return None,
    })
}

fn check_variable_type(cx: &Context<'_>, id: GlobalId, ty: TypeId, variable: &Variable, out: &mut Findings) {
    let (module, entity) = (cx.module, Entity::Global(id));
    let name = entity.part(Part::Name);
    let holding =
        |what: &str| format!("`{}` cannot hold `{}`: {what}", module.describe_global(id), module.describe_type(ty));
    if let Type::Void | Type::Label | Type::Metadata | Type::Token | Type::X86Amx | Type::Function(_) = module.ty(ty) {
        let finding = out.report(&INVALID_GLOBAL_TYPE, holding("nothing in memory has that type")).at(name, "");
        if module.signature(ty).is_some() {
            finding.note("a function is declared with `declare`, and a pointer to one has the type `ptr`");
        }
    } else if cx.types.holds(ty, Holds::SCALABLE) {
        let is_array_of_structs =
            matches!(module.ty(ty), Type::Array { element, .. } if module.ty(element).is_struct());
        let releases = if is_array_of_structs { Releases::since(18) } else { Releases::ALL };
        out.report_in(releases, &types::SCALABLE_TYPE, holding("its size is known only at run time")).at(name, "");
    } else {
        types::check_storage(cx, ty, Holds::NON_GLOBAL, name, out);
        let Some(initializer) = variable.initializer.filter(|_| !cx.types.holds(ty, Holds::NON_GLOBAL)) else { return };
        let found = module.constants[initializer].ty;
        if found.conflicts_with(ty) {
            let message = format!(
                "the initializer is `{}`, but the variable holds `{}`",
                module.describe_type(found),
                module.describe_type(ty)
            );
            out.report(&INVALID_GLOBAL_TYPE, message).at(entity.part(Part::Initializer), "");
        } else if !cx.types.is_sized(ty) && initializer != ConstId::ERROR {
            let message = format!("`{}` has no size, so it cannot be initialized", module.describe_type(ty));
            out.report_in(Releases::since(21), &types::UNSIZED_TYPE, message)
                .at(entity.part(Part::Initializer), "")
                .note("give the type a body, or declare the variable `external`");
        }
    }
}

fn check_size(cx: &Context<'_>, id: GlobalId, global: &Global, out: &mut Findings) {
    let bits = cx.layout.index_bits(global.space);
    if bits < u64::BITS
        && let Some(bytes) =
            cx.size_of(global.value_type).map(|size| size.alloc_bytes()).filter(|bytes| bytes >> bits != 0)
    {
        let name = cx.module.describe_global(id);
        let message =
            format!("`{name}` takes {bytes} bytes, too many for an address space with offsets of {bits} bits");
        out.report(&GLOBAL_TOO_LARGE, message).at(Entity::Global(id).part(Part::Name), "");
    }
}

fn check_common(module: &Module, id: GlobalId, variable: &Variable, out: &mut Findings) {
    let (place, fault) =
        if variable.initializer.is_some_and(|value| value != ConstId::ERROR && !module.folds_to_zero(value)) {
            (Entity::Global(id).part(Part::Initializer), "must start as zero")
        } else if variable.is_constant {
            (word(id, "constant"), "cannot be `constant`")
        } else if module.globals[id].properties.comdat.is_some() {
            (word(id, "comdat"), "cannot be in a comdat")
        } else {
            return;
        };
    out.report(&INVALID_COMMON, format!("`{}` is `common`, so it {fault}", module.describe_global(id))).at(place, "");
}

/// Whether it is one of the arrays that instruct the compiler and are not part of the program.
pub(super) fn is_special(module: &Module, global: &Global) -> bool {
    let name = module.name_bytes(global.name);
    matches!(name, b"llvm.used" | b"llvm.compiler.used" | b"llvm.global_ctors" | b"llvm.global_dtors")
        && global.variable().is_some()
}

fn check_special(cx: &Context<'_>, id: GlobalId, global: &Global, variable: &Variable, out: &mut Findings) {
    let (module, entity) = (cx.module, Entity::Global(id));
    let name = module.describe_global(id);
    if variable.initializer.is_some() && global.properties.linkage != Linkage::Appending {
        out.report(&INVALID_SPECIAL_GLOBAL, format!("`{name}` must be `appending`, so that linking joins the lists"))
            .at(entity.part(Part::Name), "");
        return;
    }
    let Type::Array { element, .. } = module.ty(global.value_type) else { return };
    let is_used_list = name.ends_with("used");
    let refusing = match module.ty(element) {
        _ if module.is_unknown(element) => return,
        Type::Pointer { .. } if is_used_list => return check_used(cx, id, variable, out),
        _ if is_used_list => Releases::ALL,
        _ => refusing_constructor(cx, element),
    };
    if !refusing.is_empty() {
        let expected = if is_used_list { "ptr" } else { "{ i32, ptr, ptr }" };
        let message = format!("`{name}` must be an array of `{expected}`, not of `{}`", module.describe_type(element));
        out.report_in(refusing, &INVALID_SPECIAL_GLOBAL, message).at(entity.part(Part::Name), "");
    }
}

/// The releases that refuse this type for an entry of `@llvm.global_ctors`.
fn refusing_constructor(cx: &Context<'_>, entry: TypeId) -> Releases {
    let module = cx.module;
    let Some(&[priority, function, ref data @ ..]) = module.fields(entry) else { return Releases::ALL };
    let is_pointer = |ty: TypeId| module.ty(ty).is_pointer();
    if priority != TypeId::I32
        || !is_pointer(function)
        || module.address_space(function) != Some(cx.layout.program_space)
    {
        return Releases::ALL;
    }
    let is_procedure =
        |ty| module.signature(ty).is_some_and(|s| s.result == TypeId::VOID && s.params.is_empty() && !s.variadic);
    let typed = |is_right: bool| if is_right { Releases::NONE } else { Releases::until(15) };
    typed(module.pointee(function).is_none_or(is_procedure)).or(match *data {
        // Reading bitcode adds the third field.
        [] if !module.is_text() => Releases::NONE,
        [] => Releases::since(9),
        [data] if is_pointer(data) => typed(module.pointee(data).is_none_or(|pointee| pointee == TypeId::I8)),
        _ => Releases::ALL,
    })
}

/// LLVM 23 refuses signed entries, unless it can turn them into its module flags as it reads them.
fn check_signed_constructors(module: &Module, out: &mut Findings) {
    /// The discriminator that Clang signs constructors and destructors with.
    const DISCRIMINATOR: u64 = 55764;
    let lists = ["llvm.global_ctors", "llvm.global_dtors"].into_iter().filter_map(|name| {
        let id = module.global_named(name)?;
        Some((id, module.constant_operands(module.globals[id].variable()?.initializer?)))
    });
    // Each entry's place, with the operands of its function's `ptrauth` if it has one.
    let entries = lists.flat_map(|(id, entries)| {
        (0..).zip(entries).map(move |(index, &entry)| {
            let function = module.constant_operands(entry).get(1).copied();
            let signed = function.filter(|&id| matches!(module.constants[id].kind, ConstKind::PtrAuth(_)));
            (Entity::Global(id).part(Part::Element(index)), signed.map(|id| module.constant_operands(id)))
        })
    });
    let Some((place, first)) = entries.clone().find(|(_, signed)| signed.is_some()) else { return };
    // For an entry that is signed as Clang did it, whether its address went into the signature: `inttoptr` of 1.
    let scheme = |signed: Option<&[ConstId]>| {
        let operands =
            signed.filter(|operands| operands.get(2).and_then(|&id| module.unsigned(id)) == Some(DISCRIMINATOR))?;
        match operands.get(3).map(|&address| (module.constants[address].kind, module.constant_operands(address))) {
            None | Some((ConstKind::Null | ConstKind::Zero, _)) => Some(false),
            Some((_, &[number])) if module.unsigned(number) == Some(1) => Some(true),
            Some(_) => None,
        }
    };
    let has_flag = SIGNING_FLAGS.iter().any(|flag| module_flag(module, flag).is_some());
    if has_flag || scheme(first).is_none() || entries.clone().any(|(_, signed)| scheme(signed) != scheme(first)) {
        let message = "since LLVM 23, constructors and destructors are listed without `ptrauth`";
        out.report_in(Releases::since(23), &INVALID_SPECIAL_GLOBAL, message)
            .at(place, "")
            .note(format!("the module flag `\"{}\"` asks for them to be signed", SIGNING_FLAGS[0]));
    }
}

fn check_used(cx: &Context<'_>, id: GlobalId, variable: &Variable, out: &mut Findings) {
    let (module, entity) = (cx.module, Entity::Global(id));
    let Some(list) = variable.initializer.filter(|&list| list != ConstId::ERROR) else { return };
    let name = module.describe_global(id);
    let members = module.constant_operands(list);
    if members.is_empty() {
        out.report(
            &INVALID_SPECIAL_GLOBAL,
            format!("`{name}` must list at least one global; remove it if there is none"),
        )
        .at(entity.part(Part::Initializer), "");
    }
    for (&member, index) in members.iter().zip(0..) {
        let member = cx.strip_pointer_casts(member);
        let fault = match module.as_global(member).map(|id| &module.globals[id]) {
            None if member == ConstId::ERROR => continue,
            None | Some(Global { kind: GlobalKind::IFunc(_), .. }) => "is not a variable, a function or an alias",
            Some(Global { name: Name::Text(_), .. }) => continue,
            Some(_) => "has no name for the linker to keep",
        };
        let message = format!("`{}` cannot be in `{name}`: it {fault}", module.describe_constant(member));
        out.report(&INVALID_SPECIAL_GLOBAL, message).at(entity.part(Part::Element(index)), "");
    }
}
