//! What a game's state means for its look and sound: danger, a new level, and a clear's cheer.

use crate::game::{Block, Cheer, Cue, Phase, State, Tier};
use crate::grid::Cell;

/// Returns the stack's height, ignoring scenery: blocks of a declared kind that no piece brought.
pub(super) fn working_height(state: &State) -> i32 {
    let rules = &state.rules;
    if !rules.falling {
        return state.board.well().stack_height();
    }
    let counts = |Block { kind, serial, .. }| {
        serial > 0 || usize::from(kind) < rules.pieces.len() || kind == rules.garbage
    };
    let is_used =
        |&y: &i32| (0..rules.width).any(|x| state.board.get(Cell { x, y }).is_some_and(counts));
    (0..state.board.well().stack_height()).rfind(is_used).map_or(0, |y| y + 1)
}

/// Returns whether the stack is near enough to the top for a warning. Where nothing falls, only a
/// stack that rises has anything to fear from the top.
pub(crate) fn is_in_danger(state: &State) -> bool {
    let height = state.rules.height;
    let may_top_out = state.rules.falling || state.tuning.rise > 0.0;
    state.phase != Phase::Over && may_top_out && working_height(state) >= height - height / 5
}

/// Returns whether levels come slowly enough to announce. Some packs count one for every piece.
pub(crate) fn announces_level(state: &State) -> bool {
    state.level <= state.rules.start_level.saturating_add(state.locks as i64 / 3)
}

/// Returns the latest step's greatest cheer: a script's, or else a default one for a clear.
pub(crate) fn best_cheer(state: &State) -> Option<Cheer> {
    let given = state.cues.iter().find_map(|cue| match cue {
        Cue::Cheer { cheer, chain } => Some((cheer.clone(), *chain)),
        _ => None,
    });
    let (given, spoken_for) = given.unzip();
    let unnamed = state.cues.iter().filter_map(|cue| match *cue {
        Cue::Clearing { rows, lines, chain, .. } if Some(chain) > spoken_for => {
            let has_emptied = state.lock.all_clear && state.lock.chain == chain;
            Some(plain_cheer(lines, !rows.is_empty(), chain, has_emptied))
        }
        _ => None,
    });
    given.into_iter().chain(unnamed).max_by_key(|cheer| cheer.tier)
}

fn plain_cheer(lines: i64, is_of_rows: bool, chain: u32, has_emptied: bool) -> Cheer {
    let text = match (chain, lines) {
        _ if has_emptied => "All clear".to_owned(),
        (2.., _) => format!("Chain {chain}"),
        // Where cells clear and not rows, only the pack knows what a line is.
        (_, 1) if is_of_rows => "1 line".to_owned(),
        (_, 2..) if is_of_rows => format!("{lines} lines"),
        _ => String::new(),
    };
    let tier = match (chain, lines) {
        _ if has_emptied => Tier::Grand,
        (5.., _) => Tier::Grand,
        (2.., _) | (_, 4..) => Tier::Great,
        (_, 2..) => Tier::Good,
        _ => Tier::Quiet,
    };
    Cheer { text, tier, streak: chain, color: None }
}
