//! What the pages that show games share: a match's wells, its standings, and the pause button.

use std::cmp::Reverse;
use std::time::Duration;

use super::Ui;
use crate::Key;
use crate::app::context::Context;
use crate::app::input::{Bindings, Control, Device};
use crate::app::play::{ShownSeat, ShownTable};
use crate::compact::CompactSort;
use crate::draw::{Arena, Canvas, Face, Legend, Rect, Scale, Scene, SeatView, Stat, caption_style};
use crate::replay::RoundResult;
use crate::store::{PlayerSlot, Settings};
use crate::versus::{PlayerStats, Series, round_words, winners_heading};

/// The time from a match's end to its standings.
pub(crate) const STANDINGS_DELAY: Duration = Duration::from_millis(2200);
/// In units.
const STANDINGS_ROW: i32 = 24;

/// The wells of a match, wherever it is played or watched. The lists are by seat, and may be short.
pub(crate) struct Wells<'a> {
    pub table: &'a ShownTable,
    /// `None` for a round on its own.
    pub series: Option<&'a Series>,
    /// The number that a countdown is at.
    pub count: Option<u32>,
    pub badges: Vec<Option<&'a str>>,
    pub keys: Vec<Vec<Legend>>,
    pub is_covered: bool,
    /// Whether to say who took a round that is over.
    pub shows_verdict: bool,
}

impl<'a> Wells<'a> {
    pub fn new(table: &'a ShownTable, series: Option<&'a Series>) -> Self {
        let (count, badges, keys, is_covered) = Default::default();
        Self { table, series, count, badges, keys, is_covered, shows_verdict: true }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scale: Scale, settings: &Settings) {
        let (table, seats) = (self.table, &self.table.seats);
        let mut featured = table.people();
        featured.extend(table.own_seat.filter(|_| featured.is_empty()));
        let stats = Vec::from_iter(seats.iter().map(attack_stats));
        let is_out =
            |seat: &ShownSeat| seat.game().is_over() && !seat.state().is_won() && !table.is_over();
        let view = |(index, seat): (usize, &'a ShownSeat)| SeatView {
            scene: Scene {
                badge: is_out(seat).then_some("Out").or(self.badges.get(index).copied().flatten()),
                stats: &stats[index],
                count: self.count.filter(|_| seats.len() == 2 || featured.contains(&index)),
                keys: self.keys.get(index).map_or(&[], Vec::as_slice),
                is_covered: self.is_covered,
                is_in_match: true,
                round_result: table.winners().map(|winners| RoundResult::of(index, winners)),
                ..seat.scene(settings)
            },
            name: &table.names[index],
            wins: self.series.map_or(0, |series| series.players[index].wins.into()),
        };
        let arena = Arena {
            seats: seats.iter().enumerate().map(view).collect(),
            first_to: self.series.map_or(0, |series| series.first_to),
            verdict: round_words(table).filter(|_| self.shows_verdict),
            featured,
        };
        for (seat, layout) in arena.draw(canvas, area, scale) {
            seats[seat].observer.input.layout.set(Some(layout));
        }
    }

    /// Adds each person's keys if there are two people, and for one the keys that scripts have added.
    pub fn with_legends(self, context: &Context) -> Self {
        let (people, settings) = (self.table.people(), &context.store.settings);
        let has_keyboard = context.shell().device == Some(Device::Keyboard);
        let legend = |(index, seat): (usize, &ShownSeat)| {
            let slot = match people[..] {
                [only] if index == only && has_keyboard => PlayerSlot::First,
                [first, _] if index == first => PlayerSlot::First,
                [_, second] if index == second => PlayerSlot::Second,
                _ => return Vec::new(),
            };
            let is_for_two = people.len() == 2;
            let mut bindings = Bindings::new(settings, Some(&seat.state().rules), is_for_two);
            let is_added = |control| matches!(control, Control::Game(Key::Custom(_)));
            bindings.list.retain(|binding| is_for_two || is_added(binding.control));
            bindings.summary(slot, settings, seat.state())
        };
        Self { keys: self.table.seats.iter().enumerate().map(legend).collect(), ..self }
    }
}

fn attack_stats(seat: &ShownSeat) -> [Stat; 2] {
    let round = PlayerStats::of_game(seat.game());
    let rate = format!("{:.0}", round.attack_per_minute());
    [("SENT", round.sent.to_string()), ("PER MIN", rate)].map(|(label, value)| Stat {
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
    pub fn standings(&mut self, rows: &mut Rect, series: &Series) {
        let columns = |mut row: Rect| {
            let width = row.width;
            [30, 15, 13, 23, 19].map(|percent| row.cut_left(width * percent / 100))
        };
        let winners = series.winners.as_deref().unwrap_or_default();
        let names = Vec::from_iter(winners.iter().map(|&seat| series.players[seat].name.as_str()));
        let heading = winners_heading(&names, ["win", "wins"]);
        let style = self.style(Face::Heavy, 28, self.colors.gold).centered().shrinking();
        self.canvas.text(&heading, self.row(rows, 42), style);
        let small = caption_style(self.scale).shrinking();
        let [_, areas @ ..] = columns(rows.cut_top(self.px(STANDINGS_ROW)));
        for (caption, area) in ["ROUNDS", "SENT", "ATTACK/MIN", "PIECES/S"].into_iter().zip(areas) {
            self.canvas.text(caption, area, small.right());
        }
        let mut players = Vec::from_iter(series.players.iter().enumerate());
        players.compact_sort_by_key(|&(seat, it)| {
            Reverse((winners.contains(&seat), it.wins, it.sent))
        });
        for (seat, player) in players {
            let [name, areas @ ..] = columns(rows.cut_top(self.px(STANDINGS_ROW)));
            let color = if winners.contains(&seat) { self.colors.gold } else { self.colors.text };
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
