//! Finds the presses that a piece could have done without, and the habit behind most of them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::game::{Cue, Rules, State};
use crate::grid::{Pose, Press, Presses, Spin, TapTable, Well};
use crate::text::count;
use crate::{Game, Key, work};

/// Follows the presses for the piece in play.
pub(crate) struct Finesse {
    /// The well as it was when the piece came.
    well: Well,
    /// The piece and what its keys do, if scripts have a say in that. The first press finds out.
    scripted: Option<(usize, Rc<TapTable>)>,
    /// A shift of 2 stands for a key that was held.
    presses: Vec<Press>,
    /// Whether the step under way is the latest press.
    is_pressing: bool,
}

/// A piece that took more presses than it needed.
#[derive(PartialEq)]
pub(crate) struct Fault {
    piece: usize,
    pressed: Vec<Press>,
    shortest: Vec<Press>,
}

/// The commonest kind of fault in a game, with its commonest example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinesseTip {
    pub fault: String,
    pub times: usize,
    pub piece: String,
    pub pressed: String,
    pub shorter: String,
}

impl Finesse {
    /// Starts with the piece that is in play.
    pub fn new(state: &State) -> Self {
        let well = state.board.well().clone();
        Self { well, scripted: None, presses: Vec::new(), is_pressing: false }
    }

    /// Presses for a piece that has landed are free, since spins and high speeds call for them.
    pub fn count_press(&mut self, key: Key, game: &mut Game) {
        let state = game.state();
        let is_in_the_air = state.piece.is_some_and(|falling| {
            state.geometry(falling.piece).fits(state.board.well(), falling.pose.moved(0, -1))
        });
        self.is_pressing = true;
        let Some(press) = press_of(key).filter(|_| is_in_the_air) else { return };
        if self.presses.is_empty() {
            self.scripted = state.piece.map(|falling| falling.piece).zip(game.tap_table());
            // Building the table copies the Lua heap, which no script is charged for.
            work::add(self.scripted.as_ref().map_or(0, |_| game.memory_use().live as u64));
        }
        self.presses.push(press);
    }

    /// Takes back the latest press, if it was of this key.
    pub(super) fn excuse(&mut self, key: Key) {
        self.presses.pop_if(|latest| Some(*latest) == press_of(key));
    }

    /// Returns the fault of a piece that has locked in this step. A placement that takes a soft drop
    /// is not judged.
    pub fn count_step(&mut self, state: &State) -> Option<Fault> {
        let (is_press, mut fault) = (std::mem::take(&mut self.is_pressing), None);
        for cue in &state.cues {
            match *cue {
                Cue::Spawned => *self = Self::new(state),
                Cue::Shifted if !is_press => self.count_repeat(),
                Cue::Locked { piece, pose, .. } if !self.presses.is_empty() => {
                    let shortest = self.shortest_way(state, piece, pose);
                    let pressed = std::mem::take(&mut self.presses);
                    fault = shortest
                        .filter(|shortest| shortest.len() < pressed.len())
                        .map(|shortest| Fault { piece, pressed, shortest });
                }
                _ => {}
            }
        }
        fault
    }

    fn count_repeat(&mut self) {
        let is_shift = |press: &&mut Press| matches!(press, Press::Shift(_));
        if let Some(Press::Shift(cells)) = self.presses.iter_mut().rfind(is_shift) {
            *cells = 2 * cells.signum();
        }
    }

    /// The fewest presses from a piece's entry to where it covers the same cells as at `place`.
    fn shortest_way(&self, state: &State, piece: usize, place: Pose) -> Option<Vec<Press>> {
        // A script may have made it another piece.
        let scripted = self.scripted.as_ref().filter(|(asked, _)| *asked == piece);
        let steering = state.steering(piece, &self.well, scripted.map(|(_, table)| &**table));
        let geometry = state.geometry(piece);
        let search = Presses::sideways(steering, state.entry_of(geometry, &self.well));
        let is_there = |pose| geometry.cells(pose).eq(geometry.cells(place));
        let &(_, visit) = search.places.iter().find(|&&(pose, _)| is_there(pose))?;
        Some(search.way_to(visit))
    }
}

fn press_of(key: Key) -> Option<Press> {
    match key {
        Key::Left => Some(Press::Shift(-1)),
        Key::Right => Some(Press::Shift(1)),
        _ => key.spin().map(Press::Turn),
    }
}

impl Fault {
    pub fn wasted(&self) -> usize {
        self.pressed.len() - self.shortest.len()
    }

    fn kind(&self) -> &'static str {
        let turns = |way: &[Press]| way.iter().filter(|it| matches!(it, Press::Turn(_))).count();
        let goes_both_ways = |way: &[Press]| {
            way.iter().any(|it| matches!(it, Press::Shift(..0)))
                && way.iter().any(|it| matches!(it, Press::Shift(1..)))
        };
        let holds = |way: &[Press]| way.iter().any(|it| matches!(it, Press::Shift(..-1 | 2..)));
        match (&self.pressed[..], &self.shortest[..]) {
            (pressed, shortest) if turns(pressed) > turns(shortest) => "turning more than you need",
            (pressed, shortest) if goes_both_ways(pressed) && !goes_both_ways(shortest) => {
                "moving one way and then back"
            }
            (pressed, shortest) if holds(shortest) && !holds(pressed) => {
                "tapping where holding the key is quicker"
            }
            _ => "moving more than you need",
        }
    }
}

impl FinesseTip {
    pub(super) fn of(faults: &[Fault], rules: &Rules) -> Option<Self> {
        let fault = commonest(faults.iter().map(Fault::kind))?;
        let of_kind = || faults.iter().filter(|it| it.kind() == fault);
        let example = commonest(of_kind())?;
        Some(Self {
            fault: fault.to_owned(),
            times: of_kind().count(),
            piece: rules.pieces[example.piece].name.clone(),
            pressed: in_words(&example.pressed),
            shorter: in_words(&example.shortest),
        })
    }

    pub fn sentences(&self) -> String {
        let Self { fault, times, piece, pressed, shorter } = self;
        format!(
            "Your commonest waste of keys is {fault} ({}). For the {piece} you pressed: {pressed}. \
             Shorter: {shorter}.",
            count(*times, "time")
        )
    }
}

/// Of equally common items, the last to have appeared. Only the first few kinds are counted.
fn commonest<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    const MAX_KINDS: usize = 200;
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter().position(|(known, _)| *known == item) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MAX_KINDS => counts.push((item, 1)),
            None => {}
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// As in "turn right, left ×3".
fn in_words(way: &[Press]) -> String {
    const MAX_RUNS: usize = 8;
    let words = |run: &[Press]| {
        let name = match run[0] {
            Press::Turn(Spin::Cw) => "turn right",
            Press::Turn(Spin::Ccw) => "turn left",
            Press::Turn(Spin::Flip) => "flip",
            Press::Shift(-1) => "left",
            Press::Shift(1) => "right",
            Press::Shift(..=0) => "left held down",
            Press::Shift(_) => "right held down",
            Press::Down(_) => "down",
        };
        if run.len() > 1 { format!("{name} ×{}", run.len()) } else { name.to_owned() }
    };
    let mut runs = Vec::from_iter(way.chunk_by(Press::eq).take(MAX_RUNS + 1).map(words));
    runs.iter_mut().skip(MAX_RUNS).for_each(|run| "and more".clone_into(run));
    if runs.is_empty() { "just drop it".to_owned() } else { runs.join(", ") }
}
