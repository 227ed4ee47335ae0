//! What the pages that show games share: a match's wells, its standings, and the pause button.

use std::cmp::Reverse;
use std::time::Duration;

use super::Ui;
use crate::app::play::{ShownSeat, ShownTable};
use crate::compact::CompactSort;
use crate::draw::{Color, Face, Legend, Rect, Scene, SeatView, Stat, caption_style, draw_arena};
use crate::replay::RoundResult;
use crate::store::Settings;
use crate::versus::{PlayerStats, Series};

/// The time from a match's end to its standings.
pub(crate) const STANDINGS_DELAY: Duration = Duration::from_millis(1400);
/// In units.
const STANDINGS_ROW: i32 = 28;

/// The wells of a match, wherever it is played or watched. The lists are by seat, and may be short.
pub(crate) struct Wells<'a> {
    pub table: &'a ShownTable,
    pub series: &'a Series,
    /// The number that a countdown is at.
    pub count: Option<u32>,
    pub badges: Vec<Option<&'a str>>,
    pub keys: Vec<Vec<Legend>>,
}

impl<'a> Wells<'a> {
    pub fn new(table: &'a ShownTable, series: &'a Series) -> Self {
        Self { table, series, count: None, badges: Vec::new(), keys: Vec::new() }
    }

    pub fn draw<A>(&self, ui: &mut Ui<'_, A>, area: Rect, settings: &Settings) {
        let (seats, own) = (&self.table.seats, self.table.own_seat);
        let stats = Vec::from_iter(seats.iter().map(attack_stats));
        let view = |(index, player): (usize, &'a PlayerStats)| SeatView {
            scene: Scene {
                title: "",
                badge: self.badges.get(index).copied().flatten(),
                stats: &stats[index],
                count: self.count.filter(|_| seats.len() == 2 || own == Some(index)),
                keys: self.keys.get(index).map_or(&[], Vec::as_slice),
                is_in_match: true,
                round_result: self.table.winners().map(|winners| RoundResult::of(index, winners)),
                ..seats[index].scene(settings)
            },
            name: &player.name,
            wins: (player.wins.into(), self.series.first_to),
        };
        let views = Vec::from_iter(self.series.players.iter().enumerate().map(view));
        for (seat, layout) in draw_arena(ui.canvas, area, ui.scale, &views, own) {
            seats[seat].observer.input.layout.set(Some(layout));
        }
    }
}

fn attack_stats(seat: &ShownSeat) -> [Stat; 2] {
    let round = PlayerStats::of_game(seat.game());
    let rate = format!("{:.0}", round.attack_per_minute());
    [("SENT", round.sent.to_string()), ("A MINUTE", rate)].map(|(label, value)| Stat {
        label,
        value,
        is_good: None,
    })
}

/// In units.
pub(crate) fn standings_height(series: &Series) -> i32 {
    84 + STANDINGS_ROW * series.players.len() as i32
}

impl<A: Clone + PartialEq> Ui<'_, A> {
    /// The results of a match, as a table.
    pub fn standings(&mut self, rows: &mut Rect, series: &Series, winner: usize) {
        let columns = |mut row: Rect| {
            let width = row.width;
            [30, 15, 13, 23, 19].map(|percent| row.cut_left(width * percent / 100))
        };
        let heading = format!("{} wins", series.players[winner].name);
        let style = self.style(Face::Heavy, 28, Color::GOLD).centered().shrinking();
        self.canvas.text(&heading, self.row(rows, 42), style);
        let small = caption_style(self.scale).shrinking();
        let [_, areas @ ..] = columns(rows.cut_top(self.px(STANDINGS_ROW)));
        for (caption, area) in ["ROUNDS", "SENT", "ATTACK/MIN", "PIECES/S"].into_iter().zip(areas) {
            self.canvas.text(caption, area, small.right());
        }
        let mut players = Vec::from_iter(series.players.iter().enumerate());
        players.compact_sort_by_key(|&(seat, it)| Reverse((seat == winner, it.wins, it.sent)));
        for (seat, player) in players {
            let [name, areas @ ..] = columns(rows.cut_top(self.px(STANDINGS_ROW)));
            let color = if seat == winner { Color::GOLD } else { Color::TEXT };
            self.canvas.text(&player.name, name, self.style(Face::Bold, 15, color).shrinking());
            let figures = [
                player.wins.to_string(),
                player.sent.to_string(),
                format!("{:.1}", player.attack_per_minute()),
                format!("{:.2}", player.pieces_per_second()),
            ];
            let style = self.style(Face::Figures, 15, color).right().shrinking();
            figures
                .iter()
                .zip(areas)
                .for_each(|(figure, area)| self.canvas.text(figure, area, style));
        }
        rows.cut_top(self.px(8));
    }

    /// Two bars, in the colours of a seat's pack.
    pub fn pause_sign(&mut self, area: Rect, seat: &ShownSeat, settings: &Settings) {
        let palette = seat.scene(settings).palette();
        self.canvas.rounded(area, self.px(7), palette.panel);
        for side in [-3, 3] {
            let bar = area.centered(self.px(3), self.px(12)).moved(self.px(side), 0);
            self.canvas.fill(bar, palette.muted_on(palette.panel));
        }
    }

    /// A pause sign in the corner of the frame, for the pointer.
    pub fn corner_pause_button(&mut self, seat: &ShownSeat, settings: &Settings, action: A) {
        let (margin, side) = (self.px(6), self.px(28));
        let corner = self.canvas.area().inset(margin, margin).cut_bottom(side).cut_right(side);
        self.spot(corner, action);
        self.pause_sign(corner, seat, settings);
    }
}
