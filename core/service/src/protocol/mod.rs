//! What a client and the service say to each other.
//!
//! Each request is a type that names the type of its reply. A document's bytes travel beside them, as an
//! *attachment*, so that they never enter the page's memory.
//!
//! A *span* counts UTF-8 bytes, as the core does; a client only ever hands one back. A *range* or *cursor* counts
//! UTF-16 units, as editors do.

pub mod ask;
pub mod compare;
pub mod editing;
mod replies;
pub mod run;

use std::ops::{Range, RangeInclusive};

pub use irlens_core::permalink::CHAT_LIMIT;
pub use irlens_core::spirv::Environment;
pub use irlens_core::{MAX_INPUT_BYTES, Severity, Span};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::compare::Pin;
pub use self::replies::*;
use self::run::{Advance, Call, Look, Path, Start};

/// The core's views, which travel as they are.
pub mod view {
    pub use irlens_core::view::{
        BitField, Details, Entry, Graph, GraphEdge, GraphKind, GraphNode, LISTED_USES, MemoryLayout, MemoryPart,
        Origin, Row, Rows, Section, Summary, Symbol, TreeState, View,
    };
}

/// The core's description of a shader.
pub mod shader {
    pub use irlens_core::dxil::{Block, Cell, Field, LayoutMember, LayoutPiece, LayoutRow, Section, Slot};
}

/// The releases of LLVM that can judge.
pub const RELEASES: RangeInclusive<u8> = irlens_core::versions::releases();

/// A state of a document and its settings. The client numbers them, and every request says which one it means.
///
/// This is the one guard against stale answers: the service answers only about the revision that it holds, and a
/// client drops each reply about a revision that it has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision(pub u32);

/// One of the open documents. The client numbers them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DocumentId(pub u32);

pub trait Request: Into<AnyRequest> {
    type Reply: Serialize + DeserializeOwned;
}

/// A request as it travels. Its reply travels as a `Result` of its [`Request::Reply`] or a [`Refusal`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnyRequest {
    Open(Open),
    Edit(Edit),
    ReadLink(ReadLink),
    Pin(Pin),
    Start(Start),
    Advance(Advance),
    Look(Look),
    Path(Path),
    Ask(ask::AnyQuestion),
}

/// Why a request has no reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The service holds another revision of the document.
    Stale,
    /// The service does not hold the document. Send it whole.
    NotOpen,
    /// The input or the request needs the feature `full`, which this build lacks.
    LeftOut,
}

/// Analyses the attached file. The reply's attachment is the text for the editor, unless [`Opened::verbatim`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open {
    pub settings: Settings,
}

/// Puts the attached text in place of a range, or with none of everything, and analyses the result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Option<Range<u32>>,
    pub settings: Settings,
}

/// Decodes a permalink, or says in a sentence why not. The reply's attachment is the link's older version, if
/// it has one, and then its input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadLink {
    pub fragment: String,
}

macro_rules! replies {
    ($($request:ident -> $reply:ty;)*) => {$(
        impl Request for $request {
            type Reply = $reply;
        }

        impl From<$request> for AnyRequest {
            fn from(request: $request) -> Self {
                Self::$request(request)
            }
        }
    )*};
}

replies! {
    Open -> Opened;
    Edit -> Report;
    ReadLink -> Result<Linked, String>;
    Pin -> ();
    Start -> Result<run::Progress, String>;
    Advance -> run::Progress;
    Look -> run::Scene;
    Path -> Vec<run::Edge>;
}

/// What the user has chosen about how the input is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub llvm: Option<u8>,
    pub fragment: bool,
    pub env: Option<Environment>,
    /// With none, the first that has an error, or else the first.
    pub module: Option<u32>,
}

impl Settings {
    /// The release that was chosen, if irlens knows it. A link or a draft may name any.
    pub fn known_llvm(self) -> Option<u8> {
        self.llvm.filter(|release| RELEASES.contains(release))
    }
}

/// All that a link or a draft keeps beside the input. Drafts store it under these names, so they never change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    pub name: String,
    pub settings: Settings,
    pub tab: String,
    #[serde(default)]
    pub call: Call,
}

/// What the user is looking at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    Cursor(u32),
    Origin(view::Origin),
}

/// The origin of something that is known only by its span.
pub fn origin_of(span: Span) -> view::Origin {
    let mut origin = view::Origin::default();
    origin.span = Some(span);
    origin
}
