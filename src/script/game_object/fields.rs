//! The fields of the `game` object.

use std::cell::Cell;
use std::ffi::CStr;

use super::method::MethodCall;
use crate::game::{Edition, Falling, Shown, State};
use crate::lint::Lint;
use crate::script::sandbox::arguments::{exactly, field_name, shown_into_lua};
use crate::script::sandbox::{Argument, Data, Kept, Sandbox};
use crate::text::suggest;
use crate::{Error, Result};

pub(in crate::script) const FIELDS: [&str; 19] = [
    "score",
    "lines",
    "level",
    "start_level",
    "ticks",
    "tick_rate",
    "width",
    "height",
    "hidden",
    "piece",
    "pieces",
    "queue",
    "hold",
    "piece_names",
    "saved",
    "seat",
    "seats",
    "team",
    "outcome",
];

pub(super) fn read(
    it: &MethodCall<'_>,
    piece_metatable: &Kept,
    methods: impl Iterator<Item = &'static str>,
) -> Result<()> {
    let (state, rules) = (&*it.state, &it.state.rules);
    let name_of = |piece: usize| rules.pieces[piece].name.as_str();
    let (is_first_edition, has_seats) =
        (rules.edition == Edition::First, rules.edition >= Edition::Third);
    let Argument::Text(name) = it.call.argument(2) else { return Ok(()) };
    match name {
        b"tick_rate" => {
            it.reply(&exactly(rules.tick_rate).map_or(Data::Number(rules.tick_rate), Data::Integer))
        }
        b"queue" => {
            it.reply(&Data::Texts(&Vec::from_iter(state.queue.iter().copied().map(name_of))))
        }
        b"hold" => it.reply(&state.hold.map(name_of).map_or(Data::Nil, Data::Text)),
        b"piece_names" => {
            it.sandbox.spend(4 * rules.pieces.len())?;
            it.reply(&Data::Texts(&Vec::from_iter((0..rules.pieces.len()).map(name_of))))
        }
        b"piece" => piece(it, (!is_first_edition).then_some(piece_metatable)),
        b"pieces" if !is_first_edition => it.reply(&Data::Integer(state.locks as i64)),
        b"saved" if !is_first_edition => saved(it),
        b"seat" if has_seats => it.reply(&Data::Integer(i64::from(rules.seat) + 1)),
        b"seats" if has_seats => it.reply(&Data::Integer(i64::from(state.opponents) + 1)),
        b"team" if has_seats => it.reply(&Data::Integer(i64::from(state.team) + 1)),
        b"outcome" if has_seats => {
            it.reply(&state.outcome.as_ref().map_or(Data::Nil, |it| Data::Text(it.name())))
        }
        unknown => {
            let name = field_name(unknown);
            let help = suggest(&name, FIELDS.into_iter().chain(methods));
            Err(Error::new(format!("the game has no `{name}`")).help(help))
        }
    }
}

fn piece(it: &MethodCall<'_>, metatable: Option<&Kept>) -> Result<()> {
    let Some(Falling { piece, pose, .. }) = it.state.piece else { return Ok(()) };
    let piece = &it.state.rules.pieces[piece];
    let cells = Vec::from_iter(piece.geometry.cells(pose));
    it.sandbox.spend(50 + 10 * cells.len())?;
    let record = Data::Record(&[
        (c"name", Data::Text(&piece.name)),
        (c"facing", Data::Text(&piece.facing_names[pose.facing])),
        (c"x", Data::Integer(i64::from(pose.at.x) + 1)),
        (c"y", Data::Integer(i64::from(pose.at.y) + 1)),
        (c"cells", Data::Cells(&cells)),
    ]);
    it.reply(&metatable.map_or(record, |metatable| Data::WithMetatable(&record, metatable)))
}

/// The `__index` of `game.piece`, which describes the piece as it is now.
pub(super) fn piece_extra(it: &mut MethodCall<'_>) -> Result<()> {
    let (Some(falling), Argument::Text(key)) = (it.state.piece, it.call.argument(2)) else {
        return Ok(());
    };
    let landing = || it.state.geometry(falling.piece).landing(it.state.board.well(), falling.pose);
    it.reply(&match key {
        b"resting" => Data::Boolean(it.state.is_resting()),
        b"landing_y" => Data::Integer(i64::from(landing().at.y) + 1),
        b"lock_timer" => Data::Integer(falling.rest_ticks.into()),
        _ => {
            warn_of_piece_field(it.sandbox, &field_name(key));
            Data::Nil
        }
    })
}

fn warn_of_piece_field(sandbox: &Sandbox, name: &str) {
    const KNOWN: [&str; 8] =
        ["name", "facing", "x", "y", "cells", "resting", "landing_y", "lock_timer"];
    if !name.starts_with('_') && !KNOWN.contains(&name) {
        sandbox.warn_once(Lint::UnknownField, name, &|| {
            Some(Error::new(format!("`game.piece` has no `{name}`")).help(suggest(name, KNOWN)))
        });
    }
}

fn saved(it: &MethodCall<'_>) -> Result<()> {
    let lua = it.sandbox.lua();
    let table = lua.create_table()?;
    for (key, value) in it.state.inherited.0.iter() {
        let bytes = if let Shown::Text(text) = value { text.len() } else { 0 };
        it.sandbox.spend(50 + bytes / 16)?;
        table.raw_set(key.as_str(), shown_into_lua(lua, value)?)?;
    }
    Ok(it.call.reply_value(lua, &mlua::Value::Table(table))?)
}

const COUNTERS: [&CStr; 8] =
    [c"score", c"lines", c"level", c"start_level", c"ticks", c"width", c"height", c"hidden"];

/// The integer fields. Scripts read them for every piece, so they are copied into a Lua table when
/// they change, and reading one makes no call into Rust.
pub(in crate::script) struct Counters {
    table: Kept,
    written: Cell<Option<[i64; COUNTERS.len()]>>,
}

impl Counters {
    pub fn new(table: Kept) -> Self {
        Self { table, written: Default::default() }
    }

    /// Makes the next update write every counter, as is needed after a restore.
    pub fn forget(&self) {
        self.written.set(None);
    }

    /// Writes the counters that changed. Call this before a script runs, and after each edit.
    #[inline(always)]
    pub fn update(&self, sandbox: &Sandbox, state: &State) {
        let rules = &state.rules;
        let values = [
            state.score,
            state.lines,
            state.level,
            rules.start_level,
            state.ticks as i64,
            rules.width.into(),
            rules.height.into(),
            rules.hidden.into(),
        ];
        let differ = |written: [i64; COUNTERS.len()]| {
            (0..values.len()).fold(0, |any, n| any | written[n] ^ values[n]) != 0
        };
        if self.written.get().is_none_or(differ) {
            self.write(sandbox, values);
        }
    }

    fn write(&self, sandbox: &Sandbox, values: [i64; COUNTERS.len()]) {
        let written = self.written.replace(Some(values));
        for (n, value) in values.into_iter().enumerate() {
            if written.is_none_or(|written| written[n] != value) {
                sandbox.vm.set_field(&self.table, COUNTERS[n], &Data::Integer(value));
            }
        }
    }
}
