//! The replay viewer.

use super::error::draw_problem;
use super::{App, Ui};
use crate::app::action::{Action, Nav};
use crate::app::selection::mod_names;
use crate::app::viewer::Viewer;
use crate::draw::{Color, Face, Layout, Rect, Scene, capitalized, draw_overlay};
use crate::text::clock;

const KEYS: [(&str, &str, &str); 5] = [
    ("Play or pause", "Space", "A"),
    ("Seek", "← →", "← →"),
    ("Speed", "↑ ↓", "↑ ↓"),
    ("Step a piece", ", .", "LB RB"),
    ("Leave", "Esc", "B"),
];

impl App {
    pub(super) fn draw_replay(&self, ui: &mut Ui<'_>, viewer: &Viewer) {
        let mut area = ui.canvas.area();
        let bar = area.cut_bottom(ui.px(76));
        let (state, game, replay) =
            (viewer.state(), viewer.playback.game(), viewer.playback.replay());
        let keys = KEYS.map(|(title, key, button)| {
            let labels = if self.hands.on_gamepad { button } else { key };
            (title.to_owned(), labels.split(' ').map(String::from).collect())
        });
        let outcome =
            state.outcome.as_ref().map(|outcome| format!("Replay: {}", capitalized(outcome)));
        let scene = Scene {
            effects: Some(&viewer.spectacle.effects),
            patterns: self.store.settings.color_blind,
            subtitle: &mod_names(&replay.bundle.script_names()),
            badge: Some(outcome.as_deref().unwrap_or("Replay")),
            keys: if self.overlay { &[] } else { &keys },
            ..Scene::new(state)
        };
        let layout = Layout::new(area, ui.scale, state);
        scene.draw(ui.canvas, &layout);
        if self.overlay {
            draw_overlay(ui.canvas, &layout, state, &game.trace(), viewer.spectacle.kick);
        }
        if let Some(fault) = game.fault() {
            draw_problem(ui, area, "THE GAME ENDED IN A SCRIPT ERROR", &fault.problems()[0]);
        }

        let mut bar = bar.inset(ui.px(14), 0);
        bar = bar.centered(bar.width.min(ui.px(640)), bar.height);
        draw_timeline(ui, bar.cut_top(ui.px(26)), viewer);
        draw_buttons(ui, bar.cut_top(ui.px(38)).moved(0, ui.px(2)), viewer);
    }
}

fn draw_timeline(ui: &mut Ui<'_>, mut row: Rect, viewer: &Viewer) {
    let time = |ticks: u64| clock(ticks as f64 / viewer.state().rules.tick_rate);
    let style = ui.style(Face::Figures, 12, Color::MUTED).shrinking();
    ui.canvas.text(&time(viewer.position()), row.cut_left(ui.px(48)), style);
    ui.canvas.text(&time(viewer.length()), row.cut_right(ui.px(48)), style.right());
    ui.spot(row, Action::Seek);

    let track = row.centered(row.width, ui.px(6));
    let share = viewer.position() as f64 / viewer.length().max(1) as f64;
    let played = Rect { width: (share * f64::from(track.width)) as i32, ..track };
    ui.canvas.rounded(track, track.height, Color::RAISED);
    ui.canvas.rounded(played, track.height, Color::ACCENT);
    let knob = Rect { x: played.right(), width: 0, ..track }.centered(ui.px(14), ui.px(14));
    ui.canvas.rounded(knob, knob.height, Color::TEXT);
}

fn draw_buttons(ui: &mut Ui<'_>, row: Rect, viewer: &Viewer) {
    let cell = |n| row.column(n, 6, ui.px(4));
    let [back, previous, play, next, mut slower, mut faster] = [0, 1, 2, 3, 4, 5].map(cell);
    let (slower, faster) =
        (slower.cut_left(slower.width * 3 / 5), faster.cut_right(faster.width * 3 / 5));
    ui.pointer_button(back, "‹ Back", Action::Back);
    for (area, label, nav) in [
        (previous, "‹ Piece", Nav::Previous),
        (play, if viewer.paused { "Play" } else { "Pause" }, Nav::Confirm),
        (next, "Piece ›", Nav::Next),
        (slower, "−", Nav::Down),
        (faster, "+", Nav::Up),
    ] {
        ui.pointer_button(area, label, Action::Steer(nav));
    }
    let between = Rect::new(slower.right(), row.y, faster.x - slower.right(), row.height);
    let style = ui.style(Face::Figures, 14, Color::TEXT).centered().shrinking();
    ui.canvas.text(&format!("{}×", viewer.speed()), between, style);
}
