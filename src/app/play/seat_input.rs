//! Turns the pointer into a seat's inputs, and steers through the cards of its open question.

use std::cell::Cell;
use std::time::Duration;

use super::ShownSeat;
use super::gestures::{self, Stroke};
use crate::app::event::PointerPhase;
use crate::app::input::{GRACE, InputMode, Nav, PageEvent, TAP_SLOP};
use crate::draw::{Layout, PointerPixel, QuestionLayout};
use crate::game::{PointerAction, Question, Sound, State};
use crate::{Game, Input, Key};

/// The limit on the cells that one movement of the pointer reports.
const MAX_STEPS: u32 = 200;

#[derive(Default)]
pub(crate) struct SeatInput {
    /// Where the seat was last drawn large.
    pub layout: Cell<Option<Layout>>,
    /// Where the pointer is, unless it is a finger that has lifted.
    pub pointer: Option<PointerPixel>,
    /// Whether a finger is down, and has not yet moved further than it does in a tap.
    is_tap: bool,
    stroke: Option<Stroke>,
    cursor: Option<CardCursor>,
}

/// The player's place in the open question.
#[derive(Clone, Copy)]
struct CardCursor {
    question: u64,
    card: u8,
    /// When the question broke into play. The keys and taps just after that were not meant for it.
    since: Duration,
    /// The card that the pointer went down on, and that it chooses by coming up there.
    pressed: Option<u8>,
}

impl SeatInput {
    /// Notices a question that has opened or closed.
    pub(super) fn follow(&mut self, state: &State, now: Duration) {
        let number = state.questions.answered;
        self.cursor = state.questions.open().map(|question| {
            self.cursor.filter(|cursor| cursor.question == number).unwrap_or(CardCursor {
                question: number,
                card: question.first_enabled(),
                since: if state.ticks == 0 { Duration::ZERO } else { now },
                pressed: None,
            })
        });
    }

    /// The card that the player is at.
    pub fn card(&self) -> Option<u8> {
        self.cursor.map(|cursor| cursor.card)
    }

    fn gesture_inputs(
        &mut self,
        state: &State,
        (phase, at): (PointerPhase, (i32, i32)),
        now: Duration,
    ) -> Vec<Input> {
        let Some(layout) = self.layout.get() else { return Vec::new() };
        let inputs = self.stroke.as_mut().map(|it| it.follow((phase, at), state, &layout, now));
        if phase != PointerPhase::Move {
            let is_on_pause = layout.pause_target().contains(at.0, at.1);
            let begins = phase == PointerPhase::Touch && !is_on_pause;
            self.stroke = begins.then(|| Stroke::begin(at, state, now));
        }
        inputs.unwrap_or_default()
    }

    fn pointer_inputs(&mut self, game: &Game, phase: PointerPhase, x: i32, y: i32) -> Vec<Input> {
        let (state, before) = (game.state(), self.pointer);
        let Some(layout) = self.layout.get() else { return Vec::new() };
        let is_finger = match phase {
            PointerPhase::Press | PointerPhase::Touch => phase == PointerPhase::Touch,
            _ => before.is_some_and(|before| before.is_finger),
        };
        let (to, cell) = (PointerPixel { x, y, is_finger }, |at| layout.cell_at(state, at));
        let from = before.unwrap_or(to);
        let distance = x.abs_diff(from.x).max(y.abs_diff(from.y));
        let mut actions = match phase {
            PointerPhase::Press | PointerPhase::Touch => vec![PointerAction::Press(cell(to))],
            PointerPhase::Move if self.is_tap && distance <= layout.scale.px(TAP_SLOP) as u32 => {
                return Vec::new();
            }
            // A stroke enters every cell on its way, however few events the system sends.
            PointerPhase::Move if state.pointer.is_down && state.notes.riding_mark().is_none() => {
                let steps = (distance / layout.pointer_step(state) as u32).clamp(1, MAX_STEPS);
                let between = |a: i32, b: i32, step: u32| {
                    (f64::from(a)
                        + (f64::from(b) - f64::from(a)) * f64::from(step) / f64::from(steps))
                        as i32
                };
                let at =
                    |n| PointerPixel { x: between(from.x, x, n), y: between(from.y, y, n), ..to };
                (1..=steps).map(|step| PointerAction::Move(cell(at(step)))).collect()
            }
            PointerPhase::Move => vec![PointerAction::Move(cell(to))],
            PointerPhase::Release => vec![PointerAction::Release],
            PointerPhase::Cancel => vec![PointerAction::Cancel],
        };
        self.is_tap = phase == PointerPhase::Touch;
        self.pointer = match phase {
            PointerPhase::Release | PointerPhase::Cancel => before.filter(|_| !is_finger),
            _ => Some(to),
        };
        actions.dedup();
        let is_news = |&(index, action): &(usize, _)| {
            game.listens_to_pointer() && (index > 0 || state.pointer_after(action) != state.pointer)
        };
        actions.into_iter().enumerate().filter(is_news).map(|(_, action)| action.into()).collect()
    }

    /// Moves the cursor, and returns the card that the event chooses, if any.
    fn steer(&mut self, question: &Question, event: &PageEvent, now: Duration) -> Option<u8> {
        let (cursor, layout) = (self.cursor.as_mut()?, self.layout.get());
        let places = layout.map(|layout| QuestionLayout::new(&layout, question));
        let is_early = cursor.since > Duration::ZERO && now < cursor.since + GRACE;
        let nav = match *event {
            PageEvent::Nav { nav, .. } => nav,
            // Two players at one keyboard each have only the keys of their game.
            PageEvent::GameInput(_, Input::Press(key)) if !is_early => match key {
                Key::Left => Nav::Left,
                Key::Right | Key::Down => Nav::Right,
                _ => Nav::Confirm,
            },
            PageEvent::Pointer { phase, x, y } if !is_early => {
                let places = places?;
                let card = places.card_at(x, y);
                // A finger cannot hover, so its first tap on a card only shows that card's text.
                let is_unread = places.hides_text() && card != Some(cursor.card);
                match phase {
                    PointerPhase::Touch if is_unread => cursor.pressed = None,
                    PointerPhase::Press | PointerPhase::Touch => cursor.pressed = card,
                    PointerPhase::Release => {
                        return cursor.pressed.take().filter(|&it| Some(it) == card);
                    }
                    PointerPhase::Move | PointerPhase::Cancel => {}
                }
                cursor.card = card.unwrap_or(cursor.card);
                return None;
            }
            _ => return None,
        };
        let (count, columns) = (question.cards.len(), places.map_or(1, |places| places.columns));
        let card = usize::from(cursor.card);
        cursor.card = match nav {
            Nav::Confirm => return Some(cursor.card),
            Nav::Left => (card + count - 1) % count,
            Nav::Right => (card + 1) % count,
            Nav::Up => card.checked_sub(columns).unwrap_or(card),
            Nav::Down if card / columns < (count - 1) / columns => (card + columns).min(count - 1),
            Nav::Previous => 0,
            Nav::Next => count - 1,
            Nav::Down | Nav::Back => card,
        } as u8;
        None
    }
}

impl ShownSeat {
    /// Returns the inputs that an event makes for the person at this seat.
    pub fn inputs_for(&mut self, event: &PageEvent, now: Duration) -> Vec<Input> {
        let (game, observer) = (self.driver.game(), &mut self.observer);
        observer.input.follow(game.state(), now);
        let Some(question) = game.state().questions.open() else {
            return match *event {
                PageEvent::GameInput(_, input) => vec![input],
                PageEvent::Pointer { phase, x, y } if gestures::steers(game) => {
                    observer.input.gesture_inputs(game.state(), (phase, (x, y)), now)
                }
                PageEvent::Pointer { phase, x, y } => {
                    observer.input.pointer_inputs(game, phase, x, y)
                }
                _ => Vec::new(),
            };
        };
        let before = observer.input.card();
        (observer.input.pointer, observer.input.stroke) = (None, None);
        let chosen = observer.input.steer(question, event, now);
        let is_refused = chosen.is_some_and(|card| question.cards[usize::from(card)].is_disabled);
        let sounds = [(is_refused, Sound::Blocked), (observer.input.card() != before, Sound::Move)];
        observer.feedback.sounds.extend(sounds.into_iter().filter(|it| it.0).map(|it| it.1));
        Vec::from_iter(chosen.filter(|_| !is_refused).map(Input::Choose))
    }

    /// What the keys are for while this is the only person's seat at the machine.
    pub fn input_mode(&self) -> InputMode {
        let since = self.observer.input.cursor.map(|cursor| cursor.since);
        match self.has_keys() && self.state().questions.open().is_some() {
            true => InputMode::Question(since.unwrap_or_default()),
            false => InputMode::Game,
        }
    }
}
