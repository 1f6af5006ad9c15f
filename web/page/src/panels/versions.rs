//! The Versions tab: which LLVM releases read the input, and what stops each of the others.

use irlens_service::protocol::{Obstacle, Versions, ask};
use yew::prelude::*;

use super::problems::places_and_notes;
use crate::widgets::{Icon, counted, empty_state, prose, span};
use crate::workspace::{Workspace, use_reply, use_workspace};

/// Plain errors are obstacles too, and a broken file may have a thousand.
const SHOWN_OBSTACLES: usize = 100;

#[derive(PartialEq, Properties)]
pub struct VersionsProps {
    /// The release in the version picker.
    pub llvm: Option<u8>,
}

#[component]
pub fn VersionsPanel(VersionsProps { llvm }: &VersionsProps) -> Html {
    let workspace = use_workspace();
    let picked = use_state(|| None);
    let reply = use_reply(Some(ask::Versions {}));
    let versions = match reply.as_deref() {
        Some(Some(versions)) => versions,
        Some(None) => {
            return empty_state(Icon::File, "No LLVM module here", "Versions show for LLVM IR, bitcode and DXIL.");
        }
        None => return Html::default(),
    };
    let refusing = picked.or(*llvm).filter(|release| !versions.accepts.contains(release));
    let strip = versions.releases.iter().map(|&release| {
        let (class, icon, verdict) = if versions.accepts.contains(&release) {
            ("good", Icon::Check, "reads it".to_owned())
        } else {
            ("error", Icon::Error, counted(blockers(versions, release).len() as u32, "blocker"))
        };
        let (pressed, picked) = (picked.or(*llvm) == Some(release), picked.setter());
        html! {
            <button {class} aria-pressed={pressed.to_string()} onclick={move |_| picked.set(Some(release))}>
                { span("unseen", "LLVM ") }<strong>{ release }</strong>{ " " }{ icon.html() }{ span("minor", &verdict) }
            </button>
        }
    });
    let (heading, class, icon, obstacles) = match refusing {
        Some(release) => (format!("What stops LLVM {release}"), "error", Icon::Error, blockers(versions, release)),
        None => {
            let evidence = versions.obstacles.iter().filter(|obstacle| obstacle.is_evidence);
            (format!("Read by {}", versions.summary), "note", Icon::Note, evidence.collect())
        }
    };
    let lead = match (refusing, obstacles.is_empty()) {
        (Some(_), _) => "",
        _ if versions.accepts == versions.releases => "It uses nothing that any of these releases lacks.",
        (None, true) => "Choose a release to see what stops it.",
        (None, false) => "This is what bounds the range. Choose a release to see all that stops it.",
    };
    let producer =
        versions.producer.as_ref().map(|producer| html! { <>{ " Written by " }<code>{ producer }</code>{ "." }</> });
    let cards = obstacles.iter().take(SHOWN_OBSTACLES).map(|one| card(&workspace, one, class, icon));
    let omitted = obstacles.len().saturating_sub(SHOWN_OBSTACLES) as u32 + versions.omitted;
    html! {
        <div class="scroll versions">
            <div class="strip" role="group" aria-label="LLVM releases">{ for strip }</div>
            <h2>{ heading }</h2>
            <p class="advice">{ lead }{ producer }</p>
            <ul class="cards">{ for cards }</ul>
            if omitted > 0 {
                <p class="minor">{ format!("Not shown: {}.", counted(omitted, "more finding")) }</p>
            }
        </div>
    }
}

fn blockers(versions: &Versions, release: u8) -> Vec<&Obstacle> {
    versions.obstacles.iter().filter(|obstacle| obstacle.refused_by.contains(&release)).collect()
}

fn card(workspace: &Workspace, obstacle: &Obstacle, class: &'static str, icon: Icon) -> Html {
    html! {
        <li class={classes!("card", class)}>
            <p class="message">{ icon.html() }<span>{ prose(&obstacle.problem.message) }</span></p>
            <p class="where">{ &obstacle.history }</p>
            { places_and_notes(workspace, &obstacle.problem) }
        </li>
    }
}
