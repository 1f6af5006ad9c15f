//! Getting a document out of the page: as a link, or as a file.

use irlens_core::permalink::CHAT_LIMIT;
use irlens_web::protocol::{Link, Reply, Request};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::{App, Message, Tone};
use crate::dialogs::Dialog;
use crate::shim;
use crate::widgets::grouped;

impl App {
    pub(super) fn share(&mut self, problem: Option<u32>) {
        if self.progress.has_given_up() {
            return self
                .notify(Tone::Error, "No link can be made while the checker is stopped. Save the text instead.");
        }
        // The worker makes the link, so it must first have all that the editor shows.
        if self.loading || self.progress.is_busy() {
            self.share_when_idle = problem.is_none();
            return;
        }
        let reply = self.worker.call(&Request::MakeLink(self.document.cover(), problem), &JsValue::UNDEFINED);
        self.scope.send_future(async move {
            match reply.await.map(|(reply, _)| reply) {
                Some(Reply::Link(Link { fragment, slice: Some(text) })) => {
                    Message::Dialog(Some(Dialog::Slice { fragment: fragment.into(), text: text.into() }))
                }
                Some(Reply::Link(Link { fragment, slice: None })) => {
                    shim::set_address(&fragment, "");
                    Message::CopyLink(fragment)
                }
                Some(Reply::Refused(why)) => Message::toast(Tone::Error, why),
                _ => Message::toast(Tone::Error, "The checker stopped before it had made the link."),
            }
        });
    }

    pub(super) fn copy_link(&mut self, fragment: &str) {
        self.dialog = None;
        let (fragment, address) = (fragment.to_owned(), shim::address_of(fragment));
        self.scope.send_future(async move {
            let done = if JsFuture::from(shim::copy_text(&address)).await.is_ok() {
                "Link copied."
            } else {
                shim::set_address(&fragment, "");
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
}
