//! The methods that control the piece in play, the queue and the hold slot.

use super::method::{Method, MethodCall};
use crate::Result;
use crate::game::Edition::{Second, Third};
use crate::game::{LastMove, Piece, Rules};
use crate::grid::{Cell, Pose, Press, Presses};
use crate::script::compile::Field;
use crate::script::sandbox::Data;
use crate::script::sandbox::arguments::coordinate;
use crate::text::suggest;

const MAX_QUEUE_LENGTH: usize = 1000;
/// The limit on the total cells and presses of all placements.
const MAX_PLACEMENT_PARTS: usize = 100_000;
const INSTRUCTIONS_PER_POSE: usize = 100;

/// These include the fields of `game.piece` and of a placement, so either can be passed as a pose.
const POSE_FIELDS: [&str; 8] = ["name", "facing", "x", "y", "move", "cells", "moves", "presses"];
const MOVES: [(&str, LastMove); 3] =
    [("shift", LastMove::Shift), ("turn", LastMove::Turn { kick: 0 }), ("fall", LastMove::Fall)];

pub(super) const METHODS: &[Method] = &[
    Method::always_available("fits(pose)", Second, fits),
    Method::always_available("placements(name)", Second, placements),
    Method::always_available("held(key)", Second, held),
    Method::rearranging("place(pose)", Second, place),
    Method::rearranging("put(pose)", Third, put),
    Method::rearranging("lock()", Second, |it| {
        it.state.defer_lock();
        it.sandbox.spend(100)
    }),
    Method::rearranging("unlock()", Second, |it| {
        it.sandbox.spend(500)?;
        it.state.unlock()
    }),
    Method::editing("set_lock_timer(ticks)", Second, |it| {
        it.state.set_lock_timer(it.whole(2, "the ticks", 0..=u32::MAX.into())? as u32);
        Ok(())
    }),
    Method::rearranging("set_queue(names)", Second, set_queue),
    Method::rearranging("set_hold(name)", Second, |it| {
        it.state.hold = if it.is_nil(2) { None } else { Some(it.piece_named(2)?) };
        Ok(())
    }),
];

/// Reads the name of a piece or a facing. A name such as `2` may be written as a number.
fn name_in(field: &Field<'_>) -> Result<String> {
    field.as_whole().map_or_else(|| field.name(), |number| Ok(number.to_string()))
}

pub(super) fn piece_in(rules: &Rules, field: &Field<'_>) -> Result<usize> {
    rules.piece_named(&name_in(field)?).map_err(|error| field.explain(error))
}

pub(super) fn facing_in(piece: &Piece, field: &Field<'_>) -> Result<usize> {
    piece.facing_named(&name_in(field)?).map_err(|error| field.explain(error))
}

/// Reads a piece and a pose. Omitted fields default to those of the piece in play, or else to the
/// named piece's entry pose. Returns `None` if no piece is named or in play.
fn pose_in(it: &MethodCall<'_>, table: &Field<'_>) -> Result<Option<(usize, Pose)>> {
    table.record(&POSE_FIELDS)?;
    let (rules, falling) = (&it.state.rules, it.state.piece);
    let named = table.get("name").optional(|name| piece_in(rules, name))?;
    let Some(number) = named.or(falling.map(|falling| falling.piece)) else { return Ok(None) };
    let (piece, entry) = (&rules.pieces[number], rules.pieces[number].geometry.spawn);

    let given = table.get("facing").optional(|facing| facing_in(piece, facing))?;
    let same_name = || {
        let name = &rules.pieces[falling?.piece].facing_names[falling?.pose.facing];
        piece.facing_names.iter().position(|known| known == name)
    };
    let now = falling.map_or(entry.at, |falling| falling.pose.at);
    let axis = |name, absent| {
        let field = table.get(name);
        let whole = |it: &Field<'_>| it.as_whole().ok_or_else(|| it.expected("a whole number"));
        field.optional(whole).map(|given| given.map_or(absent, coordinate))
    };
    let at = Cell { x: axis("x", now.x)?, y: axis("y", now.y)? };
    Ok(Some((number, Pose { at, facing: given.or_else(same_name).unwrap_or(entry.facing) })))
}

fn fits(it: &mut MethodCall<'_>) -> Result<()> {
    let asked = pose_in(it, &it.field(2)?)?;
    let fits = |(piece, pose)| it.state.geometry(piece).fits(it.state.board.well(), pose);
    it.reply(&Data::Boolean(asked.is_some_and(fits)))
}

fn place(it: &mut MethodCall<'_>) -> Result<()> {
    let table = it.field(2)?;
    let asked = pose_in(it, &table)?;
    let how = table.get("move").optional(|how| how.choice(&MOVES))?;
    let Some((piece, pose)) = asked else { return it.reply(&Data::Boolean(false)) };
    let is_placed = it.state.place(piece, pose, how);
    it.reply(&Data::Boolean(is_placed))
}

fn put(it: &mut MethodCall<'_>) -> Result<()> {
    let table = it.field(2)?;
    let asked = pose_in(it, &table)?;
    let (piece, pose) = asked.ok_or_else(|| table.get("name").expected("a piece's name"))?;
    let is_put = it.state.defer_put(piece, pose);
    it.reply(&Data::Boolean(is_put))
}

fn held(it: &mut MethodCall<'_>) -> Result<()> {
    let (name, rules) = (it.text(2, "the key's name")?, &it.state.rules);
    let (key, _) = rules.all_keys().find(|&(_, known)| known == name).ok_or_else(|| {
        let help = suggest(&name, rules.all_keys().map(|(_, known)| known));
        it.error(format!("there is no key `{name}`")).help(help)
    })?;
    it.reply(&Data::Boolean(it.state.held.is_down(key)))
}

fn set_queue(it: &mut MethodCall<'_>) -> Result<()> {
    let pieces = it.field(2)?.list(MAX_QUEUE_LENGTH, |name| piece_in(&it.state.rules, name))?;
    it.state.set_queue(pieces);
    Ok(())
}

fn placements(it: &mut MethodCall<'_>) -> Result<()> {
    let named = if it.is_nil(2) { None } else { Some(it.piece_named(2)?) };
    let Some(piece) = named.or(it.state.piece.map(|falling| falling.piece)) else {
        return it.reply(&Data::Texts(&[]));
    };
    let (state, well) = (&*it.state, it.state.board.well());
    let steering = state.steering(piece, well, state.scripted_taps(piece).map(AsRef::as_ref));
    let (piece, geometry) = (&state.rules.pieces[piece], state.geometry(piece));
    let search = Presses::search(steering, state.entry_of(geometry, well));
    it.sandbox.spend(INSTRUCTIONS_PER_POSE * (search.poses_visited() + 1))?;

    let (mut places, mut parts) = (Vec::new(), 0);
    for &(pose, visit) in &search.places {
        let words: Vec<String> = search.way_to(visit).into_iter().map(move_word).collect();
        parts += piece.paint[pose.facing].len() + words.len();
        if parts > MAX_PLACEMENT_PARTS {
            return Err(it.past_limit(format!(
                "the placements have more than the limit of {MAX_PLACEMENT_PARTS} cells and presses"
            )));
        }
        places.push((pose, words));
    }
    it.sandbox.spend(50 * places.len() + 10 * parts)?;
    it.reply(&Data::List(places.len(), &|place, push_item| {
        let (pose, words) = &places[place];
        push_item(&Data::Record(&[
            (c"facing", Data::Text(&piece.facing_names[pose.facing])),
            (c"x", Data::Integer(i64::from(pose.at.x) + 1)),
            (c"y", Data::Integer(i64::from(pose.at.y) + 1)),
            (c"cells", Data::Cells(&Vec::from_iter(geometry.cells(*pose)))),
            (c"moves", Data::Texts(&Vec::from_iter(words.iter().map(String::as_str)))),
            (c"presses", Data::Integer(words.len() as i64)),
        ]));
    }))
}

fn move_word(press: Press) -> String {
    let (word, count) = match press {
        Press::Turn(spin) => (spin.name(), 1),
        Press::Shift(count) => (if count < 0 { "left" } else { "right" }, count.abs()),
        Press::Down(rows) => ("down", rows),
    };
    if count == 1 { word.to_owned() } else { format!("{word}*{count}") }
}
