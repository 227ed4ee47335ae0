//! `luamino solve`

use std::fmt;
use std::time::Instant;

use clap::{Args, value_parser};
use serde::Serialize;

use super::arguments::{PackArguments, Position};
use super::{files, output};
use crate::bot::solve::{MAX_PIECES, ScriptAbilities, SolveResult, SolveTask, solve};
use crate::work::BILLION;
use crate::{Error, Result, text};

#[derive(Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    pack: PackArguments,
    #[command(flatten)]
    position: Position,
    /// Give up after this much work, of which 1 is about a second
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=100_000))]
    limit: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SolveReport {
    solved: Option<bool>,
    moves: Option<String>,
    pieces: Option<usize>,
    seconds: f64,
}

impl SolveArgs {
    pub fn run(self) -> Result<()> {
        let opening = self.position.opening()?;
        let given = opening.queue.len();
        if given > MAX_PIECES {
            let error = format!("the queue may have up to {MAX_PIECES} pieces, not {given}");
            return Err(Error::new(error).blame_command_line());
        }
        let pack = files::catalog().load(&self.pack.choice())?;
        pack.rules.check_falling("`solve`")?;
        let task = SolveTask {
            pieces: (given > 0).then_some(given),
            abilities: ScriptAbilities::of(pack.bundle.rule_texts()),
            max_work: self.limit * BILLION,
        };
        let mut game = pack.start(&opening)?;
        if let Some(question) = game.state().questions.open() {
            let title = &question.title;
            return Err(Error::new(format!("`solve` cannot answer the question `{title}`")));
        }

        let start = Instant::now();
        let (solved, answer) = match solve(&mut game, &task)? {
            SolveResult::Solved(answer) => {
                (Some(true), Some((answer.moves, answer.placements.len())))
            }
            SolveResult::Impossible => (Some(false), None),
            SolveResult::Undecided => (None, None),
        };
        let (moves, pieces) = answer.unzip();
        let seconds = start.elapsed().as_secs_f64();
        output::print_result(&SolveReport { solved, moves, pieces, seconds }, self.json)
    }
}

impl fmt::Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.moves.as_ref().zip(self.pieces), self.solved) {
            (Some((moves, pieces)), _) => {
                write!(f, "solved  yes, with {}\nmoves   {moves}", text::count(pieces, "piece"))
            }
            (None, Some(_)) => {
                f.write_str("solved  no: these pieces neither win nor empty the well")
            }
            (None, None) => {
                f.write_str("solved  unknown: it found no way, but did not try them all")
            }
        }
    }
}
