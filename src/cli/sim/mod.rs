//! `luamino sim`

mod tables;

use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use serde::Serialize;

use super::arguments::PackArguments;
use super::engine::EngineFlags;
use super::playing::{goal, input_ticks, nodes, threads};
use super::{files, output};
use crate::Result;
use crate::bot::{Effort, Histogram, Simulation, Spread, Summary, Tally, Tempo, Trial};
use crate::draw::histogram;
use crate::game::Goal;

/// The pieces after which a game is stopped, unless a number is given.
const CAP: u64 = 100_000;
/// The same for a bot with a shadow or an engine, which takes a thousand times as long over each.
const THINKERS_CAP: u64 = 400;

#[derive(Args)]
pub(super) struct Sim {
    #[command(flatten)]
    pack: PackArguments,
    /// A second pack, to compare with the first on the same seeds and flags
    other: Option<String>,
    /// What the bot plays for
    #[arg(long, value_name = "GOAL", default_value = "survive", value_parser = goal())]
    goal: Goal,
    /// How many placements it may judge for a move
    #[arg(long, value_name = "N", default_value_t = Effort::default().0, value_parser = nodes())]
    nodes: u64,
    #[command(flatten)]
    engine: EngineFlags,
    /// How many games to play, on the seeds from `--seed` up
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Stop a game after this many pieces [default: 100000, or 400 if the bot has to think]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_pieces: Option<u64>,
    /// Give the bot a person's hands: one input in this many ticks
    #[arg(long, value_name = "TICKS", value_parser = input_ticks())]
    input_ticks: Option<u32>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save a plot of the lines a game
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// One pack's games.
struct Played {
    name: String,
    trials: Vec<Trial>,
    tally: Tally,
    seconds: f64,
}

#[derive(Serialize)]
struct Balance {
    name: String,
    seed: u64,
    max_pieces: u64,
    #[serde(flatten)]
    summary: Summary,
    /// By the wall clock, on all threads together.
    pieces_per_second: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Findings<'a> {
    One(&'a Balance),
    Two { packs: &'a [Balance], difference: Difference },
}

/// The second pack's result less the first's, seed by seed.
#[derive(Serialize)]
struct Difference {
    lines: Spread,
    score: Spread,
    seconds: Spread,
}

impl Sim {
    pub fn run(self) -> Result<()> {
        let packs = std::iter::once(&self.pack.pack).chain(&self.other);
        let mut simulations = packs.map(|pack| self.prepare(pack)).collect::<Result<Vec<_>>>()?;
        let thinks = simulations.iter().any(|simulation| simulation.advisers.is_some());
        let cap = self.max_pieces.unwrap_or(if thinks { THINKERS_CAP } else { CAP });
        simulations.iter_mut().for_each(|simulation| simulation.most_pieces = cap);
        let png = self.png.as_deref().map(files::Output::new).transpose()?;
        let played = simulations
            .iter()
            .map(|simulation| self.play(simulation))
            .collect::<Result<Vec<_>>>()?;

        let difference = played.get(1).map(|second| Difference::new(&played[0], second));
        let bins = Histogram::covering(
            played.iter().flat_map(|pack| &pack.trials).map(|trial| trial.lines),
        );
        let packs: Vec<_> =
            played.into_iter().map(|pack| self.balance(pack, cap, bins.clone())).collect();
        let findings = match difference {
            None => Findings::One(&packs[0]),
            Some(difference) => Findings::Two { packs: &packs, difference },
        };
        output::print_result(&findings, self.json)?;

        let Some(png) = png else { return Ok(()) };
        let series: Vec<_> = packs.iter().map(|pack| (pack.name.as_str(), &pack.summary)).collect();
        png.write(&histogram::plot(&series).png()?)
    }

    fn prepare(&self, pack: &str) -> Result<Simulation> {
        let pack = files::catalog().load(&self.pack.flags.choice(pack))?;
        let mut simulation = Simulation {
            bundle: pack.bundle,
            setup: pack.setup,
            games: self.games,
            most_pieces: CAP,
            tempo: self.input_ticks.map_or(Tempo::Instant, Tempo::Every),
            advisers: None,
        };
        match self.engine.launch()? {
            Some(launch) => simulation.advisers = Some(launch.advisers(&simulation.bundle)),
            None => simulation.aim_at(self.goal, Effort(self.nodes))?,
        }
        Ok(simulation)
    }

    fn play(&self, simulation: &Simulation) -> Result<Played> {
        let threads = threads(self.threads);
        let name = simulation.bundle.script_names().join(" + ");
        let (bar, start) = (output::progress_bar(self.games), Instant::now());
        let result = simulation.run(threads, || bar.inc(1));
        bar.finish_and_clear();
        let (trials, tally) = result?;
        Ok(Played { name, trials, tally, seconds: start.elapsed().as_secs_f64().max(1e-9) })
    }

    fn balance(
        &self,
        Played { name, trials, tally, seconds }: Played,
        cap: u64,
        bins: Histogram,
    ) -> Balance {
        let summary = Summary::new(&trials, tally, bins);
        Balance {
            name,
            seed: self.pack.choice().setup.seed,
            max_pieces: cap,
            pieces_per_second: (summary.pieces.mean * summary.games as f64 / seconds).round(),
            summary,
        }
    }
}

impl Difference {
    fn new(first: &Played, second: &Played) -> Self {
        let spread = |measure: fn(&Trial) -> f64| {
            Spread::of(
                first.trials.iter().zip(&second.trials).map(|(a, b)| measure(b) - measure(a)),
            )
        };
        Self {
            lines: spread(|trial| trial.lines as f64),
            score: spread(|trial| trial.score as f64),
            seconds: spread(|trial| trial.seconds),
        }
    }
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = match self {
            Self::One(pack) => vec![tables::balance(pack)],
            Self::Two { packs, difference } => packs
                .iter()
                .map(tables::balance)
                .chain([tables::comparison(packs, difference)])
                .collect(),
        };
        f.write_str(&sections.join("\n\n\n"))
    }
}
