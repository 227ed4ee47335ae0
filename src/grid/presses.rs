//! Every resting place of a piece, by the fewest presses. It is a plain search, pose by pose, so it
//! is slower than [`Search`](super::Search), but it knows the way and takes any width of shift.

use std::collections::BTreeSet;

use super::{Geometry, Pose, Spin, Well};

/// A key that is tapped, or held until the piece stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Turn(Spin),
    /// So many shifts to the right, or below 0 to the left.
    Shift(i32),
    Down(i32),
}

pub(crate) struct Presses {
    /// Breadth first, each with the earlier one and the press that led to it.
    visits: Vec<(Pose, Option<(usize, Press)>)>,
    /// Each resting place, with the visit that drops to it. No two cover the same cells.
    pub places: Vec<(Pose, usize)>,
}

impl Presses {
    /// There are no places if the piece does not fit at `start`.
    pub fn search(geometry: &Geometry, well: &Well, start: Pose, shift_cells: i32) -> Self {
        Self::search_by(geometry, well, start, shift_cells, |_| true)
    }

    /// The same, for the places that take no soft drop.
    pub fn sideways(geometry: &Geometry, well: &Well, start: Pose, shift_cells: i32) -> Self {
        Self::search_by(geometry, well, start, shift_cells, |it| !matches!(it, Press::Down(_)))
    }

    fn search_by(
        geometry: &Geometry,
        well: &Well,
        start: Pose,
        shift_cells: i32,
        is_allowed: impl Fn(Press) -> bool,
    ) -> Self {
        let (mut visits, mut places) = (Vec::new(), Vec::new());
        let (mut seen, mut covered) = (BTreeSet::new(), BTreeSet::new());
        if geometry.fits(well, start) {
            seen.insert((start.facing, start.at));
            visits.push((start, None));
        }
        let mut next = 0;
        while let Some(&(pose, _)) = visits.get(next) {
            let landing = geometry.landing(well, pose);
            if covered.insert((geometry.place(landing), &geometry.mask(pose.facing).rows)) {
                places.push((landing, next));
            }
            for (to, press) in presses_from(geometry, well, pose, landing, shift_cells) {
                if is_allowed(press) && seen.insert((to.facing, to.at)) {
                    visits.push((to, Some((next, press))));
                }
            }
            next += 1;
        }
        Self { visits, places }
    }

    pub fn poses_visited(&self) -> usize {
        self.visits.len()
    }

    /// The presses that lead to a visit, in order.
    pub fn way_to(&self, visit: usize) -> Vec<Press> {
        let from = |visit: usize| self.visits[visit].1;
        let back = std::iter::successors(from(visit), |&(earlier, _)| from(earlier));
        let mut presses: Vec<Press> = back.map(|(_, press)| press).collect();
        presses.reverse();
        presses
    }
}

fn presses_from(
    geometry: &Geometry,
    well: &Well,
    pose: Pose,
    landing: Pose,
    shift_cells: i32,
) -> Vec<(Pose, Press)> {
    let turned = |spin| Some((geometry.turned(well, pose, spin)?.0, Press::Turn(spin)));
    let mut presses: Vec<_> = Spin::ALL.into_iter().filter_map(turned).collect();
    for way in [-1, 1] {
        let shifted = |&from: &Pose| geometry.shifted(well, from, way * shift_cells);
        let slide = std::iter::successors(shifted(&pose), shifted).zip(1..);
        let slide = slide.map(|(to, count)| (to, Press::Shift(way * count)));
        presses.extend(slide.clone().next().into_iter().chain(slide.last()));
    }
    let rows = pose.at.y - landing.at.y;
    if rows > 0 {
        presses.extend([(landing, Press::Down(rows)), (pose.moved(0, -1), Press::Down(1))]);
    }
    presses
}

/// As [`perft`](super::perft), for any width of shift.
pub(crate) fn perft_by_presses(well: &Well, queue: &[&Geometry], shift_cells: i32) -> u64 {
    let Some((geometry, later)) = queue.split_first() else { return 1 };
    let count_after = |(pose, _): (Pose, usize)| {
        let mut well = well.clone();
        well.place(geometry.mask(pose.facing), pose.at);
        well.clear_full_rows();
        perft_by_presses(&well, later, shift_cells)
    };
    let search = Presses::search(geometry, well, geometry.spawn, shift_cells);
    search.places.into_iter().map(count_after).sum()
}
