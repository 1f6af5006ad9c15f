//! Getting a document out of the page: as a link, or as a file.

use irlens_service::protocol::{CHAT_LIMIT, Language, SliceLink, ask};
use wasm_bindgen_futures::JsFuture;

use super::{App, Message, Tone};
use crate::dialogs::Dialog;
use crate::panels::Tab;
use crate::shim;
use crate::widgets::grouped;

#[derive(Clone, Copy)]
pub enum LinkTo {
    Input,
    /// The part of the input that gives the problem with this index.
    Problem(u32),
}

impl App {
    pub(super) fn share(&mut self, target: LinkTo) {
        if self.progress.has_given_up() {
            return self
                .notify(Tone::Error, "No link can be made while the checker is stopped. Save the text instead.");
        }
        // A problem's index belongs to the verdict on show, but a link to the input can wait for the next.
        if self.is_judged() || matches!(target, LinkTo::Input) {
            self.wanted_link = Some(target);
            self.make_wanted_link();
        }
    }

    /// The worker makes the link once it has all that the editor shows. If it is replaced first, the next one does.
    pub(super) fn make_wanted_link(&self) {
        let Some(target) = self.wanted_link.filter(|_| self.is_judged()) else { return };
        let (worker, cover) = (self.worker.clone(), self.document.cover());
        // Only a comparison that is on show: what was pinned and forgotten must not leave with a link.
        let with_baseline = self.document.tab == Tab::Compare;
        self.scope.send_future_batch(async move {
            let link = match target {
                LinkTo::Input => worker.ask(ask::Link { cover, with_baseline }).await?.map(|fragment| (fragment, None)),
                LinkTo::Problem(problem) => {
                    let link = worker.ask(ask::SliceLink { cover, problem }).await?;
                    link.map(|SliceLink { fragment, text }| (fragment, Some(text)))
                }
            };
            Some(Message::Linked(link))
        });
    }

    pub(super) fn linked(&mut self, link: Result<(String, Option<String>), String>) {
        self.wanted_link = None;
        match link {
            Ok((fragment, Some(text))) => {
                self.dialog = Some(Dialog::Slice { fragment: fragment.into(), text: text.into() });
            }
            Ok((fragment, None)) => {
                shim::set_fragment(&fragment);
                self.copy_link(&fragment);
            }
            Err(why) => self.notify(Tone::Error, why),
        }
    }

    pub(super) fn copy_link(&mut self, fragment: &str) {
        self.dialog = None;
        let (fragment, address) = (fragment.to_owned(), shim::address_of(fragment));
        self.scope.send_future(async move {
            let done = if JsFuture::from(shim::copy_text(&address)).await.is_ok() {
                "Link copied."
            } else {
                shim::set_fragment(&fragment);
                "Link ready: copy it from the address bar."
            };
            if address.len() <= CHAT_LIMIT {
                return Message::toast(Tone::Good, format!("{done} It holds the input itself; nothing was uploaded."));
            }
            let (length, limit) = (grouped(address.len() as u64), grouped(CHAT_LIMIT as u64));
            let warning = format!("{done} At {length} characters it is too long for chat tools that stop at {limit}.");
            Message::toast(Tone::Warning, warning)
        });
    }

    /// Saves the editor's text, which for a binary is its listing.
    pub(super) fn save(&self) {
        let name = &self.document.name;
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        let extension = if self.is_spirv() { "spvasm" } else { "ll" };
        shim::save_file(&format!("{stem}.{extension}"), &self.editor.snapshot());
    }

    pub(super) fn save_binary(&self) {
        let (Some(file), Some(report)) = (&self.document.file, &self.report) else { return };
        let extension = match report.language {
            Language::Llvm => "bc",
            Language::Dxil => "dxil",
            Language::Spirv => "spv",
        };
        // A link without a name opens under that of a text.
        let name = &self.document.name;
        shim::save_file(&name.strip_suffix(".ll").map_or(name.clone(), |stem| format!("{stem}.{extension}")), file);
    }
}
