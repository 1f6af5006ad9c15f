//! Names and signatures of intrinsics.

use super::immediates::{self, Immediate};
use super::{Check, family};
use crate::diagnostic::{Finding, Findings, Part, Place, Releases, counted, rules};
use crate::intrinsics::{
    FIRST_RELEASE, Intrinsic, Meaning, Mismatch, Reading, TYPED_POINTERS, lookup, mangled_name, near_name, read_as,
};
use crate::ir::{Entity, GlobalId, Module, TypeId};
use crate::verify::CallSite;

rules! {
    "Intrinsics";
    /// LLVM knows the signature of each intrinsic, and a declaration that is called must fit it. An overloaded
    /// intrinsic leaves some types open, and the others follow from them. Signatures change between releases.
    Error INTRINSIC_SIGNATURE "intrinsic-signature" =>
        "declare i32 @llvm.ctpop.i32(i64)\ndefine i32 @f(i64 %x) {\n  %n = call i32 @llvm.ctpop.i32(i64 %x)\n  ret i32 %n\n}";
    /// The declaration does not fit the intrinsic of that name. LLVM says nothing until something calls it.
    Warning UNCALLABLE_INTRINSIC "uncallable-intrinsic" => "declare i32 @llvm.ctpop.i32(i64)";
    /// Unlike other functions, an intrinsic must be called with exactly the type that it is declared with. Each
    /// overload needs a declaration of its own, and a call with `...` must spell out the function type.
    Error INTRINSIC_CALL_TYPE "intrinsic-call-type" =>
        "declare void @llvm.trap()\ndefine void @f() {\n  call i32 @llvm.trap()\n  ret void\n}";
    /// An intrinsic may be called without a declaration, but only if the release knows its name.
    Error UNDECLARED_INTRINSIC "undeclared-intrinsic" in Releases::since(19) =>
        "define void @f() {\n  call void @llvm.trapp()\n  ret void\n}";
    /// The name starts with `llvm.`, but the release has no such intrinsic. The verifier lets that pass; the call
    /// then fails in the code generator or the linker, unless a pass of your own removes it first.
    Warning UNKNOWN_INTRINSIC "unknown-intrinsic" in DESCRIBED =>
        "declare void @llvm.trapp()\ndefine void @f() {\n  call void @llvm.trapp()\n  ret void\n}";
    /// The name of an overloaded intrinsic ends in the types that it is overloaded on. LLVM corrects a wrong name
    /// silently when it reads a file, but its verifier refuses one in a module that was built in memory.
    Warning MISNAMED_INTRINSIC "misnamed-intrinsic" in DESCRIBED => "declare i64 @llvm.ctpop.i32(i64)";
}

const DESCRIBED: Releases = Releases::since(FIRST_RELEASE);

/// The releases that match an undeclared intrinsic against their table, and never upgrade it.
const STRICT_ON_UNDECLARED: Releases = Releases::between(19, 21);

/// Each search for a near name reads a part of the table.
const MOST_SUGGESTIONS: usize = 16;

/// A function named `llvm.*`, with one function type.
pub(super) struct Declaration {
    pub id: GlobalId,
    ty: TypeId,
    is_implicit: bool,
    readings: Vec<Reading>,
    pub immediates: Vec<Immediate>,
    pub families: Vec<(Releases, &'static str, Check)>,
    /// The name that it should have, if no release gives it the one that it has.
    proper_name: Option<(Releases, String)>,
    /// The first call; all of them, if they need a new name.
    calls: Vec<Entity>,
}

impl Declaration {
    pub fn new(module: &Module, id: GlobalId, ty: TypeId) -> Self {
        let global = &module.globals[id];
        let is_implicit = global.function().is_some_and(|function| function.is_implicit);
        // A definition has its own error.
        let readings = if global.is_declaration() { read_as(module, id, ty) } else { Vec::new() };
        let mut families: Vec<(Releases, &str, Check)> = Vec::new();
        for reading in &readings {
            let (Meaning::Current(intrinsic, _) | Meaning::Old(intrinsic)) = reading.meaning else { continue };
            match families.iter_mut().find(|(_, name, _)| *name == intrinsic.name()) {
                Some((releases, ..)) => *releases = releases.or(reading.releases),
                None => families.extend(family(intrinsic.name()).map(|it| (reading.releases, intrinsic.name(), it))),
            }
        }
        let immediates = immediates::of(module, id, ty, &readings);
        let proper_name = if is_implicit { None } else { proper_name(module, id, &readings) };
        Self { id, ty, is_implicit, readings, immediates, families, proper_name, calls: Vec::new() }
    }

    #[inline]
    pub fn note_call(&mut self, site: &CallSite<'_>) {
        if self.calls.is_empty() || self.proper_name.is_some() {
            self.calls.push(site.entity());
        }
    }

    /// The place of the first call's callee.
    fn first_call(&self) -> Option<Place> {
        self.calls.first().map(|call| call.part(Part::Operand(0)))
    }

    fn releases_where(&self, holds: fn(&Meaning) -> bool) -> Releases {
        let readings = self.readings.iter().filter(|reading| holds(&reading.meaning));
        readings.fold(Releases::NONE, |all, reading| all.or(reading.releases))
    }
}

fn proper_name(module: &Module, id: GlobalId, readings: &[Reading]) -> Option<(Releases, String)> {
    let name = module.name_bytes(module.globals[id].name);
    let styled = if module.typed_pointers { TYPED_POINTERS } else { Releases::ALL };
    let mut proper: Option<(Releases, String)> = None;
    for Reading { releases, meaning } in readings {
        let Meaning::Current(intrinsic, types) = meaning else { continue };
        let (releases, mangled) = (releases.and(styled), mangled_name(module, intrinsic.name(), types)?);
        proper = match proper {
            _ if mangled.as_bytes() == name => return None,
            _ if releases.is_empty() => continue,
            Some((older, same)) if same == mangled => Some((older.or(releases), same)),
            _ => Some((releases, mangled)),
        };
    }
    proper
}

/// Reports a call whose type is not its callee's, and says whether it can be checked all the same.
#[cold]
pub(super) fn allows_other_type(site: &CallSite<'_>, callee: GlobalId, is_implicit: bool, out: &mut Findings) -> bool {
    let module = site.f.module;
    let types = [module.globals[callee].value_type, site.call.signature];
    let is_whole = |ty| {
        module
            .signature(ty)
            .is_some_and(|it| !it.result.is_error() && !module.type_lists[it.params].contains(&TypeId::ERROR))
    };
    if !types.into_iter().all(is_whole) {
        return false;
    }
    let (name, [declared, called]) = (module.describe_global(callee), types.map(|ty| module.describe_type(ty)));
    if is_implicit {
        let message = format!("`{name}` has no declaration, and is called both as `{declared}` and as `{called}`");
        out.report_in(Releases::only(18), &INTRINSIC_CALL_TYPE, message).at(site.operand_place(0), "");
        return true;
    }
    let message = format!("the intrinsic `{name}` is declared as `{declared}`, but called as `{called}`");
    let finding = out.report(&INTRINSIC_CALL_TYPE, message);
    finding.at(site.operand_place(0), "").at(Entity::Global(callee).part(Part::Name), "declared here");
    if module.signature(types[0]).is_some_and(|signature| signature.variadic) {
        finding.note(format!("A call of a function with `...` spells out its type: `call {declared} {name}(…)`."));
    }
    false
}

pub(super) fn report_all(module: &Module, declarations: &[Declaration], out: &mut Findings) {
    let mut suggestions = 0..MOST_SUGGESTIONS;
    let mut names_taken = None;
    for declaration in declarations {
        let report = Report { module, declaration, name: module.describe_global(declaration.id) };
        for Reading { releases, meaning } in &declaration.readings {
            match meaning {
                Meaning::Mismatched(intrinsic, mismatch) => report.mismatch(*releases, *intrinsic, mismatch, out),
                Meaning::Unknown => report.unknown(*releases, &mut suggestions, out),
                Meaning::Old(_) | Meaning::Replaced => report.old_form(*releases, out),
                Meaning::Current(..) => {}
            }
        }
        if let Some((releases, proper)) = &declaration.proper_name {
            let names = || declarations.iter().map(|it| module.name_bytes(module.globals[it.id].name)).collect();
            let taken: &mut foldhash::HashSet<_> = names_taken.get_or_insert_with(names);
            report.misnamed(*releases, proper, taken.insert(proper.as_bytes()), out);
        }
    }
}

struct Report<'a> {
    module: &'a Module,
    declaration: &'a Declaration,
    /// With its `@`.
    name: String,
}

impl Report<'_> {
    fn name_bytes(&self) -> &[u8] {
        self.module.name_bytes(self.module.globals[self.declaration.id].name)
    }

    fn name_place(&self) -> Place {
        Entity::Global(self.declaration.id).part(Part::Name)
    }

    fn mismatch(&self, releases: Releases, intrinsic: Intrinsic, mismatch: &Mismatch, out: &mut Findings) {
        let (module, declaration) = (self.module, self.declaration);
        // Without this flag, LLVM deletes the calls of debug intrinsics before it looks at them.
        let is_stripped = intrinsic.name().starts_with("dbg.") && module.strings.find(b"Debug Info Version").is_none();
        // Older bitcode was checked by its writer, against signatures that the table may not have.
        let releases = if module.is_text() { releases } else { releases.and(DESCRIBED) };
        let call = declaration.first_call().filter(|_| !is_stripped);
        let (rule, releases) = match call {
            Some(_) => (&INTRINSIC_SIGNATURE, releases),
            None if declaration.is_implicit => return,
            None => (&UNCALLABLE_INTRINSIC, releases.and(DESCRIBED)),
        };
        let Some((message, param)) = self.mismatch_message(intrinsic, mismatch) else { return };
        let finding = out.report_in(releases, rule, message);
        match (declaration.is_implicit, declaration.calls.first()) {
            (true, Some(call)) => finding.at(call.part(Part::Operand(param.map_or(0, |index| index + 1))), ""),
            _ => finding.at(Entity::Global(declaration.id).part(param.map_or(Part::Name, Part::Param)), ""),
        };
        if let Some(call) = call.filter(|_| !declaration.is_implicit) {
            finding.at(call, "called here");
        }
        let typed = module.typed_pointers && !releases.and(TYPED_POINTERS).is_empty();
        finding.note(format!("The signature is {}.", intrinsic.describe(typed)));
        let fitting = declaration.releases_where(|meaning| matches!(meaning, Meaning::Current(..)));
        if !fitting.is_empty() {
            finding.note(format!("As it is written, it fits {}.", describe_releases(fitting)));
        }
    }

    /// The message, and the parameter that it is about.
    fn mismatch_message(&self, intrinsic: Intrinsic, mismatch: &Mismatch) -> Option<(String, Option<u32>)> {
        let module = self.module;
        let signature = module.signature(self.declaration.ty)?;
        let (name, params) = (format!("`llvm.{}`", intrinsic.name()), &module.type_lists[signature.params]);
        let written = if self.declaration.is_implicit { "called" } else { "declared" };
        Some(match mismatch {
            Mismatch::Result(expected) => {
                let found = module.describe_type(signature.result);
                (format!("{name} must return {expected}, but it is {written} as returning `{found}`"), None)
            }
            Mismatch::Param(index, expected) => {
                let (number, found) = (index + 1, module.describe_type(params[*index]));
                (format!("parameter {number} of {name} must be {expected}, but it is `{found}`"), Some(*index as u32))
            }
            Mismatch::Count(expected) => {
                let (expected, found) = (counted(*expected, "parameter"), params.len());
                (format!("{name} has {expected}, but it is {written} with {found}"), None)
            }
            Mismatch::Variadic(true) => (format!("the parameters of {name} must end in `...`"), None),
            Mismatch::Variadic(false) => (format!("{name} takes no `...`"), None),
        })
    }

    fn unknown(&self, releases: Releases, suggestions: &mut std::ops::Range<usize>, out: &mut Findings) {
        let (Some(call), name) = (self.declaration.first_call(), &self.name) else { return };
        let knowing = lookup(self.name_bytes()).into_iter().fold(Releases::NONE, |all, (it, _)| all.or(it));
        let advice = match knowing.is_empty() {
            true => suggestions
                .next()
                .and_then(|_| near_name(self.name_bytes()))
                .map(|it| format!("Did you mean `llvm.{it}`?")),
            false => Some(format!("It is an intrinsic of {}.", describe_releases(knowing))),
        };
        let whose = if knowing.is_empty() { "LLVM" } else { "this release" };
        let finding: &mut Finding = if self.declaration.is_implicit {
            let message = format!("`{name}` is not declared, and {whose} has no intrinsic of that name");
            out.report_in(releases, &UNDECLARED_INTRINSIC, message).at(call, "")
        } else {
            let message = format!("{whose} has no intrinsic named `{name}`");
            out.report_in(releases, &UNKNOWN_INTRINSIC, message).at(self.name_place(), "").at(call, "called here")
        };
        finding.notes.extend(advice);
    }

    fn old_form(&self, releases: Releases, out: &mut Findings) {
        let releases = releases.and(STRICT_ON_UNDECLARED);
        if let Some(call) =
            self.declaration.first_call().filter(|_| self.declaration.is_implicit && !releases.is_empty())
        {
            let message = format!("`{}` is called in an old form, which needs a declaration to be upgraded", self.name);
            out.report_in(releases, &UNDECLARED_INTRINSIC, message).at(call, "");
        }
    }

    fn misnamed(&self, releases: Releases, proper: &str, is_free: bool, out: &mut Findings) {
        let message = format!("with these types, `{}` should be named `@{}`", self.name, proper.escape_debug());
        let finding = out.report_in(releases, &MISNAMED_INTRINSIC, message).at(self.name_place(), "");
        if is_free && self.module.is_text() && proper.bytes().all(crate::ir::is_name_byte) {
            let calls = self.declaration.calls.iter().map(|call| call.part(Part::Operand(0)));
            for place in calls.chain([self.name_place()]) {
                finding.fix(format!("Rename it to `@{proper}`"), place, format!("@{proper}"));
            }
        }
    }
}

/// "LLVM 19 and later", "LLVM 15 to 18".
fn describe_releases(releases: Releases) -> String {
    match (releases.iter().next().unwrap_or_default(), releases.iter().next_back().unwrap_or_default()) {
        (Releases::OLDEST, last) => format!("LLVM {last} and earlier"),
        (first, last) if first == last => format!("LLVM {first}"),
        (first, Releases::NEWEST) => format!("LLVM {first} and later"),
        (first, last) => format!("LLVM {first} to {last}"),
    }
}
