//! DXIL's rules. Each is checked only as far as DXC's validator is known to agree, so none is stricter than DXC's.

mod calls;
mod declarations;
mod entries;
mod flags;
mod flow;
mod handles;
mod instructions;
mod operations;
mod resources;
mod signature_access;
mod signatures;
mod sizes;
mod table;
mod versions;

pub use self::table::checked;
pub(super) use self::table::{CONTAINER, DIGEST, Dxc, NO_PROGRAM, STALE_PART, TOPIC, UNSIGNED};
use super::read::{self, Reading};
use super::{Report, Sourced, Stage};
use crate::Container;
use irlens_base::diagnostic::Severity;
use irlens_llvm::diagnostic::{Finding, Findings, Place, Releases};
use irlens_llvm::ir::{Entity, Module};

/// The newest validator that these rules were compared with. Where a newer one may be laxer, they are too.
const KNOWN_VALIDATOR: u32 = 8;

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
        sizes: sizes::Sizes::new(module),
    };
    checker.shape(&reading);
    if reading.is_incomplete || !checker.versions() {
        return;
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
    let reason = match report.validator_version {
        _ if has("dx.fnprops") || has("dx.options") => "this is DXC's high-level form",
        Some([major, minor]) if (*major, *minor) == (0, 0) => "validator version 0.0 turns validation off",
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
    sizes: sizes::Sizes<'a>,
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

    fn shape(&mut self, reading: &Reading) {
        for fault in &reading.faults {
            self.error(fault.rule, fault.place, &fault.message);
        }
        // These two came after the known validator.
        let limits =
            self.report.entries.iter().filter_map(|entry| Some((entry.groupshared_limit?, "a groupshared limit")));
        let coherences = self
            .report
            .resources
            .iter()
            .filter_map(|resource| Some((resource.reorder_coherent?.with(0), "reorder coherence")));
        for (value, what) in limits.chain(coherences).filter(|_| self.validator <= KNOWN_VALIDATOR).collect::<Vec<_>>()
        {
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
