//! `luamino run`

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::arguments::{PackArguments, Position, SeatFlags};
use super::files::{self, Output};
use super::{output, picture};
use crate::app::mod_names;
use crate::draw::{Canvas, Effects};
use crate::game::{Controls, Opening, Report, Saved, Shown};
use crate::replay::{Aid, Recorder};
use crate::table::{Driver, Table, TableMoves};
use crate::work::Budget;
use crate::{Error, Result, text};

const PNG_WIDTH: u32 = 880;
const PNG_HEIGHT: u32 = 720;

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pack: PackArguments,
    #[command(flatten)]
    position: Position,
    #[command(flatten)]
    seats: SeatFlags,
    /// The facing of the piece that the board places with `@`
    #[arg(long, value_name = "NAME")]
    facing: Option<String>,
    /// Move words, such as "left*3 cw drop"
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    moves: Option<String>,
    /// A file of move words
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    /// Give the game a saved value; give it again for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = saved_value)]
    saved: Vec<(String, Shown)>,
    /// Save a picture of the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Save a replay, even of a game that ends in a script error
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    pub fn run(self) -> Result<()> {
        let pack = files::catalog().load(&self.pack.choice())?;
        let (facing, saved) = (self.facing.clone(), self.saved()?);
        let spec = pack.spec(Opening { facing, saved, ..self.position.opening()? });
        let png = self.png.as_deref().map(Output::new).transpose()?;
        let record = self.record.as_deref().map(Output::new).transpose()?;
        let plans = self.seats.plans(&pack, 1)?;
        let mut table = Table::start(pack, &spec.opening, &plans, |_, pack, opening| {
            let mut driver = Driver::Keys(match record {
                Some(_) => Recorder::start(pack, opening)?.into(),
                None => pack.start(opening)?.into(),
            });
            if self.pack.flags.seed.is_some() {
                driver.note(Aid::Seed);
            }
            Ok(driver)
        })?;
        let moves = self.moves(&table)?;
        // A set-up that no replay can hold is refused before the moves are played.
        table.replay().map(|replay| replay.encode()).transpose()?;

        let played = moves.play(&mut table, Budget::unlimited());
        if let Some((file, replay)) = record.zip(table.replay()) {
            table
                .seats
                .iter()
                .filter_map(|it| it.driver.recorder())
                .try_for_each(Recorder::check)?;
            let saved = replay.encode().and_then(|bytes| file.write(&bytes));
            match (&played, saved) {
                (Err(_), Err(also)) => output::note(also),
                (_, saved) => saved?,
            }
        }
        played?;
        if let Some(png) = png {
            let (mut canvas, mods) =
                (Canvas::new(PNG_WIDTH, PNG_HEIGHT), mod_names(&spec.choice.mods));
            let said = Vec::from_iter(table.seats.iter().map(|it| Effects::of_said(it.state())));
            let image = picture::paint(&table, |seat| said[seat].as_ref(), &mods, &mut canvas);
            png.write(&image.png()?)?;
        }
        output::print_result(&TableReport::of(&table), self.json)
    }

    fn saved(&self) -> Result<Saved> {
        let saved = Saved(Arc::new(self.saved.iter().cloned().collect()));
        Some(saved).filter(Saved::is_within_limits).ok_or_else(|| {
            let (keys, key, text) = (Saved::MAX_KEYS, Saved::MAX_KEY_BYTES, Saved::MAX_TEXT_BYTES);
            let limits = format!("{keys} keys of {key} bytes, and texts of {text} bytes");
            Error::new(format!("`--saved` takes up to {limits}")).blame_command_line()
        })
    }

    fn moves(&self, table: &Table) -> Result<TableMoves> {
        match &self.moves_file {
            Some(path) => TableMoves::parse(&files::read_text(path)?, table)
                .map_err(|error| error.in_file(path.display())),
            None => TableMoves::parse(self.moves.as_deref().unwrap_or_default(), table)
                .map_err(Error::blame_command_line),
        }
    }
}

/// A value that reads as a number or a boolean is one.
fn saved_value(argument: &str) -> Result<(String, Shown), &'static str> {
    let (key, text) = text::assignment(argument).ok_or("expected KEY=VALUE, such as games=3")?;
    let number = text.parse().ok().filter(|it: &f64| it.is_finite()).map(Shown::number);
    let value =
        text.parse().ok().map(Shown::Whole).or(number).or(text.parse().ok().map(Shown::Flag));
    Ok((key, value.unwrap_or(Shown::Text(text))))
}

/// The first seat's result, with every seat's and the round's.
#[derive(Serialize)]
struct TableReport {
    #[serde(flatten)]
    first: Report,
    wells: Vec<Report>,
    winners: Option<Vec<usize>>,
}

impl TableReport {
    fn of(table: &Table) -> Self {
        Self {
            first: table.game().report(),
            wells: table.seats.iter().map(|seat| seat.game().report()).collect(),
            winners: table.winners().map(|seats| seats.iter().map(|seat| seat + 1).collect()),
        }
    }
}

impl fmt::Display for TableReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.wells.len() == 1 {
            return self.first.fmt(f);
        }
        (1..).zip(&self.wells).try_for_each(|(seat, well)| write!(f, "seat {seat}\n{well}\n\n"))?;
        match self.winners.as_deref() {
            None => f.write_str("winners  none yet"),
            Some([]) => f.write_str("winners  none"),
            Some(seats) => {
                write!(
                    f,
                    "winners  {}",
                    Vec::from_iter(seats.iter().map(usize::to_string)).join(" ")
                )
            }
        }
    }
}
