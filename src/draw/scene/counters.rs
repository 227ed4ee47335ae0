//! The panels of figures: the counters, the gauges and the record.

use super::panels::{GAP, caption_style, draw_panel};
use super::threat::METER;
use super::{Scene, Stat};
use crate::draw::figures::figure_text;
use crate::draw::{
    Canvas, Color, Face, FigureSource, Palette, Rect, Scale, Style, figures, is_listed,
};
use crate::game::{Gauge, Shown};

const RECORD: i32 = 68;
const GAUGE: i32 = 32;
const STAT_VALUE: i32 = 40;
const PAD: i32 = 8;
/// The most lines that a label may wrap to.
const MAX_LINES: usize = 5;
/// How much taller the first counter is than the others, in fifths.
const FIRST_IS_TALLER_BY: i32 = 2;
/// The least height at which a figure can be read, with its label over it or beside it.
const MIN_STACKED: i32 = 31;
const MIN_SIDE_BY_SIDE: i32 = 21;
const MAX_IN_STRIP: usize = 4;

struct Counter {
    label: String,
    value: String,
    color: Color,
    /// How full its bar is, if it is a gauge.
    share: Option<f64>,
}

/// Draws the panels of one column.
struct PanelColumn<'a> {
    canvas: &'a mut Canvas,
    scale: Scale,
    palette: &'a Palette,
    caption: Style,
    /// The margin between a panel's side and its text.
    side: i32,
}

impl Scene<'_> {
    pub(super) fn draw_counters(
        &self,
        canvas: &mut Canvas,
        scale: Scale,
        palette: &Palette,
        mut column: Rect,
    ) {
        let narrow = column.width < scale.px(150);
        let caption = canvas.legible(caption_style(scale).colored(palette.muted_on(palette.panel)));
        let side = (column.width / 10).min(scale.px(if narrow { 10 } else { 14 }));
        let mut panels = PanelColumn { canvas, scale, palette, caption, side };

        // What comes last matters least, and is left out so that the rest can be read.
        let (mut counters, mut gauges) = (self.counters(palette), self.unlisted_gauges());
        let (width, pads) = (column.width - 2 * side, scale.px(2 * PAD));
        let further =
            gauges.iter().map(|it| panels.further_height(&it.label.to_uppercase(), width));
        let gauge_pitch = scale.px(GAUGE) + further.max().unwrap_or(0);
        gauges.truncate((column.height / 2 / gauge_pitch.max(1)).max(1) as usize);
        let count = gauges.len() as i32;
        let for_gauges = if count == 0 { 0 } else { count * gauge_pitch + scale.px(GAP) + pads };
        let for_record = self.record.map_or(0, |_| scale.px(GAP + RECORD));

        let stacks_stats = column.width < scale.px(116);
        let must_stack = stacks_stats || counters.iter().any(|it| !panels.fits_in_a_row(it, width));
        let pitch = scale.px(if must_stack { MIN_STACKED } else { MIN_SIDE_BY_SIDE });
        let (mut room, mut shown) = (column.height - for_gauges - pads, 0);
        for counter in &counters {
            room -= pitch + panels.further_heights(counter, width).iter().sum::<i32>();
            shown += usize::from(room >= 0);
        }
        counters.truncate(shown.max(1));
        let for_label = if stacks_stats { width } else { width - scale.px(STAT_VALUE) };
        let fits = |stat: &&Stat| panels.canvas.measure(stat.label, caption) <= for_label;
        let spare = (room / pitch.max(1) - 2).max(0) as usize;
        let shown_stats = &self.stats[..self.stats.iter().take_while(fits).count().min(spare)];
        let stats = shown_stats.len() as i32;
        let stat_pitch = match stacks_stats {
            true => (column.height / (stats + 4)).min(scale.px(30)),
            false => (column.height / (stats + 8)).min(scale.px(22)),
        };
        let for_stats = if stats == 0 { 0 } else { stats * stat_pitch + scale.px(GAP + 2 * PAD) };
        let roomy = scale.px(if narrow { 46 } else { 56 });
        panels.counters(
            &mut column,
            &counters,
            roomy,
            must_stack,
            [for_gauges + for_stats, for_record],
        );
        if count > 0 {
            let mut rows = panels.panel(&mut column, count * gauge_pitch + 2 * scale.px(PAD));
            for gauge in gauges {
                panels.gauge(rows.cut_top(gauge_pitch), gauge);
            }
        }
        if stats > 0 {
            let mut rows = panels.panel(&mut column, for_stats - scale.px(GAP));
            for stat in shown_stats {
                panels.stat(rows.cut_top(stat_pitch), stat, stacks_stats);
            }
        }
        if let Some((name, result)) = self.record.filter(|_| column.height >= scale.px(64)) {
            panels.record(&mut column, name, result);
        }
    }

    /// Draws the first few counters and gauges side by side.
    pub(super) fn draw_strip(
        &self,
        canvas: &mut Canvas,
        scale: Scale,
        palette: &Palette,
        strip: Rect,
    ) {
        let accent = palette.accent_on(palette.panel);
        let gauges =
            self.unlisted_gauges().into_iter().map(|gauge| Counter::of_gauge(gauge, accent));
        let counters =
            Vec::from_iter(self.counters(palette).into_iter().chain(gauges).take(MAX_IN_STRIP));
        if counters.is_empty() {
            return;
        }
        draw_panel(canvas, strip, scale, palette);
        let caption = canvas.legible(caption_style(scale).colored(palette.muted_on(palette.panel)));
        let mut panels = PanelColumn { canvas, scale, palette, caption, side: 0 };
        let mut row = strip.inset(scale.px(6), scale.px(3));
        let width = row.width * 5 / (5 * counters.len() as i32 + FIRST_IS_TALLER_BY);
        for counter in counters[1..].iter().rev() {
            let area = row.cut_right(width).inset(scale.px(6), 0);
            panels.stacked(area, counter, scale.px(15), scale.px(19));
        }
        panels.stacked(row.inset(scale.px(6), 0), &counters[0], scale.px(15), scale.px(26));
    }

    fn unlisted_gauges(&self) -> Vec<&Gauge> {
        let is_meter = |gauge: &Gauge| self.is_in_match && gauge.label == METER;
        let gauges = self.state.notes.gauges.iter();
        gauges.filter(|it| !is_listed(self.state, &it.label) && !is_meter(it)).collect()
    }

    /// In a match, only the first of the host's own figures is shown.
    fn counters(&self, palette: &Palette) -> Vec<Counter> {
        let (text, accent) = (palette.text_on(palette.panel), palette.accent_on(palette.panel));
        let mut hosts_left = if self.is_in_match { 1 } else { usize::MAX };
        let mut counters = Vec::new();
        for figure in figures(self.state) {
            let (color, share) = match figure.source {
                FigureSource::Script => (accent, None),
                FigureSource::Gauge(share) => (accent, Some(share)),
                FigureSource::Time if !self.shows_time => continue,
                _ if hosts_left == 0 => continue,
                FigureSource::Count | FigureSource::Time => {
                    hosts_left -= 1;
                    (text, None)
                }
            };
            counters.push(Counter {
                label: figure.label.to_uppercase(),
                value: figure.value,
                color,
                share,
            });
        }
        counters
    }
}

impl Counter {
    fn of_gauge(gauge: &Gauge, color: Color) -> Self {
        let value = figure_text(&Shown::number(gauge.value));
        Self { label: gauge.label.to_uppercase(), value, color, share: Some(gauge.share()) }
    }
}

impl PanelColumn<'_> {
    /// Draws a panel at the top of `column`, removes it from `column`, and returns its inside.
    fn panel(&mut self, column: &mut Rect, height: i32) -> Rect {
        let panel = column.cut_top(height);
        column.cut_top(self.scale.px(GAP));
        draw_panel(self.canvas, panel, self.scale, self.palette);
        panel.inset(self.side, self.scale.px(PAD))
    }

    /// Returns the height of the lines that a label needs after its first.
    fn further_height(&mut self, label: &str, width: i32) -> i32 {
        let lines = self.canvas.lines_needed(label, width, self.caption);
        (lines.clamp(1, MAX_LINES) as i32 - 1) * self.caption.tight_line_height()
    }

    /// The same, for a counter's label and for its value.
    fn further_heights(&mut self, counter: &Counter, width: i32) -> [i32; 2] {
        [&counter.label, &counter.value].map(|text| self.further_height(text, width))
    }

    fn fits_in_a_row(&mut self, Counter { label, value, .. }: &Counter, width: i32) -> bool {
        let figures = Style { face: Face::Figures, ..self.caption };
        let needed = self.canvas.measure(label, self.caption) + self.canvas.measure(value, figures);
        needed + self.scale.px(8) <= width
    }

    /// Draws the counters, leaving room below for the gauges and, unless crowded, the record.
    fn counters(
        &mut self,
        column: &mut Rect,
        counters: &[Counter],
        roomy: i32,
        must_stack: bool,
        below: [i32; 2],
    ) {
        let (scale, caption, count) = (self.scale, self.caption, counters.len() as i32);
        if count == 0 {
            return;
        }
        let (pad, [for_gauges, for_record]) = (scale.px(PAD), below);
        let room = column.height - for_gauges - 2 * pad;
        let width = column.width - 2 * self.side;
        let further = Vec::from_iter(counters.iter().map(|it| self.further_heights(it, width)));
        let all_further: i32 = further.iter().flatten().sum();

        let pitch_in =
            |room: i32| ((room - all_further) * 5 / (5 * count + FIRST_IS_TALLER_BY)).min(roomy);
        let has_room = pitch_in(room - for_record) > scale.px(MIN_STACKED);
        if has_room || must_stack {
            let pitch = pitch_in(if has_room { room - for_record } else { room });
            let taller = pitch * FIRST_IS_TALLER_BY / 5;
            let mut rows = self.panel(column, count * pitch + taller + all_further + 2 * pad);
            for (index, (counter, [of_label, of_value])) in counters.iter().zip(further).enumerate()
            {
                let taller = if index == 0 { taller } else { 0 };
                let row = rows.cut_top(pitch + taller + of_label + of_value).inset(0, pitch / 12);
                let first_line =
                    if of_label > 0 { caption.tight_line_height() } else { pitch * 8 / 25 };
                self.stacked(row, counter, first_line + of_label, pitch * 9 / 20 + taller * 3 / 5);
            }
        } else {
            let pitch = ((room - for_record) / count).clamp(scale.px(20), scale.px(26));
            let pitch = pitch.min(room / count);
            let mut rows = self.panel(column, count * pitch + 2 * pad);
            for Counter { label, value, color, .. } in counters {
                let style = Style::new(Face::Figures, pitch * 2 / 3, *color);
                self.side_by_side(rows.cut_top(pitch), label, value, style);
            }
        }
    }

    /// Draws a counter's label over its value, given the label's height and the value's size.
    fn stacked(&mut self, mut row: Rect, counter: &Counter, label_height: i32, size: i32) {
        self.canvas.label(&counter.label, row.cut_top(label_height), self.caption);
        if let Some(share) = counter.share {
            self.bar(row.cut_bottom(self.scale.px(4)), share, counter.color);
        }
        let style = Style::new(Face::Figures, size.min(row.height).max(1), counter.color);
        let is_long = self.canvas.measure(&counter.value, style) > 2 * row.width;
        let style =
            if is_long { Style { size: (style.size * 3 / 4).max(1), ..style } } else { style };
        match self.further_height(&counter.value, row.width) {
            0 => self.canvas.text(&counter.value, row, style.shrinking()),
            _ => self.canvas.label(&counter.value, row, self.caption.colored(counter.color)),
        }
    }

    fn bar(&mut self, track: Rect, share: f64, color: Color) {
        let filled = (share * f64::from(track.width)).ceil() as i32;
        self.canvas.rounded(track, track.height, self.palette.panel.mixed(color, 0.2));
        self.canvas.rounded(Rect { width: filled, ..track }, track.height, color);
    }

    fn side_by_side(&mut self, mut row: Rect, label: &str, value: &str, style: Style) {
        let width = self.canvas.measure(value, style).min(row.width * 3 / 5);
        self.canvas.text(value, row.cut_right(width), style.right().shrinking());
        row.cut_right(self.scale.px(4));
        let size = self.caption.size.min(style.size);
        self.canvas.label(label, row, Style { size, ..self.caption });
    }

    fn stat(&mut self, mut row: Rect, Stat { label, value, is_good }: &Stat, stacks: bool) {
        let ground = self.palette.panel;
        let color = match is_good {
            Some(true) => Palette::legible(Color::GOOD, ground),
            Some(false) => Palette::legible(Color::DANGER, ground),
            None => self.palette.text_on(ground),
        };
        if stacks {
            let size = self.caption.size.min(row.height * 2 / 5).max(1);
            self.canvas.label(label, row.cut_top(size), Style { size, ..self.caption });
        }
        let style = Style::new(Face::Figures, row.height * 3 / 4, color);
        match stacks {
            true => self.canvas.text(value, row, style.shrinking()),
            false => self.side_by_side(row, label, value, style),
        }
    }

    fn gauge(&mut self, mut row: Rect, gauge: &Gauge) {
        let (pitch, color) = (self.scale.px(GAUGE), self.palette.accent_on(self.palette.panel));
        row.cut_bottom(pitch / 7);
        self.bar(row.cut_bottom(pitch / 4), gauge.share(), color);
        let style = Style::new(Face::Figures, self.scale.px(13).min(row.height * 5 / 6), color);
        let counter = Counter::of_gauge(gauge, color);
        // The bar tells the value too, so that is what gives way.
        match self.fits_in_a_row(&counter, row.width) {
            true => self.side_by_side(row, &counter.label, &counter.value, style),
            false => self.canvas.label(&counter.label, row, self.caption),
        }
    }

    fn record(&mut self, column: &mut Rect, name: &str, result: &str) {
        let (scale, ground) = (self.scale, self.palette.panel);
        let mut rows = self.panel(column, scale.px(RECORD));
        self.canvas.label("RECORD", rows.cut_top(scale.px(17)), self.caption);
        let style = Style::new(Face::Regular, scale.px(13), self.palette.text_on(ground));
        self.canvas.text(name, rows.cut_top(scale.px(17)), style);
        let style = Style::new(Face::Figures, scale.px(15), Palette::legible(Color::GOLD, ground));
        self.canvas.text(result, rows, style.shrinking());
    }
}
