//! The worker's state: one document and its analysis, kept in step with the editor.

use std::ops::Range;
use std::string::FromUtf8Error;

use irlens_core::permalink::Permalink;
use irlens_core::{Analysis, Format, Options, Span, analyze};

use crate::answers::answer;
use crate::offsets::{Index, Offsets};
use crate::protocol::{Cover, Link, Reply, Report, Request, Settings};
use crate::report::report;

/// Chromium refuses an address of over 2 MiB.
const MAX_FRAGMENT_BYTES: usize = 2_000_000;

#[derive(Default)]
pub struct Session {
    /// The file that was opened, until it is edited, if it is not just `text`.
    file: Option<Vec<u8>>,
    /// Exactly what the editor holds.
    text: String,
    analysed: Option<(Analysis, Index)>,
}

impl Session {
    /// Returns the reply and its attachment.
    pub fn handle(&mut self, request: Request, attachment: Vec<u8>) -> (Reply, Vec<u8>) {
        let reply = match request {
            Request::Open(settings) => {
                let report = self.open(attachment, settings);
                let text = if report.verbatim { Vec::new() } else { self.text.clone().into_bytes() };
                return (Reply::Report(report), text);
            }
            Request::Edit(range, settings) => {
                Reply::Report(self.edit(range, &String::from_utf8_lossy(&attachment), settings))
            }
            Request::ReadLink(fragment) => return read_link(&fragment),
            Request::MakeLink(cover, problem) => self.make_link(cover, problem),
            Request::Ask(question) => self
                .current()
                .and_then(|(analysis, offsets)| answer(analysis, offsets, question))
                .unwrap_or(Reply::Nothing),
        };
        (reply, Vec::new())
    }

    fn current(&self) -> Option<(&Analysis, Offsets<'_>)> {
        self.analysed.as_ref().map(|(analysis, index)| (analysis, Offsets { text: &self.text, index }))
    }

    fn input(&self) -> &[u8] {
        self.file.as_deref().unwrap_or(self.text.as_bytes())
    }

    fn open(&mut self, file: Vec<u8>, settings: Settings) -> Report {
        *self = Self::default();
        let analysis = analyze_with(&file, settings);
        let text = analysis.text();
        let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
        // The editor knows only "\n". In a listing, a carriage return can only be inside a string.
        if !is_binary(&analysis) && has_returns {
            return self.edit(None, &text.replace("\r\n", "\n").replace('\r', "\n"), settings);
        }
        match String::from_utf8(file) {
            // All that decoding does to UTF-8 is to drop a byte order mark.
            Ok(file) if !is_binary(&analysis) && file.len() == text.len() => self.text = file,
            file => {
                self.text = text.replace('\r', " ");
                self.file = Some(file.map_or_else(FromUtf8Error::into_bytes, String::into_bytes));
            }
        }
        Report { verbatim: self.file.is_none(), ..self.adopt(analysis) }
    }

    fn edit(&mut self, range: Option<Range<u32>>, inserted: &str, settings: Settings) -> Report {
        let span = range.zip(self.current()).map(|(range, (_, offsets))| offsets.span(range));
        let span = span.map_or(0..self.text.len(), Span::range);
        if !span.is_empty() || !inserted.is_empty() {
            self.text.replace_range(span, inserted);
            self.file = None;
        }
        // Freed first, so that the new analysis takes its memory.
        self.analysed = None;
        self.adopt(analyze_with(self.input(), settings))
    }

    fn adopt(&mut self, analysis: Analysis) -> Report {
        let index = Index::new(&self.text);
        let report = report(&analysis, Offsets { text: &self.text, index: &index }, self.input().len());
        self.analysed = Some((analysis, index));
        report
    }

    fn make_link(&self, Cover { name, settings, tab }: Cover, problem: Option<u32>) -> Reply {
        let slice = match problem.map(|index| self.current()?.0.slice(index as usize)) {
            Some(None) => return Reply::Refused("This problem could not be cut out of its module.".to_owned()),
            slice => slice.flatten(),
        };
        let mut link = Permalink::new(slice.as_ref().map_or(self.input(), String::as_bytes));
        (link.llvm, link.fragment, link.tab) = (settings.llvm, settings.fragment, tab);
        if slice.is_none() {
            (link.name, link.module) = (name, self.current().map_or(0, |(analysis, _)| analysis.member() as u32));
        }
        let fragment = link.encode();
        if fragment.len() > MAX_FRAGMENT_BYTES {
            let why =
                "This input is too large for a browser's address bar. Send the file, or link to one problem in it.";
            return Reply::Refused(why.to_owned());
        }
        Reply::Link(Link { fragment, slice })
    }
}

pub fn is_binary(analysis: &Analysis) -> bool {
    !matches!(analysis.format(), Format::Text | Format::SpirvText)
}

fn analyze_with(input: &[u8], Settings { llvm, fragment, module }: Settings) -> Analysis {
    let mut options = Options::default();
    (options.llvm, options.fragment, options.member) = (llvm, fragment, module.unwrap_or(0) as usize);
    let mut analysis = analyze(input, options);
    if module.is_none()
        && let Some(broken) = analysis.first_broken_member()
    {
        analysis.select(broken);
    }
    analysis
}

fn read_link(fragment: &str) -> (Reply, Vec<u8>) {
    match Permalink::decode(fragment) {
        Ok(Permalink { input, name, llvm, fragment, module, tab, .. }) => {
            (Reply::Cover(Cover { name, settings: Settings { llvm, fragment, module: Some(module) }, tab }), input)
        }
        Err(error) => (Reply::Refused(error.to_string()), Vec::new()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report_of(session: &mut Session, request: Request, attachment: &[u8]) -> Report {
        let (reply, _) = session.handle(request, attachment.to_vec());
        // The page gets it through postcard, which cannot carry everything that serde can describe.
        match postcard::from_bytes(&postcard::to_allocvec(&reply).unwrap()).unwrap() {
            Reply::Report(report) => report,
            other => panic!("expected a report, got {other:?}"),
        }
    }

    #[test]
    fn edits_and_problems_count_as_the_editor_does() {
        let mut session = Session::default();
        let file = "; 😀\r\ndefine i8 @f() {\r\n  ret i8 %x\r\n}\r\n";
        let report = report_of(&mut session, Request::Open(Settings::default()), file.as_bytes());
        let range = report.problems[0].place.clone().unwrap().range;
        assert_eq!(range, 31..33);

        let report = report_of(&mut session, Request::Edit(Some(range), Settings::default()), b"7");
        assert_eq!((report.errors, session.text.as_str()), (0, "; 😀\ndefine i8 @f() {\n  ret i8 7\n}\n"));
    }

    #[test]
    fn a_binary_stays_binary_until_it_is_edited() {
        let mut session = Session::default();
        let settings = Settings::default();
        assert!(
            report_of(&mut session, Request::Open(settings), include_bytes!("../../static/examples/physics.bc")).binary
        );
        assert!(
            report_of(&mut session, Request::Edit(Some(0..0), Settings { llvm: Some(22), ..settings }), b"").binary
        );
        assert!(!report_of(&mut session, Request::Edit(Some(0..0), settings), b"\n").binary);
    }
}
