//! The status bar: the verdict with its terms, facts about the input, and toasts.

use irlens_service::protocol::Report;
use yew::prelude::*;

use super::{App, Message, Tone};
use crate::panels::Tab;
use crate::widgets::{Icon, byte_size, counted, icon_button, prose};

/// The verdict on the whole file, with its class and icon. Other tools rely on its start: "Valid" or "N error".
fn headline(report: &Report) -> (&'static str, Icon, String) {
    let errors = |count: u32| format!("{count} error{}", if count == 1 { "" } else { "s" });
    let others = report.broken_modules.iter().filter(|&&module| module != report.module).count() as u32;
    let (class, icon, text) = match (report.errors, others) {
        (0, 0) if report.is_in_doubt => ("warning", Icon::Warning, "Valid".to_owned()),
        (0, 0) => ("good", Icon::Check, "Valid".to_owned()),
        (0, _) => {
            let text = format!("{} or more in {}; none here", errors(others), counted(others, "other module"));
            ("error", Icon::Error, text)
        }
        (here, 0) => ("error", Icon::Error, errors(here)),
        (here, _) => {
            ("error", Icon::Error, format!("{}, and more in {}", errors(here), counted(others, "other module")))
        }
    };
    (class, icon, if report.warnings > 0 { format!("{text}, {}", counted(report.warnings, "warning")) } else { text })
}

impl App {
    fn verdict(&self) -> (&'static str, Icon, String) {
        match &self.report {
            _ if self.progress.has_given_up() => ("error", Icon::Warning, "Checking failed".to_owned()),
            Some(report) if self.is_judged() => headline(report),
            _ => ("busy", Icon::Spinner, "Checking…".to_owned()),
        }
    }

    pub(super) fn status_bar(&self) -> Html {
        let (class, icon, verdict) = self.verdict();
        // They stay during the next check, or the bar would jump at each keystroke.
        let terms = self.report.as_ref().filter(|report| !report.terms.is_empty() && !self.progress.has_given_up());
        let terms = terms.map(|report| html! { <span class="terms">{ prose(&format!(" ({})", report.terms)) }</span> });
        let facts = self.report.as_ref().map(|report| {
            let time = self.progress.milliseconds.map(|milliseconds| format!(" in {} ms", milliseconds.max(1)));
            // That no release reads a module with errors goes without saying.
            let tells_more = report.errors == 0 || report.accepted_by.is_some();
            let releases = report.releases.as_ref().filter(|_| tells_more).map(|releases| {
                let onclick = self.on_click(|| Message::Tab(Tab::Versions));
                html! { <button {onclick} title="See the evidence">{ "Read by " }{ releases }</button> }
            });
            html! {
                <>
                    <span>{ &report.format }</span>
                    { releases }
                    <span class="minor">{ byte_size(report.bytes.into()) }{ time }</span>
                </>
            }
        });
        html! {
            <footer>
                <div role="status" class={classes!("verdict", class)}>{ icon.html() }<span>{ verdict }{ terms }</span></div>
                <div class="facts-line">{ facts }</div>
                <span class="private minor">{ Icon::Lock.html() }{ "Nothing leaves this device" }</span>
                <div class="toasts" aria-live="polite">{ for self.toast() }</div>
                if class == "busy" {
                    <div class="progress" role="progressbar" aria-label="Checking" />
                }
            </footer>
        }
    }

    fn toast(&self) -> Option<Html> {
        let toast = self.toast.as_ref()?;
        let (class, icon) = match toast.tone {
            Tone::Good => ("good", Icon::Check),
            Tone::Warning => ("warning", Icon::Warning),
            Tone::Error => ("error", Icon::Error),
        };
        let role = (toast.tone != Tone::Good).then_some("alert");
        Some(html! {
            <div key={self.toasts} class={classes!("toast", class)} {role}>
                { icon.html() }
                <span>{ &toast.text }</span>
                { icon_button(Icon::Close, "Dismiss", self.on_click(|| Message::Toast(None))) }
            </div>
        })
    }
}
