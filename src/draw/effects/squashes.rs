//! Blobs that squash as they land, from a lock or from a fall by `game:swap`.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;
use std::time::Duration;

use super::slides::Slides;
use crate::draw::Rect;
use crate::game::{Block, BlockStyle, Cue, State};
use crate::grid::Cell;

const LENGTH: Duration = Duration::from_millis(190);
/// The share of its height that the lowest blob loses.
const DEPTH: f32 = 0.3;
/// Each blob of a pile squashes this much as far as the one under it.
const DAMPING: f32 = 0.6;
/// Further up a pile than this, a squash would not show.
const MAX_PILE: usize = 6;
/// A squash moves in steps, so that few sizes of tile are rasterized.
const STEPS: f32 = 4.0;

/// When each blob lands, by its cell. If the cell has another block by then, that one stays round.
#[derive(Default)]
pub(super) struct Squashes(BTreeMap<Cell, (Duration, Block)>);

impl Squashes {
    pub fn advance(&mut self, now: Duration) {
        self.0.retain(|_, (start, _)| now < *start + LENGTH);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts the squashes of the latest step, whose `slides` have been started.
    pub fn follow(&mut self, state: &State, slides: &Slides, now: Duration) {
        if state.tuning.theme.blocks != BlockStyle::Blob {
            return;
        }
        let mut fallen = BTreeSet::new();
        for cue in &state.cues {
            match *cue {
                Cue::Locked { piece, pose, .. } => {
                    for cell in state.geometry(piece).cells(pose) {
                        self.0.extend(state.board.get(cell).map(|block| (cell, (now, block))));
                    }
                }
                Cue::Swapped(a, b) => {
                    self.0.remove(&a);
                    self.0.remove(&b);
                    fallen.extend((a.x == b.x).then_some(a.min(b)));
                }
                _ => {}
            }
        }
        // The cells of a column come from the bottom up, so a blob's support is judged before it.
        for &cell in &fallen {
            let under = below(cell);
            let is_held = match fallen.contains(&under) {
                true => self.0.contains_key(&under),
                false => under.y < 0 || state.board.get(under).is_some(),
            };
            if let Some(block) = state.board.get(cell).filter(|_| is_held) {
                self.0.insert(cell, (slides.end(cell).unwrap_or(now), block));
            }
        }
    }

    /// Squashes a block's `area`, and lowers it onto the blobs that are squashed under it.
    pub fn applied(&self, area: Rect, cell: Cell, block: Block, now: Duration) -> Rect {
        let Some(&(start, _)) = self.0.get(&cell).filter(|(_, landed)| *landed == block) else {
            return area;
        };
        let t = now.saturating_sub(start).div_duration_f32(LENGTH);
        let depth = DEPTH * ((PI * t.powf(0.7)).sin() * STEPS).round() / STEPS;
        let loss = |place: usize| (area.height as f32 * depth * DAMPING.powi(place as i32)) as i32;
        let under = std::iter::successors(Some(below(cell)), |&cell| Some(below(cell)));
        let place = under.take(MAX_PILE).take_while(|cell| self.0.contains_key(cell)).count();
        let lowered = area.moved(0, (0..=place).map(loss).sum());
        Rect { height: area.height - loss(place), ..lowered }.inset(-loss(place) / 3, 0)
    }
}

fn below(cell: Cell) -> Cell {
    Cell { y: cell.y - 1, ..cell }
}
