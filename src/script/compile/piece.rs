//! Compiles a piece in its full form into masks.

use super::{Field, Problems, color, look};
use crate::Result;
use crate::game::{BlockKind, Kind, Piece};
use crate::grid::{Cell, Facing, Geometry, Mask, Picture, Pose, Spin, Turn, Well};
use crate::text::{is_unprintable, suggest};

pub(in crate::script) const MAX_PICTURE_SIDE: usize = 16;
const MAX_FACINGS: usize = 16;
const MAX_KICKS: usize = 64;
const MAX_KICK_OFFSET: i32 = 128;
/// The range of forbidden cells: enough for the largest picture's sweep, and within a mask.
const FORBIDDEN_REACH: std::ops::RangeInclusive<i32> = -23..=40;

pub(in crate::script) const PIECE_FIELDS: [&str; 9] =
    ["color", "mark", "glyph", "sprite", "shape", "facings", "kicks", "forbidden", "spawn"];
pub(in crate::script) const FACING_FIELDS: [&str; 4] = ["shape", "cw", "ccw", "flip"];
pub(in crate::script) const TURN_FIELDS: [&str; 4] = ["to", "kicks", "forbidden", "no_kick"];
pub(in crate::script) const SPAWN_FIELDS: [&str; 3] = ["facing", "x", "y"];
pub(in crate::script) const BLOCK_FIELDS: [&str; 4] = ["color", "mark", "glyph", "sprite"];

/// Reads the appearance of a piece or a declared block.
pub(super) fn kind(
    name: &str,
    field: &Field<'_>,
    default_mark: Option<char>,
    problems: &mut Problems,
) -> BlockKind {
    let mark = field.get("mark");
    let written = mark
        .optional(Field::name)
        .map(|written| written.map(|text| Picture::marks(&text).collect::<Vec<_>>()));
    let chosen = written.and_then(|written| {
        match written
            .unwrap_or_else(|| default_mark.into_iter().chain(name.chars()).take(1).collect())[..]
        {
            [c] if c != '.' && c != '@' && !c.is_whitespace() && !is_unprintable(c) => Ok(c),
            _ => Err(mark.expected("one character other than `.`, `@` or a space")),
        }
    });
    BlockKind {
        name: name.to_owned(),
        mark: problems.or_default(chosen),
        color: problems.or_default(color::read(&field.get("color"))),
        glyph: problems.or_default(field.get("glyph").unless_false(look::glyph)),
        sprite: problems.or_default(field.get("sprite").unless_false(look::sprite)),
    }
}

/// Compiles a piece, which must be able to enter `well` if it is to fall into one. `kind_of` maps
/// a mark in its pictures to a kind of block.
pub(super) fn compile(
    name: &str,
    field: &Field<'_>,
    well: Option<&Well>,
    kind_of: impl Fn(char) -> Kind,
) -> Result<Piece> {
    let mut problems = Problems::default();
    let facings = field.get("facings");
    let entries = facings.entries(MAX_FACINGS)?;
    let names: Vec<String> = entries.iter().map(|(name, _)| name.clone()).collect();

    let pictures: Vec<_> = entries
        .iter()
        .map(|(_, facing)| problems.or_default(shape(&facing.get("shape"))))
        .collect();
    let masks: Vec<_> =
        pictures.iter().map(|blocks| Mask::new(blocks.iter().map(|&(cell, _)| cell))).collect();
    let mut facings = Vec::new();
    for ((_, facing), mask) in entries.iter().zip(&masks) {
        problems.note(facing.record(&FACING_FIELDS));
        let turns = Spin::ALL.map(|spin| {
            problems.or_default(
                facing.get(spin.name()).optional(|turn| self::turn(turn, &names, &masks)),
            )
        });
        facings.push(Facing { mask: mask.clone(), turns });
    }
    let spawn = problems.note(spawn(&field.get("spawn"), &names));
    let geometry = Geometry { facings, spawn: problems.into_result(spawn)? };

    if let Some(well) = well.filter(|well| !geometry.fits(well, geometry.spawn)) {
        let mask = geometry.mask(geometry.spawn.facing);
        let Cell { x, y } = mask.corner + geometry.spawn.at;
        return Err(field.error("the piece cannot enter the empty well").help(format!(
            "it would cover columns {} to {} and rows {} to {}, but the well has \
                {} columns and, with its hidden ones, {} rows; with `spawn = nil`, a piece \
                enters in the middle",
            x + 1,
            x + mask.width,
            y + 1,
            y + mask.height(),
            well.width(),
            well.height(),
        )));
    }
    let paint = pictures
        .iter()
        .map(|blocks| blocks.iter().map(|&(_, mark)| kind_of(mark)).collect())
        .collect();
    Ok(Piece { name: name.to_owned(), geometry, facing_names: names, paint })
}

/// Parses the picture in `text`, and checks its size.
pub(in crate::script) fn bounded_picture<'a>(
    field: &Field<'_>,
    text: &'a str,
) -> Result<Picture<'a>> {
    let picture = Picture::new(text);
    let (width, height) = (picture.width(), picture.height());
    if width.max(height) > MAX_PICTURE_SIDE {
        return Err(field.error(format!(
            "the picture is {width}×{height}, past the limit of {MAX_PICTURE_SIDE}×{MAX_PICTURE_SIDE}"
        )));
    }
    Ok(picture)
}

fn blocks(field: &Field<'_>) -> Result<Vec<(Cell, char)>> {
    Ok(bounded_picture(field, &field.picture()?)?.blocks().collect())
}

fn shape(field: &Field<'_>) -> Result<Vec<(Cell, char)>> {
    Some(blocks(field)?)
        .filter(|blocks| !blocks.is_empty())
        .ok_or_else(|| field.error("the picture has no block"))
}

/// Reads a picture or a list of cells. A list can also reach left of and below the piece's corner.
fn cells(field: &Field<'_>) -> Result<Vec<Cell>> {
    let cells = field.unless_false(|field| match field.value().is_table() {
        true => field.list(64 * 64, |cell| {
            Ok(cell.pair(FORBIDDEN_REACH, FORBIDDEN_REACH)? + Cell { x: -1, y: -1 })
        }),
        false => Ok(blocks(field)?.into_iter().map(|(cell, _)| cell).collect()),
    });
    Ok(cells?.unwrap_or_default())
}

fn facing(field: &Field<'_>, names: &[String]) -> Result<usize> {
    let name = field.name()?;
    let found = names.iter().position(|known| *known == name);
    found.ok_or_else(|| {
        field.error(format!("there is no facing `{name}`")).help(suggest(&name, names))
    })
}

pub(in crate::script) fn kicks(field: &Field<'_>) -> Result<Vec<Cell>> {
    let reach = || -MAX_KICK_OFFSET..=MAX_KICK_OFFSET;
    field.list(MAX_KICKS, |kick| kick.pair(reach(), reach()))
}

fn turn(field: &Field<'_>, names: &[String], masks: &[Mask]) -> Result<Turn> {
    field.record(&TURN_FIELDS)?;
    let to = facing(&field.get("to"), names)?;
    Ok(Turn {
        to,
        kicks: kicks(&field.get("kicks"))?.into(),
        needs: Mask::new(masks[to].cells().chain(cells(&field.get("forbidden"))?)),
        no_kick: Mask::new(cells(&field.get("no_kick"))?),
    })
}

fn spawn(field: &Field<'_>, names: &[String]) -> Result<Pose> {
    field.record(&SPAWN_FIELDS)?;
    let facing = facing(&field.get("facing"), names)?;
    Ok(Pose {
        at: Cell {
            x: field.get("x").whole(-999..=999)? - 1,
            y: field.get("y").whole(-999..=999)? - 1,
        },
        facing,
    })
}
