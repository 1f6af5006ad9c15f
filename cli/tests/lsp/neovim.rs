//! A real editor as the client.

use std::process::Command;

#[test]
#[ignore = "needs Neovim; `cargo xtask test` runs it"]
fn neovim_opens_a_file_sees_its_error_edits_and_renames() {
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "-i", "NONE", "-S", "neovim.lua"]);
    neovim.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lsp")).env("IRLENS", env!("CARGO_BIN_EXE_irlens"));
    for folder in ["XDG_CACHE_HOME", "XDG_STATE_HOME"] {
        neovim.env(folder, env!("CARGO_TARGET_TMPDIR"));
    }
    let output = neovim.output().expect("this test needs Neovim, as `nvim`");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected = "2:11 undefined-local\ndefine i32 @f(i32 %count) {\n  ret i32 %count\n}\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}
