//! Where a piece is to go.

use super::route::{RouteFinder, RouteStep};
use crate::game::{AreaCell, Falling, LastMove, State, WELL};
use crate::grid::Pose;

/// A move that an adviser or the solver has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Placement {
    /// Whether to hold first. Then `piece` is the one that comes instead.
    pub hold: bool,
    pub piece: usize,
    /// Any facing that puts the same blocks in the same cells will do.
    pub pose: Pose,
    pub finish: Finish,
}

/// How a placement's route must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Finish {
    /// Any route will do.
    Any,
    /// The last move is a turn after which the piece does not fall, as a spin needs. The route uses
    /// this `kick`, counted from 0, if it can.
    Turn { kick: Option<usize> },
}

impl Placement {
    /// A placement that may be reached by any route.
    pub fn new(hold: bool, piece: usize, pose: Pose) -> Self {
        Self { hold, piece, pose, finish: Finish::Any }
    }

    pub fn cells(&self, state: &State) -> Vec<AreaCell> {
        let cells = state.geometry(self.piece).cells(self.pose);
        cells.filter_map(|cell| AreaCell::new(WELL, cell)).collect()
    }

    /// Whether keys can make this placement, from where the piece in play is now.
    pub fn is_reachable(&self, state: &State) -> bool {
        let Some(falling) = &state.piece else { return false };
        if !self.hold {
            return self.route(state, falling).is_some();
        }
        let (well, geometry) = (state.board.well(), state.geometry(self.piece));
        state.may_hold()
            && state.hold.or(state.queue.front().copied()) == Some(self.piece)
            && geometry.fits(well, geometry.spawn)
            && self.along(RouteFinder::from_entry(state, self.piece, well), state).is_some()
    }

    /// The keys for the piece in play, and the pose that they end in.
    pub(super) fn route(&self, state: &State, falling: &Falling) -> Option<(Vec<RouteStep>, Pose)> {
        (falling.piece == self.piece)
            .then(|| self.along(RouteFinder::for_falling(state, falling), state))?
    }

    fn along(&self, router: RouteFinder<'_>, state: &State) -> Option<(Vec<RouteStep>, Pose)> {
        let router = router.with_paint(&state.rules.pieces[self.piece].paint);
        match self.finish {
            Finish::Any => router.route(self.pose),
            Finish::Turn { kick } => router
                .route_ending_in_turn(self.pose, kick)
                .or_else(|| kick.and_then(|_| router.route_ending_in_turn(self.pose, None))),
        }
    }

    pub(super) fn last_move(&self) -> LastMove {
        match self.finish {
            Finish::Any => LastMove::Fall,
            Finish::Turn { kick } => LastMove::Turn { kick: kick.unwrap_or(0) },
        }
    }
}
