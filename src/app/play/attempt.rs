//! What a solo game leaves in the store: its replay, its saved values and, if ranked, its score.

use super::ShownSeat;
use super::pace::PersonalBest;
use crate::game::{Outcome, Saved, State, Step};
use crate::store::{GameRecord, Owner, Score, ScoreCategory, ScoreProgress, Store};
use crate::{Input, Replay, Result};

/// A game that is left with fewer pieces than this is not worth a file.
const MIN_PIECES: u64 = 3;

/// What a game counts for as it begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameKind {
    Ranked,
    KnownSeed,
    /// Its scripts come from a replay and may be a stranger's, so it reads and saves no values.
    FromReplay,
}

pub(crate) struct Attempt {
    pub category: ScoreCategory,
    pub best: Option<PersonalBest>,
    pub is_ranked: bool,
    pub record: GameRecord,
    /// The seat's count of changes when the game was last stored.
    stored_changes: Option<u64>,
    /// The key of the game's saved values; `None` if it saves none.
    owner: Option<Owner>,
    /// The saved values that the store has from this game. It is told only of changes to them.
    stored_values: Saved,
}

impl Attempt {
    pub fn new(
        category: ScoreCategory,
        kind: GameKind,
        owner: Option<Owner>,
        seat: &ShownSeat,
        store: &Store,
    ) -> Self {
        let stored_values = seat.state().inherited.clone();
        // A game in which nothing has happened is not worth a file, unless it shows a fault.
        let is_blank = !seat.is_over() && seat.state().notes.saved == stored_values;
        Self {
            best: store.scores(&category).first().map(|best| PersonalBest::new(best, &category)),
            category,
            is_ranked: seat.has_keys() && kind == GameKind::Ranked,
            record: GameRecord::default(),
            stored_changes: is_blank.then_some(seat.observer.changes),
            owner: owner.filter(|_| seat.has_keys()),
            stored_values,
        }
    }

    /// Has the game take the place of its own earlier part, which is stored in `file`.
    pub fn resume(&mut self, file: &str, store: &Store) {
        self.record = store.record_of(file);
        let mut others = store.scores(&self.category).iter();
        let best = others.find(|score| score.replay.as_deref() != Some(file));
        self.best = best.map(|best| PersonalBest::new(best, &self.category));
    }

    pub fn is_stored(&self, seat: &ShownSeat) -> bool {
        self.stored_changes == Some(seat.observer.changes)
    }

    /// Stores the game so far, with its score and its saved values.
    pub fn store(
        &mut self,
        seat: &ShownSeat,
        replay: &Replay,
        store: &mut Store,
        unix_time: u64,
    ) -> Result<()> {
        self.stored_changes = Some(seat.observer.changes);
        let (game, state @ State { notes, inherited, .. }) = (seat.game(), seat.state());
        if let Some(owner) = &self.owner {
            store.change_values(owner, &self.stored_values, &notes.saved, &notes.saved_keys);
            // An undo takes back what the piece saved, unless the game had ended with that piece.
            self.stored_values.clone_from(if game.is_over() { inherited } else { &notes.saved });
        }
        let is_touched = replay.inputs.iter().any(|(_, step)| is_by_hand(step));
        let is_brief = !game.is_over() && state.locks < MIN_PIECES;
        let has_given_way = game.next_now().is_some() && state.outcome == Some(Outcome::next());
        if is_brief || has_given_way || !(is_touched || game.fault().is_some()) {
            return store.save();
        }
        let mut entry = None;
        if self.is_ranked && game.fault().is_none() {
            let progress = self.progress(seat).thinned();
            let score = Score { progress, ..Score::of(game, &store.settings.name, unix_time) };
            store.count_game(&self.record, &self.category, &score, replay.spec.choice.setup.seed);
            entry = has_result(state).then(|| (self.category.clone(), score));
        }
        store.keep_game(&mut self.record, replay, entry, unix_time)
    }

    pub fn progress(&self, seat: &ShownSeat) -> ScoreProgress {
        seat.observer.stats.progress(self.category.progress_measure(), seat.state())
    }

    /// Call this after an undo or a redo. The game goes on unranked, in a file of its own.
    pub fn branch(&mut self) {
        (self.is_ranked, self.record) = (false, GameRecord::default());
    }
}

fn is_by_hand(step: &Step) -> bool {
    !matches!(step, Step::Message(_) | Step::Input(Input::Release(_) | Input::End { .. }))
}

fn has_result(state: &State) -> bool {
    // A pack may rank by something that needs no points and no lines.
    let may_count = !state.rules.rank_by.is_empty() && (state.locks > 0 || state.outcome.is_some());
    state.score != 0 || state.lines != 0 || state.is_won() || may_count
}
