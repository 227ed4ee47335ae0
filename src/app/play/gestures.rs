//! Steers a falling piece by a finger's gestures.

use std::time::Duration;

use crate::app::event::PointerPhase;
use crate::app::input::{TAP_SLOP, has_use};
use crate::draw::Layout;
use crate::game::State;
use crate::{Game, Input, Key};

/// A finger that stays down for longer has changed its mind, and turns nothing.
const MAX_TAP_TIME: Duration = Duration::from_millis(350);
/// A flick goes this far, in units, within this time before the finger lifts.
const FLICK: (i32, Duration) = (44, Duration::from_millis(120));

type Point = (i32, i32);

/// What one finger has done since it came down.
pub(super) struct Stroke {
    /// Each place that it has been, with the time that it got there.
    path: Vec<(Point, Duration)>,
    /// The place from which the next shift and the next row are measured.
    anchor: Point,
    has_moved: bool,
    /// How many pieces had locked as it came down. A stroke steers only that piece.
    locks: u64,
}

fn tap(key: Key) -> [Input; 2] {
    [Input::Press(key), Input::Release(key)]
}

impl Stroke {
    pub fn begin(at: Point, state: &State, now: Duration) -> Self {
        Self { path: vec![(at, now)], anchor: at, has_moved: false, locks: state.locks }
    }

    /// Returns the inputs that a move or a release makes.
    pub fn follow(
        &mut self,
        (phase, at): (PointerPhase, Point),
        state: &State,
        layout: &Layout,
        now: Duration,
    ) -> Vec<Input> {
        let (start, last) = (self.path[0].0, self.path[self.path.len() - 1].0);
        self.path.push((at, now));
        let distance = at.0.abs_diff(start.0).max(at.1.abs_diff(start.1));
        self.has_moved |= distance > layout.scale.px(TAP_SLOP) as u32;
        match phase {
            _ if state.locks != self.locks => Vec::new(),
            PointerPhase::Move => self.drag(last, at, state, layout),
            PointerPhase::Release => self.lift(at, state, layout, now),
            _ => Vec::new(),
        }
    }

    /// Each movement counts along its main direction alone, so that a flick does not shift the piece.
    fn drag(&mut self, from: Point, to: Point, state: &State, layout: &Layout) -> Vec<Input> {
        let (dx, dy) = (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1));
        let (cell, anchor) = (layout.well.width / state.rules.width, &mut self.anchor);
        let steps = |from: &mut i32, to: i32, pitch: i32, most: i32| {
            let steps = (to.saturating_sub(*from) / pitch.max(1)).clamp(-most, most);
            *from += steps * pitch;
            steps
        };
        if dx.unsigned_abs() >= dy.unsigned_abs() {
            anchor.1 = anchor.1.saturating_add(dy);
            let pitch = cell * state.tuning.shift_cells;
            let shifts = steps(&mut anchor.0, to.0, pitch, state.rules.width);
            let key = if shifts < 0 { Key::Left } else { Key::Right };
            tap(key).repeat(shifts.unsigned_abs() as usize)
        } else {
            *anchor = (anchor.0.saturating_add(dx), anchor.1.min(to.1));
            let rows = steps(&mut anchor.1, to.1, cell, state.rules.height);
            vec![Input::Act(Key::Down); rows as usize]
        }
    }

    fn lift(&self, at: Point, state: &State, layout: &Layout, now: Duration) -> Vec<Input> {
        if !self.has_moved {
            let key = if at.0 < layout.well.middle().0 { Key::Ccw } else { Key::Cw };
            let is_tap = now < self.path[0].1 + MAX_TAP_TIME;
            return if is_tap { tap(key).into() } else { Vec::new() };
        }
        let recent = self.path.iter().find(|&&(_, time)| time + FLICK.1 >= now);
        let from = recent.map_or(at, |&(place, _)| place);
        let (across, along) = (at.0.abs_diff(from.0), at.1.abs_diff(from.1));
        let is_flick = along >= layout.scale.px(FLICK.0) as u32 && along / 2 >= across;
        match at.1 > from.1 {
            _ if !is_flick => Vec::new(),
            true if has_use(state, Key::Drop) => tap(Key::Drop).into(),
            true => vec![Input::Act(Key::Down); (state.rules.height + state.rules.hidden) as usize],
            false if has_use(state, Key::Hold) => tap(Key::Hold).into(),
            false => Vec::new(),
        }
    }
}

/// Says which gestures steer a game, if any do.
pub(crate) fn describe(game: &Game) -> Option<String> {
    let hold = if has_use(game.state(), Key::Hold) { ", and up to hold" } else { "" };
    steers(game).then(|| {
        format!("Drag to move. Tap at the left or the right to turn. Flick down to drop{hold}.")
    })
}

/// A game that takes the pointer has the finger for itself.
pub(crate) fn steers(game: &Game) -> bool {
    game.rules().falling && !game.listens_to_pointer()
}
