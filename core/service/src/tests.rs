use std::ops::Range;

use crate::Service;
use crate::protocol::{DocumentId, Edit, Open, Opened, Refusal, Report, Revision, Settings, ask};

const ID: DocumentId = DocumentId(0);

/// A client with one document.
#[derive(Default)]
struct Client {
    service: Service,
    revision: Revision,
    settings: Settings,
}

impl Client {
    fn open(&mut self, file: &[u8]) -> Opened {
        self.revision.0 += 1;
        self.service.open(ID, self.revision, Open { settings: self.settings }, file.to_vec()).unwrap()
    }

    fn edit(&mut self, range: Option<Range<u32>>, text: &str) -> Result<Report, Refusal> {
        self.revision.0 += 1;
        self.service.edit(ID, self.revision, Edit { range, settings: self.settings }, text.to_owned())
    }

    fn text(&self) -> &str {
        self.service.text(ID).unwrap()
    }
}

#[test]
fn edits_and_problems_count_as_the_editor_does() {
    let mut client = Client::default();
    let opened = client.open("; 😀\r\ndefine i8 @f() {\r\n  ret i8 %x\r\n}\r\n".as_bytes());
    let range = opened.report.problems[0].place.clone().unwrap().range;
    assert_eq!((opened.verbatim, &range), (false, &(31..33)));

    assert_eq!(client.edit(Some(range), "7").unwrap().errors, 0);
    assert_eq!(client.text(), "; 😀\ndefine i8 @f() {\n  ret i8 7\n}\n");
    assert!(client.open(b"declare void @f()\n").verbatim);
}

#[test]
fn a_binary_stays_binary_until_it_is_edited() {
    let mut client = Client::default();
    assert!(client.open(include_bytes!("../../../static/examples/physics.bc")).report.binary);
    client.settings.llvm = Some(22);
    assert!(client.edit(Some(0..0), "").unwrap().binary);
    assert!(!client.edit(Some(0..0), "\n").unwrap().binary);
    assert!(client.text().contains("@planck"));
}

#[test]
fn only_the_revision_that_is_held_is_answered() {
    let mut client = Client::default();
    let summary = |client: &Client, revision| client.service.ask(ID, revision, ask::Summary {});
    assert_eq!(summary(&client, client.revision).err(), Some(Refusal::NotOpen));
    assert_eq!(client.edit(Some(0..0), "x"), Err(Refusal::NotOpen));

    client.edit(None, "declare void @f()\n").unwrap();
    let old = client.revision;
    client.edit(Some(0..0), "declare void @g()\n").unwrap();
    assert_eq!(summary(&client, old).err(), Some(Refusal::Stale));
    assert_eq!(summary(&client, client.revision).unwrap().unwrap().declarations, 2);
}

#[test]
fn typed_text_that_looks_like_another_format_keeps_its_offsets() {
    for start in ["DXBC", "\u{feff}", "!<arch>\n"] {
        let mut client = Client::default();
        let text = format!("{start}declare void @f()\n");
        client.edit(None, &text[start.len()..]).unwrap();
        if client.edit(Some(0..0), start) == Err(Refusal::NotOpen) {
            client.edit(None, &text).unwrap();
        }
        assert_eq!(client.text(), text);
        let report = client.edit(Some(0..start.chars().count() as u32), "").unwrap();
        assert_eq!((report.errors, client.text()), (0, "declare void @f()\n"));
    }
}

#[test]
fn documents_are_apart() {
    let mut client = Client::default();
    client.edit(None, "; first").unwrap();
    let other = Edit { range: None, settings: Settings::default() };
    client.service.edit(DocumentId(1), Revision(9), other, "; second".to_owned()).unwrap();
    client.service.close(DocumentId(1));
    assert_eq!((client.text(), client.service.text(DocumentId(1))), ("; first", None));
}
