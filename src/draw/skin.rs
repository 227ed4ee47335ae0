//! How blocks are drawn: as the pack asks, so far as the player's settings allow.

use std::collections::HashMap;

use super::contour::Joins;
use super::layout::Grid;
use super::{Canvas, Color, Rect, Tile};
use crate::game::{Block, BlockStyle, Emblem, Kind, Piece, Rules, Theme};
use crate::grid::{Cell, Pose};
use crate::store::Settings;

/// The smallest block, in pixels, that has room for a glyph.
const MIN_GLYPH_CELL: i32 = 8;

/// The player's settings that affect how a game is drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct LookOptions {
    /// Whether each kind of block has a colour-blind pattern.
    patterns: bool,
    /// Whether themes, light, sprites and sparks are left out.
    plain: bool,
}

impl LookOptions {
    /// Returns as much of `theme` as the settings allow.
    pub(super) fn filter(self, theme: Theme) -> Theme {
        if self.plain { Theme { is_unlit: true, ..Theme::default() } } else { theme }
    }

    pub(super) fn is_plain(self) -> bool {
        self.plain
    }
}

impl From<&Settings> for LookOptions {
    fn from(settings: &Settings) -> Self {
        Self { patterns: settings.color_blind, plain: settings.plain_looks }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Skin<'a> {
    pub rules: &'a Rules,
    pub theme: Theme,
    looks: LookOptions,
}

impl<'a> Skin<'a> {
    pub fn new(rules: &'a Rules, theme: Theme, looks: LookOptions) -> Self {
        Self { rules, theme: looks.filter(theme), looks }
    }

    pub fn tile(&self, kind: Kind, joins: Joins) -> Tile {
        Tile {
            style: self.theme.blocks,
            joins,
            shades: self.theme.shades,
            sprite: self.rules.kind(kind).sprite.clone().filter(|_| !self.looks.plain),
            ..Tile::of(self.rules, kind, self.looks.patterns)
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, kind: Kind, joins: Joins, opacity: f32) {
        let mut tile = self.tile(kind, joins);
        let glyph = self.rules.kind(kind).glyph;
        let symbol = glyph.or_else(|| self.visible_mark(kind, &tile));
        let Some(symbol) = symbol.filter(|_| area.width >= MIN_GLYPH_CELL) else {
            return canvas.stretched_tile(area, tile, opacity);
        };
        // A mark is unique to its kind, so it can replace the pattern. A glyph need not be.
        tile.pattern = tile.pattern.filter(|_| glyph.is_some());
        let (face, has_pattern) = (tile.nearest_shade(tile.color), tile.pattern.is_some());
        let ink =
            tile.nearest_shade(if face.brightness() < 0.5 { Color::WHITE } else { Color::WELL });
        canvas.stretched_tile(area, tile, opacity);

        let mut place = area.inset(area.width / 4, area.height / 4);
        if has_pattern {
            let side = area.width * 9 / 20;
            let corner = Rect::new(area.x, area.y, side, side);
            canvas.rounded(corner, side / 4, face.faded(opacity));
            place = corner.inset(side / 8, side / 8);
        }
        canvas.emblem(symbol, place, ink.faded(opacity));
    }

    /// Draws an emblem as large as fits in `area`. A glyph or a sprite is drawn in `color`.
    pub fn draw_emblem(&self, canvas: &mut Canvas, emblem: &Emblem, area: Rect, color: Color) {
        let side = area.width.min(area.height);
        let square = area.centered(side, side);
        match emblem {
            Emblem::Glyph(glyph) => canvas.emblem(*glyph, square.inset(side / 8, side / 8), color),
            Emblem::Sprite(sprite) => {
                canvas.tile(square, Tile { sprite: Some(sprite.clone()), ..Tile::plain(color) });
            }
            &Emblem::Blocks((columns, rows), ref blocks) => {
                let cell = (area.width / columns.max(2)).min(area.height / rows.max(2)).max(1);
                let grid = Grid { rect: area.centered(cell * columns, cell * rows), cell, lift: 0 };
                canvas.fill(grid.rect, color.faded(0.08));
                for (at, kind, joins) in self.joined(blocks.iter().copied()) {
                    self.draw(canvas, grid.cell_area(at), kind, joins, 1.0);
                }
            }
        }
    }

    /// Returns the mark to draw on a declared block: a symbol, or a stand-in for a hidden sprite.
    fn visible_mark(&self, kind: Kind, tile: &Tile) -> Option<char> {
        let block = self.rules.kind(kind);
        let is_declared =
            usize::from(kind) >= self.rules.pieces.len() && kind != self.rules.garbage;
        let is_symbol = !block.mark.is_alphanumeric() && block.mark != '#';
        (is_declared && tile.sprite.is_none() && (is_symbol || block.sprite.is_some()))
            .then_some(block.mark)
    }

    /// Returns the neighbours that the block at `cell` is drawn joined to.
    pub fn joins(&self, cell: Cell, block: Block, at: impl Fn(Cell) -> Option<Block>) -> Joins {
        let is_joined = |other: Block| match self.theme.blocks {
            BlockStyle::Blob => other.kind == block.kind,
            _ => other.serial == block.serial,
        };
        let may_join = block.serial > 0 || self.theme.blocks == BlockStyle::Blob;
        match self.has_joins() && may_join {
            true => Joins::new(|step| at(cell + step).is_some_and(is_joined)),
            false => Joins::default(),
        }
    }

    /// Returns the blocks of a piece that has not locked.
    pub fn blocks_of(&self, piece: &Piece, pose: Pose) -> Vec<(Cell, Kind, Joins)> {
        self.joined(piece.blocks(pose))
    }

    /// Joins blocks as if they were one piece.
    fn joined(&self, blocks: impl Iterator<Item = (Cell, Kind)>) -> Vec<(Cell, Kind, Joins)> {
        let (blocks, block) = (Vec::from_iter(blocks), |kind| Block { kind, tick: 0, serial: 1 });
        let joinable = blocks.iter().filter(|_| self.has_joins());
        let joinable: HashMap<_, _> = joinable.map(|&(at, kind)| (at, block(kind))).collect();
        let at = |cell| joinable.get(&cell).copied();
        blocks
            .into_iter()
            .map(|(cell, kind)| (cell, kind, self.joins(cell, block(kind), at)))
            .collect()
    }

    fn has_joins(&self) -> bool {
        matches!(self.theme.blocks, BlockStyle::Joined | BlockStyle::Pill | BlockStyle::Blob)
    }
}
