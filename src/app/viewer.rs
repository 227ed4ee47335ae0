//! A replay being watched.

use std::time::Duration;

use super::action::Nav;
use super::spectacle::Spectacle;
use super::ticker::Ticker;
use crate::game::State;
use crate::{Playback, Replay, Result};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;
const SKIP_SECONDS: f64 = 5.0;
/// A long seek is done in slices of about this many Lua instructions, so that the screen lives.
const SLICE: u64 = 20_000_000;
/// What a step costs besides its Lua, in the same measure.
const STEP_COST: u64 = 100;

pub(super) struct Viewer {
    pub playback: Playback,
    pub spectacle: Spectacle,
    pub paused: bool,
    speed: usize,
    ticker: Ticker,
    goal: Option<Goal>,
}

#[derive(Clone, Copy)]
enum Goal {
    Tick(u64),
    /// Where this many pieces have locked, and the next is in play.
    Piece(u64),
}

impl Goal {
    fn is_reached(self, state: &State) -> bool {
        match self {
            Self::Tick(tick) => state.ticks >= tick,
            Self::Piece(locks) => state.locks >= locks && state.piece.is_some(),
        }
    }
}

impl Viewer {
    pub fn new(replay: Replay, now: Duration) -> Result<Self> {
        let playback = Playback::new(replay)?;
        let ticker = Ticker::new(now, playback.game().rules().tick_rate);
        let spectacle = Spectacle::default();
        Ok(Self { playback, spectacle, paused: false, speed: USUAL_SPEED, ticker, goal: None })
    }

    pub fn state(&self) -> &State {
        self.playback.game().state()
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn length(&self) -> u64 {
        self.playback.replay().result.ticks
    }

    /// Where the replay is, or is on its way to.
    pub fn position(&self) -> u64 {
        match self.goal {
            Some(Goal::Tick(tick)) => tick.min(self.length()),
            _ => self.state().ticks,
        }
    }

    pub fn restart_clock(&mut self, now: Duration) {
        self.ticker = Ticker::new(now, self.state().rules.tick_rate * self.speed());
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        if self.goal.is_some() { Some(now) } else { (!self.paused).then(|| self.ticker.due(1)) }
    }

    pub fn advance(&mut self, now: Duration) -> Result<()> {
        let seeking = self.goal.is_some();
        let mut due = 0;
        while !seeking && !self.paused && self.ticker.take(now) {
            due += 1;
        }
        let goal = self.goal.unwrap_or(Goal::Tick(self.state().ticks + due));
        let mut spent = 0;
        // Inputs may follow the last tick.
        let is_last_tick = |viewer: &Self| due > 0 && viewer.state().ticks == viewer.length();
        while (!goal.is_reached(self.state()) || is_last_tick(self)) && spent < SLICE {
            if !self.playback.step()? {
                (self.paused, self.goal) = (true, None);
                break;
            }
            if !seeking {
                self.spectacle.follow(self.playback.game().state());
            }
            spent += self.playback.game().trace().spent + STEP_COST;
        }
        if seeking {
            self.goal = self.goal.filter(|goal| !goal.is_reached(self.state()));
            self.restart_clock(now);
        }
        Ok(())
    }

    /// Goes to a share of the way through, from 0 to 1.
    pub fn seek_share(&mut self, share: f64, now: Duration) -> Result<()> {
        self.seek(Goal::Tick((share * self.length() as f64).round() as u64), now)
    }

    fn seek(&mut self, goal: Goal, now: Duration) -> Result<()> {
        let is_behind = match goal {
            Goal::Tick(tick) => tick < self.state().ticks || tick == 0,
            Goal::Piece(locks) => locks <= self.state().locks,
        };
        if is_behind {
            self.playback.seek(0)?;
        }
        self.spectacle.effects.clear();
        self.goal = Some(match goal {
            Goal::Tick(tick) if tick >= self.length() && tick > 0 => Goal::Tick(u64::MAX),
            goal => goal,
        });
        self.advance(now)
    }

    pub fn steer(&mut self, nav: Nav, now: Duration) -> Result<()> {
        let (locks, position) = (self.state().locks, self.position());
        let skip = (SKIP_SECONDS * self.state().rules.tick_rate) as u64;
        self.paused |= matches!(nav, Nav::Previous | Nav::Next);
        match nav {
            Nav::Left => self.seek(Goal::Tick(position.saturating_sub(skip)), now)?,
            Nav::Right => self.seek(Goal::Tick(position.saturating_add(skip)), now)?,
            Nav::Previous => self.seek(Goal::Piece(locks.saturating_sub(1)), now)?,
            Nav::Next => self.seek(Goal::Piece(locks + 1), now)?,
            Nav::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Nav::Down => self.speed = self.speed.saturating_sub(1),
            Nav::Confirm if self.paused && self.playback.is_finished() => {
                self.seek(Goal::Tick(0), now)?;
                self.paused = false;
            }
            Nav::Confirm => self.paused = !self.paused,
            Nav::Back => {}
        }
        self.restart_clock(now);
        Ok(())
    }
}
