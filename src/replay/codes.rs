//! Encodes inputs as the numbers that a replay stores and a match streams.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::game::{
    Area, AreaCell, Input, Key, Message, PointerAction, PointerInput, Question, Step,
};
use crate::grid::Cell;

/// Added to the code of a press to mean `AlreadyDown`.
const ALREADY_DOWN: u32 = 4096;
/// The codes of `End`, which follow that of the largest attack.
const LOST: u32 = (Input::MAX_ATTACK as u32 + 1) * 4 + 3;
const WON: u32 = LOST + 4;
/// The code of the first card. Those of keys and attacks are all below it.
const CHOOSE: u32 = 1 << 16;
/// The first code of the pointer. Two bits say what it does, and those above them where.
const POINTER: u32 = CHOOSE + Question::MAX_CARDS as u32;

/// Stands for the next of a well's messages, which a replay lists apart. No input has this code.
pub(super) const MESSAGE: u32 = 2 * ALREADY_DOWN;

impl Input {
    pub(crate) fn code(self) -> u32 {
        let (kind, key) = match self {
            Self::Press(key) => (0, key),
            Self::Release(key) => (1, key),
            Self::Act(key) => (2, key),
            Self::AlreadyDown(key) => (ALREADY_DOWN, key),
            Self::Receive(amount) => return u32::from(amount.min(Self::MAX_ATTACK)) * 4 + 3,
            Self::End { won } => return if won { WON } else { LOST },
            // No question has such a card, and a key that no pack has does nothing either.
            Self::Choose(card) if usize::from(card) >= Question::MAX_CARDS => {
                (1, Key::Custom(u8::MAX))
            }
            Self::Choose(card) => return CHOOSE + u32::from(card),
            Self::Pointer(PointerInput(action)) => return POINTER + pointer_code(action),
        };
        key.index() as u32 * 4 + kind
    }

    pub(crate) fn from_code(code: u32) -> Option<Self> {
        let index = (code % ALREADY_DOWN / 4) as usize;
        let custom = || Some(Key::Custom(u8::try_from(index - Key::STANDARD.len()).ok()?));
        let key = Key::STANDARD.get(index).map(|&(key, _)| key).or_else(custom);
        match (code / ALREADY_DOWN, code % 4) {
            _ if code >= POINTER => pointer_action(code - POINTER).map(Self::from),
            _ if code >= CHOOSE => Some(Self::Choose((code - CHOOSE) as u8)),
            _ if code == LOST || code == WON => Some(Self::End { won: code == WON }),
            (_, 3) => Some(Self::Receive((code / 4) as u16)),
            (0, 0) => key.map(Self::Press),
            (0, 1) => key.map(Self::Release),
            (0, 2) => key.map(Self::Act),
            (1, 0) => key.map(Self::AlreadyDown),
            _ => None,
        }
    }
}

/// A step as it is sent to a bot's worker.
#[derive(Serialize, Deserialize)]
enum CodedStep {
    Input(u32),
    Message(Arc<Message>),
    Tick,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Input(input) => CodedStep::Input(input.code()),
            Self::Message(message) => CodedStep::Message(Arc::clone(message)),
            Self::Tick => CodedStep::Tick,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match CodedStep::deserialize(deserializer)? {
            CodedStep::Input(code) => Input::from_code(code).map(Self::Input),
            CodedStep::Message(message) => Some(Self::Message(message)),
            CodedStep::Tick => Some(Self::Tick),
        }
        .ok_or_else(|| de::Error::custom("unknown input"))
    }
}

/// A cell takes 7 bits for x, 8 for y and the rest for its area, counted from 1. No cell is 0.
fn pointer_code(action: PointerAction) -> u32 {
    let place = |at: AreaCell| {
        let (x, y) = (at.cell().x - AreaCell::XS.start(), at.cell().y - AreaCell::YS.start());
        (u32::from(at.area) + 1) << 15 | (y as u32) << 7 | x as u32
    };
    match action {
        PointerAction::Press(at) => at.map_or(0, place) << 2,
        PointerAction::Move(at) => at.map_or(0, place) << 2 | 1,
        PointerAction::Release => 2,
        PointerAction::Cancel => 3,
    }
}

fn pointer_action(code: u32) -> Option<PointerAction> {
    let place = (code >> 2) as i32;
    let at = match place {
        0 => None,
        _ => {
            let area = u8::try_from((place >> 15) - 1).ok().filter(|&it| it <= Area::MAX as u8)?;
            let (x, y) = (place & 0x7f, place >> 7 & 0xff);
            let cell = Cell { x: x + AreaCell::XS.start(), y: y + AreaCell::YS.start() };
            Some(AreaCell::new(area, cell)?)
        }
    };
    match (code & 3, at) {
        (0, _) => Some(PointerAction::Press(at)),
        (1, _) => Some(PointerAction::Move(at)),
        (2, None) => Some(PointerAction::Release),
        (3, None) => Some(PointerAction::Cancel),
        _ => None,
    }
}
