//! Downward movement: gravity, the soft and hard drops, and the lock timer.

use super::motion::ALL_THE_WAY;
use super::repeat::SubTicks;
use super::{Flow, Game, GameEvent, Key, Phase, SoftRate};

/// One row in 32.32 fixed point, the unit of falls. Summing floats instead would make some speeds
/// of a whole number of ticks per row arrive a tick late.
const ROW: u64 = 1 << 32;

/// Converts a speed in rows per tick to fixed point.
pub(super) fn fall_of(rows_per_tick: f64) -> u64 {
    (rows_per_tick.min(ALL_THE_WAY.into()) * ROW as f64).ceil() as u64
}

/// Adds one tick's fall to `progress`, then removes and returns its whole rows.
fn advance(progress: &mut u64, fall: u64) -> i32 {
    *progress += fall;
    let rows = *progress / ROW;
    *progress %= ROW;
    rows as i32
}

impl Game {
    /// Returns the soft drop's speed in rows per tick.
    fn soft_drop_rate(&self) -> f64 {
        let (speed, tick_rate) = (self.state.pace.speed, self.rules.tick_rate);
        match (self.state.tuning.soft_drop.rate, self.state.handling.soft_drop_factor) {
            (Some(SoftRate::TicksPerRow(ticks)), _) => 1.0 / ticks,
            (Some(SoftRate::Factor(f64::INFINITY)), _) | (None, 0) => f64::INFINITY,
            (Some(SoftRate::Factor(factor)), _) => factor * speed / tick_rate,
            (None, factor) => f64::from(factor) * speed.max(1.0) / tick_rate,
        }
    }

    /// Applies a soft drop for the `period` between two shifts within one tick, so that fast
    /// repeats do not carry a piece over a gap. `earlier` such periods have passed in this tick.
    /// Returns whether the same piece is still in play.
    pub(super) fn soft_drop_between(&mut self, earlier: i32, period: SubTicks) -> Flow<bool> {
        if !self.state.held.soft_drop {
            return Ok(true);
        }
        let rate = self.soft_drop_rate();
        let rows_in = |periods: i32| (rate * period.in_ticks() * f64::from(periods)) as i32;
        let rows = match rate.is_infinite() {
            true => ALL_THE_WAY,
            false => rows_in(earlier + 1) - rows_in(earlier),
        };
        let entries = self.state.entries;
        if rows > 0 && self.action_for(Key::Down)? == Some(Key::Down) {
            let fallen = self.state.descend(rows);
            let falling = self.state.falling();
            falling.soft_rows += fallen as u32;
            falling.early_rows += fallen;
        }
        self.run_deferred()?;
        Ok(self.state.entries == entries)
    }

    pub(super) fn apply_gravity(&mut self) -> Flow {
        let soft = self.state.held.soft_drop && self.action_for(Key::Down)? == Some(Key::Down);
        if self.state.deferred.lock {
            return Ok(());
        }
        let outruns_gravity = |&rate: &f64| rate > self.state.pace.speed / self.rules.tick_rate;
        let soft_rate = soft.then(|| self.soft_drop_rate()).filter(outruns_gravity);
        let gravity = self.state.gravity;
        let falling = self.state.falling();
        let mut wanted = advance(&mut falling.fall, gravity);
        if let Some(soft_rate) = soft_rate {
            wanted = wanted.max(advance(&mut falling.push, fall_of(soft_rate)));
            if wanted > 0 {
                falling.fall = 0;
            }
        }

        let wanted = (wanted - std::mem::take(&mut falling.early_rows)).max(0);
        let lowest = falling.lowest;
        let fallen = self.state.descend(wanted);
        if soft {
            self.state.falling().soft_rows += fallen as u32;
        }
        if !self.has_come_to_rest()? {
            return Ok(());
        }

        let (lock_ticks, out_of_resets) =
            (self.state.pace.lock_ticks, self.state.is_out_of_resets());
        let falling = self.state.falling();
        falling.touched = true;
        falling.rest_ticks = falling.rest_ticks.saturating_add((falling.lowest == lowest).into());
        let expired = lock_ticks.map_or(fallen < wanted, |ticks| falling.rest_ticks >= ticks);
        let soft_locks = soft && self.state.tuning.soft_drop.locks;
        if expired || out_of_resets {
            let guard =
                SubTicks::of_milliseconds(self.state.handling.drop_guard_ms, self.rules.tick_rate);
            self.state.held.guarded_until = self.state.ticks.saturating_add(guard.ticks());
        }
        if expired || out_of_resets || soft_locks { self.lock() } else { Ok(()) }
    }

    pub(super) fn start_drop(&mut self) -> Flow {
        let Some(speed) = self.state.tuning.drop_speed else { return Ok(()) };
        self.state.phase = Phase::Dropping;
        self.state.falling().push = 0;
        self.drop_by(if speed.is_infinite() { ALL_THE_WAY } else { 0 })
    }

    pub(super) fn continue_drop(&mut self) -> Flow {
        let Some(speed) = self.state.tuning.drop_speed else {
            self.state.phase = Phase::Falling;
            return self.apply_gravity();
        };
        let rows_per_tick = speed.max(self.state.pace.speed) / self.rules.tick_rate;
        let rows = advance(&mut self.state.falling().push, fall_of(rows_per_tick));
        self.drop_by(rows)
    }

    fn drop_by(&mut self, rows: i32) -> Flow {
        let fallen = self.state.descend(rows);
        self.state.falling().hard_rows += fallen as u32;
        if !self.has_come_to_rest()? {
            return Ok(());
        }
        self.state.phase = Phase::Falling;
        if self.state.tuning.drop_locks { self.lock() } else { Ok(()) }
    }

    /// Fires `land` if it is due, and returns whether the piece is still resting afterwards.
    #[inline(always)]
    fn has_come_to_rest(&mut self) -> Flow<bool> {
        if self.interests.has(GameEvent::Land) {
            self.fire_landing()?;
        }
        Ok(self.state.is_resting())
    }

    /// Fires `land` if the piece has come to rest since the last check. Returns whether it fired.
    #[inline]
    pub(super) fn fire_landing(&mut self) -> Flow<bool> {
        if !self.interests.has(GameEvent::Land) || !self.state.phase.moves_a_piece() {
            return Ok(false);
        }
        let is_resting = self.state.is_resting();
        let had_landed = std::mem::replace(&mut self.state.falling().has_landed, is_resting);
        if is_resting && !had_landed {
            self.fire(GameEvent::Land)?;
        }
        Ok(is_resting && !had_landed)
    }
}
