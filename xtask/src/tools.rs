//! Finds the tools that the page and the packages need, and installs the missing ones where every checkout can share them.
//!
//! Each `with_` function returns a shell in which its tool works. It takes what is there, or installs it with
//! rustup, cargo or, if `micromamba` is there, from conda-forge; otherwise it says what to install.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
const MATURIN_VERSION: &str = "1.16.0";
const VSCE_VERSION: &str = "3.9.2";
/// A compiler for which conda-forge also has the wasm library; the two must match exactly.
const CONDA_RUST_VERSION: &str = "1.96.0";

/// A shell whose `cargo` builds for wasm.
pub fn with_wasm_target(sh: &Shell) -> Result<Shell> {
    let sh = sh.clone();
    let libraries = Path::new(&cmd!(sh, "rustc --print sysroot").read()?).join("lib/rustlib");
    let conda = cache()?.join(format!("conda-rust-{CONDA_RUST_VERSION}"));
    if libraries.join(WASM).is_dir() || !is_installed(&conda) && cmd!(sh, "rustup target add {WASM}").run().is_ok() {
        return Ok(sh);
    }
    if !is_installed(&conda) {
        ensure!(works(&sh, "micromamba"), "the page needs `rustup target add {WASM}`");
        let packages = ["rust", &format!("rust-std-{WASM}")].map(|it| format!("{it}={CONDA_RUST_VERSION}"));
        install_from_conda(&sh, &packages, &conda)?;
    }
    prepend_to_path(&sh, &conda)?;
    sh.set_var("CARGO", conda.join("bin/cargo"));
    // Two compilers in one folder would rebuild each other's macros and build scripts at every turn.
    sh.set_var("CARGO_TARGET_DIR", target_folder(&sh).join("conda"));
    Ok(sh)
}

/// Where this shell's `cargo` builds.
pub fn target_folder(sh: &Shell) -> PathBuf {
    sh.current_dir().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A shell that builds for wasm, and has the `wasm-bindgen` that the lock file asks for.
pub fn with_wasm_bindgen(native: &Shell) -> Result<Shell> {
    let sh = with_wasm_target(native)?;
    prepend_to_path(&sh, &wasm_bindgen(native)?)?;
    Ok(sh)
}

fn wasm_bindgen(native: &Shell) -> Result<PathBuf> {
    let version = locked_version(native, "wasm-bindgen")?;
    let root = cache()?.join(format!("wasm-bindgen-{version}"));
    install(cmd!(native, "cargo install wasm-bindgen-cli --bin wasm-bindgen --version {version}"), &root)?;
    Ok(root)
}

/// The program that makes wheels.
pub fn maturin(sh: &Shell) -> Result<PathBuf> {
    let root = cache()?.join(format!("maturin-{MATURIN_VERSION}"));
    let python = if cfg!(windows) { "python" } else { "python3" };
    let install = cmd!(sh, "{python} -m pip install --quiet --upgrade --target {root} maturin=={MATURIN_VERSION}");
    install_once(install, &root).context("the wheel needs Python 3 with pip")?;
    Ok(root.join("bin/maturin"))
}

/// The script that makes VS Code extensions. It needs nearly 300 packages, which the page should not have to install.
pub fn vsce(sh: &Shell) -> Result<PathBuf> {
    let (root, package) = (cache()?.join(format!("vsce-{VSCE_VERSION}")), format!("@vscode/vsce@{VSCE_VERSION}"));
    let options = ["--ignore-scripts", "--no-audit", "--omit=optional", "--loglevel=error", "--prefix"];
    install_once(npm(sh).args(["install", &package]).args(options).arg(&root), &root)?;
    Ok(root.join("node_modules/@vscode/vsce/vsce"))
}

/// A shell in which `trunk` builds the site.
pub fn with_trunk(native: &Shell) -> Result<Shell> {
    let sh = with_wasm_target(native)?;
    if !works(&sh, "trunk") && works(&sh, "micromamba") {
        // This takes seconds, and works where Trunk cannot reach the releases of its helpers.
        let root = cache()?.join("conda-trunk");
        install_from_conda(&sh, &["trunk".into(), "binaryen".into()], &root)?;
        prepend_to_path(&sh, &root)?;
        sh.set_var("TRUNK_OFFLINE", "true");
    }
    if !works(&sh, "trunk") {
        let root = cache()?.join(format!("trunk-{TRUNK_VERSION}"));
        install(cmd!(native, "cargo install trunk --locked --version {TRUNK_VERSION}"), &root)?;
        prepend_to_path(&sh, &root)?;
    }
    if sh.var_os("TRUNK_OFFLINE").is_some() {
        prepend_to_path(&sh, &wasm_bindgen(native)?)?;
        // Offline, Trunk does not let cargo download crates either.
        cmd!(native, "cargo fetch --quiet").run()?;
    }
    Ok(sh)
}

/// A shell in which Playwright finds a browser: `$CHROMIUM`, the one on the path, or its own download.
pub fn with_chromium(sh: &Shell) -> Result<Shell> {
    let sh = sh.clone();
    if sh.var_os("CHROMIUM").is_some() {
        return Ok(sh);
    }
    match on_path(&sh, "chromium") {
        Some(chromium) => sh.set_var("CHROMIUM", chromium),
        None => npx(&sh, "playwright")
            .args(["install", "chromium"])
            .run()
            .context("the browser tests need Chromium: install it, or set CHROMIUM to its path")?,
    }
    Ok(sh)
}

/// A shell in which `$FIREFOX` names that browser, if it did or the path has one.
pub fn with_firefox(sh: &Shell) -> Shell {
    let sh = sh.clone();
    let found = ["firefox-esr", "firefox"].into_iter().find_map(|program| on_path(&sh, program));
    if let Some(firefox) = sh.var_os("FIREFOX").map(PathBuf::from).or(found) {
        sh.set_var("FIREFOX", firefox);
    }
    sh
}

fn on_path(sh: &Shell, program: &str) -> Option<PathBuf> {
    env::split_paths(&sh.var_os("PATH")?).map(|folder| folder.join(program)).find(|file| file.is_file())
}

/// Installs the npm packages, unless they are as new as the lock file.
pub fn node_modules(sh: &Shell) -> Result<()> {
    let modified = |file| sh.current_dir().join(file).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    ensure!(works(sh, "node"), "the page needs Node.js 20.12 or later: see https://nodejs.org");
    Ok(npm(sh).args(["ci", "--ignore-scripts"]).run()?)
}

pub fn npm(sh: &Shell) -> Cmd<'_> {
    sh.cmd(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

/// A program from `node_modules`.
pub fn npx<'s>(sh: &'s Shell, program: &str) -> Cmd<'s> {
    npm(sh).args(["exec", "--", program])
}

/// Marks a folder of the cache as complete, so that an interrupted install is made again.
const INSTALLED: &str = ".installed";

fn is_installed(root: &Path) -> bool {
    root.join(INSTALLED).exists()
}

fn install_once(command: Cmd<'_>, root: &Path) -> Result<()> {
    if is_installed(root) {
        return Ok(());
    }
    eprintln!("Installing into {}. This can take a few minutes, once.", root.display());
    command.run()?;
    Ok(std::fs::write(root.join(INSTALLED), "")?)
}

fn install(cargo_install: Cmd<'_>, root: &Path) -> Result<()> {
    // These tools run for seconds, so optimising more than their work on wasm would cost more than it saves.
    let hot = ["walrus", "wasmparser", "wasm-encoder"].map(|it| format!("profile.release.package.{it}.opt-level=1"));
    let settings = hot.iter().flat_map(|setting| ["--config", setting]);
    install_once(cargo_install.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").args(settings).arg("--root").arg(root), root)
}

fn install_from_conda(sh: &Shell, packages: &[String], root: &Path) -> Result<()> {
    install_once(cmd!(sh, "micromamba create --quiet --yes --prefix {root} --channel conda-forge {packages...}"), root)
}

fn cache() -> Result<PathBuf> {
    let configured = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let base = configured.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("there is no home folder to keep tools in: set XDG_CACHE_HOME")?.join("irlens"))
}

fn works(sh: &Shell, program: &str) -> bool {
    cmd!(sh, "{program} --version").quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

fn prepend_to_path(sh: &Shell, root: &Path) -> Result<()> {
    let path = sh.var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}

fn locked_version(sh: &Shell, package: &str) -> Result<String> {
    let lock = sh.read_file("Cargo.lock")?;
    let name = format!("name = \"{package}\"");
    let version = lock.lines().skip_while(|line| *line != name).nth(1).and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("Cargo.lock does not list {package}"))?.to_owned())
}
