//! DXIL's rules. Each is checked only as far as DXC's validator is known to agree, so none is stricter than DXC's.

mod arguments;
mod attachments;
mod calls;
mod constant_buffers;
mod container;
mod declarations;
mod entries;
mod flags;
mod flow;
mod groups;
mod handles;
mod instructions;
mod matrices;
mod operations;
mod resource_access;
mod resources;
mod signature_access;
mod signatures;
mod table;
mod types;
mod versions;

use foldhash::HashSet;

pub use self::table::checked;
pub(super) use self::table::{CONTAINER, DIGEST, Dxc, NO_PROGRAM, SUSPECT, TOPIC, UNSIGNED};
use super::read::{self, Reading};
use super::sizes::Sizes;
use super::{Report, Sourced, Stage};
use crate::Container;
use crate::buffers::Declarer;
use irlens_base::diagnostic::Severity;
use irlens_llvm::diagnostic::{Finding, Findings, Place, Releases};
use irlens_llvm::ir::{Entity, Module, NodeId, Symbol, TypeId};

/// The newest validator that these rules were compared with. Where a newer one may be laxer, they are too.
const KNOWN_VALIDATOR: u32 = 9;
/// The `N` of the shader model 6.N that is still a preview, and of its validator 1.N.
const PREVIEW_MODEL: u32 = 10;

/// Checks DXIL's rules, if the module is DXIL. `container` is the one whose program it is.
pub fn verify(module: &Module, container: Option<&Container>, out: &mut Findings) {
    if !module.is_dxil() {
        return;
    }
    // The rules for code take LLVM's for granted.
    let is_sound = !out.list.iter().any(|found| {
        found.severity == Severity::Error && found.releases == Releases::ALL && !found.rule.code().starts_with("dxil")
    });
    let Some(reading) =
        read::read(module, &|_| None).filter(|reading| is_meant_for_validation(module, &reading.report, out))
    else {
        return;
    };
    let report = &reading.report;
    let mut checker = Checker {
        module,
        report,
        out,
        stage: report.stage(),
        model: report.shader_model.as_ref().map_or(0, |model| *model.minor),
        validator: report.validator_version.map_or(0, |[_, minor]| *minor),
        is_debug_build: module.named_nodes("llvm.dbg.cu").next().is_some(),
        annotations: &reading.annotations,
        declarer: Declarer::new(module, report, &reading.annotations),
        sizes: Sizes::new(module),
        faulty_resources: HashSet::default(),
        classes_with_stray_ids: HashSet::default(),
        stored_types: HashSet::default(),
        attached: HashSet::default(),
        alias_types: HashSet::default(),
    };
    checker.shape(&reading);
    if reading.is_incomplete || !checker.versions() {
        return;
    }
    if checker.is_preview() {
        checker.skip("the rules of shader model 6.10 that the tests of DXC's preview do not show");
    }
    for name in
        ["dx.subobjects", "dx.rootSignature"].into_iter().filter(|name| module.named_nodes(name).next().is_some())
    {
        checker.skip(&format!("`!{name}`"));
    }
    checker.entries();
    checker.resources();
    if is_sound && !module.is_partial {
        checker.code();
    }
    if let Some(container) = container {
        checker.container(container);
    }
}

fn is_meant_for_validation(module: &Module, report: &Report, out: &mut Findings) -> bool {
    let has = |name| module.named_nodes(name).next().is_some();
    let is_turned_off = report.validator_version.is_some_and(|version| version.map(|number| *number) == [0, 0]);
    let reason = match () {
        _ if has("dx.fnprops") || has("dx.options") => "this is DXC's high-level form",
        _ if module.bodies().next().is_none() && (has("dx.counters") || is_turned_off) => {
            "this is a shader's reflection, which has its names and no code"
        }
        _ if is_turned_off => "validator version 0.0 turns validation off",
        _ if report.shader_model.is_none() && !has("dx.shaderModel") && !has("dx.entryPoints") => {
            "the module has no DXIL metadata"
        }
        _ => return true,
    };
    out.report(&table::UNCHECKED, format!("DXIL's rules are not checked: {reason}")).at(Entity::Triple, "");
    false
}

struct Checker<'a> {
    module: &'a Module,
    report: &'a Report,
    out: &'a mut Findings,
    /// The stage of the shader model.
    stage: Stage,
    /// The `N` of shader model 6.N.
    model: u32,
    /// The `N` of validator version 1.N.
    validator: u32,
    is_debug_build: bool,
    annotations: &'a read::Annotations,
    declarer: Declarer<'a>,
    sizes: Sizes<'a>,
    /// By class and id.
    faulty_resources: HashSet<(u64, u64)>,
    classes_with_stray_ids: HashSet<u64>,
    /// The types that have been checked as those of memory, and whether as the field of a struct.
    stored_types: HashSet<(TypeId, bool)>,
    /// The nodes that have been checked as each kind of attachment.
    attached: HashSet<(Symbol, NodeId)>,
    /// The nodes that have been checked as part of a `!tbaa`.
    alias_types: HashSet<NodeId>,
}

/// What a finding can point at.
trait Locus {
    fn place(self) -> Place;
}

impl<T> Locus for &Sourced<T> {
    fn place(self) -> Place {
        self.place.unwrap_or(Entity::Triple.into())
    }
}

impl Locus for Place {
    fn place(self) -> Place {
        self
    }
}

impl Checker<'_> {
    fn error(&mut self, check: Dxc, at: impl Locus, message: impl Into<String>) -> &mut Finding {
        check.report(self.out, message).at(at.place(), "")
    }

    fn is_library(&self) -> bool {
        self.stage == Stage::Library
    }

    fn is_preview(&self) -> bool {
        self.model >= PREVIEW_MODEL
    }

    fn has_vectors(&self) -> bool {
        self.model >= 9
    }

    /// A check that validators before 1.N did not make, so that a module for one of them gets only a warning.
    fn since(&self, validator: u32, check: Dxc) -> Dxc {
        if self.validator >= validator { check } else { Dxc::SUSPECT }
    }

    /// Says that something was not checked.
    fn skip(&mut self, what: &str) {
        self.out.report(&table::PARTIAL, format!("irlens did not check {what}"));
    }

    fn shape(&mut self, reading: &Reading) {
        for fault in &reading.faults {
            self.error(fault.rule, fault.place, &fault.message);
        }
        // These two came with validator 1.9.
        let limits =
            self.report.entries.iter().filter_map(|entry| Some((entry.groupshared_limit?, "a groupshared limit")));
        let coherences = self
            .report
            .resources
            .iter()
            .filter_map(|resource| Some((resource.reorder_coherent?.with(0), "reorder coherence")));
        for (value, what) in limits.chain(coherences).filter(|_| self.validator < 9).collect::<Vec<_>>() {
            self.error(
                Dxc::MALFORMED,
                &value,
                format!("validator 1.{} does not know the tag for {what}", self.validator),
            );
        }
        for (tag, owner) in &reading.unknown_tags {
            let message = format!("{tag} is not a known tag of {owner}");
            if self.validator > KNOWN_VALIDATOR {
                self.out.report(&table::NEWER_TAG, message).at(tag.place(), "");
            } else {
                self.error(Dxc::MALFORMED, tag, message);
            }
        }
    }
}
