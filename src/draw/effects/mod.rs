//! Visual effects over the well. They follow the game's cues, and no rule waits for them.

mod banner;
mod bursts;
mod callouts;
mod ending;
mod flashes;
mod slides;
mod squashes;

use std::time::Duration;

use self::bursts::Burst;
use self::callouts::Callouts;
pub(crate) use self::ending::{ENDING, ending_title};
use self::flashes::FlashLimiter;
use self::slides::Slides;
use self::squashes::Squashes;
use super::skin::Skin;
use super::{Canvas, Color, Layout, Palette, Rect, announces_level, best_cheer};
use crate::game::{Block, Cheer, Cue, Kind, Outcome, Phase, Rgb, State, Theme, Tier};
use crate::grid::{Cell, Pose, RowSet};
use crate::replay::RoundResult;

const MAX_BURSTS: usize = 48;
const MAX_FLIGHTS: usize = 8;
const FLIGHT: Duration = Duration::from_millis(480);
const MAX_SPARKING: usize = 64;
/// The height in pixels of the smallest well in which text would be legible.
const MIN_HEIGHT_FOR_TEXT: i32 = 120;

/// The well that effects are drawn over.
#[derive(Clone, Copy)]
pub(super) struct WellView<'a> {
    pub layout: &'a Layout,
    pub palette: &'a Palette,
    pub skin: Skin<'a>,
    /// The "plain looks" setting, which leaves only the essential effects.
    pub is_plain: bool,
    pub is_in_match: bool,
    pub round_result: Option<RoundResult>,
}

impl WellView<'_> {
    /// Returns a cheer's colour: the one `given`, or else its tier's.
    fn color_of(&self, tier: Tier, given: Option<Rgb>) -> Color {
        let palette = self.palette;
        palette.tint(match (given, tier) {
            (Some(color), _) => color.into(),
            (None, Tier::Quiet) => palette.muted_on(palette.well),
            (None, Tier::Good) => palette.text_on(palette.well),
            (None, Tier::Great) => palette.accent_on(palette.well),
            (None, Tier::Grand) => Color::GOLD,
        })
    }
}

#[derive(Default)]
pub(crate) struct Effects {
    /// The "reduced motion" setting, which leaves only the essential effects and holds them still.
    pub calm: bool,
    now: Duration,
    /// Each burst, with its start time.
    bursts: Vec<(Duration, Burst)>,
    /// The attacks that have just arrived: when, from which seat, and how much.
    flights: Vec<(Duration, Option<u8>, u16)>,
    callouts: Callouts,
    slides: Slides,
    squashes: Squashes,
    /// When the ending began, while it is playing.
    ended: Option<Duration>,
    flashes: FlashLimiter,
    /// Whether the latest clear was allowed to flash.
    clear_flashes: bool,
    /// Whether the ending was allowed to flash.
    ending_flashes: bool,
}

impl Effects {
    /// Returns what scripts have said that would still be showing, if any, for a still picture.
    #[cfg(feature = "cli")]
    pub fn of_said(state: &State) -> Option<Self> {
        let time = |ticks: u64| Duration::from_secs_f64(ticks as f64 / state.rules.tick_rate);
        let mut effects = Self { calm: true, ..Self::default() };
        for (tick, text) in &state.notes.said {
            effects.advance(time(*tick));
            effects.callouts.say(effects.now, state, text, false);
        }
        effects.advance(time(state.ticks));
        effects.next_change().map(|_| effects)
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.bursts.retain(|(start, burst)| now < *start + burst.length());
        self.flights.retain(|&(start, ..)| now < start + FLIGHT);
        self.callouts.advance(now);
        self.slides.advance(now);
        self.squashes.advance(now);
        self.ended = self.ended.filter(|&start| now < start + ENDING);
        self.flashes.advance(now, self.calm);
    }

    /// Drops the running effects, as after an undo or a seek.
    pub fn jump_to(&mut self, state: &State) {
        self.bursts.clear();
        self.flights.clear();
        (self.callouts, self.slides, self.squashes) = Default::default();
        (self.ended, self.clear_flashes) = (None, false);
        self.follow_theme(state);
    }

    /// Returns the theme to show, which may lag behind the game's.
    pub(super) fn theme(&self) -> Option<Theme> {
        self.flashes.theme()
    }

    pub(super) fn clear_flashes(&self) -> bool {
        self.clear_flashes && !self.calm
    }

    /// Returns when the picture next changes. A time in the past means that it is animating.
    pub fn next_change(&self) -> Option<Duration> {
        let spans = self.bursts.iter().map(|(start, burst)| (*start, burst.length()));
        let spans = spans.chain(self.ended.map(|start| (start, ENDING)));
        spans
            .chain(self.flights.iter().map(|&(start, ..)| (start, FLIGHT)))
            .map(|(start, length)| if self.calm { start + length } else { start })
            .chain(self.callouts.next_change(self.now, self.calm))
            .chain((!self.slides.is_empty() || !self.squashes.is_empty()).then_some(self.now))
            .chain(self.flashes.next_theme(self.calm))
            .min()
    }

    /// Starts the effects for the latest cues. Call it after each tick and input.
    pub fn follow(&mut self, state: &State) {
        self.follow_theme(state);
        if !self.calm {
            self.slides.follow(state, self.now);
            self.squashes.follow(state, &self.slides, self.now);
        }
        let cheer = best_cheer(state);
        let is_cheered = cheer.is_some();
        let tier = cheer.map_or(Tier::Quiet, |cheer| self.cheer(state, cheer));
        for cue in &state.cues {
            match *cue {
                Cue::TurnFailed { piece, pose, spin } => {
                    let cells = state.geometry(piece).obstacles(state.board.well(), pose, spin);
                    self.bursts.retain(|(_, burst)| !matches!(burst, Burst::Obstacles(_)));
                    let cells: Vec<Cell> = cells.collect();
                    if !cells.is_empty() {
                        self.start(Burst::Obstacles(cells));
                    }
                }
                Cue::Locked { piece, pose, dropped } => self.lock(state, piece, pose, dropped),
                Cue::Clearing { ref blocks, rows, .. } => self.clear(state, blocks, rows, tier),
                Cue::LevelUp if announces_level(state) => {
                    self.callouts.announce_level(self.now, state);
                    self.start(Burst::Flare(Tier::Grand, None));
                }
                Cue::Say(ref text) | Cue::Answered(ref text) => {
                    self.callouts.say(self.now, state, text, is_cheered)
                }
                Cue::Received { from, amount: amount @ 1.. }
                    if self.flights.len() < MAX_FLIGHTS =>
                {
                    self.flights.push((self.now, from, amount));
                }
                Cue::Over => {
                    (self.ended, self.ending_flashes) = (Some(self.now), self.may_flash());
                    match state.outcome {
                        Some(Outcome::Won) => self.start(Burst::Confetti { is_over_well: true }),
                        Some(Outcome::Other(_)) => {}
                        Some(Outcome::Lost) | None => self.start(Burst::Jolt),
                    }
                }
                _ => {}
            }
        }
    }

    fn follow_theme(&mut self, state: &State) {
        self.flashes.want(state.tuning.theme);
        self.flashes.advance(self.now, self.calm);
    }

    fn may_flash(&mut self) -> bool {
        !self.calm && self.flashes.allow(self.now)
    }

    fn start(&mut self, burst: Burst) {
        if self.bursts.len() == MAX_BURSTS {
            self.bursts.remove(0);
        }
        let is_allowed =
            if burst.flashes() { self.may_flash() } else { burst.is_essential() || !self.calm };
        if is_allowed {
            self.bursts.retain(|(_, old)| !burst.replaces(old));
            self.bursts.push((self.now, burst));
        }
    }

    /// Starts a cheer and returns its tier, which is `Quiet` if the flash limit has been reached.
    fn cheer(&mut self, state: &State, cheer: Cheer) -> Tier {
        let tier =
            if cheer.tier < Tier::Great || self.may_flash() { cheer.tier } else { Tier::Quiet };
        if tier >= Tier::Great {
            self.start(Burst::Jolt);
            self.start(Burst::Flare(tier, cheer.color));
        }
        if tier == Tier::Grand {
            self.start(Burst::Confetti { is_over_well: false });
        }
        self.callouts.cheer(self.now, state, cheer, tier >= Tier::Great);
        tier
    }

    fn lock(&mut self, state: &State, piece: usize, pose: Pose, dropped: u32) {
        let piece = &state.rules.pieces[piece];
        if dropped > 1 {
            let mut tops: Vec<(Cell, Color)> = Vec::new();
            for (cell, kind) in piece.blocks(pose) {
                if tops.iter().all(|(top, _)| top.x != cell.x) {
                    tops.push((cell, state.rules.kind(kind).color.into()));
                }
            }
            self.start(Burst::Trail { tops, rows: dropped.min(12) as i32 });
        }
        self.start(Burst::Flash { serial: state.locks as u32 });
    }

    fn clear(&mut self, state: &State, blocks: &[(Cell, Kind)], rows: RowSet, tier: Tier) {
        if matches!(state.phase, Phase::Clearing { .. }) {
            self.clear_flashes = self.may_flash();
        } else {
            self.start(Burst::Wipe { rows, blocks: blocks.to_vec(), tier });
        }
        if tier >= Tier::Great && !rows.is_empty() {
            self.start(Burst::Beam(rows));
        }
        let sparks = blocks.iter().step_by(blocks.len() / MAX_SPARKING + 1);
        let sparks = sparks.map(|&(cell, kind)| (cell, state.rules.kind(kind).color.into()));
        self.start(Burst::Sparks(sparks.collect(), tier));
    }

    /// Returns each burst with its progress, from 0 to 1.
    fn progress(&self) -> impl DoubleEndedIterator<Item = (&Burst, f32)> {
        self.bursts.iter().map(|(start, burst)| {
            (burst, self.now.saturating_sub(*start).div_duration_f32(burst.length()))
        })
    }

    /// Returns each attack in flight: its sender, its amount, and its progress from 0 to 1.
    pub(super) fn flights(&self) -> impl Iterator<Item = (Option<u8>, u16, f32)> {
        self.flights.iter().map(|&(start, from, amount)| {
            let t = self.now.saturating_sub(start).div_duration_f32(FLIGHT);
            (from, amount, if self.calm { 1.0 } else { t })
        })
    }

    /// Returns where to draw the block in `cell`, which may be sliding there or squashed.
    pub(super) fn block_area(&self, view: &WellView<'_>, cell: Cell, block: Block) -> Rect {
        let offset = self.slides.offset(cell, block, self.now);
        let [right, up] = offset.map(|cells| (cells * view.layout.cell as f32) as i32);
        let area = view.layout.cell_area(cell).moved(right, -up);
        if view.is_plain { area } else { self.squashes.applied(area, cell, block, self.now) }
    }

    /// Returns the serial of the piece that flashes as it locks, and the flash's opacity.
    pub(super) fn lock_flash(&self) -> Option<(u32, f32)> {
        self.progress().rev().find_map(|(burst, t)| match *burst {
            Burst::Flash { serial } => Some((serial, 0.6 * (1.0 - t))),
            _ => None,
        })
    }

    /// Returns how far down the well is pushed, in pixels.
    pub(super) fn jolt(&self, layout: &Layout) -> i32 {
        let jolt = self.progress().rfind(|(burst, _)| matches!(burst, Burst::Jolt));
        let depth = layout.scale.px(6).min(layout.cell / 3) as f32;
        jolt.map_or(0, |(_, t)| (depth * (1.0 - t) * (1.0 - t)) as i32)
    }

    /// Returns the colour that the walls light up in, and its strength from 0 to 1.
    pub(super) fn flare(&self, view: &WellView<'_>, state: &State) -> Option<(Color, f32)> {
        if state.phase == Phase::Over {
            let t = if self.ending_flashes { self.ending(view) } else { 1.0 };
            return Some(ending::flare(view, state, t));
        }
        self.progress().rev().filter(|_| !view.is_plain).find_map(|(burst, t)| match *burst {
            // The fade is stepped, so that few frames repaint the walls.
            Burst::Flare(tier, color) => {
                Some((view.color_of(tier, color), ((1.0 - t) * 8.0).ceil() / 8.0))
            }
            _ => None,
        })
    }

    /// Returns the ending's progress, from 0 to 1.
    fn ending(&self, view: &WellView<'_>) -> f32 {
        let moving = self.ended.filter(|_| !self.calm && !view.is_plain);
        moving.map_or(1.0, |start| self.now.saturating_sub(start).div_duration_f32(ENDING))
    }

    fn draw_bursts(&self, canvas: &mut Canvas, view: &WellView<'_>, layer: fn(&Burst) -> bool) {
        for (burst, t) in self.progress().filter(|(burst, _)| layer(burst)) {
            if burst.is_essential() || !view.is_plain {
                burst.draw(canvas, view, if self.calm { 0.0 } else { t });
            }
        }
    }

    pub(super) fn draw_behind(&self, canvas: &mut Canvas, view: &WellView<'_>) {
        self.draw_bursts(canvas, view, Burst::is_behind);
    }

    pub(super) fn draw_over_stack(&self, canvas: &mut Canvas, view: &WellView<'_>, state: &State) {
        if state.phase == Phase::Over {
            ending::draw_sweep(canvas, view, state, self.ending(view));
        }
        self.draw_bursts(canvas, view, |burst| !burst.is_behind() && !burst.is_essential());
        if view.layout.well.height < MIN_HEIGHT_FOR_TEXT {
            return;
        }
        let is_still = self.calm || view.is_plain;
        self.callouts.draw(canvas, view, self.now, is_still);
        if let Some(start) = self.ended {
            let age = (!is_still).then(|| self.now.saturating_sub(start));
            ending::draw_words(canvas, view, state, age, self.ending_flashes);
        }
    }

    pub(super) fn draw_in_front(&self, canvas: &mut Canvas, view: &WellView<'_>) {
        self.draw_bursts(canvas, view, Burst::is_essential);
    }
}
