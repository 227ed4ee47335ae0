//! The search itself: every place of a facing is one bit, and every move is made from all at once.

use super::moves::{Footprint, Turning, dip, turns};
use super::{General, Plane};
use crate::grid::{Cell, Geometry, Pose, Well};

/// One piece's search in wells of one size.
pub(super) struct Flood<P: Plane> {
    layers: Box<[Layer<P>]>,
    turns: Box<[Turning<P>]>,
    /// The tallest stack above which the piece is known to reach every column in every facing.
    open_up_to: Option<i32>,
    /// Whether the plane has room for the whole well.
    holds_well: bool,
}

/// The places of one facing.
pub(super) struct Layer<P: Plane> {
    /// From the piece's corner to its place.
    corner: Cell,
    pub shape: P,
    pub height: i32,
    /// The first facing of the same shape, which keeps the resting places of all of them.
    twin: usize,
    footprint: Footprint<P>,
    inside: P,
    entry: P,

    hits: P,
    room: P,
    reached: P,
    /// The places at which the piece would rest, if it could get there.
    rests: P,
    /// Those of `rests` that it has not got to.
    missing: P,
}

impl<P: Plane> Layer<P> {
    fn new(geometry: &Geometry, facing: usize, empty: &Well) -> Self {
        let mask = geometry.mask(facing);
        let Cell { x, y } = geometry.spawn.at + mask.corner;
        Self {
            corner: mask.corner,
            shape: P::from_rows(mask.rows.iter().copied()),
            height: mask.height(),
            twin: (0..facing)
                .find(|&other| geometry.mask(other).rows == mask.rows)
                .unwrap_or(facing),
            footprint: Footprint::new(mask.cells(), mask.corner),
            inside: P::inside(empty, mask, -mask.corner),
            entry: match facing == geometry.spawn.facing {
                true => P::from_rows((0..=y).map(|row| u64::from(row == y) << x)),
                false => P::EMPTY,
            },
            hits: P::EMPTY,
            room: P::EMPTY,
            reached: P::EMPTY,
            rests: P::EMPTY,
            missing: P::EMPTY,
        }
    }

    /// The resting places that the latest search reached.
    #[inline(always)]
    pub fn found(&self) -> P {
        self.rests.without(self.missing)
    }
}

impl Flood<General> {
    pub fn general(geometry: &Geometry, empty: &Well) -> Self {
        /// A piece that needs more rows than this to get round gets no short cut.
        const ROWS_TRIED: usize = 24;
        let mut flood = Self::new(geometry, empty, None);
        let dip = dip(geometry);
        let mut rows = (dip..=geometry.bottom(geometry.spawn)).rev().take(ROWS_TRIED);
        flood.open_up_to = rows.find(|&y| flood.fills_row(y)).map(|y| y - dip);
        flood
    }

    /// The same search on a tuned plane, if the well is narrow enough for one.
    pub fn tuned<P: Plane>(&self, geometry: &Geometry, empty: &Well) -> Option<Flood<P>> {
        let open_up_to = self.open_up_to.map(|rows| rows.min(P::ROWS - dip(geometry)));
        (empty.width() <= P::COLUMNS).then(|| Flood::new(geometry, empty, open_up_to))
    }

    /// Whether, in the empty well, the piece gets to all of row `y` without going below it.
    fn fills_row(&mut self, y: i32) -> bool {
        let above = General::from_rows((0..).map(|row| if row < y { 0 } else { u64::MAX }));
        self.survey(General::EMPTY, false);
        self.layers.iter_mut().for_each(|layer| layer.room = layer.room & above);
        while self.spread() || self.turn(General::EMPTY) {}
        let row = above.without(above.moved(0, 1));
        self.layers.iter().all(|layer| {
            let columns = layer.inside.moved(0, y);
            (columns & row).without(layer.reached).is_empty()
        })
    }
}

impl<P: Plane> Flood<P> {
    fn new(geometry: &Geometry, empty: &Well, open_up_to: Option<i32>) -> Self {
        Self {
            layers: (0..geometry.facings.len())
                .map(|facing| Layer::new(geometry, facing, empty))
                .collect(),
            turns: turns(geometry)
                .map(|(from, turn)| Turning::new(geometry, from, turn, empty))
                .collect(),
            open_up_to,
            holds_well: empty.height() <= P::ROWS,
        }
    }

    /// Finds the resting places on a stack of `height` rows, unless the plane is too small to.
    #[inline(always)]
    pub fn search(&mut self, stack: P, height: i32) -> Option<&[Layer<P>]> {
        let open = self.open_up_to.is_some_and(|most| height <= most);
        if !open && !self.holds_well {
            return None;
        }
        self.survey(stack, open);
        self.flood(stack);
        Some(&self.layers)
    }

    /// Works out where each facing has room, and where the flood starts: at the entry, or under an
    /// `open` sky at every place that a straight fall gets to.
    #[inline(always)]
    fn survey(&mut self, stack: P, open: bool) {
        for (facing, layer) in self.layers.iter_mut().enumerate() {
            layer.hits = layer.footprint.hits(stack);
            layer.room = layer.inside.without(layer.hits);
            layer.reached = match open {
                true => layer.room.without(layer.hits.with_shadow()),
                false => layer.room & layer.entry,
            };
            if layer.twin == facing {
                layer.rests = layer.room.without(layer.room.moved(0, 1));
                layer.missing = layer.rests;
            }
        }
    }

    /// Stops as soon as no resting place is missing, which is mostly before any turn is tried.
    #[inline(always)]
    fn flood(&mut self, stack: P) {
        loop {
            while self.spread() {}
            if self.tick_off() || !self.turn(stack) {
                return;
            }
        }
    }

    /// Shifts and falls. Tells whether any place was new.
    #[inline(always)]
    fn spread(&mut self) -> bool {
        let mut fresh = P::EMPTY;
        for layer in &mut self.layers {
            let reached = layer.reached.spread(layer.room).spread(layer.room);
            layer.reached = reached.spread(layer.room);
            fresh = fresh | layer.reached.without(reached);
        }
        !fresh.is_empty()
    }

    /// Tells whether any place was new.
    #[inline(always)]
    fn turn(&mut self, stack: P) -> bool {
        let mut fresh = P::EMPTY;
        for turn in &self.turns {
            let places = self.layers[turn.from].reached;
            let to = &mut self.layers[turn.to];
            let unseen = to.room.without(to.reached);
            if !unseen.is_empty() {
                let turned = turn.apply(places, to.hits, stack) & unseen;
                to.reached = to.reached | turned;
                fresh = fresh | turned;
            }
        }
        !fresh.is_empty()
    }

    /// Takes what has been reached from what is missing, and tells whether that was all.
    #[inline(always)]
    fn tick_off(&mut self) -> bool {
        let mut missing = P::EMPTY;
        // Backwards, so that a facing's turn comes after those of its later twins.
        for facing in (0..self.layers.len()).rev() {
            let Layer { twin, reached, .. } = self.layers[facing];
            self.layers[twin].missing = self.layers[twin].missing.without(reached);
            missing = missing | self.layers[facing].missing;
        }
        missing.is_empty()
    }
}

/// A [`Flood`] on whichever plane.
pub(super) trait AnyFlood {
    /// Adds the resting places to `found`, or tells that the plane is too small.
    fn placements(&mut self, well: &Well, found: &mut Vec<Pose>) -> bool;
    fn bytes(&self) -> usize;
}

impl<P: Plane> AnyFlood for Flood<P> {
    fn placements(&mut self, well: &Well, found: &mut Vec<Pose>) -> bool {
        P::accelerated(
            #[inline(always)]
            || {
                let stack = well.stack();
                let plane = P::from_rows(stack.iter().copied());
                let Some(layers) = self.search(plane, stack.len() as i32) else { return false };
                for (facing, layer) in layers.iter().enumerate() {
                    layer
                        .found()
                        .cells()
                        .for_each(|place| found.push(Pose { at: place - layer.corner, facing }));
                }
                true
            },
        )
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.layers) + self.turns.iter().map(Turning::bytes).sum::<usize>()
    }
}
