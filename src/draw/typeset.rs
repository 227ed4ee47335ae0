//! Fits text into an area.

use super::shape::Shape;
use super::{Align, Canvas, Color, Face, Rect, Style};
use crate::text::printable;

/// The height of a capital, in ems.
const CAPITAL: f32 = 0.727;

impl Canvas {
    /// Returns `style`, made larger if it is too small to read.
    pub fn legible(&self, style: Style) -> Style {
        Style { size: style.size.max(self.min_text_size), ..style }
    }

    pub fn measure(&mut self, text: &str, style: Style) -> i32 {
        let style = self.legible(style);
        self.painter.fonts.width(style.face, style.size, text).ceil() as i32
    }

    /// Draws one line, centred vertically in `area`. Text that is too wide ends in `…`.
    pub fn text(&mut self, text: &str, area: Rect, mut style: Style) {
        let mut text = printable(text);
        style = self.legible(style);
        let mut width = self.measure(&text, style);
        if width > area.width && style.shrinks {
            style.size = (style.size * area.width / width).max(style.size / 2).max(1);
            style = self.legible(style);
            width = self.measure(&text, style);
        }
        if width > area.width {
            let room = area.width - self.measure("…", style);
            text = format!("{}…", text[..self.fitting(&text, room, style)].trim_end());
            width = self.measure(&text, style);
        }

        let x = match style.align {
            Align::Left => area.x,
            Align::Center => area.x + (area.width - width) / 2,
            Align::Right => area.right() - width,
        };
        let Style { face, size, color, .. } = style;
        let baseline = area.y + ((area.height as f32 + size as f32 * CAPITAL) / 2.0).round() as i32;
        let inked = Rect::new(x, baseline - size * 9 / 8, width, size * 3 / 2);
        if !text.is_empty() && !area.is_empty() {
            let shape = Shape::Text { text, x, baseline, face, size, color };
            self.add(inked.inset(-size / 6 - 1, -1), shape);
        }
    }

    /// Draws all of `text`, centred vertically in `area`. It shrinks a little if that is enough,
    /// and otherwise wraps and shrinks as far as it must.
    pub fn label(&mut self, text: &str, area: Rect, style: Style) {
        let (text, style) = (printable(text), self.legible(style));
        let (sized, least) = (|size| Style { size, ..style }, self.min_text_size.max(1));
        for style in (min_size(style)..=style.size).rev().map(sized) {
            if self.measure(&text, style) <= area.width {
                return self.text(&text, area, style);
            }
        }
        for style in (least..=style.size).rev().map(sized) {
            let (lines, pitch) = (self.wrap(&text, area.width, style), style.tight_line_height());
            let height = lines.len() as i32 * pitch;
            if lines.len() == 1 || height <= area.height || style.size == least {
                let mut rows = area.centered(area.width, height.min(area.height.max(pitch)));
                return self.wrapped_lines(&text, &mut rows, style, pitch);
            }
        }
    }

    /// Draws `text` wrapped, and centred vertically in `area`. It shrinks to fit, but no further
    /// than `min_size`, at which what is left over gives way to `…`.
    pub(super) fn fitted(&mut self, text: &str, area: Rect, style: Style, min_size: i32) {
        let (text, min_size) = (printable(text), min_size.max(self.min_text_size).max(1));
        let longest_word = text.split(' ').max_by_key(|word| word.len()).unwrap_or_default();
        let mut style = Style { size: style.size.max(min_size), ..style };
        let lines = loop {
            let lines = self.wrap(&text, area.width, style).len() as i32;
            let fits = lines * style.tight_line_height() <= area.height
                && self.measure(longest_word, style) <= area.width;
            if fits || style.size == min_size {
                break lines.min(area.height / style.tight_line_height());
            }
            style.size = (style.size * 9 / 10).max(min_size);
        };
        let pitch = style.line_height().min(area.height / lines.max(1));
        let mut rows = area.centered(area.width, lines * pitch);
        self.clipped(area, |canvas| canvas.wrapped_lines(&text, &mut rows, style, pitch));
    }

    /// Returns how many lines a [`label`](Self::label) needs at its usual size.
    pub(super) fn lines_needed(&mut self, text: &str, width: i32, style: Style) -> usize {
        let fits = self.measure(text, Style { size: min_size(style), ..style }) <= width;
        if fits { 1 } else { self.wrap(text, width, style).len() }
    }

    /// Draws one character, centred in `area` and as large as fits.
    pub fn emblem(&mut self, mark: char, area: Rect, color: Color) {
        const TRIAL_SIZE: i32 = 32;
        let face = if self.painter.fonts.has(Face::Heavy, mark) { Face::Heavy } else { Face::Mono };
        let trial = self.painter.fonts.glyph(face, TRIAL_SIZE, mark, 0.0).area;
        let size = TRIAL_SIZE * area.width / trial.width.max(trial.height).max(TRIAL_SIZE / 3);
        let ink = self.painter.fonts.glyph(face, size.max(1), mark, 0.0).area;
        let place = area.centered(ink.width, ink.height);
        let (x, baseline) = (place.x - ink.x, place.y - ink.y);
        let shape = Shape::Text { text: mark.into(), x, baseline, face, size: size.max(1), color };
        self.add(place, shape);
    }

    /// Draws as many wrapped lines as fit, and removes their rows from the top of `area`.
    pub fn paragraph(&mut self, text: &str, area: &mut Rect, style: Style) {
        self.wrapped_lines(text, area, style, self.legible(style).line_height());
    }

    fn wrapped_lines(&mut self, text: &str, area: &mut Rect, style: Style, pitch: i32) {
        let lines = self.wrap(text, area.width, style);
        let most = (area.height / pitch.max(1)) as usize;
        for (number, line) in (1..=most).zip(&lines) {
            let more = if number == most && most < lines.len() { "…" } else { "" };
            self.text(&format!("{line}{more}"), area.cut_top(pitch), style);
        }
    }

    /// Breaks lines at spaces, or inside a word that is too long.
    pub fn wrap<'a>(&mut self, text: &'a str, width: i32, style: Style) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(first) = rest.chars().next() {
                let fits = self.fitting(rest, width, style).max(first.len_utf8());
                let whole = fits == rest.len() || rest[fits..].starts_with(' ');
                let space = rest[..fits].rfind(' ').filter(|&space| space > 0 && !whole);
                let (line, after) = rest.split_at(space.unwrap_or(fits));
                lines.push(line);
                rest = after.trim_start();
            }
        }
        lines
    }

    /// Returns how many bytes of `text` fit in `width`.
    fn fitting(&mut self, text: &str, width: i32, style: Style) -> usize {
        let (mut used, style) = (0.0, self.legible(style));
        let overflows = |&(_, c): &(usize, char)| {
            used += self.painter.fonts.advance(style.face, style.size, c);
            used > width as f32
        };
        text.char_indices().find(overflows).map_or(text.len(), |(end, _)| end)
    }
}

/// Returns the size that a label shrinks to before it wraps.
fn min_size(style: Style) -> i32 {
    style.size - style.size / 5
}

/// Capitalizes the first letter, and replaces underscores with spaces.
pub(crate) fn capitalized(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_keeps_its_width() {
        let (mut canvas, style) = (Canvas::new(1, 1), Style::new(Face::Figures, 30, Color::TEXT));
        assert_eq!(canvas.measure("1111", style), canvas.measure("8080", style));
    }

    #[test]
    fn lines_break_at_spaces_and_inside_words_that_are_too_long() {
        let (mut canvas, style) = (Canvas::new(1, 1), Style::new(Face::Mono, 20, Color::TEXT));
        let width = canvas.measure("12345", style);
        assert_eq!(canvas.wrap("ab cd ef ééééééé", width, style), ["ab cd", "ef", "ééééé", "éé"]);
    }
}
