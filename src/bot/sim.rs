//! Many games of one pack, on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::STACK_BYTES;
use super::trial::{Tally, Trial};
use super::{Adviser, Brief, Effort, Tempo, Thinker};
use crate::game::{Goal, Opening};
use crate::script::{Bundle, Echo, Setup};
use crate::{Error, Result};

/// Games on the seeds from `setup.seed` up.
pub(crate) struct Simulation {
    pub bundle: Arc<Bundle>,
    pub setup: Setup,
    pub games: u64,
    pub most_pieces: u64,
    pub tempo: Tempo,
    /// With none, [`Bot`](super::Bot) plays.
    pub advisers: Option<Advisers>,
}

/// Makes the adviser for the game with a set-up, on the thread that plays it.
pub(crate) type Advisers = Box<dyn Fn(&Setup) -> Result<Box<dyn Adviser>> + Send + Sync>;

/// One thread's games, each with its number.
type Share = (Vec<(u64, Result<Trial>)>, Tally);

impl Simulation {
    /// Has the games played for a goal.
    pub fn aim_at(&mut self, goal: Goal, effort: Effort) -> Result<()> {
        let (bundle, setup) = (Arc::clone(&self.bundle), self.setup.clone());
        let brief = Brief { bundle, setup, opening: Opening::default(), goal: Some(goal), effort };
        if !Thinker::new(&brief).map_err(|error| on_seed(error, self.setup.seed))?.is_plain() {
            self.advisers = Some(Box::new(move |setup| {
                Ok(Box::new(Thinker::new(&Brief { setup: setup.clone(), ..brief.clone() })?))
            }));
        }
        Ok(())
    }

    /// Gives the games in the order of their seeds, or the error of the first that has one.
    pub fn run(&self, threads: usize, after_each: impl Fn() + Sync) -> Result<(Vec<Trial>, Tally)> {
        let next = AtomicU64::new(0);
        let work = || self.work(&next, &after_each);
        let (mut trials, tally) = thread::scope(|scope| {
            // This thread plays too, so one that cannot be started is only help that is missed.
            let start =
                |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..self.games.min(threads as u64)).map_while(start).collect();
            let (mut trials, mut tally) = work();
            for helper in helpers {
                let share = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                trials.extend(share.0);
                tally.merge(share.1);
            }
            (trials, tally)
        });
        trials.sort_by_key(|&(number, _)| number);
        Ok((trials.into_iter().map(|(_, trial)| trial).collect::<Result<_>>()?, tally))
    }

    fn work(&self, next: &AtomicU64, after_each: impl Fn()) -> Share {
        let (mut trials, mut tally) = Share::default();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= self.games {
                return (trials, tally);
            }
            match self.play(self.setup.seed.wrapping_add(number)) {
                Ok((trial, counts)) => {
                    tally.merge(counts);
                    trials.push((number, Ok(trial)));
                }
                Err(error) => {
                    // Every earlier game has been taken by now, so the first error is still found.
                    next.store(self.games, Ordering::Relaxed);
                    trials.push((number, Err(error)));
                }
            }
            after_each();
        }
    }

    fn play(&self, seed: u64) -> Result<(Trial, Tally)> {
        let setup = Setup { seed, ..self.setup.clone() };
        let play = || {
            let game = self.bundle.load(&setup, Echo::Quiet)?.start(&Opening::default())?;
            let mut adviser = self.advisers.as_ref().map(|make| make(&setup)).transpose()?;
            let adviser = adviser.as_mut().map(|it| &mut **it as &mut dyn Adviser);
            Trial::play(game, adviser, self.tempo, self.most_pieces)
        };
        play().map_err(|error| on_seed(error, seed))
    }
}

pub(super) fn on_seed(error: Error, seed: u64) -> Error {
    error.map_problems(|mut problem| {
        problem.message += &format!(" (in the game on seed {seed})");
        problem
    })
}
