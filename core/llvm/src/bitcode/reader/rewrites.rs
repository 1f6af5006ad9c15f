//! The few changes that LLVM's reader makes to the shape of a module even when its own release wrote it.

use foldhash::HashMap;

use crate::ir::{
    AttrKind, AttrSetId, AttrValue, Attribute, Field, GlobalKind, Md, Module, Name, NodeId, NodeKind, NodeRef, PackedMd,
};

pub(super) fn apply(module: &mut Module, release: u8) {
    if release >= 9 {
        rename_arc_use(module);
    }
    if release >= 17 {
        move_local_imports(module);
    }
}

/// Clang's marker for Objective-C objects became an intrinsic, which is declared anew after all else.
fn rename_arc_use(module: &mut Module) {
    const INTRINSIC: &str = "llvm.objc.clang.arc.use";
    let Some(id) = module.global_named("clang.arc.use").filter(|_| module.global_named(INTRINSIC).is_none()) else {
        return;
    };
    let set = module.make_attr_set(&mut vec![Attribute { kind: AttrKind::NoUnwind, value: AttrValue::None }]);
    let attributes = module.make_attr_list(set, AttrSetId::EMPTY, &[]);
    let global = &mut module.globals[id];
    if let (true, GlobalKind::Function(function)) = (global.is_declaration(), &mut global.kind) {
        (function.attributes, global.name) = (attributes, Name::Text(module.strings.intern(INTRINSIC.as_bytes())));
        module.global_order.sort_by_key(|&other| other == id);
    }
}

/// What a function imports was listed by its compile unit, and is now among the function's retained nodes.
fn move_local_imports(module: &mut Module) {
    let mut additions = Vec::new();
    let mut lists = Vec::new();
    let mut owners = HashMap::default();
    let mut seen = foldhash::HashSet::default();
    for unit in module.named_nodes("llvm.dbg.cu") {
        let Some(imports) = unit.child(Field::Imports).filter(|imports| seen.insert(imports.id)) else { continue };
        let (mut kept, moved) = (Vec::new(), additions.len());
        for import in imports.elements() {
            let scope = import.as_node().and_then(|id| module.node(id).child(Field::Scope));
            match scope.and_then(|scope| enclosing_subprogram(scope, &mut owners)) {
                Some(subprogram) => additions.push((subprogram, import)),
                None => kept.push(import),
            }
        }
        lists.extend((additions.len() > moved).then_some((unit.id, Field::Imports, kept)));
    }
    additions.sort_by_key(|&(subprogram, _)| subprogram);
    for group in additions.chunk_by(|a, b| a.0 == b.0) {
        let subprogram = module.node(group[0].0);
        let retained = subprogram.child(Field::RetainedNodes).filter(|list| list.kind() == NodeKind::Tuple);
        // Many functions may share one list, but only an empty one in any real file.
        if retained.is_none_or(|list| list.elements().len() == 0 || seen.insert(list.id)) {
            let elements = retained.into_iter().flat_map(NodeRef::elements).chain(group.iter().map(|pair| pair.1));
            lists.push((subprogram.id, Field::RetainedNodes, elements.collect()));
        }
    }
    if !lists.is_empty() {
        replace_lists(module, lists);
    }
}

/// `known` keeps the answers for lexical blocks, which also ends any cycle among them.
fn enclosing_subprogram(mut scope: NodeRef<'_>, known: &mut HashMap<NodeId, Option<NodeId>>) -> Option<NodeId> {
    let mut path = Vec::new();
    let found = loop {
        match (scope.kind(), known.get(&scope.id), scope.child(Field::Scope)) {
            (NodeKind::Subprogram, ..) => break Some(scope.id),
            (_, Some(&answer), _) => break answer,
            (NodeKind::LexicalBlock | NodeKind::LexicalBlockFile, None, Some(outer)) => {
                known.insert(scope.id, None);
                path.push(std::mem::replace(&mut scope, outer).id);
            }
            _ => break None,
        }
    };
    known.extend(path.into_iter().map(|block| (block, found)));
    found
}

/// Points each field at a tuple of the given elements: one that the module has, or else a new one.
fn replace_lists(module: &mut Module, lists: Vec<(NodeId, Field, Vec<Md>)>) {
    let metadata = &mut module.metadata;
    let mut pack = |elements: Vec<Md>| elements.into_iter().map(|element| metadata.pack(element)).collect();
    let lists: Vec<(_, _, Vec<PackedMd>)> =
        lists.into_iter().map(|(owner, field, elements)| (owner, field, pack(elements))).collect();
    let mut tuples: HashMap<&[PackedMd], _> = lists.iter().map(|(.., elements)| (&elements[..], None)).collect();
    for (id, _) in metadata.nodes.iter().filter(|(_, node)| node.kind == NodeKind::Tuple && !node.distinct) {
        if let Some(tuple) = tuples.get_mut(metadata.contents(id).1) {
            *tuple = Some(id);
        }
    }
    for (owner, field, elements) in &lists {
        let tuple = tuples.entry(elements).or_default();
        let tuple = *tuple.get_or_insert_with(|| metadata.add(NodeKind::Tuple, false, elements));
        let tuple = metadata.pack(Md::Node(tuple));
        if let Some(position) = metadata.nodes[*owner].kind.position(*field) {
            metadata.set_operand(*owner, position, tuple);
        }
    }
}
