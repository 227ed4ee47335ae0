//! Where a script's `print` goes.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::text::{printable, shortened};

const MAX_LINE_CHARS: usize = 1000;
const MAX_LINES: usize = 50;
const MAX_BYTES_ECHOED: usize = 256 << 10;
const MAX_BYTES_OF_A_BATCH: usize = 64 << 10;

/// What the games of [`Echo::Batch`] may still write, on any thread, to this process's one stream.
static BATCH_BYTES_LEFT: AtomicUsize = AtomicUsize::new(0);

/// Whether `print` also reaches standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Echo {
    Stderr,
    /// For one of a command's many games. They share one limit, and do not repeat what the scripts
    /// print as they load. They are quiet unless the command has called [`Echo::allow_batch`].
    Batch,
    Quiet,
}

impl Echo {
    pub fn allow_batch() {
        BATCH_BYTES_LEFT.store(MAX_BYTES_OF_A_BATCH, Ordering::Relaxed);
    }
}

/// The latest printed lines, oldest first.
pub(in crate::script) type Lines = Rc<VecDeque<String>>;

pub(in crate::script) struct Console {
    pub echo: Echo,
    bytes_echoed: usize,
    /// Set while steps are replayed, so that their lines are not echoed twice.
    pub is_muted: bool,
    pub latest: Lines,
}

impl Console {
    pub fn new(echo: Echo) -> Self {
        Self { echo, bytes_echoed: 0, is_muted: echo == Echo::Batch, latest: Lines::default() }
    }

    pub fn print(&mut self, text: &[u8]) {
        let start = &text[..text.len().min(4 * MAX_LINE_CHARS + 4)];
        crate::work::add(20 * start.len() as u64);
        for line in
            shortened(&String::from_utf8_lossy(start), MAX_LINE_CHARS).split('\n').map(printable)
        {
            self.echo(&line);
            let latest = Rc::make_mut(&mut self.latest);
            if latest.len() == MAX_LINES {
                latest.pop_front();
            }
            latest.push_back(line);
        }
    }

    fn echo(&mut self, line: &str) {
        if self.echo == Echo::Quiet || self.is_muted {
            return;
        }
        let bytes = line.len() + 1;
        let (left, limit, scope) = if self.echo == Echo::Batch {
            let take = |left: usize| Some(left.saturating_sub(bytes));
            let left = BATCH_BYTES_LEFT.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
            (left.unwrap_or(0), MAX_BYTES_OF_A_BATCH, "command")
        } else {
            (MAX_BYTES_ECHOED.saturating_sub(self.bytes_echoed), MAX_BYTES_ECHOED, "game")
        };
        self.bytes_echoed += bytes;
        if left == 0 {
            self.echo = Echo::Quiet;
            return;
        }
        write_line(line);
        if bytes >= left {
            let limit = limit >> 10;
            write_line(&format!(
                "note: `print` has reached its limit of {limit} KiB a {scope}; the rest is left out"
            ));
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn write_line(line: &str) {
    use std::io::Write;
    // Losing a debugging line to a closed pipe is no reason to end a game.
    _ = writeln!(std::io::stderr(), "{line}");
}

#[cfg(target_family = "wasm")]
thread_local! {
    /// A browser has no standard error, so the page collects the lines from here.
    pub(crate) static PRINTED: std::cell::RefCell<Vec<String>> = Default::default();
}

#[cfg(target_family = "wasm")]
fn write_line(line: &str) {
    PRINTED.with_borrow_mut(|lines| lines.push(line.to_owned()));
}
