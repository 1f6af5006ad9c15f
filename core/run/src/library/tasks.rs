//! The parts of the library that call back into the module. Each is a state machine, so a run can pause inside them.

use irlens_llvm::ir::{GlobalId, Name, TypeId};

use super::{Call, NULL, Reply, Table, nothing};
use crate::fault::{self, Result, Stop, abort, fault, unsupported};
use crate::memory::Mode;
use crate::{Cell, Class, Machine, Value};

#[derive(Clone)]
pub(crate) enum Task {
    /// The calls that are still to come, the entry first.
    Start {
        calls: Vec<(Cell, Vec<Value>)>,
        is_main: bool,
    },
    Exit {
        status: Option<u8>,
        result: Option<Value>,
    },
    Sort(Sort),
    /// `bsearch`, with what is left of the array.
    Search {
        array: Array,
        key: Cell,
    },
    /// The destructor of an exception, if it has not been called yet, and the exception.
    Destroy(Option<Cell>, Cell),
}

#[derive(Clone, Copy)]
pub(crate) struct Array {
    start: Cell,
    len: u64,
    size: u64,
    compare: Cell,
}

impl Array {
    fn of(call: &Call<'_>, first: usize) -> Self {
        Self {
            start: call.cell(first),
            len: call.size(first + 1),
            size: call.size(first + 2),
            compare: call.cell(first + 3),
        }
    }

    fn element(self, index: u64) -> Cell {
        self.start.offset(index.wrapping_mul(self.size))
    }
}

/// A merge sort from the bottom up, and so stable, as glibc's is. It sorts indices and moves the elements at the end.
#[derive(Clone)]
pub(crate) struct Sort {
    array: Array,
    order: Vec<usize>,
    merged: Vec<usize>,
    run_len: usize,
    /// What is left of the two runs that are being merged.
    runs: [std::ops::Range<usize>; 2],
}

impl Sort {
    fn take(&mut self, run: usize) {
        self.merged.extend(self.runs[run].next().map(|index| self.order[index]));
    }

    /// The two elements to compare, unless it is done.
    fn next_pair(&mut self) -> Option<[usize; 2]> {
        let len = self.order.len();
        while self.runs.iter().any(|run| run.is_empty()) {
            self.merged.extend(self.runs.iter().flat_map(|run| &self.order[run.clone()]));
            if self.merged.len() == len {
                (self.order, self.run_len) = (std::mem::take(&mut self.merged), 2 * self.run_len);
            }
            if self.run_len >= len {
                return None;
            }
            let bound = |runs: usize| (self.merged.len() + runs * self.run_len).min(len);
            self.runs = [bound(0)..bound(1), bound(1)..bound(2)];
        }
        Some([0, 1].map(|run| self.order[self.runs[run].start]))
    }
}

enum Next {
    Call(Cell, Vec<Value>),
    Return(Cell),
}

impl Task {
    pub fn lone_call(function: Cell, arguments: Vec<Value>) -> Self {
        Self::Start { calls: vec![(function, arguments)], is_main: false }
    }

    pub(super) fn into_reply(self) -> Result<Reply> {
        Ok(Reply::Task(Box::new(self)))
    }
}

pub(super) const TABLE: Table = &[
    ("qsort", "v:piip", |m, c| {
        let array = Array::of(c, 0);
        if array.len < 2 || array.size == 0 {
            return Ok(nothing(()));
        }
        m.locate(array.start, array.len.saturating_mul(array.size), 1, Mode::Write)?;
        m.check_room(16 * array.len)?;
        let order = (0..array.len as usize).collect();
        Task::Sort(Sort { array, order, merged: Vec::new(), run_len: 1, runs: [0..0, 0..0] }).into_reply()
    }),
    ("bsearch", "p:ppiip", |_, c| Task::Search { array: Array::of(c, 1), key: c.cell(0) }.into_reply()),
    ("atexit", "i:p", |m, c| m.at_exit(c.cell(0), None).and(c.number(0))),
    ("__cxa_atexit __cxa_thread_atexit", "i:ppp", |m, c| m.at_exit(c.cell(0), Some(c.cell(1))).and(c.number(0))),
    ("exit", "v:i", |_, c| Task::Exit { status: Some(c.byte(0)), result: None }.into_reply()),
    ("_exit _Exit quick_exit", "v:i", |_, c| Err(Box::new(Stop::Finished { status: Some(c.byte(0)), result: None }))),
    ("abort", "v:", |_, _| Err(abort("the program called `abort`"))),
    ("__assert_fail", "v:ppi", |m, c| m.failed_assertion(c.cell(0), c.cell(1), c.int(2))),
    ("__assert_rtn", "v:ppip", |m, c| m.failed_assertion(c.cell(3), c.cell(1), c.int(2))),
];

impl Machine<'_> {
    fn at_exit(&mut self, function: Cell, argument: Option<Cell>) -> Result<()> {
        self.claim(0)?;
        self.library.at_exit.push((function, argument));
        Ok(())
    }

    fn failed_assertion(&mut self, condition: Cell, file: Cell, line: i64) -> Result<Reply> {
        let mut text =
            |string| self.read_until(string, 0, 400).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Err(abort(format!("the assertion `{}` failed at {}:{line}", text(condition)?, text(file)?)))
    }

    pub(crate) fn program_task(&mut self, entry: GlobalId, arguments: Vec<Value>) -> Result<Task> {
        let destructors = self.structors("llvm.global_dtors")?;
        self.library.at_exit.extend(destructors.into_iter().map(|function| (function, None)));
        let constructors =
            self.structors("llvm.global_ctors")?.into_iter().rev().map(|function| (function, Vec::new()));
        let calls = [(self.address_of(entry), arguments)].into_iter().chain(constructors).collect();
        let is_main = matches!(self.module.globals[entry].name, Name::Text(name) if self.module.bytes(name) == b"main");
        Ok(Task::Start { calls, is_main })
    }

    pub(crate) fn begin_task(&mut self, task: Task) -> Result<()> {
        self.library.tasks.push(task);
        self.drive(None)
    }

    pub(crate) fn continue_task(&mut self, result: Value) -> Result<()> {
        self.drive(Some(result))
    }

    /// While the function that returns is still on the stack, to be blamed.
    pub(crate) fn check_task_result(&self, result: &Value) -> Result<()> {
        match self.library.tasks.last() {
            Some(Task::Start { calls, is_main: true }) if calls.is_empty() => {
                self.require(&result.cells, "the exit status")
            }
            Some(Task::Sort(_) | Task::Search { .. }) if result.form.lane.class != Class::Int => {
                Err(fault(&fault::BAD_CALL, "a function that compares must return an integer"))
            }
            Some(Task::Sort(_) | Task::Search { .. }) => self.require(&result.cells, "the result of the comparison"),
            _ => Ok(()),
        }
    }

    /// Takes the newest task on until it enters a function of the module or is done.
    fn drive(&mut self, mut returned: Option<Value>) -> Result<()> {
        while let Some(mut task) = self.library.tasks.pop() {
            let (pointer, arguments) = match self.next_of(&mut task, returned.take())? {
                Next::Call(pointer, arguments) => (pointer, arguments),
                Next::Return(result) => return self.finish_call(&[result]),
            };
            self.library.tasks.push(task);
            let function = self.callee(pointer)?;
            if self.module.globals[function].body().is_some() {
                let code = self.code(function)?;
                return self.call_for_task(code, &arguments);
            }
            self.charge(1);
            let form = self.program.form(TypeId::I32)?;
            match self.call_builtin(function, &arguments, form)? {
                Reply::Value(cells) => returned = Some(Value { form, cells }),
                _ => return Err(unsupported(format_args!("`{}` as a callback", self.function_name(function)))),
            }
        }
        Ok(())
    }

    fn next_of(&mut self, task: &mut Task, returned: Option<Value>) -> Result<Next> {
        let order = returned.as_ref().map(|returned| returned.signed().cmp(&0));
        let call = |machine: &Self, function, pointers: &[Cell]| {
            Next::Call(function, pointers.iter().map(|&pointer| machine.pointer_value(pointer)).collect())
        };
        Ok(match task {
            Task::Start { calls, is_main } => match calls.pop() {
                Some((function, arguments)) => Next::Call(function, arguments),
                None => {
                    let status = returned.as_ref().filter(|_| *is_main).map(|returned| returned.bits() as u8);
                    *task = Task::Exit { status, result: returned };
                    self.next_of(task, None)?
                }
            },
            Task::Exit { status, result } => match self.library.at_exit.pop() {
                Some((function, argument)) => call(self, function, argument.as_slice()),
                None => return Err(Box::new(Stop::Finished { status: *status, result: result.take() })),
            },
            Task::Sort(sort) => {
                if let Some(order) = order {
                    sort.take(order.is_gt().into());
                }
                match sort.next_pair() {
                    Some(pair) => call(self, sort.array.compare, &pair.map(|index| sort.array.element(index as u64))),
                    None => self.rearrange(sort).map(|()| Next::Return(NULL))?,
                }
            }
            Task::Search { array, key } => {
                let middle = array.len / 2;
                match order {
                    Some(order) if order.is_eq() => return Ok(Next::Return(array.element(middle))),
                    Some(order) if order.is_lt() => array.len = middle,
                    Some(_) => (array.start, array.len) = (array.element(middle + 1), array.len - middle - 1),
                    None => {}
                }
                if array.len == 0 {
                    Next::Return(NULL)
                } else {
                    call(self, array.compare, &[*key, array.element(array.len / 2)])
                }
            }
            Task::Destroy(destructor, exception) => match destructor.take() {
                Some(destructor) => call(self, destructor, &[*exception]),
                None => self.free_exception(*exception).map(|()| Next::Return(NULL))?,
            },
        })
    }

    fn rearrange(&mut self, Sort { array, order, .. }: &Sort) -> Result<()> {
        let (id, range) = self.locate(array.start, array.len * array.size, 1, Mode::Write)?;
        let (bytes, size) = (&mut self.memory[id].bytes, array.size as usize);
        let before = bytes.cut(range.clone());
        for (to, from) in order.iter().enumerate() {
            bytes.paste(range.start + to * size, &before.cut(from * size..(from + 1) * size));
        }
        Ok(())
    }
}
