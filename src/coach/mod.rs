//! The coach: it judges each move of a replay against the bot's best, for the pack's own goal.
//!
//! [`survey`] lists the player's moves, [`audition`] finds out whether the bot is good enough to
//! judge them, [`judge`] puts a cost on each, and [`why`] puts that into words. [`finesse`] counts
//! needless presses, and [`background`] keeps all this off the frame's path.

mod audition;
mod background;
#[cfg(feature = "cli")]
pub(crate) mod blunders;
mod finesse;
mod judge;
mod survey;
mod why;

use serde::{Deserialize, Serialize};

pub(crate) use self::background::BackgroundCoach;
#[cfg(target_family = "wasm")]
pub(crate) use self::background::CoachWorker;
pub(crate) use self::finesse::{Finesse, FinesseTip};
use self::judge::{Judge, MISTAKE};
use self::survey::Survey;
use crate::bot::{Placement, Value};
use crate::game::AreaCell;
use crate::replay::Moment;
use crate::text::{clock, count};
use crate::work::Budget;
use crate::{Replay, Result};

/// A slice of the review ends after this much work, or after this many moves.
const SLICE_WORK: u64 = 100_000_000;
const SLICE_MOVES: usize = 20;

/// What the coach has found so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Review {
    /// How many moves there are to judge, and how many have been.
    pub total: u64,
    pub judged: u64,
    /// The sum of the judged moves' marks, each out of 100.
    marks: u64,
    /// Why the bot is too weak at these rules to judge, if it is.
    pub weakness: Option<String>,
    /// The worst first.
    pub mistakes: Vec<Mistake>,
    pub finesse: Option<FinesseTip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    /// Counted from 1.
    pub number: u64,
    /// When the player came to choose it.
    pub tick: u64,
    pub played: MoveSketch,
    pub better: MoveSketch,
    /// Words that can follow "This move", such as "covers the shaft".
    pub why: String,
    severity: Value,
}

/// What it takes to show a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MoveSketch {
    /// `None` where nothing falls.
    pub placement: Option<Placement>,
    pub cells: Vec<AreaCell>,
}

impl Review {
    /// From 0 to 100. `None` if no move has been judged.
    pub fn accuracy(&self) -> Option<u64> {
        self.marks.checked_div(self.judged)
    }

    pub fn is_done(&self) -> bool {
        self.weakness.is_some() || self.judged == self.total
    }

    /// A sentence or two on the game as a whole.
    pub fn verdict(&self) -> String {
        if let Some(weakness) = &self.weakness {
            return format!("The bot is too weak at this game to judge your moves: {weakness}.");
        }
        let (judged, mistakes) = (count(self.judged as usize, "move"), self.mistakes.len());
        let moves = if self.is_done() { judged } else { format!("the first {judged}") };
        match (self.judged, mistakes) {
            (0, _) => "No move was judged.".to_owned(),
            (_, 0) => format!("No costly mistake in {moves}."),
            _ => format!("{} in {moves}.", count(mistakes, "costly mistake")),
        }
    }
}

impl Mistake {
    /// The moment of the replay at which the move was to be chosen.
    pub fn moment(&self) -> Moment {
        Moment::Move { locks: self.number - 1, tick: self.tick }
    }

    /// As in "Move 23, at 0:41".
    pub fn when(&self, tick_rate: f64) -> String {
        format!("Move {}, at {}", self.number, clock(self.tick as f64 / tick_rate))
    }

    /// The caption of the better move's picture.
    pub fn better_caption(&self) -> &'static str {
        let holds = |sketch: &MoveSketch| sketch.placement.is_some_and(|it| it.hold);
        match (holds(&self.played), holds(&self.better)) {
            (false, true) => "Better: hold",
            (true, false) => "Better: no hold",
            _ => "Better",
        }
    }
}

/// A review that is under way.
pub(crate) struct Coach {
    judge: Judge,
    review: Review,
}

impl Coach {
    /// For the recorder's own well, if the replay is of a match.
    pub fn new(replay: Replay) -> Result<Self> {
        let replay = replay.into_own_well();
        let mut survey = Survey::of(replay.clone())?;
        let (total, finesse) = (survey.moves.len() as u64, survey.finesse.take());
        let mut judge = Judge::new(replay, survey)?;
        let review = Review { total, finesse, weakness: judge.weakness()?, ..Review::default() };
        Ok(Self { judge, review })
    }

    /// Judges a few more moves, and gives the review so far.
    pub fn work(&mut self) -> &Review {
        let (review, budget) = (&mut self.review, Budget::of(SLICE_WORK));
        for _ in 0..SLICE_MOVES {
            if review.is_done() || budget.is_spent() {
                break;
            }
            let (cost, mistake) = self.judge.judge(review.judged as usize);
            review.judged += 1;
            review.marks += mark(cost);
            if let Some(mistake) = mistake {
                let is_worse = |it: &Mistake| it.severity >= mistake.severity;
                review.mistakes.insert(review.mistakes.partition_point(is_worse), mistake);
            }
        }
        review
    }

    pub fn finish(mut self) -> Review {
        while !self.work().is_done() {}
        self.review
    }
}

/// A move that costs nothing gets 100, and the least mistake gets 50.
fn mark(cost: Value) -> u64 {
    (100 * MISTAKE.pow(2) / (MISTAKE.pow(2) + cost.pow(2))) as u64
}
