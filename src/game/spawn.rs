//! Bringing pieces into play: dealing, entry, the hold slot and the waits between pieces.

use super::gravity::fall_of;
use super::lock::AfterChain;
use super::{Cue, Edition, Falling, Flow, Game, GameEvent, Key, Phase, Wait};
use crate::grid::{Pose, Spin};

impl Game {
    pub(super) fn begin(&mut self) -> Flow {
        self.fire(GameEvent::Start)?;
        if self.rules.falling {
            self.clear_if_wanted(AfterChain::FirstPiece)
        } else {
            self.refresh()
        }
    }

    pub(super) fn pass_tick(&mut self) -> Flow {
        if let Some(question) = self.state.questions.open() {
            return self.pass_tick_under(question.first_enabled());
        }
        self.state.ticks += 1;
        self.auto_repeat()?;
        if !self.state.held.repeating.is_empty() {
            self.repeat_key_events()?;
        }
        match &mut self.state.phase {
            Phase::Falling => self.apply_gravity()?,
            Phase::Dropping => self.continue_drop()?,
            Phase::Clearing { ticks_left, .. }
            | Phase::Searching { ticks_left }
            | Phase::Entering { ticks_left }
                if *ticks_left > 1 =>
            {
                *ticks_left -= 1
            }
            Phase::Clearing { .. } => {
                self.remove_clear()?;
                self.run_chain()?;
            }
            Phase::Searching { .. } => self.run_chain()?,
            Phase::Entering { .. } => self.enter()?,
            Phase::Idle | Phase::Over => {}
        }
        self.run_deferred()?;
        self.fire(GameEvent::Tick)
    }

    pub(super) fn await_first_piece(&mut self) -> Flow {
        if self.rules.start_ticks > 0 {
            self.state.deferred.deal = true;
            if self.state.is_deal_due() {
                self.fill_queue(0)?;
            }
        }
        self.enter_after(self.rules.start_ticks)
    }

    pub(super) fn await_next_piece(&mut self) -> Flow {
        self.update_level()?;
        let ticks = self.ask(|referee, state| referee.wait(state, Wait::Entry))?;
        self.enter_after(ticks)
    }

    fn enter_after(&mut self, ticks_left: u32) -> Flow {
        self.state.phase = Phase::Entering { ticks_left };
        if ticks_left == 0 { self.enter() } else { Ok(()) }
    }

    /// Fills the previews and `more` places after them, or stops when the pieces run out.
    pub(super) fn fill_queue(&mut self, more: usize) -> Flow {
        while self.state.queue.len() < self.state.tuning.previews + more {
            if self.state.upcoming.is_empty() {
                // The dealer may itself change the queue, so its piece is appended last.
                let dealt = self.ask(|referee, state| referee.next_piece(state))?;
                self.state.upcoming.extend(dealt);
            }
            let Some(piece) = self.state.upcoming.pop_front() else { break };
            self.state.queue.push_back(piece);
        }
        self.state.deferred.deal = false;
        Ok(())
    }

    fn deal(&mut self) -> Flow<Option<usize>> {
        self.fill_queue(1)?;
        Ok(self.state.queue.pop_front())
    }

    pub(super) fn enter(&mut self) -> Flow {
        if self.state.is_entry_held_back() {
            self.state.phase = Phase::Entering { ticks_left: 0 };
            return Ok(());
        }
        if let Some((piece, pose, from_hold)) = self.state.held_back.take() {
            return self.spawn(piece, pose, from_hold);
        }
        let dealt = self.deal()?;
        let Some(mut piece) = dealt.or_else(|| self.state.hold.take()) else {
            return Err(self.lose("The pieces ran out."));
        };
        self.state.hold_used = false;
        if self.acts_on_entry(Key::Hold)
            && let Some(other) = self.swap_with_hold(piece)?
        {
            if self.rules.edition > Edition::First {
                self.fire(GameEvent::Hold { piece })?;
            }
            piece = other;
        }
        self.enter_with(piece, self.state.hold_used)
    }

    /// Returns whether `key` is down, and both the pack and the player let it act on entry.
    pub(super) fn acts_on_entry(&self, key: Key) -> bool {
        let (initial, handling) = (self.state.tuning.initial, &self.state.handling);
        self.state.held.is_down(key)
            && match key {
                Key::Hold => initial.hold && handling.initial_hold,
                _ => initial.turn && handling.initial_turn && key.spin().is_some(),
            }
    }

    pub(super) fn enter_with(&mut self, piece: usize, from_hold: bool) -> Flow {
        if self.state.tuning.soft_drop.repress {
            self.state.held.soft_drop = false;
        }
        let pose = self.entry_pose(piece)?;
        self.spawn(piece, pose, from_hold)
    }

    /// Returns the spawn pose, turned by any turn key that is already held.
    fn entry_pose(&mut self, piece: usize) -> Flow<Pose> {
        let (spawn, initial) = (self.state.geometry(piece).spawn, self.state.tuning.initial);
        for spin in Spin::ALL {
            if !self.acts_on_entry(Key::turning(spin)) {
                continue;
            }
            let turned = if initial.kick {
                self.state.piece = Some(Falling { piece, pose: spawn, ..Falling::default() });
                let turned = self.find_turn(spin)?.map(|(pose, _)| pose);
                turned.filter(|_| self.state.falling().piece == piece)
            } else {
                let turn = self.state.geometry(piece).turn(spawn.facing, spin);
                turn.filter(|turn| self.state.board.well().fits(&turn.needs, spawn.at))
                    .map(|turn| Pose { facing: turn.to, ..spawn })
            };
            if let Some(pose) = turned {
                return Ok(pose);
            }
        }
        Ok(spawn)
    }

    /// Puts `piece` in the hold slot, if it can go there, and returns the piece to play instead.
    fn swap_with_hold(&mut self, piece: usize) -> Flow<Option<usize>> {
        if !self.state.may_hold() {
            return Ok(None);
        }
        let other = match self.state.hold {
            None => self.deal()?,
            held => held,
        };
        if other.is_some() {
            self.state.hold = Some(piece);
            self.state.hold_used = true;
            self.state.cues.push(Cue::Held);
        }
        Ok(other)
    }

    pub(super) fn hold(&mut self, piece: usize) -> Flow {
        if self.state.questions.is_pending() {
            return Ok(());
        }
        let Some(other) = self.swap_with_hold(piece)? else { return Ok(()) };
        self.state.piece = None;
        self.fire(GameEvent::Hold { piece })?;
        self.spawn(other, self.state.geometry(other).spawn, true)
    }

    fn spawn(&mut self, piece: usize, pose: Pose, from_hold: bool) -> Flow {
        if self.state.is_entry_held_back() {
            (self.state.piece, self.state.held_back) = (None, Some((piece, pose, from_hold)));
            return self.enter();
        }
        let given_pose = self.state.given_pose.take();
        let pose = given_pose.unwrap_or(pose);
        let lowest = self.state.geometry(piece).bottom(pose);
        self.state.piece = Some(Falling { piece, pose, lowest, ..Falling::default() });
        self.state.phase = Phase::Falling;
        self.state.entries += 1;
        self.state.deferred.lock = false;
        self.state.cues.push(Cue::Spawned);
        self.cut_repeat();

        self.fire(GameEvent::Spawn { from_hold })?;
        self.refresh()?;
        if self.state.tuning.top_out.spawn && !self.state.fits_moved(0, 0) {
            return Err(self.lose("A new piece had no room."));
        }
        if given_pose.is_none() && !self.state.deferred.lock {
            self.state.descend(self.state.tuning.spawn_drop);
            self.state.fall_if_instant();
        }
        Ok(())
    }

    pub(super) fn refresh(&mut self) -> Flow {
        self.update_level()?;
        self.state.pace = self.ask(|referee, state| referee.pace(state))?;
        self.state.gravity = fall_of(self.state.pace.speed / self.rules.tick_rate);
        self.state.deferred.refresh = false;
        Ok(())
    }

    pub(super) fn update_level(&mut self) -> Flow {
        let level = self.ask(|referee, state| referee.level(state))?.max(self.rules.start_level);
        if level > self.state.level {
            self.state.cues.push(Cue::LevelUp);
        }
        self.state.level = level;
        Ok(())
    }
}
