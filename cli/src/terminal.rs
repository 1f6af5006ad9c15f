//! Writing to a terminal, a file or a pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
pub use irlens_report::text::{is_unsafe, plain};
use serde::Serialize;
use terminal_size::terminal_size;

use crate::Outcome;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::BrightRed.on_default().bold();

const DEFAULT_WIDTH: usize = 160;

/// A stream that gets colour only where it is asked for, so that a large listing passes through untouched.
pub struct Output {
    sink: Sink,
    pub has_color: bool,
    /// How many columns a table or an excerpt may take.
    pub width: usize,
}

enum Sink {
    Stream { writer: BufWriter<Box<dyn Write>>, is_terminal: bool },
    Memory(Vec<u8>),
}

/// What another thread has to know of an output in order to write for it.
#[derive(Clone, Copy)]
pub struct Look {
    has_color: bool,
    width: usize,
}

impl Output {
    /// Keeps what is written, for an output with this look.
    pub fn memory(Look { has_color, width }: Look) -> Self {
        Self { sink: Sink::Memory(Vec::new()), has_color, width }
    }

    /// What was kept.
    pub fn into_bytes(self) -> Vec<u8> {
        if let Sink::Memory(bytes) = self.sink { bytes } else { Vec::new() }
    }

    pub fn look(&self) -> Look {
        Look { has_color: self.has_color, width: self.width }
    }

    pub fn stdout() -> Self {
        Self::new(io::stdout().lock())
    }

    pub fn stderr() -> Self {
        Self::new(io::stderr().lock())
    }

    fn new(stream: impl RawStream + AsLockedWrite + 'static) -> Self {
        let has_color = AutoStream::choice(&stream) != ColorChoice::Never;
        let terminal = || stream.is_terminal().then(terminal_size).flatten().map(|(width, _)| width.0.into());
        let asked =
            std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).filter(|&columns| columns > 0);
        let width = asked.or_else(terminal).unwrap_or(DEFAULT_WIDTH);
        let choice = if has_color { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let is_terminal = stream.is_terminal();
        let writer = BufWriter::with_capacity(1 << 16, Box::new(AutoStream::new(stream, choice)) as Box<dyn Write>);
        Self { sink: Sink::Stream { writer, is_terminal }, has_color, width }
    }

    /// Keeps something that goes to standard error in its place among the output. It is done even if that is closed.
    pub fn flush_before(&mut self, remark: impl FnOnce()) -> io::Result<()> {
        let flushed = self.flush();
        remark();
        flushed
    }

    /// A pipe gets the very bytes, and a terminal only text.
    pub fn write_file(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self.sink {
            Sink::Stream { is_terminal: true, .. } => {
                self.write_all(plain_lines(&String::from_utf8_lossy(bytes)).as_bytes())
            }
            _ => self.write_all(bytes),
        }
    }

    pub fn heading(&mut self, text: &str) -> io::Result<()> {
        writeln!(self, "{}", self.paint(BOLD, plain(text)))
    }

    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.has_color { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// One line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *self, EscapeControls))?;
        writeln!(self)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::Stream { writer, .. } => writer.write(bytes),
            Sink::Memory(kept) => kept.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Sink::Stream { writer, .. } = &mut self.sink { writer.flush() } else { Ok(()) }
    }
}

/// JSON need only escape the controls below U+0020, but terminals obey others too.
struct EscapeControls;

impl serde_json::ser::Formatter for EscapeControls {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, mut rest: &str) -> io::Result<()> {
        while let Some((at, control)) = rest.char_indices().find(|(_, character)| character.is_control()) {
            write!(writer, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
            rest = &rest[at + control.len_utf8()..];
        }
        writer.write_all(rest.as_bytes())
    }
}

/// Lines of text from the input, fit for a terminal.
pub fn plain_lines(text: &str) -> Cow<'_, str> {
    let is_suspect = |byte: u8| (byte < b' ' && byte != b'\n') || byte >= 0x7F;
    if !text.bytes().any(is_suspect) {
        return text.into();
    }
    text.replace("\r\n", "\n")
        .replace(|character| is_unsafe(character) && !matches!(character, '\n' | '\t'), "\u{FFFD}")
        .into()
}

/// Says on standard error why the command cannot go on.
pub fn fail(message: impl Display) -> Outcome {
    // There is nowhere left to report that standard error is closed.
    _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
    Outcome::Failed
}

/// `1 error` or `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
