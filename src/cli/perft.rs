//! `luamino perft`

use std::fmt;
use std::rc::Rc;
use std::time::Instant;

use clap::Args;
use serde::Serialize;

use super::arguments::{PackArguments, Position};
use super::{files, output};
use crate::game::Opening;
use crate::grid::{self, PlaneKind};
use crate::text::suggest;
use crate::{Error, Result};

/// The count goes one call deeper for each piece.
const MAX_QUEUE: usize = 32;

#[derive(Args)]
pub(super) struct PerftArgs {
    #[command(flatten)]
    pack: PackArguments,
    #[command(flatten)]
    position: Position,
    /// Search by this path instead of the quickest: avx512, avx2, packed or general
    #[arg(long, value_name = "NAME", value_parser = path)]
    path: Option<PlaneKind>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PerftReport {
    nodes: u64,
    seconds: f64,
    nodes_per_second: f64,
    path: &'static str,
}

impl PerftArgs {
    pub fn run(self) -> Result<()> {
        let rules = files::catalog().load(&self.pack.choice())?.rules;
        rules.check_falling("`perft`")?;
        let opening = self.position.opening()?;
        check(&opening)?;
        let state = opening.initial_state(Rc::clone(&rules))?;
        let queue = opening.queue.iter().map(|name| Ok(state.geometry(rules.piece_named(name)?)));
        let queue = queue.collect::<Result<Vec<_>>>()?;

        let path = self.path.unwrap_or_else(PlaneKind::quickest);
        let start = Instant::now();
        let (nodes, path) = match rules.tuning.shift_cells {
            1 => (grid::perft(state.board.well(), &queue, path), path.name()),
            cells => (grid::perft_by_presses(state.board.well(), &queue, cells), "presses"),
        };
        let seconds = start.elapsed().as_secs_f64().max(1e-9);
        let nodes_per_second = (nodes as f64 / seconds).round();
        output::print_result(&PerftReport { nodes, seconds, nodes_per_second, path }, self.json)
    }
}

fn check(opening: &Opening) -> Result<()> {
    let pieces = opening.queue.len();
    if !(1..=MAX_QUEUE).contains(&pieces) {
        let error =
            Error::new(format!("the queue must have 1 to {MAX_QUEUE} pieces, not {pieces}"));
        return Err(error.help("name them with `--queue`, parted by spaces").blame_command_line());
    }
    if opening.board.contains('@') {
        let error = Error::new(
            "the board places a piece with `@`, but here every piece starts at its entry",
        );
        return Err(error.help("draw those cells as `.` or as blocks"));
    }
    Ok(())
}

fn path(name: &str) -> Result<PlaneKind, String> {
    PlaneKind::all().find(|path| path.name() == name).ok_or_else(|| {
        format!(
            "this processor has no such path; {}",
            suggest(name, PlaneKind::all().map(PlaneKind::name))
        )
    })
}

impl fmt::Display for PerftReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millions = self.nodes_per_second / 1e6;
        writeln!(f, "nodes   {}", self.nodes)?;
        writeln!(f, "seconds {:.3}", self.seconds)?;
        write!(f, "speed   {millions:.1} million nodes a second, by the {} path", self.path)
    }
}
