//! Reads a replay of any version as the newest. No other file knows how the versions differ.

use serde::de::DeserializeOwned;

use super::format::{Body, Contents, HandlingV3, OtherWellsV4, ResultsV5, WellRecord};
use crate::game::{Edition, Handling, Input};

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
    upgrade_codes(version, &mut body.well)?;
    rest.is_empty().then_some(Contents { body, saved, handling, others, results })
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
