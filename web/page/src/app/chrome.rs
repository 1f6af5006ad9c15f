//! All that surrounds the editor and the panels: toolbars and banners.

use irlens_service::protocol::{Environment, Language, RELEASES, Settings};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::menu::Menu;
use super::{App, LinkTo, Message, Source};
use crate::dialogs::{Dialog, DialogView};
use crate::panels::Panels;
use crate::picker::short_names;
use crate::shim;
use crate::widgets::{Icon, Split, button, grouped, icon_button, take_files};
use crate::workspace::Workspace;

impl App {
    pub(super) fn page(&self) -> Html {
        let workspace =
            Workspace { worker: self.worker.clone(), app: self.scope.callback(|m| m), revision: self.panels_revision };
        let source = html! {
            <section class="source" aria-label="Editor">
                { self.file_bar() }
                <div aria-live="polite">{ for self.banners() }</div>
                <div class="editor" ref={&self.editor_host} />
            </section>
        };
        let panels = html! {
            <Panels
                serial={self.document.serial}
                tab={self.document.tab}
                report={self.report.clone()}
                settings={self.document.settings}
                focus={self.focus.clone()}
                call={self.document.call.clone()}
                runner={self.runner.clone()}
                baseline={self.baseline.as_ref().map(|baseline| baseline.name.clone())}
                search={self.search.clone()}
            />
        };
        html! {
            <ContextProvider<Workspace> context={workspace}>
                { self.header() }
                <main>
                    <Split class="columns" label="Resize the editor" start={editor_share()} first={source} second={panels} />
                </main>
                { self.status_bar() }
                <div>{ for self.dialog.clone().map(|dialog| html! { <DialogView {dialog} /> }) }</div>
            </ContextProvider<Workspace>>
        }
    }

    pub(super) fn is_spirv(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.language == Language::Spirv)
    }

    pub(super) fn on_click(&self, message: fn() -> Message) -> Callback<MouseEvent> {
        self.scope.callback(move |_| message())
    }

    fn configurer(&self, settings: Settings) -> Callback<MouseEvent> {
        self.scope.callback(move |_| Message::Configure(settings))
    }

    fn opener(&self, source: Source) -> Callback<MouseEvent> {
        self.scope.callback(move |_| Message::Open(source.clone()))
    }

    fn header(&self) -> Html {
        let open = self.scope.callback(|event: Event| Message::TakeFiles(take_files(&event)));
        html! {
            <header>
                <h1><img src="icon.svg" alt="" />{ "irlens" }</h1>
                <button class="button" popovertarget="examples">
                    { Icon::Book.html() }<span>{ "Examples" }</span>
                </button>
                <Menu />
                { button("", Icon::Drafts, "Drafts", self.on_click(|| Message::ShowDrafts)) }
                <label class="button">
                    { Icon::Open.html() }<span>{ "Open file" }</span>
                    <input type="file" multiple=true onchange={open} />
                </label>
                <p class="tagline">{ "LLVM IR, bitcode, DXIL and SPIR-V, checked in your browser" }</p>
                { icon_button(Icon::Theme, "Switch between light and dark", Callback::from(|_| shim::toggle_theme())) }
                { icon_button(Icon::Help, "Help", self.on_click(|| Message::Dialog(Some(Dialog::Help)))) }
                { button("primary", Icon::Link, "Share", self.on_click(|| Message::Share(LinkTo::Input))) }
            </header>
        }
    }

    /// A list of numbered choices for one setting.
    fn picker(&self, label: &str, choices: Vec<String>, chosen: usize, set: fn(&mut Settings, usize)) -> Html {
        let settings = self.document.settings;
        let onchange = self.scope.callback(move |event: Event| {
            let mut settings = settings;
            set(&mut settings, event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
            Message::Configure(settings)
        });
        // Once the user has touched a list, the browser ignores `selected`; fresh options make it listen again.
        let options = choices.into_iter().enumerate().map(|(index, choice)| {
            let selected = index == chosen;
            html! { <option key={index * 2 + usize::from(selected)} {selected}>{ choice }</option> }
        });
        html! { <select aria-label={label.to_owned()} title={label.to_owned()} {onchange}>{ for options }</select> }
    }

    fn unknown_release(&self) -> Option<u8> {
        self.document.settings.llvm.filter(|_| self.document.settings.known_llvm().is_none())
    }

    fn environment_picker(&self) -> Html {
        let names = Environment::ALL.iter().map(|env| env.to_string().replace("vulkan", "Vulkan "));
        let chosen = Environment::ALL.iter().position(|&env| Some(env) == self.document.settings.env);
        let choices = ["Any environment".to_owned()].into_iter().chain(names).collect();
        self.picker("SPIR-V environment", choices, chosen.map_or(0, |index| index + 1), |settings, index| {
            settings.env = index.checked_sub(1).map(|index| Environment::ALL[index]);
        })
    }

    fn module_button(&self) -> Option<Html> {
        let report = self.report.clone().filter(|report| report.modules.len() > 1)?;
        let (index, count) = (report.module as usize, grouped(report.modules.len() as u64));
        let label = format!("{} of {count}: {}", grouped(index as u64 + 1), short_names(&report)(index));
        let title = report.modules[index].clone();
        let dialog = Dialog::Modules { report, settings: self.document.settings };
        let onclick = self.scope.callback(move |_| Message::Dialog(Some(dialog.clone())));
        let name = format!("Module {label}");
        Some(html! { <button aria-label={name} aria-haspopup="dialog" {title} {onclick}>{ label }</button> })
    }

    fn file_bar(&self) -> Html {
        let settings = self.document.settings;
        let releases = RELEASES.rev().map(|number| format!("LLVM {number}"));
        let unknown = self.unknown_release().map(|number| format!("LLVM {number} (unknown)"));
        let releases = ["Infer LLVM".to_owned()].into_iter().chain(releases).chain(unknown);
        let chosen = settings.llvm.map_or(0, |llvm| 1 + RELEASES.rev().take_while(|&number| number != llvm).count());
        let releases = self.picker("LLVM version", releases.collect(), chosen, |settings, index| {
            settings.llvm = index.checked_sub(1).and_then(|index| RELEASES.rev().nth(index));
        });
        let toggle =
            self.scope.callback(move |_| Message::Configure(Settings { fragment: !settings.fragment, ..settings }));
        let editor = self.editor.clone();
        let show_rewrites = Callback::from(move |click: MouseEvent| editor.show_rewrites(&click.target().into()));
        html! {
            <div class="bar">
                <span class="file-name">{ Icon::File.html() }<span>{ &self.document.name }</span></span>
                <span class="module">{ self.module_button() }</span>
                <label class="switch" title="Take undefined globals, types and metadata on trust">
                    <input type="checkbox" checked={settings.fragment} onchange={toggle} />{ "Fragment" }
                </label>
                if self.is_spirv() {
                    { self.environment_picker() }
                } else {
                    { releases }
                }
                { icon_button(Icon::Pen, "Rewrite", show_rewrites) }
                { icon_button(Icon::Search, "Go to symbol", self.on_click(|| Message::Dialog(Some(Dialog::Symbols)))) }
                { icon_button(Icon::Save, "Save as text", self.on_click(|| Message::Save)) }
            </div>
        }
    }

    fn banners(&self) -> Vec<Html> {
        let mut banners = Vec::new();
        let mut add = |text: &str, action: Option<(&str, Callback<MouseEvent>)>| {
            let action = action.map(|(label, onclick)| html! { <button class="link" {onclick}>{ label }</button> });
            banners.push(html! { <p class="banner">{ Icon::Note.html() }<span>{ text }</span>{ action }</p> });
        };
        let document = &self.document;
        if let Some(id) = &document.displaced_draft {
            let back = ("Back to my draft", self.opener(Source::Draft(id.clone())));
            add("This came from a link. Your draft is untouched.", Some(back));
        }
        if document.is_linked && self.report.as_ref().is_some_and(|report| report.binary) {
            add(
                "This is the listing of a binary file.",
                Some(("Save the binary", self.on_click(|| Message::SaveBinary))),
            );
        }
        if document.edited && document.file.is_some() {
            let restore = ("Back to the binary", self.on_click(|| Message::RestoreBinary));
            add("You edited the listing, so this document is now text.", Some(restore));
        }
        let (settings, report) = (document.settings, self.report.as_deref());
        if let Some(release) = self.unknown_release() {
            let clear = ("Clear the choice", self.configurer(Settings { llvm: None, ..settings }));
            add(&format!("LLVM {release} is unknown to irlens, so this is judged as by default."), Some(clear));
        }
        if report.is_some_and(|report| report.looks_like_fragment) && !settings.fragment {
            let offer = ("Check it as a fragment", self.configurer(Settings { fragment: true, ..settings }));
            add("Missing definitions are the only errors. Is this an excerpt?", Some(offer));
        }
        if let Some(release) = report.and_then(|report| report.accepted_by) {
            let switch = self.configurer(Settings { llvm: Some(release), ..settings });
            add(&format!("LLVM {release} accepts this module."), Some((&format!("Judge as LLVM {release}"), switch)));
        }
        if let Some(&module) = report.filter(|report| report.errors == 0).and_then(|it| it.broken_modules.first()) {
            let show = ("Show it", self.configurer(Settings { module: Some(module), ..settings }));
            add("Another module in this file has an error.", Some(show));
        }
        if self.storage_failed {
            let save = ("Save a copy", self.on_click(|| Message::Save));
            add("The browser's storage is full or blocked, so this draft will not survive a reload.", Some(save));
        }
        if self.new_release {
            let reload = ("Reload", Callback::from(|_| shim::reload_into_new_release()));
            add("A new release of irlens is ready.", Some(reload));
        }
        banners
    }
}

/// In percent. On a phone the panels lie below the editor, and need room for a list over its details.
fn editor_share() -> i32 {
    if shim::is_narrow() { 40 } else { 50 }
}
