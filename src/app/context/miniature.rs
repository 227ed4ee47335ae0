//! Plays part of a game, for the picture on its mode's card.

use crate::game::{Falling, Phase, State};
use crate::grid::{Cell, Pose, Press, Presses};
use crate::work::{Budget, WorkMark};
use crate::{Controls, Game, Input, Key};

/// The work after which a game is taken as it stands.
const MAX_WORK: u64 = 20_000_000;
const MAX_PIECES: u64 = 40;
const LISTED_MOVES: u32 = 7;
/// Searching a larger well for each piece would hold up a frame.
const MAX_CELLS: i32 = 600;

/// Plays until a neat stack nearly half fills the well. A game that starts with blocks is left as it
/// is. The bot is no use for this, since it keeps the well empty.
pub(super) fn part_played(mut game: Game) -> State {
    let (began, mut state) = (WorkMark::now(), game.state().clone());
    let (width, height) = (state.rules.width, state.rules.height);
    let is_left_alone = state.board.well().stack_height() > 0 || width * height > MAX_CELLS;
    let is_left_alone = is_left_alone || state.questions.is_pending();
    if !state.rules.falling && !is_left_alone {
        return after_listed_moves(game, began);
    }
    let enough = if is_left_alone { 0 } else { height * 9 / 20 };
    while state.board.well().stack_height() < enough && state.locks < MAX_PIECES {
        let keys = state.piece.map(|falling| neatest_keys(&state, falling)).unwrap_or_default();
        for key in keys.into_iter().chain([Key::Drop]) {
            game.input(Input::Act(key));
        }
        let has_moved_on =
            |now: &State| now.piece.is_some() && (now.locks > state.locks || state.piece.is_none());
        while !has_moved_on(game.state()) {
            if game.is_over() || began.work_since() > MAX_WORK {
                return state;
            }
            game.input(Input::Act(Key::Down));
            game.tick();
        }
        state = game.state().clone();
    }
    state
}

/// Plays the first move that the pack lists, a few times.
fn after_listed_moves(mut game: Game, began: WorkMark) -> State {
    let mut state = game.state().clone();
    for _ in (0..LISTED_MOVES).take_while(|_| began.work_since() < MAX_WORK) {
        let first = game.find_moves().ok().and_then(|moves| moves.into_iter().next());
        let played = first.map(|(_, moves)| moves.play_within(&mut game, Budget::of(MAX_WORK)));
        if played != Some(Ok(())) || game.state().phase != Phase::Idle {
            break;
        }
        state = game.state().clone();
    }
    state
}

/// The keys to a low place that covers no gap, and leaves the last column open.
fn neatest_keys(state: &State, falling: Falling) -> Vec<Key> {
    let (geometry, well) = (state.geometry(falling.piece), state.board.well());
    let untidiness = |pose: Pose| {
        let cost = |cell: Cell| {
            let below = Cell { y: cell.y - 1, ..cell };
            let covers_a_gap = !well.is_solid(below) && geometry.cells(pose).all(|it| it != below);
            cell.y + 12 * i32::from(covers_a_gap) + 20 * i32::from(cell.x == well.width() - 1)
        };
        geometry.cells(pose).map(cost).sum::<i32>()
    };
    let search = Presses::sideways(state.steering(falling.piece, well, None), falling.pose);
    let neatest = search.places.iter().min_by_key(|&&(pose, _)| untidiness(pose));
    let keys = |press| match press {
        Press::Turn(spin) => vec![Key::turning(spin)],
        Press::Shift(way @ ..0) => vec![Key::Left; way.unsigned_abs() as usize],
        Press::Shift(way) => vec![Key::Right; way as usize],
        Press::Down(_) => Vec::new(),
    };
    neatest.into_iter().flat_map(|&(_, visit)| search.way_to(visit)).flat_map(keys).collect()
}
