//! The parts of a container that repeat what its module says agree with it.

use foldhash::{HashMap, HashSet};

use super::{Checker, Dxc, Locus};
use crate::names::{self, flag};
use crate::parts::Bound;
use crate::parts::pipeline::Pipeline;
use crate::parts::runtime::Runtime;
use crate::parts::signature::Row;
use crate::stage::Stages;
use crate::{Container, Entry, Resource, SignatureElement, Sourced};
use irlens_llvm::diagnostic::Place;

/// What a part lacks or gets wrong, and where the module says otherwise.
type Difference = (String, Option<Place>);

/// The parts that any container of DXIL may have, then those of a single shader and of a library.
const COMMON_PARTS: &[&str] = &["DXIL", "ILDB", "ILDN", "STAT", "SFI0", "HASH", "PRIV", "RTS0", "SRCI", "PDBI"];
const SHADER_PARTS: &[&str] = &["PSV0", "ISG1", "OSG1", "PSG1"];
const LIBRARY_PARTS: &[&str] = &["RDAT", "VERS"];

impl Checker<'_> {
    pub(super) fn container(&mut self, container: &Container) {
        let (Some(program), Some(part)) = (container.program, container.place_of("DXIL")) else { return };
        let Some(entry) = self.report.entries.first().filter(|_| !container.is_cut()) else { return };
        if (program.stage, program.shader_model) != (self.stage, [6, self.model]) {
            let (stage, [major, minor]) = (program.stage.name(), program.shader_model);
            let message = format!(
                "the program header says {stage} {major}.{minor}, but the module is {} 6.{}",
                self.stage.name(),
                self.model
            );
            self.error(self.since(9, Dxc::PROGRAM_VERSION), part, message);
        }
        self.list_of_parts(container, entry);
        let [inputs, outputs, patch_constants] = std::array::from_fn(|index| {
            let (code, rows) = container.signatures[index].as_ref()?;
            Some((*code, unlisted_element(entry.signatures()[index], rows)?))
        });
        let differences = [
            container.feature_bits.and_then(|bits| self.feature_difference(entry, bits)).map(|found| ("SFI0", found)),
            container
                .pipeline
                .as_ref()
                .and_then(|pipeline| self.pipeline_difference(entry, pipeline))
                .map(|found| ("PSV0", found)),
            container
                .runtime
                .as_ref()
                .and_then(|runtime| self.runtime_difference(runtime))
                .map(|found| ("RDAT", found)),
            inputs,
            outputs,
            patch_constants,
        ];
        for (code, (difference, place)) in differences.into_iter().flatten() {
            let message = format!("the `{code}` part does not agree with the shader: {difference}");
            let finding = self.error(Dxc::PART_MATCHES, container.place_of(code).unwrap_or(part), message);
            place.map(|place| finding.at(place, "in the shader"));
        }
        if let Some(signature) = container.root_signature.as_ref().filter(|_| !self.is_library()) {
            self.bound_by(signature);
        }
    }

    fn list_of_parts(&mut self, container: &Container, entry: &Entry) {
        let own = if self.is_library() { LIBRARY_PARTS } else { SHADER_PARTS };
        let stray =
            container.parts.iter().find(|code| !COMMON_PARTS.contains(&code.as_str()) && !own.contains(&code.as_str()));
        if let Some((code, place)) = stray.and_then(|code| Some((code, container.place_of(code)?))) {
            let check = if self.validator > super::KNOWN_VALIDATOR { Dxc::SUSPECT } else { Dxc::PART_INVALID };
            self.error(check, place, format!("the container of {} has no `{code}` part", self.stage.a_shader()));
        }
        let signatures = SHADER_PARTS[1..].iter().zip(entry.signatures()).filter(|(_, elements)| !elements.is_empty());
        for code in
            own[..1].iter().chain(signatures.map(|(code, _)| code)).filter(|code| container.place_of(code).is_none())
        {
            Dxc::PART_MISSING.report(self.out, format!("the container has no `{code}` part, which the runtime needs"));
        }
    }

    fn feature_difference(&self, entry: &Entry, found: u64) -> Option<Difference> {
        let wanted = features(*entry.shader_flags);
        let bit = names::bits(wanted ^ found).next().filter(|_| !self.is_library())?;
        let verb = if found >> bit & 1 == 1 { "asks" } else { "does not ask" };
        Some((format!("it {verb} for {}", names::feature(bit)), entry.shader_flags.place))
    }

    fn pipeline_difference(&self, entry: &Entry, pipeline: &Pipeline) -> Option<Difference> {
        if let Some(stage) = pipeline.stage.filter(|&stage| stage != self.stage) {
            return Some((format!("it describes {}", stage.a_shader()), entry.stage.place));
        }
        if let (Some(found @ [x, y, z]), Some(threads)) =
            (pipeline.threads, entry.num_threads.filter(|_| self.stage.is_in(Stages::GROUPS)))
            && found != threads.map(|count| *count)
        {
            return Some((format!("it has {x} × {y} × {z} threads"), threads.place));
        }
        for (listed, own) in pipeline.signatures.iter().flatten().zip(entry.signatures()) {
            let differs = |(listed, own): &(&crate::parts::pipeline::Element, &Sourced<SignatureElement>)| {
                (listed.rows, listed.cols, listed.position, listed.interpolation)
                    != (*own.rows, *own.cols, own.position(), own.interpolation.number)
            };
            if listed.len() != own.len() {
                return Some((format!("one of its signatures has {} elements, not {}", listed.len(), own.len()), None));
            } else if let Some((_, own)) = listed.iter().zip(own).find(differs) {
                return Some((format!("it packs or interpolates `{}` in another way", own.label()), own.place));
            }
        }
        self.binding_difference(pipeline.bindings.iter().map(|&(bound, _)| bound).collect())
    }

    fn runtime_difference(&self, runtime: &Runtime) -> Option<Difference> {
        let stages: HashMap<_, _> =
            runtime.functions.iter().map(|export| (export.symbol.as_str(), export.stage)).collect();
        // The reader cuts long names, which then match no entry.
        let is_unlisted = |entry: &&Entry| {
            entry.function.as_deref().is_some_and(|name| name.len() < 1000 && stages.get(name) != Some(&entry.stage))
        };
        match self.report.entries.iter().find(is_unlisted) {
            Some(entry) => Some((
                format!("it does not list `{}` as {}", entry.plain_name(), entry.stage.a_shader()),
                entry.name.place,
            )),
            None => self.binding_difference(runtime.bindings.clone()),
        }
    }

    fn binding_difference(&self, mut listed: Vec<Bound>) -> Option<Difference> {
        let resources = &self.report.resources;
        listed.sort_unstable();
        let is_unlisted = |resource: &&Resource| {
            resource.registers().is_some_and(|(space, first, last)| {
                listed.binary_search(&Bound { class: resource.class, space, first, last }).is_err()
            })
        };
        match resources.iter().find(is_unlisted) {
            Some(resource) => Some((
                format!("it lacks {} ({})", resource.describe(), resource.binding()),
                Some(resource.lower_bound.place()),
            )),
            None => (listed.len() != resources.len())
                .then(|| (format!("it has {} bindings, not {}", listed.len(), resources.len()), None)),
        }
    }
}

/// The first element that the part does not have in the same registers.
fn unlisted_element(elements: &[Sourced<SignatureElement>], rows: &[Row]) -> Option<Difference> {
    let listed: HashSet<_> = rows
        .iter()
        .map(|row| (row.semantic.to_ascii_uppercase(), row.index, row.register, row.mask, row.stream))
        .collect();
    let is_unlisted = |element: &&Sourced<SignatureElement>| {
        let Some((row, col)) = element.position() else { return false };
        let (name, mask) =
            (element.semantic.to_ascii_uppercase(), ((1u32 << element.cols.value.min(4)) - 1).unbounded_shl(col));
        let mut rows = (row..=u32::MAX).zip(element.indices.iter()).take(*element.rows as usize);
        rows.any(|(register, &index)| !listed.contains(&(name.clone(), index, register, mask, *element.stream)))
    };
    elements
        .iter()
        .find(is_unlisted)
        .map(|element| (format!("it does not have `{}` in the same register", element.label()), element.place))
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
