//! The edits that a script can make to a game. None of them calls the referee: an edit that needs
//! it is deferred until after the current event.

use super::state::ChainStage;
use super::{
    Block, Board, Cheer, Cue, Falling, Kind, LastMove, NextGame, Phase, Sound, State, Tuning,
};
use crate::grid::{Cell, Pose};
use crate::{Error, Result};

/// A player cannot take in more messages and sounds at once, so the rest are dropped.
const MAX_MESSAGES_PER_STEP: usize = 16;
/// Once a step has this many cues, further swaps and ended moves are not shown.
const MAX_CUES_PER_STEP: usize = 1024;

impl State {
    /// Sets or empties `cell`, which must be inside the well.
    pub fn set(&mut self, cell: Cell, block: Option<Block>) {
        self.edit(|board| board.set(cell, block));
    }

    /// Exchanges the contents of two cells, which must be inside the well.
    pub fn swap(&mut self, a: Cell, b: Cell) {
        self.edit(|board| {
            let (at_a, at_b) = (board.get(a), board.get(b));
            board.set(a, at_b);
            board.set(b, at_a);
        });
        self.cue_if_room(Cue::Swapped(a, b));
    }

    /// Pushes a row in from below. `row` has one entry per column.
    pub fn push_row(&mut self, row: &[Option<Kind>]) {
        let well = self.board.well();
        let height = well.height();
        if well.stack_height() == height {
            self.lose("The stack was pushed through the ceiling.");
        }
        let tick = self.ticks as i64;
        self.edit(|board| {
            board.raise();
            for (x, kind) in (0..).zip(row) {
                board.set(Cell { x, y: 0 }, kind.map(|kind| Block::loose(kind, tick)));
            }
        });
        self.lock.follow(|y| (y + 1 < height).then_some(y + 1));
    }

    /// Removes a row, which must be inside the well.
    pub fn remove_row(&mut self, removed: i32) {
        self.edit(|board| board.remove_row(removed));
        self.lock.follow(|y| (y != removed).then_some(y - i32::from(y > removed)));
    }

    /// Applies `change` to the board, and lifts the falling piece if the change overlaps it.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Board)) {
        let fitted = self
            .piece
            .filter(|falling| self.geometry(falling.piece).fits(self.board.well(), falling.pose));
        change(&mut self.board);
        let Some(falling) = fitted else { return };
        let (geometry, well) = (self.geometry(falling.piece), self.board.well());
        match (0..well.height()).find(|&lift| geometry.fits(well, falling.pose.moved(0, lift))) {
            Some(lift) => {
                self.piece = Some(Falling {
                    pose: falling.pose.moved(0, lift),
                    lowest: falling.lowest + lift,
                    ..falling
                });
            }
            None => self.lose("The stack left the piece no room."),
        }
    }

    /// Returns whether the `lock` event is firing and row `y` is already set to clear.
    pub fn is_row_clearing(&self, y: i32) -> bool {
        self.stage == ChainStage::Locking && self.lock.clear.rows.contains(y)
    }

    /// Moves or replaces the piece in play, if it fits at `pose`. Returns whether it did.
    pub fn place(&mut self, piece: usize, pose: Pose, how: Option<LastMove>) -> bool {
        let geometry = self.geometry(piece);
        let Some(old) = self.piece.filter(|_| geometry.fits(self.board.well(), pose)) else {
            return false;
        };
        let lowest = geometry.bottom(pose);
        match how {
            None => self.piece = Some(Falling { piece, pose, lowest, ..old }),
            Some(LastMove::Fall) => self.move_to(piece, pose, LastMove::Fall),
            Some(how) => self.steer_to(piece, pose, how),
        }
        true
    }

    pub fn set_lock_timer(&mut self, ticks: u32) {
        if let Some(falling) = &mut self.piece {
            falling.rest_ticks = ticks;
        }
    }

    pub fn set_queue(&mut self, pieces: Vec<usize>) {
        (self.queue, self.upcoming) = Default::default();
        self.upcoming.extend(pieces);
        self.fit_previews();
    }

    pub fn set_tuning(&mut self, tuning: Tuning) {
        let moves = |it: &Tuning| (it.hold, it.shift_cells, it.spawn_drop);
        self.is_edited |= moves(&tuning) != moves(&self.tuning);
        self.tuning = tuning;
        self.fit_previews();
    }

    /// Moves pieces between `queue` and `upcoming`, so that the queue holds the number of previews.
    fn fit_previews(&mut self) {
        while self.queue.len() > self.tuning.previews
            && let Some(hidden) = self.queue.pop_back()
        {
            self.upcoming.push_front(hidden);
        }
        while self.queue.len() < self.tuning.previews
            && let Some(shown) = self.upcoming.pop_front()
        {
            self.queue.push_back(shown);
        }
        self.deferred.deal = self.queue.len() < self.tuning.previews;
    }

    pub fn defer_refresh(&mut self) {
        self.deferred.refresh = true;
    }

    pub fn defer_lock(&mut self) {
        self.deferred.lock = self.piece.is_some();
    }

    /// Has a piece lock at `pose` after this event, if it can. Returns whether it will.
    pub fn defer_put(&mut self, piece: usize, pose: Pose) -> bool {
        let is_free = self.piece.is_none()
            && self.stage == ChainStage::NoChain
            && self.deferred.put.is_none();
        let can_put = is_free && self.geometry(piece).fits(self.board.well(), pose);
        if can_put {
            self.deferred.put = Some((piece, pose));
        }
        can_put
    }

    pub fn end_move(&mut self) {
        self.locks += 1;
        self.cue_if_room(Cue::MoveEnded);
    }

    pub fn set_next(&mut self, mut next: Option<NextGame>) {
        // A game that has given way must be followed at once, whatever `over` then asks for.
        if self.phase == Phase::Over && self.notes.next.as_ref().is_some_and(|it| it.is_now) {
            let Some(next) = &mut next else { return };
            next.is_now = true;
        }
        self.deferred.next = next.as_ref().is_some_and(|next| next.is_now);
        self.notes.next = next.map(Into::into);
    }

    pub fn defer_clear(&mut self) {
        self.deferred.clear |= self.stage == ChainStage::NoChain;
    }

    pub fn search_again_in(&mut self, ticks: u32) -> Result<()> {
        if self.stage != ChainStage::FindingClear {
            return Err(Error::new("game:wait: it works only in `find_clear`"));
        }
        self.deferred.wait = Some(ticks);
        Ok(())
    }

    /// Takes the piece that has just locked back out of the well.
    pub fn unlock(&mut self) -> Result<()> {
        if self.stage != ChainStage::FindingClear
            || !self.lock.is_of_a_piece()
            || self.lock.links > 0
        {
            let error = Error::new("game:unlock: no piece has just locked");
            return Err(error.help("call it in `find_clear`, before the lock has been scored"));
        }
        if std::mem::replace(&mut self.deferred.reentry, true) {
            return Ok(());
        }
        let own = self.board.blocks().filter(|(_, block)| block.serial == self.lock.serial);
        for cell in Vec::from_iter(own.map(|(cell, _)| cell)) {
            self.board.set(cell, None);
        }
        for (cell, block) in std::mem::take(&mut self.lock.covered) {
            self.board.set(cell, Some(block));
        }
        self.cues.retain(|cue| !matches!(cue, Cue::Locked { .. }));
        self.locks -= 1;
        Ok(())
    }

    /// Returns the serial of the piece that locked last.
    pub(super) fn latest_serial(&self) -> u32 {
        self.locks.try_into().unwrap_or(u32::MAX)
    }

    pub fn say(&mut self, text: String) {
        if self.has_room_for_message() {
            self.notes.remember_said(self.ticks, &text);
            self.cues.push(Cue::Say(text));
        }
    }

    pub fn sound(&mut self, sound: Sound) {
        if self.has_room_for_message() {
            self.cues.push(Cue::Sound(sound));
        }
    }

    /// Announces a feat, replacing any earlier cheer of this step.
    pub fn cheer(&mut self, cheer: Cheer) {
        self.cues.retain(|cue| !matches!(cue, Cue::Cheer { .. }));
        self.cues.push(Cue::Cheer { cheer, chain: self.lock.chain });
    }

    fn cue_if_room(&mut self, cue: Cue) {
        if self.cues.len() < MAX_CUES_PER_STEP {
            self.cues.push(cue);
        }
    }

    fn has_room_for_message(&self) -> bool {
        let said = self.cues.iter().filter(|cue| matches!(cue, Cue::Say(_) | Cue::Sound(_)));
        said.count() < MAX_MESSAGES_PER_STEP
    }
}
