//! What scripts and CI rely on: folders, formats, and the commands that change files.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use crate::{BROKEN, Run, assert_has, command, finish, pipe, run};

const VALID: &str = "declare void @f()\n";
const WARNED: &str = "@g = global i8 256\n";
const BITCODE: &[u8] = include_bytes!("../data/twice.bc");

/// For each command that changes files: a text, and what becomes of it.
const CHANGES: [(&str, &str, &str); 2] = [
    ("fmt", "; é\n@g=global  i8 0\n", "; é\n@g = global i8 0\n"),
    ("check --fix", "; é\n@g  = global ptr 0\n", "; é\n@g  = global ptr null\n"),
];

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, content) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), content).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        finish(command(arguments).current_dir(&self.0), "")
    }
}

#[test]
fn a_folder_is_checked_in_the_order_of_its_names() {
    let files = [
        ("src/b/c.ll", BROKEN.as_bytes()),
        ("src/c.BC", BITCODE),
        ("src/a.ll", WARNED.as_bytes()),
        ("src/a.c", b"int"),
    ];
    let folder = Folder::with(&files);
    let run = folder.run("check src");
    assert_eq!((run.status, run.errors.as_str()), (1, ""));
    assert!(run.out.ends_with("\n3 files checked: 1 with errors, 1 warning\n"), "{}", run.out);
    let reports = folder.run("check src --json").out;
    let names = reports.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["file"].take());
    let names: Vec<_> = names.map(|name| name.as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(names, ["src/a.ll", "src/b/c.ll", "src/c.BC"]);
}

#[test]
fn a_folder_with_nothing_to_check_is_no_success() {
    let run = Folder::with(&[("a.txt", VALID)]).run("check .");
    assert_eq!(run.status, 2);
    assert_has(&run.errors, "has no file that ends in .ll");
}

#[test]
fn warnings_can_be_denied_and_allowed_but_errors_always_count() {
    let status = |arguments, input| pipe(arguments, input).status;
    assert_eq!([status("check -", WARNED), status("check - --deny-warnings", WARNED)], [0, 1]);
    let allowed = pipe("check - --deny-warnings --allow integer-wraps", WARNED);
    assert!(allowed.status == 0 && !allowed.out.contains("warning"), "{}", allowed.out);
    assert_eq!(status("check - --allow undefined-local", BROKEN), 1);
    let misspelt = run("check twice.ll --allow integer-wrap");
    assert_eq!(misspelt.status, 2);
    assert_has(&misspelt.errors, "did you mean `integer-wraps`?");
}

#[test]
fn each_format_gives_the_place() {
    let folder = Folder::with(&[("a,b%.ll", BROKEN), ("valid.ll", VALID)]);
    let lines = |format| {
        Vec::from_iter(folder.run(&format!("check a,b%.ll valid.ll --format {format}")).out.lines().map(str::to_owned))
    };
    let ([short], [github], [sarif]) = (&lines("short")[..], &lines("github")[..], &lines("sarif")[..]) else {
        panic!("each format has one line for one error");
    };
    assert!(short.starts_with("a,b%.ll:2:11: error[undefined-local]: "), "{short}");
    assert_has(github, "::error file=a%2Cb%25.ll,line=2,col=11,endColumn=13,title=undefined-local::");
    assert_has(github, "`%25x`");
    let log: serde_json::Value = serde_json::from_str(sarif).unwrap();
    let region = json!({ "startLine": 2, "startColumn": 11, "endLine": 2, "endColumn": 13 });
    let place = json!({ "artifactLocation": { "uri": "a%2Cb%25.ll" }, "region": region });
    assert_eq!(log["runs"][0]["results"][0]["locations"][0]["physicalLocation"], place);
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][0]["id"], "undefined-local");
}

#[test]
fn a_name_stays_text_in_each_format() {
    let input = "@p = global ptr @\"\n::error::\x1b[2J {0} [a](b)\"";
    let input = input.replace('\n', "\\0A");
    for format in ["short", "github", "sarif"] {
        let out = pipe(&format!("check - --format {format}"), &input).out;
        assert!(out.contains("[2J") && !out.trim_end().contains(char::is_control), "{out:?}");
    }
    let log = pipe("check - --format sarif", &input).json();
    assert_has(log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap(), r"{{0}} \[a\](b)");
}

#[test]
fn fix_goes_on_until_only_doubtful_faults_are_left() {
    let text = |string, zero| format!("@s = constant {string}\n@z = global float {zero}\n{BROKEN}");
    let folder = Folder::with(&[("a.ll", text(r#"[5 x i8] c“a\nb\n”"#, "0").as_bytes()), ("a.bc", BITCODE)]);
    let run = folder.run("check --fix --format short .");
    assert_eq!(String::from_utf8(folder.read("a.ll")).unwrap(), text(r#"[5 x i8] c"a\0Ab\0A\00""#, "0.0"));
    assert_eq!((run.status, run.out.lines().count(), &*folder.read("a.bc")), (1, 1, BITCODE));
    assert_has(&run.errors, "a.ll: 4 repairs made");
    assert_eq!(crate::run("check --fix -").status, 2);
}

#[test]
fn a_changed_file_keeps_its_encoding_and_line_ends() {
    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
    }
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for (command, before, after) in CHANGES {
        for save in ways {
            let folder = Folder::with(&[("a.ll", save(before))]);
            assert_eq!((folder.run(&format!("{command} a.ll")).status, folder.read("a.ll")), (0, save(after)));
            assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
        }
        let latin1: Vec<_> = before.chars().map(|character| character as u8).collect();
        let folder = Folder::with(&[("a.ll", &latin1)]);
        let run = folder.run(&format!("{command} a.ll"));
        assert_eq!((run.status, folder.read("a.ll")), (2, latin1));
        assert_has(&run.errors, "not UTF-8");
    }
}

#[cfg(unix)]
#[test]
fn a_changed_file_keeps_its_permissions_and_symbolic_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for (command, before, after) in CHANGES {
        let folder = Folder::with(&[("real/a.ll", before), ("locked.ll", before)]);
        symlink("real/a.ll", folder.path("link.ll")).unwrap();
        for (name, mode) in [("real/a.ll", 0o750), ("locked.ll", 0o444)] {
            fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
        }
        let run = folder.run(&format!("{command} locked.ll link.ll"));
        assert_eq!((run.status, folder.read("locked.ll"), folder.read("real/a.ll")), (2, before.into(), after.into()));
        assert_has(&run.errors, "cannot write locked.ll: it is read-only");
        assert!(folder.path("link.ll").is_symlink());
        assert_eq!(fs::metadata(folder.path("real/a.ll")).unwrap().permissions().mode() & 0o777, 0o750);
    }
}

#[test]
fn fmt_checks_filters_and_leaves_alone_what_it_cannot_read() {
    let [(_, before, after), _] = CHANGES;
    let unreadable = "define  void @f( {";
    let folder = Folder::with(&[("a.ll", before), ("b.ll", after), ("c.ll", unreadable)]);
    let checked = folder.run("fmt --check a.ll b.ll");
    assert_eq!((checked.status, checked.out.as_str(), folder.read("a.ll")), (1, "a.ll: not laid out\n", before.into()));
    let all = folder.run("fmt .");
    assert_eq!((all.status, folder.read("a.ll"), folder.read("c.ll")), (1, after.into(), unreadable.into()));
    assert_has(&all.errors, "c.ll is left as it is");
    assert_eq!(folder.run("fmt --check a.ll b.ll").status, 0);
    assert_eq!([pipe("fmt -", before).out, pipe("fmt -", unreadable).out], [after, unreadable]);
}

#[test]
fn print_finds_a_function_by_any_of_its_names() {
    let function = "define void @_ZN2io4readEi(i32 %n) {\n  ret void\n}\n";
    let module = format!("declare void @write()\n{function}");
    for name in ["_ZN2io4readEi", "@_ZN2io4readEi", "io::read(int)", "io::read", "read"] {
        assert_eq!(pipe(&format!("print - --function {name}"), &module).out, function, "{name}");
    }
    assert!(run("print two.a --function other").out.starts_with("; Module 2: other.bc\ndefine"));
    let missing = pipe("print - --function writ", &module);
    assert_eq!((missing.status, missing.out.as_str()), (2, ""));
    assert_has(&missing.errors, "has no function `writ`; did you mean");
}
