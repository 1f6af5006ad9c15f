//! Resource records. All four classes open with the same six fields.

use super::{Item, Reader};
use crate::names::{self, kind};
use crate::{Choice, Resource, ResourceClass, Sourced};

impl Reader<'_> {
    pub(super) fn resources(&mut self, item: Item) -> Option<Vec<Resource>> {
        let lists: [Item; 4] = self.tuple(item, "a list of resources", "SRVs, UAVs, constant buffers and samplers")?;
        let classes = lists.into_iter().zip(ResourceClass::ALL);
        Some(
            classes
                .filter_map(|(list, class)| self.each(list, "resources", |reader, item| reader.resource(item, class)))
                .flatten()
                .collect(),
        )
    }

    fn resource(&mut self, item: Item, class: ResourceClass) -> Option<Resource> {
        let fields = |own: &str| format!("id, symbol, name, space, first register, register count, {own} and tags");
        let (mut resource, tags);
        match class {
            ResourceClass::Srv => {
                let [common @ .., kind, samples, rest]: [Item; 9] =
                    self.tuple(item, "an SRV", &fields("kind, sample count"))?;
                (resource, tags) = (self.common(class, common)?, rest);
                resource.kind = self.choice(kind, names::RESOURCE_KINDS)?;
                resource.sample_count = self.number(samples).filter(|count| **count != 0);
            }
            ResourceClass::Uav => {
                let [common @ .., kind, coherent, counter, ordered, rest]: [Item; 11] =
                    self.tuple(item, "a UAV", &fields("kind, coherence, counter, ordering"))?;
                (resource, tags) = (self.common(class, common)?, rest);
                resource.kind = self.choice(kind, names::RESOURCE_KINDS)?;
                [resource.globally_coherent, resource.has_counter, resource.rasterizer_ordered] =
                    [coherent, counter, ordered].map(|flag| self.flag(flag));
            }
            ResourceClass::Cbv => {
                let [common @ .., size, rest]: [Item; 8] = self.tuple(item, "a constant buffer", &fields("size"))?;
                (resource, tags) = (self.common(class, common)?, rest);
                resource.kind.value = Choice::new(names::RESOURCE_KINDS, kind::CBUFFER);
                resource.size_bytes = self.number(size);
            }
            ResourceClass::Sampler => {
                let [common @ .., mode, rest]: [Item; 8] = self.tuple(item, "a sampler", &fields("kind"))?;
                (resource, tags) = (self.common(class, common)?, rest);
                resource.kind.value = Choice::new(names::RESOURCE_KINDS, kind::SAMPLER);
                resource.sampler_kind = self.choice(mode, names::SAMPLER_KINDS);
            }
        }
        // A sampler has no tags, and DXC does not look for any.
        let tags = if class == ResourceClass::Sampler { Vec::new() } else { self.tags(tags, "a resource")? };
        for (tag, value) in tags {
            match (class, *tag) {
                (ResourceClass::Cbv, 0) if *self.flag(value)? => {
                    resource.kind = tag.with(Choice::new(names::RESOURCE_KINDS, kind::TBUFFER))
                }
                (ResourceClass::Cbv, 0) => {}
                (ResourceClass::Cbv, _) | (_, 5..) => self.reading.unknown_tags.push((tag, "a resource")),
                (_, 0) => resource.format = self.choice(value, names::COMPONENT_TYPES),
                (_, 1) => resource.stride = self.number(value),
                (_, 2) => resource.feedback_kind = self.choice(value, names::FEEDBACK_KINDS),
                (_, 3) => resource.atomic64 = self.flag(value),
                (_, 4) => resource.reorder_coherent = self.flag(value),
            }
        }
        Some(resource)
    }

    fn common(
        &mut self,
        class: ResourceClass,
        [id, symbol, name, space, lower_bound, range_size]: [Item; 6],
    ) -> Option<Resource> {
        Some(Resource {
            class,
            id: self.number(id)?,
            symbol: symbol.md.as_const(),
            name: self.string(name, "the resource's name")?,
            space: self.register(space)?,
            lower_bound: self.register(lower_bound)?,
            range_size: self.register(range_size)?,
            ..Resource::default()
        })
    }

    /// An unsigned number in which all ones mean that there is none.
    fn register(&mut self, item: Item) -> Option<Sourced<i64>> {
        self.number(item).map(|number| number.with(if *number == u32::MAX { -1 } else { (*number).into() }))
    }
}
