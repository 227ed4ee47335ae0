//! `luamino match`

use std::fmt;
use std::path::PathBuf;

use clap::{Args, value_parser};
use serde::Serialize;

use super::arguments::{PackArguments, SeatFlags};
use super::engine::EngineTiming;
use super::playing::{MatchBot, goal, input_ticks, nodes, threads};
use super::{files, output};
use crate::bot::{Effort, Tempo};
use crate::draw::capitalized;
use crate::game::Goal;
use crate::replay::Aid;
use crate::script::Echo;
use crate::sim::{on_seed, play_all};
use crate::table::{Seat, SeatPlan, Table};
use crate::versus::{PlayerStats, with_versus_mod};
use crate::{Controls, Error, Opening, Pack, Recorder, Replay, Result, Setup};

/// A game is also stopped after this many ticks for each piece that it may have.
const MAX_TICKS_PER_PIECE: u64 = 10_000;

#[derive(Args)]
pub(super) struct MatchArgs {
    #[command(flatten)]
    pack: PackArguments,
    #[command(flatten)]
    seats: SeatFlags,
    /// How many games to play, on the seeds from `--seed` up
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// What our bots play for [default: the pack's own goal, which `versus` makes `attack`]
    #[arg(long, value_parser = goal())]
    goal: Option<Goal>,
    /// How many placements the first seat may judge for a move
    #[arg(long, value_name = "N", default_value_t = Effort::default().0, value_parser = nodes())]
    nodes: u64,
    /// Give the first seat a person's hands: one input in this many ticks
    #[arg(long, value_name = "TICKS", value_parser = input_ticks())]
    input_ticks: Option<u32>,
    /// Let an outside bot of the Tetris Bot Protocol play the first seat
    #[arg(long, value_name = "COMMAND", group = "engines")]
    engine: Option<String>,
    /// As `--nodes`, for the other seats [default: the same as the first]
    #[arg(long, value_name = "N", value_parser = nodes())]
    rival_nodes: Option<u64>,
    /// As `--input-ticks`, for the other seats
    #[arg(long, value_name = "TICKS", value_parser = input_ticks())]
    rival_input_ticks: Option<u32>,
    /// As `--engine`, for the other seats
    #[arg(long, value_name = "COMMAND", group = "engines")]
    rival_engine: Option<String>,
    #[command(flatten)]
    timing: EngineTiming,
    /// Call a game a draw when a seat has played this many pieces
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    max_pieces: u32,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save a replay of the first game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// The result of one game.
struct MatchGame {
    seats: Vec<PlayerStats>,
    winners: Vec<usize>,
    replay: Option<Replay>,
}

/// Each list is by seat.
#[derive(Serialize)]
struct MatchReport {
    games: usize,
    wins: Vec<usize>,
    draws: usize,
    attack_a_minute: Vec<f64>,
    pieces_a_second: Vec<f64>,
}

impl MatchArgs {
    pub fn run(self) -> Result<()> {
        let pack = files::catalog().load(&with_versus_mod(self.pack.choice()))?;
        let (bundle, setup) = (&pack.bundle, &pack.setup);
        Echo::allow_batch();
        let mut plans = self.seats.plans(&pack, 2)?;
        for (name, plan) in names(plans.len()).into_iter().zip(&mut plans) {
            plan.name = capitalized(&name);
        }
        let record = self.record.as_deref().map(files::Output::new).transpose()?;
        let bot = |nodes, ticks: Option<u32>, engine: &Option<String>| {
            let engine =
                engine.as_deref().map(|command| self.timing.launch(command)).transpose()?;
            let tempo = ticks.map_or(Tempo::Instant, Tempo::Every);
            Result::<_>::Ok(MatchBot { goal: self.goal, effort: Effort(nodes), engine, tempo })
        };
        let rival_nodes = self.rival_nodes.unwrap_or(self.nodes);
        let bots = [
            bot(self.nodes, self.input_ticks, &self.engine)?,
            bot(rival_nodes, self.rival_input_ticks, &self.rival_engine)?,
        ];

        let bar = output::progress_bar(self.games.into());
        let games = play_all(self.games.into(), threads(self.threads), |number| {
            let seed = setup.seed.wrapping_add(number);
            let pack = bundle.load(&Setup { seed, ..setup.clone() }, Echo::Batch);
            let played = pack
                .map_err(Error::blame_file)
                .and_then(|pack| self.play(pack, &plans, &bots, number as u32));
            bar.inc(1);
            played.map_err(|error| on_seed(error, seed))
        });
        bar.finish_and_clear();
        let games = games?;
        output::print_result(&MatchReport::of(&games), self.json)?;
        match (record, &games[0].replay) {
            (Some(record), Some(replay)) => record.write(&replay.encode()?),
            _ => Ok(()),
        }
    }

    fn play(
        &self,
        pack: Pack,
        plans: &[SeatPlan],
        bots: &[MatchBot; 2],
        number: u32,
    ) -> Result<MatchGame> {
        let driver = |seat: usize, pack, opening: &Opening| {
            let mut game = Recorder::start(pack, opening)?;
            if self.pack.flags.seed.is_some() {
                game.note(Aid::Seed);
            }
            // The ways of breaking near-ties go round the seats, so that none keeps a lucky one.
            bots[seat.min(1)].driver(game, (seat + number as usize) % plans.len())
        };
        let mut table: Table = Table::start(pack, &Opening::default(), plans, driver)?;
        let max_pieces = u64::from(self.max_pieces);
        let is_at_limit = |seat: &Seat| {
            let state = seat.state();
            state.locks >= max_pieces || state.ticks >= max_pieces * MAX_TICKS_PER_PIECE
        };
        while !table.is_over() && !table.seats.iter().any(is_at_limit) {
            table.tick();
            table.check()?;
        }
        table.check()?;
        Ok(MatchGame {
            seats: table.seats.iter().map(|seat| PlayerStats::of_game(seat.game())).collect(),
            winners: table.winners().unwrap_or_default().to_vec(),
            replay: (number == 0 && self.record.is_some()).then(|| table.replay()).flatten(),
        })
    }
}

fn names(seats: usize) -> Vec<String> {
    match seats {
        2 => vec!["first".to_owned(), "rival".to_owned()],
        _ => (1..=seats).map(|seat| format!("seat {seat}")).collect(),
    }
}

impl MatchReport {
    fn of(games: &[MatchGame]) -> Self {
        let seats = || 0..games[0].seats.len();
        let mean = |figure: fn(&PlayerStats) -> f64| {
            let sum = |seat: usize| games.iter().map(|game| figure(&game.seats[seat])).sum::<f64>();
            seats().map(|seat| (100.0 * sum(seat) / games.len() as f64).round() / 100.0).collect()
        };
        let wins = |seat| games.iter().filter(|game| game.winners.contains(&seat)).count();
        Self {
            games: games.len(),
            wins: seats().map(wins).collect(),
            draws: games.iter().filter(|game| game.winners.is_empty()).count(),
            attack_a_minute: mean(PlayerStats::attack_per_minute),
            pieces_a_second: mean(PlayerStats::pieces_per_second),
        }
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: [(_, Vec<_>); _] = [
            ("", names(self.wins.len())),
            ("wins", self.wins.iter().map(usize::to_string).collect()),
            ("attack a minute", self.attack_a_minute.iter().map(|it| format!("{it:.1}")).collect()),
            ("pieces a second", self.pieces_a_second.iter().map(|it| format!("{it:.2}")).collect()),
        ];
        let lines = rows.map(|(label, cells)| {
            cells.iter().fold(format!("{label:<15}"), |line, cell| format!("{line} {cell:>7}"))
        });
        f.write_str(&lines.join("\n"))?;
        match self.draws {
            0 => Ok(()),
            draws => write!(f, "\n{draws} of {} had no winner, or met `--max-pieces`", self.games),
        }
    }
}
