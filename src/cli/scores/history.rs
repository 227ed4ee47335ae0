//! `luamino scores --history`

use super::{Column, figure_columns, rows, warn};
use crate::app::result_figure;
use crate::store::history::{HistoryReader, HistoryTable, ModeHistory};
use crate::store::{Score, Store, local_time};
use crate::text::{clock, count, printable};

/// Returns each table with all of its games, once the history has been filled.
pub(super) fn read(store: &mut Store) -> Vec<HistoryTable> {
    while store.is_history_busy() {
        if let Err(error) = store.advance_history() {
            error.problems().iter().for_each(|problem| warn(printable(&problem.message)));
        }
    }
    let (mut reader, mut tables) = (HistoryReader::new(store), Vec::<HistoryTable>::new());
    while !reader.is_done() {
        for day in reader.read_some(store) {
            match tables.iter_mut().find(|it| it.category.shares_table_with(&day.category)) {
                Some(table) => table.games.extend(day.games),
                None => tables.push(day),
            }
        }
    }
    reader.faults.iter().for_each(warn);
    for HistoryTable { category, .. } in &mut tables {
        let named = store.tables().iter().find(|it| it.category.shares_table_with(category));
        if let Some(named) = named.filter(|_| category.record_names.is_empty()) {
            category.record_names.clone_from(&named.category.record_names);
        }
    }
    tables
}

pub(super) fn describe(HistoryTable { category, games }: &HistoryTable) -> String {
    let games = Vec::from_iter(games.iter().map(|game| game.to_score()));
    let outcome = |game: &Score| game.outcome.clone().map_or("left".to_owned(), String::from);
    let mut columns =
        vec![Column::new("date", false, games.iter().map(|it| local_time(it.unix_time)))];
    columns.extend(figure_columns(category, &games));
    columns.push(Column::new("outcome", false, games.iter().map(outcome)));

    let mut mode = ModeHistory::new(category.clone());
    games.iter().for_each(|game| mode.add(game));
    let mut totals = vec![
        count(games.len(), "game"),
        format!("{} won", mode.wins),
        count(mode.lines.max(0) as usize, "line"),
        format!("{} played", clock(mode.milliseconds as f64 / 1000.0)),
    ];
    for (name, result) in [("best", mode.best), ("average of the last 5", mode.average())] {
        totals.extend(result.map(|result| format!("{name} {}", result_figure(result, category))));
    }
    format!("{}  {}\n", rows(columns), totals.join("; "))
}
