//! `luamino review`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{files, output};
use crate::coach::{Coach, FinesseTip, Mistake, MoveSketch, Review};
use crate::game::WELL;
use crate::text::printable;
use crate::{Error, PieceReport, Playback, Replay, Report, Result};

/// How many mistakes are drawn. The rest get a line each.
const DRAWN: usize = 3;

#[derive(Args)]
pub(super) struct ReviewArgs {
    /// The replay's file
    file: PathBuf,
    /// Print the review as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    moves: u64,
    accuracy: Option<u64>,
    verdict: String,
    mistakes: Vec<MistakeJson<'a>>,
    finesse: &'a Option<FinesseTip>,
}

#[derive(Serialize)]
struct MistakeJson<'a> {
    r#move: u64,
    tick: u64,
    played: Vec<[i32; 2]>,
    better: Vec<[i32; 2]>,
    why: &'a str,
}

impl ReviewArgs {
    pub fn run(self) -> Result<()> {
        let bytes = files::read(&self.file, Replay::MAX_FILE_BYTES)?;
        let in_file = |error: Error| error.in_file(self.file.display());
        let replay = Replay::decode(&bytes).map_err(in_file)?.into_own_well();
        let review = review(replay.clone()).map_err(in_file)?;
        match self.json {
            true => output::print_json(&ReviewJson::of(&review)),
            false => output::print(in_words(&review, replay)?),
        }
    }
}

fn review(replay: Replay) -> Result<Review> {
    let mut coach = Coach::new(replay)?;
    let progress = output::progress_bar(coach.work().total);
    loop {
        let review = coach.work();
        progress.set_position(review.judged);
        if review.is_done() {
            progress.finish_and_clear();
            return Ok(review.clone());
        }
    }
}

impl<'a> ReviewJson<'a> {
    fn of(review: &'a Review) -> Self {
        let mistake = |it: &'a Mistake| MistakeJson {
            r#move: it.number,
            tick: it.tick,
            played: cells(&it.played),
            better: cells(&it.better),
            why: &it.why,
        };
        Self {
            moves: review.judged,
            accuracy: review.accuracy(),
            verdict: review.verdict(),
            mistakes: review.mistakes.iter().map(mistake).collect(),
            finesse: &review.finesse,
        }
    }
}

/// Those in the well, counted from 1, with the top row first.
fn cells(sketch: &MoveSketch) -> Vec<[i32; 2]> {
    let in_well = sketch.cells.iter().filter(|at| at.area == WELL).map(|at| at.cell());
    let mut cells = Vec::from_iter(in_well.map(|cell| [cell.x + 1, cell.y + 1]));
    cells.sort_by_key(|&[x, y]| (-y, x));
    cells.dedup();
    cells
}

fn in_words(review: &Review, replay: Replay) -> Result<String> {
    let mut playback = Playback::new(replay)?;
    let tick_rate = playback.game().rules().tick_rate;
    let line = |mistake: &Mistake| format!("{}, {}.", mistake.when(tick_rate), mistake.why);
    let accuracy = review.accuracy().map(|it| format!("Accuracy: {it} out of 100. "));
    let mut paragraphs = vec![accuracy.unwrap_or_default() + &review.verdict()];
    for mistake in review.mistakes.iter().take(DRAWN) {
        playback.go_to(mistake.moment())?;
        paragraphs.push(line(mistake) + &pictures(mistake, &playback.game().report()));
    }
    let others = Vec::from_iter(review.mistakes.iter().skip(DRAWN).map(line));
    paragraphs.extend((!others.is_empty()).then(|| others.join("\n")));
    paragraphs.extend(review.finesse.as_ref().map(|tip| printable(&tip.sentences())));
    Ok(paragraphs.join("\n\n"))
}

/// The two moves side by side, each as `@`.
fn pictures(mistake: &Mistake, before: &Report) -> String {
    let [played, better] = [&mistake.played, &mistake.better].map(|sketch| {
        let piece =
            PieceReport { name: String::new(), facing: String::new(), cells: cells(sketch) };
        Report { piece: Some(piece), ..before.clone() }.picture()
    });
    let empty = ".".repeat(before.board[0].chars().count());
    let height = played.lines().count().max(better.lines().count());
    let rows = |picture: &str| {
        let above = std::iter::repeat_n(empty.as_str(), height - picture.lines().count());
        Vec::from_iter(above.chain(picture.lines()).map(printable))
    };
    let captions = ("Played".to_owned(), mistake.better_caption().to_owned());
    let lines = [captions].into_iter().chain(rows(&played).into_iter().zip(rows(&better)));
    let width = empty.len().max("Played".len());
    lines.map(|(left, right)| format!("\n  {left:width$}   {right}")).collect()
}
