//! Rules for the module as a whole: its triple, its versions, its named metadata and the container around it.

use super::{Checker, Dxc, Locus};
use crate::names::{self, flag};
use crate::{Container, Stage, TRIPLE};
use irlens_llvm::diagnostic::{Part, nearest};
use irlens_llvm::ir::Entity;

/// The `N` of the newest shader model 6.N, DXIL 1.N and validator 1.N.
const NEWEST: u32 = 10;

#[rustfmt::skip]
const KNOWN_METADATA: &[&str] = &[
    "dx.version", "dx.valver", "dx.shaderModel", "dx.entryPoints", "dx.resources", "dx.typeAnnotations",
    "dx.viewIdState", "dx.controlflow.hints", "dx.dxrPayloadAnnotations", "dx.subobjects", "dx.rootSignature",
    "dx.counters", "dx.intermediateOptions", "dx.targetTypes", "dx.source.contents", "dx.source.defines",
    "dx.source.mainFileName", "dx.source.args", "dx.binding.table", "llvm.ident", "llvm.module.flags",
];

impl Checker<'_> {
    /// Says whether the module has a shader model that the other rules can go by.
    pub(super) fn versions(&mut self) -> bool {
        let report = self.report;
        self.named_metadata();
        if self.module.triple() != TRIPLE {
            let message = format!("DXIL has the triple `dxil-ms-dx`, not `{}`", self.module.triple().escape_ascii());
            self.error(Dxc::TARGET, Entity::Triple.part(Part::Whole), message);
        }
        let mut is_known = true;
        for (what, version) in [("validator", report.validator_version), ("DXIL", report.dxil_version)] {
            if let Some([major, minor]) = version.filter(|[major, minor]| **major != 1 || **minor > NEWEST) {
                let message =
                    format!("there is no {what} version {major}.{minor}: versions run from 1.0 to 1.{NEWEST}");
                self.error(Dxc::VERSION_SUPPORTED, if *major == 1 { &minor } else { &major }, message);
                is_known = false;
            }
        }
        let (Some(model), Some([_, dxil_minor]), false) =
            (&report.shader_model, report.dxil_version, report.entries.is_empty())
        else {
            let missing = ["dx.shaderModel", "dx.version", "dx.entryPoints"]
                .into_iter()
                .filter(|name| self.module.named_nodes(name).next().is_none());
            for name in missing.filter(|_| !self.module.is_partial).collect::<Vec<_>>() {
                self.error(Dxc::REQUIRED, Entity::Triple.part(Part::Whole), format!("a DXIL module needs `!{name}`"));
            }
            return false;
        };
        let first = self.stage.first_model();
        if self.stage == Stage::Unknown {
            let message = format!("`{}` is not a kind of shader model", model.kind);
            self.error(Dxc::MODEL_NAME, &model.kind, message)
                .note("the kinds are ps, vs, gs, hs, ds, cs, lib, ms and as");
        } else if *model.major != 6 || !(first..=NEWEST).contains(&*model.minor) {
            let message = format!(
                "there is no shader model `{model}`: {} shaders run from 6.{first} to 6.{NEWEST}",
                self.stage.name()
            );
            self.error(Dxc::MODEL_NAME, if *model.major == 6 { &model.minor } else { &model.major }, message);
        } else if is_known && *dxil_minor != *model.minor {
            let message =
                format!("shader model 6.{0} goes with DXIL 1.{0}, but this is DXIL 1.{dxil_minor}", model.minor);
            self.error(Dxc::DXIL_VERSION, &dxil_minor, message).at(model.minor.place(), "the shader model");
        } else {
            return is_known;
        }
        false
    }

    fn named_metadata(&mut self) {
        for (id, list) in self.module.metadata.named.iter() {
            let name = self.module.text(list.name);
            // A newer validator may know more of DXIL's own names.
            let is_excused =
                name.starts_with("llvm.dbg.") || name.starts_with("dx.") && self.validator > super::KNOWN_VALIDATOR;
            if !is_excused && !KNOWN_METADATA.contains(&&*name) {
                let finding = self.error(
                    Dxc::KNOWN,
                    Entity::NamedMetadata(id).part(Part::Name),
                    format!("DXIL has no named metadata `!{name}`"),
                );
                nearest(&name, KNOWN_METADATA).map(|known| finding.note(format!("did you mean `!{known}`?")));
            }
        }
    }

    /// The parts that repeat what the module says agree with it.
    pub(super) fn container(&mut self, container: &Container) {
        let (Some(program), Some(part)) = (container.program, container.place_of("DXIL")) else { return };
        if (program.stage, program.shader_model) != (self.stage, [6, self.model]) {
            let (stage, [major, minor]) = (program.stage.name(), program.shader_model);
            let message = format!(
                "the program header says {stage} {major}.{minor}, but the module is {} 6.{}",
                self.stage.name(),
                self.model
            );
            self.error(Dxc::PROGRAM_VERSION, part, message);
        }
        let code = if self.is_library() { "RDAT" } else { "PSV0" };
        if container.place_of(code).is_none() {
            Dxc::PART_MISSING.report(self.out, format!("the container has no `{code}` part, which the runtime needs"));
        }
        if self.is_library() {
            return;
        }
        if let (Some(found), Some(part), Some(entry)) =
            (container.feature_bits, container.place_of("SFI0"), self.report.entries.first())
            && let Some(bit) = names::bits(features(*entry.shader_flags) & !found).next()
        {
            self.error(
                Dxc::PART_MATCHES,
                part,
                format!("the shader flags ask for {}, but the `SFI0` part does not", names::feature(bit)),
            );
        }
        if let Some(signature) = &container.root_signature {
            self.bound_by(signature);
        }
    }
}

/// The bits of `SFI0` that stand for these shader flags. Low precision has one bit for each of its two kinds.
fn features(flags: u64) -> u64 {
    let is_set = |bit: u32| flags >> bit & 1 == 1;
    let counts = |&bit: &u32| match bit {
        flag::LOW_PRECISION => !is_set(flag::NATIVE_LOW_PRECISION),
        flag::NATIVE_LOW_PRECISION => is_set(flag::LOW_PRECISION),
        _ => true,
    };
    names::bits(flags)
        .filter(counts)
        .filter_map(|bit| names::SHADER_FLAGS.get(bit as usize)?.1)
        .fold(0, |all, bit| all | 1 << bit)
}
