//! Every stored score and replay.

mod card;
mod games;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use self::card::{StoredGameExit, StoredGamePage};
use self::games::{StoredGame, StoredGames};
use crate::app::context::Context;
use crate::app::page::{Next, Page};
use crate::app::ui::{Ui, cycled};
use crate::compact::CompactSort;
use crate::draw::{Face, Rect};
use crate::store::ScoreCategory;
use crate::text::count;

/// How many rows show at first, and how many more each time they are asked for.
const ROWS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    HighScores,
    Kept,
}

const FILTERS: [(Filter, &str); 3] = [
    (Filter::All, "All, newest first"),
    (Filter::HighScores, "High scores"),
    (Filter::Kept, "Kept"),
];

pub(crate) struct LibraryPage {
    pub games: StoredGames,
    /// The one title to show, if not all.
    title: Option<String>,
    /// An index into `FILTERS`.
    filter: usize,
    rows: usize,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Title,
    Filter,
    /// The game in this row.
    Open(usize),
    More,
}

impl LibraryPage {
    pub fn new(chosen: Option<&ScoreCategory>, context: &mut Context) -> Self {
        // A game is listed under its mode's name, which is known only once the card is loaded.
        while !context.shelf().is_loaded() {
            context.load_next_card();
        }
        context.name_records(chosen);
        Self { games: StoredGames::new(context), title: None, filter: 0, rows: ROWS }
    }

    fn shown(&self, context: &Context) -> Vec<&Rc<StoredGame>> {
        let filter = FILTERS[self.filter].0;
        let is_shown = |game: &&Rc<StoredGame>| {
            self.title.as_ref().is_none_or(|title| *title == game.title)
                && match filter {
                    Filter::All => true,
                    Filter::HighScores => game.high_score.is_some(),
                    Filter::Kept => game.is_kept(context),
                }
        };
        let mut shown = Vec::from_iter(self.games.list.iter().filter(is_shown));
        if filter == Filter::HighScores {
            shown.compact_sort_by_key(|&game| (&game.title, game.place(context)));
        }
        shown
    }

    fn step_title(&mut self, step: i64) {
        let titles = self.games.list.iter().map(|game| Some(&game.title)).chain([None]);
        let titles = Vec::from_iter(BTreeSet::from_iter(titles));
        let place = titles.iter().position(|&title| title == self.title.as_ref()).unwrap_or(0);
        self.title = titles[cycled(place, step, titles.len())].cloned();
    }
}

impl Page for LibraryPage {
    type Action = Action;
    /// The game that the player has picked.
    type Exit = Rc<StoredGame>;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let (mut page, shown) = (ui.page("Library", 720), self.shown(context));
        ui.stepper(&mut page, "Mode", self.title.as_deref().unwrap_or("Any"), Action::Title);
        ui.stepper(&mut page, "Show", FILTERS[self.filter].1, Action::Filter);
        let reading = if self.games.unread.is_empty() { "" } else { " so far" };
        ui.caption(&mut page, &(count(shown.len(), "game") + reading).to_uppercase());
        ui.scrolled(page, |ui, rows| {
            for (n, game) in shown.iter().take(self.rows).enumerate() {
                let row = ui.entry(ui.row(rows, 54), Action::Open(n));
                if !ui.seen(row).is_empty() {
                    draw_row(ui, row.inset(0, ui.px(6)), game, context);
                }
            }
            if shown.len() > self.rows {
                ui.button(ui.row(rows, 40), "Show more", Action::More);
            }
            if self.games.list.is_empty() {
                ui.note(rows, "Every game that you play is kept here, with its replay.");
            }
        });
    }

    fn act(&mut self, action: Action, step: i64, context: &mut Context) -> Next<Self::Exit> {
        match action {
            Action::Title => self.step_title(step),
            Action::Filter => self.filter = cycled(self.filter, step, FILTERS.len()),
            Action::More => self.rows += ROWS,
            Action::Open(row) => {
                return self
                    .shown(context)
                    .get(row)
                    .map_or(Next::Stay, |&it| Next::Exit(it.clone()));
            }
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Next<Self::Exit> {
        if !self.games.unread.is_empty() {
            self.games.read_some(context);
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        (!self.games.unread.is_empty()).then(|| context.now())
    }
}

fn draw_row(ui: &mut Ui<'_, Action>, mut row: Rect, game: &StoredGame, context: &Context) {
    let mut top = row.cut_top(ui.px(24));
    let style = ui.style(Face::Figures, 17, ui.colors.text).right().shrinking();
    ui.canvas.text(&game.result, top.cut_right(top.width * 2 / 5), style);
    let star = if game.is_kept(context) { " ★" } else { "" };
    ui.canvas.text(&format!("{}{star}", game.title), top, ui.style(Face::Bold, 15, ui.colors.text));

    let small = ui.style(Face::Regular, 12, ui.colors.muted);
    if let Some(place) = game.place(context) {
        let (text, color) = match place {
            0 => ("Best".to_owned(), ui.colors.gold),
            _ => (format!("No. {}", place + 1), ui.colors.muted),
        };
        ui.canvas.text(&text, row.cut_right(ui.px(48)), small.colored(color).right());
    }
    ui.canvas.text(&format!("{} · {}", game.date(), game.details), row, small);
}
