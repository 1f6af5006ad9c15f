//! What stands in for functions that have no body: LLVM's intrinsics, and a small library for C and C++.

mod exceptions;
mod format;
mod heap;
mod intrinsics;
mod lanes;
mod numbers;
mod scan;
mod stdio;
mod strings;
mod tasks;
mod variadic;

use irlens_llvm::ir::{Entity, GlobalId, Part};

pub(crate) use self::tasks::Task;
use crate::eval::math::{self, Math};
use crate::fault::{self, Result, fault, unsupported};
use crate::memory::Kind;
use crate::value::{Cells, Number, damage, mask};
use crate::{Cell, Class, Form, Machine, Value};

/// What the library remembers during a run.
#[derive(Clone, Default)]
pub(crate) struct Library {
    streams: stdio::Streams,
    exceptions: exceptions::Exceptions,
    /// Work that waits for a function of the module to return.
    tasks: Vec<Task>,
    /// Each function, with its argument if it takes one. The last runs first.
    at_exit: Vec<(Cell, Option<Cell>)>,
    /// The library's own objects, by description.
    statics: Vec<(&'static str, Cell)>,
    /// Where `strtok` goes on.
    token_end: Cell,
}

pub(crate) enum Reply {
    Value(Cells),
    Task(Box<Task>),
    Throw(Cell),
}

/// The arguments of a call, and the form of its result.
pub(crate) struct Call<'a> {
    pub values: &'a [Value],
    pub result: Form,
}

impl Call<'_> {
    fn cell(&self, index: usize) -> Cell {
        self.values[index].cell()
    }

    fn size(&self, index: usize) -> u64 {
        self.values[index].bits()
    }

    fn int(&self, index: usize) -> i64 {
        self.values[index].signed()
    }

    fn byte(&self, index: usize) -> u8 {
        self.values[index].bits() as u8
    }

    /// An integer, wrapped to the result's width.
    fn number(&self, value: impl Into<i128>) -> Result<Reply> {
        Ok(Reply::Value(Number::wrapping(value.into(), self.result.lane.width).cells()))
    }

    fn count(&self, value: usize) -> Result<Reply> {
        self.number(value as u64)
    }
}

fn pointer(cell: Cell) -> Result<Reply> {
    Ok(Reply::Value(Cells::from_elem(cell, 1)))
}

fn nothing((): ()) -> Reply {
    Reply::Value(Cells::new())
}

const NULL: Cell = Cell::new(0);

type Handler = fn(&mut Machine<'_>, &Call<'_>) -> Result<Reply>;

/// Names with blanks between them, a signature and what it does.
///
/// A signature has the result, a colon and the parameters: `v` for nothing, `i` for an integer of any width, `p` for a
/// pointer, `f` for a float, and `*` for whatever the handler makes sense of. A final `.` allows more arguments.
type Table = &'static [(&'static str, &'static str, Handler)];

#[derive(Clone, Copy)]
pub(crate) struct Builtin {
    signature: &'static str,
    action: Action,
    /// Intrinsics take poison and vectors, which C does not.
    is_intrinsic: bool,
}

#[derive(Clone, Copy)]
enum Action {
    Handle(Handler),
    Math(Math),
    Lanes(lanes::Function),
    Reduce(lanes::Reduction),
}

fn has_name(names: &str, name: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

fn handled(tables: &[Table], name: &str) -> Option<(&'static str, Action)> {
    let row = tables.iter().copied().flatten().find(|row| has_name(row.0, name))?;
    Some((row.1, Action::Handle(row.2)))
}

fn mathematical(name: &str) -> Option<(&'static str, Action)> {
    math::FUNCTIONS.iter().find(|row| has_name(row.0, name)).map(|&(_, math)| (math.signature(), Action::Math(math)))
}

pub(crate) fn find(name: &str) -> Option<Builtin> {
    let (signature, action) = match name.strip_prefix("llvm.") {
        Some(name) => {
            let name = intrinsics::without_types(name.strip_prefix("experimental.constrained.").unwrap_or(name));
            handled(&[intrinsics::TABLE], name).or_else(|| lanes::find(name)).or_else(|| mathematical(name))?
        }
        None => {
            // Headers rename functions to choose a standard, and rustc mangles its allocator's names.
            let name = ["__isoc99_", "__isoc23_"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
            let name = name.rfind("__rust_").filter(|_| name.starts_with("_R")).map_or(name, |start| &name[start..]);
            let tables = [stdio::TABLE, strings::TABLE, heap::TABLE, numbers::TABLE, tasks::TABLE, exceptions::TABLE];
            let is_c = !["minimum", "maximum", "minnum", "maxnum", "powi", "canonicalize"]
                .iter()
                .any(|it| name.starts_with(it));
            let in_libm =
                || mathematical(name).or_else(|| mathematical(name.strip_suffix(['f', 'l'])?)).filter(|_| is_c);
            handled(&tables, name).or_else(in_libm)?
        }
    };
    Some(Builtin { signature, action, is_intrinsic: name.starts_with("llvm.") })
}

impl Builtin {
    /// Front ends mix up integers and pointers, and their widths, and get away with it. So do these.
    fn takes(&self, values: &[Value], result: Form) -> bool {
        let suits = |letter: u8, form: Form| match (letter, form.lane.class) {
            (b'*', _) => true,
            (_, _) if !self.is_intrinsic && form.lanes() != 1 => false,
            (b'f', class) => matches!(class, Class::Float(_)),
            (b'i' | b'p', class) => matches!(class, Class::Int | Class::Pointer),
            _ => false,
        };
        let (returned, params) = (self.signature.as_bytes()[0], &self.signature.as_bytes()[2..]);
        let (params, takes_more) = params.strip_suffix(b".").map_or((params, false), |params| (params, true));
        let is_lanewise = matches!(self.action, Action::Math(_) | Action::Lanes(_));
        (result.cells == 0 && !is_lanewise || returned == b'v' && result.cells == 1 || suits(returned, result))
            && (values.len() == params.len() || values.len() > params.len() && (takes_more || !self.is_intrinsic))
            && params.iter().zip(values).all(|(&letter, value)| suits(letter, value.form))
            && (!is_lanewise || values.iter().all(|value| [1, result.lanes()].contains(&value.form.lanes())))
    }
}

impl Machine<'_> {
    pub(crate) fn call_builtin(&mut self, function: GlobalId, values: &[Value], result: Form) -> Result<Reply> {
        let module = self.module;
        let name = || module.describe_global(function);
        let declaration = Some(Entity::Global(function).part(Part::Name));
        let Some(builtin) = self.program.builtin(function) else {
            let name = self.function_name(function);
            return Err(unsupported(format_args!("`{name}`: it has no body here, and is not in the built-in library")));
        };
        if !builtin.takes(values, result) || !self.has_named_precision(function, builtin, values, result) {
            return Err(match builtin.is_intrinsic {
                true => unsupported(format_args!("this form of `{}`", name())),
                false => fault(&fault::BAD_CALL, format!("the C library's `{}` has another signature", name()))
                    .at(declaration, "declared here"),
            });
        }
        if !builtin.is_intrinsic {
            let name_bytes = module.name_bytes(module.globals[function].name);
            let fixed = builtin.signature[2..].trim_end_matches('.').len();
            // With a length of zero, these look at no pointer.
            let is_empty = ["mem", "bcmp", "strn"].iter().any(|it| name_bytes.starts_with(it.as_bytes()))
                && builtin.signature.ends_with('i')
                && values[fixed - 1].cell() == NULL;
            let counts = |(_, value): &(usize, &Value)| !is_empty || value.form.lane.class != Class::Pointer;
            for (index, value) in values[..fixed].iter().enumerate().filter(counts) {
                if let Some(cell) = damage(&value.cells) {
                    return Err(self.misuse(cell, &format_args!("argument {} of `{}`", index + 1, name())));
                }
            }
        }
        let reply = match builtin.action {
            Action::Handle(handler) => handler(self, &Call { values, result })?,
            Action::Math(math) => Reply::Value(self.math(math, values, result)?),
            Action::Lanes(function) => Reply::Value(self.apply_to_lanes(function, values, result)?),
            Action::Reduce(reduction) => Reply::Value(self.reduce(reduction, values, result)?),
        };
        Ok(match reply {
            // What returns nothing leaves an undefined value to a call that expects one.
            Reply::Value(cells) if cells.is_empty() && result.is_word() => {
                Reply::Value(result.lane.spoilt_by(Cell::undefined(1)).collect())
            }
            Reply::Value(mut cells) if result.is_word() && cells[0].is_defined() => {
                cells[0].bits &= mask(result.lane.width);
                Reply::Value(cells)
            }
            reply => reply,
        })
    }

    /// C's `sqrt` takes a `double` and `sqrtf` a `float`, whatever the declaration says.
    fn has_named_precision(&self, function: GlobalId, builtin: Builtin, values: &[Value], result: Form) -> bool {
        let (Action::Math(_), false) = (builtin.action, builtin.is_intrinsic) else { return true };
        let width = values[0].form.lane.width;
        let forms = values.iter().map(|value| value.form).chain([result]);
        let name = self.module.name_bytes(self.module.globals[function].name);
        let is_named = match name {
            // On small targets even a `double` has 32 bits.
            _ if self.pointer_form().lane.width < 32 => true,
            b"erf" | b"ceil" => width == 64,
            [.., b'f'] => width == 32,
            [.., b'l'] => width >= 64,
            _ => width == 64,
        };
        is_named && forms.filter(|form| form.lane.float_kind().is_some()).all(|form| form.lane.width == width)
    }

    /// One of the library's own objects, made when it is first asked for.
    fn static_object(&mut self, description: &'static str, bytes: impl FnOnce() -> Vec<u8>) -> Result<Cell> {
        if let Some(&(_, pointer)) = self.library.statics.iter().find(|known| known.0 == description) {
            return Ok(pointer);
        }
        let pointer = self.allocate_bytes(Kind::Library(description), &bytes())?;
        self.library.statics.push((description, pointer));
        Ok(pointer)
    }

    fn triple_has(&self, part: &str) -> bool {
        self.module.triple().windows(part.len()).any(|window| window == part.as_bytes())
    }

    fn int_width(&self) -> u32 {
        self.pointer_form().lane.width.clamp(16, 32)
    }

    fn long_width(&self) -> u32 {
        if self.triple_has("windows") { 32 } else { self.pointer_form().lane.width.max(32) }
    }
}
