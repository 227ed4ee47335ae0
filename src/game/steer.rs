//! Acts on inputs, and applies keys to the piece in play.

use super::repeat::SubTicks;
use super::{
    Cue, Falling, Flow, Game, GameEvent, Halt, Input, Key, LastMove, Outcome, Phase, PointerInput,
};
use crate::grid::{Pose, Spin};

impl Game {
    #[inline(always)]
    pub(super) fn handle_input(&mut self, input: Input) -> Flow {
        let (key, down) = match input {
            Input::Receive(amount) => {
                let amount = amount.min(Input::MAX_ATTACK);
                self.state.cues.push(Cue::Received { from: None, amount });
                return self.fire(GameEvent::Receive { amount });
            }
            Input::End { won } => {
                let (outcome, reason) = match won {
                    true => (Outcome::Won, "This well took the round."),
                    false => (Outcome::Lost, "This well did not take the round."),
                };
                self.state.finish(outcome, Some(reason.to_owned()));
                self.state.is_ended_by_round = true;
                return Err(Halt::Finished);
            }
            Input::Choose(card) => return self.answer(card),
            _ if self.state.questions.open().is_some() => return Ok(()),
            Input::Pointer(PointerInput(action)) => return self.handle_pointer(action),
            Input::Act(key) => return self.act(key).map(drop),
            Input::Press(key) | Input::AlreadyDown(key) => (key, true),
            Input::Release(key) => (key, false),
        };
        let known = key.index() < Key::STANDARD.len() + self.rules.keys.len();
        if !known || self.state.held.is_down(key) == down {
            return Ok(());
        }
        self.state.held.set(key, down);
        let is_unreported = matches!(input, Input::AlreadyDown(_));
        if self.state.held.set_unreported(key, is_unreported) || is_unreported {
            return if down { self.handle_already_down(key) } else { Ok(()) };
        }
        let is_same_piece =
            self.fire_and_run_deferred(GameEvent::Key { key, down, is_repeat: false })?;
        if !down {
            return Ok(());
        }
        let delay = self.repeat_delay();
        if self.rules.options_of(key).is_some_and(|options| options.repeats) {
            self.start_key_events(key, delay);
        }
        match key {
            Key::Left | Key::Right if is_same_piece => _ = self.shift_held(key, delay)?,
            Key::Left | Key::Right => self.state.held.repeat_in[key.index()] = delay,
            _ if !is_same_piece => {}
            Key::Down => self.start_soft_drop()?,
            Key::Drop if self.state.ticks < self.state.held.guarded_until => {}
            _ => _ = self.act(key)?,
        }
        Ok(())
    }

    /// Handles a key that was down before the game could receive its press.
    fn handle_already_down(&mut self, key: Key) -> Flow {
        // The first piece enters before any input, so a key that is down at tick 0 acts on it.
        let is_entering = self.state.ticks == 0;
        match key {
            Key::Left | Key::Right => self.state.held.repeat_in[key.index()] = SubTicks::ZERO,
            Key::Down => self.state.held.soft_drop = !self.state.tuning.soft_drop.repress,
            _ if is_entering && self.acts_on_entry(key) => _ = self.act(key)?,
            _ => {}
        }
        Ok(())
    }

    /// Fires an event and runs what it deferred. Returns false if another piece has entered.
    #[inline]
    fn fire_and_run_deferred(&mut self, event: GameEvent) -> Flow<bool> {
        let entries = self.state.entries;
        self.fire(event)?;
        self.run_deferred()?;
        Ok(self.state.entries == entries)
    }

    /// Returns the action that the pack maps `key` to, if any, while a piece is being steered.
    #[inline(always)]
    pub(super) fn action_for(&mut self, key: Key) -> Flow<Option<Key>> {
        if self.state.phase != Phase::Falling || matches!(key, Key::Custom(_)) {
            return Ok(None);
        }
        if !self.interests.action {
            return Ok(Some(key));
        }
        let action = self.ask(|referee, state| referee.action(state, key))?;
        Ok(action.filter(|_| !self.state.deferred.lock))
    }

    /// Performs a key's action once, and returns whether the piece moved.
    pub(super) fn act(&mut self, key: Key) -> Flow<bool> {
        match self.action_for(key)? {
            Some(action) => self.perform(action),
            None => Ok(false),
        }
    }

    fn perform(&mut self, action: Key) -> Flow<bool> {
        let falling = *self.state.falling();
        let is_stuck = self.state.is_out_of_resets() && self.state.is_resting();
        let event = match action {
            Key::Drop => return self.start_drop().map(|()| false),
            Key::Hold => return self.hold(falling.piece).map(|()| false),
            _ if is_stuck => None,
            Key::Down => self.step_down(),
            Key::Left => self.shift(falling, -1),
            Key::Right => self.shift(falling, 1),
            _ => match action.spin() {
                Some(spin) => self.turn(spin)?,
                None => None,
            },
        };
        let Some(event) = event else {
            if action != Key::Down {
                self.fire_and_run_deferred(GameEvent::Blocked { action })?;
            }
            return Ok(false);
        };
        self.fire(event)?;
        if !self.state.deferred.lock {
            self.state.fall_if_instant();
        }
        let entries = self.state.entries;
        self.run_deferred()?;
        Ok(self.state.entries == entries)
    }

    fn shift(&mut self, Falling { piece, pose, .. }: Falling, way: i32) -> Option<GameEvent> {
        let dx = way * self.state.tuning.shift_cells;
        let to = self.state.geometry(piece).shifted(self.state.board.well(), pose, dx)?;
        self.state.steer_to(piece, to, LastMove::Shift);
        self.state.cues.push(Cue::Shifted);
        Some(GameEvent::Move { dx, dy: 0 })
    }

    fn turn(&mut self, spin: Spin) -> Flow<Option<GameEvent>> {
        let turned = self.find_turn(spin)?;
        let Falling { piece, pose, .. } = *self.state.falling();
        // Otherwise a piece could climb by its kicks for ever without resting.
        let allowed =
            |(to, _): &(Pose, usize)| to.at.y <= pose.at.y || !self.state.is_out_of_resets();
        let Some((to, kick)) = turned.filter(allowed) else {
            self.state.cues.push(Cue::TurnFailed { piece, pose, spin });
            return Ok(None);
        };
        self.state.steer_to(piece, to, LastMove::Turn { kick });
        self.state.cues.push(Cue::Turned { kick });
        self.cut_repeat();
        Ok(Some(GameEvent::Turn { spin, kick }))
    }

    /// Returns the pose that a turn would give the piece in play, and the index of its kick.
    pub(super) fn find_turn(&mut self, spin: Spin) -> Flow<Option<(Pose, usize)>> {
        let Falling { piece, pose, .. } = *self.state.falling();
        let has_turn = || self.state.geometry(piece).turn(pose.facing, spin).is_some();
        let found = match self.interests.find_kicks && has_turn() {
            true => self.ask(|referee, state| referee.find_kicks(state, spin))?,
            false => None,
        };
        // The referee may have moved the piece.
        let Falling { piece, pose, .. } = *self.state.falling();
        let (geometry, well) = (self.state.geometry(piece), self.state.board.well());
        Ok(geometry.turned_by(well, pose, spin, found.as_deref()))
    }

    fn step_down(&mut self) -> Option<GameEvent> {
        if self.state.descend(1) == 0 {
            return None;
        }
        self.state.falling().soft_rows += 1;
        Some(GameEvent::Move { dx: 0, dy: -1 })
    }

    /// Starts a soft drop. A pack's own rate is exact to the tick, but at the player's rate even
    /// the briefest tap moves a row.
    fn start_soft_drop(&mut self) -> Flow {
        if self.state.phase != Phase::Falling {
            return Ok(());
        }
        self.state.falling().push = 0;
        match self.action_for(Key::Down)? {
            Some(Key::Down) if self.state.tuning.soft_drop.rate.is_some() => {}
            Some(action) => _ = self.perform(action)?,
            None => {}
        }
        Ok(())
    }
}
