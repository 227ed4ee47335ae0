//! Blocks that slide from one cell to another, after `game:swap`.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::game::{Block, Cue, State};
use crate::grid::Cell;

/// How long a block takes to slide one cell. A longer way is gone faster.
const ONE_CELL: Duration = Duration::from_millis(70);

/// The slides under way, by the cell that each ends in.
#[derive(Default)]
pub(super) struct Slides(BTreeMap<Cell, Slide>);

#[derive(Clone, Copy)]
struct Slide {
    start: Duration,
    /// Where the slide starts, in cells from where it ends.
    from: [f32; 2],
    /// The block that slides. If the cell has another by now, that one stays put.
    block: Option<Block>,
}

impl Slide {
    fn length(&self) -> Duration {
        ONE_CELL.mul_f32(self.from[0].hypot(self.from[1]).max(1.0).sqrt())
    }

    fn progress(&self, now: Duration) -> f32 {
        now.saturating_sub(self.start).div_duration_f32(self.length()).min(1.0)
    }

    fn offset(&self, now: Duration) -> [f32; 2] {
        self.from.map(|cells| cells * (1.0 - self.progress(now)))
    }
}

impl Slides {
    pub fn advance(&mut self, now: Duration) {
        self.0.retain(|_, slide| slide.progress(now) < 1.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts the slides of the latest step. A block that is sliding goes on from where it is.
    pub fn follow(&mut self, state: &State, now: Duration) {
        for cue in &state.cues {
            let &Cue::Swapped(a, b) = cue else { continue };
            let offsets =
                [a, b].map(|cell| self.0.get(&cell).map_or([0.0; 2], |it| it.offset(now)));
            for ((from, to), [x, y]) in [(a, b), (b, a)].into_iter().zip(offsets) {
                let from = [x + (from.x - to.x) as f32, y + (from.y - to.y) as f32];
                self.0.insert(to, Slide { start: now, from, block: state.board.get(to) });
            }
        }
    }

    /// Returns when the slide to `cell` ends.
    pub fn end(&self, cell: Cell) -> Option<Duration> {
        self.0.get(&cell).map(|slide| slide.start + slide.length())
    }

    /// Returns how many cells right of and above its cell a block is drawn.
    pub fn offset(&self, cell: Cell, block: Block, now: Duration) -> [f32; 2] {
        let slide = self.0.get(&cell).filter(|slide| slide.block == Some(block));
        slide.map_or([0.0; 2], |slide| slide.offset(now))
    }
}
