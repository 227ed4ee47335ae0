//! What each screen shows. Drawing one changes nothing but its [`Form`](super::ui::Form).

mod error;
mod menu;
mod name;
mod play;
mod replay;
mod results;
mod scores;
mod settings;
mod title;

use super::App;
use super::ui::Ui;

/// One of the app's screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// Where a click or Enter starts a game.
    Title,
    /// The choice of pack, mods, options, size and level.
    Menu,
    /// The high scores for what is chosen.
    Scores,
    /// Sound, looks and handling.
    Settings,
    /// The keys and buttons.
    Controls,
    /// A game in play.
    Playing,
    /// A game that stands still.
    Paused,
    /// A game that has ended.
    Results,
    /// The player's name.
    Name,
    /// The replay viewer.
    Replay,
    /// Why something failed.
    Error,
}

impl App {
    /// Describes the screen to the canvas, which is cheap: it paints nothing.
    pub(super) fn compose(&mut self) {
        let (mut canvas, mut form) =
            (std::mem::take(&mut self.canvas), std::mem::take(self.form()));
        self.draw_screen(&mut Ui::new(&mut canvas, self.scale, &mut form));
        if form.settle() {
            self.draw_screen(&mut Ui::new(&mut canvas, self.scale, &mut form));
        }
        (self.canvas, *self.form()) = (canvas, form);
    }

    fn draw_screen(&self, ui: &mut Ui<'_>) {
        match (self.screen(), &self.session) {
            (Screen::Title, _) => self.draw_title(ui),
            (Screen::Menu, _) => self.draw_menu(ui),
            (Screen::Scores, _) => self.draw_scores(ui),
            (Screen::Settings, _) => self.draw_settings(ui),
            (Screen::Controls, _) => self.draw_controls(ui),
            (Screen::Name, _) => self.draw_name(ui),
            (Screen::Replay, _) => {
                self.viewer.iter().for_each(|viewer| self.draw_replay(ui, viewer))
            }
            (Screen::Error, _) => self.draw_error(ui),
            (Screen::Playing, Some(session)) => self.draw_playing(ui, session),
            (Screen::Paused, Some(session)) => self.draw_paused(ui, session),
            (Screen::Results, Some(session)) => self.draw_results(ui, session),
            (Screen::Playing | Screen::Paused | Screen::Results, None) => {}
        }
        if matches!(self.screen(), Screen::Playing | Screen::Paused | Screen::Results) {
            self.draw_broken_save(ui);
        }
        self.notices.draw(ui);
    }
}
