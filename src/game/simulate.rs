//! Lets the bot try moves on a game and look ahead. The caller restores a snapshot afterwards.

use super::state::ChainStage;
use super::{Block, Controls, Cue, Falling, Game, Input, Key, LastMove, Moves, Phase};
use crate::Result;
use crate::grid::{Cell, Pose, Well, ones};
use crate::work::Budget;

/// The limit on the waits that follow one lock.
const MAX_WAITS: usize = 2000;
/// The limit on the questions that are answered in a row.
const MAX_QUESTIONS_IN_A_ROW: usize = 100;

impl Game {
    /// Removes all information that a player could not see. The random generator is reseeded and
    /// placeholders follow the previews, so that a dealer that has shuffled ahead is never called.
    pub(crate) fn hide_future_pieces(&mut self) {
        self.referee.reseed(self.state.locks);
        self.state.upcoming.clear();
        self.deal_placeholders();
    }

    fn deal_placeholders(&mut self) {
        let placeholder = self.state.piece.map_or(0, |falling| falling.piece);
        self.state.upcoming.resize(self.state.tuning.previews + 2, placeholder);
    }

    /// Replaces the blocks with garbage in the shape of `well`, and resumes play from any phase.
    pub(crate) fn set_stack(&mut self, well: &Well) {
        let garbage = Block::loose(self.rules.garbage, 0);
        let row = |(y, &row)| ones(row).map(move |x| (Cell { x, y }, garbage));
        self.set_blocks(&mut (0..).zip(well.rows()).flat_map(row));
    }

    /// Replaces the blocks, and resumes play from any phase.
    pub(crate) fn set_blocks(&mut self, blocks: &mut dyn Iterator<Item = (Cell, Block)>) {
        self.answer_questions();
        let state = &mut self.state;
        for y in 0..state.board.well().stack_height() {
            for x in ones(state.board.well().rows()[y as usize]) {
                state.board.set(Cell { x, y }, None);
            }
        }
        blocks.for_each(|(cell, block)| state.board.set(cell, Some(block)));
        (state.phase, state.outcome, state.reason) = (Phase::Falling, None, None);
        (state.stage, state.deferred) = (ChainStage::NoChain, Default::default());
    }

    /// Puts the first of `pieces` at its entry pose, and makes the rest the previews.
    pub(crate) fn set_pieces(&mut self, pieces: &[usize], hold: Option<usize>) {
        let state = &mut self.state;
        state.piece = pieces.first().map(|&piece| {
            let pose = state.entry_of(state.geometry(piece), state.board.well());
            Falling {
                piece,
                pose,
                lowest: state.geometry(piece).bottom(pose),
                ..Falling::default()
            }
        });
        state.queue = pieces.iter().skip(1).copied().collect();
        (state.hold, state.hold_used) = (hold, false);
    }

    /// Sets the counters that decide the level and the end of the game.
    pub(crate) fn set_counts(&mut self, lines: i64, score: i64) {
        (self.state.lines, self.state.score) = (lines, score);
    }

    /// Presses hold, and returns whether that brought `piece` into play.
    pub(crate) fn simulate_hold(&mut self, piece: usize) -> bool {
        self.deal_placeholders();
        self.input(Input::Act(Key::Hold));
        self.state.piece.is_some_and(|falling| falling.piece == piece)
    }

    /// Locks a piece at `pose` and advances to the next piece, with every wait cut to one tick.
    /// `watch` is called with each cue.
    pub(crate) fn simulate_lock(
        &mut self,
        piece: usize,
        pose: Pose,
        last_move: LastMove,
        mut watch: impl FnMut(&Cue),
    ) {
        self.state.piece = Some(Falling { piece, pose, last_move, ..Falling::default() });
        self.deal_placeholders();
        self.step(Self::lock);
        let budget = Budget::of_billions(1);
        for _ in 0..MAX_WAITS {
            self.state.cues.iter().for_each(&mut watch);
            self.answer_questions();
            match &mut self.state.phase {
                Phase::Clearing { ticks_left, .. }
                | Phase::Searching { ticks_left }
                | Phase::Entering { ticks_left }
                    if !budget.is_spent() =>
                {
                    *ticks_left = 1
                }
                _ => return,
            }
            self.tick();
        }
    }

    /// Takes the first enabled card of each question that opens, unless they never end.
    pub(crate) fn answer_questions(&mut self) {
        for _ in 0..MAX_QUESTIONS_IN_A_ROW {
            let Some(question) = self.state.questions.open() else { return };
            self.input(Input::Choose(question.first_enabled()));
        }
    }

    /// Returns whether the pack has a `find_moves`.
    pub(crate) fn lists_moves(&self) -> bool {
        self.interests.find_moves
    }

    /// Returns the moves that the pack lists, each with its words, and leaves the game unchanged.
    pub(crate) fn find_moves(&mut self) -> Result<Vec<(String, Moves)>> {
        let before = self.snapshot();
        self.referee.begin_step();
        let moves = self.referee.find_moves(&mut self.state);
        self.restore(&before).and(moves)
    }

    /// Returns up to `max` of the next pieces, leaving the game unchanged.
    pub(crate) fn peek_queue(&mut self, max: usize) -> Result<Vec<usize>> {
        let before = self.snapshot();
        if max > self.state.queue.len() && self.rules.falling {
            self.step(|game| game.fill_queue(max.saturating_sub(game.state.tuning.previews)));
        }
        let pieces = self.check().map(|()| self.state.queue.iter().copied().take(max).collect());
        self.restore(&before)?;
        pieces
    }

    /// Returns whether the pack defines its own `find_clear`.
    pub(crate) fn has_scripted_clears(&self) -> bool {
        self.interests.find_clear
    }

    /// Returns whether a script changes what the keys do.
    pub(crate) fn has_scripted_keys(&self) -> bool {
        self.interests.action || self.interests.find_kicks || !self.rules.keys.is_empty()
    }
}
