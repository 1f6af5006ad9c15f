//! Reports on the names and signatures of intrinsics, once all their calls are known.

use super::declaration::Declaration;
use crate::diagnostic::{Finding, Findings, Part, Place, Releases, counted, rules};
use crate::intrinsics::{FIRST_RELEASE, Intrinsic, Meaning, Mismatch, Reading, TYPED_POINTERS, lookup, near_name};
use crate::ir::{Entity, Module, is_name_byte};

rules! {
    "Intrinsics";
    /// LLVM knows the signature of each intrinsic, and a declaration must fit it; before LLVM 23, only one that is
    /// called. An overloaded intrinsic leaves some types open, and the others follow from them. Signatures change
    /// between releases.
    Error INTRINSIC_SIGNATURE "intrinsic-signature" =>
        "declare i32 @llvm.ctpop.i32(i64)\ndefine i32 @f(i64 %x) {\n  %n = call i32 @llvm.ctpop.i32(i64 %x)\n  ret i32 %n\n}";
    /// The declaration does not fit the intrinsic of that name. Up to 22, LLVM says nothing until it is called.
    Warning UNCALLABLE_INTRINSIC "uncallable-intrinsic" in DESCRIBED.without(STRICT_ON_UNCALLED) =>
        "declare i32 @llvm.ctpop.i32(i64)";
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

/// The releases that match a declaration against their table even if nothing calls it.
const STRICT_ON_UNCALLED: Releases = Releases::since(23);

/// Each search for a near name reads a part of the table.
const MOST_SUGGESTIONS: usize = 16;

pub(super) fn report_all(module: &Module, declarations: &[Declaration], out: &mut Findings) {
    let mut suggestions = 0..MOST_SUGGESTIONS;
    let mut names_taken = None;
    for declaration in declarations {
        let report = Report { module, declaration, name: module.describe_global(declaration.id) };
        report.call_type(out);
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

    /// In a part of a module, the declaration may stand in the rest.
    fn is_undeclared(&self) -> bool {
        self.declaration.is_implicit && !self.module.is_partial
    }

    fn name_place(&self) -> Place {
        Entity::Global(self.declaration.id).part(Part::Name)
    }

    /// One error for all the calls of a type, since the mistake may well be in the declaration.
    fn call_type(&self, out: &mut Findings) {
        let (module, declaration, name) = (self.module, self.declaration, &self.name);
        let Some(call) = declaration.first_call().filter(|_| !declaration.refusing.is_empty()) else { return };
        let types = [module.globals[declaration.id].value_type, declaration.ty];
        let [declared, called] = types.map(|ty| module.describe_type(ty));
        let message = match declaration.is_implicit {
            true => format!("`{name}` has no declaration, and is called both as `{declared}` and as `{called}`"),
            false => format!("the intrinsic `{name}` is declared as `{declared}`, but called as `{called}`"),
        };
        let finding = out.report_in(declaration.refusing, &INTRINSIC_CALL_TYPE, message).at(call, "");
        if !declaration.is_implicit {
            finding.at(self.name_place(), "declared here");
        }
        if declaration.call_count > 1 {
            finding.note(format!("There are {} such calls.", declaration.call_count));
        }
        if module.signature(types[0]).is_some_and(|signature| signature.variadic) {
            finding.note(format!("A call of a function with `...` spells out its type: `call {declared} {name}(…)`."));
        }
    }

    fn mismatch(&self, releases: Releases, intrinsic: Intrinsic, mismatch: &Mismatch, out: &mut Findings) {
        let (module, declaration) = (self.module, self.declaration);
        // Without this flag, LLVM deletes the calls of debug intrinsics before it looks at them.
        let is_stripped = intrinsic.name().starts_with("dbg.") && module.strings.find(b"Debug Info Version").is_none();
        // Older bitcode was checked by its writer, against signatures that the table may not have.
        let releases = if module.is_text() { releases } else { releases.and(DESCRIBED) };
        let call = declaration.first_call().filter(|_| !is_stripped);
        let refusing = match call {
            Some(_) => releases,
            None if declaration.is_call_type => return,
            None => {
                // These declarations are gone by then, since their calls become records.
                let strict = if intrinsic.name().starts_with("dbg.") { Releases::NONE } else { STRICT_ON_UNCALLED };
                releases.and(intrinsic.overhangs_in(module, declaration.ty).or(strict))
            }
        };
        // LLVM 22 itself leaves these behind when it upgrades the old form, so they are nobody's mistake.
        let is_leftover = intrinsic.name().starts_with("lifetime.") && self.name.ends_with(".i64");
        let tolerating =
            if is_leftover { Releases::NONE } else { releases.without(refusing) }.and(UNCALLABLE_INTRINSIC.releases());
        for (rule, releases) in [(&INTRINSIC_SIGNATURE, refusing), (&UNCALLABLE_INTRINSIC, tolerating)] {
            if let Some((message, param)) = self.mismatch_message(intrinsic, mismatch).filter(|_| !releases.is_empty())
            {
                self.explain_mismatch(out.report_in(releases, rule, message), intrinsic, param);
            }
        }
    }

    fn explain_mismatch(&self, finding: &mut Finding, intrinsic: Intrinsic, param: Option<u32>) {
        let (module, declaration) = (self.module, self.declaration);
        match (declaration.is_call_type, declaration.calls.first()) {
            (true, Some(call)) => finding.at(call.part(Part::Operand(param.map_or(0, |index| index + 1))), ""),
            _ => finding.at(Entity::Global(declaration.id).part(param.map_or(Part::Name, Part::Param)), ""),
        };
        if let Some(call) = declaration.first_call().filter(|_| !declaration.is_call_type) {
            finding.at(call, "called here");
        }
        let typed = module.typed_pointers && !finding.releases.and(TYPED_POINTERS).is_empty();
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
        let written = if self.declaration.is_call_type { "called" } else { "declared" };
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
                (format!("{name} takes {expected}, but it is {written} with {found}"), None)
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
        let finding: &mut Finding = if self.is_undeclared() {
            let message = format!("`{name}` is not declared, and {whose} has no intrinsic of that name");
            out.report_in(releases, &UNDECLARED_INTRINSIC, message).at(call, "")
        } else {
            let message = format!("{whose} has no intrinsic named `{name}`");
            let finding = out.report_in(releases, &UNKNOWN_INTRINSIC, message);
            if self.declaration.is_implicit {
                finding.at(call, "")
            } else {
                finding.at(self.name_place(), "").at(call, "called here")
            }
        };
        finding.notes.extend(advice);
    }

    fn old_form(&self, releases: Releases, out: &mut Findings) {
        let releases = releases.and(STRICT_ON_UNDECLARED);
        if let Some(call) = self.declaration.first_call().filter(|_| self.is_undeclared() && !releases.is_empty()) {
            let message = format!("`{}` is called in an old form, which needs a declaration to be upgraded", self.name);
            out.report_in(releases, &UNDECLARED_INTRINSIC, message).at(call, "");
        }
    }

    fn misnamed(&self, releases: Releases, proper: &str, is_free: bool, out: &mut Findings) {
        let message = format!("with these types, `{}` should be named `@{}`", self.name, proper.escape_debug());
        let finding = out.report_in(releases, &MISNAMED_INTRINSIC, message).at(self.name_place(), "");
        if is_free && self.module.is_text() && proper.bytes().all(is_name_byte) {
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
