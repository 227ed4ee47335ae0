//! Counts the ways to place a queue of pieces.

use super::flood::{AnyFlood, Flood};
use super::{General, Job, Path, Plane};
use crate::grid::{Geometry, Well};

/// How many sequences of placements `queue` has, with full rows clearing between its pieces.
pub(crate) fn perft(well: &Well, queue: &[&Geometry], path: Path) -> u64 {
    path.run(Perft { well, queue })
}

struct Perft<'a> {
    well: &'a Well,
    queue: &'a [&'a Geometry],
}

impl Job for Perft<'_> {
    type Output = u64;

    fn run<P: Plane>(self) -> u64 {
        let empty = Well::new(self.well.width(), self.well.height());
        let mut plies: Vec<_> =
            self.queue.iter().map(|piece| Ply::<P>::new(piece, &empty)).collect();
        count(self.well, &mut plies)
    }
}

/// One piece of the queue.
struct Ply<'a, P: Plane> {
    geometry: &'a Geometry,
    general: Flood<General>,
    tuned: Option<Flood<P>>,
    /// The tallest stack on which the piece is sure to rest within the plane.
    tallest_stack: i32,
    empty: &'a Well,
    all_columns: P,
}

impl<'a, P: Plane> Ply<'a, P> {
    fn new(geometry: &'a Geometry, empty: &'a Well) -> Self {
        let general = Flood::general(geometry, empty);
        let tuned = general.tuned(geometry, empty);
        let height = geometry.facings.iter().fold(0, |most, facing| facing.mask.height().max(most));
        let all_columns = P::from_rows(std::iter::repeat(empty.full_row()));
        Self { geometry, general, tuned, tallest_stack: P::ROWS - height, empty, all_columns }
    }
}

/// Goes on the tuned plane if the well suits it, and otherwise places one piece the general way.
fn count<P: Plane>(well: &Well, plies: &mut [Ply<'_, P>]) -> u64 {
    let rows = well.stack();
    let tuned = count_tuned(P::from_rows(rows.iter().copied()), rows.len() as i32, plies);
    tuned.unwrap_or_else(|| count_general(well, plies))
}

fn count_general<P: Plane>(well: &Well, plies: &mut [Ply<'_, P>]) -> u64 {
    let Some((ply, later)) = plies.split_first_mut() else { return 1 };
    let mut placements = Vec::new();
    ply.general.placements(well, &mut placements);
    if later.is_empty() {
        return placements.len() as u64;
    }
    let count_after = |pose: crate::grid::Pose| {
        let mut well = well.clone();
        well.place(ply.geometry.mask(pose.facing), pose.at);
        well.clear_full_rows();
        count(&well, later)
    };
    placements.into_iter().map(count_after).sum()
}

/// `None` if the plane is too small for the next piece.
#[inline(always)]
fn count_tuned<P: Plane>(stack: P, height: i32, plies: &mut [Ply<'_, P>]) -> Option<u64> {
    match plies {
        [] => Some(1),
        [last] => count_last(stack, height, last),
        [ply, later @ ..] => count_deeper(stack, height, ply, later),
    }
}

#[inline(always)]
fn count_last<P: Plane>(stack: P, height: i32, ply: &mut Ply<'_, P>) -> Option<u64> {
    P::accelerated(
        #[inline(always)]
        || {
            let mut nodes = 0;
            for layer in ply.tuned.as_mut()?.search(stack, height)? {
                nodes += layer.found().count();
            }
            Some(nodes)
        },
    )
}

fn count_deeper<P: Plane>(
    stack: P,
    height: i32,
    ply: &mut Ply<'_, P>,
    later: &mut [Ply<'_, P>],
) -> Option<u64> {
    let flood = ply.tuned.as_mut().filter(|_| height <= ply.tallest_stack)?;
    P::accelerated(
        #[inline(always)]
        || {
            let mut nodes = 0;
            for layer in flood.search(stack, height)? {
                for place in layer.found().cells() {
                    let stack = stack | layer.shape.moved(place.x, place.y);
                    let tuned = match ply.all_columns.without(stack).has_empty_row() {
                        true => None,
                        false => count_tuned(stack, height.max(place.y + layer.height), later),
                    };
                    nodes += tuned.unwrap_or_else(|| count(&cleared(stack, ply.empty), later));
                }
            }
            Some(nodes)
        },
    )
}

#[cold]
fn cleared<P: Plane>(stack: P, empty: &Well) -> Well {
    let mut well = empty.clone();
    stack.cells().for_each(|cell| well.set(cell, true));
    well.clear_full_rows();
    well
}
