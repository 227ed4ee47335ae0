//! Many games of one pack, played by the bot on several threads, and their statistics.

mod statistics;
#[cfg(not(target_family = "wasm"))]
mod train;
mod trial;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub(crate) use self::statistics::{Histogram, Spread, Summary};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::train::{Trained, Training};
use self::trial::Played;
pub(crate) use self::trial::{SimCounts, Trial};
use crate::bot::{Adviser, Bot, STACK_BYTES, Tempo, Thinker, ThinkerConfig};
use crate::compact::CompactSort;
use crate::script::NextGames;
use crate::{Error, Result};

/// The limit on the games that start at once in one another's place, within one trial.
const MAX_NEXT_GAMES: u32 = 100;

/// Games on the seeds from that of `config` up.
pub(crate) struct Simulation {
    pub config: ThinkerConfig,
    pub games: u64,
    pub max_pieces: u64,
    pub tempo: Tempo,
    /// `None` for the survival planner of [`Bot::new`].
    pub advisers: Option<AdviserFactory>,
}

/// Makes the adviser for one game, on the thread that plays it.
pub(crate) type AdviserFactory =
    Box<dyn Fn(&ThinkerConfig) -> Result<Box<dyn Adviser>> + Send + Sync>;

impl Simulation {
    pub fn first_seed(&self) -> u64 {
        self.config.spec.choice.setup.seed
    }

    /// Has a thinker play the games, unless the plain bot is as good for their goal.
    pub fn use_thinker(&mut self) -> Result<()> {
        let thinker = Thinker::new(&self.config).map_err(|it| on_seed(it, self.first_seed()))?;
        if !thinker.uses_planner() {
            self.advisers = Some(Box::new(|config| Ok(Box::new(Thinker::new(config)?))));
        }
        Ok(())
    }

    /// Gives the games in the order of their seeds, or the error of the first that has one.
    pub fn run(
        &self,
        threads: usize,
        after_each: impl Fn() + Sync,
    ) -> Result<(Vec<Trial>, SimCounts)> {
        let total = Mutex::new(SimCounts::default());
        let trials = play_all(self.games, threads, |number| {
            let (trial, counts) = self.play(self.first_seed().wrapping_add(number))?;
            total.lock().expect("merging does not panic").merge(counts);
            after_each();
            Ok(trial)
        })?;
        Ok((trials, total.into_inner().expect("merging does not panic")))
    }

    fn bot(&self, config: &ThinkerConfig) -> Result<Bot> {
        Ok(match &self.advisers {
            Some(make) => Bot::with_adviser(self.tempo, make(config)?),
            None => Bot::new(self.tempo),
        })
    }

    fn play(&self, seed: u64) -> Result<(Trial, SimCounts)> {
        let play = || {
            let (mut config, mut next_games) = (self.config.with_seed(seed), NextGames::default());
            for _ in 0..MAX_NEXT_GAMES {
                let played = Played::new(&config, |it| self.bot(it), self.max_pieces)?;
                match next_games.follow(played.game(), &config.origin, &config.spec.choice.setup)? {
                    Some((pack, opening)) => {
                        (config.spec, config.bundle) = (pack.spec(opening), pack.bundle)
                    }
                    None => return Ok(played.into_results()),
                }
            }
            Err(Error::new(format!("{MAX_NEXT_GAMES} games in a row gave way to the next")))
        };
        play().map_err(|error| on_seed(error, seed))
    }
}

/// Plays the games numbered from 0 on several threads. It gives their results in order, or the
/// error of the first that fails.
pub(crate) fn play_all<T: Send>(
    games: u64,
    threads: usize,
    play: impl Fn(u64) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicU64::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        // Every earlier game has been taken by the time one fails, so the first error is found.
        let play = |number| play(number).inspect_err(|_| next.store(games, Ordering::Relaxed));
        Vec::from_iter(numbers.take_while(|&it| it < games).map(|number| (number, play(number))))
    };
    let mut played = thread::scope(|scope| {
        // This thread plays too, so a thread that cannot be started only costs speed.
        let start =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..games.min(threads as u64)).map_while(start).collect();
        let mut played = work();
        for helper in helpers {
            played.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        played
    });
    played.compact_sort_by_key(|&(number, _)| number);
    played.into_iter().map(|(_, game)| game).collect()
}

pub(crate) fn on_seed(error: Error, seed: u64) -> Error {
    error.map_problems(|mut problem| {
        problem.message += &format!(" (in the game on seed {seed})");
        problem
    })
}
