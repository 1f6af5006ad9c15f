//! Times the language server over its pipes: an edit, and what editors ask after one, beside opening the file.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

const URI: &str = "file:///bench.ll";
const OPENINGS: usize = 5;
/// Edits are spread over this many functions.
const PLACES: usize = 30;
const SCREEN_LINES: usize = 60;
const REQUESTS: [&str; 7] =
    ["hover", "completion", "codeAction", "inlayHint", "semanticTokens/range", "foldingRange", "documentSymbol"];

pub fn bench(command: &Path, file: &Path) -> Result<()> {
    let text = std::fs::read_to_string(file).with_context(|| format!("reading {}", file.display()))?;
    let returns: Vec<_> = text.lines().zip(0usize..).filter(|(line, _)| line.starts_with("  ret ")).collect();
    ensure!(!returns.is_empty(), "{} has no function to edit", file.display());

    let mut server = Server::start(command)?;
    let document = json!({ "uri": URI, "languageId": "llvm", "version": 0, "text": text });
    let open = json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
    let (first, mut openings) = server.time(&open).map(|(reply, time)| (reply, vec![time]))?;
    for _ in 1..OPENINGS {
        openings.push(Server::start(command)?.time(&open)?.1);
    }

    let (mut edits, mut requests) = (Vec::new(), REQUESTS.map(|_| Vec::new()));
    for &(_, line) in returns.iter().step_by(returns.len().div_ceil(PLACES)) {
        let at = |line: usize, character: usize| json!({ "line": line, "character": character });
        // A stray letter and its removal, so that the diagnostics change each time.
        for (end, letter) in [(2, "x"), (3, "")] {
            let change = json!({ "range": { "start": at(line, 2), "end": at(line, end) }, "text": letter });
            let document = json!({ "uri": URI, "version": edits.len() + 1 });
            let params = json!({ "textDocument": document, "contentChanges": [change] });
            let (reply, time) = server.time(&json!({ "method": "textDocument/didChange", "params": params }))?;
            let is_as_before = reply["params"]["diagnostics"] == first["params"]["diagnostics"];
            ensure!(is_as_before == letter.is_empty(), "the diagnostics did not follow the edit of line {}", line + 1);
            edits.push(time);
        }
        let params = json!({
            "textDocument": { "uri": URI },
            "position": at(line, 3),
            "range": { "start": at(line.saturating_sub(SCREEN_LINES), 0), "end": at(line, 0) },
            "context": { "diagnostics": [], "triggerKind": 1 },
        });
        for (method, times) in REQUESTS.iter().zip(&mut requests) {
            times.push(
                server.time(&json!({ "id": 1, "method": format!("textDocument/{method}"), "params": params }))?.1,
            );
        }
    }

    println!("{}, {:.1} MB", file.display(), text.len() as f64 / 1e6);
    let opening = percentile(&mut openings, 50);
    println!("  {:22} median {opening:7.1} ms", "opening to diagnostics");
    for (what, mut times) in [("edit to diagnostics", edits)].into_iter().chain(REQUESTS.into_iter().zip(requests)) {
        let [median, slow] = [50, 95].map(|rank| percentile(&mut times, rank));
        println!("  {what:22} median {median:7.1} ms, p95 {slow:7.1} ms; {:.3} of opening", median / opening);
    }
    Ok(())
}

fn percentile(times: &mut [f64], rank: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * rank / 100]
}

struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(command: &Path) -> Result<Self> {
        let spawned = Command::new(command).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.with_context(|| format!("starting {}", command.display()))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).context("it has no pipes")?;
        let mut server = Self { process, input, output: BufReader::new(output) };
        // As VS Code and Neovim do.
        let actions = json!({ "codeAction": { "resolveSupport": { "properties": ["edit"] } } });
        let params = json!({ "capabilities": { "textDocument": actions } });
        server.time(&json!({ "id": 0, "method": "initialize", "params": params }))?;
        Ok(server)
    }

    /// The next message from the server, and the milliseconds from sending to its last byte.
    fn time(&mut self, message: &Value) -> Result<(Value, f64)> {
        let body = message.to_string();
        let start = Instant::now();
        self.input.write_all(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes())?;
        self.input.write_all(body.as_bytes())?;
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            ensure!(self.output.read_line(&mut header)? > 0, "the server has ended");
        }
        let mut reply = vec![0; header.trim().trim_start_matches("Content-Length: ").parse()?];
        self.output.read_exact(&mut reply)?;
        let time = start.elapsed().as_secs_f64() * 1000.0;
        let reply: Value = serde_json::from_slice(&reply)?;
        ensure!(reply["error"].is_null(), "{} failed: {}", message["method"], reply["error"]);
        Ok((reply, time))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended by itself.
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
