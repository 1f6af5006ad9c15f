//! The commands, as `packages/npm/src/commands.ts` calls them. Each takes the options of reading and its own options
//! as JSON, and gives the JSON that `irlens` would write.

#![cfg(feature = "wasm")]

use std::cell::RefCell;

use irlens_core::compare::Comparison;
use irlens_core::run::{Refusal, Run, Setup};
use irlens_core::spirv::Environment;
use irlens_report::{self as report, Input};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

type Answer = Result<String, JsError>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reading {
    name: Option<String>,
    llvm: Option<u8>,
    fragment: Option<bool>,
    env: Option<Environment>,
    module: Option<std::num::NonZeroUsize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoOptions {}

#[wasm_bindgen(start)]
fn start() {
    // Left alone, a panic would reach the caller as the bare word "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

#[wasm_bindgen]
pub fn check(reading: &str, options: &str, bytes: Vec<u8>) -> Answer {
    let NoOptions {} = parse(options)?;
    json(&report::check::Report::of(&mut open(bytes, reading)?))
}

#[wasm_bindgen]
pub fn inspect(reading: &str, options: &str, bytes: Vec<u8>) -> Answer {
    let selection = parse(options)?;
    json(&report::inspect::Report::of(&RefCell::new(&mut open(bytes, reading)?), &selection))
}

#[wasm_bindgen]
pub fn print(reading: &str, options: &str, bytes: Vec<u8>) -> Answer {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Options {
        function: Option<String>,
    }
    let (Options { function }, mut input) = (parse(options)?, open(bytes, reading)?);
    if let Some(reason) = function.as_ref().and_then(|name| report::print::absence(&mut input, name)) {
        return Err(refusal(&input, &reason));
    }
    json(&report::print::Report::of(&mut input, function.as_deref()))
}

#[wasm_bindgen]
pub fn versions(reading: &str, options: &str, bytes: Vec<u8>) -> Answer {
    let (NoOptions {}, mut input) = (parse(options)?, open(bytes, reading)?);
    if let Some(reason) = report::versions::refusal(&input) {
        return Err(refusal(&input, reason));
    }
    json(&report::versions::report(&mut input))
}

#[wasm_bindgen]
pub fn diff(reading: &str, options: &str, before: Vec<u8>, after: Vec<u8>) -> Answer {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
    struct Options {
        run: bool,
        debug_info: bool,
        function: Option<String>,
        all: bool,
    }
    let Options { run, debug_info, function, all } = parse(options)?;
    let selection = report::diff::Selection { run, function, all };
    let (before, after) = (open_one(before, reading)?, open_one(after, reading)?);
    let mut comparison = Comparison::new(&before.analysis, &after.analysis)?.with_debug_info(debug_info);
    let diff = comparison.diff();
    let trials = selection.trials(&diff, &comparison);
    json(&report::diff::report(&diff, trials.as_deref(), &mut comparison, &selection))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct RunOptions {
    entry: Option<String>,
    args: Vec<String>,
    max_steps: Option<u64>,
    max_memory: Option<u64>,
    max_depth: Option<u64>,
    max_output: Option<u64>,
}

impl RunOptions {
    fn setup(self) -> Setup {
        let mut setup = Setup::default();
        let (limits, mebibytes) = (&mut setup.limits, |count: u64| count.saturating_mul(1 << 20));
        limits.steps = self.max_steps.unwrap_or(limits.steps);
        limits.depth = self.max_depth.unwrap_or(limits.depth);
        limits.memory = self.max_memory.map_or(limits.memory, mebibytes);
        limits.output = self.max_output.map_or(limits.output, mebibytes);
        (setup.entry, setup.arguments) = (self.entry, self.args);
        setup
    }
}

#[wasm_bindgen]
pub fn run(reading: &str, options: &str, bytes: Vec<u8>, stdin: &[u8]) -> Answer {
    let (setup, mut input) = (parse::<RunOptions>(options)?.setup(), open_one(bytes, reading)?);
    let verdict = report::check::Report::of(&mut input);
    let mut run = match Run::new(&input.analysis, &setup) {
        Ok(run) => run,
        Err(Refusal::Invalid) => return json(&report::run::Report::invalid(verdict)),
        Err(refusal) => return Err(JsError::new(&refusal.to_string())),
    };
    run.give_input(stdin);
    run.close_input();
    loop {
        run.advance(setup.limits.steps.max(1));
        if let Some(ending) = run.ending() {
            return json(&report::run::Report::ended(verdict, &run, ending));
        }
    }
}

fn open(bytes: Vec<u8>, reading: &str) -> Result<Input, JsError> {
    let Reading { name, llvm, fragment, env, module } = parse(reading)?;
    let releases = irlens_core::versions::releases();
    if let Some(unknown) = llvm.filter(|release| !releases.contains(release)) {
        return Err(JsError::new(&format!("LLVM {unknown} is not one of {} to {}", releases.start(), releases.end())));
    }
    let mut options = irlens_core::Options::default();
    (options.llvm, options.fragment, options.env) = (llvm, fragment.unwrap_or(false), env);
    let (name, chosen) = (name.as_deref().unwrap_or("<input>"), module.map(|number| number.get() - 1));
    Input::new(name, bytes, options, chosen).map_err(|reason| JsError::new(&reason))
}

fn open_one(bytes: Vec<u8>, reading: &str) -> Result<Input, JsError> {
    let input = open(bytes, reading)?;
    match input.module_count() {
        1 => Ok(input),
        count => Err(refusal(&input, &format!("has {count} modules: choose one with the option `module`"))),
    }
}

fn refusal(input: &Input, reason: &str) -> JsError {
    JsError::new(&format!("{} {reason}", input.name))
}

fn parse<T: DeserializeOwned>(options: &str) -> Result<T, JsError> {
    // By way of a value, so that an error names no line and column of a text that the caller never saw.
    let value: serde_json::Value = serde_json::from_str(options)?;
    T::deserialize(value).map_err(|error| JsError::new(&format!("wrong options: {error}")))
}

fn json(report: &impl Serialize) -> Answer {
    Ok(serde_json::to_string(report)?)
}
