//! The open question, as cards over the game.

use super::Scene;
use super::panels::draw_panel;
use crate::draw::{Canvas, Color, Face, Layout, Palette, Rect, Scale, Style};
use crate::game::{Card, Question};

// In units.
const MAX_WIDTH: i32 = 760;
const PAD: i32 = 14;
const GAP: i32 = 8;
const TITLE_SIZE: i32 = 22;
const TEXT_SIZE: i32 = 14;
const MIN_TEXT_SIZE: i32 = 12;
/// The least width of a card that stands beside the others, and the most.
const UPRIGHT_WIDTHS: (i32, i32) = (130, 220);
const MIN_ROW_HEIGHT: i32 = 58;
const MAX_TILE: i32 = 92;
const DETAIL: i32 = 72;

/// More cards than this are always a grid of tiles.
const MAX_LARGE_CARDS: i32 = 6;

/// Where a question's parts go. It measures no text, so that a click can be judged with no canvas.
pub(crate) struct QuestionLayout {
    panel: Rect,
    title: Rect,
    text: Rect,
    shape: CardShape,
    cards: Vec<Rect>,
    gap: i32,
    /// How many cards are in a row.
    pub columns: usize,
    /// Where the text of the card that the player is at goes, if the cards have no room for it.
    detail: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
enum CardShape {
    /// Side by side, each with its picture over its words.
    Upright,
    /// One under another, each with its picture beside its words.
    Row,
    Tile,
}

impl QuestionLayout {
    pub fn new(layout: &Layout, question: &Question) -> Self {
        let (px, count) = (|units| layout.scale.px(units), question.cards.len() as i32);
        let room = layout.area.inset(px(8 + PAD), px(8 + PAD));
        let is_few = count <= MAX_LARGE_CARDS;
        let stands = is_few && room.width.min(px(MAX_WIDTH)) >= count * px(UPRIGHT_WIDTHS.0);
        let wanted = match (stands, is_few) {
            (true, _) => (count * (UPRIGHT_WIDTHS.1 + GAP)).clamp(360, MAX_WIDTH),
            (false, true) => 440,
            (false, false) => MAX_WIDTH,
        };
        let width = room.width.min(px(wanted));
        let title = text_height(&question.title, width, px(TITLE_SIZE)).min(room.height / 7);
        let text = text_height(&question.text, width, px(TEXT_SIZE)).min(room.height / 5);
        let mut height = room.height - title - text - px(GAP);

        let has = |part: fn(&Card) -> bool| question.cards.iter().any(part);
        let longest =
            question.cards.iter().map(|card| card.text.as_str()).max_by_key(|it| it.len());
        let words = |width| text_height(longest.unwrap_or_default(), width, px(TEXT_SIZE));
        let mut detail = 0;
        let (shape, columns, card_width, card_height) = if stands {
            let card_width = ((width + px(GAP)) / count).min(px(UPRIGHT_WIDTHS.1 + GAP));
            let fixed = 64
                + 72 * i32::from(has(|it| it.emblem.is_some()))
                + 24 * i32::from(has(|it| !it.note.is_empty()));
            (
                CardShape::Upright,
                count,
                card_width,
                height.min(px(fixed) + words(card_width - px(32))),
            )
        } else if is_few && height / count >= px(MIN_ROW_HEIGHT) {
            let wanted = (px(48) + words(width - px(100))).max(px(MIN_ROW_HEIGHT + GAP));
            (CardShape::Row, 1, width + px(GAP), wanted.min(height / count))
        } else {
            detail = if has(|it| !it.text.is_empty()) { px(DETAIL).min(height / 3) } else { 0 };
            height -= detail;
            let size = |columns: i32| {
                let (across, down) = ((width + px(GAP)) / columns, height / rows(count, columns));
                (across.min(px(2 * MAX_TILE)), down.min(across).min(px(MAX_TILE)))
            };
            let columns = (1..=count).rev().max_by_key(|&columns| size(columns).1).unwrap_or(1);
            (CardShape::Tile, columns, size(columns).0, size(columns).1)
        };

        let grid_height = rows(count, columns) * card_height;
        let mut inside = room.centered(width, title + text + grid_height + detail);
        let panel = inside.inset(-px(PAD), -px(PAD));
        let (title, text) = (inside.cut_top(title), inside.cut_top(text));
        let grid = inside.cut_top(grid_height).centered(columns * card_width, grid_height);
        let gap = px(GAP).min(card_height / 8);
        let card = |n: i32| {
            let (x, y) = (grid.x + n % columns * card_width, grid.y + n / columns * card_height);
            Rect::new(x + gap / 2, y + gap, card_width - gap, card_height - gap)
        };
        let (cards, detail) = ((0..count).map(card).collect(), (detail > 0).then_some(inside));
        Self { panel, title, text, shape, cards, gap, columns: columns as usize, detail }
    }

    /// Returns the card at a pixel. The gaps between cards count, so that no tap falls through.
    pub fn card_at(&self, x: i32, y: i32) -> Option<u8> {
        let reach = -(self.gap + 1) / 2;
        self.cards
            .iter()
            .position(|card| card.inset(reach, reach).contains(x, y))
            .map(|it| it as u8)
    }

    /// Returns whether a card's text shows only while the player is at that card.
    pub fn hides_text(&self) -> bool {
        self.detail.is_some()
    }
}

fn rows(count: i32, columns: i32) -> i32 {
    (count + columns - 1) / columns
}

/// Estimates the height of wrapped text, erring on the high side.
fn text_height(text: &str, width: i32, size: i32) -> i32 {
    let length = text.chars().count() as i32 * size * 3 / 5;
    rows(length, width.max(1)) * (size * 3 / 2)
}

impl Scene<'_> {
    pub(super) fn draw_question(&self, canvas: &mut Canvas, layout: &Layout) {
        let Some(question) = self.state.questions.open().filter(|_| !self.is_covered) else {
            return;
        };
        let (places, scale, palette) =
            (QuestionLayout::new(layout, question), layout.scale, self.palette());
        canvas.fill(layout.area, palette.background.faded(0.7));
        draw_panel(canvas, places.panel, scale, &palette);
        if let Some(share) = self.state.share_of_answer_time() {
            let mut bar = places.panel.inset(scale.px(PAD), scale.px(5)).cut_top(scale.px(4));
            bar.cut_right((f64::from(bar.width) * share) as i32);
            canvas.rounded(bar, bar.height, palette.accent_on(palette.panel));
        }

        let mut painter =
            CardPainter { canvas, scene: self, cards: &question.cards, scale, palette };
        let (text, muted) = (palette.text_on(palette.panel), palette.muted_on(palette.panel));
        painter.words(
            &question.title,
            places.title,
            painter.style(Face::Heavy, TITLE_SIZE, text).centered(),
        );
        painter.words(
            &question.text,
            places.text,
            painter.style(Face::Regular, TEXT_SIZE, muted).centered(),
        );
        for ((index, card), &area) in (0..).zip(&question.cards).zip(&places.cards) {
            painter.card(card, area, places.shape, self.card == Some(index));
        }
        let current =
            question.cards.get(usize::from(self.card.unwrap_or(question.first_enabled())));
        if let Some((card, mut area)) = current.zip(places.detail) {
            area.cut_top(scale.px(GAP));
            painter.row(card, area, palette.panel);
        }
    }
}

struct CardPainter<'a> {
    canvas: &'a mut Canvas,
    scene: &'a Scene<'a>,
    cards: &'a [Card],
    scale: Scale,
    palette: Palette,
}

impl CardPainter<'_> {
    fn style(&self, face: Face, units: i32, color: Color) -> Style {
        Style::new(face, self.scale.px(units), color)
    }

    fn words(&mut self, text: &str, area: Rect, style: Style) {
        self.canvas.fitted(text, area, style, self.scale.px(MIN_TEXT_SIZE));
    }

    fn card(&mut self, card: &Card, area: Rect, shape: CardShape, is_current: bool) {
        let (scale, palette) = (self.scale, self.palette);
        let ground = card.color.map_or(palette.raised, |it| palette.raised.mixed(it.into(), 0.25));
        let radius = scale.px(9).min(area.height / 5);
        self.canvas.rounded(area, radius, ground);
        self.canvas.outline(area, radius, scale.hairline(), palette.edge.faded(0.5));
        let pad = scale.px(10).min(area.height / 14);
        match shape {
            CardShape::Upright => self.upright(card, area.inset(pad, pad), ground),
            CardShape::Row => self.row(card, area.inset(scale.px(10), pad), ground),
            CardShape::Tile => self.tile(card, area.inset(pad, pad), ground),
        }
        if card.is_disabled {
            self.canvas.rounded(area, radius, palette.panel.faded(0.55));
        }
        if is_current {
            let color = palette.accent_on(palette.panel);
            self.canvas.outline(area, radius, scale.px(3).max(1), color);
        }
    }

    /// Each part has its room if any card has that part, so that the titles line up.
    fn upright(&mut self, card: &Card, mut area: Rect, ground: Color) {
        let (scale, cards, height) = (self.scale, self.cards, area.height);
        let (px, has) = (|units| scale.px(units), |part: fn(&Card) -> bool| cards.iter().any(part));
        if has(|it| it.emblem.is_some()) {
            self.emblem(card, area.cut_top(px(72).min(height / 3)).inset(px(8), px(6)), ground);
        }
        if has(|it| !it.note.is_empty()) {
            self.words(&card.note, area.cut_bottom(px(24)), self.note_style(ground).centered());
        }
        let title = area.cut_top(if has(|it| !it.text.is_empty()) { px(34) } else { area.height });
        self.words(&card.title, title, self.title_style(ground).centered());
        self.words(&card.text, area, self.text_style(ground).centered());
    }

    fn row(&mut self, card: &Card, mut area: Rect, ground: Color) {
        let scale = self.scale;
        if card.emblem.is_some() {
            self.emblem(card, area.cut_left(scale.px(48)).inset(0, scale.px(2)), ground);
            area.cut_left(scale.px(10));
        }
        let mut heading =
            area.cut_top(if card.text.is_empty() { area.height } else { scale.px(24) });
        let width = self.canvas.measure(&card.note, self.note_style(ground)) + scale.px(8);
        let note = heading.cut_right(width.min(heading.width / 3));
        self.words(&card.note, note, self.note_style(ground).right());
        self.words(&card.title, heading, self.title_style(ground));
        self.words(&card.text, area, self.text_style(ground));
    }

    /// The title and the note share the bottom line, under the picture.
    fn tile(&mut self, card: &Card, mut area: Rect, ground: Color) {
        let line = self.scale.px(MIN_TEXT_SIZE) * 4 / 3;
        let has_words = !card.title.is_empty() || !card.note.is_empty();
        let has_picture = card.emblem.is_some() && (area.height >= 2 * line || !has_words);
        let mut words =
            if has_picture { area.cut_bottom(line * i32::from(has_words)) } else { area };
        if has_picture {
            self.emblem(card, area, ground);
        }
        let style = Style { size: self.scale.px(MIN_TEXT_SIZE), ..self.note_style(ground) };
        let width = self.canvas.measure(&card.note, style);
        if !has_picture && width > 0 && words.height >= 2 * line {
            self.words(&card.note, words.cut_bottom(line), style.centered());
        } else if width <= words.width / 2 {
            self.words(&card.note, words.cut_right(width), style);
        }
        self.words(&card.title, words, self.title_style(ground).centered());
    }

    fn emblem(&mut self, card: &Card, area: Rect, ground: Color) {
        let color = card.color.map_or(self.palette.accent_on(ground), Color::from);
        if let Some(emblem) = &card.emblem {
            self.scene.skin().draw_emblem(
                self.canvas,
                emblem,
                area,
                Palette::legible(color, ground),
            );
        }
    }

    fn title_style(&self, ground: Color) -> Style {
        self.style(Face::Heavy, 17, self.palette.text_on(ground))
    }

    fn text_style(&self, ground: Color) -> Style {
        self.style(Face::Regular, TEXT_SIZE, self.palette.text_on(ground))
    }

    fn note_style(&self, ground: Color) -> Style {
        self.style(Face::Bold, TEXT_SIZE, self.palette.accent_on(ground))
    }
}
