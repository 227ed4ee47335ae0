//! One stored game, and what can be done with it.

use std::rc::Rc;

use super::games::StoredGame;
use crate::app::context::Context;
use crate::app::event::Request;
use crate::app::page::{Next, Page};
use crate::app::ui::Ui;
use crate::draw::Face;

pub(crate) struct StoredGamePage {
    game: Rc<StoredGame>,
    /// Whether the page is asking if the game is really to be deleted.
    is_asking: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Watch,
    Review,
    Keep,
    Export,
    AskToDelete,
    Delete,
    Back,
}

pub(crate) enum StoredGameExit {
    /// With the replay's file.
    Watch(String),
    Review(String),
    Deleted(Rc<StoredGame>),
}

impl StoredGamePage {
    pub fn new(game: Rc<StoredGame>) -> Self {
        Self { game, is_asking: false }
    }

    fn export(&self, file: &str, context: &mut Context) {
        let exported =
            context.store.export(file, &format!("{} {}", self.game.title, self.game.result));
        if let Some((place, folder)) = context.check(exported) {
            context.notify(format!("Saved {place}"));
            folder.into_iter().for_each(|folder| context.request(Request::OpenFolder(folder)));
        }
    }

    fn delete(&self, context: &mut Context) -> Next<StoredGameExit> {
        let score = self.game.high_score.as_ref().map(|(category, score)| (category, score));
        let deleted = context.store.delete(self.game.file.as_deref(), score);
        context
            .check(deleted)
            .map_or(Next::Back, |()| Next::Exit(StoredGameExit::Deleted(Rc::clone(&self.game))))
    }
}

impl Page for StoredGamePage {
    type Action = Action;
    type Exit = StoredGameExit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let (game, mut rows) = (&self.game, ui.card(360, 270));
        let centered = |ui: &Ui<'_, Action>, face, size, color| {
            ui.style(face, size, color).centered().shrinking()
        };
        ui.canvas.text(
            &game.title,
            rows.cut_top(ui.px(34)),
            centered(ui, Face::Heavy, 24, ui.colors.text),
        );
        ui.canvas.text(
            &game.result,
            rows.cut_top(ui.px(56)),
            centered(ui, Face::Figures, 40, ui.colors.accent),
        );
        let small = centered(ui, Face::Regular, 14, ui.colors.muted);
        ui.canvas.text(&game.date(), rows.cut_top(ui.px(22)), small);

        let (last, mut buttons) = (rows.cut_bottom(ui.px(40)), rows.cut_bottom(ui.px(54)));
        ui.canvas.paragraph(&game.details, &mut rows, small);
        if self.is_asking {
            let question = match game.high_score {
                Some(_) => "Delete this high score and its replay for good?",
                None => "Delete this replay for good?",
            };
            ui.canvas.text(question, buttons, centered(ui, Face::Bold, 14, ui.colors.danger));
            return ui.buttons(last, &[("No", Action::Back), ("Yes, delete", Action::Delete)]);
        }
        let mut others = vec![("Delete", Action::AskToDelete), ("Close", Action::Back)];
        if game.file.is_some() {
            let row = ui.row(&mut buttons, 48);
            ui.main_button(row.column(0, 2, ui.px(6)), "Watch", Action::Watch);
            ui.button(row.column(1, 2, ui.px(6)), "Review", Action::Review);
            let keep = if game.is_kept(context) { "Kept ★" } else { "Keep" };
            others.splice(..0, [(keep, Action::Keep), ("Export", Action::Export)]);
        }
        ui.buttons(last, &others);
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Self::Exit> {
        match (action, &self.game.file) {
            (Action::Watch, Some(file)) => return Next::Exit(StoredGameExit::Watch(file.clone())),
            (Action::Review, Some(file)) => {
                return Next::Exit(StoredGameExit::Review(file.clone()));
            }
            (Action::Keep, Some(file)) => {
                let kept = &mut context.store.settings.kept;
                if !kept.remove(file) {
                    kept.insert(file.clone());
                }
                context.save();
            }
            (Action::Export, Some(file)) => self.export(file, context),
            (Action::AskToDelete, _) => self.is_asking = true,
            (Action::Delete, _) => return self.delete(context),
            _ => return Next::Back,
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Next<Self::Exit> {
        self.game.file.iter().for_each(|file| _ = context.store.prefetch_replay(file));
        Next::Stay
    }
}
