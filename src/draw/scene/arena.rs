//! The wells of a match, in one frame.

use super::{Legend, Scene};
use crate::draw::layout::{Panels, headroom};
use crate::draw::{Canvas, Color, Face, Layout, Palette, Rect, Scale, Style};

/// The label of the gauge that is also drawn as a meter beside the well.
const METER: &str = "Incoming";
/// The narrowest frame that has room for two wells with their panels.
const WIDTH_FOR_TWO: i32 = 620;

/// One seat of a match.
pub(crate) struct SeatView<'a> {
    pub scene: Scene<'a>,
    pub name: &'a str,
    /// The rounds that the seat has won, and how many win the match.
    pub wins: (u32, u32),
}

/// Draws a match. Two wells stand side by side. With more, or in a narrow frame, only the
/// `featured` one is large and has panels. Returns the layout of each seat that is large.
pub(crate) fn draw_arena(
    canvas: &mut Canvas,
    area: Rect,
    scale: Scale,
    seats: &[SeatView<'_>],
    featured: Option<usize>,
) -> Vec<(usize, Layout)> {
    let first = &seats[featured.unwrap_or(0)].scene;
    let palette = first.palette();
    canvas.backdrop_in(area, scale, first.skin().theme.backdrop, &palette);
    let mut painter = ArenaPainter { canvas, scale, palette };
    let others = (0..seats.len()).filter(|&seat| Some(seat) != featured);
    let is_wide = area.width >= scale.px(WIDTH_FOR_TWO);
    let mut rest = area;
    let large = if seats.len() == 2 && is_wide {
        let both = area.centered(area.width.min(area.height * 3 / 2), area.height);
        let order = featured.into_iter().chain(others).enumerate();
        Vec::from_iter(order.map(|(place, seat)| (seat, both.column(place, 2, 0))))
    } else {
        let width = if is_wide { area.width / 2 } else { area.width * 77 / 100 };
        let own = Vec::from_iter(featured.map(|seat| (seat, rest.cut_left(width))));
        painter.crowd(rest.inset(0, scale.px(8)), &Vec::from_iter(others.map(|seat| &seats[seat])));
        own
    };
    large.into_iter().map(|(seat, area)| (seat, painter.whole(area, &seats[seat]))).collect()
}

struct ArenaPainter<'c> {
    canvas: &'c mut Canvas,
    scale: Scale,
    palette: Palette,
}

impl ArenaPainter<'_> {
    fn whole(&mut self, mut area: Rect, view: &SeatView<'_>) -> Layout {
        let (scale, scene) = (self.scale, &view.scene);
        area.cut_left(scale.px(14));
        area.cut_top(scale.px(26));
        area.cut_bottom(scale.px(if scene.keys.is_empty() { 4 } else { 50 }));
        let layout = Layout::with_panels(area, scale, scene.state, Panels::OneColumn);
        scene.draw_panels(self.canvas, &layout, &scene.palette());
        self.well(&layout, scene);

        let top = layout.heading.y.min(layout.well.y - headroom(scene.state) * layout.cell);
        let plate = Rect { y: top - scale.px(26), height: scale.px(26), ..layout.well };
        self.plate(plate, view);
        let under = layout.well.union(layout.right);
        self.keys(Rect { y: layout.stage().bottom() + scale.px(10), ..under }, scene.keys);
        scene.draw_question(self.canvas, &layout);
        layout
    }

    /// Draws the key legend, wrapped over as many lines as it takes.
    fn keys(&mut self, mut rows: Rect, keys: &[Legend]) {
        let (scale, Palette { ground, raised, .. }) = (self.scale, self.palette);
        let on_cap = Style::new(Face::Bold, scale.px(11), self.palette.text_on(raised)).centered();
        let style = Style::new(Face::Regular, scale.px(12), self.palette.muted_on(ground));
        let mut row = Rect::default();
        for (action, labels) in keys {
            let cap = |label: &String| {
                (self.canvas.measure(label, on_cap) + scale.px(12)).max(scale.px(22))
            };
            let caps = Vec::from_iter(labels.iter().map(cap));
            let words = self.canvas.measure(action, style) + scale.px(14);
            if row.width < caps.iter().sum::<i32>() + words {
                row = rows.cut_top(scale.px(24)).inset(0, scale.px(2));
            }
            for (label, width) in labels.iter().zip(caps) {
                let cap = row.cut_left(width).inset(scale.px(1), 0);
                self.canvas.rounded(cap, scale.px(5), raised);
                self.canvas.text(label, cap, on_cap);
            }
            self.canvas.text(action, row.cut_left(words).moved(scale.px(3), 0), style);
        }
    }

    /// Draws wells without panels, in the grid that makes them largest.
    fn crowd(&mut self, area: Rect, seats: &[&SeatView<'_>]) {
        let (scale, rules) = (self.scale, &seats[0].scene.state.rules);
        let side = scale.px(if area.width < scale.px(200) { 9 } else { 16 });
        let plate = scale.px(34);
        let cell = |across: i32| {
            let down = (seats.len() as i32 + across - 1) / across;
            let by_width = (area.width / across - 2 * side) / rules.width;
            (by_width.min((area.height / down - plate) / (rules.height + 2)).max(1), down, across)
        };
        let Some((cell, down, across)) = (1..=seats.len() as i32).map(cell).max() else { return };
        let (width, height) = (cell * rules.width + 2 * side, cell * (rules.height + 2) + plate);
        let all = area.centered(width * across, height * down);
        for (place, view) in (0..).zip(seats) {
            let (x, y) = (all.x + place % across * width, all.y + place / across * height);
            let mut own = Rect::new(x, y, width, height).inset(side, 0);
            own.cut_top(2 * cell);
            let under = own.cut_bottom(plate).inset(0, scale.px(8));
            let layout = Layout::bare(own, scale, view.scene.state);
            self.well(&layout, &view.scene);
            self.plate(under, view);
            if let Some(badge) = view.scene.badge {
                let style = Style::new(Face::Bold, scale.px(12), Color::GOLD).centered();
                let strip = own.centered(own.width, scale.px(22));
                self.canvas.rounded(strip, scale.px(6), Color::PANEL);
                self.canvas.text(badge, strip, style.shrinking());
            }
        }
    }

    fn well(&mut self, layout: &Layout, scene: &Scene<'_>) {
        scene.draw_well(self.canvas, layout);
        let Some(gauge) = scene.state.notes.gauges.iter().find(|it| it.label == METER) else {
            return;
        };
        let (well, width) = (layout.well, (layout.cell / 3).clamp(2, self.scale.px(10).max(2)));
        let gap = self.scale.px(5).min(layout.cell / 2) + width / 3 + 1;
        let mut track = Rect { x: well.x - gap - width, width, ..well };
        self.canvas.rounded(track, width, scene.palette().well.faded(0.6));
        let filled = (gauge.share() * f64::from(well.height)).ceil();
        self.canvas.rounded(track.cut_bottom(filled as i32), width, Color::DANGER);
    }

    /// Draws a name, and a dot for each round needed to win.
    fn plate(&mut self, mut row: Rect, SeatView { name, wins: (won, needed), .. }: &SeatView<'_>) {
        let (ground, needed) = (self.palette.ground, *needed as i32);
        let pitch = (row.height * 2 / 3).min(row.width / 2 / needed.max(1));
        let mut dots = row.cut_right(pitch * needed);
        for round in 0..needed {
            let dot = dots.cut_left(pitch).centered(pitch * 3 / 4, pitch * 3 / 4);
            let lit = Palette::legible(Color::GOLD, ground);
            let unlit = self.palette.muted_on(ground);
            match round < *won as i32 {
                true => self.canvas.rounded(dot, pitch, lit),
                false => self.canvas.outline(dot, pitch, self.scale.hairline(), unlit),
            }
        }
        let style = Style::new(Face::Heavy, row.height * 5 / 7, self.palette.text_on(ground));
        self.canvas.text(name, row, style.shrinking());
    }
}
