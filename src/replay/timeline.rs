//! A game that takes periodic snapshots, so that seeking to any earlier moment is fast.

use crate::game::{Game, Snapshot, State, Step};
use crate::work::WorkMark;

/// The minimum work between two checkpoints, about a millisecond.
const MIN_CHECKPOINT_WORK: u64 = 1_000_000;
/// The memory for checkpoints, in addition to two whole copies of the scripts' heap.
const MAX_BYTES: usize = 32 << 20;
const MAX_CHECKPOINTS: usize = 1000;
/// This many checkpoints on each side of the current position are evicted last.
const NEARBY: usize = 4;

/// A position to seek to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Moment {
    /// Just after the tick with this number.
    Tick(u64),
    /// When this many pieces have locked, and the game has just become ready for the next.
    Piece(u64),
    /// As `Piece`, but not before this tick.
    Move { locks: u64, tick: u64 },
}

impl Moment {
    pub fn is_reached(self, state: &State) -> bool {
        match self {
            Self::Tick(tick) => state.ticks >= tick,
            Self::Piece(locks) => state.locks >= locks && state.awaits_move(),
            Self::Move { locks, tick } => {
                Self::Piece(locks).is_reached(state) && state.ticks >= tick
            }
        }
    }

    fn is_surely_after(self, state: &State) -> bool {
        match self {
            Self::Tick(tick) => state.ticks < tick,
            Self::Piece(locks) => state.locks < locks,
            Self::Move { locks, tick } => state.locks < locks || state.ticks < tick,
        }
    }
}

pub(super) struct Timeline {
    pub game: Game,
    now: TimelinePosition,
    /// The checkpoints, in order. The first is the start of the game, and is never evicted.
    checkpoints: Vec<(TimelinePosition, Snapshot)>,
    /// The memory of the checkpoints' states, which leaves out the scripts' heap.
    state_bytes: usize,
    /// The work count at which to check whether another checkpoint is due.
    next_check: u64,
}

#[derive(Clone, Copy, Default)]
struct TimelinePosition {
    inputs: usize,
    /// Inputs and ticks together.
    steps: u64,
    /// The work needed to play here from the start.
    work: u64,
}

impl Timeline {
    pub fn new(game: Game) -> Self {
        let now = TimelinePosition::default();
        Self {
            checkpoints: vec![(now, game.snapshot())],
            state_bytes: game.state().bytes(),
            game,
            now,
            next_check: MIN_CHECKPOINT_WORK,
        }
    }

    pub fn inputs_played(&self) -> usize {
        self.now.inputs
    }

    pub fn steps_played(&self) -> u64 {
        self.now.steps
    }

    /// Jumps to the latest checkpoint before `moment`, unless the current position is closer.
    pub fn approach(&mut self, moment: Moment) {
        let before = self.checkpoints.partition_point(|(_, it)| moment.is_surely_after(it.state()));
        let nearest = before.saturating_sub(1);
        let is_behind = self.checkpoints[nearest].0.steps <= self.now.steps;
        if !(is_behind && moment.is_surely_after(self.game.state())) {
            self.jump_to(nearest);
        }
    }

    /// Drops the checkpoints after the current position, for a game that now continues differently.
    pub fn drop_future(&mut self) {
        let future = self.checkpoints.drain(self.count_up_to(self.now.steps)..);
        self.state_bytes -= future.map(|(_, it)| it.state().bytes()).sum::<usize>();
    }

    /// Rewinds to the latest checkpoint at or before `steps`, and drops the later ones.
    pub fn rewind_to(&mut self, steps: u64) {
        self.jump_to(self.count_up_to(steps) - 1);
        self.drop_future();
    }

    fn count_up_to(&self, steps: u64) -> usize {
        self.checkpoints.partition_point(|(progress, _)| progress.steps <= steps)
    }

    fn jump_to(&mut self, checkpoint: usize) {
        let (progress, snapshot) = &self.checkpoints[checkpoint];
        self.game.restore(snapshot).expect("the snapshot is this game's");
        (self.now, self.next_check) = (*progress, progress.work + MIN_CHECKPOINT_WORK);
    }

    #[inline]
    pub fn play_step(&mut self, step: &Step) {
        if self.now.work >= self.next_check {
            self.add_checkpoint_if_due();
        }
        let began = WorkMark::now();
        self.game.play_step(step);
        self.now.work += began.work_since();
        self.now.steps += 1;
        self.now.inputs += usize::from(*step != Step::Tick);
    }

    #[cold]
    fn add_checkpoint_if_due(&mut self) {
        // A large heap is slow to copy, so it is copied less often.
        let spacing = MIN_CHECKPOINT_WORK.max(self.game.memory_use().live as u64);
        let mut place = self.count_up_to(self.now.steps);
        self.next_check = self.checkpoints[place - 1].0.work + spacing;
        if self.now.work < self.next_check {
            return;
        }
        self.next_check = self.now.work + spacing;
        self.checkpoints.insert(place, (self.now, self.game.snapshot()));
        self.state_bytes += self.game.state().bytes();
        while self.is_over_budget()
            && let Some(spare) = self.best_to_evict(place)
        {
            self.state_bytes -= self.checkpoints.remove(spare).1.state().bytes();
            place -= usize::from(spare < place);
        }
    }

    fn is_over_budget(&self) -> bool {
        let memory_use = self.game.memory_use();
        let bytes = memory_use.snapshots + self.state_bytes;
        self.checkpoints.len() > MAX_CHECKPOINTS || bytes > MAX_BYTES + 2 * memory_use.live
    }

    /// Picks the checkpoint that leaves the shortest gap, other than the first and `present`.
    fn best_to_evict(&self, present: usize) -> Option<usize> {
        let work = |place: usize| self.checkpoints.get(place).map_or(u64::MAX, |it| it.0.work);
        let others = (1..self.checkpoints.len()).filter(|&place| place != present);
        others.min_by_key(|&place| {
            (place.abs_diff(present) <= NEARBY, work(place + 1).saturating_sub(work(place - 1)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Catalog, Choice, Input, Opening};

    #[test]
    fn checkpoints_count_the_questions_the_marks_and_the_saved_values_that_they_keep() {
        for large in [
            "for n = 1, 64 do cards[n] = { text = text } end",
            "for n = 1, 8 do game:mark(n, { cells = cells }) end",
            "for n = 1, 64 do game:save('k' .. n, text) end",
        ] {
            let source = format!(
                "local text, cards, cells = ('😀'):rep(2000), {{ {{}} }}, {{}}
                 for n = 1, 8192 do cells[n] = cells[1] or {{ 1, 1 }} end
                 local function ask(game) {large} for _ = 1, 2e5 do end game:ask({{ cards = cards }}, ask) end
                 return function(pack) pack:on('start', ask) end"
            );
            let mut catalog = Catalog::default();
            catalog.add_file("mods/large.lua", source);
            let choice = Choice { mods: vec!["large".into()], ..Choice::default() };
            let game = catalog.load(&choice).unwrap().start(&Opening::default()).unwrap();
            let mut timeline = Timeline::new(game);
            (0..400).for_each(|_| timeline.play_step(&Step::Input(Input::Choose(0))));
            // Each has half a megabyte.
            assert!(
                (8..=70).contains(&timeline.checkpoints.len()),
                "{}",
                timeline.checkpoints.len()
            );
        }
    }
}
