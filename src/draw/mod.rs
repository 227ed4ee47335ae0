//! The framebuffer, and all that is drawn in it.
//!
//! A [`Canvas`] takes shapes and paints them, and a [`Scene`] turns a game into shapes.
//!
//! Per-pixel functions are `inline(always)`, since the browser's build is optimized for size.

mod backdrop;
mod canvas;
mod color;
mod contour;
mod damage;
mod effects;
mod feedback;
mod figures;
mod font;
pub(crate) mod histogram;
mod image;
mod layout;
mod light;
mod overlay;
mod palette;
mod piece;
mod pointing;
mod rect;
mod scene;
mod shape;
pub(crate) mod sheet;
mod skin;
mod tile;
pub(crate) mod typefaces;
mod typeset;

pub(crate) use canvas::Canvas;
pub(crate) use color::Color;
pub(crate) use effects::{ENDING, Effects, ending_title};
pub(crate) use feedback::{announces_level, best_cheer, is_in_danger};
pub(crate) use figures::{Figure, FigureSource, figures, is_listed};
pub(crate) use font::{Align, Face, Style};
pub(crate) use image::{Image, channels};
pub(crate) use layout::Layout;
pub(crate) use overlay::draw_overlay;
pub(crate) use palette::Palette;
pub(crate) use piece::{PiecePreviews, PieceSize};
pub(crate) use pointing::PointerPixel;
pub use rect::Rect;
pub(crate) use rect::Scale;
pub(crate) use scene::{
    Arena, Legend, QuestionLayout, Scene, SeatView, Stat, caption_style, is_fading, team_color,
};
pub(crate) use skin::LookOptions;
pub(crate) use tile::Tile;
pub(crate) use typeset::capitalized;
