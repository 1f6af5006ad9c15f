//! Rules for the module as a whole: its triple, its versions and its named metadata.

use super::{Checker, Dxc, Locus};
use crate::{Stage, TRIPLE};
use irlens_llvm::diagnostic::{Part, nearest};
use irlens_llvm::ir::Entity;

/// The `N` of the newest shader model 6.N, DXIL 1.N and validator 1.N.
const NEWEST: u32 = 10;

#[rustfmt::skip]
const KNOWN_METADATA: &[&str] = &[
    "dx.version", "dx.valver", "dx.shaderModel", "dx.entryPoints", "dx.resources", "dx.typeAnnotations",
    "dx.viewIdState", "dx.controlflow.hints", "dx.dxrPayloadAnnotations", "dx.subobjects", "dx.rootSignature",
    "dx.intermediateOptions", "dx.source.contents", "dx.source.defines",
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
}
