//! The wells of a match, in one frame.

use super::threat::{draw_flight, meter_area};
use super::{Legend, Scene};
use crate::draw::layout::{Panels, headroom};
use crate::draw::{Canvas, Color, Face, Layout, Palette, Rect, Scale, Style};
use crate::game::MAX_SEATS;

/// The narrowest frame that has room for two wells with their panels.
const WIDTH_FOR_TWO: i32 = 620;
const SCORE: i32 = 38;
const PLATE: i32 = 26;

const TEAM_COLORS: [u32; MAX_SEATS] =
    [0x5cc8ff, 0xffa24d, 0x62dd96, 0xe58cff, 0xffe066, 0x4de3d2, 0xff8fb1, 0xb3a6ff];

pub(crate) fn team_color(team: u8) -> Color {
    Color::hex(TEAM_COLORS[usize::from(team) % MAX_SEATS])
}

pub(crate) struct Arena<'a> {
    pub seats: Vec<SeatView<'a>>,
    /// The seats of the people at this machine, which are drawn the largest.
    pub featured: Vec<usize>,
    /// How many rounds win the match; 0 for a round on its own.
    pub first_to: u32,
    /// Who took the round and why, once it is over.
    pub verdict: Option<(String, String)>,
}

/// One seat of a match.
pub(crate) struct SeatView<'a> {
    pub scene: Scene<'a>,
    pub name: &'a str,
    /// The rounds that the seat has won.
    pub wins: u32,
}

impl Arena<'_> {
    /// Two wells stand side by side. With more, or in a narrow frame, only the featured ones are
    /// large and have panels. Returns the layout of each seat that is large.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Vec<(usize, Layout)> {
        let first = &self.seats[self.featured.first().copied().unwrap_or(0)].scene;
        let palette = first.palette();
        canvas.backdrop_in(area, scale, first.skin().theme.backdrop, &palette);
        let has_left = Layout::new(area, scale, first.state).left.is_some();
        let sides = self.sides();
        let has_score = self.first_to > 0 && sides.len() == 2;
        let dots = if has_score { 0 } else { self.first_to };
        let mut painter = ArenaPainter { canvas, scale, palette, dots };
        let mut wells = area;
        if has_score {
            painter.score(wells.cut_top(scale.px(SCORE)), [sides[0], sides[1]], self.first_to);
        }

        let (large, crowd) = self.places(wells, scale);
        let large = large.into_iter().map(|(seat, area)| {
            let has_left = has_left && area.width >= scale.px(WIDTH_FOR_TWO / 2 - 10);
            (seat, painter.whole(area, &self.seats[seat], has_left))
        });
        let large = Vec::from_iter(large);
        let small = (0..self.seats.len()).filter(|&seat| large.iter().all(|it| it.0 != seat));
        let largest = large.first().map_or(i32::MAX, |(_, layout)| layout.cell * 3 / 4);
        let small = painter.crowd(crowd, &self.seats, &Vec::from_iter(small), largest);

        let layout_of =
            |seat: usize| large.iter().chain(&small).find(|it| it.0 == seat).map(|it| it.1);
        let aims = self.featured.iter().filter_map(|&seat| self.seats[seat].scene.state.notes.aim);
        aims.filter_map(|seat| layout_of(seat.into())).for_each(|layout| painter.aim(&layout));
        self.draw_flights(painter.canvas, scale, layout_of);
        for &(seat, layout) in &large {
            self.seats[seat].scene.draw_question(painter.canvas, &layout);
        }
        if let Some((heading, why)) = &self.verdict {
            painter.verdict(wells, heading, why);
        }
        large
    }

    /// Returns one seat of each team, with a featured one first.
    fn sides(&self) -> Vec<&SeatView<'_>> {
        let mut sides = Vec::<&SeatView<'_>>::new();
        for view in self.featured.iter().map(|&seat| &self.seats[seat]).chain(&self.seats) {
            if sides.iter().all(|side| side.scene.state.team != view.scene.state.team) {
                sides.push(view);
            }
        }
        sides
    }

    /// Returns the area of each large well, and the one that the others share.
    fn places(&self, mut area: Rect, scale: Scale) -> (Vec<(usize, Rect)>, Rect) {
        let is_wide = area.width >= scale.px(WIDTH_FOR_TWO);
        let large = match *self.featured.as_slice() {
            _ if self.seats.len() == 2 && (is_wide || self.featured.len() != 1) => {
                let both = area.centered(area.width.min(area.height * 7 / 4), area.height);
                let first = self.featured.first().copied().unwrap_or(0);
                vec![(first, both.column(0, 2, 0)), (1 - first, both.column(1, 2, 0))]
            }
            [] => Vec::new(),
            [own] if is_wide => {
                area = area.centered(area.width.min(area.height * 9 / 4), area.height);
                vec![(
                    own,
                    area.cut_left((area.height / 2 + scale.px(220)).min(area.width * 3 / 5)),
                )]
            }
            [own] => {
                area = area.inset(scale.px(3), 0);
                vec![(own, area.cut_left(area.width * 75 / 100))]
            }
            [first, second, ..] => {
                let width = area.width * if self.seats.len() > 4 { 39 } else { 42 } / 100;
                vec![(first, area.cut_left(width)), (second, area.cut_right(width))]
            }
        };
        (large, area.inset(0, scale.px(6)))
    }

    fn draw_flights(
        &self,
        canvas: &mut Canvas,
        scale: Scale,
        layout_of: impl Fn(usize) -> Option<Layout>,
    ) {
        for (seat, view) in self.seats.iter().enumerate() {
            for (from, amount, t) in view.scene.effects.into_iter().flat_map(|it| it.flights()) {
                // An old replay does not say who sent an attack.
                let from = from.map(usize::from).or((self.seats.len() == 2).then(|| 1 - seat));
                let Some((from, to)) =
                    from.and_then(|it| Some((it, layout_of(it)?))).zip(layout_of(seat))
                else {
                    continue;
                };
                let (x, _) = meter_area(&to).middle();
                let way = [from.1.well.middle(), (x, to.well.bottom() - to.well.height / 6)];
                let color = team_color(self.seats[from.0].scene.state.team);
                draw_flight(canvas, scale, way, (amount, color), t);
            }
        }
    }
}

struct ArenaPainter<'c> {
    canvas: &'c mut Canvas,
    scale: Scale,
    palette: Palette,
    /// How many dots a name has beside it, one for each round that wins the match.
    dots: u32,
}

impl ArenaPainter<'_> {
    fn color_of(&self, view: &SeatView<'_>) -> Color {
        Palette::legible(team_color(view.scene.state.team), self.palette.ground)
    }

    /// Draws the rounds that two teams have won.
    fn score(&mut self, strip: Rect, sides: [&SeatView<'_>; 2], first_to: u32) {
        let scale = self.scale;
        let mut row = strip.moved(0, scale.px(4)).centered(scale.px(190), strip.height);
        let areas = [row.cut_left(scale.px(54)), row.cut_right(scale.px(54))];
        for (area, side) in areas.into_iter().zip(sides) {
            let style = Style::new(Face::Heavy, scale.px(34), self.color_of(side)).centered();
            self.canvas.text(&side.wins.to_string(), area, style);
        }
        let style =
            Style::new(Face::Bold, scale.px(12), self.palette.muted_on(self.palette.ground));
        self.canvas.text(&format!("FIRST TO {first_to}"), row, style.centered());
    }

    fn whole(&mut self, mut area: Rect, view: &SeatView<'_>, has_left: bool) -> Layout {
        let (scale, scene) = (self.scale, &view.scene);
        area.cut_top(scale.px(PLATE));
        area.cut_bottom(scale.px(if scene.keys.is_empty() { 4 } else { 50 }));
        let layout = Layout::with_panels(area, scale, scene.state, Panels::Slim { has_left });
        let bare = Scene { title: "", badge: None, keys: &[], ..*scene };
        bare.draw_panels(self.canvas, &layout, &scene.palette());
        self.well(&layout, scene);

        let top = layout.well.y - (headroom(scene.state) * layout.cell).max(scale.px(6));
        self.plate(Rect { y: top - scale.px(PLATE), height: scale.px(PLATE), ..layout.well }, view);
        let under = layout.left.unwrap_or(layout.well).union(layout.right);
        self.keys(Rect { y: layout.stage().bottom() + scale.px(10), ..under }, scene.keys);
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
    fn crowd(
        &mut self,
        area: Rect,
        views: &[SeatView<'_>],
        seats: &[usize],
        largest_cell: i32,
    ) -> Vec<(usize, Layout)> {
        let (scale, is_tight) = (self.scale, area.width < self.scale.px(220));
        let sizes = seats
            .iter()
            .map(|&seat| &views[seat].scene.state.rules)
            .map(|it| (it.width, it.height));
        let (columns, rows) = sizes.fold((1, 1), |(a, b), (c, d)| (a.max(c), b.max(d)));
        let [side, plate] = if is_tight { [6, 22] } else { [10, 30] }.map(|units| scale.px(units));
        // The meter takes about one more column.
        let cell = |across: i32| {
            let down = (seats.len() as i32 + across - 1) / across;
            let by_width = (area.width / across - 2 * side) / (columns + 1);
            (by_width.min((area.height / down - plate) / (rows + 2)).max(1), down, across)
        };
        let Some((cell, down, across)) = (1..=seats.len() as i32).map(cell).max() else {
            return Vec::new();
        };
        let cell = cell.min(largest_cell).max(1);
        let width = (area.width / across).min(cell * (columns + 3) + 2 * side);
        let height = cell * (rows + 2) + plate;
        let all = area.centered(width * across, height * down);
        let draw = |(place, &seat): (i32, &usize)| {
            let (x, y) = (all.x + place % across * width, all.y + place / across * height);
            let (mut own, view) = (Rect::new(x, y, width, height), &views[seat]);
            own.cut_top(2 * cell);
            let under = own.cut_bottom(plate).inset(scale.px(2), plate / 5);
            let own = own.moved(cell / 2, 0).centered(cell * columns, own.height);
            let layout = Layout::bare(own, scale, view.scene.state);
            self.well(&layout, &view.scene);
            self.plate(
                if is_tight { under } else { Rect { x: own.x, width: own.width, ..under } },
                view,
            );
            (seat, layout)
        };
        (0..).zip(seats).map(draw).collect()
    }

    fn well(&mut self, layout: &Layout, scene: &Scene<'_>) {
        scene.draw_well(self.canvas, layout);
        scene.draw_threat(self.canvas, layout);
        if let Some(badge) = scene.badge {
            let size = (layout.well.width / 8).min(self.scale.px(20)).max(self.scale.px(11));
            let strip = layout.well.centered(layout.well.width, size * 2);
            self.canvas.rounded(strip, self.scale.px(6), Color::PANEL.faded(0.92));
            self.canvas.text(
                badge,
                strip,
                Style::new(Face::Bold, size, Color::GOLD).centered().shrinking(),
            );
        }
    }

    /// Draws a name in its team's colour, and any dots for its rounds.
    fn plate(&mut self, mut row: Rect, view: &SeatView<'_>) {
        let (ground, needed) = (self.palette.ground, self.dots as i32);
        let pitch = (row.height * 2 / 3).min(row.width / 3 / needed.max(1));
        let mut dots = row.cut_right(pitch * needed);
        for round in 0..needed {
            let dot = dots.cut_left(pitch).centered(pitch * 3 / 4, pitch * 3 / 4);
            let lit = Palette::legible(Color::GOLD, ground);
            let unlit = self.palette.muted_on(ground);
            match round < view.wins as i32 {
                true => self.canvas.rounded(dot, pitch, lit),
                false => self.canvas.outline(dot, pitch, self.scale.hairline(), unlit),
            }
        }
        let size = (row.height * 5 / 7).max(self.scale.px(11));
        let style = Style::new(Face::Heavy, size, self.color_of(view)).shrinking();
        let least = Style { size: size * 2 / 3, ..style };
        let initials = || {
            view.name
                .split(' ')
                .filter_map(|word| word.chars().next())
                .flat_map(char::to_uppercase)
                .collect()
        };
        let name: String =
            match self.canvas.measure(view.name, least) > row.width && view.name.contains(' ') {
                true => initials(),
                false => view.name.to_owned(),
            };
        self.canvas.text(&name, row, style);
    }

    /// Marks a well as a target, with a bracket at each corner.
    fn aim(&mut self, layout: &Layout) {
        let (reach, stroke) = (self.scale.px(7).min(layout.cell), self.scale.px(3).max(1));
        let (frame, length) = (layout.well.inset(-reach, -reach), layout.well.width / 4);
        let color = Palette::legible(Color::GOLD, self.palette.ground);
        for (width, height) in [(length, stroke), (stroke, length)] {
            for x in [frame.x, frame.right() - width] {
                for y in [frame.y, frame.bottom() - height] {
                    self.canvas.fill(Rect::new(x, y, width, height), color);
                }
            }
        }
    }

    /// Says who took the round and why, low enough to leave the wells' own words in sight.
    fn verdict(&mut self, area: Rect, heading: &str, why: &str) {
        let (scale, pad) = (self.scale, self.scale.px(14));
        let small = Style::new(Face::Regular, scale.px(15), Color::TEXT).centered();
        let width = scale.px(520).min(area.width - 4 * pad);
        let lines = self.canvas.wrap(why, width, small).len().min(3) as i32;
        let height = scale.px(36) + lines * small.line_height();
        let mut inside = area.centered(width, height).moved(0, area.height / 4);
        let panel = inside.inset(-pad, -pad);
        self.canvas.rounded(panel, pad, Color::PANEL.faded(0.95));
        self.canvas.outline(panel, pad, scale.hairline(), Color::EDGE);
        let style = Style::new(Face::Heavy, scale.px(26), Color::GOLD).centered().shrinking();
        self.canvas.text(heading, inside.cut_top(scale.px(36)), style);
        self.canvas.paragraph(why, &mut inside, small);
    }
}
