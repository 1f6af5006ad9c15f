//! The names of fields, which only debug info has.

use std::cell::{OnceCell, RefCell};
use std::iter::successors;

use foldhash::HashMap;
use irlens_llvm::ir::{
    Body, Field, GlobalId, Md, MetadataValue, Module, NodeId, NodeKind, NodeRef, Opcode, RecordKind, Type, TypeId,
    Value, ValueKind,
};

/// Chains of types are followed this far, since broken ones go round in circles.
const MAX_CHAIN: usize = 32;

const ARRAY: u64 = 0x01;
const MEMBER: u64 = 0x0d;
const TYPEDEF: u64 = 0x16;
const UNION: u64 = 0x17;
const INHERITANCE: u64 = 0x1c;
/// A pointer, and both kinds of reference.
const POINTERS: [u64; 3] = [0x0f, 0x10, 0x42];
/// A `typedef`, `const`, `volatile`, `restrict` and `_Atomic`.
const ALIASES: [u64; 5] = [TYPEDEF, 0x26, 0x35, 0x37, 0x47];

/// Its tables are filled in on first use.
pub struct DebugTypes<'a> {
    module: &'a Module,
    by_name: OnceCell<HashMap<&'a [u8], Vec<NodeRef<'a>>>>,
    /// For each function, what its pointers are said to point to.
    pointees: RefCell<HashMap<GlobalId, HashMap<Value, NodeRef<'a>>>>,
}

impl<'a> DebugTypes<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, by_name: OnceCell::new(), pointees: RefCell::default() }
    }

    /// The name of the member at a byte of a named struct, if the source types with its name and size agree on it.
    pub fn member_of_struct(&self, ty: TypeId, size: u64, offset: u64) -> Option<String> {
        let Type::Named(id) = self.module.ty(ty) else { return None };
        let name = source_name(str::from_utf8(self.module.name_bytes(self.module.structs[id].name)).ok()?);
        let namesakes = self.by_name.get_or_init(|| self.index()).get(name.as_bytes())?;
        let mut names = namesakes.iter().filter(|it| it.int(Field::Size) / 8 == size).map(|&it| {
            let (member, _) = member_at(it, offset).filter(|&(_, within)| within == 0)?;
            member.string(Field::Name)
        });
        let first = names.next()??;
        names.all(|other| other == Some(first)).then(|| String::from_utf8_lossy(first).into_owned())
    }

    fn index(&self) -> HashMap<&'a [u8], Vec<NodeRef<'a>>> {
        let mut by_name = HashMap::<_, Vec<_>>::default();
        for node in self.module.metadata.nodes.ids().map(|id| self.module.node(id)) {
            let composite = match node.kind() {
                NodeKind::CompositeType => Some(node),
                // A struct without a tag is called as its `typedef` is.
                NodeKind::DerivedType if node.int(Field::Tag) == TYPEDEF => {
                    bare(node).filter(|it| it.kind() == NodeKind::CompositeType && it.string(Field::Name).is_none())
                }
                _ => None,
            };
            if let (Some(composite), Some(name)) = (composite, node.string(Field::Name)) {
                by_name.entry(name.split(|&byte| byte == b'<').next().unwrap_or(name)).or_default().push(composite);
            }
        }
        by_name
    }

    /// The members that lead to a byte of what a pointer points to, such as `header.size`.
    pub fn member_behind(&self, function: GlobalId, pointer: Value, offset: u64) -> Option<String> {
        let (module, body) = (self.module, self.module.globals[function].body()?);
        let pointee = match pointer.as_const() {
            Some(constant) => {
                let attached = module.attachment(module.globals[module.as_global(constant)?].attachments, "dbg")?;
                module.node(attached).child(Field::Var)?.child(Field::Type)?
            }
            None => {
                *self.pointees.borrow_mut().entry(function).or_insert_with(|| self.pointees_in(body)).get(&pointer)?
            }
        };
        let (mut path, mut inner, mut offset) = (Vec::new(), pointee, offset);
        for _ in 0..MAX_CHAIN {
            let (member, within) = member_at(bare(inner)?, offset)?;
            path.extend(member.string(Field::Name).map(String::from_utf8_lossy));
            if within == 0 && !path.is_empty() {
                return Some(path.join("."));
            }
            (inner, offset) = (member.child(Field::BaseType)?, within);
        }
        None
    }

    fn pointees_in(&self, body: &Body) -> HashMap<Value, NodeRef<'a>> {
        let mut pointees = HashMap::default();
        for (is_address, value, variable, expression) in self.described(body) {
            let MetadataValue::Value(position) = value else { continue };
            let ty = self.module.node(variable).child(Field::Type);
            let pointee = if is_address { ty } else { ty.and_then(pointee_of) };
            if let Some(pointee) = pointee.filter(|_| self.module.node(expression).elements().len() == 0) {
                pointees.entry(body.operands[position as usize]).or_insert(pointee);
            }
        }
        // Unoptimised code loads each pointer from its variable.
        for (id, load) in body.insts.iter().filter(|(_, inst)| inst.opcode == Opcode::Load) {
            let loaded = body.operands_of(load).first().and_then(|address| pointee_of(*pointees.get(address)?));
            pointees.extend(loaded.map(|pointee| (Value::inst(id), pointee)));
        }
        pointees
    }

    /// Each value that stands for a variable or, if the flag is set, for its address; with the expression between them.
    fn described(&self, body: &Body) -> Vec<(bool, MetadataValue, NodeId, NodeId)> {
        let of_records = body.records.iter().filter_map(|record| {
            let (value, expression) = record.assignment.map(|it| (it.address, it.expression)).or(record.value)?;
            let is_whole = self.module.node(record.value?.1).elements().len() == 0;
            let is_address = matches!(record.kind, RecordKind::Declare | RecordKind::Assign);
            is_whole.then(|| (is_address, body.metadata[value], record.subject, expression))
        });
        let of_calls = body.insts.items().iter().filter(|inst| inst.is_call()).filter_map(|call| {
            let &[callee, value, variable, expression] = body.operands_of(call) else { return None };
            let name = self.module.name_bytes(self.module.globals[self.module.as_global(callee.as_const()?)?].name);
            let [value, variable, expression] = [value, variable, expression].map(|it| match it.kind() {
                ValueKind::Metadata(id) => Some(body.metadata[id]),
                _ => None,
            });
            match (name.strip_prefix(b"llvm.dbg.")?, variable?, expression?) {
                (kind, MetadataValue::Node(variable), MetadataValue::Node(expression)) => {
                    Some((kind != b"value", value?, variable, expression))
                }
                _ => None,
            }
        });
        of_records.chain(of_calls).collect()
    }
}

/// `pair` for `struct.std::pair.12`.
fn source_name(name: &str) -> &str {
    let name = ["struct.", "class.", "union."].iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(name);
    let mut depth = 0;
    let last = name.rsplit(|character| {
        depth += i32::from(character == '>') - i32::from(character == '<');
        character == ':' && depth == 0
    });
    last.take(1).flat_map(|last| last.split(['<', '.'])).next().unwrap_or(name)
}

/// A type without its other names and its qualifiers.
fn bare(ty: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_alias = |ty: &NodeRef<'_>| ty.kind() == NodeKind::DerivedType && ALIASES.contains(&ty.int(Field::Tag));
    successors(Some(ty), |ty| ty.child(Field::BaseType)).take(MAX_CHAIN).find(|ty| !is_alias(ty))
}

fn pointee_of(ty: NodeRef<'_>) -> Option<NodeRef<'_>> {
    bare(ty).filter(|ty| POINTERS.contains(&ty.int(Field::Tag)))?.child(Field::BaseType)
}

/// The member or base class that holds a byte, and how far into it that is. In a union, no one member does.
fn member_at(composite: NodeRef<'_>, offset: u64) -> Option<(NodeRef<'_>, u64)> {
    let elements = composite.child(Field::Elements).filter(|_| ![ARRAY, UNION].contains(&composite.int(Field::Tag)))?;
    let members = elements.elements().filter_map(Md::as_node).map(|id| composite.module.node(id));
    let holding = members.filter(|it| [MEMBER, INHERITANCE].contains(&it.int(Field::Tag))).filter_map(|member| {
        let bits = match member.int(Field::Tag) {
            INHERITANCE => bare(member.child(Field::BaseType)?)?.int(Field::Size),
            _ => member.int(Field::Size),
        };
        let within = offset.checked_mul(8)?.checked_sub(member.int(Field::Offset)).filter(|&within| within < bits)?;
        Some((member, within / 8))
    });
    // An empty base class shares its byte with the first member.
    holding.last()
}
