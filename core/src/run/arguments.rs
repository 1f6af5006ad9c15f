//! The entry of a run and its arguments, from what the user wrote.

use irlens_llvm::diagnostic::{Findings, Releases, Severity, counted, nearest};
use irlens_llvm::ir::{Argument, GlobalId, Module, Name, StructBody, TypeId};
use irlens_llvm::print::Excerpt;
use irlens_llvm::{text, verify};
use irlens_run::{Machine, Value};

/// The variable that holds an argument while it is read.
const HOLDER: &str = "irlens.argument";
const TYPE_BYTES: usize = 1 << 16;

pub(super) fn bare_name(module: &Module, function: GlobalId) -> String {
    match module.globals[function].name {
        Name::Number(number) => number.to_string(),
        name => String::from_utf8_lossy(module.name_bytes(name)).into_owned(),
    }
}

pub(super) fn entry(module: &Module, asked: Option<&str>) -> Result<GlobalId, String> {
    let written = asked.unwrap_or("main");
    let bare = written.trim().trim_start_matches('@').trim_matches('"');
    let defined: Vec<_> = module.bodies().map(|(id, _)| (id, bare_name(module, id))).collect();
    if let Some((id, _)) = [written, bare].into_iter().find_map(|name| defined.iter().find(|other| other.1 == name)) {
        return Ok(*id);
    }
    let names = defined.iter().map(|(_, name)| name.as_str());
    let advice = match (asked.and_then(|_| nearest(bare, names)), defined.first()) {
        (Some(name), _) => format!("; did you mean `@{name}`?"),
        (None, Some((_, name))) => format!("; choose another entry, such as `@{name}`"),
        (None, None) => String::new(),
    };
    Err(format!("the module does not define a function `@{bare}`{advice}"))
}

pub(super) fn values(
    machine: &mut Machine<'_>,
    module: &Module,
    entry: GlobalId,
    texts: &[String],
) -> Result<Vec<Value>, String> {
    let params = module.globals[entry].body().map_or(&[][..], |body| &body.args);
    if texts.is_empty()
        && bare_name(module, entry) == "main"
        && let Some(values) = machine.main_arguments(entry)
    {
        return Ok(values);
    }
    if texts.len() != params.len() {
        let (name, ty) = (module.describe_global(entry), module.describe_type(module.globals[entry].value_type));
        return Err(format!("`{name}` has the type `{ty}`, but is given {}", counted(texts.len(), "argument")));
    }
    let value = |(param, text): (&Argument, &String)| {
        let read = read(module, param.ty, text.trim()).and_then(|other| {
            let holder = other.global_named(HOLDER).and_then(|holder| other.globals[holder].variable()?.initializer);
            machine.argument(param.ty, &other, holder.ok_or("it is not a constant")?)
        });
        read.map_err(|reason| format!("`{text}` cannot be `{}`: {reason}", module.describe_name('%', param.name)))
    };
    params.iter().zip(texts).map(value).collect()
}

/// A module of one variable, which has the argument for its initialiser. The type may be left out.
fn read(module: &Module, ty: TypeId, argument: &str) -> Result<Module, String> {
    let excerpt = Excerpt::new(module, TYPE_BYTES);
    let mut prelude = String::new();
    for named in module.struct_order.iter().map(|&id| module.structs[id]) {
        if let StructBody::Fields { fields, packed } = named.body {
            let fields: Vec<_> = module.type_lists[fields].iter().map(|&field| excerpt.ty(field)).collect();
            let (open, close) = if packed { ("<{", "}>") } else { ("{", "}") };
            prelude += &format!("{} = type {open} {} {close}\n", excerpt.ty(named.ty), fields.join(", "));
        }
    }
    let attempt = |ty: &str| {
        let text = format!("{prelude}@{HOLDER} = global {ty} {argument}\n");
        let mut findings = Findings::default();
        let other = text::read_opaque(text::Source { is_fragment: true, ..text::Source::whole(&text) }, &mut findings);
        verify::verify(&other, &mut findings);
        let mut errors = findings.list.into_iter().filter(|finding| finding.severity == Severity::Error);
        errors.find(|finding| finding.releases.contains(Releases::NEWEST)).map_or(Ok(other), |error| Err(error.message))
    };
    let own_type = string_len(argument).map_or_else(|| excerpt.ty(ty), |len| format!("[{len} x i8]"));
    attempt(&own_type).or_else(|error| attempt("").map_err(|other| if argument.contains(' ') { other } else { error }))
}

/// The length of a `c"…"`, so that the user need not count.
fn string_len(argument: &str) -> Option<usize> {
    let inside = argument.strip_prefix("c\"")?.strip_suffix('"')?.replace("\\\\", "/");
    inside.len().checked_sub(2 * inside.matches('\\').count())
}
