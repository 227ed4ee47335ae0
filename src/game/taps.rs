//! Works out what each key does to the piece in play, for packs whose scripts change that.

use std::rc::Rc;

use super::{Falling, Flow, Game, Key, Phase, State};
use crate::grid::{Pose, Steering, Tap, TapTable, Well};

/// The limit on poses to explore. Kicks that climb and sink could otherwise cover a large well.
const MAX_POSES: usize = 2000;

/// The tap table of one piece that came into play.
#[derive(Debug)]
pub(super) struct PieceTaps {
    /// The value of `State::entries` when the piece entered.
    entry: u64,
    piece: usize,
    table: Rc<TapTable>,
}

impl State {
    /// Returns the cached tap table, if `piece` is the latest to have entered.
    pub fn scripted_taps(&self, piece: usize) -> Option<&Rc<TapTable>> {
        let taps = self.taps.as_ref()?;
        (taps.entry == self.entries && taps.piece == piece).then_some(&taps.table)
    }

    /// Describes how keys move a piece in `well`. `scripted` overrides the piece's own moves.
    pub fn steering<'a>(
        &'a self,
        piece: usize,
        well: &'a Well,
        scripted: Option<&'a TapTable>,
    ) -> Steering<'a> {
        let (geometry, shift_cells) = (self.geometry(piece), self.tuning.shift_cells);
        Steering { geometry, well, shift_cells, scripted }
    }
}

impl Game {
    /// Returns the tap table of the piece in play, building it unless it is cached.
    pub(crate) fn tap_table(&mut self) -> Option<Rc<TapTable>> {
        self.update_tap_table();
        let cached = self.state.scripted_taps(self.state.piece?.piece).cloned();
        cached.or_else(|| self.build_tap_table())
    }

    /// Builds the tap table by calling `action` and `find_kicks` at each pose that the piece in
    /// play can reach from its entry without a soft drop, and then restores the game. Returns
    /// `None` if the pack has neither function, or no piece is being steered.
    fn build_tap_table(&mut self) -> Option<Rc<TapTable>> {
        let is_scripted = self.interests.action || self.interests.find_kicks;
        let falling =
            self.state.piece.filter(|_| is_scripted && self.state.phase == Phase::Falling)?;
        let (before, was_muted) = (self.snapshot(), self.referee.mute(true));
        self.referee.begin_step();
        self.state.held = Default::default();

        let entry =
            self.state.entry_of(self.state.geometry(falling.piece), self.state.board.well());
        let (mut table, mut poses) = (TapTable::default(), vec![entry]);
        let mut visited = 0;
        while let Some(pose) = poses.pop() {
            if table.get(pose).is_none() {
                visited += 1;
                let from = Falling { piece: falling.piece, pose, ..Falling::default() };
                // Treat a move that fails, or is past the limit, as impossible.
                let ends = Tap::ALL.map(|tap| match visited <= MAX_POSES {
                    true => self.try_tap(from, tap).ok().flatten(),
                    false => None,
                });
                table.insert(pose, ends);
                poses.extend(ends.into_iter().flatten());
            }
        }
        self.referee.mute(was_muted);
        self.restore(&before).expect("the snapshot is this game's");
        Some(Rc::new(table))
    }

    fn try_tap(&mut self, from: Falling, tap: Tap) -> Flow<Option<Pose>> {
        let state = &mut self.state;
        (state.piece, state.deferred, state.outcome) = (Some(from), Default::default(), None);
        let action = self.action_for(match tap {
            Tap::Turn(spin) => Key::turning(spin),
            Tap::Left => Key::Left,
            Tap::Right => Key::Right,
        })?;
        let turned = match action.and_then(Key::spin) {
            Some(spin) => self.find_turn(spin)?.map(|(pose, _)| pose),
            None => None,
        };
        // The scripts may have moved or replaced the piece.
        let Falling { piece, pose, .. } = *self.state.falling();
        let (state, cells) = (&self.state, self.state.tuning.shift_cells);
        let shifted = |dx| state.geometry(piece).shifted(state.board.well(), pose, dx);
        Ok(match action {
            _ if piece != from.piece => None,
            Some(Key::Left) => shifted(-cells),
            Some(Key::Right) => shifted(cells),
            _ => turned,
        })
    }

    /// Caches the tap table that `game:placements` uses, in a pack with `exact_placements`. The
    /// method cannot build the table itself, since methods never call Lua.
    #[inline]
    pub(super) fn update_tap_table(&mut self) {
        if self.rules.exact_placements {
            self.replace_stale_tap_table();
        }
    }

    #[cold]
    fn replace_stale_tap_table(&mut self) {
        let state = &self.state;
        if state.taps.as_ref().is_none_or(|taps| taps.entry != state.entries)
            && let Some(Falling { piece, .. }) = state.piece
            && let Some(table) = self.build_tap_table()
        {
            self.state.taps = Some(Rc::new(PieceTaps { entry: self.state.entries, piece, table }));
        }
    }
}
