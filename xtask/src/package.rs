//! Builds what is published, into `target/packages/`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");

type Build = fn(&Packaging<'_>) -> Result<()>;
const KINDS: [(&str, Build); 4] = [("wheel", wheel), ("vscode", extension), ("npm", npm), ("crates", crates)];

struct Packaging<'s> {
    sh: &'s Shell,
    is_dev: bool,
    out: PathBuf,
}

/// Takes `--dev`, and the kinds to build if not all.
pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let chosen: Vec<_> = arguments.iter().map(String::as_str).filter(|&argument| argument != "--dev").collect();
    if let Some(unknown) = chosen.iter().find(|&name| KINDS.iter().all(|(kind, _)| kind != name)) {
        bail!("`{unknown}` is not one of {}", KINDS.map(|(kind, _)| kind).join(", "));
    }
    let out = empty_folder(sh, "target/packages")?;
    let packaging = Packaging { sh, is_dev: chosen.len() < arguments.len(), out };
    let mut wanted = KINDS.iter().filter(|(kind, _)| chosen.is_empty() || chosen.contains(kind));
    wanted.try_for_each(|(kind, build)| build(&packaging).with_context(|| format!("cannot build the {kind} package")))
}

fn wheel(packaging: &Packaging<'_>) -> Result<()> {
    let (sh, out) = (packaging.sh, &packaging.out);
    let (maturin, (profile, _)) = (tools::maturin(sh)?, packaging.native_profile());
    // Compressing an unoptimised program takes longer than all the rest.
    let haste = packaging.is_dev.then_some("--compression-method=stored");
    Ok(cmd!(sh, "{maturin} build --locked --profile {profile} {haste...} --out {out}").run()?)
}

/// For this machine's platform, since it carries the native command.
fn extension(packaging: &Packaging<'_>) -> Result<()> {
    let (sh, (profile, folder)) = (packaging.sh, packaging.native_profile());
    let stage = stage(sh, "vscode", &["language.json", "grammar.json"])?;
    cmd!(sh, "cargo build --locked --package irlens --profile {profile}").run()?;
    let server = sh.create_dir(stage.join("server"))?;
    sh.copy_file(tools::target_folder(sh).join(folder).join(format!("irlens{EXE_SUFFIX}")), server)?;

    let options = ["--bundle", "--platform=node", "--external:vscode", "--log-level=warning"];
    let bundle = format!("--outfile={}", stage.join("extension.cjs").display());
    tools::npx(sh, "esbuild").arg("packages/vscode/extension.ts").args(options).arg(bundle).run()?;

    let platform = platform()?;
    let file = packaging.out.join(format!("irlens-{platform}-{VERSION}.vsix"));
    let vsce = tools::vsce(sh)?;
    let options = ["--no-dependencies", "--allow-missing-repository", "--skip-license"];
    let _inside = sh.push_dir(stage);
    Ok(cmd!(sh, "node {vsce} package {options...} --target {platform} --out {file}").run()?)
}

/// As VS Code names it.
fn platform() -> Result<&'static str> {
    Ok(match (OS, ARCH) {
        ("linux", "x86_64") => "linux-x64",
        ("linux", "aarch64") => "linux-arm64",
        ("macos", "x86_64") => "darwin-x64",
        ("macos", "aarch64") => "darwin-arm64",
        ("windows", "x86_64") => "win32-x64",
        ("windows", "aarch64") => "win32-arm64",
        _ => bail!("VS Code does not run on {OS} for {ARCH}"),
    })
}

fn npm(packaging: &Packaging<'_>) -> Result<()> {
    let sh = &tools::with_wasm_bindgen(packaging.sh)?;
    let (stage, target) = (stage(sh, "npm", &[])?, tools::WASM);
    // The site's full worker has the same libraries, so it is quickest to share them and to hurry only the last step.
    let haste = packaging.is_dev.then_some("-Copt-level=0");
    let library = ["--package", "irlens-npm", "--features", "wasm"];
    cmd!(sh, "cargo rustc --locked {library...} --target {target} --profile wasm-fast -- {haste...}").run()?;
    let wasm = tools::target_folder(sh).join(target).join("wasm-fast/irlens_npm.wasm");
    let options = ["--target=web", "--no-typescript", "--omit-default-module-path", "--remove-name-section"];
    cmd!(sh, "wasm-bindgen {wasm} {options...} --out-name glue --out-dir {stage}").run()?;
    std::fs::rename(stage.join("glue_bg.wasm"), stage.join("irlens.wasm"))?;

    // Linting checks the types.
    let options = ["--project", "packages/npm", "--noEmit", "false", "--noCheck", "--declaration", "--outDir"];
    tools::npx(sh, "tsc").args(options).arg(&stage).run()?;
    Ok(tools::npm(sh).args(["pack", "--silent", "--pack-destination"]).args([&packaging.out, &stage]).run()?)
}

/// The workspace's default members are those that are published. `cargo publish` builds each from its archive.
fn crates(packaging: &Packaging<'_>) -> Result<()> {
    let sh = packaging.sh;
    cmd!(sh, "cargo package --quiet --locked --no-verify --allow-dirty").run()?;
    for file in sh.read_dir(tools::target_folder(sh).join("package"))? {
        if file.to_string_lossy().ends_with(&format!("-{VERSION}.crate")) {
            sh.copy_file(file, &packaging.out)?;
        }
    }
    Ok(())
}

impl Packaging<'_> {
    /// The profile that the command is built with, and its folder.
    fn native_profile(&self) -> (&'static str, &'static str) {
        if self.is_dev { ("dev", "debug") } else { ("release", "release") }
    }
}

/// Starts a folder with these files of `packages/NAME`, its README, the licences, and its manifest with our version.
fn stage(sh: &Shell, name: &str, files: &[&str]) -> Result<PathBuf> {
    tools::node_modules(sh)?;
    let (source, stage) = (Path::new("packages").join(name), empty_folder(sh, &format!("target/staging/{name}"))?);
    let own = files.iter().chain(&["README.md"]).map(|file| source.join(file));
    own.chain(["LICENSE-APACHE".into(), "LICENSE-MIT".into()]).try_for_each(|file| sh.copy_file(file, &stage))?;
    // As text, since the order of the keys under `exports` counts.
    let manifest = sh.read_file(source.join("package.json"))?;
    let manifest = manifest.replacen('{', &format!("{{\n  \"version\": \"{VERSION}\","), 1);
    sh.write_file(stage.join("package.json"), manifest)?;
    Ok(stage)
}

fn empty_folder(sh: &Shell, path: &str) -> Result<PathBuf> {
    sh.remove_path(path)?;
    Ok(sh.create_dir(path)?)
}
