//! The title, with the bot playing behind it.

use super::{App, Screen, Ui};
use crate::app::Demo;
use crate::app::action::Action;
use crate::draw::{Color, Face, Layout, Portraits, Rect, Scene, Tile};
use crate::grid::Picture;

/// Each letter's blocks are marked with its place in `LOGO_COLORS`.
const LOGO: &str = "
    0...1.1..2..3...3.4.5..5..6.
    0...1.1.2.2.33.33.4.55.5.6.6
    0...1.1.222.3.3.3.4.5.55.6.6
    0...1.1.2.2.3...3.4.5..5.6.6
    000.111.2.2.3...3.4.5..5..6.";
const LOGO_COLORS: [u32; 7] =
    [0xf04a54, 0xf8902c, 0xf8d438, 0x4cd05c, 0x2ccfe8, 0x3f6ff0, 0xa65cf0];

impl App {
    pub(super) fn draw_title(&self, ui: &mut Ui<'_>) {
        let frame = ui.canvas.area();
        ui.spot(frame, Action::Play);
        let mut front = frame.inset(ui.px(16), ui.px(12));
        if ui.is_narrow() {
            self.draw_demo(ui, front);
            ui.veil(0.8);
        } else {
            front = front.centered(front.width.min(ui.px(780)), front.height);
            self.draw_demo(ui, front.cut_right(front.width * 42 / 100).inset(ui.px(8), ui.px(34)));
            front.cut_right(ui.px(40));
        }

        let column = front.centered(front.width.min(ui.px(364)), front.height);
        let play = column.centered(column.width.min(ui.px(300)), ui.px(54));
        self.draw_heading(ui, Rect::new(column.x, column.y, column.width, play.y - column.y));
        ui.main_button(play, "Play", Action::Play);
        let below = Rect::new(
            play.x,
            play.bottom() + ui.px(12),
            play.width,
            column.bottom() - play.bottom(),
        );
        self.draw_title_buttons(ui, below);
    }

    fn draw_demo(&self, ui: &mut Ui<'_>, area: Rect) {
        let patterns = self.store.settings.color_blind;
        match (&self.demo, self.selection.sound()) {
            (Demo::Running(demo), _) => {
                let effects = Some(&demo.spectacle.effects).filter(|_| !ui.is_narrow());
                let scene = Scene { effects, patterns, ..Scene::new(demo.state()) };
                scene.draw_well(ui.canvas, &Layout::bare(area, ui.scale, demo.state()));
            }
            (Demo::Wanted, _) if !self.store.settings.reduced_motion => {}
            (_, Some(loaded)) => {
                Portraits::new(&loaded.rules, patterns).draw_all(ui.canvas, area, ui.scale.px(26));
            }
            _ => {}
        }
    }

    fn draw_heading(&self, ui: &mut Ui<'_>, mut area: Rect) {
        area.cut_bottom(ui.px(12));
        let chosen = self.selection.sound().map_or_else(
            || format!("{} does not load", self.selection.choice.pack),
            |loaded| format!("{} {}", loaded.rules.name, loaded.mods).trim_end().to_owned(),
        );
        ui.canvas.text(
            &chosen,
            area.cut_bottom(ui.px(24)),
            ui.style(Face::Bold, 16, Color::TEXT).centered(),
        );
        area.cut_bottom((area.height / 6).min(ui.px(48)));
        let motto = ui.style(Face::Regular, 15, Color::MUTED).centered().shrinking();
        ui.canvas.text("Falling blocks, by your rules", area.cut_bottom(ui.px(40)), motto);

        let logo = Picture::new(LOGO);
        let (columns, rows) = (logo.width() as i32, logo.height() as i32);
        let cell = (area.width / columns).min(area.height / rows).max(1);
        let area = area.cut_bottom(rows * cell).centered(columns * cell, rows * cell);
        for (at, mark) in logo.blocks() {
            let color = Color::hex(LOGO_COLORS[mark as usize - '0' as usize]);
            let square =
                Rect::new(area.x + at.x * cell, area.bottom() - (at.y + 1) * cell, cell, cell);
            ui.canvas.tile(square, Tile::plain(color));
        }
    }

    fn draw_title_buttons(&self, ui: &mut Ui<'_>, mut rows: Rect) {
        let others = [
            ("High scores", Action::Open(Screen::Scores)),
            ("Settings", Action::Open(Screen::Settings)),
        ];
        ui.button(ui.row(&mut rows, 42), "Choose a game", Action::Open(Screen::Menu));
        ui.buttons(ui.row(&mut rows, 42), &others);
        if self.can_quit {
            ui.button(ui.row(&mut rows, 42), "Quit", Action::Quit);
        }
        let hint = if self.hands.on_gamepad {
            "Press Start to play"
        } else {
            "Click or press Enter to play"
        };
        ui.canvas.text(
            hint,
            rows.cut_top(ui.px(40)),
            ui.style(Face::Regular, 13, Color::MUTED).centered(),
        );
    }
}
