//! The high scores, a table at a time.

use std::rc::Rc;

use crate::app::context::Context;
use crate::app::input::PageEvent;
use crate::app::page::{Next, Page};
use crate::app::selection::Loaded;
use crate::app::ui::{Ui, cycled, phrase, result_of};
use crate::draw::{Face, Rect};
use crate::store::{GameRecord, Measure, Score, ScoreCategory, ScoreTable};

pub(crate) struct ScoresPage {
    /// The chosen game, if it loads.
    pub loaded: Option<Rc<Loaded>>,
    /// The game that has just ended. With none, the table is the chosen game's.
    game: Option<(ScoreCategory, GameRecord)>,
    /// The table that the player has stepped to, in place of either.
    other: Option<ScoreCategory>,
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
        Self { loaded: loaded.cloned(), game, other: None }
    }

    fn category(&self) -> Option<&ScoreCategory> {
        self.other.as_ref().or(self.first_category())
    }

    /// The page's first table, and then every other with scores that is not under earlier rules.
    fn categories<'a>(&'a self, context: &'a Context) -> Vec<&'a ScoreCategory> {
        let (first, tables) = (self.first_category(), context.store.tables());
        let stored = || tables.iter().filter(|it| !it.scores.is_empty()).map(|it| &it.category);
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
        let mut page = ui.page("High scores", 720);
        let has_others = self.categories(context).len() > 1;
        let row = has_others.then(|| ui.row(&mut page, 38));
        self.draw_table(ui, page, context);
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
        Next::Stay
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Self::Exit> {
        if let PageEvent::Shown = event {
            context.name_records(self.loaded.as_ref().map(|loaded| &loaded.category));
        }
        Next::Stay
    }
}

impl ScoresPage {
    fn draw_table(&self, ui: &mut Ui<'_, Action>, mut page: Rect, context: &Context) {
        let (scores, category) = (self.scores(context), self.category());
        if let Some(category) = category {
            let (width, height, start_level) = category.well_and_level();
            let title = context.shelf().title_of(category);
            let offered = self.shown_game().into_iter().flat_map(|loaded| &loaded.options);
            let unusual = offered.filter(|option| option.value != option.default);
            let options: String = unusual
                .map(|option| format!(" · {}: {}", option.label, option.value.in_words()))
                .collect();
            let text = format!("{title} · {width}×{height} · from level {start_level}{options}");
            ui.canvas.paragraph(&text, &mut page, ui.style(Face::Regular, 14, ui.colors.muted));
            page.cut_top(ui.px(16));
        }
        let earlier = Vec::from_iter(self.earlier(context));
        let Some(category) = category.filter(|_| !scores.is_empty() || !earlier.is_empty()) else {
            let mut rows = page.centered(page.width, ui.px(200));
            let style = ui.style(Face::Regular, 16, ui.colors.muted).centered().shrinking();
            ui.canvas.text("Nobody has set a score here yet.", ui.row(&mut rows, 50), style);
            return ui.main_button(
                ui.row(&mut rows, 48).centered(ui.px(200), ui.px(48)),
                "Play",
                Action::Play,
            );
        };

        let hint = ui.style(Face::Regular, 13, ui.colors.muted).centered();
        ui.canvas.text("Choose a score to watch its replay", page.cut_bottom(ui.px(30)), hint);
        let latest = self.game.as_ref().and_then(|(_, record)| record.score());
        let counts_rows = self.shown_game().is_none_or(|loaded| loaded.rules.counts_rows());
        let count = if counts_rows { Measure::Lines } else { Measure::Pieces };
        ui.scrolled(page, |ui, rows| {
            let mut listed = 0;
            let mut draw_table =
                |ui: &mut Ui<'_, Action>, rows: &mut Rect, category, scores: &[Score]| {
                    for (place, score) in scores.iter().enumerate() {
                        let is_latest = latest.as_ref() == Some(score);
                        ScoreRow { category, score, place, is_latest, count }.draw(
                            ui,
                            rows,
                            Action::Watch(listed),
                        );
                        listed += 1;
                    }
                };
            draw_table(ui, rows, category, scores);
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
                draw_table(ui, rows, &table.category, &table.scores);
            }
        });
    }
}

struct ScoreRow<'a> {
    category: &'a ScoreCategory,
    score: &'a Score,
    place: usize,
    /// Whether the score is that of the game that has just ended.
    is_latest: bool,
    /// What to count beside the time: lines, unless the pack has no figure for them.
    count: Measure<'static>,
}

impl ScoreRow<'_> {
    fn draw(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, action: Action) {
        let (details, style) =
            (self.details(ui.is_narrow()), ui.style(Face::Regular, 13, ui.colors.muted));
        let (indent, margin) = (ui.px(30), ui.px(14));
        let lines = ui.canvas.wrap(&details, rows.width - indent - 2 * margin, style).len() as i32;
        let area = rows.cut_top(ui.px(46) + lines * style.line_height());
        rows.cut_top(ui.px(6));

        let mut inside = ui.entry(area, action);
        self.draw_figures(ui, inside.cut_top(ui.px(46)));
        inside.cut_left(indent);
        ui.canvas.paragraph(&details, &mut inside.moved(0, -ui.px(9)), style);
    }

    /// The two figures that a wide row has beside its result.
    fn beside(&self) -> [Measure<'static>; 2] {
        let headline = self.category.primary_measure();
        [Measure::Time, self.count].map(|it| if it == headline { Measure::Score } else { it })
    }

    /// The further measures that the score is ranked by, and then its other records.
    fn details(&self, is_narrow: bool) -> String {
        let mut shown = vec![self.category.primary_measure()];
        shown.extend(self.beside().into_iter().filter(|_| !is_narrow));
        let ranked = self.category.measures().take(self.category.rank_by.len());
        let recorded = self.score.records.keys().map(|name| Measure::Record(name));
        let mut details = Vec::new();
        for measure in ranked.chain(recorded) {
            if !shown.contains(&measure) {
                let unit = if measure == Measure::Score { " points" } else { "" };
                details.push(phrase(self.score, self.category, measure) + unit);
                shown.push(measure);
            }
        }
        details.join(" · ")
    }

    fn draw_figures(&self, ui: &mut Ui<'_, Action>, mut row: Rect) {
        let Self { category, score, place, is_latest, .. } = *self;
        let medal = if place == 0 { ui.colors.gold } else { ui.colors.muted };
        ui.canvas.text(
            &(place + 1).to_string(),
            row.cut_left(ui.px(30)),
            ui.style(Face::Figures, 15, medal),
        );
        let small = ui.style(Face::Regular, 13, ui.colors.muted).right().shrinking();
        if score.replay.is_some() {
            ui.canvas.text("▶", row.cut_right(ui.px(26)), small);
        } else {
            row.cut_right(ui.px(26));
        }
        ui.canvas.text(&score.date(), row.cut_right(ui.px(88)), small);
        if !ui.is_narrow() {
            for (measure, width) in self.beside().into_iter().zip([84, 100]) {
                ui.canvas.text(
                    &phrase(score, category, measure),
                    row.cut_right(ui.px(width)),
                    small,
                );
            }
        }
        let color = if is_latest { ui.colors.accent } else { ui.colors.text };
        let style = ui.style(Face::Figures, 17, color).right().shrinking();
        let result = result_of(score, category);
        let width = ui.canvas.measure(&result, style).min(row.width * 3 / 5);
        ui.canvas.text(&result, row.cut_right(width), style);
        row.cut_right(ui.px(8));
        ui.canvas.text(&score.name, row, ui.style(Face::Bold, 15, color));
    }
}
