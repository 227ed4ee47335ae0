//! How a round or a match went, in words.

use crate::round::Cause;
use crate::table::{Observer, Table};
use crate::text::grouped;

/// Returns a heading such as "Ann and Bo win". `verb` is its form for several and for one.
pub(crate) fn winners_heading(names: &[&str], [several, one]: [&str; 2]) -> String {
    match names {
        [] => format!("Nobody {one}"),
        [name] => format!("{name} {one}"),
        [first @ .., last] if first.len() < 3 => {
            format!("{} and {last} {several}", first.join(", "))
        }
        [first, rest @ ..] => format!("{first} and {} others {several}", rest.len()),
    }
}

/// Returns who took a round that is over, and why.
pub(crate) fn round_words(table: &Table<impl Observer>) -> Option<(String, String)> {
    let (verdict, state) = (table.verdict()?, |seat: usize| table.seats[seat].state());
    let names = Vec::from_iter(verdict.winners.iter().map(|&seat| table.names[seat].as_str()));
    let others = || (0..table.seats.len()).filter(|seat| !verdict.winners.contains(seat));
    let score_of = |seats: &[usize]| {
        seats.iter().fold(0, |sum: i64, &seat| sum.saturating_add(state(seat).score))
    };
    let last_out = others().max_by_key(|&seat| state(seat).ticks).map(|seat| {
        match state(seat).reason.as_deref() {
            _ if state(seat).is_ended_by_round => format!("{} dropped out.", table.names[seat]),
            Some(reason) => format!("{}: {reason}", table.names[seat]),
            None => format!("{} is out.", table.names[seat]),
        }
    });
    let why = match verdict.cause {
        Cause::FirstToWin if others().next().is_none() => "You reached the goal.".to_owned(),
        Cause::FirstToWin => "First to reach the goal.".to_owned(),
        Cause::LastToEnd => format!("Last in play. {}", last_out.unwrap_or_default()),
        Cause::HigherScore => {
            let best_other = table.teams_among(others()).iter().map(|it| score_of(it)).max();
            let scores = [score_of(&verdict.winners), best_other.unwrap_or(0)].map(grouped);
            format!("The wells ended together, and the score decided: {}.", scores.join(" to "))
        }
        Cause::EqualScores => "The wells ended together, with equal scores.".to_owned(),
        Cause::NobodyWon => "Every well ended short of the goal.".to_owned(),
        Cause::Judged => {
            let ended_by_itself = |&seat: &usize| !state(seat).is_ended_by_round;
            let first =
                (0..table.seats.len()).filter(ended_by_itself).min_by_key(|&it| state(it).ticks);
            let reason = first.and_then(|seat| state(seat).reason.clone());
            reason.unwrap_or_else(|| "The rules of this match decided it.".to_owned())
        }
        Cause::Failed => "A script failed.".to_owned(),
        Cause::Unknown => String::new(),
    };
    Some((winners_heading(&names, ["take the round", "takes the round"]), why))
}
