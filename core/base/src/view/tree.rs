//! Windows onto a tree of millions of rows. The cost follows the window and the open rows, never the tree.

use std::ops::{ControlFlow, Range};

use super::{Details, Origin, Position, Row, Rows, Section, TreeState};

/// A row of a [`RowSource`], which gives the three numbers their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: u8,
    pub id: u32,
    pub part: u32,
}

/// A [`Position`] that can be matched in full.
#[derive(Clone, Copy)]
pub enum Point {
    Text(u32),
    Bit(u32),
}

impl From<Position> for Point {
    fn from(position: Position) -> Self {
        match position {
            Position::Text(offset) => Self::Text(offset),
            Position::Bit(bit) => Self::Bit(bit),
        }
    }
}

/// A column's key in JSON, which never changes, and its heading, which may.
pub type Column = (&'static str, &'static str);

/// The content of a tree. It is only ever asked about nodes that it gave out, and indices below its counts.
pub trait RowSource {
    fn columns(&self) -> &'static [Column];

    /// How many rows `parent` opens into; `None` is the top level.
    fn child_count(&self, parent: Option<Node>) -> u32;

    fn child(&self, parent: Option<Node>, index: u32) -> Node;

    /// One short line for each column. Filtering calls this for every row.
    fn cells(&self, node: Node) -> Vec<String>;

    fn origin(&self, node: Node) -> Origin;

    fn details(&self, node: Node) -> Details;

    /// The list of uses that ends the row's details, from its entry `first` on. `None` if they end in no such list.
    fn uses_from(&self, _node: Node, _first: u32) -> Option<Section> {
        None
    }

    /// The child indices that lead from the top level to the innermost row at `position`.
    fn find(&self, position: Point) -> Option<Vec<u32>>;

    /// What the row stands for, where a row can turn up among its own descendants.
    fn identity(&self, _node: Node) -> Option<u32> {
        None
    }

    /// The rows that make up the top level under `filter`. They may come from any depth.
    fn search(&self, filter: &Filter) -> Vec<Node> {
        let top = (0..self.child_count(None)).map(|index| self.child(None, index));
        top.filter(|&node| filter.matches(&self.cells(node))).collect()
    }
}

/// Words that a row must all contain, in any case.
pub struct Filter {
    pub words: Vec<Word>,
}

impl Filter {
    /// `None` if the text filters nothing out.
    pub fn new(text: &str) -> Option<Self> {
        let words: Vec<_> = text.split_whitespace().map(|word| Word(word.to_lowercase())).collect();
        (!words.is_empty()).then_some(Self { words })
    }

    pub fn matches(&self, cells: &[impl AsRef<str>]) -> bool {
        self.words.iter().all(|word| cells.iter().any(|cell| word.is_in(cell.as_ref())))
    }
}

/// In lower case, and not empty.
pub struct Word(String);

impl Word {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_in(&self, text: &str) -> bool {
        if !self.0.is_ascii() {
            return !text.is_ascii() && text.to_lowercase().contains(&self.0);
        }
        let (text, word) = (text.as_bytes(), self.0.as_bytes());
        let mut starts = memchr::memchr2_iter(word[0], word[0].to_ascii_uppercase(), text);
        starts.any(|at| text.get(at..at + word.len()).is_some_and(|found| found.eq_ignore_ascii_case(word)))
    }
}

/// A source seen through a filter.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub source: &'a dyn RowSource,
    /// The top level, if there is a filter.
    pub matches: Option<&'a [Node]>,
}

/// Adjacent siblings with no other row showing between them.
struct Run {
    path: Vec<u32>,
    ancestors: Vec<Node>,
    indices: Range<u32>,
}

impl Tree<'_> {
    pub fn rows(self, state: &TreeState, window: Range<u32>) -> Rows {
        let mut rows = Vec::new();
        let mut total = 0u32;
        for run in self.runs(state) {
            let first = total;
            total = total.saturating_add(run.indices.len() as u32);
            let shown = window.start.max(first)..window.end.min(total);
            rows.extend(shown.map(|row| {
                let index = run.indices.start + (row - first);
                let nodes = [&run.ancestors[..], &[self.child(&run.ancestors, index)]].concat();
                let path = [&run.path[..], &[index]].concat();
                self.row(&nodes, state.find(&path).is_ok(), path)
            }));
        }
        let (keys, columns) =
            self.source.columns().iter().map(|&(key, name)| (key.to_owned(), name.to_owned())).unzip();
        Rows { columns, keys, total, start: window.start.min(total), rows }
    }

    pub fn walk<T>(self, depth: usize, visit: &mut dyn FnMut(Row) -> ControlFlow<T>) -> ControlFlow<T> {
        let (mut nodes, mut path) = (Vec::new(), Vec::new());
        let mut levels = Vec::new();
        levels.push(0..self.child_count(&[]));
        while let Some(level) = levels.last_mut() {
            let Some(index) = level.next() else {
                levels.pop();
                continue;
            };
            nodes.truncate(levels.len() - 1);
            path.truncate(levels.len() - 1);
            nodes.push(self.child(&nodes, index));
            path.push(index);
            let row = self.row(&nodes, path.len() < depth, path.clone());
            levels.extend(row.open.then_some(0..row.children));
            visit(row)?;
        }
        ControlFlow::Continue(())
    }

    pub fn details(self, path: &[u32]) -> Option<Details> {
        Some(self.source.details(*self.nodes(path)?.last()?))
    }

    pub fn uses_from(self, path: &[u32], first: u32) -> Option<Section> {
        self.source.uses_from(*self.nodes(path)?.last()?, first)
    }

    /// Opens the rows above the one at `position`, and gives its index.
    pub fn reveal(self, state: &mut TreeState, position: Position) -> Option<u32> {
        let path = self.filtered_path(self.source.find(position.into())?)?;
        let (&index, parent) = path.split_last()?;
        for depth in 1..path.len() {
            state.set_open(&path[..depth], true);
        }
        let mut before = 0u32;
        for run in self.runs(state) {
            if run.path == parent && run.indices.contains(&index) {
                return before.checked_add(index - run.indices.start);
            }
            before = before.saturating_add(run.indices.len() as u32);
        }
        None
    }

    /// Turns a path in the source into one that starts at the innermost match on it.
    fn filtered_path(self, path: Vec<u32>) -> Option<Vec<u32>> {
        let Some(matches) = self.matches else { return Some(path) };
        let nodes = Tree { matches: None, ..self }.nodes(&path)?;
        nodes.iter().enumerate().rev().find_map(|(depth, node)| {
            let top = matches.iter().position(|found| found == node)? as u32;
            Some([&[top], &path[depth + 1..]].concat())
        })
    }

    /// The rows along `path`, which may be stale.
    fn nodes(self, path: &[u32]) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        for &index in path {
            if index >= self.child_count(&nodes) {
                return None;
            }
            nodes.push(self.child(&nodes, index));
        }
        Some(nodes)
    }

    fn child_count(self, ancestors: &[Node]) -> u32 {
        match (ancestors.last(), self.matches) {
            (None, Some(matches)) => matches.len() as u32,
            _ if self.closes_cycle(ancestors) => 0,
            (parent, _) => self.source.child_count(parent.copied()),
        }
    }

    fn child(self, ancestors: &[Node], index: u32) -> Node {
        match (ancestors.last(), self.matches) {
            (None, Some(matches)) => matches[index as usize],
            (parent, _) => self.source.child(parent.copied(), index),
        }
    }

    fn closes_cycle(self, nodes: &[Node]) -> bool {
        let Some((&last, ancestors)) = nodes.split_last() else { return false };
        let identity = self.source.identity(last);
        identity.is_some() && ancestors.iter().any(|&node| self.source.identity(node) == identity)
    }

    /// All the rows that show, from top to bottom.
    fn runs(self, state: &TreeState) -> Vec<Run> {
        let (mut runs, mut path, mut ancestors) = (Vec::new(), Vec::new(), Vec::new());
        let mut next = 0;
        loop {
            let count = self.child_count(&ancestors);
            let open = first_open_child(state, &path, next).filter(|&index| index < count);
            let indices = next..open.map_or(count, |index| index + 1);
            runs.push(Run { path: path.clone(), ancestors: ancestors.clone(), indices });
            if let Some(index) = open {
                ancestors.push(self.child(&ancestors, index));
                path.push(index);
                next = 0;
            } else if let Some(index) = path.pop() {
                ancestors.pop();
                next = index + 1;
            } else {
                return runs;
            }
        }
    }

    /// The row of the last of `nodes`.
    fn row(self, nodes: &[Node], open: bool, path: Vec<u32>) -> Row {
        let (node, children) = (nodes[nodes.len() - 1], self.child_count(nodes));
        let (cells, origin) = (self.source.cells(node), self.source.origin(node));
        Row { path, cells, children, open: open && children > 0, cycle: self.closes_cycle(nodes), origin }
    }
}

/// The first open child of `parent` whose index is at least `from`.
fn first_open_child(state: &TreeState, parent: &[u32], from: u32) -> Option<u32> {
    let first = [parent, &[from]].concat();
    let later = state.open[state.find(&first).unwrap_or_else(|at| at)..].iter();
    let child = later.take_while(|path| path.starts_with(parent)).find(|path| path.len() == parent.len() + 1)?;
    child.last().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A million numbers, each of which opens into its half and its third.
    struct Numbers;

    impl RowSource for Numbers {
        fn columns(&self) -> &'static [Column] {
            &[("number", "Number")]
        }
        fn child_count(&self, parent: Option<Node>) -> u32 {
            parent.map_or(1_000_000, |_| 2)
        }
        fn child(&self, parent: Option<Node>, index: u32) -> Node {
            Node { kind: 0, id: parent.map_or(index, |parent| parent.id / (index + 2)), part: 0 }
        }
        fn cells(&self, node: Node) -> Vec<String> {
            vec![node.id.to_string()]
        }
        fn origin(&self, _: Node) -> Origin {
            Origin::default()
        }
        fn details(&self, node: Node) -> Details {
            Details { title: node.id.to_string(), ..Details::default() }
        }
        fn find(&self, position: Point) -> Option<Vec<u32>> {
            let Point::Text(number) = position else { return None };
            Some(vec![number * 3, 1])
        }
        fn identity(&self, node: Node) -> Option<u32> {
            Some(node.id)
        }
    }

    const TREE: Tree<'_> = Tree { source: &Numbers, matches: None };

    fn shown(tree: Tree<'_>, state: &TreeState, window: Range<u32>) -> String {
        let line = |row: &Row| format!("{}{}", ">".repeat(row.path.len() - 1), row.cells[0]);
        tree.rows(state, window).rows.iter().map(line).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn open_rows_push_later_ones_down() {
        let mut state = TreeState::default();
        for path in [&[12][..], &[12, 0], &[13]] {
            state.set_open(path, true);
        }
        assert_eq!(shown(TREE, &state, 11..21), "11 12 >6 >>3 >>2 >4 13 >6 >4 14");
        assert_eq!(TREE.rows(&state, 0..0).total, 1_000_006);
        state.set_open(&[12], false);
        assert_eq!(shown(TREE, &state, 12..15), "12 13 >6");
        assert_eq!(shown(TREE, &state, 1_000_001..u32::MAX), "999999");
    }

    #[test]
    fn a_cycle_does_not_open() {
        let mut state = TreeState::default();
        state.set_open(&[0], true);
        state.set_open(&[0, 0], true);
        let rows = TREE.rows(&state, 0..4).rows;
        let seen: Vec<_> = rows.iter().map(|row| (row.cycle, row.open)).collect();
        assert_eq!(seen, [(false, true), (true, false), (true, false), (false, false)]);
    }

    #[test]
    fn stale_paths_are_ignored() {
        let mut state = TreeState::default();
        state.set_open(&[u32::MAX], true);
        assert_eq!(TREE.rows(&state, 0..0).total, 1_000_000);
        assert_eq!(TREE.details(&[9, 2]), None);
        assert_eq!(TREE.details(&[9, 1]).unwrap().title, "3");
    }

    #[test]
    fn revealing_opens_ancestors_with_or_without_a_filter() {
        let mut state = TreeState::default();
        assert_eq!(TREE.reveal(&mut state, Position::Text(5)), Some(17));
        assert_eq!(shown(TREE, &state, 15..18), "15 >7 >5");

        let matches = [9, 15].map(|id| Node { kind: 0, id, part: 0 });
        let tree = Tree { matches: Some(&matches), ..TREE };
        let mut state = TreeState::default();
        assert_eq!(tree.reveal(&mut state, Position::Text(4)), None);
        assert_eq!(tree.reveal(&mut state, Position::Text(5)), Some(3));
        assert_eq!(shown(tree, &state, 0..9), "9 15 >7 >5");
    }

    #[test]
    fn a_filter_needs_every_word() {
        let filter = Filter::new(" I32  nan").unwrap();
        assert!(filter.matches(&["i32", "NaN"]));
        assert!(!filter.matches(&["i32", "7"]));
        assert!(Filter::new("GRÖß").unwrap().matches(&["Größe"]));
        assert!(Filter::new("  ").is_none());
    }
}
