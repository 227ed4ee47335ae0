//! The questions that scripts ask the player, and what a game does while one is open.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Cue, Flow, Game, Kind, Phase, Rgb, Sprite, State};
use crate::grid::Cell;

/// With opponents at the table, a question takes its first enabled card after this long.
const SECONDS_TO_ANSWER: f64 = 20.0;

/// A question from `game:ask`. `docs/reference/frame.md` defines each field.
#[derive(Debug)]
pub(crate) struct Question {
    pub title: String,
    pub text: String,
    /// At least one is enabled.
    pub cards: Vec<Card>,
}

#[derive(Debug)]
pub(crate) struct Card {
    pub title: String,
    pub text: String,
    pub note: String,
    pub emblem: Option<Emblem>,
    pub color: Option<Rgb>,
    pub is_disabled: bool,
}

/// The picture on a card, or on each cell of a mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Emblem {
    Glyph(char),
    Sprite(Rc<Sprite>),
    /// Blocks in a picture of so many columns and rows.
    Blocks((i32, i32), Vec<(Cell, Kind)>),
}

impl Question {
    pub const MAX_CARDS: usize = 64;

    /// Iterates over the indices of the cards that can be chosen.
    pub fn enabled(&self) -> impl Iterator<Item = u8> {
        (0..).zip(&self.cards).filter(|(_, card)| !card.is_disabled).map(|(index, _)| index)
    }

    pub fn first_enabled(&self) -> u8 {
        self.enabled().next().expect("a question has an enabled card")
    }
}

/// The questions that have been asked and not yet answered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Questions {
    waiting: VecDeque<Rc<Question>>,
    /// How many have been answered, which is also the number of the first that waits.
    pub answered: u64,
    /// The tick at which the first one opened, if it has.
    opened: Option<u64>,
}

impl Questions {
    pub const MAX_WAITING: usize = 64;

    /// Queues a question, and returns its number. Returns `None` if too many are waiting.
    pub fn add(&mut self, question: Question) -> Option<u64> {
        (self.waiting.len() < Self::MAX_WAITING).then(|| {
            self.waiting.push_back(question.into());
            self.answered + self.waiting.len() as u64 - 1
        })
    }

    pub fn open(&self) -> Option<&Question> {
        self.opened.and(self.waiting.front()).map(Rc::as_ref)
    }

    /// Returns whether a question is open, or opens at the end of this step.
    pub fn is_pending(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Estimates the memory of the questions that wait.
    pub(super) fn bytes(&self) -> usize {
        let card = |Card { title, text, note, emblem, .. }: &Card| {
            let picture = match emblem {
                Some(Emblem::Blocks(_, blocks)) => size_of_val(&**blocks),
                Some(Emblem::Sprite(sprite)) => sprite.dots.len(),
                _ => 0,
            };
            size_of::<Card>() + title.len() + text.len() + note.len() + picture
        };
        let cards = self.waiting.iter().flat_map(|question| &question.cards).map(card);
        cards.chain(self.waiting.iter().map(|it| it.title.len() + it.text.len())).sum()
    }

    pub(super) fn is_due_to_open(&self) -> bool {
        self.is_pending() && self.opened.is_none()
    }

    pub(super) fn withdraw_all(&mut self) {
        self.answered += self.waiting.len() as u64;
        self.waiting.clear();
        self.opened = None;
    }
}

impl State {
    /// Returns whether ticks do not pass, because a player with no opponents is choosing a card.
    #[inline]
    pub fn stands_still(&self) -> bool {
        self.questions.opened.is_some() && self.opponents == 0
    }

    /// Returns the share of the time to answer that has passed, if the open question has a limit.
    pub fn share_of_answer_time(&self) -> Option<f64> {
        let opened = self.questions.opened.filter(|_| self.opponents > 0)?;
        Some((self.ticks - opened) as f64 / (SECONDS_TO_ANSWER * self.rules.tick_rate))
    }
}

impl Game {
    #[cold]
    pub(super) fn open_question(&mut self) -> Flow {
        for release in self.releases() {
            self.handle_input(release)?;
            self.run_deferred()?;
        }
        self.state.questions.opened = Some(self.state.ticks);
        Ok(())
    }

    #[cold]
    pub(super) fn pass_tick_under(&mut self, first_enabled: u8) -> Flow {
        if self.state.stands_still() {
            return Ok(());
        }
        self.state.ticks += 1;
        match self.state.share_of_answer_time() >= Some(1.0) {
            true => self.answer(first_enabled),
            false => Ok(()),
        }
    }

    /// Answers the open question. A card that is disabled or absent is ignored.
    pub(super) fn answer(&mut self, index: u8) -> Flow {
        let questions = &mut self.state.questions;
        let card = questions.open().and_then(|question| question.cards.get(usize::from(index)));
        let Some(card) = card.filter(|card| !card.is_disabled) else { return Ok(()) };
        self.state.cues.push(Cue::Answered(card.title.clone()));
        let number = questions.answered;
        questions.waiting.pop_front();
        (questions.answered, questions.opened) = (number + 1, None);

        self.ask(|referee, state| referee.answer(state, number, index))?;
        self.after_event()?;
        self.run_deferred()?;
        match self.state.phase {
            Phase::Entering { ticks_left: 0 } => self.enter(),
            _ => Ok(()),
        }
    }
}
