//! The Run tab: what to run, the controls, and what came of it.

mod inside;
mod setup;

use std::rc::Rc;

use irlens_service::protocol::run::{Call, Ending, Motion, Outcome, Output};
use irlens_service::protocol::{Language, Report, ask};
use yew::prelude::*;

use super::problems::places_and_notes;
use crate::app::{Command, Message, Phase, Runner};
use crate::widgets::{Icon, byte_size, empty_state, grouped, prose, span, waiting};
use crate::workspace::{Workspace, use_reply, use_workspace};

const STEPS: [(Motion, &str); 4] =
    [(Motion::In, "Step in"), (Motion::Over, "Step over"), (Motion::Out, "Step out"), (Motion::Back, "Step back")];

#[derive(PartialEq, Properties)]
pub struct RunProps {
    pub report: Rc<Report>,
    pub call: Call,
    pub runner: Runner,
}

#[component]
pub fn RunPanel(RunProps { report, call, runner }: &RunProps) -> Html {
    let workspace = use_workspace();
    let entries = use_reply(Some(ask::Entries { wanted: call.entry.clone() }));
    let Some(entries) = entries else { return waiting() };
    let chosen = setup::chosen(&entries, call);
    if chosen.is_none() && runner.phase == Phase::Idle {
        let advice = match report.language {
            Language::Spirv => "Only LLVM IR can run.",
            _ => "Define a function, such as `@main`, to run it and step through it.",
        };
        return empty_state(Icon::Play, "Nothing to run", advice);
    }
    let call = chosen.as_ref().map(|(_, call)| call.clone()).unwrap_or_default();
    let progress = runner.progress.as_deref();
    html! {
        <>
            { controls(&workspace, &call, runner) }
            <div class="scroll run" tabindex="0">
                { setup::form(&workspace, &entries, chosen, runner) }
                { outcome(&workspace, runner) }
                <div>{ for progress.and_then(|progress| output("Standard output", &progress.stdout)) }</div>
                <div>{ for progress.and_then(|progress| output("Standard error", &progress.stderr)) }</div>
                if let Some(scene) = &runner.scene {
                    { inside::scene(&workspace, scene) }
                }
            </div>
        </>
    }
}

fn controls(workspace: &Workspace, call: &Call, runner: &Runner) -> Html {
    let (is_moving, is_resting) = (runner.phase == Phase::Moving, runner.phase == Phase::Resting);
    let progress = runner.progress.as_deref();
    let can_go_on = is_resting && progress.is_some_and(|progress| progress.ending.is_none());
    let send = |command: fn() -> Command| workspace.send_on_click(move || Message::Run(command()));
    let start = |motion: Option<Motion>| {
        let call = call.clone();
        workspace.send_on_click(move || Message::Run(Command::Start(call.clone(), motion)))
    };
    // A disabled button would lose the keyboard's focus at every step.
    let control = |class: &'static str, icon: Option<Icon>, label: &str, action: Option<Callback<MouseEvent>>| {
        html! {
            <button class={classes!("button", class)} aria-disabled={action.is_none().to_string()} onclick={action}>
                { for icon.map(Icon::html) }{ label }
            </button>
        }
    };
    let steps = STEPS.map(|(motion, label)| {
        let step = workspace.send_on_click(move || Message::Run(Command::Move(motion)));
        let action = match motion {
            Motion::Back => (is_resting && progress.is_some_and(|progress| progress.steps > 0)).then_some(step),
            _ if can_go_on => Some(step),
            Motion::In | Motion::Over if !is_moving && !is_resting => Some(start(None)),
            _ => None,
        };
        control("", None, label, action)
    });
    let (label, action) = match is_moving {
        true => ("Pause", Some(send(|| Command::Pause))),
        false => ("Continue", can_go_on.then(|| send(|| Command::Move(Motion::Continue)))),
    };
    html! {
        <div class="bar wrapping">
            { control("fix", Some(Icon::Play), "Run", Some(start(Some(Motion::Continue)))) }
            { control("", Some(Icon::Stop), "Stop", (is_moving || is_resting).then(|| send(|| Command::Stop))) }
            { control("", None, label, action) }
            { for steps }
        </div>
    }
}

fn headline(ending: &Ending) -> (&'static str, Icon, String) {
    match (ending.outcome, &ending.result, ending.status) {
        (Outcome::Finished, _, Some(0)) => ("good", Icon::Check, "Finished with status 0".to_owned()),
        (Outcome::Finished, _, Some(status)) => ("warning", Icon::Warning, format!("Finished with status {status}")),
        (Outcome::Finished, Some(result), _) => ("good", Icon::Check, format!("Finished, and returned `{result}`")),
        (Outcome::Finished, ..) => ("good", Icon::Check, "Finished".to_owned()),
        (Outcome::Undefined, ..) => ("error", Icon::Error, "Undefined behaviour".to_owned()),
        (Outcome::Unsupported, ..) => ("warning", Icon::Warning, "Unsupported".to_owned()),
        _ => ("warning", Icon::Warning, "Stopped at a limit".to_owned()),
    }
}

fn outcome(workspace: &Workspace, runner: &Runner) -> Html {
    let progress = runner.progress.as_deref();
    let ending = progress.and_then(|progress| progress.ending.as_ref()).filter(|_| runner.phase == Phase::Resting);
    let (class, icon, text) = match (&runner.phase, ending) {
        (Phase::Idle, _) => ("note", Icon::Note, "To set a breakpoint, click a line's number or press F9.".to_owned()),
        (Phase::Moving, _) => ("busy", Icon::Spinner, "Running…".to_owned()),
        (Phase::Stopped, _) => ("note", Icon::Stop, "Stopped".to_owned()),
        (Phase::Failed(why), _) => ("error", Icon::Error, why.clone()),
        (Phase::Resting, None) => ("note", Icon::Note, "Paused".to_owned()),
        (Phase::Resting, Some(ending)) => headline(ending),
    };
    let steps = progress.map(|it| format!("{} step{}", grouped(it.steps), if it.steps == 1 { "" } else { "s" }));
    html! {
        <section class={classes!("card", "outcome", class)} aria-label="Outcome">
            <p class="message">
                { icon.html() }<span aria-live="polite">{ prose(&text) }</span>
                { span("minor", &steps.unwrap_or_default()) }
            </p>
            if let Some(problem) = ending.and_then(|ending| ending.problem.as_ref()) {
                <p class="remark">{ prose(&problem.message) }</p>
                <fieldset disabled={runner.is_outdated}>{ places_and_notes(workspace, problem) }</fieldset>
            }
            if runner.is_outdated {
                <p class="advice">{ "The document has changed since this run began." }</p>
            }
        </section>
    }
}

fn output(title: &'static str, Output { text, omitted }: &Output) -> Option<Html> {
    (!text.is_empty()).then(|| {
        html! {
            <section class="card" aria-label={title}>
                <h2>{ title }</h2>
                if *omitted > 0 {
                    <p class="advice">{ format!("The first {} are not shown.", byte_size(*omitted)) }</p>
                }
                <div class="output" tabindex="0"><pre>{ text }</pre></div>
            </section>
        }
    })
}
