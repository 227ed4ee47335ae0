//! Locking a piece, and the chain of clears that follows.

use std::borrow::Cow;

use super::state::ChainStage;
use super::{Block, Cue, Edition, Falling, Flow, Game, GameEvent, Outcome, Phase, State, Wait};
use crate::Error;
use crate::grid::{Cell, Pose, RowSet, Well};

/// The last thing that moved a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LastMove {
    #[default]
    Fall,
    Shift,
    /// `kick` counts from 0.
    Turn {
        kick: usize,
    },
}

/// The blocks that one clear removes. All of them are inside the well.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clear {
    /// Rows to remove, which the rows above fall into.
    pub rows: RowSet,
    /// Cells to empty in place.
    pub cells: Vec<Cell>,
    pub lines: i64,
    /// The clear's number in its chain, if the pack counts that itself.
    pub chain: Option<u32>,
}

impl Clear {
    pub const MAX_CHAIN: u32 = 1000;

    pub fn of_rows(rows: RowSet) -> Self {
        Self { rows, cells: Vec::new(), lines: rows.len().into(), chain: None }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.cells.is_empty() && self.lines == 0
    }

    /// Iterates over the cells of the rows and then the other cells, in a well of this `width`.
    pub(super) fn all_cells(&self, width: i32) -> impl Iterator<Item = Cell> {
        let in_rows = self.rows.iter().flat_map(move |y| (0..width).map(move |x| Cell { x, y }));
        in_rows.chain(self.cells.iter().copied())
    }

    fn empties(&self, well: &Well) -> bool {
        let mut left = Cow::Borrowed(well);
        self.cells.iter().for_each(|&cell| left.to_mut().set(cell, false));
        (0..).zip(left.rows()).all(|(y, &row)| row == 0 || self.rows.contains(y))
    }
}

/// The start of a chain of clears: a piece that locked, or a script's call to `game:clear`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lock {
    /// This and the next four fields are valid only if [`is_of_a_piece`](Self::is_of_a_piece).
    pub piece: usize,
    pub pose: Pose,
    pub last_move: LastMove,
    pub soft_rows: u32,
    pub hard_rows: u32,
    /// Whether the piece was written over other blocks.
    pub overlapped: bool,
    /// The blocks that the piece overwrote, kept so that `game:unlock` can restore them.
    pub(super) covered: Vec<(Cell, Block)>,
    /// The latest link of the chain; empty if the piece cleared nothing.
    pub clear: Clear,
    /// The serial of the piece's blocks.
    pub(super) serial: u32,
    /// How many links have been scored.
    pub links: u32,
    /// The latest link's number in the chain, as scripts and the player see it.
    pub chain: u32,
    pub all_clear: bool,
    /// Whether `clear` has been scored, and is still in the well.
    pub(super) is_pending: bool,
    pub(super) then: AfterChain,
}

/// What the game does next when a chain ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum AfterChain {
    /// Fire `settle` for the piece that locked.
    #[default]
    Settle,
    FirstPiece,
    NextPiece,
    Resume(Phase),
}

impl Lock {
    pub fn is_of_a_piece(&self) -> bool {
        self.then == AfterChain::Settle
    }

    /// Updates the stored cells and rows after an edit moved or removed rows during the chain.
    pub(super) fn follow(&mut self, new_row: impl Fn(i32) -> Option<i32>) {
        let moved = |cell: &Cell| Some(Cell { y: new_row(cell.y)?, ..*cell });
        self.clear.rows = self.clear.rows.iter().filter_map(&new_row).collect();
        self.clear.cells = self.clear.cells.iter().filter_map(moved).collect();
        if self.links == 0 {
            let covered = self.covered.iter();
            self.covered = covered.filter_map(|(cell, it)| Some((moved(cell)?, *it))).collect();
        }
    }
}

impl Game {
    pub(super) fn lock(&mut self) -> Flow {
        let state = &mut self.state;
        let Some(Falling { piece, pose, last_move, soft_rows, hard_rows, .. }) = state.piece.take()
        else {
            return Ok(());
        };
        state.locks += 1;
        let (tick, serial) = (state.ticks as i64, state.latest_serial());
        let mut covered = Vec::new();
        for (cell, kind) in self.rules.pieces[piece].blocks(pose) {
            covered.extend(state.board.get(cell).map(|block| (cell, block)));
            state.board.set(cell, Some(Block { kind, tick, serial }));
        }
        let overlapped = !covered.is_empty();
        let moves = Lock { last_move, soft_rows, hard_rows, ..Lock::default() };
        state.lock = Lock { piece, pose, overlapped, covered, serial, ..moves };
        state.cues.push(Cue::Locked { piece, pose, dropped: hard_rows });
        (state.deferred.lock, state.deferred.clear) = (false, false);
        self.run_chain()
    }

    /// Runs a chain of clears if a script has called `game:clear`, and then continues with `then`.
    pub(super) fn clear_if_wanted(&mut self, then: AfterChain) -> Flow {
        // A piece that is about to be put finds the same clears.
        if !std::mem::take(&mut self.state.deferred.clear) || self.state.deferred.put.is_some() {
            return self.continue_after_chain(then);
        }
        self.state.lock = Lock { then, ..Lock::default() };
        self.run_chain()
    }

    /// Finds, scores and removes clears until the game has to wait or none is left.
    pub(super) fn run_chain(&mut self) -> Flow {
        loop {
            self.state.stage = ChainStage::FindingClear;
            let clear = self.ask(|referee, state| referee.find_clear(state))?;
            self.state.stage = ChainStage::Clearing;
            let wait = self.state.deferred.wait.take();
            if std::mem::take(&mut self.state.deferred.reentry) {
                self.state.stage = ChainStage::NoChain;
                if !self.rules.falling {
                    self.state.phase = Phase::Idle;
                    return Ok(());
                }
                return self.enter_with(self.state.lock.piece, false);
            }
            if let Some(ticks_left) = wait {
                self.state.phase = Phase::Searching { ticks_left };
                return Ok(());
            }

            let is_found = !clear.is_empty();
            let is_first_link = self.state.lock.links == 0 && self.state.lock.is_of_a_piece();
            if is_found || is_first_link {
                self.score_link(clear)?;
            }
            self.state.stage = if is_found { ChainStage::Locking } else { ChainStage::NoChain };
            if is_first_link {
                self.fire(GameEvent::Lock)?;
            }
            if !is_found {
                return match self.rules.falling {
                    true => self.continue_after_chain(self.state.lock.then),
                    false => self.settle_to_idle(),
                };
            }

            self.state.stage = ChainStage::Clearing;
            let ticks = self.ask(|referee, state| referee.wait(state, Wait::Clear))?;
            self.cue_clear();
            if ticks > 0 {
                self.state.phase = Phase::Clearing { ticks_left: ticks, ticks };
                return Ok(());
            }
            self.remove_clear()?;
        }
    }

    /// Makes `clear` the next link of the lock's chain, and scores it.
    fn score_link(&mut self, clear: Clear) -> Flow {
        let lock = &mut self.state.lock;
        if lock.links == Clear::MAX_CHAIN {
            let error = Error::new(format!(
                "`find_clear` still finds more after the limit of {} clears in one chain",
                Clear::MAX_CHAIN
            ));
            let error = error.help("it must find nothing once its clear has been removed");
            return Err(self.referee.blame_find_clear(error).into());
        }
        lock.all_clear = !clear.is_empty() && clear.empties(self.state.board.well());
        lock.is_pending = !clear.is_empty();
        (lock.links, lock.chain) = (lock.links + 1, clear.chain.unwrap_or(lock.chain + 1));
        lock.clear = clear;
        if lock.is_pending {
            self.state.longest_chain = self.state.longest_chain.max(lock.chain);
        }
        // The points count even if the referee finishes the game while giving them.
        self.ask(|referee, state| {
            let points = referee.score(state)?;
            state.score = state.score.saturating_add(points);
            Ok(())
        })
    }

    fn cue_clear(&mut self) {
        let Lock { clear, chain, .. } = &self.state.lock;
        let width = self.rules.width;
        let mut blocks =
            Vec::with_capacity(clear.rows.len() as usize * width as usize + clear.cells.len());
        let cells = clear.all_cells(width);
        blocks.extend(cells.filter_map(|cell| Some((cell, self.state.board.get(cell)?.kind))));
        self.state.cues.push(Cue::Clearing {
            blocks,
            rows: clear.rows,
            lines: clear.lines,
            chain: *chain,
        });
    }

    pub(super) fn remove_clear(&mut self) -> Flow {
        self.state.take_out_clear();
        self.fire(GameEvent::Clear)?;
        self.update_level()
    }

    /// Removes and counts a scored clear when the game ends. A loss before the clear's wait starts
    /// leaves the clear in the well, which is how a pack makes a fatal lock clear nothing.
    pub(super) fn count_last_clear(&mut self) {
        let (state, edition) = (&self.state, self.rules.edition);
        let is_waiting = matches!(state.phase, Phase::Clearing { .. });
        let is_scored = state.lock.is_pending && state.outcome != Some(Outcome::Lost);
        if is_waiting && edition >= Edition::Second {
            self.state.take_out_clear();
        } else if is_scored && edition >= Edition::Third {
            self.cue_clear();
            self.state.take_out_clear();
        }
    }

    fn continue_after_chain(&mut self, then: AfterChain) -> Flow {
        match then {
            AfterChain::Settle => self.settle(),
            AfterChain::FirstPiece => self.await_first_piece(),
            AfterChain::NextPiece => self.await_next_piece(),
            AfterChain::Resume(phase) => {
                self.state.phase = phase;
                Ok(())
            }
        }
    }

    fn settle(&mut self) -> Flow {
        self.fire(GameEvent::Settle)?;
        self.test_top_out()?;
        self.clear_if_wanted(AfterChain::NextPiece)
    }

    /// Ends any chain in a game in which nothing falls.
    fn settle_to_idle(&mut self) -> Flow {
        self.state.phase = Phase::Idle;
        self.fire(GameEvent::Settle)?;
        if self.state.lock.is_of_a_piece() {
            self.test_top_out()?;
        }
        self.refresh()
    }

    fn test_top_out(&mut self) -> Flow {
        let (lock, top_out) = (&self.state.lock, self.state.tuning.top_out);
        let above = self.state.geometry(lock.piece).bottom(lock.pose) >= self.rules.height;
        if top_out.lock && lock.overlapped {
            return Err(self.lose("A piece locked over other blocks."));
        }
        if top_out.above && above {
            return Err(self.lose("A piece locked above the rim."));
        }
        Ok(())
    }
}

impl State {
    /// Removes the lock's clear from the well, and counts its lines.
    pub(super) fn take_out_clear(&mut self) {
        let clear = std::mem::take(&mut self.lock.clear);
        self.edit(|board| {
            for &cell in &clear.cells {
                board.set(cell, None);
            }
            for (gone, y) in (0..).zip(clear.rows.iter()) {
                board.remove_row(y - gone);
            }
        });
        self.lines = self.lines.saturating_add(clear.lines);
        (self.lock.clear, self.lock.is_pending) = (clear, false);
        self.phase = Phase::Searching { ticks_left: 0 };
    }
}
