//! Where a script's `print` goes.

use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;

use crate::text::{printable, shortened};

const MAX_LINE_CHARS: usize = 1000;
const MAX_LINES: usize = 50;
const MAX_BYTES_ECHOED: usize = 256 << 10;

/// Whether `print` also reaches standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Echo {
    Stderr,
    Quiet,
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
        Self { echo, bytes_echoed: 0, is_muted: false, latest: Lines::default() }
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
        // Losing a debugging line to a closed pipe is no reason to end a game.
        _ = writeln!(std::io::stderr(), "{line}");
        self.bytes_echoed += line.len() + 1;
        if self.bytes_echoed > MAX_BYTES_ECHOED {
            self.echo = Echo::Quiet;
            let limit = MAX_BYTES_ECHOED >> 10;
            _ = writeln!(
                std::io::stderr(),
                "note: `print` has reached its limit of {limit} KiB a game; the rest is left out"
            );
        }
    }
}
