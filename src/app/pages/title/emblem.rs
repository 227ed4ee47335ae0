//! Pictures in blocks: the game's name, and the emblems of modes.

use crate::app::context::ModeCard;
use crate::draw::{Canvas, Color, Rect, Tile};
use crate::grid::Picture;
use crate::script::parse_color;

const LOGO: &str = "
    r...o.o..y..g...g.c.b..b..p.
    r...o.o.y.y.gg.gg.c.bb.b.p.p
    r...o.o.yyy.g.g.g.c.b.bb.p.p
    r...o.o.y.y.g...g.c.b..b.p.p
    rrr.ooo.y.y.g...g.c.b..b..p.";

/// A block that is marked with the first letter of one of these has that colour, and `+` is grey.
const COLORS: [&str; 8] = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "white"];

/// Draws the logo as large as fits, at the left of `area`.
pub(super) fn draw_logo(canvas: &mut Canvas, mut area: Rect) {
    let logo = Picture::new(LOGO);
    let width = area.height / logo.height() as i32 * logo.width() as i32;
    draw_picture(canvas, area.cut_left(width), &logo, Color::WHITE);
}

pub(super) fn color_of(card: &ModeCard) -> Color {
    let given = parse_color(card.mode.color.trim()).map(Color::from);
    given.or(card.sample().map(|sample| sample.color)).unwrap_or(Color::MUTED)
}

/// Draws a mode's emblem on a dark square, whatever the colours round it.
pub(super) fn draw_emblem(canvas: &mut Canvas, square: Rect, card: &ModeCard) {
    let (color, side, picture) = (color_of(card), square.width, Picture::new(&card.mode.emblem));
    canvas.rounded(square, side / 7, Color::WELL.mixed(color, 0.12));
    match card.mode.name.chars().next().filter(|_| picture.height() == 0) {
        Some(letter) => canvas.emblem(letter, square.inset(side / 4, side / 4), color),
        None => draw_picture(canvas, square.inset(side / 12, side / 12), &picture, color),
    }
}

fn draw_picture(canvas: &mut Canvas, area: Rect, picture: &Picture<'_>, usual: Color) {
    let (columns, rows) = (picture.width().max(1) as i32, picture.height().max(1) as i32);
    let cell = (area.width / columns).min(area.height / rows).max(1);
    let area = area.centered(columns * cell, rows * cell);
    for (at, mark) in picture.blocks() {
        let name = COLORS.into_iter().find(|name| name.starts_with(mark));
        let color = name.or((mark == '+').then_some("grey")).and_then(parse_color);
        let square = Rect::new(area.x + at.x * cell, area.bottom() - (at.y + 1) * cell, cell, cell);
        canvas.tile(square, Tile::plain(color.map_or(usual, Color::from)));
    }
}
