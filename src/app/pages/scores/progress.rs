//! A mode's progress over time: its medals, the graph of its games, and its totals.

use std::time::Duration;

use super::Action;
use super::graph::HistoryGraph;
use crate::app::context::{Context, StepTimer};
use crate::app::ui::{Ui, medal_color, result_phrase, target_of};
use crate::draw::{Face, Palette, Rect};
use crate::store::history::{HistoryReader, ModeHistory};
use crate::store::{Medal, Medals, ScoreCategory};
use crate::text::{clock, count, grouped};

// In units.
const MEDALS: i32 = 56;
const TILE: i32 = 50;
const GAP: i32 = 6;
const GRAPH: std::ops::RangeInclusive<i32> = 150..=330;
const MAX_FAULTS: usize = 3;

/// The history of every mode, which is read a little in each frame.
#[derive(Default)]
pub(super) struct Progress {
    /// `None` until the store has finished its own work on the history.
    reader: Option<HistoryReader>,
    modes: Vec<ModeHistory>,
    timer: StepTimer,
}

impl Progress {
    pub fn advance(&mut self, context: &Context) {
        let store = &context.store;
        if self.is_read() || store.is_history_busy() || !self.timer.take_step(context.now()) {
            return;
        }
        let reader = self.reader.get_or_insert_with(|| HistoryReader::new(store));
        for table in reader.read_some(store) {
            ModeHistory::add_to(&mut self.modes, table);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (!self.is_read()).then_some(self.timer.due)
    }

    fn is_read(&self) -> bool {
        self.reader.as_ref().is_some_and(HistoryReader::is_done)
    }

    /// The tables that have games, once all are read.
    pub fn categories(&self) -> impl Iterator<Item = &ScoreCategory> + Clone {
        self.modes.iter().filter(|_| self.is_read()).map(|mode| &mode.category)
    }

    /// `height` is how much of the page can be seen at once.
    pub fn draw(
        &self,
        ui: &mut Ui<'_, Action>,
        rows: &mut Rect,
        height: i32,
        category: &ScoreCategory,
        context: &Context,
    ) {
        let medals = context.shelf().medals_of(category);
        let earned = medals.and_then(|medals| context.medal_earned(medals));
        let top = rows.y;
        if let Some(medals) = medals {
            draw_medals(ui, ui.row(rows, MEDALS), medals, earned);
        }
        let room = height - (rows.y - top) - ui.px(2 * TILE + 3 * GAP);
        let area = rows.cut_top(room.clamp(ui.px(*GRAPH.start()), ui.px(*GRAPH.end())));
        rows.cut_top(ui.px(GAP));

        let modes = if self.is_read() { &self.modes[..] } else { &[] };
        let own = modes.iter().find(|mode| mode.category.shares_table_with(category));
        let earlier = modes.iter().filter(|mode| mode.category.is_earlier_form_of(category));
        let all = Vec::from_iter(earlier.chain(own));
        let graph = HistoryGraph::new(category, &all, medals.map(|medals| (medals, earned)));
        match graph {
            Some(graph) => graph.draw(ui, area),
            None => self.draw_placeholder(ui, area, !all.is_empty(), context),
        }
        draw_totals(ui, rows, category, own, &all);

        let faults = self.reader.as_ref().map_or(&[][..], |reader| &reader.faults);
        let more = faults.len().checked_sub(MAX_FAULTS).filter(|&more| more > 0);
        let more = more.map(|more| format!("And so on, for {}.", count(more, "more file")));
        for fault in faults.iter().take(MAX_FAULTS).chain(&more) {
            ui.canvas.paragraph(fault, rows, ui.style(Face::Regular, 13, ui.colors.danger));
            rows.cut_top(ui.px(GAP));
        }
    }

    fn draw_placeholder(
        &self,
        ui: &mut Ui<'_, Action>,
        area: Rect,
        has_games: bool,
        context: &Context,
    ) {
        let chart = ui.chart(area, &[]);
        let mut middle = chart.plot.centered(chart.plot.width - ui.px(40), ui.px(60));
        let (text, share) = match (context.store.share_filled(), &self.reader) {
            _ if has_games => ("Play a game to its goal, and your graph begins.", None),
            _ if self.is_read() => ("Each ranked game that you play adds to this graph.", None),
            (Some(share), _) => ("Finding your earlier games…", Some(share)),
            (None, reader) => ("", reader.as_ref().map(HistoryReader::share_done)),
        };
        if let Some(share) = share {
            ui.bar(middle.cut_bottom(ui.px(20)), share);
        }
        ui.canvas.label(text, middle, ui.style(Face::Regular, 15, chart.style.color).centered());
    }
}

fn draw_medals(ui: &mut Ui<'_, Action>, row: Rect, medals: &Medals, earned: Option<Medal>) {
    // A narrow plate has a smaller medal, and gives the target its whole width.
    let (targets, small) =
        (Medal::ALL.map(|it| target_of(medals, it)), ui.style(Face::Heavy, 14, ui.colors.text));
    let room = row.column(0, 3, ui.px(GAP)).width - ui.px(52);
    let is_narrow =
        room < ui.px(66) || targets.iter().any(|it| ui.canvas.measure(it, small) > room);
    for (index, medal) in Medal::ALL.into_iter().enumerate() {
        let (plate, is_earned) = (row.column(index, 3, ui.px(GAP)), Some(medal) <= earned);
        let (color, radius) = (medal_color(medal), ui.px(9));
        let fill = ui.colors.panel.mixed(color, if is_earned { 0.22 } else { 0.0 });
        ui.canvas.rounded(plate, radius, fill);
        if Medal::after(earned) == Some(medal) {
            ui.canvas.outline(plate, radius, ui.px(2).max(1), color.faded(0.7));
        }
        let mut inside = plate.inset(ui.px(7), ui.px(7));
        let style = ui.style(Face::Heavy, 18, Palette::legible(ui.colors.text, fill));
        if !is_narrow {
            ui.medal(inside.cut_left(ui.px(32)), medal, is_earned);
            inside.cut_left(ui.px(6));
        }
        let mut top = inside.cut_top(ui.px(19));
        if is_narrow {
            ui.medal(top.cut_right(ui.px(18)).inset(0, -ui.px(2)), medal, is_earned);
            inside = inside.inset(-ui.px(5), 0);
        }
        let name = ui.style(Face::Bold, 11, Palette::legible(color, fill));
        ui.canvas.text(&medal.name().to_uppercase(), top, name);
        ui.canvas.label(&targets[index], inside, if is_narrow { style.centered() } else { style });
    }
}

/// The totals are of `all` the mode's games, and the best and the average of today's rules alone.
fn draw_totals(
    ui: &mut Ui<'_, Action>,
    rows: &mut Rect,
    category: &ScoreCategory,
    own: Option<&ModeHistory>,
    all: &[&ModeHistory],
) {
    let total = |part: fn(&ModeHistory) -> i64| {
        all.iter().fold(0, |sum: i64, mode| sum.saturating_add(part(mode)))
    };
    let (colors, games) = (ui.colors, total(|mode| mode.games as i64));
    let result =
        |result: Option<f64>| result.map_or("–".into(), |it| result_phrase(it, category));
    let average = own.and_then(ModeHistory::average);
    let seconds = total(|mode| (mode.milliseconds / 1000) as i64);
    let time = match seconds / 3600 {
        hours @ 10.. => format!("{} hours", grouped(hours)),
        _ => clock(seconds as f64),
    };
    let form = vec![
        ("BEST", result(own.and_then(|own| own.best)), colors.gold),
        ("AVERAGE OF LAST 5", result(average), colors.accent),
    ];
    let mut lifetime = vec![("GAMES", grouped(games), colors.text)];
    let counts = [("WON", total(|mode| mode.wins as i64)), ("LINES", total(|mode| mode.lines))];
    let counts = counts.into_iter().filter(|&(_, count)| count > 0);
    lifetime.extend(counts.map(|(name, count)| (name, grouped(count), colors.text)));
    lifetime.push(("PLAYED", time, colors.text));

    for tiles in [form, lifetime].into_iter().filter(|_| games > 0) {
        let row = ui.row(rows, TILE);
        for (index, (name, value, color)) in tiles.iter().enumerate() {
            let tile = row.column(index, tiles.len(), ui.px(GAP));
            ui.canvas.rounded(tile, ui.px(9), colors.panel);
            let mut inside = tile.inset(ui.px(5), ui.px(5));
            let style = ui.style(Face::Bold, 10, colors.muted).centered();
            ui.canvas.text(name, inside.cut_top(ui.px(15)), style);
            let size = if tiles.len() > 2 { 16 } else { 21 };
            ui.canvas.label(value, inside, ui.style(Face::Heavy, size, *color).centered());
        }
    }
}
