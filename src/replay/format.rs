//! Encodes and decodes replays. `docs/replays.md` describes the layout.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::codes::MESSAGE;
use super::frame::{MAGIC, MAX_UNPACKED_BYTES, frame, unframe};
use super::{Aids, CHECKSUM_TICKS, Ending, MatchInfo, Replay, upgrade};
use crate::bounded::at_most;
use crate::compact::CompactCollect;
use crate::game::{Edition, Handling, Input, MAX_SEATS, Message, Opening, Saved, Shown, Step};
use crate::round::{Cause, Turn, Verdict};
use crate::script::{Bundle, GameSpec, Setup};
use crate::text::{player_name, printable};
use crate::{Error, Result};

pub(super) const MAX_TICKS: u64 = 200_000_000;
pub(super) const MAX_INPUTS: usize = 10_000_000;
const MAX_MESSAGES: usize = 1_000_000;
const MAX_OPTIONS: usize = 1000;
const MAX_QUEUE_LENGTH: usize = 1_000_000;

/// A file's unpacked sections. [`upgrade`] fills in those that an older version lacks.
#[derive(Serialize)]
pub(super) struct Contents {
    pub body: Body,
    pub saved: SavedValuesV2,
    pub handling: HandlingV3,
    pub others: Option<OtherWellsV4>,
    pub results: ResultsV5,
    pub round: RoundV6,
}

/// The whole of version 1, and the first section of later versions. It holds no public type, so
/// that those can gain fields.
#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    bundle: Arc<Bundle>,
    #[serde(deserialize_with = "at_most::<MAX_OPTIONS, _, _>")]
    options: BTreeMap<String, String>,
    size: Option<(u32, u32)>,
    level: Option<i64>,
    seed: u64,
    handling: [u32; 3],
    board: String,
    facing: Option<String>,
    #[serde(deserialize_with = "at_most::<MAX_QUEUE_LENGTH, _, _>")]
    queue: Vec<String>,
    pub well: WellRecord,
}

/// The inputs and the result of one well.
#[derive(Serialize, Deserialize)]
pub(super) struct WellRecord {
    /// For each input, the ticks since the previous one, and its code.
    #[serde(deserialize_with = "at_most::<MAX_INPUTS, _, _>")]
    pub inputs: Vec<(u32, u32)>,
    #[serde(deserialize_with = "at_most::<{ (MAX_TICKS / CHECKSUM_TICKS) as usize }, _, _>")]
    checksums: Vec<[u8; 4]>,
    result: Ending,
}

/// The section that version 2 added.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedValuesV2 {
    #[serde(deserialize_with = "at_most::<{ Saved::MAX_KEYS }, _, _>")]
    saved: Vec<(String, SavedValue)>,
}

/// The section that version 3 added.
#[derive(Serialize, Deserialize)]
pub(super) struct HandlingV3 {
    /// Superseded by [`ResultsV5::edition`].
    pub is_first_edition: bool,
    delay_ms: Option<u32>,
    period_ms: Option<u32>,
    cut_ms: u32,
    drop_guard_ms: u32,
    initial_turn: bool,
    initial_hold: bool,
}

/// The section that version 4 added, for a game that was part of a match.
#[derive(Serialize, Deserialize)]
pub(super) struct OtherWellsV4 {
    #[serde(deserialize_with = "at_most::<{ MAX_SEATS }, _, _>")]
    names: Vec<String>,
    pub seat: u8,
    /// Always `None` since version 5, where [`ResultsV5`] has the winners.
    pub winner: Option<u8>,
    #[serde(deserialize_with = "at_most::<{ MAX_SEATS }, _, _>")]
    pub others: Vec<([u32; 3], HandlingV3, WellRecord)>,
}

/// The section that version 5 added.
#[derive(Serialize, Deserialize)]
pub(super) struct ResultsV5 {
    /// An index into [`EDITIONS`].
    pub edition: u8,
    /// The aids of the replay's own well, and then of each other well.
    #[serde(deserialize_with = "at_most::<{ MAX_SEATS }, _, _>")]
    pub aids: Vec<Option<Aids>>,
    /// Whether the game was a round that was decided. With no `winners`, it was a draw.
    pub is_decided: bool,
    #[serde(deserialize_with = "at_most::<{ MAX_SEATS }, _, _>")]
    pub winners: Vec<u8>,
}

/// The section that version 6 added.
#[derive(Serialize, Deserialize)]
pub(super) struct RoundV6 {
    pub opponents: u8,
    /// The replay's own well, and then each other well.
    #[serde(deserialize_with = "at_most::<MAX_SEATS, _, _>")]
    pub seats: Vec<SeatV6>,
    /// Whether `order` is known.
    pub is_ordered: bool,
    #[serde(deserialize_with = "at_most::<MAX_INPUTS, _, _>")]
    pub order: Vec<Turn>,
    pub cause: Cause,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeatV6 {
    pub seat: u8,
    pub team: u8,
    /// One for each [`MESSAGE`] among the well's inputs.
    #[serde(deserialize_with = "at_most::<MAX_MESSAGES, _, _>")]
    pub messages: Vec<Arc<Message>>,
}

const EDITIONS: [Edition; 3] = [Edition::First, Edition::Second, Edition::Third];

/// A [`Shown`] with its variant's index, which its own untagged form lacks.
#[derive(Serialize, Deserialize)]
struct SavedValue(#[serde(with = "TaggedShown")] Shown);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shown")]
enum TaggedShown {
    Whole(i64),
    Fraction(f64),
    Flag(bool),
    Text(String),
}

impl Contents {
    fn of(replay: &Replay) -> Self {
        let Replay { bundle, spec, match_info, .. } = replay;
        let (setup, opening) = (&spec.choice.setup, &spec.opening);
        let (handling_ticks, handling, well) = store_well(replay);
        let saved = opening.saved.0.iter().map(|(key, it)| (key.clone(), SavedValue(it.clone())));
        let wells = std::iter::once(replay).chain(match_info.iter().flat_map(|info| &info.others));
        let verdict = match_info.as_ref().and_then(|info| info.verdict.as_ref());
        let order = match_info.as_ref().and_then(|info| info.order.clone());
        let seat = |well: &Replay| SeatV6 {
            seat: well.spec.choice.setup.seat,
            team: well.spec.opening.team,
            messages: well.messages().cloned().collect(),
        };
        Self {
            body: Body {
                bundle: Arc::clone(bundle),
                options: setup.options.clone(),
                size: setup.size,
                level: setup.level,
                seed: setup.seed,
                handling: handling_ticks,
                board: opening.board.clone(),
                facing: opening.facing.clone(),
                queue: opening.queue.clone(),
                well,
            },
            saved: SavedValuesV2 { saved: saved.collect() },
            handling,
            others: match_info.as_ref().map(|info| OtherWellsV4 {
                names: info.names.clone(),
                seat: info.seat as u8,
                winner: None,
                others: info.others.iter().map(store_well).collect(),
            }),
            results: ResultsV5 {
                edition: setup.edition as u8,
                aids: wells.clone().map(|well| well.aids).collect(),
                is_decided: verdict.is_some(),
                winners: verdict.iter().flat_map(|it| &it.winners).map(|&it| it as u8).collect(),
            },
            round: RoundV6 {
                opponents: opening.opponents,
                seats: wells.map(seat).collect(),
                is_ordered: order.is_some(),
                order: order.unwrap_or_default(),
                cause: verdict.map_or(Cause::Unknown, |verdict| verdict.cause),
            },
        }
    }

    /// Returns `None` if the contents are inconsistent or past a limit.
    fn into_replay(self) -> Option<Replay> {
        let Body { bundle, options, size, level, seed, handling, board, facing, queue, well } =
            self.body;
        let edition = *EDITIONS.get(usize::from(self.results.edition))?;
        let setup = Setup { options, size, level, seed, edition, ..Setup::default() };
        let RoundV6 { opponents, seats, is_ordered, order, cause } = self.round;
        let (mut aids, mut seats) = (self.results.aids.into_iter(), seats.into_iter());
        let mut read_well = |well: WellRecord, opening| {
            let SeatV6 { seat, team, messages } = seats.next()?;
            let is_seated = seat <= opponents && usize::from(opponents.max(team)) < MAX_SEATS;
            let spec = bundle
                .spec(Setup { seat, ..setup.clone() }, Opening { opponents, team, ..opening });
            well.into_replay(&bundle, spec, messages, aids.next()?).filter(|_| is_seated)
        };

        let saved = self.saved.saved.into_iter().map(|(key, value)| (key, value.0));
        let saved =
            Some(Saved(Arc::new(saved.compact_collect()))).filter(Saved::is_within_limits)?;
        let handling = self.handling.with_ticks(handling);
        let opening = Opening { board, facing, queue, ..Opening::default() };
        let replay = read_well(well, Opening { handling, saved, ..opening.clone() })?;
        let Some(OtherWellsV4 { names, seat, others, .. }) = self.others else {
            return Some(replay);
        };

        let winners = Vec::from_iter(self.results.winners.into_iter().map(usize::from));
        let are_seated = winners.iter().chain([&seat.into()]).all(|&seat| seat < names.len());
        let is_consistent = are_seated && [others.len(), opponents.into()] == [names.len() - 1; 2];
        let others = others.into_iter().map(|(ticks, handling, well)| {
            let handling = handling.with_ticks(ticks);
            read_well(well, Opening { handling, ..opening.clone() })
        });
        let match_info = Some(MatchInfo {
            names: names.iter().map(|name| player_name(name)).collect(),
            seat: seat.into(),
            verdict: self.results.is_decided.then_some(Verdict { winners, cause }),
            order: is_ordered.then_some(order),
            others: others.collect::<Option<_>>()?,
        });
        let replay = Replay { match_info, ..replay };
        (is_consistent && replay.has_wells_in_order()).then_some(replay)
    }
}

/// Returns the parts of a replay that differ between the wells of a match.
fn store_well(replay: &Replay) -> ([u32; 3], HandlingV3, WellRecord) {
    let handling = replay.spec.opening.handling;
    let ticks = [handling.delay_ticks, handling.period_ticks, handling.soft_drop_factor];
    (ticks, HandlingV3::of(replay.spec.choice.setup.edition, handling), WellRecord::of(replay))
}

impl HandlingV3 {
    pub fn of(edition: Edition, handling: Handling) -> Self {
        Self {
            is_first_edition: edition == Edition::First,
            delay_ms: handling.delay_ms,
            period_ms: handling.period_ms,
            cut_ms: handling.cut_ms,
            drop_guard_ms: handling.drop_guard_ms,
            initial_turn: handling.initial_turn,
            initial_hold: handling.initial_hold,
        }
    }

    fn with_ticks(&self, [delay_ticks, period_ticks, soft_drop_factor]: [u32; 3]) -> Handling {
        Handling {
            delay_ticks,
            period_ticks,
            soft_drop_factor,
            delay_ms: self.delay_ms,
            period_ms: self.period_ms,
            cut_ms: self.cut_ms,
            drop_guard_ms: self.drop_guard_ms,
            initial_turn: self.initial_turn,
            initial_hold: self.initial_hold,
        }
    }
}

fn past_limit(limit: impl Display) -> Error {
    Error::new(format!("the game is past a replay's limit of {limit}"))
}

impl Replay {
    /// An upper bound on the size of a replay's file.
    pub(crate) const MAX_FILE_BYTES: usize = MAX_UNPACKED_BYTES + (1 << 20);

    /// Returns whether `bytes` starts with a replay's magic number.
    pub(crate) fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    fn messages(&self) -> impl Iterator<Item = &Arc<Message>> {
        self.inputs.iter().filter_map(|(_, step)| match step {
            Step::Message(message) => Some(message),
            _ => None,
        })
    }

    /// Returns whether each well of a match was played for the seat that it has.
    fn has_wells_in_order(&self) -> bool {
        let Some(MatchInfo { seat, others, .. }) = &self.match_info else { return true };
        let seats = std::iter::once(*seat).chain((0..).filter(|other| other != seat));
        let mut wells = std::iter::once(self).chain(others).zip(seats);
        wells.all(|(well, seat)| usize::from(well.spec.choice.setup.seat) == seat)
    }

    /// Checks that a file could hold this replay, if its game lasted `ticks`.
    pub(super) fn check_counts(&self, ticks: u64) -> Result<()> {
        for (count, max, what) in [
            (ticks, MAX_TICKS, "ticks"),
            (self.inputs.len() as u64, MAX_INPUTS as u64, "inputs"),
            (self.spec.choice.setup.options.len() as u64, MAX_OPTIONS as u64, "options"),
            (
                self.spec.opening.queue.len() as u64,
                MAX_QUEUE_LENGTH as u64,
                "pieces in the opening queue",
            ),
        ] {
            if count > max {
                return Err(past_limit(format_args!("{max} {what}")));
            }
        }
        Ok(())
    }

    /// Encodes the replay as a file's bytes, which [`decode`](Self::decode) reads.
    ///
    /// # Errors
    /// The game is past a replay's limits.
    pub fn encode(&self) -> Result<Vec<u8>> {
        self.check_counts(self.result.ticks)?;
        let contents = Contents::of(self);
        if contents.round.seats.iter().any(|seat| seat.messages.len() > MAX_MESSAGES) {
            return Err(past_limit(format_args!("{MAX_MESSAGES} messages to one well")));
        } else if contents.round.order.len() > MAX_INPUTS {
            return Err(past_limit(format_args!("{MAX_INPUTS} turns")));
        }
        let unpacked = postcard::to_allocvec(&contents)
            .ok()
            .filter(|bytes| bytes.len() <= MAX_UNPACKED_BYTES)
            .ok_or_else(|| past_limit(format_args!("{} MiB", MAX_UNPACKED_BYTES >> 20)))?;
        // The bundle's limits are checked only when it is read, so read it back. It comes first.
        postcard::from_bytes::<Bundle>(&unpacked)
            .map_err(|_| past_limit("1000 mods, 1000 files or 100000 links between files"))?;
        Ok(frame(&unpacked))
    }

    /// Reads a file's bytes. No script runs until the replay is played.
    ///
    /// # Errors
    /// The file is not a replay, or is truncated, damaged, from a later version or past a limit.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (version, unpacked) = unframe(bytes)?;
        upgrade::read(version, &unpacked).and_then(Contents::into_replay).ok_or_else(|| {
            Error::new("the replay is damaged: its contents make no sense, or are past a limit")
        })
    }
}

impl WellRecord {
    fn of(replay: &Replay) -> Self {
        let inputs = replay.inputs.iter().scan(0, |before, &(tick, ref step)| {
            let code = if let Step::Input(input) = step { input.code() } else { MESSAGE };
            Some((tick - std::mem::replace(before, tick), code))
        });
        Self {
            inputs: inputs.collect(),
            checksums: replay.checksums.iter().map(|checksum| checksum.to_le_bytes()).collect(),
            result: replay.result.clone(),
        }
    }

    fn into_replay(
        self,
        bundle: &Arc<Bundle>,
        spec: GameSpec,
        messages: Vec<Arc<Message>>,
        aids: Option<Aids>,
    ) -> Option<Replay> {
        let (mut tick, mut messages) = (0u32, messages.into_iter());
        let inputs = self.inputs.into_iter().map(|(gap, code)| {
            tick = tick.checked_add(gap)?;
            match code {
                MESSAGE => messages.next().filter(|it| it.is_valid()).map(Step::Message),
                _ => Input::from_code(code).map(Step::Input),
            }
            .map(|step| (tick, step))
        });
        let inputs = inputs.collect::<Option<_>>()?;
        let ticks = self.result.ticks;
        if u64::from(tick) > ticks || self.checksums.len() as u64 != ticks / CHECKSUM_TICKS {
            return None;
        }
        let outcome = self.result.outcome.map(|outcome| printable(outcome.name()).into());
        Some(Replay {
            bundle: Arc::clone(bundle),
            spec,
            inputs,
            checksums: self.checksums.into_iter().map(u32::from_le_bytes).collect(),
            result: Ending { outcome, ..self.result },
            aids,
            match_info: None,
        })
    }
}
