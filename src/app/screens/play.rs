//! A game in play, and paused.

use super::scores::result_of;
use super::{App, Screen, Ui};
use crate::Controls;
use crate::app::action::Action;
use crate::app::session::{Player, Session};
use crate::draw::{Color, Face, Layout, Scene, draw_overlay};

impl App {
    pub(super) fn draw_playing(&self, ui: &mut Ui<'_>, session: &Session) {
        let (state, settings) = (session.state(), &self.store.settings);
        let best = self.store.scores(&session.contest).first();
        let record = best.map(|best| (best.name.clone(), result_of(best, session.contest.rank)));
        let watching = session.player() == Player::Bot;
        let mut keys = self.bindings().legend(settings, &state.rules, self.hands.device());
        if self.overlay || watching {
            keys.clear();
        }
        let scene = Scene {
            effects: Some(&session.spectacle.effects),
            patterns: settings.color_blind,
            subtitle: &session.mods,
            badge: if watching {
                Some("The bot plays")
            } else {
                (!session.ranked).then_some("Unranked")
            },
            record: record.as_ref(),
            keys: &keys,
            hint: session.hint.map(|hint| (hint.piece, hint.pose)),
            ..Scene::new(state)
        };
        let layout = Layout::new(ui.canvas.area(), ui.scale, state);
        scene.draw(ui.canvas, &layout);
        if self.overlay {
            draw_overlay(
                ui.canvas,
                &layout,
                state,
                &session.game().trace(),
                session.spectacle.kick,
            );
        }
        if self.screen() == Screen::Playing {
            ui.spot(if watching { ui.canvas.area() } else { layout.corner }, Action::Back);
            ui.canvas.rounded(layout.corner, ui.px(7), Color::PANEL);
            for side in [-3, 3] {
                let bar = layout.corner.centered(ui.px(3), ui.px(12)).moved(ui.px(side), 0);
                ui.canvas.fill(bar, Color::MUTED);
            }
        }
    }

    pub(super) fn draw_paused(&self, ui: &mut Ui<'_>, session: &Session) {
        self.draw_playing(ui, session);
        if self.overlay {
            let corner = ui
                .canvas
                .area()
                .inset(ui.px(10), ui.px(10))
                .cut_bottom(ui.px(36))
                .cut_left(ui.px(220));
            return ui.button(corner, "Paused: F4 steps a tick", Action::Back);
        }
        ui.veil(0.62);
        let mut rows = ui.card(240, 288);
        ui.canvas.text(
            "Paused",
            ui.row(&mut rows, 40),
            ui.style(Face::Heavy, 26, Color::TEXT).centered(),
        );
        rows.cut_top(ui.px(6));
        ui.main_button(ui.row(&mut rows, 48), "Resume", Action::Back);
        let again = [("Restart", Action::Play), ("Undo", Action::Undo)];
        ui.buttons(ui.row(&mut rows, 40), &again[..1 + usize::from(session.can_undo())]);
        let settings = [
            ("Settings", Action::Open(Screen::Settings)),
            ("Controls", Action::Open(Screen::Controls)),
        ];
        ui.buttons(ui.row(&mut rows, 40), &settings);
        ui.button(ui.row(&mut rows, 40), "Choose a game", Action::Leave(Screen::Menu));
        ui.button(ui.row(&mut rows, 40), "Leave the game", Action::Leave(Screen::Title));
    }
}
