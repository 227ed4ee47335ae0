//! `luamino match`

use std::fmt;
use std::path::PathBuf;

use clap::{Args, value_parser};
use serde::Serialize;

use super::arguments::PackArguments;
use super::engine::EngineTiming;
use super::playing::{MatchBot, goal, input_ticks, nodes, threads};
use super::{files, output};
use crate::bot::{Effort, Tempo};
use crate::game::Goal;
use crate::replay::Aid;
use crate::sim::{on_seed, play_all};
use crate::table::{Seat, Table};
use crate::versus::online::MatchRules;
use crate::versus::{PlayerStats, with_versus_mod};
use crate::{Controls, Opening, Recorder, Replay, Result};

const SIDES: [&str; 2] = ["First", "Rival"];
/// A game is also stopped after this many ticks for each piece that it may have.
const MAX_TICKS_PER_PIECE: u64 = 10_000;

#[derive(Args)]
pub(super) struct MatchArgs {
    #[command(flatten)]
    pack: PackArguments,
    /// How many games to play, on the seeds from `--seed` up
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// What our bots play for [default: the pack's own goal, which `versus` makes `attack`]
    #[arg(long, value_parser = goal())]
    goal: Option<Goal>,
    /// How many placements the first side may judge for a move
    #[arg(long, value_name = "N", default_value_t = Effort::default().0, value_parser = nodes())]
    nodes: u64,
    /// Give the first side a person's hands: one input in this many ticks
    #[arg(long, value_name = "TICKS", value_parser = input_ticks())]
    input_ticks: Option<u32>,
    /// Let an outside bot of the Tetris Bot Protocol play the first side
    #[arg(long, value_name = "COMMAND", group = "engines")]
    engine: Option<String>,
    /// As `--nodes`, for the second side [default: the same as the first]
    #[arg(long, value_name = "N", value_parser = nodes())]
    rival_nodes: Option<u64>,
    /// As `--input-ticks`, for the second side
    #[arg(long, value_name = "TICKS", value_parser = input_ticks())]
    rival_input_ticks: Option<u32>,
    /// As `--engine`, for the second side
    #[arg(long, value_name = "COMMAND", group = "engines")]
    rival_engine: Option<String>,
    #[command(flatten)]
    timing: EngineTiming,
    /// Call a game a draw when a side has played this many pieces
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

/// The result of one game. The list is by side.
struct MatchGame {
    sides: [PlayerStats; 2],
    winner: Option<usize>,
    replay: Option<Replay>,
}

/// Each list is by side.
#[derive(Serialize)]
struct MatchReport {
    games: usize,
    wins: [usize; 2],
    draws: usize,
    attack_a_minute: [f64; 2],
    pieces_a_second: [f64; 2],
}

impl MatchArgs {
    pub fn run(self) -> Result<()> {
        let pack = files::catalog().load(&with_versus_mod(self.pack.choice()))?;
        let (rules, seed) = (MatchRules::new(&pack, 1), pack.setup.seed);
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
            let played = self.play(&rules, &bots, number as u32);
            bar.inc(1);
            played.map_err(|error| on_seed(error, seed.wrapping_add(number)))
        });
        bar.finish_and_clear();
        let games = games?;
        output::print_result(&MatchReport::of(&games), self.json)?;
        match (record, &games[0].replay) {
            (Some(record), Some(replay)) => record.write(&replay.encode()?),
            _ => Ok(()),
        }
    }

    /// The sides change seats from game to game, since a bot breaks near-ties by its seat.
    fn play(&self, rules: &MatchRules, bots: &[MatchBot; 2], number: u32) -> Result<MatchGame> {
        let other = |seat_or_side: usize| seat_or_side ^ (number % 2) as usize;
        let driver = |seat: usize| {
            let opening = Opening::default().at_table_of(SIDES.len());
            let mut game = Recorder::start(rules.load(number + 1)?, &opening)?;
            if self.pack.flags.seed.is_some() {
                game.note(Aid::Seed);
            }
            bots[other(seat)].driver(game, seat)
        };
        let names = SIDES.map(String::from).into();
        let mut table: Table = Table::new(vec![driver(0)?, driver(1)?], names, Some(0));
        let max_pieces = u64::from(self.max_pieces);
        let is_at_limit = |seat: &Seat| {
            let state = seat.state();
            state.locks >= max_pieces || state.ticks >= max_pieces * MAX_TICKS_PER_PIECE
        };
        while !table.is_over() && !table.seats.iter().any(is_at_limit) {
            table.tick();
            table.check()?;
        }
        Ok(MatchGame {
            sides: [0, 1].map(|side| PlayerStats::of_game(table.seats[other(side)].game())),
            winner: table.winners().and_then(|winners| winners.first().copied()).map(other),
            replay: (number == 0 && self.record.is_some()).then(|| table.replay()).flatten(),
        })
    }
}

impl MatchReport {
    fn of(games: &[MatchGame]) -> Self {
        let count = |winner| games.iter().filter(|game| game.winner == winner).count();
        let mean = |figure: fn(&PlayerStats) -> f64| {
            let sum = |side: usize| games.iter().map(|game| figure(&game.sides[side])).sum::<f64>();
            [0, 1].map(|side| (100.0 * sum(side) / games.len() as f64).round() / 100.0)
        };
        Self {
            games: games.len(),
            wins: [0, 1].map(|side| count(Some(side))),
            draws: count(None),
            attack_a_minute: mean(PlayerStats::attack_per_minute),
            pieces_a_second: mean(PlayerStats::pieces_per_second),
        }
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [
            ("", SIDES.map(str::to_lowercase)),
            ("wins", self.wins.map(|wins| wins.to_string())),
            ("attack a minute", self.attack_a_minute.map(|attack| format!("{attack:.1}"))),
            ("pieces a second", self.pieces_a_second.map(|pieces| format!("{pieces:.2}"))),
        ];
        let lines =
            rows.map(|(label, [first, rival])| format!("{label:<15} {first:>7} {rival:>7}"));
        f.write_str(&lines.join("\n"))?;
        match self.draws {
            0 => Ok(()),
            draws => {
                write!(f, "\n{draws} of {} drawn, by a dead heat or at `--max-pieces`", self.games)
            }
        }
    }
}
