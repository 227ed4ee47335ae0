//! The methods that change the rules, the score and the course of a game.

use std::sync::Arc;

use super::method::{Method, MethodCall};
use crate::Result;
use crate::game::Edition::{First, Second, Third};
use crate::game::{Input, MAX_SEATS, Message};
use crate::script::compile::pack_fields;
use crate::script::compile::plain::TUNING_FIELDS;
use crate::script::message;
use crate::script::sandbox::Argument;
use crate::script::sandbox::arguments::floored;
use crate::text::{shortened, suggest};

const MAX_REASON_CHARS: usize = 200;

pub(super) const METHODS: &[Method] = &[
    Method::always_available("random(m, n)", First, |it| {
        it.sandbox.rng.borrow_mut().random(it.call, 2)
    }),
    Method::editing("add_score(points)", First, |it| {
        it.state.score = it.state.score.saturating_add(floored(it.call.argument(2), it.name)?);
        Ok(())
    }),
    Method::editing("add_lines(lines)", First, |it| {
        it.state.lines = it.state.lines.saturating_add(floored(it.call.argument(2), it.name)?);
        Ok(())
    }),
    Method::editing("refresh()", First, |it| {
        it.state.defer_refresh();
        Ok(())
    }),
    Method::editing("end_move()", Third, |it| {
        it.state.end_move();
        it.sandbox.spend(100)
    }),
    Method::editing("finish(outcome, reason)", First, finish),
    Method::editing("change(fields)", Second, change),
    Method::editing("send(message)", Second, send),
    Method::editing("aim(seat)", Third, |it| {
        let seat = (!it.is_nil(2)).then(|| it.whole(2, "the seat", 1..=MAX_SEATS as i64));
        it.state.notes.aim = seat.transpose()?.map(|seat| seat as u8 - 1);
        Ok(())
    }),
    Method::editing("add_cancelled(amount)", Third, |it| {
        let amount = it.whole(2, "the amount", 0..=i64::MAX)?;
        it.state.notes.cancelled = it.state.notes.cancelled.saturating_add(amount as u64);
        Ok(())
    }),
];

fn send(it: &mut MethodCall<'_>) -> Result<()> {
    if it.state.rules.edition < Third || !matches!(it.call.argument(2), Argument::Other("table")) {
        let amount = it.whole(2, "the amount", 0..=Input::MAX_ATTACK.into())?;
        it.state.send_amount(amount as u16);
        return Ok(());
    }
    it.state.send(message::read(&it.field(2)?)?);
    match it.state.mail.outbox.len() < Message::FLOOD {
        true => Ok(()),
        false => Err(it.sandbox.stop(it.explain(Message::flood_error()))),
    }
}

fn finish(it: &mut MethodCall<'_>) -> Result<()> {
    let outcome = it.text(2, "the outcome")?;
    let has_reason = it.state.rules.edition >= Third && !it.is_nil(3);
    let reason = has_reason.then(|| it.text(3, "the reason")).transpose()?;
    it.state.finish(outcome.into(), reason.map(|reason| shortened(&reason, MAX_REASON_CHARS)));
    Ok(())
}

/// `game:change`. If any field is invalid, none changes.
fn change(it: &mut MethodCall<'_>) -> Result<()> {
    let (table, mut tuning) = (it.field(2)?, it.state.tuning.clone());
    let changeable = || TUNING_FIELDS.iter().map(|&(name, _)| name);
    for (name, field) in table.entries(1000)? {
        match TUNING_FIELDS.iter().find(|(known, _)| *known == name) {
            Some((_, read)) => read(&field, &mut tuning)?,
            None if pack_fields().contains(&name.as_str()) => {
                let error = table.error(format!("`{name}` cannot be changed in play"));
                return Err(error.help(format!(
                    "a function can read a local instead; these can be changed: {}",
                    Vec::from_iter(changeable()).join(", ")
                )));
            }
            None => {
                let error = table.error(format!("there is no field `{name}`"));
                return Err(error.help(suggest(&name, changeable())));
            }
        }
    }
    if tuning.music.as_ref().map(Arc::as_ptr) != it.state.tuning.music.as_ref().map(Arc::as_ptr) {
        tuning.music_began = it.state.ticks;
    }
    it.state.set_tuning(tuning);
    Ok(())
}
