//! The keys of a replay, lit as they are pressed.

use super::Ui;
use crate::app::input::{Bindings, Control};
use crate::draw::{Face, Rect};
use crate::game::{Rules, State, Step};
use crate::store::Settings;
use crate::{Input, Key, Replay};

/// The shortest time for which a press shows.
const LIT_SECONDS: f64 = 0.08;

/// The keys that a replay uses, with their labels.
pub(crate) struct KeyDisplay(Vec<(Key, String)>);

fn key_of(step: &Step) -> Option<Key> {
    match *step {
        Step::Input(Input::Press(key) | Input::Act(key)) => Some(key),
        _ => None,
    }
}

impl KeyDisplay {
    pub fn new(replay: &Replay, rules: &Rules, settings: &Settings) -> Self {
        let bindings = Bindings::new(settings, Some(rules), false).list.into_iter();
        let labelled = bindings.filter_map(|binding| {
            let Control::Game(key) = binding.control else { return None };
            let label = match key {
                Key::Left => "←".to_owned(),
                Key::Right => "→".to_owned(),
                Key::Down => "↓".to_owned(),
                _ => binding.title,
            };
            replay.inputs.iter().any(|(_, step)| key_of(step) == Some(key)).then_some((key, label))
        });
        Self(labelled.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Draws as many as fit in `row`, for the replay as it stands at `state`.
    pub fn draw<A: Clone + PartialEq>(
        &self,
        ui: &mut Ui<'_, A>,
        row: Rect,
        replay: &Replay,
        state: &State,
    ) {
        let up_to = |tick: u64| replay.inputs.partition_point(|&(it, _)| u64::from(it) < tick);
        let since = state.ticks.saturating_sub((LIT_SECONDS * state.rules.tick_rate) as u64);
        let recent = &replay.inputs[up_to(since)..up_to(state.ticks)];
        let (style, gap) = (ui.style(Face::Bold, 11, ui.colors.muted).centered(), ui.px(3));
        let widths = self.0.iter().map(|(_, label)| ui.canvas.measure(label, style));
        let widths = Vec::from_iter(widths);
        let spare = row.width - widths.iter().sum::<i32>();
        let margin = (spare / widths.len().max(1) as i32).clamp(3 * gap, 7 * gap);
        let whole = widths.iter().map(|width| width + margin).sum::<i32>();
        let mut row = row.centered(whole.min(row.width), row.height);
        for ((key, label), width) in self.0.iter().zip(widths) {
            if width + margin > row.width {
                break;
            }
            let cap = row.cut_left(width + margin).inset(gap / 2, 0);
            let is_lit =
                state.held.is_down(*key) || recent.iter().any(|(_, it)| key_of(it) == Some(*key));
            let (fill, ink) = match is_lit {
                true => (ui.colors.accent, ui.colors.accent.opposite()),
                false => (ui.colors.panel, ui.colors.muted),
            };
            ui.canvas.rounded(cap, ui.px(5), fill);
            ui.canvas.text(label, cap, style.colored(ink));
        }
    }
}
