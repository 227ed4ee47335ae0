//! `luamino sim`

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::arguments::PackArguments;
use super::engine::EngineFlags;
use super::playing::{goal, input_ticks, nodes, threads};
use super::{files, output};
use crate::Result;
use crate::bot::{Effort, Tempo, ThinkerConfig};
use crate::draw::histogram;
use crate::game::Goal;
use crate::script::Echo;
use crate::sim::Simulation;
use crate::workshop::{SimReport, SimRun};

/// The pieces after which a game is stopped, unless a number is given.
const MAX_PIECES: u64 = 100_000;
/// The limit for a thinker or an engine, which takes a thousand times as long over each.
const THINKER_MAX_PIECES: u64 = 400;

#[derive(Args)]
pub(super) struct SimArgs {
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

impl SimArgs {
    pub fn run(self) -> Result<()> {
        Echo::allow_batch();
        let packs = std::iter::once(&self.pack.pack).chain(&self.other);
        let mut simulations = packs.map(|pack| self.prepare(pack)).collect::<Result<Vec<_>>>()?;
        let thinks = simulations.iter().any(|simulation| simulation.advisers.is_some());
        let cap = self.max_pieces.unwrap_or(if thinks { THINKER_MAX_PIECES } else { MAX_PIECES });
        simulations.iter_mut().for_each(|simulation| simulation.max_pieces = cap);
        let png = self.png.as_deref().map(files::Output::new).transpose()?;
        let played = simulations
            .iter()
            .map(|simulation| self.play(simulation))
            .collect::<Result<Vec<_>>>()?;

        let findings = SimReport::of(played);
        output::print_result(&findings, self.json)?;

        let Some(png) = png else { return Ok(()) };
        let series: Vec<_> =
            findings.packs().iter().map(|it| (it.name.as_str(), &it.summary)).collect();
        png.write(&histogram::plot(&series).png()?)
    }

    fn prepare(&self, pack: &str) -> Result<Simulation> {
        let pack = files::catalog().load(&self.pack.flags.choice(pack))?;
        let mut simulation = Simulation {
            config: ThinkerConfig::for_pack(&pack, Some(self.goal), Effort(self.nodes)),
            games: self.games,
            max_pieces: MAX_PIECES,
            tempo: self.input_ticks.map_or(Tempo::Instant, Tempo::Every),
            advisers: None,
        };
        match self.engine.launch()? {
            Some(engine) => simulation.advisers = Some(Box::new(move |game| engine.start(game))),
            None => simulation.use_thinker()?,
        }
        Ok(simulation)
    }

    fn play(&self, simulation: &Simulation) -> Result<SimRun> {
        let bar = output::progress_bar(self.games);
        let played = SimRun::run(simulation, threads(self.threads), || bar.inc(1));
        bar.finish_and_clear();
        played
    }
}
