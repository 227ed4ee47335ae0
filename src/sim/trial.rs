//! Plays one bot game at full speed, and counts what happens in it.

use std::collections::BTreeMap;

use crate::Result;
use crate::bot::{Bot, ThinkerConfig};
use crate::compact::CompactCollect;
use crate::game::{Cue, Game, Opening, Outcome, Shown, State, Step};
use crate::script::{Echo, Pack};
use crate::table::{Driver, Observer, Seat, Table};

/// A game in which no piece locks for this long has stalled, and is stopped.
const MAX_WAIT_TICKS: u64 = 100_000;

/// How one game ended.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub lines: i64,
    pub score: i64,
    pub seconds: f64,
    pub pieces: u64,
    pub sent: u64,
    /// The most clears that one lock brought about.
    pub chain: u32,
    pub levels_gained: i64,
    /// The mean height of the stack, as each piece locked.
    pub height: f64,
    /// What its scripts gave to `game:record`.
    pub records: BTreeMap<String, Shown>,
    /// `None` if the game was stopped.
    pub outcome: Option<Outcome>,
    /// Whether it was stopped short of the cap, because no piece locked.
    pub stalled: bool,
}

/// Counts that add up over games, in whatever order those are played.
#[derive(Clone, Debug, Default)]
pub(crate) struct SimCounts {
    /// How many clears there were of each number of lines.
    pub clears: BTreeMap<i64, u64>,
    /// By the piece's name, since a pack may make its pieces from the seed.
    pub deals: BTreeMap<String, Deals>,
}

/// How one piece was dealt. A drought is a run of other pieces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deals {
    pub count: u64,
    pub longest_drought: u64,
    /// The sum of each game's longest drought.
    pub longest_droughts: u64,
}

impl SimCounts {
    pub fn merge(&mut self, other: Self) {
        for (lines, count) in other.clears {
            *self.clears.entry(lines).or_default() += count;
        }
        for (name, more) in other.deals {
            let deals = self.deals.entry(name).or_default();
            deals.count += more.count;
            deals.longest_drought = deals.longest_drought.max(more.longest_drought);
            deals.longest_droughts += more.longest_droughts;
        }
    }
}

impl Trial {
    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

/// A game that the bot has played.
pub(super) struct Played {
    seat: Seat<CueCounter>,
    max_pieces: u64,
}

impl Played {
    /// Plays until the game is over or `max_pieces` have locked. A script's fault is an error.
    pub fn new(
        config: &ThinkerConfig,
        bot: impl Fn(&ThinkerConfig) -> Result<Bot>,
        max_pieces: u64,
    ) -> Result<Self> {
        let pack = config.bundle.load(&config.spec.choice.setup, Echo::Batch)?;
        let driver = |pack: Pack, opening: &Opening| {
            let bot = bot(&ThinkerConfig { spec: pack.spec(opening.clone()), ..config.clone() })?;
            Ok(Driver::bot(pack.start(opening)?, bot))
        };
        let mut table = Table::against_packs_bots(pack, &config.spec.opening, driver)?;
        let is_done = |seat: &Seat<CueCounter>| {
            let state = seat.state();
            seat.is_over() || state.locks >= max_pieces || seat.observer.has_stalled(state)
        };
        while !is_done(&table.seats[0]) {
            table.step();
            table.check()?;
        }
        table.check()?;
        Ok(Self { seat: table.seats.remove(0), max_pieces })
    }

    pub fn game(&self) -> &Game {
        self.seat.game()
    }

    pub fn into_results(self) -> (Trial, SimCounts) {
        let Self { seat: Seat { driver, observer: counter }, max_pieces } = self;
        let game = driver.game();
        let state = game.state();
        let trial = Trial {
            lines: state.lines,
            score: state.score,
            seconds: state.ticks as f64 / state.rules.tick_rate,
            pieces: state.locks,
            sent: state.notes.sent,
            chain: state.longest_chain,
            levels_gained: state.level.saturating_sub(state.rules.start_level),
            height: counter.heights as f64 / state.locks.max(1) as f64,
            records: state.notes.records.clone(),
            outcome: state.outcome.clone(),
            stalled: !game.is_over() && state.locks < max_pieces,
        };
        (trial, counter.into_counts(state))
    }
}

/// Keeps count from a game's cues.
#[derive(Default)]
struct CueCounter {
    clears: BTreeMap<i64, u64>,
    dealt: u64,
    /// For each piece, its counts and what `dealt` was when it last came.
    pieces: Vec<(Deals, u64)>,
    hold: Option<usize>,
    last_lock_tick: u64,
    heights: u64,
}

impl Observer for CueCounter {
    fn new(game: &Game) -> Self {
        let pieces = vec![Default::default(); game.rules().pieces.len()];
        let mut counter = Self { pieces, ..Self::default() };
        counter.follow(game.state());
        counter
    }

    fn count_step(&mut self, _: &Step, game: &Game) {
        self.follow(game.state());
    }
}

impl CueCounter {
    fn follow(&mut self, state: &State) {
        for cue in &state.cues {
            match cue {
                Cue::Locked { .. } | Cue::MoveEnded => {
                    self.last_lock_tick = state.ticks;
                    self.heights += state.board.well().stack_height() as u64;
                }
                Cue::Clearing { lines, .. } => *self.clears.entry(*lines).or_default() += 1,
                Cue::Spawned => self.spawned(state),
                _ => {}
            }
        }
    }

    fn spawned(&mut self, state: &State) {
        let held_before = std::mem::replace(&mut self.hold, state.hold);
        let from_hold = held_before.is_some() && (state.hold_used || state.hold.is_none());
        if let Some(falling) = state.piece.or(state.final_piece).filter(|_| !from_hold) {
            let (deals, latest) = &mut self.pieces[falling.piece];
            deals.count += 1;
            deals.longest_drought = deals.longest_drought.max(self.dealt - *latest);
            self.dealt += 1;
            *latest = self.dealt;
        }
    }

    fn has_stalled(&self, state: &State) -> bool {
        state.ticks - self.last_lock_tick >= MAX_WAIT_TICKS
    }

    fn into_counts(self, state: &State) -> SimCounts {
        let dealt = state.rules.pieces.iter().filter(|_| state.rules.falling);
        let deals = dealt.zip(self.pieces).map(|(piece, (deals, latest))| {
            let longest = deals.longest_drought.max(self.dealt - latest);
            (
                piece.name.clone(),
                Deals { longest_drought: longest, longest_droughts: longest, ..deals },
            )
        });
        SimCounts { deals: deals.compact_collect(), clears: self.clears }
    }
}
