//! Links that carry an input and its settings in the fragment of a URL.
//!
//! A link must open for ever: `docs/permalinks.md` specifies the format, and a change to it takes a new version.

use std::fmt;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use irlens_base::limits::MAX_INPUT_BYTES;

/// The length of URL past which common chat tools cut or refuse a message.
pub const CHAT_LIMIT: usize = 2000;

/// The length of URL past which Firefox opens nothing. Other browsers take more.
pub const BROWSER_LIMIT: usize = 1 << 20;

/// A link to one input is still written in format 1, which every copy of the page opens.
const VERSION: u32 = 2;
const MAX_HEADER_BYTES: usize = 4096;
const MAX_SETTING_CHARS: usize = 255;

/// Lenient about its last character, so that a link cut anywhere still reaches the inflater, which can tell.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// What a link holds.
///
/// ```
/// use irlens_core::permalink::Permalink;
///
/// let mut link = Permalink::new("@answer = constant i32 42\n");
/// link.llvm = Some(18);
/// assert_eq!(Permalink::decode(&link.encode()), Ok(link));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Permalink {
    /// The text or binary input.
    pub input: Vec<u8>,
    /// The file name to show, or empty.
    pub name: String,
    /// The LLVM release to judge by; `None` infers it.
    pub llvm: Option<u8>,
    /// Whether the input is an excerpt.
    pub fragment: bool,
    /// The API whose rules SPIR-V is held to as well.
    pub env: Option<crate::spirv::Environment>,
    /// Which of a container's modules to show, from 0.
    pub module: u32,
    /// The page's open tab in lower case, such as `constants`, or empty.
    pub tab: String,
    /// The function that the Run tab offers to run, or empty.
    pub entry: String,
    /// Its arguments. If they do not fit a header, or one has a line break, the link holds no entry and none of them.
    pub arguments: Vec<String>,
    /// An older version that the input is compared with: its file name and its content.
    pub before: Option<(String, Vec<u8>)>,
}

/// Why a link cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// The fragment does not start with a format version.
    NotALink,
    /// The link has a format version that this release does not know.
    UnknownVersion(u32),
    /// The link's end is missing.
    CutOff,
    /// The link does not decode, or fails its checksum.
    Damaged,
    /// The link inflates to more than the input limit.
    TooLarge,
}

impl Permalink {
    /// A link to `input` with default settings.
    pub fn new(input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into(), ..Self::default() }
    }

    /// The URL fragment, without its `#`.
    pub fn encode(&self) -> String {
        let (version, before) = self.before.as_ref().map_or((1, &[][..]), |(_, content)| (2, content));
        let payload = [self.header().as_bytes(), before, &self.input].concat();
        // The best level takes several times as long, for a gain that only matters to links short enough to send.
        let level = if payload.len() < 1 << 20 { 10 } else { 3 };
        let mut fragment = format!("v{version}.");
        BASE64.encode_string(miniz_oxide::deflate::compress_to_vec_zlib(&payload, level), &mut fragment);
        fragment
    }

    /// Reads a URL fragment, with or without its `#`. What it has taken along from the prose around it is ignored.
    pub fn decode(fragment: &str) -> Result<Self, LinkError> {
        Self::decode_within(fragment, MAX_INPUT_BYTES)
    }

    fn decode_within(fragment: &str, limit: usize) -> Result<Self, LinkError> {
        let versioned = fragment.trim_start_matches('#').strip_prefix('v').ok_or(LinkError::NotALink)?;
        let (version, data) = versioned.split_once('.').unwrap_or((versioned, ""));
        match version.parse().map_err(|_| LinkError::NotALink)? {
            1..=VERSION => {}
            other => return Err(LinkError::UnknownVersion(other)),
        }
        let is_digit = |character: char| character.is_ascii_alphanumeric() || matches!(character, '-' | '_');
        let (data, rest) = data.split_at(data.find(|character| !is_digit(character)).unwrap_or(data.len()));
        let ends_early = if rest.contains(is_digit) { LinkError::Damaged } else { LinkError::CutOff };
        // A lone last character holds no whole byte.
        let data = &data.as_bytes()[..data.len() - usize::from(data.len() % 4 == 1)];
        let deflated = BASE64.decode(data).map_err(|_| LinkError::Damaged)?;
        let payload =
            decompress_to_vec_zlib_with_limit(&deflated, limit + MAX_HEADER_BYTES).map_err(|e| match e.status {
                TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => ends_early,
                TINFLStatus::HasMoreOutput => LinkError::TooLarge,
                _ => LinkError::Damaged,
            })?;
        let link = Self::from_payload(payload).ok_or(LinkError::Damaged)?;
        if link.input.len() > limit { Err(LinkError::TooLarge) } else { Ok(link) }
    }

    /// A `key=value` line for each setting that is not the default, then an empty line.
    fn header(&self) -> String {
        let settings = [
            ("name", Some(self.name.clone())),
            ("llvm", self.llvm.map(|release| release.to_string())),
            ("fragment", self.fragment.then(|| "1".to_owned())),
            ("env", self.env.map(|env| env.to_string())),
            ("module", (self.module != 0).then(|| self.module.to_string())),
            ("tab", Some(self.tab.clone())),
            ("before-name", self.before.as_ref().map(|(name, _)| name.clone())),
            ("before-bytes", self.before.as_ref().map(|(_, content)| content.len().to_string())),
        ];
        let mut header = String::new();
        for (key, value) in settings {
            let Some(value) = value.filter(|value| !value.is_empty()) else { continue };
            header.extend([key, "="]);
            header.push_str(&showable(&value));
            header.push('\n');
        }
        // Shortened, these would be another call.
        let entry = Some(("entry", &self.entry)).filter(|_| !self.entry.is_empty());
        let call = entry.into_iter().chain(self.arguments.iter().map(|argument| ("arg", argument)));
        let call: Option<String> =
            call.map(|(key, value)| (!value.contains('\n')).then(|| format!("{key}={value}\n"))).collect();
        header.extend(call.filter(|call| header.len() + call.len() < MAX_HEADER_BYTES));
        header + "\n"
    }

    fn from_payload(mut payload: Vec<u8>) -> Option<Self> {
        let mut link = Self::default();
        let (mut start, mut before_name, mut before_bytes) = (0, String::new(), None);
        loop {
            let length = memchr::memchr(b'\n', payload.get(start..payload.len().min(MAX_HEADER_BYTES))?)?;
            let line = str::from_utf8(&payload[start..start + length]).ok()?;
            start += length + 1;
            if line.is_empty() {
                if let Some(bytes) = before_bytes {
                    link.before = Some((before_name, payload[start..].get(..bytes)?.to_vec()));
                    start += bytes;
                }
                payload.drain(..start);
                return Some(Self { input: payload, ..link });
            }
            match line.split_once('=')? {
                ("name", name) => link.name = showable(name),
                ("llvm", release) => link.llvm = Some(release.parse().ok()?),
                ("fragment", flag) => link.fragment = flag == "1",
                ("env", name) => link.env = name.parse().ok(),
                ("module", index) => link.module = index.parse().ok()?,
                ("tab", tab) => link.tab = showable(tab),
                ("before-name", name) => before_name = showable(name),
                ("before-bytes", count) => before_bytes = Some(count.parse::<usize>().ok()?),
                ("entry", name) => link.entry = name.to_owned(),
                ("arg", argument) => link.arguments.push(argument.to_owned()),
                // A setting from a later release: the input is still worth showing.
                _ => {}
            }
        }
    }
}

/// A setting as it is written and as it is read, since a link need not come from irlens.
fn showable(value: &str) -> String {
    value.chars().filter(|character| !character.is_control()).take(MAX_SETTING_CHARS).collect()
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotALink => f.write_str("The part of this address after the # is not an irlens link."),
            Self::UnknownVersion(version) => write!(
                f,
                "This link is in format {version}, and this copy of irlens reads formats up to {VERSION}. Open it in a newer one."
            ),
            Self::CutOff => f.write_str(
                "This link is cut off: its end is missing. Chat and mail tools shorten long links, so ask for the file itself.",
            ),
            Self::Damaged => f.write_str("This link is damaged: some of it changed on the way. Ask for it again."),
            Self::TooLarge => write!(f, "This link holds more than {} MiB, the most that irlens reads.", MAX_INPUT_BYTES >> 20),
        }
    }
}

impl std::error::Error for LinkError {}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn settings_from_another_writer_are_cleaned() {
        let payload = format!("name=a\x1b[2J.ll\ntab={}\n\ninput", "t".repeat(300));
        let link = Permalink::from_payload(payload.into_bytes()).unwrap();
        assert_eq!((link.name.as_str(), link.tab.len()), ("a[2J.ll", MAX_SETTING_CHARS));
    }

    const TEXT: &str = "define i32 @one() {\n  ret i32 1\n}\n";

    /// Links like these are in other people's bug reports. Never change one; only add more.
    #[test]
    fn published_links_still_open() {
        let with_settings = Permalink {
            name: "één.ll".into(),
            llvm: Some(18),
            fragment: true,
            tab: "versions".into(),
            ..Permalink::new(TEXT)
        };
        let binary = Permalink { module: 2, ..Permalink::new(*b"BC\xc0\xde\n\n\0\xff") };
        let samples = [
            ("#v1.eNrjSklNy8xLVcg0NlJwyM9L1dBUqOZSUChKLQELGXLVcgEAtMcJVw", Permalink::new(TEXT)),
            (
                "#v1.eNrLS8xNtT288vDKPL2cHK6cnLJcW0MLrrSixPTc1LwSW0OuksQk27LUouLM_LxiLq6U1LTMvFSFTGMjBYf8vFQNTYVqLgWFotQSsJAhVy0XAMP_Grk",
                with_settings,
            ),
            ("#v1.eNrLzU8pzUm1NeLKSSxJLbItTi0pycxL5-Jycj5wj4uL4T8Av5YLnQ", binary),
        ];
        for (fragment, expected) in samples {
            assert_eq!(Permalink::decode(fragment), Ok(expected));
        }
    }

    #[test]
    fn a_link_cut_anywhere_says_so() {
        let fragment = Permalink::new(TEXT.repeat(3)).encode();
        for end in "v1".len()..fragment.len() {
            assert_eq!(Permalink::decode(&fragment[..end]), Err(LinkError::CutOff), "cut at {end}");
        }
    }

    #[test]
    fn a_changed_character_never_gives_other_content() {
        let link = Permalink::new(TEXT);
        let fragment = link.encode();
        for at in "v1.".len()..fragment.len() {
            let mut changed = fragment.clone();
            changed.replace_range(at..=at, "Q");
            assert!(Permalink::decode(&changed).ok().is_none_or(|read| read == link), "changed at {at}");
        }
        assert_eq!(Permalink::decode("v1.eJz%20é"), Err(LinkError::Damaged));
    }

    #[test]
    fn punctuation_from_prose_does_no_harm() {
        for link in (0..4).map(|length| Permalink::new(&TEXT[length..])) {
            for ending in [".", ")", ").", ",", "!?", "%22", "%3E", "_", "**", "==", "'s"] {
                assert_eq!(Permalink::decode(&(link.encode() + ending)).as_ref(), Ok(&link), "{ending}");
            }
            assert_eq!(Permalink::decode(&format!("{}...", &link.encode()[..20])), Err(LinkError::CutOff));
        }
    }

    #[test]
    fn other_fragments_are_told_apart() {
        assert_eq!(Permalink::decode("#views"), Err(LinkError::NotALink));
        assert_eq!(Permalink::decode("#v3.AAAA"), Err(LinkError::UnknownVersion(3)));
    }

    #[test]
    fn inflation_stops_at_the_limit() {
        let decode = |length| Permalink::decode_within(&Permalink::new(vec![0; length]).encode(), 1000).err();
        assert_eq!([1000, 1001, 100_000].map(decode), [None, Some(LinkError::TooLarge), Some(LinkError::TooLarge)]);
    }

    #[test]
    fn a_name_cannot_add_settings() {
        let link = Permalink { name: "a\nllvm=14".into(), ..Permalink::new(TEXT) };
        assert_eq!(Permalink::decode(&link.encode()), Ok(Permalink { name: "allvm=14".into(), ..link }));
    }

    #[test]
    fn a_call_is_kept_whole_or_not_at_all() {
        let link = |first: &str| Permalink {
            entry: "f".repeat(300),
            arguments: vec![first.into(), String::new(), "c\"a=b\"".into()],
            ..Permalink::new(TEXT)
        };
        assert_eq!(Permalink::decode(&link("i8 1").encode()), Ok(link("i8 1")));
        for unfit in ["1\nllvm=14", &"1".repeat(MAX_HEADER_BYTES)] {
            assert_eq!(Permalink::decode(&link(unfit).encode()), Ok(Permalink::new(TEXT)));
        }
    }

    #[test]
    fn only_a_comparison_takes_format_2() {
        let link = Permalink { before: Some(("old.bc".into(), b"BC\n\n".to_vec())), ..Permalink::new(TEXT) };
        assert!(link.encode().starts_with("v2.") && Permalink::new(TEXT).encode().starts_with("v1."));
        assert_eq!(Permalink::decode(&link.encode()), Ok(link));
        assert_eq!(Permalink::from_payload(b"before-bytes=6\n\nshort".to_vec()), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn round_trips((input, llvm, fragment, module) in any::<(Vec<u8>, Option<u8>, bool, u32)>(), name in r"\PC{0,40}") {
            let link = Permalink { input, name, llvm, fragment, module, tab: "graph".into(), ..Permalink::default() };
            prop_assert_eq!(Permalink::decode(&link.encode()), Ok(link));
        }
    }
}
