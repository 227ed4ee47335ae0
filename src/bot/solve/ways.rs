//! Each way for a piece to come to rest: where, and by which last move.

use std::collections::HashSet;

use crate::bot::route::{KEYS, first_pose};
use crate::game::{Falling, Key, LastMove, State};
use crate::grid::{Pose, Well};

const WORK_A_POSE: u64 = 100;

/// An earlier visit, and a key from there.
type Link = Option<(usize, Key)>;

pub(super) struct Ways {
    /// Breadth first.
    visits: Vec<(Pose, Link)>,
    /// Those of the fewest keys first. No two have the same pose and last move.
    pub ends: Vec<End>,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub pose: Pose,
    link: Link,
}

impl Ways {
    pub fn of(state: &State, falling: &Falling) -> Self {
        Self::search(state, falling.piece, state.board.well(), (falling.pose, falling.last_move))
    }

    /// For a piece that is yet to come, at today's speed.
    pub fn from_entry(state: &State, piece: usize, well: &Well) -> Self {
        Self::search(state, piece, well, (first_pose(state, piece, well), LastMove::Fall))
    }

    fn search(state: &State, piece: usize, well: &Well, start: (Pose, LastMove)) -> Self {
        let (geometry, rows) = (state.geometry(piece), well.height() as usize);
        let fallen = |(pose, how): (Pose, LastMove)| match geometry.landing(well, pose) {
            landing if landing == pose => (pose, how),
            landing => (landing, LastMove::Fall),
        };
        let after = |pose: Pose, key: Key| {
            let shifted = |way: i32| geometry.shifted(well, pose, way * state.tuning.shift_cells);
            let moved = match (key, key.spin()) {
                (_, Some(spin)) => geometry
                    .turned(well, pose, spin)
                    .map(|(to, kick)| (to, LastMove::Turn { kick })),
                (Key::Left, _) => shifted(-1).map(|to| (to, LastMove::Shift)),
                (Key::Right, _) => shifted(1).map(|to| (to, LastMove::Shift)),
                _ => {
                    Some((pose.moved(0, -1), LastMove::Fall)).filter(|it| geometry.fits(well, it.0))
                }
            }?;
            Some(if state.pace.speed.is_infinite() { fallen(moved) } else { moved })
        };

        let mut ways = Self { visits: Vec::with_capacity(1024), ends: Vec::new() };
        let (mut seen, mut ended) = (vec![0_u64; geometry.facings.len() * rows], HashSet::new());
        let mut arrive = |ways: &mut Self, (pose, how): (Pose, LastMove), link: Link| {
            let place = geometry.place(pose);
            let row = &mut seen[pose.facing * rows + place.y as usize];
            let is_new = std::mem::replace(row, *row | 1 << place.x) >> place.x & 1 == 0;
            if is_new {
                ways.visits.push((pose, link));
            }
            let is_a_fall = matches!(link, Some((_, Key::Down)));
            if !is_a_fall && (is_new || !geometry.fits(well, pose.moved(0, -1))) {
                let (pose, how) = fallen((pose, how));
                let how = match how {
                    LastMove::Fall => 0,
                    LastMove::Shift => 1,
                    LastMove::Turn { kick } => 2 + kick,
                };
                if ended.insert((pose, how)) {
                    ways.ends.push(End { pose, link });
                }
            }
        };
        arrive(&mut ways, start, None);
        let mut next = 0;
        while let Some(&(pose, _)) = ways.visits.get(next) {
            for key in KEYS {
                if let Some(to) = after(pose, key) {
                    arrive(&mut ways, to, Some((next, key)));
                }
            }
            next += 1;
        }
        crate::work::add(WORK_A_POSE * ways.visits.len() as u64);
        ways
    }

    /// The keys after which a drop takes the piece to its end.
    pub fn keys_to(&self, end: End) -> Vec<Key> {
        let back = std::iter::successors(end.link, |&(earlier, _)| self.visits[earlier].1);
        let mut keys: Vec<Key> = back.map(|(_, key)| key).collect();
        keys.reverse();
        keys
    }
}
