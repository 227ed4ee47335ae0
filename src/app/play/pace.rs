//! The live statistics beside a game, and its lead over the player's best.

use super::ShownSeat;
use crate::draw::Stat;
use crate::store::{Score, ScoreCategory, ScoreProgress, Settings, milliseconds};
use crate::text::grouped;

/// The best game there was as this one began.
#[derive(Clone)]
pub(crate) struct PersonalBest {
    pub score: Score,
    pub progress: ScoreProgress,
}

/// How far a game is ahead of the best, or below 0 behind.
#[derive(Clone, Copy)]
pub(crate) enum Lead {
    Milliseconds(i64),
    Figure(i64),
}

impl PersonalBest {
    pub fn new(score: &Score, category: &ScoreCategory) -> Self {
        Self { score: score.clone(), progress: ScoreProgress::of(score, category) }
    }

    /// The lead of a game that had `figure` at `time`. A race has none where the best game never got to.
    pub fn lead(&self, category: &ScoreCategory, time: u64, figure: i64) -> Option<Lead> {
        Some(match category.is_race() {
            true => Lead::in_time(time, self.progress.time_to(figure)?),
            false => Lead::Figure(figure.saturating_sub(self.progress.figure_at(time))),
        })
    }
}

impl Lead {
    pub fn in_time(own: u64, best: u64) -> Self {
        Self::Milliseconds((best as i64).saturating_sub(own as i64))
    }

    pub fn is_good(self) -> Option<bool> {
        let (Self::Milliseconds(lead) | Self::Figure(lead)) = self;
        (lead != 0).then_some(lead > 0)
    }

    /// As on a stopwatch, less time is shown with a minus.
    pub fn text(self) -> String {
        match self {
            Self::Milliseconds(lead) => {
                let sign = if lead > 0 { "−" } else { "+" };
                format!("{sign}{:.2}", lead.unsigned_abs() as f64 / 1000.0)
            }
            Self::Figure(lead @ 0..) => format!("+{}", grouped(lead)),
            Self::Figure(lead) => grouped(lead),
        }
    }
}

/// The statistics that the player has chosen to see. Each changes only when a piece locks, so that
/// it can be read.
pub(crate) fn live_stats(
    seat: &ShownSeat,
    best: Option<(&PersonalBest, &ScoreCategory)>,
    settings: &Settings,
) -> Vec<Stat> {
    let (state, counted) = (seat.state(), &seat.observer.stats);
    let time = milliseconds(counted.totals(state).ticks, state.rules.tick_rate);
    let speed = if time == 0 { 0.0 } else { state.locks as f64 * 1000.0 / time as f64 };
    let plain = |label, value| Stat { label, value, is_good: None };
    let of_rows = [
        (settings.shows_speed, plain("PIECES/S", format!("{speed:.2}"))),
        (settings.shows_keys, plain("KEYS/PIECE", format!("{:.2}", counted.keys_per_piece(state)))),
        (settings.shows_finesse, plain("EXTRA KEYS", grouped(counted.totals(state).faults.into()))),
    ];
    let mut stats = Vec::from_iter(of_rows.into_iter().filter(|_| state.rules.counts_rows()));
    if let Some((best, category)) = best {
        let lead = match counted.latest(category.progress_measure(), state) {
            Some((_, 0)) | None if category.is_race() => None,
            Some((since, figure)) if category.is_race() => best.lead(category, since, figure),
            latest => latest.and_then(|(_, figure)| best.lead(category, time, figure)),
        };
        let (value, is_good) = (lead.map_or("–".into(), Lead::text), lead.and_then(Lead::is_good));
        stats.push((settings.shows_pace, Stat { label: "PACE", value, is_good }));
    }
    stats.into_iter().filter(|&(is_shown, _)| is_shown).map(|(_, stat)| stat).collect()
}
