//! The coach's review of a game: its costliest moves, each beside a better one.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::page::{Next, Page};
use crate::app::play::{COACH_POLL, ShownTable};
use crate::app::ui::Ui;
use crate::coach::{BackgroundCoach, Mistake, MoveSketch, Review};
use crate::draw::{Face, Layout, Rect, Scene, capitalized};
use crate::game::State;
use crate::replay::Moment;
use crate::{Error, Replay, Result};

const SHOWN: usize = 3;
/// A picture shows at least this many rows of the well.
const MIN_ROWS: i32 = 6;

// In units.
const MIN_CARD_WIDTH: i32 = 190;
const CARD_HEIGHTS: [i32; 2] = [230, 440];
/// The height of a card that has the page's width to itself.
const STACKED_CARD_HEIGHT: i32 = 360;
const GAP: i32 = 10;

pub(crate) struct ReviewPage {
    replay: Replay,
    coach: BackgroundCoach,
    /// For each mistake that is shown, the game with the played move and with the better one.
    pictures: Vec<[State; 2]>,
    /// The recording that is taken to each mistake in turn. A try takes it over.
    table: Option<ShownTable>,
    /// The mistake that was last tried, and whether the recording is on its way there.
    tried: usize,
    is_trying: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Stop,
    Try(usize),
    /// From this mistake, or from the start.
    Watch(Option<usize>),
}

pub(crate) enum Exit {
    /// The player takes over at a mistake.
    Try(Box<ShownTable>),
    Watch(Box<(Replay, Option<Review>)>, Option<Moment>),
    Failed(Error),
}

impl ReviewPage {
    pub fn new(replay: Replay, context: &Context) -> Self {
        let replay = replay.into_own_well();
        let coach = BackgroundCoach::start(replay.clone(), &context.shell().bot);
        Self { replay, coach, pictures: Vec::new(), table: None, tried: 0, is_trying: false }
    }

    /// Has the page exit with the mistake that was last tried, as soon as it can.
    pub fn try_again(&mut self) {
        self.is_trying = true;
    }

    fn shown(&self) -> &[Mistake] {
        let mistakes = self.coach.review().map_or(&[][..], |review| &review.mistakes);
        &mistakes[..mistakes.len().min(SHOWN)]
    }

    fn is_ready(&self) -> bool {
        !self.coach.is_working() && self.pictures.len() == self.shown().len()
    }

    /// Does one slice of whatever the page is waiting for.
    fn work(&mut self) -> Result<Option<Exit>> {
        self.coach.poll()?;
        let index = if self.is_trying { self.tried } else { self.pictures.len() };
        let Some(mistake) = self.shown().get(index).filter(|_| !self.coach.is_working()).cloned()
        else {
            return Ok(None);
        };
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(ShownTable::of_replay(self.replay.clone())?),
        };
        if table.is_seeking() {
            table.continue_seek()
        } else {
            table.seek(mistake.moment())
        }
        if table.is_seeking() {
            return Ok(None);
        }
        if std::mem::take(&mut self.is_trying) {
            let taken_over = self.table.take().and_then(ShownTable::into_player_table);
            return Ok(taken_over.map(|table| Exit::Try(table.into())));
        }
        let picture = |sketch| with_move(table.main().state(), sketch);
        self.pictures.push([&mistake.played, &mistake.better].map(picture));
        Ok(None)
    }

    fn draw_progress(&self, ui: &mut Ui<'_, Action>, page: Rect) {
        let (words, fraction) = match self.coach.review() {
            Some(Review { judged, total, .. }) => (
                format!("Judged {judged} of {total} moves"),
                *judged as f64 / (*total).max(1) as f64,
            ),
            None => ("The coach is trying these rules".to_owned(), 0.0),
        };
        let mut rows = page.centered(page.width.min(ui.px(360)), ui.px(130));
        let style = ui.style(Face::Bold, 16, ui.colors.text).centered().shrinking();
        ui.canvas.text(&words, ui.row(&mut rows, 30), style);
        ui.bar(ui.row(&mut rows, 30), fraction);
        ui.button(rows.centered(ui.px(140), ui.px(40)), "Stop", Action::Stop);
    }

    fn draw_summary(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, review: &Review) {
        let mut words = *rows;
        let mut height = 0;
        if let Some(accuracy) = review.accuracy() {
            let mut badge = words.cut_left(ui.px(92));
            words.cut_left(ui.px(12));
            let colors = ui.colors;
            let color =
                [colors.danger, colors.gold, colors.good][(accuracy / 20).clamp(2, 4) as usize - 2];
            let style = ui.style(Face::Figures, 34, color).centered().shrinking();
            ui.canvas.text(&accuracy.to_string(), badge.cut_top(ui.px(38)), style);
            let style = ui.style(Face::Bold, 11, colors.muted).centered().shrinking();
            ui.canvas.text("ACCURACY", badge.cut_top(ui.px(14)), style);
            height = badge.y - rows.y;
        }
        words.cut_top(ui.px(4));
        ui.canvas.paragraph(
            &review.verdict(),
            &mut words,
            ui.style(Face::Bold, 16, ui.colors.text),
        );
        review.finesse.iter().for_each(|tip| ui.note(&mut words, &tip.sentences()));
        rows.cut_top(height.max(words.y - rows.y) + ui.px(GAP));
    }

    fn draw_mistake(&self, ui: &mut Ui<'_, Action>, card: Rect, index: usize, context: &Context) {
        let (mistake, [played, better]) = (&self.shown()[index], &self.pictures[index]);
        ui.canvas.rounded(card, ui.px(10), ui.colors.panel);
        let mut rows = card.inset(ui.px(GAP), ui.px(GAP));
        let style = ui.style(Face::Bold, 16, ui.colors.text);
        ui.canvas.label(&capitalized(&mistake.why), rows.cut_top(ui.px(34)), style);
        let style = ui.style(Face::Regular, 12, ui.colors.muted).shrinking();
        ui.canvas.text(&mistake.when(played.rules.tick_rate), rows.cut_top(ui.px(16)), style);
        rows.cut_top(ui.px(4));

        let mut buttons = rows.cut_bottom(ui.px(40));
        let watch = buttons.cut_right(buttons.width / 3);
        buttons.cut_right(ui.px(6));
        ui.chip(buttons, "Try from here", Action::Try(index), Some(ui.colors.accent));
        ui.button(watch, "Watch", Action::Watch(Some(index)));

        let sides = [
            ("You played", ui.colors.danger, played, &mistake.played),
            (mistake.better_caption(), ui.colors.good, better, &mistake.better),
        ];
        let cells = [&mistake.played, &mistake.better].into_iter().flat_map(|it| &it.cells);
        let top =
            cells.fold(played.board.well().stack_height(), |top, it| top.max(it.cell().y + 1));
        for (n, (caption, color, state, sketch)) in sides.into_iter().enumerate() {
            // A pixel more could give one well larger cells than the other.
            let mut side =
                Rect { width: (rows.width - ui.px(4)) / 2, ..rows.column(n, 2, ui.px(4)) };
            let style = ui.style(Face::Bold, 13, color).centered().shrinking();
            ui.canvas.text(caption, side.cut_bottom(ui.px(24)), style);
            let layout = match state.rules.falling && state.rules.areas.is_empty() {
                true => Layout::lowest_rows(side, ui.scale, state, MIN_ROWS.max(top + 2)),
                false => Layout::without_panels(side, ui.scale, state),
            };
            let scene = Scene { looks: (&context.store.settings).into(), ..Scene::new(state) };
            ui.canvas.clipped(side, |canvas| {
                scene.draw_well(canvas, &layout);
                layout.outline_cells(canvas, &sketch.cells, color);
            });
        }
    }
}

/// The game with the piece where the move puts it, and with no block hidden.
fn with_move(state: &State, sketch: &MoveSketch) -> State {
    let mut state = state.clone();
    state.tuning.fade_ticks = None;
    if let Some((falling, placement)) = state.piece.as_mut().zip(sketch.placement) {
        (falling.piece, falling.pose) = (placement.piece, placement.pose);
    }
    state
}

impl Page for ReviewPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let page = ui.page("Review", 1100);
        let Some(review) = self.coach.review().filter(|_| self.is_ready()) else {
            return self.draw_progress(ui, page);
        };
        ui.scrolled(page, |ui, rows| {
            let top = rows.y;
            self.draw_summary(ui, rows, review);
            let (gap, count) = (ui.px(GAP), self.pictures.len());
            if page.width >= SHOWN as i32 * ui.px(MIN_CARD_WIDTH + GAP) && count > 0 {
                let room = page.height - (rows.y - top) - ui.px(GAP + 40);
                let row = rows.cut_top(room.clamp(ui.px(CARD_HEIGHTS[0]), ui.px(CARD_HEIGHTS[1])));
                (0..count).for_each(|n| {
                    self.draw_mistake(ui, row.column(n, count.max(2), gap), n, context)
                });
                rows.cut_top(gap);
            } else {
                for n in 0..count {
                    self.draw_mistake(ui, rows.cut_top(ui.px(STACKED_CARD_HEIGHT)), n, context);
                    rows.cut_top(gap);
                }
            }
            let mut row = ui.row(rows, 40);
            let width = if ui.is_narrow() { row.width } else { ui.px(260) };
            ui.button(row.cut_left(width), "Watch the whole game", Action::Watch(None));
        });
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Exit> {
        match action {
            Action::Stop if self.coach.review().is_none() => return Next::Back,
            Action::Stop => self.coach.stop(),
            Action::Try(_) if self.is_trying => {}
            Action::Try(index) => (self.tried, self.is_trying) = (index, true),
            Action::Watch(index) => {
                let watched = (self.replay.clone(), self.coach.review().cloned());
                let moment = index.map(|index| self.shown()[index].moment());
                return Next::Exit(Exit::Watch(watched.into(), moment));
            }
        }
        self.advance(context)
    }

    fn advance(&mut self, _: &mut Context) -> Next<Exit> {
        self.work().unwrap_or_else(|error| Some(Exit::Failed(error))).map_or(Next::Stay, Next::Exit)
    }

    fn is_thinking(&self) -> bool {
        self.is_trying || !self.is_ready()
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        let wait = if self.coach.is_working() { COACH_POLL } else { Duration::ZERO };
        self.is_thinking().then(|| context.now() + wait)
    }
}
