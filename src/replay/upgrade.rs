//! Reads a replay of any version as the newest. No other file knows how the versions differ.

use serde::de::DeserializeOwned;

use super::format::{
    Body, Contents, HandlingV3, OtherWellsV4, ResultsV5, RoundV6, SeatV6, WellRecord,
};
use crate::game::{Edition, Handling, Input};
use crate::round::Cause;

pub(super) fn read(version: u16, mut bytes: &[u8]) -> Option<Contents> {
    let rest = &mut bytes;
    let mut body: Body = take(rest)?;
    let saved = if version >= 2 { take(rest)? } else { Default::default() };
    let handling = match version {
        1 => HandlingV3::of(Edition::First, Handling::default()),
        2 => HandlingV3::of(Edition::Second, Handling::default()),
        _ => take(rest)?,
    };
    let others = if version >= 4 { take(rest)? } else { None };
    let results = if version >= 5 { take(rest)? } else { implied_results(&handling, &others) };
    let round = if version >= 6 { take(rest)? } else { implied_round(&others) };
    if version < 6 {
        upgrade_codes(version, &mut body.well)?;
    }
    rest.is_empty().then_some(Contents { body, saved, handling, others, results, round })
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (section, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(section)
}

/// Before version 5 there were two editions, at most one winner, and no record of aids.
fn implied_results(handling: &HandlingV3, others: &Option<OtherWellsV4>) -> ResultsV5 {
    let winner = others.as_ref().and_then(|it| it.winner);
    ResultsV5 {
        edition: if handling.is_first_edition { Edition::First } else { Edition::Second } as u8,
        aids: vec![None; 1 + others.as_ref().map_or(0, |it| it.others.len())],
        is_decided: winner.is_some(),
        winners: Vec::from_iter(winner),
    }
}

/// Before version 6 each seat was a team, an attack was a bare amount, and no order was kept.
fn implied_round(others: &Option<OtherWellsV4>) -> RoundV6 {
    let (own, opponents) = others.as_ref().map_or((0, 0), |it| (it.seat, it.others.len() as u8));
    let seats = std::iter::once(own).chain((0..=opponents).filter(|&seat| seat != own));
    let seats = seats.map(|seat| SeatV6 { seat, team: seat, messages: Vec::new() }).collect();
    RoundV6 { opponents, seats, is_ordered: false, order: Vec::new(), cause: Cause::Unknown }
}

/// Rejects the inputs that `version` did not have.
fn upgrade_codes(version: u16, well: &mut WellRecord) -> Option<()> {
    for (_, code) in &mut well.inputs {
        match (Input::from_code(*code)?, version) {
            (Input::Receive(_) | Input::End { .. }, 1)
            | (Input::AlreadyDown(_), 1 | 2)
            | (Input::Choose(_) | Input::Pointer(_), ..5) => return None,
            // These codes then meant attacks past the limit, which count as the largest.
            (Input::End { .. }, 2 | 3) => *code = Input::Receive(Input::MAX_ATTACK).code(),
            _ => {}
        }
    }
    Some(())
}
