//! Hints: the bot's choice of the next move, shown for as long as it holds.

use std::task::Poll;

use crate::bot::{Advice, Adviser, BackgroundAdviser, BotConfig, ListedMove};
use crate::draw::capitalized;
use crate::game::{AreaCell, Cue, Rules, State, Step};
use crate::grid::{Cell, Well};
use crate::{Error, Game, Input, Recorder};

pub(super) struct Hints {
    adviser: BackgroundAdviser,
    current: Option<Hint>,
    error: Option<Error>,
}

struct Hint {
    /// `None` until the adviser has answered.
    advice: Option<Advice>,
    cells: Vec<AreaCell>,
    /// The piece in play, the count of moves and the well, as they were when the hint was asked for.
    piece: Option<usize>,
    locks: u64,
    well: Well,
}

impl Hints {
    pub fn new(game: &Recorder, config: &BotConfig) -> Self {
        Self { adviser: BackgroundAdviser::new(&game.replay(), config), current: None, error: None }
    }

    pub fn ask(&mut self, state: &State) {
        let (piece, well) = (state.piece.map(|it| it.piece), state.board.well().clone());
        self.current =
            Some(Hint { advice: None, cells: Vec::new(), piece, locks: state.locks, well });
        self.adviser.ask();
    }

    pub fn cells(&self) -> &[AreaCell] {
        self.current.as_ref().map_or(&[], |hint| &hint.cells)
    }

    pub fn words(&self, rules: &Rules) -> Option<String> {
        let listed = match self.current.as_ref()?.advice.as_ref()? {
            Advice::Place(placement) => return placement.hold.then(|| "Hold first".to_owned()),
            Advice::Play(listed) => listed,
        };
        let words = key_words(listed, rules).or_else(|| drag_words(listed));
        let words = words.or_else(|| listed.cells.is_empty().then(|| "wait".to_owned()));
        words.map(|words| format!("Hint: {words}"))
    }

    pub fn is_thinking(&self) -> bool {
        self.adviser.is_thinking()
    }

    pub fn take_error(&mut self) -> Option<Error> {
        self.error.take()
    }

    pub fn poll(&mut self, state: &State) {
        match (self.adviser.poll(), &mut self.current) {
            (Poll::Ready(Err(error)), _) => self.error = Some(error),
            (Poll::Ready(Ok(Some(advice))), Some(hint)) => {
                hint.cells = match &advice {
                    Advice::Play(listed) => listed.cells.clone(),
                    Advice::Place(placement) => placement.cells(state),
                };
                hint.advice = Some(advice);
            }
            _ => {}
        }
    }

    /// Call this after each step. It drops a hint that no longer holds.
    pub fn follow(&mut self, step: &Step, game: &Game) {
        self.adviser.follow(step, game);
        if self.current.take_if(|hint| !hint.still_holds(game.state())).is_some() {
            self.adviser.cancel();
        }
    }
}

impl Hint {
    /// A hint to hold first carries over to the piece that the hold brings.
    fn still_holds(&mut self, state: &State) -> bool {
        match &mut self.advice {
            Some(Advice::Place(placement)) if placement.hold && state.cues.contains(&Cue::Held) => {
                (placement.hold, self.piece) = (false, Some(placement.piece));
            }
            _ if state.cues.contains(&Cue::Spawned) => return false,
            _ => {}
        }
        (state.piece.map(|it| it.piece), state.locks) == (self.piece, self.locks)
            && *state.board.well() == self.well
    }
}

/// Names the move's first key by its label, and by its name too if other keys have that label.
fn key_words(listed: &ListedMove, rules: &Rules) -> Option<String> {
    let key = listed.steps.iter().find_map(|step| match *step {
        Step::Input(Input::Press(key) | Input::Act(key)) => Some(key),
        _ => None,
    })?;
    let name = rules.key_name(key);
    let Some(label) = rules.options_of(key).and_then(|options| options.label.as_ref()) else {
        return Some(capitalized(name));
    };
    let alike = rules.key_options.iter().filter(|options| options.label.as_ref() == Some(label));
    Some(if alike.count() > 1 { format!("{label} {name}") } else { label.clone() })
}

/// Tells which way a drag within one grid goes, since its two cells look alike.
fn drag_words(listed: &ListedMove) -> Option<String> {
    let [from, to] = listed.cells[..] else { return None };
    let way = match to.cell() - from.cell() {
        _ if from.area != to.area => return None,
        Cell { x, y } if -x >= y.abs() && x < 0 => "left",
        Cell { x, y } if x >= y.abs() => "right",
        Cell { y, .. } if y < 0 => "down",
        _ => "up",
    };
    Some(format!("drag {way}"))
}
