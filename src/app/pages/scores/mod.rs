//! A mode's page: its progress over time, and its high scores.

mod graph;
mod progress;
mod row;

use std::rc::Rc;
use std::time::Duration;

use self::progress::Progress;
use self::row::ScoreRow;
use crate::app::context::Context;
use crate::app::input::PageEvent;
use crate::app::page::{Next, Page};
use crate::app::selection::Loaded;
use crate::app::ui::{Ui, cycled};
use crate::draw::{Face, Rect};
use crate::store::{GameRecord, Measure, Score, ScoreCategory, ScoreTable};

pub(crate) struct ScoresPage {
    /// The chosen game, if it loads.
    pub loaded: Option<Rc<Loaded>>,
    /// The game that has just ended. With none, the table is the chosen game's.
    game: Option<(ScoreCategory, GameRecord)>,
    /// The table that the player has stepped to, in place of either.
    other: Option<ScoreCategory>,
    progress: Progress,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Play,
    Table,
    /// The score at this index among all that are listed.
    Watch(usize),
}

pub(crate) enum Exit {
    Play,
    /// With the file of the score's replay, if it has one.
    Watch(Option<String>),
}

impl ScoresPage {
    pub fn new(loaded: Option<&Rc<Loaded>>, game: Option<(ScoreCategory, GameRecord)>) -> Self {
        Self { loaded: loaded.cloned(), game, other: None, progress: Progress::default() }
    }

    fn category(&self) -> Option<&ScoreCategory> {
        self.other.as_ref().or(self.first_category())
    }

    /// The page's first table, and then every other with games that is not under earlier rules.
    fn categories<'a>(&'a self, context: &'a Context) -> Vec<&'a ScoreCategory> {
        let (first, tables) = (self.first_category(), context.store.tables());
        let scored = tables.iter().filter(|it| !it.scores.is_empty()).map(|it| &it.category);
        let unscored = self.progress.categories().filter(|it| context.store.scores(it).is_empty());
        let stored = Vec::from_iter(scored.chain(unscored));
        let stored = || stored.iter().copied();
        let is_listed = |category: &&ScoreCategory| {
            !first.is_some_and(|first| first.shares_table_with(category))
                && !stored().chain(first).any(|later| category.is_earlier_form_of(later))
        };
        first.into_iter().chain(stored().filter(is_listed)).collect()
    }

    fn step_table(&mut self, step: i64, context: &Context) {
        let (all, shown) = (self.categories(context), self.category());
        let place =
            all.iter().position(|it| shown.is_some_and(|shown| it.shares_table_with(shown)));
        let next = all.get(cycled(place.unwrap_or(0), step, all.len().max(1))).copied();
        self.other = next.filter(|&next| Some(next) != self.first_category()).cloned();
    }

    /// The chosen game, while the table that shows is its own.
    fn shown_game(&self) -> Option<&Loaded> {
        self.loaded.as_deref().filter(|_| self.other.is_none())
    }

    fn first_category(&self) -> Option<&ScoreCategory> {
        let chosen = self.loaded.as_ref().map(|loaded| &loaded.category);
        self.game.as_ref().map(|(category, _)| category).or(chosen)
    }

    fn scores<'a>(&'a self, context: &'a Context) -> &'a [Score] {
        self.category().map_or(&[], |category| context.store.scores(category))
    }

    fn listed<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = &'a Score> {
        self.scores(context).iter().chain(self.earlier(context).flat_map(|table| &table.scores))
    }

    /// The tables of the same game under earlier rules, the latest first.
    fn earlier<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = &'a ScoreTable> {
        let category = self.category();
        context.store.tables().iter().rev().filter(move |table| {
            category.is_some_and(|category| table.category.is_earlier_form_of(category))
        })
    }
}

impl Page for ScoresPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        if let Some(loaded) = &self.loaded {
            ui.backdrop(&loaded.rules.tuning.theme, &context.store.settings);
        }
        let mut page = ui.page("High scores", 1100);
        let has_others = self.categories(context).len() > 1;
        let row = has_others.then(|| ui.row(&mut page, 38));
        self.draw_mode(ui, page, context);
        if let Some((mut row, category)) = row.zip(self.category()) {
            ui.stepper(&mut row, "Mode", context.shelf().title_of(category), Action::Table);
        }
    }

    fn act(&mut self, action: Action, step: i64, context: &mut Context) -> Next<Self::Exit> {
        let index = match action {
            Action::Play => return Next::Exit(Exit::Play),
            Action::Table => {
                self.step_table(step, context);
                return Next::Stay;
            }
            Action::Watch(index) => index,
        };
        let chosen = self.listed(context).nth(index);
        chosen.map_or(Next::Stay, |score| Next::Exit(Exit::Watch(score.replay.clone())))
    }

    fn advance(&mut self, context: &mut Context) -> Next<Self::Exit> {
        let files = self.listed(context).filter_map(|score| score.replay.as_ref());
        files.for_each(|file| _ = context.store.prefetch_replay(file));
        self.progress.advance(context);
        Next::Stay
    }

    fn next_wake(&self, _: &Context) -> Option<Duration> {
        self.progress.next_wake()
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Self::Exit> {
        if let PageEvent::Shown = event {
            context.name_records(self.loaded.as_ref().map(|loaded| &loaded.category));
            context.store.check_fill();
        }
        Next::Stay
    }
}

impl ScoresPage {
    fn draw_mode(&self, ui: &mut Ui<'_, Action>, mut page: Rect, context: &Context) {
        let Some(category) = self.category() else {
            return draw_no_scores(ui, &mut page.centered(page.width, ui.px(200)));
        };
        let (width, height, start_level) = category.well_and_level();
        let title = context.shelf().title_of(category);
        let offered = self.shown_game().into_iter().flat_map(|loaded| &loaded.options);
        let unusual = offered.filter(|option| option.value != option.default);
        let options: String = unusual
            .map(|option| format!(" · {}: {}", option.label, option.value.in_words()))
            .collect();
        let text = format!("{title} · {width}×{height} · from level {start_level}{options}");
        ui.canvas.paragraph(&text, &mut page, ui.style(Face::Regular, 14, ui.colors.muted));
        page.cut_top(ui.px(10));

        ui.scrolled(page, |ui, rows| {
            if ui.is_narrow() {
                self.progress.draw(ui, rows, page.height * 2 / 3, category, context);
                return self.draw_table(ui, rows, category, context);
            }
            let mut left = rows.cut_left((rows.width * 13 / 25).min(rows.width - ui.px(360)));
            rows.cut_left(ui.px(14));
            self.progress.draw(ui, &mut left, page.height, category, context);
            self.draw_table(ui, rows, category, context);
            rows.cut_top((left.y - rows.y).max(0));
        });
    }

    fn draw_table(
        &self,
        ui: &mut Ui<'_, Action>,
        rows: &mut Rect,
        category: &ScoreCategory,
        context: &Context,
    ) {
        let (scores, earlier) = (self.scores(context), Vec::from_iter(self.earlier(context)));
        if scores.is_empty() && earlier.is_empty() {
            return draw_no_scores(ui, rows);
        }
        let latest = self.game.as_ref().and_then(|(_, record)| record.score());
        let counts_rows = self.shown_game().is_none_or(|loaded| loaded.rules.counts_rows());
        let count = if counts_rows { Measure::Lines } else { Measure::Pieces };
        let mut listed = 0;
        let mut draw_rows =
            |ui: &mut Ui<'_, Action>, rows: &mut Rect, category, scores: &[Score]| {
                for (place, score) in scores.iter().enumerate() {
                    let is_latest = latest.as_ref() == Some(score);
                    let row = ScoreRow { category, score, place, is_latest, count };
                    row.draw(ui, rows, Action::Watch(listed));
                    listed += 1;
                }
            };
        draw_rows(ui, rows, category, scores);
        if scores.is_empty() {
            let mut row = ui.row(rows, 46);
            ui.main_button(row.cut_right(ui.px(96)), "Play", Action::Play);
            row.cut_right(ui.px(8));
            let style = ui.style(Face::Regular, 15, ui.colors.muted).shrinking();
            ui.canvas.text("No scores under today's rules yet.", row, style);
        }
        for table in earlier {
            rows.cut_top(ui.px(10));
            let revised = table.category.revised_in(category).join(" · ").to_uppercase();
            ui.caption(rows, &format!("EARLIER RULES · {revised}"));
            for name in table.category.switched_on_in(category) {
                let mut offered = self.loaded.iter().flat_map(|loaded| &loaded.options);
                let label = offered.find(|it| it.name == name).map_or(name, |it| &it.label);
                ui.note(rows, &format!("Played with “{label}” off."));
                rows.cut_top(ui.px(4));
            }
            draw_rows(ui, rows, &table.category, &table.scores);
        }
        let hint = ui.style(Face::Regular, 13, ui.colors.muted).centered();
        ui.canvas.text("Choose a score to watch its replay", ui.row(rows, 24), hint);
    }
}

fn draw_no_scores(ui: &mut Ui<'_, Action>, rows: &mut Rect) {
    let style = ui.style(Face::Regular, 16, ui.colors.muted).centered().shrinking();
    ui.canvas.text("Nobody has set a score here yet.", ui.row(rows, 50), style);
    ui.main_button(ui.row(rows, 48).centered(ui.px(200), ui.px(48)), "Play", Action::Play);
}
