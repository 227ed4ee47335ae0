//! Compares a game with what a test expects of it.

use std::collections::BTreeMap;

use mlua::{IntoLua, Lua, Value};

use super::TestTable;
use crate::error::Problem;
use crate::game::{Game, MAX_SEATS, Report, Rules, Shown};
use crate::grid::Picture;
use crate::script::compile::Field;
use crate::script::options::OptionValue;
use crate::script::sandbox::arguments::{describe, shown_into_lua};
use crate::text::{suggest, words};
use crate::{Error, Result};

pub(in crate::script) const EXPECTATION_FIELDS: [&str; 27] = [
    "board",
    "piece",
    "facing",
    "pieces",
    "queue",
    "hold",
    "score",
    "lines",
    "level",
    "ticks",
    "speed",
    "shown",
    "outcome",
    "locked",
    "marks",
    "gauges",
    "records",
    "saved",
    "said",
    "sent",
    "fumen",
    "reason",
    "cancelled",
    "asking",
    "next",
    "winners",
    "wells",
];
/// The fields of [`EXPECTATION_FIELDS`] that each well has.
const WELL_FIELDS: &[&str] = EXPECTATION_FIELDS.split_at(25).0;

/// Numbers this close are equal, so that a test can write a speed to three places.
const TOLERANCE: f64 = 0.0006;

/// Reads a field of the round, or else of the first seat's game.
pub(super) fn read_table(lua: &Lua, field: &str, table: &dyn TestTable) -> Result<Value> {
    let games = table.games();
    let well = |game: &&Game| {
        let (fields, report) = (lua.create_table()?, game.report());
        for &name in WELL_FIELDS {
            fields.raw_set(name, read(lua, name, game.rules(), &report)?)?;
        }
        Ok(fields)
    };
    Ok(match (field, table.winners()) {
        ("wells", _) => games.iter().map(well).collect::<Result<Vec<_>>>()?.into_lua(lua)?,
        ("winners", Some(seats)) => Vec::from_iter(seats.iter().map(|it| it + 1)).into_lua(lua)?,
        ("winners", None) => Value::Boolean(false),
        _ => read(lua, field, games[0].rules(), &games[0].report())?,
    })
}

/// Reads a field of a game as a test sees it, with `false` for a missing value.
fn read(lua: &Lua, field: &str, rules: &Rules, report: &Report) -> Result<Value> {
    let text = |text: Option<&String>| {
        text.map_or(Ok(Value::Boolean(false)), |text| text.as_str().into_lua(lua))
    };
    let by_name = |values: &BTreeMap<String, Shown>| {
        let table = lua.create_table()?;
        for (name, value) in values {
            table.raw_set(name.as_str(), shown_into_lua(lua, value)?)?;
        }
        mlua::Result::Ok(Value::Table(table))
    };
    let record = |fields: [(&str, Value); 2]| lua.create_table_from(fields).map(Value::Table);
    Ok(match field {
        "board" => report.picture().into_lua(lua)?,
        "piece" => text(report.piece.as_ref().map(|piece| &piece.name))?,
        "facing" => text(report.piece.as_ref().map(|piece| &piece.facing))?,
        "pieces" => {
            Vec::from_iter(rules.pieces.iter().map(|it| &*it.name)).join(" ").into_lua(lua)?
        }
        "queue" => report.queue.join(" ").into_lua(lua)?,
        "hold" => text(report.hold.as_ref())?,
        "score" => Value::Integer(report.score),
        "lines" => Value::Integer(report.lines),
        "level" => Value::Integer(report.level),
        "ticks" => Value::Integer(report.ticks as i64),
        "speed" => Value::Number(report.speed),
        "shown" => by_name(&report.shown)?,
        "gauges" => by_name(&report.gauges)?,
        "records" => by_name(&report.records)?,
        "saved" => by_name(&report.saved)?,
        "locked" => Value::Integer(report.locked as i64),
        "marks" => report.marks.clone().into_lua(lua)?,
        "said" => report.said.clone().into_lua(lua)?,
        "sent" => Value::Integer(report.sent as i64),
        "cancelled" => Value::Integer(report.cancelled.try_into().unwrap_or(i64::MAX)),
        "fumen" => text(report.fumen.as_ref())?,
        "outcome" => text(report.outcome.as_ref())?,
        "reason" => text(report.reason.as_ref())?,
        "asking" => report.asking.as_ref().map_or(Ok(Value::Boolean(false)), |question| {
            record([
                ("title", text(Some(&question.title))?),
                ("cards", question.cards.clone().into_lua(lua)?),
            ])
        })?,
        "next" => report.next.as_ref().map_or(Ok(Value::Boolean(false)), |next| {
            record([
                ("label", text(next.label.as_ref())?),
                ("options", next.options.clone().into_lua(lua)?),
            ])
        })?,
        _ => {
            return Err(Error::new(format!("a game under test has no `{field}`"))
                .help(suggest(field, EXPECTATION_FIELDS)));
        }
    })
}

pub(super) fn compare(expected: &Field<'_>, table: &dyn TestTable) -> Result<()> {
    expected.record(&EXPECTATION_FIELDS)?;
    let (games, winners, wells) = (table.games(), expected.get("winners"), expected.get("wells"));
    compare_well(expected, games[0])?;
    for (seat, expected) in wells.or_default(|_| wells.numbered(MAX_SEATS))? {
        let game = seat.checked_sub(1).and_then(|seat| games.get(seat));
        let game = game.ok_or_else(|| expected.error("there is no such seat"))?;
        expected.record(WELL_FIELDS)?;
        compare_well(&expected, game).map_err(|error| {
            error.map_problems(|it| Problem {
                message: format!("seat {seat}: {}", it.message),
                ..it
            })
        })?;
    }
    let actual = winners.with_value(read_table(expected.lua(), "winners", table)?);
    let seat_in = |seat: &Field<'_>| Ok(seat.whole(1..=MAX_SEATS)?.to_string());
    let difference =
        winners.optional(|_| list_difference("winners", &winners, &actual, seat_in))?;
    difference.flatten().map_or(Ok(()), |difference| Err(Error::new(difference)))
}

fn compare_well(expected: &Field<'_>, game: &Game) -> Result<()> {
    let (mut differences, mut detail) = (Vec::new(), Vec::new());
    let entries = expected.entries(1000)?;
    if entries.is_empty() {
        return Err(expected.error("the table is empty, so nothing would be compared"));
    }
    let report = game.report();
    for (name, wanted) in entries.iter().filter(|(name, _)| WELL_FIELDS.contains(&name.as_str())) {
        let actual = wanted.with_value(read(expected.lua(), name, game.rules(), &report)?);
        match name.as_str() {
            "board" => {
                detail = boards_side_by_side(&wanted.raw_text("a picture")?, game.rules(), &report);
                differences.extend((!detail.is_empty()).then(|| "the board differs".to_owned()));
            }
            "pieces" | "queue"
                if words(&wanted.raw_text("names such as \"T I\"")?)
                    .eq(words(&actual.raw_text("names")?)) => {}
            "said" => differences.extend(list_difference(name, wanted, &actual, text_in)?),
            "marks" => {
                for (id, wanted) in wanted.entries(1000)? {
                    let name = format!("the mark `{id}`");
                    differences.extend(list_difference(&name, &wanted, &actual.get(&id), cell_in)?);
                }
            }
            "asking" | "next" if wanted.value().is_table() => {
                differences.extend(parts_that_differ(name, wanted, &actual)?);
            }
            "shown" | "gauges" | "records" | "saved" => {
                for (label, wanted) in wanted.entries(1000)? {
                    differences.extend(difference(
                        &format!("`{label}`"),
                        &wanted,
                        &actual.get(&label),
                    ));
                }
            }
            _ => differences.extend(difference(name, wanted, &actual)),
        }
    }
    if differences.is_empty() {
        Ok(())
    } else {
        Err(Problem { detail, ..Problem::new(differences.join("; ")) }.into())
    }
}

/// Compares the parts of a question, or of the game that follows, that a test gives.
fn parts_that_differ(name: &str, wanted: &Field<'_>, actual: &Field<'_>) -> Result<Vec<String>> {
    wanted.record(if name == "asking" { &["title", "cards"] } else { &["label", "options"] })?;
    if !actual.value().is_table() {
        return Ok(vec![format!("expected `{name}`, but there is none")]);
    }
    let mut differences = Vec::new();
    for (part, wanted) in wanted.entries(1000)? {
        let (actual, name) = (actual.get(&part), format!("{name}.{part}"));
        match part.as_str() {
            "cards" => differences.extend(list_difference(&name, &wanted, &actual, text_in)?),
            "options" => {
                for (option, value) in wanted.entries(1000)? {
                    let text = OptionValue::read(&value)?.to_string().into_lua(value.lua())?;
                    let (name, wanted) = (format!("{name}.{option}"), value.with_value(text));
                    differences.extend(difference(&name, &wanted, &actual.get(&option)));
                }
            }
            _ => differences.extend(difference(&name, &wanted, &actual)),
        }
    }
    Ok(differences)
}

fn text_in(field: &Field<'_>) -> Result<String> {
    Ok(format!("{:?}", field.raw_text("a string")?))
}

fn cell_in(field: &Field<'_>) -> Result<String> {
    let cell = field.pair(-999..=999, -999..=999)?;
    Ok(format!("{{{}, {}}}", cell.x, cell.y))
}

/// Describes how two lists differ, if they do. `written` formats an entry as Lua source.
fn list_difference(
    name: &str,
    wanted: &Field<'_>,
    actual: &Field<'_>,
    written: fn(&Field<'_>) -> Result<String>,
) -> Result<Option<String>> {
    let whole = |list: &Field<'_>| {
        let entries = list.unless_false(|list| list.list(10_000, written))?;
        Result::<_>::Ok(
            entries.map_or("nothing".to_owned(), |it| format!("{{ {} }}", it.join(", "))),
        )
    };
    let (wanted, actual) = (whole(wanted)?, whole(actual)?);
    Ok((wanted != actual).then(|| format!("expected {name} to be {wanted}, but it is {actual}")))
}

fn difference(name: &str, wanted: &Field<'_>, actual: &Field<'_>) -> Option<String> {
    let same = match (wanted.value(), actual.value()) {
        (Value::Boolean(false), Value::Nil) => true,
        (_, Value::Number(actual)) => wanted
            .as_number()
            .is_some_and(|wanted| wanted == *actual || (wanted - actual).abs() < TOLERANCE),
        (wanted, actual) => wanted == actual,
    };
    (!same).then(|| {
        format!(
            "expected {name} to be {}, but it is {}",
            describe(wanted.value()),
            describe(actual.value())
        )
    })
}

/// Lays out the expected and actual boards in two columns. Returns no lines if they match.
fn boards_side_by_side(wanted: &str, rules: &Rules, report: &Report) -> Vec<String> {
    const MAX_ROWS: usize = 128;
    let dotted = |mark| if rules.is_empty_mark(mark) { '.' } else { mark };
    let rows = |text: &str| -> Vec<Vec<char>> {
        let rows = Picture::new(text)
            .rows()
            .take(2 * MAX_ROWS)
            .map(|(_, row)| Picture::marks(row).take(128).map(dotted).collect::<Vec<_>>());
        rows.skip_while(|row| row.iter().all(|&mark| mark == '.')).collect()
    };
    let mut actual =
        rows(&if wanted.contains('@') { report.picture() } else { report.stack().join("\n") });
    let mut wanted = rows(wanted);
    let (width, height) = (report.board[0].chars().count(), wanted.len().max(actual.len()));
    for board in [&mut wanted, &mut actual] {
        board.splice(0..0, vec![vec!['.'; width]; height - board.len()]);
    }

    let cell_matches = |(&wanted, &actual): (&char, &char)| {
        wanted == actual || wanted == '#' && !matches!(actual, '.' | '@')
    };
    let row_matches = |(wanted, actual): (&Vec<char>, &Vec<char>)| {
        wanted.len() == actual.len() && wanted.iter().zip(actual).all(cell_matches)
    };
    if wanted.iter().zip(&actual).all(row_matches) {
        return Vec::new();
    }
    let column = wanted.iter().map(Vec::len).max().unwrap_or(0).max("expected".len());
    let lines = wanted.iter().zip(&actual).map(|pair| {
        let pointer = if row_matches(pair) { "" } else { "  <" };
        format!("{:column$}   {}{pointer}", String::from_iter(pair.0), String::from_iter(pair.1))
    });
    std::iter::once(format!("{:column$}   actual", "expected")).chain(lines).collect()
}
