//! Rules for how resources are declared and bound.

use super::{Checker, Dxc, Locus};
use crate::names::{flag, kind};
use crate::{Resource, ResourceClass, RootSignature, Sourced, Stage};

const MAX_TEXEL_BYTES: u64 = 16;
const MAX_STRIDE: u32 = 2048;

impl Resource {
    /// Its space, and its first and last registers, once it is bound.
    pub(super) fn registers(&self) -> Option<(u32, u32, u32)> {
        let (first, count) = (u32::try_from(*self.lower_bound).ok()?, *self.range_size as u32);
        Some((
            *self.space as u32,
            first,
            if count == u32::MAX { count } else { first.saturating_add(count.checked_sub(1)?) },
        ))
    }
}

fn if_set(flag: Option<Sourced<bool>>) -> Option<Sourced<bool>> {
    flag.filter(|flag| **flag)
}

impl Checker<'_> {
    pub(super) fn resources(&mut self) {
        for class in self.report.resources.chunk_by(|a, b| a.class == b.class) {
            self.dense_ids(class);
            self.overlaps(class);
        }
        for resource in &self.report.resources {
            match resource.class {
                ResourceClass::Srv | ResourceClass::Uav => self.view(resource),
                ResourceClass::Cbv => self.constant_buffer(resource),
                ResourceClass::Sampler => {
                    if let Some(mode) = resource.sampler_kind.filter(|mode| mode.name.is_none()) {
                        // DXC refuses only the number after the last.
                        let check = if mode.number == 3 { Dxc::SAMPLER_KIND } else { Dxc::SUSPECT };
                        self.error(
                            check,
                            &mode,
                            format!("a sampler's kind is 0 (default), 1 (comparison) or 2 (mono), not {}", mode.number),
                        );
                        self.mark_faulty(resource);
                    }
                }
            }
        }
    }

    /// Its uses are then left unchecked, since each would repeat the fault.
    fn mark_faulty(&mut self, resource: &Resource) {
        self.faulty_resources.insert((resource.class as u64, (*resource.id).into()));
    }

    fn dense_ids(&mut self, class: &[Resource]) {
        let mut is_taken = vec![false; class.len()];
        let is_stray = |resource: &&Resource| {
            is_taken.get_mut(*resource.id as usize).is_none_or(|taken| std::mem::replace(taken, true))
        };
        if let Some(stray) = class.iter().find(is_stray) {
            let message = format!(
                "the ids of this shader's {}s must run from 0 to {} with each used once, so {} cannot be one here",
                stray.class.name(),
                class.len() - 1,
                stray.id
            );
            self.error(Dxc::DENSE_IDS, &stray.id, message);
            self.classes_with_stray_ids.insert(stray.class as u64);
            class.iter().for_each(|resource| self.mark_faulty(resource));
        }
    }

    fn overlaps(&mut self, class: &[Resource]) {
        let mut bound: Vec<_> = class.iter().filter_map(|resource| Some((resource.registers()?, resource))).collect();
        bound.sort_by_key(|&((space, first, _), _)| (space, first));
        // The range that reaches furthest so far.
        let mut widest: Option<((u32, u32, u32), &Resource)> = None;
        for (registers @ (space, first, last), resource) in bound {
            let covering = widest.filter(|&((other_space, _, end), _)| other_space == space && first <= end);
            if let Some((_, other)) = covering {
                let message = format!(
                    "{} ({}) overlaps {} ({})",
                    resource.describe(),
                    resource.binding(),
                    other.describe(),
                    other.binding()
                );
                self.error(Dxc::RANGE_OVERLAP, &resource.lower_bound, message)
                    .at(other.lower_bound.place(), "already bound here");
            }
            if covering.is_none_or(|((.., end), _)| last > end) {
                widest = Some((registers, resource));
            }
        }
    }

    fn view(&mut self, view: &Resource) {
        let (shape, is_uav) = (&view.kind, view.class == ResourceClass::Uav);
        let is_multisampled = matches!(shape.number, kind::TEXTURE_2D_MS | kind::TEXTURE_2D_MS_ARRAY);
        match shape.number {
            0 | kind::CBUFFER | kind::SAMPLER | 19.. => {
                self.error(Dxc::RESOURCE_KIND, shape, format!("{} cannot have kind {}", view.describe(), shape.number));
                return self.mark_faulty(view);
            }
            kind::CUBE | kind::CUBE_ARRAY if is_uav => {
                self.error(Dxc::UAV_KIND, shape, format!("a UAV cannot be a `{shape}`"));
                self.mark_faulty(view);
            }
            kind::TEXTURE_1D..=kind::TYPED_BUFFER | kind::TBUFFER | kind::ACCELERATION_STRUCTURE
                if view.format.is_none_or(|format| !matches!(format.number, 2..=10 | 13 | 14)) =>
            {
                let message =
                    format!("{} is a `{shape}`, which needs a numeric component type under tag 0", view.describe());
                self.error(Dxc::RESOURCE_FORMAT, &view.format.unwrap_or(*shape), message);
                self.mark_faulty(view);
            }
            kind::TEXTURE_1D..=kind::TYPED_BUFFER => {
                let bytes = view.element_type(self.module).and_then(|texel| self.sizes.bytes(texel));
                if let Some(bytes) = bytes.filter(|&bytes| bytes > MAX_TEXEL_BYTES) {
                    let message = format!(
                        "an element of a `{shape}` has at most {MAX_TEXEL_BYTES} bytes, but that of {} has {bytes}",
                        view.describe()
                    );
                    self.error(Dxc::TEXEL_SIZE, shape, message);
                }
            }
            kind::FEEDBACK_2D | kind::FEEDBACK_2D_ARRAY => {
                if let Some(feedback) = view.feedback_kind.filter(|feedback| feedback.number as u8 > 1) {
                    self.error(
                        Dxc::FEEDBACK_KIND,
                        &feedback,
                        format!("a kind of sampler feedback is 0 or 1, not {}", feedback.number),
                    );
                }
            }
            kind::STRUCTURED_BUFFER => view.stride.into_iter().for_each(|stride| self.stride(stride)),
            _ => {}
        }
        if let Some(count) =
            view.sample_count.filter(|_| !is_multisampled && shape.number < kind::ACCELERATION_STRUCTURE)
        {
            self.error(
                Dxc::SAMPLE_COUNT,
                &count,
                format!("only a multisampled texture has a sample count, and this is a `{shape}`"),
            );
        }
        if let Some(ordered) =
            if_set(view.rasterizer_ordered).filter(|_| !matches!(self.stage, Stage::Pixel | Stage::Library))
        {
            self.error(
                Dxc::ORDERED_STAGE,
                &ordered,
                format!("{} is rasterizer-ordered, which only a pixel shader allows", view.describe()),
            );
        }
        if let Some(coherent) = if_set(view.reorder_coherent).filter(|_| self.model < 9) {
            self.error(
                Dxc::REORDER_MODEL,
                &coherent,
                format!("reorder coherence needs shader model 6.9, not 6.{}", self.model),
            );
        }
        match (if_set(view.has_counter), if_set(view.globally_coherent).or(if_set(view.reorder_coherent))) {
            (Some(counter), _) if shape.number != kind::STRUCTURED_BUFFER => {
                self.error(
                    Dxc::COUNTER_KIND,
                    &counter,
                    format!("only a structured buffer can have a counter, and this is a `{shape}`"),
                );
            }
            (Some(_), Some(coherent)) => {
                let check = if self.validator >= 9 { Dxc::ANY_COHERENT_COUNTER } else { Dxc::COHERENT_COUNTER };
                self.error(check, &coherent, "a buffer with a counter cannot be coherent");
            }
            _ => {}
        }
    }

    fn stride(&mut self, stride: Sourced<u32>) {
        if *stride > MAX_STRIDE {
            self.error(
                Dxc::STRIDE_SIZE,
                &stride,
                format!("an element of a structured buffer has at most {MAX_STRIDE} bytes, not {stride}"),
            );
        } else if !stride.is_multiple_of(4) && !self.declares(flag::NATIVE_LOW_PRECISION) {
            self.error(
                Dxc::STRIDE_ALIGNMENT,
                &stride,
                format!("without native 16-bit types, a stride is a multiple of 4, not {stride}"),
            );
        }
    }

    /// Each resource starts in a range that the root signature shows to this stage.
    pub(super) fn bound_by(&mut self, signature: &RootSignature) {
        let mut ranges = signature.visible_ranges(self.stage);
        // Let each range reach as far as any before it, so that one search finds a register.
        for index in 1..ranges.len() {
            let (class, space, _, last) = ranges[index - 1];
            if (class, space) == (ranges[index].0, ranges[index].1) {
                ranges[index].3 = ranges[index].3.max(last);
            }
        }
        for resource in &self.report.resources {
            let Some((space, first, _)) = resource.registers() else { continue };
            let before = ranges.partition_point(|&(class, other_space, start, _)| {
                (class, other_space, start) <= (resource.class, space, first)
            });
            let is_bound = ranges[..before].last().is_some_and(|&(class, other_space, _, last)| {
                (class, other_space) == (resource.class, space) && first <= last
            });
            if !is_bound {
                let message = format!(
                    "the root signature binds nothing to {} ({}) for this stage",
                    resource.describe(),
                    resource.binding()
                );
                self.error(Dxc::ROOT_INCOMPATIBLE, &resource.lower_bound, message);
            }
        }
    }
}
