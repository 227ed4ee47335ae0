//! `luamino scores`

mod history;

use std::collections::BTreeSet;
use std::fmt::Display;

use clap::Args;
use serde::Serialize;

use super::{files, output};
use crate::Result;
use crate::game::{Rank, Shown};
use crate::script::{Catalog, Choice, Echo, Role};
use crate::store::{
    FolderStorage, Measure, Mode, Revisions, Score, ScoreCategory, ScoreTable, Store, bundled_modes,
};
use crate::text::printable;

#[derive(Args)]
pub(super) struct ScoresArgs {
    /// Print every game of each mode, oldest first, with its totals
    #[arg(long)]
    history: bool,
    /// Print the tables as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ScoresJson<'a, T> {
    tables: Vec<ListedTable<'a, T>>,
}

#[derive(Serialize)]
struct ListedTable<'a, T> {
    #[serde(flatten)]
    table: &'a T,
    #[serde(skip)]
    category: &'a ScoreCategory,
    mode: Option<String>,
    earlier_rules: bool,
}

impl ScoresArgs {
    pub fn run(self) -> Result<()> {
        let mut store = Store::open(Box::new(FolderStorage::new(files::home())));
        store.take_notices().iter().for_each(warn);
        store.name_bundled_records();
        if self.history {
            let tables = history::read(&mut store);
            let tables = listed(&tables, |table| &table.category, &store);
            return self.print(tables, "There are no games yet.", history::describe);
        }
        let tables = listed(store.tables(), |table| &table.category, &store);
        let describe = |table: &ScoreTable| rows(columns(&table.category, &table.scores));
        self.print(tables, "There are no high scores yet.", describe)?;
        if self.json || store.tables().is_empty() {
            return Ok(());
        }
        let folder = printable(&files::home().join("replays").display().to_string());
        output::print(format_args!("The replays are in {folder}"))
    }

    fn print<T: Serialize>(
        &self,
        mut tables: Vec<ListedTable<'_, T>>,
        if_empty: &str,
        describe: fn(&T) -> String,
    ) -> Result<()> {
        if self.json {
            return output::print_json(&ScoresJson { tables });
        }
        if tables.is_empty() {
            return output::print(if_empty);
        }
        tables.sort_by_key(|it| (it.name().to_lowercase(), it.earlier_rules));
        for listed in tables {
            output::print(printable(&heading(&listed)))?;
            output::print(describe(listed.table))?;
        }
        Ok(())
    }
}

impl<T> ListedTable<'_, T> {
    fn name(&self) -> &str {
        self.mode.as_ref().unwrap_or(&self.category.title)
    }
}

fn warn(message: impl Display) {
    output::note(format_args!("warning: {message}"));
}

fn listed<'a, T>(
    tables: &'a [T],
    category_of: fn(&T) -> &ScoreCategory,
    store: &Store,
) -> Vec<ListedTable<'a, T>> {
    let categories = Vec::from_iter(tables.iter().map(category_of));
    let (revisions, modes) = (latest_revisions(&categories), modes(&categories, store));
    let list = |(table, category): (_, &'a ScoreCategory)| {
        let mode = category.mode_among(modes.iter().map(|(name, it)| (name.as_str(), it)));
        let earlier_rules = revisions.is_outdated(category);
        ListedTable { table, category, mode: mode.map(String::from), earlier_rules }
    };
    tables.iter().zip(categories).map(list).collect()
}

/// Loads the modes that these tables may be of, in the shelf's order, and returns their tables.
fn modes(played: &[&ScoreCategory], store: &Store) -> Vec<(String, ScoreCategory)> {
    let (catalog, bundled) = (files::catalog(), bundled_modes().modes);
    let is_played = |mode: &&Mode| played.iter().any(|it| it.has_scripts_of(&mode.spec.choice));
    let own = store.settings.modes.iter().take(Mode::MAX_OWN).filter(|_| !played.is_empty());
    let load = |Mode { name, spec, .. }: &Mode| {
        let pack = catalog.load_watching(&spec.choice, Echo::Quiet).0.ok()?;
        Some((name.clone(), ScoreCategory::of(&pack, &spec.choice.mods)))
    };
    bundled.iter().filter(is_played).chain(own).filter_map(load).collect()
}

/// Collects revisions from the tables and the bundled scripts that they name.
fn latest_revisions(tables: &[&ScoreCategory]) -> Revisions {
    let (mut revisions, catalog) = (Revisions::default(), Catalog::default());
    let names = |role| catalog.list(role).into_iter().map(|listing| listing.name);
    let is_played = |name: &String| tables.iter().any(|table| table.has_script(name));
    let packs =
        names(Role::Pack).filter(is_played).map(|pack| catalog.load(&Choice::new(pack)).ok());
    let mods = names(Role::Mod).filter(is_played).map(|name| {
        let on = |pack| Choice { mods: vec![name.clone()], ..Choice::new(pack) };
        names(Role::Pack).find_map(|pack| catalog.load(&on(pack)).ok())
    });
    for pack in packs.chain(mods).flatten() {
        revisions.learn(&pack.identity);
    }
    for table in tables {
        revisions.learn(&table.identity());
    }
    revisions
}

fn heading<T>(listed: &ListedTable<'_, T>) -> String {
    let (title, category @ ScoreCategory { rank, rank_by, .. }) = (listed.name(), listed.category);
    let (rules, options) = (category.identity(), category.options());
    let (width, height, start_level) = category.well_and_level();
    let options: String = options.iter().map(|(name, value)| format!(", {name}={value}")).collect();
    let rank = match rank {
        _ if !rank_by.is_empty() => &rank_by.join(" then "),
        Rank::Score => "score",
        Rank::Lines => "lines",
        Rank::Time => "time",
    };
    let age = if listed.earlier_rules { "earlier rules: " } else { "" };
    format!(
        "{title}{options}, {width}x{height}, from level {start_level}, by {rank} ({age}{rules})"
    )
}

struct Column {
    /// The heading, and then a cell for each score.
    cells: Vec<String>,
    is_figures: bool,
}

impl Column {
    fn new(heading: &str, is_figures: bool, cells: impl Iterator<Item = String>) -> Self {
        let cells = std::iter::once(heading.to_owned()).chain(cells);
        Self { cells: cells.map(|text| printable(&text)).collect(), is_figures }
    }
}

fn columns(category: &ScoreCategory, scores: &[Score]) -> Vec<Column> {
    let column =
        |heading, text: fn(&Score) -> String| Column::new(heading, false, scores.iter().map(text));
    let mut columns = vec![column("name", |score| score.name.clone())];
    columns.extend(figure_columns(category, scores));
    columns.push(column("date", Score::date));
    columns.push(column("replay", |score| score.replay.clone().unwrap_or_default()));
    columns
}

fn figure_columns(category: &ScoreCategory, scores: &[Score]) -> Vec<Column> {
    let figures = |heading: &str, measure: Measure<'_>| {
        let shown = scores.iter().map(|score| category.shown(score, measure));
        Column::new(heading, true, shown.map(|it| it.map_or("-".into(), |it| it.to_string())))
    };
    let is_ranked_by = |measure| category.measures().any(|other| other == measure);
    let records: BTreeSet<&String> = scores.iter().flat_map(|score| score.records.keys()).collect();

    let mut columns = vec![
        figures("score", Measure::Score),
        figures("lines", Measure::Lines),
        figures("level", Measure::Level),
        Column::new("time", true, scores.iter().map(Score::time)),
    ];
    if is_ranked_by(Measure::Pieces) {
        columns.push(figures("pieces", Measure::Pieces));
    }
    if is_ranked_by(Measure::Won) {
        let flags = scores.iter().map(|score| Shown::Flag(score.is_won()).to_string());
        columns.push(Column::new("won", false, flags));
    }
    columns.extend(records.into_iter().map(|name| figures(name, Measure::Record(name))));
    columns
}

/// Lays out the columns, with each row's number before them.
fn rows(columns: Vec<Column>) -> String {
    let mut rows = vec![String::new(); columns[0].cells.len()];
    let numbers = Column::new("", true, (1..rows.len()).map(|number| number.to_string()));
    for Column { cells, is_figures } in std::iter::once(numbers).chain(columns) {
        let width = cells.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        for (row, text) in rows.iter_mut().zip(cells) {
            *row +=
                &if is_figures { format!("  {text:>width$}") } else { format!("  {text:<width$}") };
        }
    }
    rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
}
