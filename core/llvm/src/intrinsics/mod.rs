//! What LLVM's releases make of a function whose name starts with `llvm.`.

mod attributes;
pub mod catalogue;
mod describe;
mod mangle;
mod matching;
mod old_forms;
mod pattern;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::{attributes::*, mangle::mangled_name, matching::Mismatch};
use self::{matching::Matcher, old_forms::Form, pattern::Template, table::Entry};
use crate::diagnostic::{Releases, nearest};
use crate::ir::{GlobalId, Module, Signature, TypeId};

/// The oldest release that the table describes. Older ones are taken to agree with it.
pub(crate) const FIRST_RELEASE: u8 = Releases::FIRST_COMPARED;

/// The releases that keep typed pointers; later ones drop the pointees as they read.
pub(crate) const TYPED_POINTERS: Releases = Releases::until(15);

/// An intrinsic with one of the signatures that it has had.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intrinsic {
    entry: Entry,
    pub template: Template,
}

impl Intrinsic {
    /// Without `llvm.` and without the types that it is overloaded on.
    pub fn name(self) -> &'static str {
        self.entry.name
    }

    /// "`T @llvm.abs(T, i1 immarg)`, where `T` is an integer or a vector of integers".
    pub fn describe(self, typed_pointers: bool) -> String {
        let (declaration, letters) = describe::declaration(self.name(), self.template, typed_pointers);
        match letters.split_last() {
            None => format!("`{declaration}`"),
            Some((only, [])) => format!("`{declaration}`, where {only}"),
            Some((last, others)) => format!("`{declaration}`, where {} and {last}", others.join(", ")),
        }
    }
}

/// The intrinsic that a function's name stands for, in each group of releases that know one. The groups are disjoint.
pub(crate) fn lookup(name: &[u8]) -> Vec<(Releases, Intrinsic)> {
    let Some(name) = stem(name) else { return Vec::new() };
    let mut found = Vec::new();
    // In each release the longest known name wins, even if it turns out not to fit. `open` has no winner yet.
    let mut open = Releases::ALL;
    let mut longer = None;
    for end in [name.len()].into_iter().chain(name.rmatch_indices('.').map(|(dot, _)| dot)) {
        let (prefix, longer) = (&name[..end], longer.replace(&name[..end]));
        let Some(entry) = Entry::named(prefix) else { continue };
        if let Some(longer) = longer {
            if !entry.templates().any(|(_, template)| template.is_overloaded()) {
                continue;
            }
            // LLVM narrows its search part by part and never backs up, so a longer name that starts alike hides this one.
            open = Entry::starting_with(longer).fold(open, |open, rival| open.without(rival.releases()));
        }
        for (releases, template) in entry.templates().filter(|(_, it)| longer.is_none() || it.is_overloaded()) {
            found.push((releases.and(open), Intrinsic { entry, template }));
        }
        open = open.without(entry.releases());
    }
    found.retain(|(releases, _)| !releases.is_empty());
    found
}

/// The part of a name after `llvm.`, as far as it can matter to a search.
fn stem(name: &[u8]) -> Option<&str> {
    /// Well past the longest name in the table.
    const LONGEST: usize = 200;
    let name = name.strip_prefix(b"llvm.")?;
    let name = &name[..name.len().min(LONGEST)];
    // What is not text can only belong to the types at the end.
    str::from_utf8(name).ok().or_else(|| Some(name.utf8_chunks().next()?.valid().rsplit_once('.')?.0))
}

/// The known name that an unknown one is most likely a misspelling of, without its types.
pub(crate) fn near_name(name: &[u8]) -> Option<&'static str> {
    let name = stem(name)?;
    let first_letter = name.get(..1)?;
    let is_current = |entry: &Entry| entry.releases().contains(Releases::NEWEST);
    let mut prefixes = [name.len()].into_iter().chain(name.rmatch_indices('.').map(|(dot, _)| dot)).take(4);
    prefixes.find_map(|end| {
        let rivals = Entry::starting_with(first_letter).filter(|entry| entry.name.len().abs_diff(end) <= 2);
        nearest(&name[..end], rivals.filter(is_current).map(|entry| entry.name))
    })
}

/// What some releases make of a declaration.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub releases: Releases,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// With the types that belong in its name.
    Current(Intrinsic, Vec<TypeId>),
    /// A form that is upgraded, under its old name and signature.
    Old(Intrinsic),
    /// A form that is upgraded, of which nothing else is on record.
    Replaced,
    Mismatched(Intrinsic, Mismatch),
    Unknown,
}

/// One reading for every release; none if an error has left the function's type unknown.
pub(crate) fn read(module: &Module, id: GlobalId) -> Vec<Reading> {
    read_as(module, id, module.globals[id].value_type)
}

/// The same for another function type, since each call of an undeclared intrinsic has its own.
pub(crate) fn read_as(module: &Module, id: GlobalId, ty: TypeId) -> Vec<Reading> {
    let name = module.name_bytes(module.globals[id].name);
    let Some(signature) = module.signature(ty).filter(|&signature| is_known(module, signature)) else {
        return Vec::new();
    };
    let mut reader = Reader { module, signature, known: lookup(name), open: Releases::ALL, readings: Vec::new() };
    reader.current();
    if let Some(name) = stem(name).filter(|_| !reader.open.is_empty()) {
        let dropped = old_forms::dropped_parameter(name, module.type_lists[signature.params].len());
        old_forms::of(name).for_each(|(first, form)| reader.upgrade(first, form, dropped));
    }
    reader.finish()
}

/// The releases that put a new declaration in the place of a function, because its form is old or its name is wrong.
pub(crate) fn redeclared_in(module: &Module, id: GlobalId) -> Releases {
    let name = module.name_bytes(module.globals[id].name);
    let redeclaring = read(module, id).into_iter().filter(|reading| match &reading.meaning {
        Meaning::Current(it, types) => mangled_name(module, it.name(), types).is_some_and(|it| it.as_bytes() != name),
        Meaning::Old(_) | Meaning::Replaced => true,
        Meaning::Mismatched(..) | Meaning::Unknown => false,
    });
    redeclaring.fold(Releases::NONE, |all, reading| all.or(reading.releases))
}

/// The releases that let a call differ from its declaration, because an upgrade replaces both.
pub(crate) fn call_rebuilt_in(module: &Module, id: GlobalId, called: TypeId) -> Releases {
    let global = &module.globals[id];
    let parts = |ty| module.signature(ty).map(|it| [&[it.result], &module.type_lists[it.params]].concat());
    let (Some(name), Some(declared), Some(called)) =
        (stem(module.name_bytes(global.name)), parts(global.value_type), parts(called))
    else {
        return Releases::NONE;
    };
    // These targets' removed intrinsics become instructions; the others get a new declaration from the old types.
    let is_expanded = ["amdgcn.", "nvvm.", "x86."].iter().any(|target| name.starts_with(target));
    let replaced = read(module, id).into_iter().filter(|it| is_expanded && matches!(it.meaning, Meaning::Replaced));
    replaced.fold(old_forms::rebuilding(name, &declared, &called), |all, reading| all.or(reading.releases))
}

fn is_known(module: &Module, signature: Signature) -> bool {
    !module.is_unknown(signature.result) && !module.type_lists[signature.params].contains(&TypeId::ERROR)
}

struct Reader<'m> {
    module: &'m Module,
    signature: Signature,
    known: Vec<(Releases, Intrinsic)>,
    /// The releases that have no reading yet.
    open: Releases,
    readings: Vec<Reading>,
}

impl Reader<'_> {
    fn current(&mut self) {
        for (releases, intrinsic) in self.known.clone() {
            for (releases, outcome) in self.matches(releases, intrinsic, None) {
                if let Ok(types) = outcome {
                    self.settle(releases, Meaning::Current(intrinsic, types));
                }
            }
        }
    }

    /// Tries an upgrade that came with the release `first`, and that does not mind the type of a `dropped` parameter.
    fn upgrade(&mut self, first: u8, form: Form, dropped: Option<usize>) {
        let releases = since(first);
        let knowing = self.known.iter().fold(Releases::NONE, |all, (releases, _)| all.or(*releases));
        let with = |template: &dyn Fn(Template) -> Template| -> Vec<_> {
            self.known.iter().map(|&(at, it)| (at, Intrinsic { template: template(it.template), ..it })).collect()
        };
        let candidates = match form {
            Form::Always => return self.settle(releases, Meaning::Replaced),
            Form::Removed => return self.settle(releases.without(knowing), Meaning::Replaced),
            Form::Was(template) => with(&|_| template),
            Form::Shorter => with(&Template::without_last),
            Form::Earlier => {
                let earlier = self.known.iter().filter(|(at, _)| !at.without(releases).is_empty());
                earlier.map(|&(at, it)| (after(at), it)).collect()
            }
        };
        for (applying, intrinsic) in candidates {
            for (releases, outcome) in self.matches(releases.and(applying), intrinsic, dropped) {
                if outcome.is_ok() {
                    self.settle(releases, Meaning::Old(intrinsic));
                }
            }
        }
    }

    fn finish(mut self) -> Vec<Reading> {
        for (releases, intrinsic) in self.known.clone() {
            for (releases, outcome) in self.matches(releases, intrinsic, None) {
                if let Err(mismatch) = outcome {
                    self.settle(releases, Meaning::Mismatched(intrinsic, mismatch));
                }
            }
        }
        self.settle(Releases::ALL, Meaning::Unknown);
        self.readings
    }

    /// The outcome in those of `releases` that are still open, which depends on whether they keep pointees.
    fn matches(
        &self,
        releases: Releases,
        intrinsic: Intrinsic,
        ignored: Option<usize>,
    ) -> Vec<(Releases, Result<Vec<TypeId>, Mismatch>)> {
        let releases = releases.and(self.open);
        let typed = if self.module.typed_pointers { TYPED_POINTERS } else { Releases::NONE };
        let groups = [(releases.and(typed), true), (releases.without(typed), false)];
        let run = |typed| Matcher::new(self.module, typed).run(intrinsic.template, self.signature, ignored);
        groups.into_iter().filter(|group| !group.0.is_empty()).map(|(group, typed)| (group, run(typed))).collect()
    }

    fn settle(&mut self, releases: Releases, meaning: Meaning) {
        let releases = releases.and(self.open);
        if !releases.is_empty() {
            self.open = self.open.without(releases);
            self.readings.push(Reading { releases, meaning });
        }
    }
}

/// What holds in the first described release is taken to have held all along.
const fn since(release: u8) -> Releases {
    if release == FIRST_RELEASE { Releases::ALL } else { Releases::since(release) }
}

/// The releases that follow the last of these.
fn after(releases: Releases) -> Releases {
    Releases::ALL.without(Releases::until(releases.iter().next_back().unwrap_or(Releases::NEWEST)))
}
