//! Reads a pack's `theme`, and the `glyph` and `sprite` of a kind of block.

use std::rc::Rc;

use super::piece::bounded_picture;
use super::{Field, Problems, color};
use crate::Result;
use crate::game::{Backdrop, BlockStyle, Shades, Sprite, Theme};
use crate::grid::{Cell, Picture};
use crate::text::{is_unprintable, printable};

pub(in crate::script) const THEME_FIELDS: [&str; 11] = [
    "background",
    "well",
    "panel",
    "edge",
    "grid",
    "text",
    "accent",
    "light",
    "shades",
    "blocks",
    "backdrop",
];

pub(super) fn theme(field: &Field<'_>) -> Result<Theme> {
    let mut problems = Problems::default();
    problems.note(field.record(&THEME_FIELDS));
    let mut color = |name| problems.or_default(field.get(name).optional(color::read));
    let theme = Theme {
        background: color("background"),
        well: color("well"),
        panel: color("panel"),
        edge: color("edge"),
        text: color("text"),
        accent: color("accent"),
        grid: problems.or_default(field.get("grid").unless_false(color::read)),
        hides_grid: field.get("grid").value().as_boolean() == Some(false),
        light: problems.or_default(field.get("light").unless_false(color::read)),
        is_unlit: field.get("light").value().as_boolean() == Some(false),
        shades: problems.or_default(field.get("shades").unless_false(shades)),
        blocks: problems
            .or_default(field.get("blocks").or_default(|name| name.choice(&BlockStyle::NAMED))),
        backdrop: problems
            .or_default(field.get("backdrop").or_default(|name| name.choice(&Backdrop::NAMED))),
    };
    problems.into_result(Some(theme))
}

fn shades(field: &Field<'_>) -> Result<Shades> {
    let colors = field.list(Shades::default().len(), color::read)?;
    if colors.len() < 2 {
        return Err(field.error("at least two colours are needed"));
    }
    Ok(std::array::from_fn(|n| colors[n % colors.len()]))
}

pub(in crate::script) fn glyph(field: &Field<'_>) -> Result<char> {
    let text = field.raw_text("one character")?;
    let mut marks = Picture::marks(&text);
    match (marks.next(), marks.next()) {
        (Some(glyph), None) if !glyph.is_whitespace() && !is_unprintable(glyph) => Ok(glyph),
        _ => Err(field.expected("one character other than a space")),
    }
}

/// Reads a sprite, padding it evenly if it is not square.
pub(in crate::script) fn sprite(field: &Field<'_>) -> Result<Rc<Sprite>> {
    let text = field.picture()?;
    let picture = bounded_picture(field, &text)?;
    let (width, height) = (picture.width(), picture.height());
    let side = width.max(height);
    let mut dots = vec![Sprite::CLEAR; side * side];
    for (Cell { x, y }, mark) in picture.blocks() {
        let (column, row) = (x as usize, height - 1 - y as usize);
        let shade = if mark == '#' { Some(Sprite::OWN.into()) } else { mark.to_digit(10) };
        let shade = shade.ok_or_else(|| {
            let help = "write `.` for nothing, `#` for the block's colour, or a digit from 0 for \
                black to 9 for white";
            let mark = printable(&mark.to_string());
            field.error(format!("`{mark}`, in row {}, is no shade", row + 1)).help(help)
        })?;
        dots[(row + (side - height) / 2) * side + column + (side - width) / 2] = shade as u8;
    }
    if dots.iter().all(|&dot| dot == Sprite::CLEAR) {
        return Err(field.error("the picture is empty"));
    }
    Ok(Rc::new(Sprite { side, dots: dots.into() }))
}
