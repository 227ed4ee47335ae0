//! `luamino run`

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::arguments::{PackArguments, Position};
use super::files::{self, Output};
use super::output;
use crate::app::mod_names;
use crate::draw::{Canvas, Scene};
use crate::game::{Controls, Game, Input, Moves, Opening, Rules, Saved, Shown, Step};
use crate::replay::{Aid, Recorder};
use crate::table::{Driver, Table};
use crate::{Error, Result, text};

const PNG_WIDTH: u32 = 880;
const PNG_HEIGHT: u32 = 720;

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pack: PackArguments,
    #[command(flatten)]
    position: Position,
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
        let moves = self.moves(&pack.rules)?;
        let (facing, saved) = (self.facing.clone(), self.saved()?);
        let spec = pack.spec(Opening { facing, saved, ..self.position.opening()? });
        let png = self.png.as_deref().map(Output::new).transpose()?;
        let record = self.record.as_deref().map(Output::new).transpose()?;
        let mut driver = Driver::Keys(match record {
            Some(_) => Recorder::start(pack, &spec.opening)?.into(),
            None => pack.start(&spec.opening)?.into(),
        });
        if self.pack.flags.seed.is_some() {
            driver.note(Aid::Seed);
        }
        // A set-up that no replay can hold is refused before the moves are played.
        driver.recorder().map(|recorder| recorder.replay().encode()).transpose()?;

        let mut table = UntilFull(Table::solo(driver));
        let played = moves.play(&mut table);
        if let Some((file, recorder)) = record.zip(table.recorder()) {
            recorder.check()?;
            let saved = recorder.replay().encode().and_then(|bytes| file.write(&bytes));
            match (&played, saved) {
                (Err(_), Err(also)) => output::note(also),
                (_, saved) => saved?,
            }
        }
        played?;
        self.show(table.game(), &mod_names(&spec.choice.mods), png)
    }

    fn saved(&self) -> Result<Saved> {
        let saved = Saved(Arc::new(self.saved.iter().cloned().collect()));
        Some(saved).filter(Saved::is_within_limits).ok_or_else(|| {
            let (keys, key, text) = (Saved::MAX_KEYS, Saved::MAX_KEY_BYTES, Saved::MAX_TEXT_BYTES);
            let limits = format!("{keys} keys of {key} bytes, and texts of {text} bytes");
            Error::new(format!("`--saved` takes up to {limits}")).blame_command_line()
        })
    }

    fn moves(&self, rules: &Rules) -> Result<Moves> {
        match &self.moves_file {
            Some(path) => Moves::parse(&files::read_text(path)?, rules)
                .map_err(|error| error.in_file(path.display())),
            None => Moves::parse(self.moves.as_deref().unwrap_or_default(), rules)
                .map_err(Error::blame_command_line),
        }
    }

    fn show(&self, game: &Game, mods: &str, png: Option<Output<'_>>) -> Result<()> {
        if let Some(png) = png {
            let mut canvas = Canvas::new(PNG_WIDTH, PNG_HEIGHT);
            let scene = Scene { subtitle: mods, ..Scene::new(game.state()) };
            png.write(&scene.paint(&mut canvas).png()?)?;
        }
        output::print_result(&game.report(), self.json)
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

/// Skips the moves that come after a replay's limit, since the run has failed by then.
struct UntilFull(Table);

impl UntilFull {
    fn recorder(&self) -> Option<&Recorder> {
        self.0.main().driver.recorder()
    }

    fn play_step(&mut self, step: Step) {
        if !self.recorder().is_some_and(Recorder::is_full) {
            step.play(&mut self.0);
        }
    }
}

impl Controls for UntilFull {
    fn input(&mut self, input: Input) {
        self.play_step(Step::Input(input));
    }

    fn tick(&mut self) {
        self.play_step(Step::Tick);
    }

    fn game(&self) -> &Game {
        self.0.game()
    }
}
