//! Named metadata, other than the module flags.

use super::shape::{Checked, Flaw, Tuple};
use super::{Checker, INVALID_TBAA, Locations, MALFORMED_NAMED};
use crate::diagnostic::{Part, Releases};
use crate::ir::{Entity, NodeRef};

impl Checker<'_> {
    pub(super) fn named_metadata(&mut self) {
        let module = self.module;
        for (id, list) in module.metadata.named.iter() {
            let name = module.bytes(list.name);
            let is_debug_info = name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov";
            if is_debug_info && self.debug.strips(Entity::NamedMetadata(id).into()) {
                continue;
            }
            if name.starts_with(b"llvm.dbg.") {
                self.debug_list(id);
            }
            for (index, &node) in list.nodes.iter().enumerate() {
                self.reach(node, Locations::Allowed);
                let node = module.node(node);
                let (rule, checked) = match name {
                    b"llvm.ident" => (&MALFORMED_NAMED, one_string(node, "an entry of `!llvm.ident`")),
                    b"llvm.commandline" => (&MALFORMED_NAMED, one_string(node, "an entry of `!llvm.commandline`")),
                    b"llvm.errno.tbaa" => {
                        (&INVALID_TBAA, self.struct_path_tag(node).map_err(|flaw| flaw.only_in(Releases::since(22))))
                    }
                    _ => continue,
                };
                if let Err(flaw) = checked {
                    let entry = Entity::NamedMetadata(id).part(Part::Element(index as u32));
                    flaw.see(entry, "listed here").report(rule, self.out);
                }
            }
        }
        self.errno_tags_exist();
    }

    fn errno_tags_exist(&mut self) {
        const NAME: &str = "llvm.errno.tbaa";
        let module = self.module;
        let mut lists = module.metadata.named.iter();
        if let Some((id, _)) = lists.find(|(_, list)| module.bytes(list.name) == NAME.as_bytes())
            && module.named_nodes(NAME).next().is_none()
        {
            let flaw = Flaw::new(Entity::NamedMetadata(id), format!("`!{NAME}` must list at least one access tag"));
            flaw.only_in(Releases::since(22)).report(&MALFORMED_NAMED, self.out);
        }
    }
}

fn one_string(node: NodeRef<'_>, what: &'static str) -> Checked {
    let entry = Tuple::new(node, what)?;
    entry.expect_len(1..=1, "one string")?;
    entry.strings_from(0, "the element")
}
