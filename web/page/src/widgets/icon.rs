//! Line icons on a 16 by 16 grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Bin,
    Book,
    Check,
    Chip,
    Close,
    Drafts,
    Error,
    File,
    Fit,
    Fix,
    Graph,
    Help,
    Link,
    Lock,
    Minus,
    Note,
    Open,
    Pen,
    Play,
    Plus,
    Save,
    Search,
    Spinner,
    Stop,
    Theme,
    Warning,
}

const RING: &str = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13z";

impl Icon {
    fn paths(self) -> [&'static str; 2] {
        match self {
            Self::Bin => ["M2.5 4h11M6 4V2h4v2", "m4 4 .6 10h6.8L12 4"],
            Self::Book => {
                ["M8 4C6.5 2.7 4 2.5 1.5 3v9.5c2.5-.5 5-.3 6.5 1 1.5-1.3 4-1.5 6.5-1V3C12 2.5 9.5 2.7 8 4z", "M8 4v9.5"]
            }
            Self::Check => [RING, "m5.2 8.2 2 2 3.6-4.2"],
            Self::Chip => ["M4 4h8v8H4z", "M6.5 1.5V4m3-2.5V4m-3 8v2.5m3-2.5v2.5m-8-8H4m-2.5 3H4m8-3h2.5m-2.5 3h2.5"],
            Self::Close => ["m4 4 8 8", "m12 4-8 8"],
            Self::Drafts => ["M5 1.5h8.5V12H5z", "M2.5 4v10.5H11M7.5 5H11M7.5 8H11"],
            Self::Error => [RING, "m5.8 5.8 4.4 4.4m0-4.4-4.4 4.4"],
            Self::File => ["M3 1.5h6l4 4v9H3z", "M9 1.5v4h4"],
            Self::Fit => ["M2 6V2h4m4 0h4v4", "M14 10v4h-4m-4 0H2v-4"],
            Self::Fix => ["M9 1.5 3 9h4.5L7 14.5 13 7H8.5z", ""],
            Self::Graph => ["M5.5 1.5h5v4h-5zm-4 9h5v4h-5zm8 0h5v4h-5z", "M8 5.5V8m-4 2.5V8h8v2.5"],
            Self::Help => [RING, "M6.2 6.3a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.7-.9 1.2m0 2.2v.1"],
            Self::Link => [
                "M6.8 9.2a3 3 0 0 0 4.2 0l2.3-2.3a3 3 0 0 0-4.2-4.2l-.8.8",
                "M9.2 6.8a3 3 0 0 0-4.2 0L2.7 9.1a3 3 0 0 0 4.2 4.2l.8-.8",
            ],
            Self::Lock => ["M3.5 7h9v7h-9z", "M5.5 7V4.5a2.5 2.5 0 0 1 5 0V7"],
            Self::Minus => ["M3 8h10", ""],
            Self::Note => [RING, "M8 7.5v3.7M8 5v.1"],
            Self::Open => ["M1.5 13V3H6l1.5 2H13v2.5", "m1.5 13 2-5.5h11l-2 5.5z"],
            Self::Pen => ["m11 2 3 3-8.5 8.5L2 14l.5-3.5z", "m9 4 3 3"],
            Self::Play => ["M4.5 2.5v11l9-5.5z", ""],
            Self::Plus => ["M3 8h10", "M8 3v10"],
            Self::Save => ["M8 2v8M4.7 7 8 10.3 11.3 7", "M2.5 11v2.5h11V11"],
            Self::Search => ["M7 2.3a4.7 4.7 0 1 0 0 9.4 4.7 4.7 0 1 0 0-9.4z", "M10.5 10.5 14 14"],
            Self::Spinner => ["M8 1.5A6.5 6.5 0 1 1 1.5 8", ""],
            Self::Stop => ["M3.5 3.5h9v9h-9z", ""],
            Self::Theme => ["M13.8 9.5A6.1 6.1 0 1 1 6.5 2.2a5.2 5.2 0 0 0 7.3 7.3z", ""],
            Self::Warning => ["M8 2 1.5 13.5h13z", "M8 6.5v3m0 2v.1"],
        }
    }

    pub fn html(self) -> Html {
        let [first, second] = self.paths();
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={first} /><path d={second} /></svg> }
    }
}
