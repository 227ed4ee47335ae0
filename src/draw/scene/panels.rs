//! The panels beside the well: the previews, the hold slot, the counters and the keys.

use super::Scene;
use crate::draw::layout::Panels;
use crate::draw::{Canvas, Color, Face, Layout, Palette, PiecePreviews, Rect, Scale, Style};

pub(super) const GAP: i32 = 12;
const CAPTION: i32 = 32;

impl Scene<'_> {
    pub(super) fn draw_panels(&self, canvas: &mut Canvas, layout: &Layout, palette: &Palette) {
        let (scale, state) = (layout.scale, self.state);
        // The columns line up with the outside of the well's walls.
        let column = |column: Rect| column.inset(0, -scale.px(5));
        let (mut left, mut right) = (layout.left.map(column), column(layout.right));
        self.draw_heading(canvas, layout, palette);

        if layout.panels == Panels::Strip {
            return self.draw_strip(canvas, scale, palette, right.inset(-scale.px(5), scale.px(5)));
        }
        if state.tuning.previews > 0 && state.rules.falling {
            let share = if left.is_some() { 56 } else { 42 };
            let room = right.height * share / 100;
            let queue: Vec<usize> = state.queue.iter().copied().collect();
            let slots = state.tuning.previews;
            let content = PiecePanel { caption: "NEXT", pieces: &queue, slots, opacity: 1.0 };
            self.draw_pieces(canvas, scale, palette, &mut right, room, content);
        }
        let first = left.as_mut().unwrap_or(&mut right);
        if state.tuning.hold.has_slot() && state.rules.falling {
            let opacity = if state.hold_used { 0.35 } else { 1.0 };
            let content =
                PiecePanel { caption: "HOLD", pieces: state.hold.as_slice(), slots: 1, opacity };
            let room = first.height / 4;
            self.draw_pieces(canvas, scale, palette, first, room, content);
        }
        self.draw_counters(canvas, scale, palette, *first);
        if left.is_some() {
            self.draw_keys(canvas, layout, palette, right);
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas, layout: &Layout, palette: &Palette) {
        let (scale, ground) = (layout.scale, palette.ground);
        let mut heading = layout.heading;

        let small = Style::new(Face::Regular, scale.px(12), palette.muted_on(ground));
        let mut subtitle = self.subtitle;
        let mut widest = heading.width;
        match (layout.left, self.badge) {
            (Some(left), badge) => {
                let style =
                    Style::new(Face::Bold, scale.px(12), Palette::legible(Color::GOLD, ground));
                let mut area = heading.cut_right(layout.right.width - layout.corner.width);
                area.cut_right(scale.px(8));
                let area = area.cut_bottom(layout.corner.height);
                canvas.label(badge.unwrap_or_default(), area, style);
                // A long list of mods runs on over the well.
                (widest, heading.width) = (layout.well.right() - heading.x, left.width);
            }
            (None, badge) => subtitle = badge.unwrap_or(subtitle),
        }
        if !subtitle.is_empty() {
            let area = Rect { width: widest, ..heading.cut_bottom(scale.px(16)) };
            canvas.label(subtitle, area, small);
        }
        let size = scale.px(if layout.panels == Panels::OneColumn { 15 } else { 19 });
        let mut style = Style::new(Face::Heavy, size, palette.text_on(ground));
        if canvas.measure(self.title, style) > heading.width {
            style.size = (size * 3 / 4).max(1);
        }
        let mut area = Rect { width: widest, ..heading.cut_bottom(scale.px(22)) };
        if layout.panels == Panels::OneColumn && canvas.measure(self.title, style) > area.width {
            // A long name runs back over the well.
            let x = layout.corner.right() + scale.px(8);
            (area, style) = (Rect { x, width: area.right() - x, ..area }, style.right());
        }
        canvas.label(self.title, area, style);
    }

    /// Draws a panel of pieces, at most `room` pixels high, and removes it from the top of
    /// `column`.
    fn draw_pieces(
        &self,
        canvas: &mut Canvas,
        scale: Scale,
        palette: &Palette,
        column: &mut Rect,
        room: i32,
        content: PiecePanel<'_>,
    ) {
        let previews =
            PiecePreviews::in_skin(self.skin()).sized_for(self.dealt.including(self.state));
        let (pad, caption) = (scale.px(10).min(column.width / 9), scale.px(CAPTION));
        // Many previews, or tall ones, go in two or more columns.
        let slots = content.slots as i32;
        let largest = scale.px(if previews.columns == 1 { 32 } else { 24 });
        let fit = |across: i32| {
            let down = (slots + across - 1) / across;
            let slot =
                Rect::new(0, 0, (column.width - pad) / across - pad, (room - caption) / down - pad);
            (previews.cell_fitting(slot).min(largest), -across, down)
        };
        // One above another, upright pieces would read as a single long one.
        let across = if previews.rows > previews.columns { slots.clamp(1, 3) } else { 1 };
        let usual = Some(fit(across)).filter(|&(cell, ..)| cell >= scale.px(8));
        let Some((cell, across, down)) = usual.or((1..=slots.min(4)).map(fit).max()) else {
            return;
        };
        let (across, pitch) = (-across as usize, previews.rows * cell + pad);

        let mut panel = column.cut_top(caption + down * pitch + pad / 2);
        column.cut_top(scale.px(GAP));
        draw_panel(canvas, panel, scale, palette);
        let style = caption_style(scale).colored(palette.muted_on(palette.panel));
        let side = scale.px(14).min(panel.width / 6);
        canvas.label(content.caption, panel.cut_top(caption).inset(side, 0), style);
        let shown = if self.is_covered { 0 } else { content.slots };
        for (n, &piece) in content.pieces.iter().take(shown).enumerate() {
            let row = Rect { height: pitch - pad, ..panel }.moved(0, (n / across) as i32 * pitch);
            let slot = row.inset(pad, 0).column(n % across, across, pad);
            // The minimum keeps one huge piece from shrinking all the others to specks.
            previews.draw(canvas, piece, slot, cell.max(scale.px(8)), content.opacity);
        }
    }

    /// Draws the key legend, ending level with the well's floor if there is room.
    fn draw_keys(&self, canvas: &mut Canvas, layout: &Layout, palette: &Palette, mut column: Rect) {
        if self.keys_opacity <= 0.0 {
            return;
        }
        let (scale, count) = (layout.scale, self.keys.len() as i32);
        let pitch = (column.height / count.max(1)).min(scale.px(27)).max(scale.px(18)).max(1);
        let shown = count.min(column.height / pitch);
        column.cut_top(layout.stage().bottom() + scale.px(5) - shown * pitch - column.y);
        let faded = |color: Color| color.faded(self.keys_opacity);
        let style = Style::new(Face::Bold, scale.px(11), faded(palette.text_on(palette.raised)))
            .centered()
            .shrinking();
        let title =
            Style::new(Face::Regular, scale.px(13), faded(palette.muted_on(palette.ground)));
        for (action, labels) in &self.keys[..shown as usize] {
            let mut row = column.cut_top(pitch).inset(scale.px(2), scale.px(2));
            let widest = row.width / 2;
            for label in labels.iter().rev() {
                let width = (canvas.measure(label, style) + scale.px(12)).max(row.height);
                let cap = row.cut_right(width.min(widest));
                canvas.rounded(cap, scale.px(5), faded(palette.raised));
                canvas.text(label, cap.inset(scale.px(2), 0), style);
                row.cut_right(scale.px(3));
            }
            canvas.label(action, row, title);
        }
    }
}

struct PiecePanel<'a> {
    caption: &'a str,
    pieces: &'a [usize],
    slots: usize,
    opacity: f32,
}

pub(super) fn draw_panel(canvas: &mut Canvas, area: Rect, scale: Scale, palette: &Palette) {
    let radius = scale.px(10);
    if palette.glows() {
        let strength = if palette.background.is_light() { 0.14 } else { 0.35 };
        canvas.blurred(area.moved(0, scale.px(3)), scale.px(9), Color::BLACK.faded(strength));
    }
    canvas.rounded(area, radius, palette.panel);
    canvas.outline(area, radius, scale.hairline(), palette.edge.faded(0.35));
}

pub(crate) fn caption_style(scale: Scale) -> Style {
    Style::new(Face::Bold, scale.px(11), Color::MUTED)
}
