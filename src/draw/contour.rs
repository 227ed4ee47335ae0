//! The outline of a block in each style, alone or joined to its neighbours.

use super::tile::rounded_box;
use crate::game::BlockStyle;
use crate::grid::Cell;

/// The set of a block's eight neighbours that it is drawn joined to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Joins(u16);

impl Joins {
    /// Calls `is_joined` with the offset of each neighbour.
    pub fn new(is_joined: impl Fn(Cell) -> bool) -> Self {
        let has = |x, y| is_joined(Cell { x, y });
        let [across, upright] = [[has(-1, 0), has(1, 0)], [has(0, -1), has(0, 1)]];
        let mut bits = 0;
        for (x, is_beside) in [-1, 1].into_iter().zip(across) {
            for (y, is_above) in [-1, 1].into_iter().zip(upright) {
                // A corner shows only between two joined sides, so ignoring the rest caches fewer
                // tiles.
                let is_corner = is_beside && is_above && has(x, y);
                bits |= u16::from(is_beside) * Self::bit(x, 0);
                bits |= u16::from(is_above) * Self::bit(0, y);
                bits |= u16::from(is_corner) * Self::bit(x, y);
            }
        }
        Self(bits)
    }

    fn has(self, x: i32, y: i32) -> bool {
        self.0 & Self::bit(x, y) != 0
    }

    fn bit(x: i32, y: i32) -> u16 {
        1 << (3 * y + x + 4)
    }
}

impl BlockStyle {
    pub(super) fn is_round(self) -> bool {
        matches!(self, Self::Round | Self::Pill | Self::Blob)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Contour {
    pub style: BlockStyle,
    pub joins: Joins,
    /// The side of the cell, in pixels.
    pub size: f32,
    /// The distance from the block's middle to a side that is not joined.
    pub half: f32,
}

impl Contour {
    /// Returns the signed distance from the block's edge to a point. The origin is the block's
    /// middle, and `y` runs down.
    pub fn distance(self, x: f32, y: f32) -> f32 {
        let (right, up) = (if x < 0.0 { -1 } else { 1 }, if y < 0.0 { 1 } else { -1 });
        let (beside, above) = (self.joins.has(right, 0), self.joins.has(0, up));
        let (past_side, past_top) = (x.abs() - self.half, y.abs() - self.half);
        let radius = match self.style {
            BlockStyle::Gem => {
                let past_corner = (x.abs() + y.abs() - 1.48 * self.half) * 0.707;
                return past_side.max(past_top).max(past_corner) + self.size * 0.02;
            }
            BlockStyle::Flat => 0.0,
            BlockStyle::Bevel => self.size * 0.13,
            BlockStyle::Joined => self.size * 0.16,
            BlockStyle::Round | BlockStyle::Pill | BlockStyle::Blob => self.half,
        };
        let alone = rounded_box(x, y, self.half, self.half, radius);
        match (beside, above) {
            _ if self.joins.has(right, up) => -self.size,
            _ if self.style == BlockStyle::Blob => {
                let neck = |past: f32| past + 0.42 * self.half;
                let necks = [beside.then(|| neck(past_top)), above.then(|| neck(past_side))];
                necks
                    .into_iter()
                    .flatten()
                    .fold(alone, |blob, neck| smooth_min(blob, neck, 0.3 * self.half))
            }
            (false, false) => alone,
            (true, false) => past_top,
            (false, true) => past_side,
            (true, true) if past_side.min(past_top) > 0.0 => past_side.min(past_top),
            (true, true) => -past_side.min(0.0).hypot(past_top.min(0.0)),
        }
    }

    /// Returns how squarely the nearest edge faces a light at the upper left, from -1 to 1.
    pub fn facing_light(self, x: f32, y: f32) -> f32 {
        let (dx, dy) = (0.22, 0.45);
        (self.distance(x - dx, y - dy) - self.distance(x + dx, y + dy)).clamp(-1.0, 1.0)
    }
}

/// Returns the distance to the union of two shapes, with the crease between them filled in.
fn smooth_min(a: f32, b: f32, reach: f32) -> f32 {
    let nearness = (1.0 - (a - b).abs() / reach).max(0.0);
    a.min(b) - nearness * nearness * reach / 4.0
}
