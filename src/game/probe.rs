//! Calls a pack's functions on made-up positions, for `luamino check` and the pack's sheet.

use std::collections::BTreeSet;

use super::state::ChainStage;
use super::{
    Block, Controls, Falling, Game, Kind, Lock, Message, Moves, Pace, Phase, Snapshot, Step, Wait,
};
use crate::Result;
use crate::compact::CompactCollect;
use crate::grid::{Cell, Pose};
use crate::work::Budget;

/// A game that is queried instead of played.
pub(crate) struct Probe {
    game: Game,
    start: Snapshot,
}

impl Probe {
    pub fn new(mut game: Game) -> Self {
        game.answer_questions();
        Self { start: game.snapshot(), game }
    }

    /// Restores the game to its start, undoing the effects of all queries.
    pub fn reset(&mut self) {
        self.game.restore(&self.start).expect("the snapshot is this game's");
    }

    /// Drops one piece. If a script fails, the game is restored to its start.
    pub fn drop_a_piece(&mut self, budget: Budget) {
        let drop = Moves::parse("drop", &self.game.rules).expect("every pack has the word");
        _ = drop.play_within(&mut self.game, budget);
        self.game.answer_questions();
        if self.game.fault.is_some() {
            self.reset();
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the most rows that one piece can span, and so clear.
    pub fn max_lines(&self) -> i32 {
        let (piece, facing) = self.game.rules.tallest();
        self.game.state.geometry(piece).mask(facing).height().min(self.game.rules.height)
    }

    /// Fills `lines` rows and adds one block above them, so that clearing them is no all-clear.
    /// Returns the tallest piece, posed on the floor.
    fn fill_rows(&mut self, lines: i32) -> (usize, Pose) {
        let (piece, facing) = self.game.rules.tallest();
        let (rules, state) = (&self.game.rules, &mut self.game.state);
        let corner = state.geometry(piece).mask(facing).corner;
        let pose = Pose { at: Cell { x: -corner.x, y: -corner.y }, facing };
        let garbage = Block::loose(rules.garbage, 0);
        for y in 0..state.board.well().height() {
            for x in 0..rules.width {
                state
                    .board
                    .set(Cell { x, y }, (y < lines || (x, y) == (0, lines)).then_some(garbage));
            }
        }
        (piece, pose)
    }

    /// Returns the points for a piece that fills `lines` rows.
    pub fn score(&mut self, lines: i32) -> Result<i64> {
        let (piece, pose) = self.fill_rows(lines);
        let blocks = Vec::from_iter(self.game.rules.pieces[piece].blocks(pose));
        self.score_of(piece, pose, blocks)
    }

    /// Returns whether a full row clears, whatever it is made of.
    pub fn clears_rows(&mut self) -> bool {
        self.reset();
        let is_scored = self.score(1).is_ok();
        is_scored && (0..self.game.rules.width).all(|x| self.cleared().contains(&Cell { x, y: 0 }))
    }

    /// Locks a group of `count` blocks of one kind on the floor, in rows of `across`. Returns how
    /// many cells clear, and the points.
    pub fn score_group(&mut self, kind: Kind, count: i32, across: i32) -> Result<(usize, i64)> {
        self.reset();
        let (piece, pose) = self.fill_rows(0);
        let board = &mut self.game.state.board;
        let (width, height) = (self.game.rules.width, self.game.rules.height);
        // Put the block that prevents an all-clear where the group cannot reach it.
        board.set(Cell { x: width - 1, y: height - 1 }, board.get(Cell::default()));
        let cells = (0..count).map(|n| Cell { x: n % across, y: n / across });
        let blocks =
            cells.filter(|cell| cell.x < width && cell.y < height - 1).map(|it| (it, kind));
        let points = self.score_of(piece, pose, blocks.collect())?;
        Ok((self.cleared().len(), points))
    }

    /// Returns the cells of the clear that was scored last.
    fn cleared(&self) -> BTreeSet<Cell> {
        self.game.state.lock.clear.all_cells(self.game.rules.width).compact_collect()
    }

    /// Adds `blocks` to the well as if a piece had locked, and returns the points.
    fn score_of(&mut self, piece: usize, pose: Pose, blocks: Vec<(Cell, Kind)>) -> Result<i64> {
        let state = &mut self.game.state;
        state.locks += 1;
        for (cell, kind) in blocks {
            state.board.set(cell, Some(Block { kind, tick: 0, serial: state.latest_serial() }));
        }
        state.piece = None;
        state.lock = Lock { piece, pose, serial: state.latest_serial(), ..Lock::default() };

        self.ask(|game| {
            game.state.stage = ChainStage::FindingClear;
            game.state.lock.clear = game.referee.find_clear(&mut game.state)?;
            (game.state.stage, game.state.deferred) = Default::default();
            (game.state.lock.links, game.state.lock.chain) = (1, 1);
            game.referee.score(&mut game.state)
        })
    }

    /// Locks a piece that fills `lines` rows, and fires all the events that follow. Returns what
    /// the scripts sent meanwhile.
    pub fn lock(&mut self, lines: i32, budget: Budget) -> Result<Vec<Message>> {
        const MAX_WAIT_TICKS: u32 = 10_000;
        let (piece, pose) = self.fill_rows(lines);
        let game = &mut self.game;
        for (cell, _) in game.rules.pieces[piece].blocks(pose) {
            game.state.board.set(cell, None);
        }
        game.state.piece = Some(Falling { piece, pose, ..Falling::default() });
        game.step(Game::lock);
        let mut sent = game.state.mail.outbox.clone();
        for _ in 0..MAX_WAIT_TICKS {
            if game.state.stage == ChainStage::NoChain || game.is_over() || budget.is_spent() {
                break;
            }
            game.answer_questions();
            game.tick();
            sent.extend(
                game.state
                    .mail
                    .outbox
                    .iter()
                    .take(Message::FLOOD.saturating_sub(sent.len()))
                    .cloned(),
            );
        }
        game.check().map(|()| sent)
    }

    /// Delivers a message, and then locks a piece that clears nothing, so that garbage can enter.
    pub fn receive(&mut self, message: Message, budget: Budget) -> Result<()> {
        self.game.play_step(&Step::Message(message.into()));
        self.lock(0, budget).map(drop)
    }

    pub fn level_after(&mut self, lines: i64) -> Result<i64> {
        self.game.state.lines = lines;
        self.ask(|game| game.referee.level(&mut game.state))
    }

    pub fn pace_at(&mut self, level: i64) -> Result<Pace> {
        self.game.state.level = level;
        self.ask(|game| game.referee.pace(&mut game.state))
    }

    pub fn wait_at(&mut self, level: i64, wait: Wait) -> Result<u32> {
        self.game.state.level = level;
        self.ask(|game| game.referee.wait(&mut game.state, wait))
    }

    pub fn deal(&mut self) -> Result<Option<usize>> {
        self.ask(|game| game.referee.next_piece(&mut game.state))
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        let game = &mut self.game;
        if game.is_over() {
            game.state.phase = Phase::Entering { ticks_left: 0 };
        }
        game.state.cues.clear();
        game.referee.begin_step();
        question(game)
    }
}
