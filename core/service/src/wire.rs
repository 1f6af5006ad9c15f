//! Serves a request whose type is known only once it has arrived.

use irlens_core::permalink::Permalink;
use serde::{Serialize, Serializer};

use crate::Service;
use crate::protocol::ask::{AnyQuestion, for_each_question};
use crate::protocol::run::Call;
use crate::protocol::{AnyRequest, Cover, DocumentId, Linked, ReadLink, Refusal, Revision, Settings};

impl Service {
    /// Writes a request's outcome to `out`, and hands the reply's attachment, if it has one, to `attach`.
    pub fn serve<S: Serializer>(
        &mut self,
        (id, revision): (DocumentId, Revision),
        (request, attachment): (AnyRequest, Vec<u8>),
        out: S,
        attach: impl FnOnce(&[u8]),
    ) -> Result<S::Ok, S::Error> {
        match request {
            AnyRequest::Open(open) => {
                let outcome = self.open(id, revision, open, attachment);
                if outcome.as_ref().is_ok_and(|opened| !opened.verbatim) {
                    attach(self.text(id).unwrap_or_default().as_bytes());
                }
                outcome.serialize(out)
            }
            AnyRequest::Edit(edit) => {
                let text = String::from_utf8_lossy(&attachment).into_owned();
                drop(attachment);
                self.edit(id, revision, edit, text).serialize(out)
            }
            AnyRequest::ReadLink(request) => Ok::<_, Refusal>(read_link(&request, attach)).serialize(out),
            AnyRequest::Pin(pin) => {
                self.pin(pin, attachment);
                Ok::<_, Refusal>(()).serialize(out)
            }
            AnyRequest::Ask(question) => {
                macro_rules! dispatch {
                    ($($(#[$doc:meta])* $name:ident $fields:tt -> $reply:ty;)*) => {
                        match question {
                            $(AnyQuestion::$name(question) => self.ask(id, revision, question).serialize(out),)*
                        }
                    };
                }
                for_each_question!(dispatch)
            }
            // A constant, so that a lean build links no interpreter.
            _ if const { !cfg!(feature = "full") } => Err::<(), _>(Refusal::LeftOut).serialize(out),
            AnyRequest::Start(start) => self.start(id, start).serialize(out),
            AnyRequest::Advance(advance) => self.session().map(|session| session.advance(advance)).serialize(out),
            AnyRequest::Look(look) => self.session().map(|session| session.look(look)).serialize(out),
            AnyRequest::Path(path) => self.session().map(|session| session.path(path)).serialize(out),
        }
    }
}

fn read_link(request: &ReadLink, attach: impl FnOnce(&[u8])) -> Result<Linked, String> {
    let Permalink { input, name, llvm, fragment, env, module, tab, entry, arguments, before, .. } =
        Permalink::decode(&request.fragment).map_err(|error| error.to_string())?;
    attach(&[before.as_ref().map_or(&[][..], |(_, file)| file), &input].concat());
    let cover = Cover {
        name,
        settings: Settings { llvm, fragment, env, module: Some(module) },
        tab,
        call: Call { entry, arguments },
    };
    Ok(Linked { cover, baseline: before.map(|(name, file)| (name, file.len() as u32)) })
}
