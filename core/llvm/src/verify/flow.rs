//! Blocks, phis and dominance.

use super::{Context, FunctionView, Site, instructions, types};
use crate::diagnostic::{Finding, Findings, Part, Releases, counted, rules};
use crate::ir::{Block, BlockId, ConstKind, Entity, InstId, Opcode, TypeId, Value};

rules! {
    "Control flow";
    /// The first block runs once, when the function is called, so nothing may jump to it. Start a loop in a second
    /// block.
    Error ENTRY_IS_TARGET "entry-is-target" => "define void @f() {
entry:
  br label %entry
}";
    /// A value can be used only where every path from the function's entry has passed its definition: the definition
    /// must dominate the use. Where paths join, merge their values with a `phi`, or keep the variable in an `alloca`.
    Error USE_NOT_DOMINATED "use-not-dominated" => "define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %n = add i32 1, 2
  br label %join
join:
  ret i32 %n
}";
    /// Phis take their values as a block is entered, so they come before its other instructions.
    Error PHI_NOT_FIRST "phi-not-first" => "define i32 @f() {
entry:
  br label %next
next:
  %one = add i32 0, 1
  %n = phi i32 [ 0, %entry ]
  ret i32 %n
}";
    /// A `phi` has one entry for each edge into its block, which names the block that the edge comes from. If two edges
    /// come from one block, it is listed twice, with the same value.
    Error PHI_EDGES "phi-edges" => "define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %n = phi i32 [ 1, %then ]
  ret i32 %n
}";
}

const ENTRY: BlockId = BlockId::new(0);

/// How many errors of one function are shown with a path. Each search may visit all its blocks.
const MAX_SEARCHES: usize = 32;

/// How many blocks of a path, or further uses of a value, get a label.
const LABELS: usize = 12;

/// A use that its definition does not dominate.
#[derive(Clone, Copy)]
struct Stray {
    definition: InstId,
    user: InstId,
    operand: usize,
    /// For a phi, the incoming block.
    block: BlockId,
}

#[derive(Default)]
pub(super) struct Checker {
    /// The block of each instruction of the function.
    blocks: Vec<BlockId>,
    /// For a block that an `invoke` returns to: the only predecessor that can lead into it first, if there is one.
    gates: foldhash::HashMap<BlockId, Option<BlockId>>,
    /// How many instructions of the entry block precede its terminator.
    entry_values: usize,
    strays: Vec<Stray>,
    /// The incoming blocks of a phi, each with the position of its value.
    entries: Vec<(BlockId, usize)>,
    /// The same for the last phi of this block whose edges were wrong.
    reported: Option<Vec<BlockId>>,
    searches: usize,
}

impl Checker {
    pub fn enter(&mut self, f: &FunctionView<'_>, out: &mut Findings) {
        self.searches = 0;
        self.blocks.clear();
        self.blocks.resize(f.body.insts.len(), ENTRY);
        for (id, block) in f.body.blocks.iter() {
            self.blocks[block.first.index()..block.end.index()].fill(id);
        }
        self.entry_values = f.body.blocks.items().first().and_then(Block::last).map_or(0, InstId::index);
        if !self.gates.is_empty() {
            self.gates = Default::default();
        }
        if !f.body.broken_flow && !f.body.blocks.is_empty() {
            check_entry(f, out);
        }
    }

    #[inline]
    pub fn operand(&mut self, site: &Site<'_>, operand: usize, definition: InstId, out: &mut Findings) {
        let is_phi = site.inst.opcode == Opcode::Phi;
        // Most values are used further down in their own block, or else come from the entry, which dominates all.
        if definition.index() < self.entry_values && site.block != ENTRY {
            return;
        }
        if is_phi || self.blocks[definition.index()] != site.block || definition >= site.id {
            self.check_distant(site, operand, definition, out);
        }
    }

    fn check_distant(&mut self, site: &Site<'_>, operand: usize, definition: InstId, out: &mut Findings) {
        let (f, is_phi) = (site.f, site.inst.opcode == Opcode::Phi);
        let incoming = || site.operands.get(operand + 1).and_then(|block| block.as_block());
        let Some(block) = (if is_phi { incoming() } else { Some(site.block) }) else { return };
        if f.body.broken_flow || !f.cfg.is_reachable(block) {
            return;
        }
        let (home, defining) = (self.blocks[definition.index()], &f.body.insts[definition]);
        let follows_home = if home == block { is_phi } else { f.cfg.dominates(home, block) };
        let mut follows_return = || match f.cfg.successors(home) {
            [normal, other] if normal == other && defining.opcode == Opcode::Invoke => true,
            &[normal, ..] if is_phi && (block, site.block) == (home, normal) => true,
            &[normal, ..] => f.cfg.dominates(normal, block) && self.gate(f, normal) == Some(home),
            [] => true,
        };
        let stray = Stray { definition, user: site.id, operand, block };
        match defining.opcode {
            // An entry for an edge that does not exist has an error of its own.
            _ if is_phi && !follows_home && f.cfg.predecessors(site.block).binary_search(&block).is_err() => {}
            _ if !follows_home => self.strays.push(stray),
            Opcode::Invoke if !follows_return() => self.strays.push(stray),
            Opcode::CallBr if !follows_return() => {
                let name = f.describe(Value::inst(definition));
                let message = format!("before LLVM 17, `{name}` has a value only where its `callbr` falls through");
                out.report_in(Releases::until(16), &USE_NOT_DOMINATED, message).at(site.operand_place(operand), "");
            }
            _ => {}
        }
    }

    fn gate(&mut self, f: &FunctionView<'_>, block: BlockId) -> Option<BlockId> {
        *self.gates.entry(block).or_insert_with(|| {
            let mut outside = f.cfg.predecessors(block).iter().filter(|&&source| !f.cfg.dominates(block, source));
            outside.next().copied().filter(|_| outside.next().is_none())
        })
    }

    /// Reports each value once, at its first stray use.
    pub fn leave(&mut self, f: &FunctionView<'_>, out: &mut Findings) {
        let mut strays = std::mem::take(&mut self.strays);
        strays.sort_by_key(|stray| stray.definition);
        for uses in strays.chunk_by(|a, b| a.definition == b.definition) {
            let finding = self.report_stray(f, uses[0], out);
            for other in uses[1..].iter().take(LABELS) {
                finding.at(f.entity(other.user).part(Part::Operand(other.operand as u32)), "also used here");
            }
        }
    }

    #[inline(never)]
    fn report_stray<'o>(&mut self, f: &FunctionView<'_>, stray: Stray, out: &'o mut Findings) -> &'o mut Finding {
        let Stray { definition, user, operand, block } = stray;
        let (home, name) = (self.blocks[definition.index()], f.describe(Value::inst(definition)));
        let (used, defined) =
            (f.entity(user).part(Part::Operand(operand as u32)), f.entity(definition).part(Part::Name));
        let is_phi = f.body.insts[user].opcode == Opcode::Phi;
        if definition == user && !is_phi {
            let finding = out.report(&USE_NOT_DOMINATED, format!("`{name}` is used in its own definition"));
            return finding
                .at(used, "")
                .note("a name is assigned once: give the result a new one, or use a `phi` in a loop");
        }
        if home == block && !is_phi {
            let finding = out.report(&USE_NOT_DOMINATED, format!("`{name}` is used before it is defined"));
            return finding.at(used, "used here").at(defined, "but defined only here");
        }
        let normal = f.cfg.successors(home).first().filter(|_| f.body.insts[definition].opcode == Opcode::Invoke);
        self.searches += 1;
        let path = (self.searches <= MAX_SEARCHES)
            .then(|| f.cfg.path_to(block, |from, to| from != home || normal.is_some_and(|&normal| to != normal)));
        let mut path = path.flatten().unwrap_or_default();
        if is_phi && !path.is_empty() {
            path.push(self.blocks[user.index()]);
        }
        let message = match (path.contains(&home) && normal.is_some(), describe_path(f, &path)) {
            (true, path) => format!("`{name}` has no value if its `invoke` unwinds, as on the path {path}"),
            _ if path.is_empty() => format!("`{name}` is not defined on every path to this use"),
            (_, path) => format!("`{name}` is defined in `{}`, but the path {path} skips that", f.describe_block(home)),
        };
        let finding = out.report(&USE_NOT_DOMINATED, message);
        finding.at(used, "used here").at(defined, "defined here");
        for (step, &block) in path.iter().enumerate().skip(path.len().saturating_sub(LABELS)) {
            finding.at(Entity::Block(f.id, block), format!("step {} of the path", step + 1));
        }
        finding.note(match () {
            () if !f.cfg.is_reachable(home) => format!("nothing leads to `{}`", f.describe_block(home)),
            () if is_phi => {
                format!("the value of a `phi`'s entry must exist at the end of `{}`", f.describe_block(block))
            }
            () => "define it before the paths part, or merge the values of all paths with a `phi`".to_owned(),
        })
    }

    pub fn phi(&mut self, cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) {
        let (f, ty) = (site.f, site.inst.ty);
        // Since LLVM 21 each use of a block counts as an edge into it.
        let of_blocks = (ty == TypeId::LABEL).then_some(Releases::since(21));
        if let Some(releases) = types::token_like(f.module, ty).or(types::without_values(f.module, ty)).or(of_blocks) {
            let message = format!("a `phi` cannot choose a `{}`", f.module.describe_type(ty));
            out.report_in(releases, &instructions::OPERAND_TYPE, message).at(site.opcode_place(), "");
        }
        _ = (0..site.operands.len()).step_by(2).all(|index| site.require_type(index, ty, out));
        if f.body.broken_flow {
            return;
        }
        if site.id == f.body.blocks[site.block].first {
            self.reported = None;
        } else if !check_phi_position(cx, site, out) {
            return;
        }
        self.entries.clear();
        let blocks = site.operands.iter().enumerate().skip(1).step_by(2);
        self.entries.extend(blocks.filter_map(|(index, block)| Some((block.as_block()?, index - 1))));
        if self.entries.len() != site.operands.len() / 2 {
            return;
        }
        // Too hot for the shared sort, which allocates.
        self.entries.sort_unstable();
        let sources = self.entries.iter().map(|&(block, _)| block);
        if sources.clone().eq(f.cfg.predecessors(site.block).iter().copied()) {
            check_repeated_entries(site, &self.entries, out);
        } else if self.reported.as_ref().is_none_or(|reported| !sources.clone().eq(reported.iter().copied())) {
            // One changed edge upsets all phis of the block alike.
            self.reported = Some(sources.collect());
            report_edges(site, &self.entries, out);
        }
    }
}

fn check_entry(f: &FunctionView<'_>, out: &mut Findings) {
    let Some(last) = f.cfg.predecessors(ENTRY).first().and_then(|&source| f.body.blocks[source].last()) else { return };
    let name = f.describe_block(ENTRY);
    out.report(&ENTRY_IS_TARGET, format!("`{name}` is the entry block, so nothing can jump to it"))
        .at(f.site(last).place_of(Value::block(ENTRY)), "")
        .at(Entity::Block(f.id, ENTRY), "the function starts here")
        .note(format!("put a new block in front that only branches to `{name}`"));
}

fn describe_path(f: &FunctionView<'_>, path: &[BlockId]) -> String {
    const ENDS: usize = 3;
    let names =
        |blocks: &[BlockId]| blocks.iter().map(|&block| f.describe_block(block)).collect::<Vec<_>>().join(" → ");
    match path.len() {
        ..=8 => format!("`{}`", names(path)),
        len => format!("`{} → … → {}`", names(&path[..ENDS]), names(&path[len - ENDS..])),
    }
}

/// Returns whether the phi opens its block or follows another phi.
fn check_phi_position(cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) -> bool {
    // A debug call that becomes a record is no better, since no record may stand before a phi.
    let previous = site.earlier().find(|previous| !(cx.strips_debug_info && previous.is_debug_call()));
    let Some(previous) = previous.filter(|it| !matches!(it.inst.opcode, Opcode::Phi | Opcode::Error)) else {
        return true;
    };
    let block = site.f.describe_block(site.block);
    out.report(
        &PHI_NOT_FIRST,
        format!("this `phi` follows another kind of instruction; move it to the top of `{block}`"),
    )
    .at(site.opcode_place(), "")
    .at(previous.entity(), format!("this `{}` comes before it", previous.inst.opcode));
    false
}

fn check_repeated_entries(site: &Site<'_>, entries: &[(BlockId, usize)], out: &mut Findings) {
    let differ = |pair: &&[(BlockId, usize)]| {
        pair[0].0 == pair[1].0 && surely_differ(site.f, site.operands[pair[0].1], site.operands[pair[1].1])
    };
    if let Some(&[(block, first), (_, second)]) = entries.windows(2).find(differ) {
        let block = site.f.describe_block(block);
        out.report(&PHI_EDGES, format!("this `phi` gives two different values for `{block}`"))
            .at(site.operand_place(second), "")
            .at(site.operand_place(first), "the other value")
            .note("a `phi` knows the block that it came from, not the edge: put a block on one edge, or use `select`");
    }
}

/// LLVM folds constants as it reads them, so two spellings may be one value.
fn surely_differ(f: &FunctionView<'_>, left: Value, right: Value) -> bool {
    let module = f.module;
    let folded = |value: Value| {
        let Some(id) = value.as_const().map(|id| module.folded(id)) else { return Some(value) };
        match module.constants[id].kind {
            // A splat that is left is too long to compare, and casts vanish in the releases that drop pointees.
            ConstKind::Error | ConstKind::Splat(_) => None,
            ConstKind::Expr(_) if module.typed_pointers => None,
            _ => Some(Value::constant(id)),
        }
    };
    match (folded(left), folded(right)) {
        (Some(left), Some(right)) => left != right,
        (Some(known), None) | (None, Some(known)) => {
            known.as_const().is_none() && ![left, right].contains(&Value::ERROR)
        }
        (None, None) => false,
    }
}

/// `entries` is sorted.
#[inline(never)]
fn report_edges(site: &Site<'_>, entries: &[(BlockId, usize)], out: &mut Findings) {
    let (f, edges) = (site.f, site.f.cfg.predecessors(site.block));
    let edges_from = |block| edges.partition_point(|&edge| edge <= block) - edges.partition_point(|&edge| edge < block);
    let entries_for =
        |block| entries.partition_point(|entry| entry.0 <= block) - entries.partition_point(|entry| entry.0 < block);
    let surplus = entries.iter().rev().find(|entry| entries_for(entry.0) > edges_from(entry.0));
    let missing = edges.iter().copied().find(|&edge| edges_from(edge) > entries_for(edge));
    let Some(culprit) = surplus.map(|entry| entry.0).or(missing) else { return };
    let (here, there) = (f.describe_block(site.block), f.describe_block(culprit));
    let message = match (entries_for(culprit), edges_from(culprit), missing) {
        (_, 0, Some(missing)) => {
            format!("`{there}` is not a predecessor of `{here}`; the edge comes from `{}`", f.describe_block(missing))
        }
        (_, 0, None) => format!("`{there}` is not a predecessor of `{here}`, so this `phi` cannot list it"),
        (0, ..) => format!("this `phi` has no value for the edge from `{there}`"),
        (listed, edges, _) => {
            format!(
                "this `phi` lists `{there}` {}, but it has {} to `{here}`",
                counted(listed, "time"),
                counted(edges, "edge")
            )
        }
    };
    let finding = out.report(&PHI_EDGES, message);
    finding.at(surplus.map_or(site.opcode_place(), |entry| site.operand_place(entry.1 + 1)), "");
    if let Some(last) = missing.and_then(|missing| f.body.blocks[missing].last()) {
        finding.at(f.entity(last), "this edge has no entry");
    } else if let Some(last) = f.body.blocks[culprit].last() {
        finding.at(f.entity(last), format!("`{there}` ends here"));
    }
}
