//! A game's statistics, piece by piece, so that they are right after an undo or a seek too.

use crate::coach::Finesse;
use crate::game::{Cue, State};
use crate::store::{Measure, ScoreProgress, milliseconds};
use crate::{Game, Input};

/// The entries of pieces that were undone stay, for a redo, until another piece locks.
#[derive(Default)]
pub(crate) struct PlayStats {
    pieces: Vec<PieceStats>,
    /// For each clear, how many pieces had locked and how many lines it counted.
    clears: Vec<(u64, i64)>,
    /// How many pieces had locked at the latest step that was counted.
    locks: u64,
    /// The keys that have been pressed for the piece in play.
    keys: u32,
    /// `None` unless faults are wanted, since finding them can be slow.
    finesse: Option<Finesse>,
}

/// The game's totals after one piece.
#[derive(Clone, Copy, Default)]
pub(crate) struct PieceStats {
    locks: u64,
    /// When the piece locked, or when its lines were last counted.
    pub ticks: u64,
    score: i64,
    lines: i64,
    level: i64,
    keys: u32,
    /// The presses that the shortest ways to each placement would have saved.
    pub faults: u32,
}

impl PlayStats {
    pub(super) fn new(state: &State) -> Self {
        Self { locks: state.locks, ..Self::default() }
    }

    /// Counts finesse faults too, from the piece in play on.
    pub fn enable_finesse(&mut self, state: &State) {
        self.finesse = Some(Finesse::new(state));
    }

    pub(super) fn count_input(&mut self, input: Input, game: &mut Game) {
        if let Input::Press(key) | Input::Act(key) = input {
            self.keys += 1;
            self.finesse.iter_mut().for_each(|finesse| finesse.count_press(key, game));
        }
    }

    pub(super) fn count_step(&mut self, state: &State) {
        let fault = self.finesse.as_mut().and_then(|finesse| finesse.count_step(state));
        let wasted = fault.map_or(0, |fault| fault.wasted() as u32);
        let State { locks, ticks, score, lines, level, .. } = *state;
        if locks > self.locks {
            self.pieces.truncate(self.pieces_up_to(self.locks).len());
            self.clears.truncate(self.clears_up_to(self.locks).len());
            let before = self.pieces.last().copied().unwrap_or_default();
            let keys = before.keys + std::mem::take(&mut self.keys);
            let faults = before.faults.saturating_add(wasted);
            self.pieces.push(PieceStats { locks, ticks, score, lines, level, keys, faults });
        }
        self.locks = locks;
        if let Some(piece) = self.pieces.last_mut().filter(|piece| piece.locks == locks) {
            let ticks = if piece.lines == lines { piece.ticks } else { ticks };
            *piece = PieceStats { ticks, score, lines, level, ..*piece };
        }
        for cue in &state.cues {
            if let Cue::Clearing { lines: lines @ 1.., .. } = *cue {
                self.clears.push((locks, lines));
            }
        }
    }

    /// Goes on counting from `state`, after an undo or a redo.
    pub(super) fn jump_to(&mut self, state: &State) {
        (self.locks, self.keys) = (state.locks, 0);
        self.finesse.iter_mut().for_each(|finesse| *finesse = Finesse::new(state));
    }

    fn pieces_up_to(&self, locks: u64) -> &[PieceStats] {
        &self.pieces[..self.pieces.partition_point(|piece| piece.locks <= locks)]
    }

    fn clears_up_to(&self, locks: u64) -> &[(u64, i64)] {
        &self.clears[..self.clears.partition_point(|clear| clear.0 <= locks)]
    }

    /// The totals after the latest piece that has locked in `state`.
    pub fn totals(&self, state: &State) -> PieceStats {
        self.pieces_up_to(state.locks).last().copied().unwrap_or_default()
    }

    /// The number of lines in each clear so far.
    pub fn clears(&self, state: &State) -> impl Iterator<Item = i64> {
        self.clears_up_to(state.locks).iter().map(|&(_, lines)| lines)
    }

    pub fn keys_per_piece(&self, state: &State) -> f64 {
        f64::from(self.totals(state).keys) / self.pieces_up_to(state.locks).len().max(1) as f64
    }

    /// Each value that `measure` has had so far, with the time in milliseconds when it got there.
    pub fn progress(&self, measure: Measure<'_>, state: &State) -> ScoreProgress {
        let pieces = self.pieces_up_to(state.locks).iter();
        let mut points = Vec::from_iter(pieces.map(|piece| piece.point(measure, state)));
        points.dedup_by_key(|(_, value)| *value);
        ScoreProgress(points)
    }

    /// The last point of [`progress`](Self::progress).
    pub fn latest(&self, measure: Measure<'_>, state: &State) -> Option<(u64, i64)> {
        let pieces = self.pieces_up_to(state.locks).iter().rev();
        let mut points = pieces.map(|piece| piece.point(measure, state)).peekable();
        let &(_, latest) = points.peek()?;
        points.take_while(|&(_, value)| value == latest).last()
    }
}

impl PieceStats {
    fn point(&self, measure: Measure<'_>, state: &State) -> (u64, i64) {
        let value = match measure {
            Measure::Lines => self.lines,
            Measure::Level => self.level,
            _ => self.score,
        };
        (milliseconds(self.ticks, state.rules.tick_rate), value)
    }
}
