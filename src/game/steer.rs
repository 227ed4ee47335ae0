//! A piece in the player's hands: keys, auto-repeat, gravity and the lock timer.

use super::{Cue, Event, Falling, Flow, Game, Input, Key, LastMove, Phase, SoftRate, State};
use crate::grid::{Pose, Spin};

/// One row in the 32.32 fixed point that falls are counted in. Summing a float instead would put
/// some whole-tick speeds a tick late.
const ROW: u64 = 1 << 32;

/// More rows than any well has.
const ALL_THE_WAY: i32 = 128;

/// Adds one tick's fall to `progress`, and takes the whole rows out of it.
fn advance(progress: &mut u64, rows_a_tick: f64) -> i32 {
    *progress += (rows_a_tick.min(ALL_THE_WAY.into()) * ROW as f64).ceil() as u64;
    let rows = *progress / ROW;
    *progress %= ROW;
    rows as i32
}

impl Game {
    pub(super) fn obey(&mut self, input: Input) -> Flow {
        let (key, down) = match input {
            Input::Act(key) => return self.act(key).map(drop),
            Input::Press(key) => (key, true),
            Input::Release(key) => (key, false),
        };
        let known = key.index() < Key::STANDARD.len() + self.rules.keys.len();
        if !known || self.state.held.is_down(key) == down {
            return Ok(());
        }
        self.state.held.set(key, down);
        self.notify(Event::Key { key, down })?;
        match key {
            _ if !down => Ok(()),
            Key::Left | Key::Right => self
                .shift_held(key, self.rules.repeat.delay.unwrap_or(self.state.handling.delay_ticks))
                .map(drop),
            Key::Down => self.start_soft_drop(),
            _ => self.act(key).map(drop),
        }
    }

    /// Does what a key does, once, and tells whether the piece moved.
    fn act(&mut self, key: Key) -> Flow<bool> {
        let (Phase::Falling, Some(falling)) = (self.state.phase, self.state.piece) else {
            return Ok(false);
        };
        match key {
            Key::Drop => self.start_drop().map(|()| false),
            Key::Hold => self.hold(falling.piece).map(|()| false),
            _ if self.state.is_out_of_resets() && self.state.is_resting() => Ok(false),
            Key::Left => self.shift(falling, -1),
            Key::Right => self.shift(falling, 1),
            Key::Down => self.step_down(),
            Key::Cw => self.turn(falling, Spin::Cw),
            Key::Ccw => self.turn(falling, Spin::Ccw),
            Key::Flip => self.turn(falling, Spin::Flip),
            Key::Custom(_) => Ok(false),
        }
    }

    fn shift(&mut self, falling: Falling, dx: i32) -> Flow<bool> {
        if !self.state.fits_moved(dx, 0) {
            return Ok(false);
        }
        self.state.steer_to(falling.pose.moved(dx, 0), LastMove::Shift);
        self.state.cues.push(Cue::Shifted);
        self.moved(Event::Move { dx, dy: 0 })
    }

    fn turn(&mut self, Falling { piece, pose, .. }: Falling, spin: Spin) -> Flow<bool> {
        let turned = self.state.geometry(piece).turned(self.state.board.well(), pose, spin);
        // Without this, a piece could climb by its kicks for ever and never be in contact.
        let allowed =
            |(to, _): &(Pose, usize)| to.at.y <= pose.at.y || !self.state.is_out_of_resets();
        let Some((to, kick)) = turned.filter(allowed) else {
            self.state.cues.push(Cue::TurnFailed { piece, pose, spin });
            return Ok(false);
        };
        self.state.steer_to(to, LastMove::Turn { kick });
        self.state.cues.push(Cue::Turned { kick });
        self.moved(Event::Turn { spin, kick })
    }

    fn step_down(&mut self) -> Flow<bool> {
        if self.state.descend(1) == 0 {
            return Ok(false);
        }
        self.state.falling().soft_rows += 1;
        self.moved(Event::Move { dx: 0, dy: -1 })
    }

    fn moved(&mut self, event: Event) -> Flow<bool> {
        self.notify(event)?;
        self.state.fall_if_instant();
        Ok(true)
    }

    /// Shifts for a held key, and sets how long it is until that key next repeats.
    fn shift_held(&mut self, key: Key, next_in: u32) -> Flow<bool> {
        let steering = self.state.phase == Phase::Falling;
        let moved = self.act(key)?;
        let charged = steering && !moved && self.rules.repeat.wall_charge;
        self.state.held.repeat_in[key.index()] = if charged { 0 } else { next_in };
        Ok(moved)
    }

    pub(super) fn auto_repeat(&mut self) -> Flow {
        let Some(key) = self.state.held.sideways() else { return Ok(()) };
        let steering = self.state.phase == Phase::Falling;
        let repeat_in = &mut self.state.held.repeat_in[key.index()];
        if steering || self.rules.repeat.entry_charge {
            *repeat_in = repeat_in.saturating_sub(1);
        }
        if steering && *repeat_in == 0 {
            let period = self.rules.repeat.period.unwrap_or(self.state.handling.period_ticks);
            while self.shift_held(key, period)? && period == 0 {}
        }
        Ok(())
    }

    /// A pack's own rate is kept to the tick. At the player's, even the briefest tap moves a row.
    fn start_soft_drop(&mut self) -> Flow {
        if self.state.phase == Phase::Falling {
            self.state.falling().push = 0;
            if self.rules.soft_drop.rate.is_none() {
                self.act(Key::Down)?;
            }
        }
        Ok(())
    }

    /// In rows a tick.
    fn soft_drop_rate(&self) -> f64 {
        let (speed, tick_rate) = (self.state.pace.speed, self.rules.tick_rate);
        match (self.rules.soft_drop.rate, self.state.handling.soft_drop_factor) {
            (Some(SoftRate::TicksPerRow(ticks)), _) => 1.0 / ticks,
            (Some(SoftRate::Factor(f64::INFINITY)), _) | (None, 0) => f64::INFINITY,
            (Some(SoftRate::Factor(factor)), _) => factor * speed / tick_rate,
            (None, factor) => f64::from(factor) * speed.max(1.0) / tick_rate,
        }
    }

    pub(super) fn apply_gravity(&mut self) -> Flow {
        let gravity = self.state.pace.speed / self.rules.tick_rate;
        let soft = self.state.held.soft_drop;
        let soft_rate = soft.then(|| self.soft_drop_rate()).filter(|&rate| rate > gravity);
        let falling = self.state.falling();
        let mut wanted = advance(&mut falling.fall, gravity);
        if let Some(rate) = soft_rate {
            wanted = wanted.max(advance(&mut falling.push, rate));
            if wanted > 0 {
                falling.fall = 0;
            }
        }

        let lowest = falling.lowest;
        let fallen = self.state.descend(wanted);
        if soft {
            self.state.falling().soft_rows += fallen as u32;
        }
        if !self.state.is_resting() {
            return Ok(());
        }

        let (lock_ticks, out_of_resets) =
            (self.state.pace.lock_ticks, self.state.is_out_of_resets());
        let falling = self.state.falling();
        falling.touched = true;
        falling.rest_ticks = falling.rest_ticks.saturating_add((falling.lowest == lowest).into());
        let expired = lock_ticks.map_or(fallen < wanted, |ticks| falling.rest_ticks >= ticks);
        let pressed_home = soft && self.rules.soft_drop.locks;
        if expired || out_of_resets || pressed_home { self.lock() } else { Ok(()) }
    }

    fn start_drop(&mut self) -> Flow {
        let Some(speed) = self.rules.drop_speed else { return Ok(()) };
        self.state.phase = Phase::Dropping;
        self.state.falling().push = 0;
        self.drop_by(if speed.is_infinite() { ALL_THE_WAY } else { 0 })
    }

    pub(super) fn continue_drop(&mut self) -> Flow {
        let speed = self.rules.drop_speed.unwrap_or(0.0).max(self.state.pace.speed);
        let rows = advance(&mut self.state.falling().push, speed / self.rules.tick_rate);
        self.drop_by(rows)
    }

    fn drop_by(&mut self, rows: i32) -> Flow {
        let fallen = self.state.descend(rows);
        self.state.falling().hard_rows += fallen as u32;
        if self.state.is_resting() { self.lock() } else { Ok(()) }
    }
}

impl State {
    fn falling(&mut self) -> &mut Falling {
        self.piece.as_mut().expect("a piece is in play while one falls or drops")
    }

    /// Whether there is a piece in play that would fit if it were moved.
    #[inline]
    pub(super) fn fits_moved(&self, dx: i32, dy: i32) -> bool {
        self.piece.as_ref().is_some_and(|falling| {
            self.geometry(falling.piece).fits(self.board.well(), falling.pose.moved(dx, dy))
        })
    }

    fn is_resting(&self) -> bool {
        !self.fits_moved(0, -1)
    }

    fn is_out_of_resets(&self) -> bool {
        let most = self.rules.lock_reset;
        most > 0
            && self.pace.lock_ticks.is_some()
            && self.piece.as_ref().is_some_and(|falling| falling.resets_used >= most)
    }

    /// Moves the piece down by up to `rows`, and tells how far it went.
    pub(super) fn descend(&mut self, rows: i32) -> i32 {
        let Some(Falling { piece, pose, .. }) = self.piece.filter(|_| rows > 0) else { return 0 };
        let fallen =
            self.board.well().room_below(self.geometry(piece).mask(pose.facing), pose.at, rows);
        if fallen > 0 {
            self.move_to(pose.moved(0, -fallen), LastMove::Fall);
        }
        fallen
    }

    pub(super) fn fall_if_instant(&mut self) {
        if self.pace.speed.is_infinite() {
            self.descend(ALL_THE_WAY);
        }
    }

    /// A shift or a turn, which spends a lock reset if the piece has touched down or is rising.
    fn steer_to(&mut self, pose: Pose, how: LastMove) {
        let (resting, most) = (self.is_resting(), self.rules.lock_reset);
        let falling = self.falling();
        falling.touched |= resting;
        if (falling.touched || pose.at.y > falling.pose.at.y) && falling.resets_used < most {
            falling.resets_used += 1;
            falling.rest_ticks = 0;
        }
        self.move_to(pose, how);
    }

    fn move_to(&mut self, pose: Pose, how: LastMove) {
        let piece = self.falling().piece;
        let bottom = self.geometry(piece).bottom(pose);
        let falling = self.falling();
        falling.pose = pose;
        falling.last_move = how;
        if bottom < falling.lowest {
            *falling = Falling {
                lowest: bottom,
                touched: false,
                rest_ticks: 0,
                resets_used: 0,
                ..*falling
            };
        }
    }
}
