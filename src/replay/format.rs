//! A replay as bytes. `docs/replays.md` has the layout.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{CHECKSUM_TICKS, Ending, Replay};
use crate::bounded::at_most;
use crate::game::{Edition, Handling, Input, Key, Opening, Saved, Shown};
use crate::script::{Bundle, Setup};
use crate::text::printable;
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"LUAMINO\0";
const NEWEST_VERSION: u16 = 3;
const DIGEST_BYTES: usize = 8;

const MOST_UNPACKED_BYTES: usize = 64 << 20;
pub(super) const MOST_TICKS: u64 = 200_000_000;
pub(super) const MOST_INPUTS: usize = 10_000_000;
const MOST_OPTIONS: usize = 1000;
const LONGEST_QUEUE: usize = 1_000_000;

/// Version 1, field by field. It holds no public type, so that those can grow.
#[derive(Serialize, Deserialize)]
struct Body {
    bundle: Arc<Bundle>,
    #[serde(deserialize_with = "at_most::<MOST_OPTIONS, _, _>")]
    options: BTreeMap<String, String>,
    size: Option<(u32, u32)>,
    level: Option<i64>,
    seed: u64,
    handling: [u32; 3],
    board: String,
    facing: Option<String>,
    #[serde(deserialize_with = "at_most::<LONGEST_QUEUE, _, _>")]
    queue: Vec<String>,
    /// The ticks since the input before, and the input's code.
    #[serde(deserialize_with = "at_most::<MOST_INPUTS, _, _>")]
    inputs: Vec<(u32, u16)>,
    #[serde(deserialize_with = "at_most::<{ (MOST_TICKS / CHECKSUM_TICKS) as usize }, _, _>")]
    checksums: Vec<[u8; 4]>,
    result: Ending,
}

/// What follows the body in version 2.
#[derive(Serialize, Deserialize)]
struct Appendix {
    #[serde(deserialize_with = "at_most::<{ Saved::MOST_KEYS }, _, _>")]
    saved: Vec<(String, SavedValue)>,
}

/// What follows the appendix in version 3.
#[derive(PartialEq, Serialize, Deserialize)]
struct Postscript {
    /// A game that is played on from a replay of version 1 keeps its edition.
    is_first_edition: bool,
    delay_ms: Option<u32>,
    period_ms: Option<u32>,
    cut_ms: u32,
    drop_guard_ms: u32,
    initial_turn: bool,
    initial_hold: bool,
}

impl Postscript {
    fn of(edition: Edition, handling: Handling) -> Self {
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

    /// What a version that has none stands for.
    fn implied_by(version: u16) -> Self {
        Self::of(if version == 1 { Edition::First } else { Edition::Second }, Handling::default())
    }

    fn handling(&self, [delay_ticks, period_ticks, soft_drop_factor]: [u32; 3]) -> Handling {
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

#[derive(Serialize, Deserialize)]
enum SavedValue {
    Whole(i64),
    Fraction(f64),
    Flag(bool),
    Text(String),
}

impl Appendix {
    fn of(saved: &Saved) -> Self {
        let stored = |value: &Shown| match value.clone() {
            Shown::Whole(number) => SavedValue::Whole(number),
            Shown::Fraction(number) => SavedValue::Fraction(number),
            Shown::Flag(flag) => SavedValue::Flag(flag),
            Shown::Text(text) => SavedValue::Text(text),
        };
        Self { saved: saved.0.iter().map(|(key, value)| (key.clone(), stored(value))).collect() }
    }

    fn into_saved(self) -> Option<Saved> {
        let value = |stored| match stored {
            SavedValue::Whole(number) => Shown::Whole(number),
            SavedValue::Fraction(number) => Shown::Fraction(number),
            SavedValue::Flag(flag) => Shown::Flag(flag),
            SavedValue::Text(text) => Shown::Text(text),
        };
        let values = self.saved.into_iter().map(|(key, stored)| (key, value(stored)));
        Some(Saved(Arc::new(values.collect()))).filter(Saved::is_within_limits)
    }
}

const INPUT_KINDS: [fn(Key) -> Input; 3] = [Input::Press, Input::Release, Input::Act];
/// Added to the code of a press, from version 3.
const ALREADY_DOWN: u16 = 4096;

fn input_code(input: Input) -> u16 {
    let (kind, key) = match input {
        Input::Press(key) => (0, key),
        Input::Release(key) => (1, key),
        Input::Act(key) => (2, key),
        Input::AlreadyDown(key) => (ALREADY_DOWN, key),
        Input::Receive(amount) => return amount.min(Input::LARGEST_ATTACK) * 4 + 3,
    };
    key.index() as u16 * 4 + kind
}

fn input_from_code(code: u16, version: u16) -> Option<Input> {
    if code % 4 == 3 && version >= 2 {
        return Some(Input::Receive(code / 4));
    }
    if code >= ALREADY_DOWN && version >= 3 {
        let Input::Press(key) = input_from_code(code - ALREADY_DOWN, 1)? else { return None };
        return Some(Input::AlreadyDown(key));
    }
    let index = usize::from(code / 4);
    let custom = || Some(Key::Custom(u8::try_from(index - Key::STANDARD.len()).ok()?));
    let key = Key::STANDARD.get(index).map(|&(key, _)| key).or_else(custom)?;
    Some(INPUT_KINDS.get(usize::from(code % 4))?(key))
}

fn digest(packed: &[u8]) -> Vec<u8> {
    Sha256::digest(packed)[..DIGEST_BYTES].to_vec()
}

fn past_limit(limit: impl Display) -> Error {
    Error::new(format!("the game is past a replay's limit of {limit}"))
}

impl Replay {
    /// No replay's file is longer than this.
    pub(crate) const LONGEST_FILE: usize = MOST_UNPACKED_BYTES + (1 << 20);

    /// Whether a file starts as a replay does.
    pub(crate) fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Whether a file can hold this much, with a game of so many ticks.
    pub(super) fn check_counts(&self, ticks: u64) -> Result<()> {
        for (count, most, what) in [
            (ticks, MOST_TICKS, "ticks"),
            (self.inputs.len() as u64, MOST_INPUTS as u64, "inputs"),
            (self.setup.options.len() as u64, MOST_OPTIONS as u64, "options"),
            (self.opening.queue.len() as u64, LONGEST_QUEUE as u64, "pieces in the opening queue"),
        ] {
            if count > most {
                return Err(past_limit(format_args!("{most} {what}")));
            }
        }
        Ok(())
    }

    /// The replay as a file's bytes, which [`decode`](Self::decode) can read.
    ///
    /// # Errors
    /// The game is more than a replay can hold.
    pub fn encode(&self) -> Result<Vec<u8>> {
        self.check_counts(self.result.ticks)?;
        let Handling { delay_ticks, period_ticks, soft_drop_factor, .. } = self.opening.handling;
        let inputs = self.inputs.iter().scan(0, |before, &(tick, input)| {
            Some((tick - std::mem::replace(before, tick), input_code(input)))
        });
        let body = Body {
            bundle: Arc::clone(&self.bundle),
            options: self.setup.options.clone(),
            size: self.setup.size,
            level: self.setup.level,
            seed: self.setup.seed,
            handling: [delay_ticks, period_ticks, soft_drop_factor],
            board: self.opening.board.clone(),
            facing: self.opening.facing.clone(),
            queue: self.opening.queue.clone(),
            inputs: inputs.collect(),
            checksums: self.checksums.iter().map(|checksum| checksum.to_le_bytes()).collect(),
            result: self.result.clone(),
        };
        let appendix = Appendix::of(&self.opening.saved);
        let postscript = Postscript::of(self.setup.edition, self.opening.handling);
        // The oldest version that can hold the game, so that the most programs can read it.
        let version = (1..NEWEST_VERSION).find(|&version| {
            let is_known = |&(_, code): &(u32, u16)| input_from_code(code, version).is_some();
            postscript == Postscript::implied_by(version) && body.inputs.iter().all(is_known)
        });
        let version = version.unwrap_or(NEWEST_VERSION);
        let unpacked = match version {
            1 => postcard::to_allocvec(&body),
            2 => postcard::to_allocvec(&(body, appendix)),
            _ => postcard::to_allocvec(&(body, appendix, postscript)),
        };
        let unpacked = unpacked
            .ok()
            .filter(|bytes| bytes.len() <= MOST_UNPACKED_BYTES)
            .ok_or_else(|| past_limit(format_args!("{} MiB", MOST_UNPACKED_BYTES >> 20)))?;
        // The bundle keeps its own limits, which only reading it finds. It comes first in the body.
        postcard::from_bytes::<Bundle>(&unpacked)
            .map_err(|_| past_limit("1000 mods, 1000 files or 100000 links between files"))?;
        Ok(frame(version, &unpacked))
    }

    /// Reads a file's bytes. No script runs until the replay is played.
    ///
    /// # Errors
    /// The file is no replay, or is cut, damaged, from a later version or past a limit.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (version, unpacked) = unframe(bytes)?;
        read_body(version, &unpacked).ok_or_else(|| {
            Error::new("the replay is damaged: its contents make no sense, or are past a limit")
        })
    }
}

fn read_body(version: u16, unpacked: &[u8]) -> Option<Replay> {
    let (body, rest) = postcard::take_from_bytes::<Body>(unpacked).ok()?;
    let (appendix, rest) = match version {
        1 => (Appendix { saved: Vec::new() }, rest),
        _ => postcard::take_from_bytes(rest).ok()?,
    };
    let (postscript, rest) = match version {
        1 | 2 => (Postscript::implied_by(version), rest),
        _ => postcard::take_from_bytes(rest).ok()?,
    };
    body.into_replay(version, appendix.into_saved()?, &postscript).filter(|_| rest.is_empty())
}

impl Body {
    fn into_replay(self, version: u16, saved: Saved, postscript: &Postscript) -> Option<Replay> {
        let mut tick = 0u32;
        let inputs = self.inputs.into_iter().map(|(gap, code)| {
            tick = tick.checked_add(gap)?;
            Some((tick, input_from_code(code, version)?))
        });
        let inputs = inputs.collect::<Option<_>>()?;
        let ticks = self.result.ticks;
        let edition = if postscript.is_first_edition { Edition::First } else { Edition::Second };
        (u64::from(tick) <= ticks && self.checksums.len() as u64 == ticks / CHECKSUM_TICKS).then(
            || Replay {
                bundle: self.bundle,
                setup: Setup {
                    options: self.options,
                    size: self.size,
                    level: self.level,
                    seed: self.seed,
                    edition,
                },
                opening: Opening {
                    handling: postscript.handling(self.handling),
                    board: self.board,
                    facing: self.facing,
                    queue: self.queue,
                    board_file: None,
                    saved,
                },
                inputs,
                checksums: self.checksums.into_iter().map(u32::from_le_bytes).collect(),
                result: Ending {
                    outcome: self.result.outcome.as_deref().map(printable),
                    ..self.result
                },
            },
        )
    }
}

fn frame(version: u16, unpacked: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(unpacked, 6);
    [
        MAGIC.as_slice(),
        &version.to_le_bytes(),
        &(packed.len() as u32).to_le_bytes(),
        &digest(&packed),
        &packed,
    ]
    .concat()
}

fn unframe(bytes: &[u8]) -> Result<(u16, Vec<u8>)> {
    let cut = || Error::new("the replay is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| match bytes {
        [] => Error::new("the file is empty, and so no replay"),
        _ if MAGIC.starts_with(bytes) => cut(),
        _ => Error::new("this is not a Luamino replay"),
    })?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let version = match u16::from_le_bytes(*version) {
        known @ 1..=NEWEST_VERSION => known,
        0 => return Err(Error::new("the replay is damaged: there is no format version 0")),
        newer => {
            let error = Error::new(format!(
                "the replay is in format version {newer}, and this Luamino reads up to \
                    {NEWEST_VERSION}"
            ));
            return Err(error.help("it needs a newer Luamino"));
        }
    };
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let (expected, packed) = rest.split_first_chunk::<DIGEST_BYTES>().ok_or_else(cut)?;
    if packed.len() < u32::from_le_bytes(*length) as usize {
        return Err(cut());
    }
    if digest(packed) != expected || packed.len() > u32::from_le_bytes(*length) as usize {
        return Err(Error::new("the replay is damaged: its bytes are not those that were saved"));
    }
    let unpacked = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MOST_UNPACKED_BYTES);
    unpacked.map(|unpacked| (version, unpacked)).map_err(|_| {
        Error::new(format!(
            "the replay is damaged, or unpacks to more than the limit of {} MiB",
            MOST_UNPACKED_BYTES >> 20
        ))
    })
}
