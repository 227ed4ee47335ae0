//! `luamino scores`

use clap::Args;
use serde::Serialize;

use super::{files, output};
use crate::Result;
use crate::game::Rank;
use crate::store::{Contest, FolderStorage, Score, Store, Table};
use crate::text::printable;

#[derive(Args)]
pub(super) struct Scores {
    /// Print the tables as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Tables<'a> {
    tables: &'a [Table],
}

impl Scores {
    pub fn run(self) -> Result<()> {
        let mut store = Store::open(Box::new(FolderStorage::new(files::home())));
        for notice in store.take_notices() {
            output::note(format_args!("warning: {notice}"));
        }
        if self.json {
            return output::print_json(&Tables { tables: store.tables() });
        }
        if store.tables().is_empty() {
            return output::print("There are no high scores yet.");
        }

        let mut tables: Vec<&Table> = store.tables().iter().collect();
        tables.sort_by_key(|table| table.contest.title.to_lowercase());
        for table in tables {
            output::print(printable(&heading(&table.contest)))?;
            output::print(columns(&table.scores))?;
        }
        let folder = printable(&files::home().join("replays").display().to_string());
        output::print(format_args!("The replays are in {folder}"))
    }
}

fn heading(contest: &Contest) -> String {
    let Contest { title, rules, width, height, start_level, .. } = contest;
    let options: String =
        contest.options.iter().map(|(name, value)| format!(", {name}={value}")).collect();
    let rank = match contest.rank {
        Rank::Score => "score",
        Rank::Lines => "lines",
        Rank::Time => "time",
    };
    format!("{title}{options}, {width}x{height}, from level {start_level}, by {rank} ({rules})")
}

fn columns(scores: &[Score]) -> String {
    const HEADINGS: [&str; 8] = ["", "name", "score", "lines", "level", "time", "date", "replay"];
    let row = |(place, score): (u32, &Score)| {
        [
            place.to_string(),
            printable(&score.name),
            score.score.to_string(),
            score.lines.to_string(),
            score.level.to_string(),
            score.time(),
            score.date(),
            printable(score.replay.as_deref().unwrap_or_default()),
        ]
    };
    let rows: Vec<[String; 8]> =
        std::iter::once(HEADINGS.map(String::from)).chain((1..).zip(scores).map(row)).collect();
    let cell = |(column, text): (usize, &String)| {
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        match HEADINGS[column] {
            "name" | "date" | "replay" => format!("  {text:<width$}"),
            _ => format!("  {text:>width$}"),
        }
    };
    let line = |row: &[String; 8]| row.iter().enumerate().map(cell).collect::<String>();
    rows.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
}
