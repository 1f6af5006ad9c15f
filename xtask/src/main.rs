//! The project's chores, run as `cargo xtask TASK`.

mod intrinsics;
mod lsp;
mod package;
mod spirv;
mod tools;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGUMENTS]

  serve   Serve the page, and rebuild it on each change (arguments go to `trunk serve`)
  build   Write the whole site to dist/ (--dev: unoptimised, and quicker to build)
  test    Run the Rust tests, build the site, check its size, run the browser tests and try the packages
  e2e     Run the browser tests on dist/ as it is (arguments go to `playwright test`)
  size    Measure what dist/ fetches before its first verdict
  bench   Time the page in dist/ on the files named, beside native LLVM
  lint    Run rustfmt, clippy, prettier, eslint and tsc
  spirv   Regenerate the SPIR-V grammar from a SPIRV-Headers `include/spirv/unified1` folder

  package [KIND...]       Write wheel, vscode, npm and crates to target/packages/ (--dev: less optimised)
  try-packages            Install those outside the checkout, and test them (arguments go to `playwright test`)
  bench-lsp IRLENS FILE   Time edits through that command's language server, beside opening the file
  bench-run FILE...       Time the Run tab in dist/ on the programs named, beside LLVM's interpreter
  intrinsics DUMPS        Regenerate the table of intrinsics, as docs/intrinsics.md describes

Missing tools are installed into a per-user cache.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((task, rest)) = arguments.split_first() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    match run(task, rest) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: &str, arguments: &[String]) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match (task, arguments) {
        ("serve", _) => trunk(&tools::with_trunk(&sh)?, "serve", arguments),
        ("build", []) => build(&sh),
        ("build", [flag]) if flag == "--dev" => trunk(&tools::with_trunk(&sh)?, "build", &["--release=false".into()]),
        ("test", []) => test(&sh),
        ("e2e", _) => playwright(&sh, "e2e", arguments),
        ("package", _) => package::run(&sh, arguments),
        ("try-packages", _) => playwright(&sh, "packages/tests", arguments),
        ("size", []) => script(&sh, "size", &[]),
        ("bench" | "bench-run", [_, ..]) => bench(&sh, task, arguments),
        ("bench-lsp", [command, file]) => lsp::bench(Path::new(command), Path::new(file)),
        ("lint", []) => lint(&sh),
        ("intrinsics", [dumps]) => intrinsics::generate(&sh.current_dir(), Path::new(dumps)),
        ("spirv", [headers]) => spirv::generate(&sh.current_dir(), Path::new(headers)),
        _ => bail!("no such task, or wrong arguments for it\n\n{USAGE}"),
    }
}

fn trunk(sh: &Shell, command: &str, arguments: &[String]) -> Result<()> {
    tools::node_modules(sh)?;
    Ok(cmd!(sh, "trunk {command} {arguments...}").run()?)
}

fn build(sh: &Shell) -> Result<()> {
    trunk(&tools::with_trunk(sh)?, "build", &[])
}

fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --workspace").run()?;
    cmd!(sh, "cargo test --workspace --test command -- --ignored neovim").run()?;
    build(sh)?;
    script(sh, "size", &[])?;
    playwright(sh, "e2e", &[])?;
    package::run(sh, &["--dev".into()])?;
    playwright(sh, "packages/tests", &[])
}

fn playwright(sh: &Shell, folder: &str, arguments: &[String]) -> Result<()> {
    tools::node_modules(sh)?;
    let sh = tools::with_firefox(&tools::with_chromium(sh)?);
    Ok(tools::npx(&sh, "playwright").args(["test", "--config", folder]).args(arguments).run()?)
}

fn bench(sh: &Shell, name: &str, files: &[String]) -> Result<()> {
    let files = files.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    script(sh, name, &files)
}

/// Runs one of package.json's scripts that open the site in a browser.
fn script(sh: &Shell, name: &str, files: &[PathBuf]) -> Result<()> {
    tools::node_modules(sh)?;
    let sh = tools::with_chromium(sh)?;
    Ok(tools::npm(&sh).args(["run", "--silent", name, "--"]).args(files).run()?)
}

fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets -- --deny warnings").run()?;
    let wasm = tools::with_wasm_target(sh)?;
    let target = tools::WASM;
    let programs =
        ["--package", "irlens-page", "--package", "irlens-worker", "--package", "irlens-npm", "--all-features"];
    cmd!(wasm, "cargo clippy {programs...} --target {target} -- --deny warnings").run()?;
    tools::node_modules(sh)?;
    Ok(tools::npm(sh).args(["run", "--silent", "lint"]).run()?)
}
