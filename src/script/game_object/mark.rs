//! `game:mark`, which draws on the well or on an area beside it.

use std::rc::Rc;

use super::method::MethodCall;
use super::piece::{facing_in, piece_in};
use crate::game::{Edition, Emblem, Kind, Mark, MarkStyle, Rules, WELL, bounds};
use crate::grid::{Cell, Pose};
use crate::lint::Lint;
use crate::script::compile::{Field, color, look};
use crate::{Error, Result};

const MAX_MARKS: usize = 64;
const MAX_CELLS_PER_MARK: usize = 8192;
const MAX_COORDINATE: i32 = 999;
const MAX_TEXT_CHARS: usize = 200;
const INSTRUCTIONS_PER_BLOCK: usize = 10;

pub(in crate::script) const MARK_FIELDS: [&str; 13] = [
    "cells", "color", "style", "area", "piece", "facing", "x", "y", "block", "glyph", "sprite",
    "text", "rides",
];

pub(super) fn mark(it: &mut MethodCall<'_>) -> Result<()> {
    let id = it.text(2, "the id")?;
    if it.is_nil(3) {
        it.state.notes.marks.remove(&id);
        return Ok(());
    }
    let table = it.field(3)?;
    let mark = read(&table, &it.state.rules)?;
    warn_if_unseen(it, &id, &mark, &table);
    let marks = &mut it.state.notes.marks;
    if marks.len() == MAX_MARKS && !marks.contains_key(&id) {
        return Err(it.past_limit(format!("the well has reached its limit of {MAX_MARKS} marks")));
    }
    marks.insert(id, Rc::new(mark));
    Ok(())
}

fn warn_if_unseen(it: &MethodCall<'_>, id: &str, mark: &Mark, table: &Field<'_>) {
    let rules = &it.state.rules;
    let (width, height) = rules.area_size(mark.area);
    // A mark may hang over the well's edge, as a ghost under the pointer does, and a stack that
    // rises shows row 0.
    let (is_in_well, lowest) = if mark.area == WELL { (true, -1) } else { (false, 0) };
    let is_off = |it: &&Cell| !(0..width).contains(&it.x) || !(lowest..height).contains(&it.y);
    let off = match is_in_well {
        true => mark.cells.first().filter(|_| mark.cells.iter().all(|it| is_off(&it))),
        false => mark.cells.iter().find(is_off),
    };
    if let Some(&Cell { x, y }) = off.filter(|_| !mark.rides) {
        it.sandbox.warn_once(Lint::UnseenMark, id, &|| {
            let (x, y, area) = (x + 1, y + 1, rules.area_name(mark.area));
            let error = Error::new(format!("the mark `{id}` is off its area `{area}`"));
            Some(error.help(format!(
                "it has the cell {{{x}, {y}}}, but x goes from 1 to {width}, and y from 1 to {height}"
            )))
        });
    } else if mark.cells.is_empty() && table.get("cells").value().is_nil() {
        it.sandbox.warn_once(Lint::UnseenMark, id, &|| {
            let error = Error::new(format!("the mark `{id}` has no `cells`, and so is not drawn"));
            Some(error.help("write `cells = { { x, y } }`; text fills the box round its cells"))
        });
    }
}

fn read(table: &Field<'_>, rules: &Rules) -> Result<Mark> {
    // In older editions a mark has only the first three fields, and needs its `cells`.
    let is_old = rules.edition < Edition::Third;
    table.record(if is_old { &MARK_FIELDS[..3] } else { &MARK_FIELDS })?;
    let piece = table.get("piece").optional(|_| piece_of(table, rules))?;
    let blocks = piece.into_iter().flat_map(|(piece, pose)| rules.pieces[piece].blocks(pose));
    let (mut cells, mut kinds): (Vec<Cell>, Vec<Kind>) = blocks.unzip();
    table.spend(INSTRUCTIONS_PER_BLOCK * cells.len())?;
    let listed = table.get("cells");
    if is_old || !listed.value().is_nil() {
        cells.extend(listed.list(MAX_CELLS_PER_MARK, cell)?);
    }
    let is_placed = |name| !table.get(name).value().is_nil();
    if piece.is_none() && ["x", "y", "facing"].into_iter().any(is_placed) {
        let error = table.error("`x`, `y` and `facing` place a `piece`, and there is none");
        return Err(error.help("for a cell, write `cells = { { x, y } }`"));
    }

    let block = table
        .get("block")
        .optional(|name| rules.block_named(&name.name()?).map_err(|error| name.explain(error)))?;
    if let Some(kind) = block {
        kinds = vec![kind; cells.len()];
    }
    let (emblem, text) = (emblem(table)?, table.get("text").optional(words)?);
    let is_bare = kinds.is_empty() && emblem.is_none() && text.is_none();
    let style = table.get("style").optional(|style| style.choice(&MarkStyle::NAMED))?;
    let area = |name: &Field<'_>| rules.area_named(&name.name()?).map_err(|it| name.explain(it));
    let corner = piece.map(|(_, pose)| pose.at).or_else(|| Some(bounds(cells.iter().copied())?.0));
    Ok(Mark {
        area: table.get("area").or_default(area)?,
        corner: corner.unwrap_or_default(),
        color: table.get("color").optional(color::read)?,
        style: style.or(is_bare.then_some(MarkStyle::Outline)),
        text: text.unwrap_or_default(),
        rides: table.get("rides").flag()?,
        cells,
        kinds,
        emblem,
    })
}

fn cell(field: &Field<'_>) -> Result<Cell> {
    let range = || -MAX_COORDINATE..=MAX_COORDINATE;
    Ok(field.pair(range(), range())? - Cell { x: 1, y: 1 })
}

fn words(field: &Field<'_>) -> Result<String> {
    field.text_or_number(MAX_TEXT_CHARS)
}

fn piece_of(table: &Field<'_>, rules: &Rules) -> Result<(usize, Pose)> {
    let number = piece_in(rules, &table.get("piece"))?;
    let piece = &rules.pieces[number];
    let facing = table.get("facing").optional(|facing| facing_in(piece, facing))?;
    let axis = |name| {
        let given = table.get(name).optional(|it| it.whole(-MAX_COORDINATE..=MAX_COORDINATE));
        given.map(|given| given.unwrap_or(1) - 1)
    };
    let at = Cell { x: axis("x")?, y: axis("y")? };
    Ok((number, Pose { at, facing: facing.unwrap_or(piece.geometry.spawn.facing) }))
}

/// Reads the `sprite` of a mark or a card, or else its `glyph`.
pub(super) fn emblem(table: &Field<'_>) -> Result<Option<Emblem>> {
    let glyph = table.get("glyph").optional(look::glyph)?.map(Emblem::Glyph);
    Ok(table.get("sprite").optional(look::sprite)?.map(Emblem::Sprite).or(glyph))
}
