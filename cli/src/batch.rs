//! Many files: finding them in folders, and working on them side by side.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::Outcome;
use crate::input::name_of;
use crate::terminal::{Output, fail, plain};

pub const TEXT_EXTENSIONS: &[&str] = &["ll", "spvasm"];
pub const ALL_EXTENSIONS: &[&str] = &["ll", "spvasm", "bc", "spv", "dxil", "dxo", "dxbc", "cso"];

/// As much as the main thread has, so that no file needs to be alone to be read.
const STACK_BYTES: usize = 8 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// The arguments, with each folder replaced by the files below it that have one of the extensions, in order of name.
pub fn files(arguments: &[PathBuf], extensions: &[&str], outcome: &mut Outcome) -> Vec<PathBuf> {
    let is_wanted = |path: &Path| {
        path.extension().is_some_and(|it| extensions.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
            && !path.is_dir()
    };
    let mut files = Vec::new();
    for argument in arguments {
        if !is_folder(argument) {
            files.push(argument.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(argument).sort_by_file_name() {
            match entry {
                Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| is_wanted(path))),
                Err(error) => *outcome = fail(plain(&error.to_string())),
            }
        }
        if files.len() == before {
            *outcome = fail(format_args!("{} has no file that ends in .{}", name_of(argument), extensions.join(", .")));
        }
    }
    files
}

pub fn is_folder(argument: &Path) -> bool {
    argument != "-" && argument.is_dir()
}

/// Runs `work` for each file on all cores, and `finish` for each result on this thread, in the order of the files.
/// Once the output is closed the remaining files are still finished, since they count for the status.
pub fn run<R: Send>(
    files: &[PathBuf],
    out: &mut Output,
    work: impl Fn(&Path) -> R + Sync,
    mut finish: impl FnMut(R, &mut Output) -> io::Result<()>,
) -> io::Result<()> {
    if let [only] = files {
        return finish(work(only), out);
    }
    let (next, work) = (&AtomicUsize::new(0), &work);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(files.len()) {
            let sender = sender.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                taken
                    .take_while(|&index| index < files.len())
                    .try_for_each(|at| sender.send((at, work(&files[at]))).ok())
            })?;
        }
        drop(sender);
        let mut progress = Progress::new();
        let (mut waiting, mut finished, mut written) = (BTreeMap::new(), 0, Ok(()));
        loop {
            match results.recv_timeout(PROGRESS_INTERVAL) {
                Ok(result) => waiting.extend([result]),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return written,
            }
            progress.clear();
            while let Some(result) = waiting.remove(&finished) {
                written = written.and(finish(result, out));
                finished += 1;
            }
            if progress.is_due() && finished < files.len() {
                written = written.and(out.flush());
                progress.show(finished + waiting.len(), files.len());
            }
        }
    })
}

/// A line on a terminal, for work that takes long enough to wonder. It is only a courtesy, so it cannot fail.
struct Progress {
    /// `None` if standard error is no terminal.
    start: Option<Instant>,
    shown_width: usize,
}

impl Progress {
    fn new() -> Self {
        Self { start: io::stderr().is_terminal().then(Instant::now), shown_width: 0 }
    }

    fn is_due(&self) -> bool {
        self.start.is_some_and(|start| start.elapsed() >= PROGRESS_INTERVAL)
    }

    fn show(&mut self, done: usize, all: usize) {
        let line = format!("{done} of {all} files\r");
        self.shown_width = line.len();
        _ = io::stderr().write_all(line.as_bytes());
    }

    fn clear(&mut self) {
        if self.shown_width > 0 {
            _ = io::stderr().write_all(format!("{:1$}\r", "", std::mem::take(&mut self.shown_width)).as_bytes());
        }
    }
}
