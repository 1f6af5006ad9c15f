//! A SPIR-V module as one side of a comparison.
//!
//! Types and constants go by their contents and decorations. Variables and functions go by their `OpName`, or else by
//! their contents, as far as the other module has the same.

use foldhash::{HashMap, HashSet};
use irlens_spirv::{Spirv as Module, Statement};

use crate::hash::{Digest, hash};
use crate::outline::{Builder, Outline, Place};
use crate::report::Kind;
use crate::subject::{Depth, Handle, Item, Referent, Subject, Written};

const DEBUG: [&str; 7] =
    ["OpLine", "OpNoLine", "OpString", "OpSource", "OpSourceContinued", "OpSourceExtension", "OpModuleProcessed"];

/// The items that gather instructions of the module as a whole. Their ids count down from the top.
const GROUPS: [(Kind, &str, &[&str]); 3] = [
    (Kind::Property, "Entry points", &["OpEntryPoint", "OpExecutionMode", "OpExecutionModeId"]),
    (Kind::Target, "Capabilities", &["OpCapability", "OpExtension", "OpMemoryModel"]),
    (Kind::DebugInfo, "Source", &[]),
];
const VERSION: u32 = u32::MAX - GROUPS.len() as u32;

pub struct Spirv<'a> {
    module: &'a Module,
    text: &'a str,
    statements: Vec<Statement>,
    /// The statements outside functions, and the first of each function.
    top_level: Vec<u32>,
    /// By id.
    decorations: HashMap<u32, Vec<u32>>,
    names: HashMap<u32, String>,
    debug_sets: HashSet<u32>,
    /// By id, for all that the top level defines: its digest, and the statement that defines it.
    globals: HashMap<u32, (u64, u32)>,
    /// Whether `OpName`s can be gone by.
    has_names: bool,
    by_spelling: Option<HashMap<String, u32>>,
}

impl<'a> Spirv<'a> {
    /// Each module comes with the text that its spans point into.
    pub fn both(modules: [(&'a Module, &'a str); 2]) -> [Self; 2] {
        let mut sides = modules.map(|(module, text)| Self::new(module, text));
        let has_names = sides.iter().all(|side| side.has_names);
        let clues = sides.each_mut().map(Self::clues);
        let known = clues.each_ref().map(|clues| clues.iter().flat_map(|(_, clues)| clues).collect::<HashSet<_>>());
        for (at, side) in sides.iter_mut().enumerate() {
            side.has_names = has_names;
            for (id, clues) in &clues[at] {
                let shared = clues.iter().flatten().find(|&&clue| known[1 - at].contains(&Some(clue)));
                side.globals.entry(*id).and_modify(|(digest, _)| *digest = hash((*digest, shared)));
            }
        }
        sides
    }

    fn new(module: &'a Module, text: &'a str) -> Self {
        let (mut top_level, mut names, mut debug_sets) = (Vec::new(), HashMap::default(), HashSet::default());
        let mut decorations: HashMap<_, Vec<_>> = HashMap::default();
        let (statements, mut is_in_function) = (module.statements(), false);
        for (statement, index) in statements.iter().zip(0..) {
            let text = statement.text.as_deref().unwrap_or_default();
            match (statement.name, statement.ids.first()) {
                ("OpName" | "OpEntryPoint", Some(&id)) if !text.is_empty() => _ = names.insert(id, text.to_owned()),
                ("OpExtInstImport", _) if text.contains("DebugInfo") => debug_sets.extend(statement.result),
                (name, Some(&id)) if name.contains("Decorate") => decorations.entry(id).or_default().push(index),
                _ => {}
            }
            top_level.extend((!is_in_function).then_some(index));
            is_in_function = (is_in_function || statement.name == "OpFunction") && statement.name != "OpFunctionEnd";
        }
        decorations.values_mut().for_each(|list| list.sort_by_key(|&index| &statements[index as usize].literals));
        let has_names = statements.iter().any(|statement| statement.name == "OpName");
        let (globals, by_spelling) = Default::default();
        let mut side = Self {
            module,
            text,
            statements,
            top_level,
            decorations,
            names,
            debug_sets,
            globals,
            has_names,
            by_spelling,
        };
        for index in side.top_level.clone() {
            let statement = side.statement(index);
            if let Some(id) = statement.result {
                // A variable's new binding is one change, and not one more for each use.
                let decorations = if is_symbol(statement) { 0 } else { side.decorations_digest(id) };
                side.globals.insert(id, (hash((side.shape(statement, &statement.ids), decorations)), index));
            }
        }
        side
    }

    /// For each variable and function, hashes of its name and of its contents.
    fn clues(&mut self) -> Vec<(u32, [Option<u64>; 2])> {
        let symbols = self.top_level.iter().filter(|&&index| is_symbol(self.statement(index)));
        let clues = symbols.filter_map(|&index| {
            let id = self.statement(index).result?;
            Some((id, [self.names.get(&id).map(hash), Some(self.definition(index, Depth::Code).digest())]))
        });
        clues.collect()
    }

    fn statement(&self, index: u32) -> &Statement {
        &self.statements[index as usize]
    }

    fn decorations(&self, id: u32) -> impl Iterator<Item = u32> {
        self.decorations.get(&id).into_iter().flatten().copied()
    }

    fn decorations_digest(&self, id: u32) -> u64 {
        let decorations = self.decorations(id).map(|index| self.statement(index));
        decorations.fold(0, |digest, decoration| hash((digest, self.shape(decoration, &decoration.ids[1..]))))
    }

    fn shape(&self, statement: &Statement, ids: &[u32]) -> u64 {
        let mut digest = Digest::of(&statement.literals);
        ids.iter().for_each(|id| digest.add(self.globals.get(id).map(|(digest, _)| digest)));
        digest.finish()
    }

    fn is_debug(&self, statement: &Statement) -> bool {
        let is_debug_set = |id: Option<&u32>| id.is_some_and(|id| self.debug_sets.contains(id));
        DEBUG.contains(&statement.name) || is_debug_set(statement.ids.get(1)) || is_debug_set(statement.result.as_ref())
    }

    fn line(&self, builder: &mut Builder, place: Place, index: u32, decorations: u64) {
        let statement = self.statement(index);
        let is_named = |id: &&u32| self.globals.get(id).is_none_or(|&(_, index)| is_symbol(self.statement(index)));
        statement.ids.iter().filter(is_named).for_each(|&id| builder.mention(id.into()));
        let shape = hash((self.shape(statement, &statement.ids), decorations));
        builder.line(place, statement.literals[0], shape, statement.result.map(u64::from));
    }

    /// A statement of the top level with its decorations, and for a function its body.
    fn definition(&self, first: u32, depth: Depth) -> Outline {
        let (mut builder, head) = (Builder::default(), self.statement(first));
        self.line(&mut builder, Place::Head, first, 0);
        for index in head.result.into_iter().flat_map(|id| self.decorations(id)) {
            let decoration = self.statement(index);
            builder.line(
                Place::Line(index),
                hash(decoration.literals.get(..2)) as u32,
                self.shape(decoration, &decoration.ids[1..]),
                None,
            );
        }
        let rest = self.statements.iter().zip(0..).skip(first as usize + 1);
        for (statement, index) in rest.take_while(|(it, _)| head.name == "OpFunction" && it.name != "OpFunctionEnd") {
            if depth == Depth::DebugInfo || !self.is_debug(statement) {
                let place = if statement.name == "OpLabel" { Place::Label(index) } else { Place::Line(index) };
                self.line(&mut builder, place, index, statement.result.map_or(0, |id| self.decorations_digest(id)));
            }
        }
        builder.finish()
    }

    fn group(&self, (kind, _, names): (Kind, &str, &[&str]), depth: Depth) -> Outline {
        let belongs = |&index: &u32| match kind {
            Kind::DebugInfo => depth == Depth::DebugInfo && self.is_debug(self.statement(index)),
            _ => names.contains(&self.statement(index).name),
        };
        let mut members: Vec<_> = self.top_level.iter().copied().filter(belongs).collect();
        if kind != Kind::DebugInfo {
            members.sort_by_key(|&index| &self.statement(index).literals);
        }
        let mut builder = Builder::default();
        for index in members {
            // The order of an entry point's variables means nothing.
            let statement = self.statement(index);
            let mut ids = statement.ids.clone();
            if statement.name == "OpEntryPoint" {
                ids.sort_by_key(|id| self.globals.get(id).map(|(digest, _)| *digest));
            }
            builder.line(Place::Line(index), statement.literals[0], self.shape(statement, &ids), None);
        }
        builder.finish()
    }

    fn item(&self, index: u32) -> Option<Item> {
        let statement = self.statement(index);
        let id = statement.result?;
        let kind = match statement.name {
            "OpFunction" => Kind::Function,
            "OpTypeStruct" => Kind::Type,
            // What is decorated has a binding, a location, a built-in meaning or a specialisation id.
            name if is_symbol(statement)
                || name.starts_with("OpSpecConstant") && self.decorations.contains_key(&id) =>
            {
                if self.decorations.contains_key(&id) { Kind::Property } else { Kind::Global }
            }
            _ => return None,
        };
        let name = self.names.get(&id);
        let stem = (name.is_none() || !self.has_names).then(|| statement.name.to_owned());
        Some(Item { stem, ..Item::new(kind, index as usize, name.cloned().unwrap_or_else(|| self.module.spell(id))) })
    }

    fn version(&self) -> u32 {
        self.module.words().get(1).copied().unwrap_or(0)
    }
}

/// Whether it is more than its contents: two that look alike are still two.
fn is_symbol(statement: &Statement) -> bool {
    matches!(statement.name, "OpFunction" | "OpVariable" | "OpUntypedVariableKHR")
}

impl<'a> Subject<'a> for Spirv<'a> {
    fn text(&self) -> &'a str {
        self.text
    }

    fn items(&mut self, _: Depth) -> Vec<Item> {
        let groups =
            GROUPS.iter().zip(0..).map(|(&(kind, name, _), at)| Item::new(kind, (u32::MAX - at) as usize, name));
        let version = Item::new(Kind::Target, VERSION as usize, "Version");
        groups.chain([version]).chain(self.top_level.iter().filter_map(|&index| self.item(index))).collect()
    }

    fn outline(&mut self, item: Handle, depth: Depth) -> Outline {
        let mut builder = Builder::default();
        match GROUPS.get((u32::MAX - item.id) as usize) {
            Some(&group) => return self.group(group, depth),
            None if (item.id as usize) < self.statements.len() => return self.definition(item.id, depth),
            None if item.id == VERSION => builder.line(Place::Head, 0, self.version().into(), None),
            None => {}
        }
        builder.finish()
    }

    fn written(&self, item: Handle, place: Place) -> Written<'a> {
        let index = if let Place::Label(index) | Place::Line(index) = place { index } else { item.id };
        if index == VERSION {
            let [_, major, minor, _] = self.version().to_be_bytes();
            return Written { text: format!("SPIR-V {major}.{minor}").into(), span: None };
        }
        Written::at(self.text, self.module.statement_span(index))
    }

    fn spell(&self, _: Handle, key: u64) -> String {
        self.module.spell(key as u32)
    }

    fn referent(&mut self, token: &str, _: Depth) -> Option<Referent> {
        let spellings = || self.globals.keys().map(|&id| (self.module.spell(id), id)).collect();
        let (digest, index) = self.globals[self.by_spelling.get_or_insert_with(spellings).get(token)?];
        Some(Referent { digest, definition: self.module.statement_span(index) })
    }
}
