//! `!llvm.module.flags`.

use foldhash::HashMap;

use super::Checker;
use super::shape::{Checked, Flaw, Tuple, describe, quoted};
use crate::diagnostic::{Part, Place, Releases, rules};
use crate::ir::{Entity, GlobalKind, Md, Module, NodeRef, TypeId};
use crate::verify::constants::without_casts;

rules! {
    "Module flags";
    /// A module flag is a tuple of a behaviour, a name and a value. The behaviour says what linking does when two
    /// modules have the flag: 1 error, 2 warning, 3 require, 4 override, 5 append, 6 append unique, 7 max, 8 min. Some
    /// behaviours, and some names, take only one kind of value.
    Error MALFORMED_FLAG "malformed-module-flag" => "!llvm.module.flags = !{!0}\n!0 = !{!\"PIC Level\", i32 2}";
    /// A module sets each flag once. Only `require` entries, with behaviour 3, may share a name.
    Error DUPLICATE_FLAG "duplicate-module-flag" =>
        "!llvm.module.flags = !{!0, !1}\n!0 = !{i32 1, !\"abi\", i32 1}\n!1 = !{i32 1, !\"abi\", i32 2}";
    /// A flag with behaviour 3 names another flag, and the value which that one must have. Also, the two flags for
    /// AArch64's pointer authentication ABI come together or not at all, and `ptrauth-init-fini-address-discrimination`
    /// needs `ptrauth-init-fini`.
    Error UNMET_REQUIREMENT "unmet-module-flag" =>
        "!llvm.module.flags = !{!0}\n!0 = !{i32 3, !\"needs\", !{!\"abi\", i32 1}}";
}

const ERROR: u64 = 1;
const REQUIRE: u64 = 3;
const APPEND: u64 = 5;
const APPEND_UNIQUE: u64 = 6;
const MAX: u64 = 7;
const MIN: u64 = 8;

const VALUE: usize = 2;
const PAUTH_FLAGS: [&str; 2] = ["aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"];
/// Whether constructors and destructors are signed, and whether their addresses go into the signature.
pub(in crate::verify) const SIGNING_FLAGS: [&str; 2] =
    ["ptrauth-init-fini", "ptrauth-init-fini-address-discrimination"];
const COLLECTOR: &[u8] = b"Objective-C Garbage Collection";
const CLASS_PROPERTIES: &str = "Objective-C Class Properties";

/// The first flag of a name, however it is formed. Its value is element 2.
pub(in crate::verify) fn module_flag<'m>(module: &'m Module, name: &str) -> Option<NodeRef<'m>> {
    let name = Md::String(module.strings.find(name.as_bytes())?);
    module.named_nodes("llvm.module.flags").find(|flag| flag.element(1) == name)
}

/// The value of a flag, if that is an integer.
pub(in crate::verify) fn flag_number(module: &Module, name: &str) -> Option<u64> {
    module.unsigned(module_flag(module, name)?.element(VALUE).as_const()?)
}

#[derive(Clone, Copy)]
struct Flag<'m> {
    tuple: Tuple<'m>,
    behaviour: u64,
    name: &'m [u8],
    /// Where `!llvm.module.flags` lists it.
    entry: Place,
}

impl Checker<'_> {
    pub(super) fn module_flags(&mut self) {
        let mut flags = HashMap::<&[u8], Flag<'_>>::default();
        let mut has_repeat = false;
        let (mut requirements, mut implied) = (Vec::new(), Vec::new());
        let mut are_all_known = !self.module.is_partial;
        for (entry, node) in entries(self.module) {
            let flag = match Flag::read(node, entry) {
                Ok(flag) => flag,
                Err(flaw) => {
                    flaw.report_from(entry, "listed as a flag here", &MALFORMED_FLAG, self.out);
                    are_all_known = false;
                    continue;
                }
            };
            let mut tuple = flag.tuple;
            for flaw in tuple.flaws(|tuple| Flag { tuple, ..flag }.check_value()) {
                flaw.report_from(entry, "listed as a flag here", &MALFORMED_FLAG, self.out);
            }
            match flag.behaviour {
                REQUIRE => requirements.extend((!tuple.open.is_empty()).then_some(flag)),
                _ => match flags.get(flag.name) {
                    // A list that was written twice is one mistake.
                    Some(first) if first.tuple.id() == node.id && std::mem::replace(&mut has_repeat, true) => {}
                    Some(&first) => self.duplicate_flag(first, flag),
                    None => {
                        let (names, releases) = flag.implies();
                        implied.extend(names.iter().map(|&name| (name, releases, flag)));
                        flags.insert(flag.name, flag);
                    }
                },
            }
        }
        // That one is added only where it is missing.
        for &(name, releases, source) in implied.iter().filter(|implied| implied.0 != CLASS_PROPERTIES) {
            if let Some(written) = flags.get(name.as_bytes()) {
                let message = format!(
                    "the module flag `\"{name}\"` is set twice: LLVM also makes it from {}",
                    quoted(source.name)
                );
                let finding = self.out.report_in(releases, &DUPLICATE_FLAG, message);
                finding.at(written.tuple.place(1), "").at(source.tuple.place(1), "upgraded as the module is read");
            }
        }
        if !are_all_known {
            return;
        }
        for flag in requirements {
            if let Err(flaw) = self.requirement(flag, &flags) {
                // The value of a flag that LLVM makes is taken to be the required one.
                let name = flag.required_pair().ok().and_then(|pair| pair.as_string(0));
                let making =
                    implied.iter().filter(|implied| Some(implied.0.as_bytes()) == name).map(|implied| implied.1);
                flaw.only_in(making.fold(Releases::ALL, Releases::without)).report(&UNMET_REQUIREMENT, self.out);
            }
        }
        for (since, checked) in [(19, pauth_pair(&flags)), (23, signing_pair(&flags))] {
            if let Err(flaw) = checked {
                flaw.only_in(Releases::since(since)).report(&UNMET_REQUIREMENT, self.out);
            }
        }
    }

    fn duplicate_flag(&mut self, first: Flag<'_>, second: Flag<'_>) {
        let name = quoted(first.name);
        let [a, b] = [first, second].map(|flag| self.module.describe_node(flag.tuple.id()));
        if first.tuple.id() == second.tuple.id() {
            self.out
                .report(&DUPLICATE_FLAG, format!("the module flag {name} is set twice: `{a}` is listed twice"))
                .at(second.entry, "listed again here")
                .at(first.entry, "first listed here");
            return;
        }
        self.out
            .report(&DUPLICATE_FLAG, format!("the module flag {name} is set twice, by `{a}` and by `{b}`"))
            .at(second.tuple.place(1), "set again here")
            .at(first.tuple.place(1), "first set here")
            .at(second.entry, "remove one of the two from this list");
    }

    fn requirement(&self, flag: Flag<'_>, flags: &HashMap<&[u8], Flag<'_>>) -> Checked {
        let pair = flag.required_pair()?;
        let name = pair.string(0, "the name")?;
        let Some(other) = flags.get(name) else {
            let message = format!("the module flag {} is required, but the module does not set it", quoted(name));
            return Err(pair.flaw_at(0, message).see(flag.tuple.place(0), "behaviour 3 makes this a requirement"));
        };
        // LLVM rewrites the values of these as it reads them.
        if is_old_collector_flag(other.tuple) || name == b"Objective-C Image Info Section" {
            return Ok(());
        }
        let (wanted, found) = (pair.get(1), other.tuple.get(VALUE));
        let is_met = match (wanted, found) {
            (Md::Node(a), Md::Node(b)) => self.is_same(a, b),
            _ => wanted == found,
        };
        if is_met {
            return Ok(());
        }
        let [wanted, found] = [wanted, found].map(|md| describe(self.module, md));
        let message = format!("the module flag {} is required to be {wanted}, but it is {found}", quoted(name));
        Err(pair.flaw_at(1, message).see(other.tuple.place(VALUE), "set here"))
    }
}

fn entries(module: &Module) -> impl Iterator<Item = (Place, NodeRef<'_>)> {
    let lists = module.metadata.named.iter().filter(|(_, list)| module.bytes(list.name) == b"llvm.module.flags");
    lists.flat_map(move |(id, list)| {
        let place = move |index| Entity::NamedMetadata(id).part(Part::Element(index));
        (0..).zip(&list.nodes).map(move |(index, &node)| (place(index), module.node(node)))
    })
}

impl<'m> Flag<'m> {
    fn read(node: NodeRef<'m>, entry: Place) -> Checked<Self> {
        let tuple = Tuple::new(node, "a module flag")?;
        tuple.expect_len(3..=3, "a behaviour, a name and a value")?;
        let behaviour = tuple.as_int(0).map(|int| int.value).filter(|value| (ERROR..=MIN).contains(value));
        let behaviour = if is_old_collector_flag(tuple) { Some(ERROR) } else { behaviour };
        let behaviour = behaviour.ok_or_else(|| tuple.mismatch(0, "the behaviour", "an integer from 1 to 8"))?;
        Ok(Self { tuple, behaviour, name: tuple.string(1, "the name")?, entry })
    }

    /// As it reads them, LLVM changes the behaviour of a few flags to max or min. This is the first release that does.
    fn upgrade(self) -> Option<(u64, u8)> {
        match (self.behaviour, self.name) {
            (ERROR, b"PIE Level") => Some((MAX, 5)),
            (ERROR | MAX, b"PIC Level") => Some((MIN, 16)),
            (ERROR, name) if name == b"branch-target-enforcement" || name.starts_with(b"sign-return-address") => {
                Some((MIN, 15))
            }
            _ => None,
        }
    }

    /// The flags that some releases make from this one as they read it.
    fn implies(self) -> (&'static [&'static str], Releases) {
        // Swift used to keep its versions in the upper bytes of the collector's flag.
        let has_swift = || self.tuple.as_int(VALUE).is_some_and(|value| value.value as u32 > 0xFF);
        match self.name {
            b"amdgpu_code_object_version" => (&["amdhsa_code_object_version"], Releases::since(19)),
            b"Objective-C Image Info Version" => (&[CLASS_PROPERTIES], Releases::ALL),
            COLLECTOR if has_swift() => {
                (&["Swift ABI Version", "Swift Major Version", "Swift Minor Version"], Releases::ALL)
            }
            _ => (&[], Releases::NONE),
        }
    }

    fn called(self, what: &'static str) -> Tuple<'m> {
        Tuple { what, ..self.tuple }
    }

    fn required_pair(self) -> Checked<Tuple<'m>> {
        let pair = self.called("a `require` flag (behaviour 3)").tuple(VALUE, "the value", "a requirement")?;
        pair.expect_len(2..=2, "the name of another flag and the value which that one must have")?;
        pair.string(0, "the name")?;
        Ok(pair)
    }

    fn check_value(self) -> Checked {
        self.suits_behaviour(self.behaviour)?;
        self.suits_name()?;
        if let Some((behaviour, since)) = self.upgrade() {
            self.tuple.only_in(Releases::since(since), self.suits_behaviour(behaviour))?;
        }
        if self.behaviour == MIN {
            let message = "behaviour 8 (min) is new in LLVM 15".to_owned();
            return self.tuple.only_in(Releases::until(14), Err(self.tuple.flaw_at(0, message)));
        }
        Ok(())
    }

    fn suits_behaviour(self, behaviour: u64) -> Checked {
        match behaviour {
            REQUIRE => self.required_pair().map(drop),
            APPEND | APPEND_UNIQUE if self.tuple.get(VALUE).as_node().is_none() => {
                Err(self.called("an `append` flag (behaviour 5 or 6)").mismatch(VALUE, "the value", "a tuple"))
            }
            MAX => self.called("a flag that is merged by size").int(VALUE, "the value").map(drop),
            MIN => {
                let flag = self.called("a flag that is merged by size");
                match flag.module().signed(flag.int(VALUE, "the value")?.id) {
                    Some(..0) => Err(flag.mismatch(VALUE, "the value", "zero or more")),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn suits_name(self) -> Checked {
        let module = self.tuple.module();
        match self.name {
            b"wchar_size" => self.called("the flag `wchar_size`").int(VALUE, "the value").map(drop),
            b"SemanticInterposition" => {
                self.called("the flag `SemanticInterposition`").int(VALUE, "the value").map(drop)
            }
            b"CG Profile" => {
                call_graph(self.called("the flag `CG Profile`").tuple(VALUE, "the value", "a call graph")?)
            }
            // The bitcode reader moves the options itself.
            b"Linker Options" if module.is_text() && !has_named(module, b"llvm.linker.options") => {
                let message = "the flag `Linker Options` is obsolete: list the options in `!llvm.linker.options`";
                self.tuple.only_in(Releases::since(5), Err(self.tuple.flaw_at(1, message.to_owned())))
            }
            b"amdgpu.buffer.oob.mode" | b"amdgpu.tbuffer.oob.mode" => {
                let flag = self.called("a flag for accesses out of bounds");
                let behaviour =
                    if self.behaviour == MAX { Ok(()) } else { Err(flag.mismatch(0, "the behaviour", "7 (max)")) };
                flag.only_in(Releases::since(23), behaviour.and_then(|()| value_up_to(flag, 2, "0, 1 or 2")))
            }
            name if SIGNING_FLAGS.iter().any(|flag| flag.as_bytes() == name) => {
                let flag = self.called("a flag for signing constructors");
                flag.only_in(Releases::since(23), value_up_to(flag, 1, "0 or 1"))
            }
            _ => Ok(()),
        }
    }
}

fn value_up_to(flag: Tuple<'_>, most: u64, expected: &str) -> Checked {
    match flag.as_int(VALUE) {
        Some(value) if value.value <= most => Ok(()),
        _ => Err(flag.mismatch(VALUE, "the value", expected)),
    }
}

/// Unless its value is a byte already, LLVM writes this flag anew as it reads it, whatever its behaviour was.
fn is_old_collector_flag(flag: Tuple<'_>) -> bool {
    flag.string(1, "the name").is_ok_and(|name| name == COLLECTOR)
        && flag.get(VALUE).as_const().is_some_and(|value| flag.module().constants[value].ty != TypeId::I8)
}

fn has_named(module: &Module, name: &[u8]) -> bool {
    module.is_partial || module.metadata.named.items().iter().any(|list| module.bytes(list.name) == name)
}

fn call_graph(graph: Tuple<'_>) -> Checked {
    for index in 0..graph.len() {
        let edge = graph.tuple(index, "each element", "an edge of `CG Profile`")?;
        edge.expect_len(3..=3, "a caller, a callee and a count")?;
        for (end, role) in ["the caller", "the callee"].into_iter().enumerate() {
            if !is_function_or_null(graph.module(), edge.get(end)) {
                return Err(edge.mismatch(end, role, "a function or `null`"));
            }
        }
        edge.int(2, "the count")?;
    }
    Ok(())
}

fn is_function_or_null(module: &Module, md: Md) -> bool {
    let Md::Const(id) = md else { return md.is_none() };
    let global = module.as_global(without_casts(module, id));
    global.is_some_and(|id| matches!(module.globals[id].kind, GlobalKind::Function(_) | GlobalKind::Unknown))
}

fn pauth_pair(flags: &HashMap<&[u8], Flag<'_>>) -> Checked {
    let find = |name: &str| flags.get(name.as_bytes()).filter(|flag| flag.tuple.as_int(VALUE).is_some());
    let (present, missing) = match PAUTH_FLAGS.map(find) {
        [Some(flag), None] => (flag, PAUTH_FLAGS[1]),
        [None, Some(flag)] => (flag, PAUTH_FLAGS[0]),
        _ => return Ok(()),
    };
    let message = format!("the module flag {} needs `\"{missing}\"` beside it", quoted(present.name));
    Err(Flaw::new(present.tuple.place(1), message))
}

fn signing_pair(flags: &HashMap<&[u8], Flag<'_>>) -> Checked {
    let value = |name: &str| flags.get(name.as_bytes()).and_then(|flag| Some((flag, flag.tuple.as_int(VALUE)?.value)));
    let [signing, with_addresses] = SIGNING_FLAGS;
    match SIGNING_FLAGS.map(value) {
        [None | Some((_, 0)), Some((flag, 1))] => {
            let message = format!("the module flag `\"{with_addresses}\"` needs `\"{signing}\"` to be 1 too");
            Err(flag.tuple.flaw_at(1, message))
        }
        _ => Ok(()),
    }
}
