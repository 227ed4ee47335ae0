//! Validates a pack, and compiles it into [`Rules`] and [`Decisions`].

pub(super) mod bot;
pub(super) mod color;
mod decisions;
mod field;
pub(super) mod frame;
mod kick_lints;
pub(super) mod look;
mod mml;
pub(super) mod of_match;
pub(super) mod piece;
pub(super) mod plain;
pub(super) mod tune;

use mlua::Value;

pub(super) use self::decisions::{Curve, Decision, Decisions};
pub(super) use self::field::{Field, Problems};
pub(super) use self::kick_lints::lint_kicks;
use self::plain::{FIXED_FIELDS, TUNING_FIELDS};
use super::sandbox::Sandbox;
use super::{HEIGHTS, WIDTHS};
use crate::error::Problem;
use crate::game::{BlockKind, Kind, Piece, Rules};
use crate::grid::Well;
use crate::{Error, Result};

const NEWEST_API: i64 = 2;
const MAX_PIECES: usize = 1000;
const MAX_BLOCKS: usize = 256;
const MAX_HIDDEN_ROWS: i32 = 28;

pub(super) const WELL_FIELDS: [&str; 3] = ["width", "height", "hidden"];

/// Returns the name of every field that a pack may have.
pub(super) fn pack_fields() -> Vec<&'static str> {
    let structure = ["api", "revision", "well", "pieces", "blocks", "kicks", "forbidden"];
    let fixed = FIXED_FIELDS.iter().map(|&(name, _)| name);
    let tuning = TUNING_FIELDS.iter().map(|&(name, _)| name);
    structure.into_iter().chain(fixed).chain(tuning).chain(decisions::FIELDS).collect()
}

/// Rejects a pack written for a later format, whose other errors would only mislead.
pub(super) fn check_api(pack: &Field<'_>) -> Result<()> {
    let api = pack.get("api");
    match api.as_whole() {
        Some(version) if version > NEWEST_API => Err(api
            .error(format!(
                "the pack is written for format version {version}, and \
                this Luamino reads up to {NEWEST_API}"
            ))
            .help("it needs a newer Luamino")),
        _ => api.optional(|api| api.whole(1..=NEWEST_API)).map(drop),
    }
}

/// Compiles a sealed pack. `expand` converts a piece from its short forms to the full form.
pub(super) fn compile(
    sandbox: &Sandbox,
    pack: &Field<'_>,
    listeners: &Field<'_>,
    expand: impl Fn(&Value) -> Result<Value>,
) -> Result<(Rules, Decisions)> {
    check_api(pack)?;
    let mut problems = Problems::default();
    problems.note(pack.record(&pack_fields()).map_err(point_to_the_well));

    let size = problems.note(well(&pack.get("well")));
    let (width, height, hidden) = size.unwrap_or_default();
    let empty_well = size.map(|_| Well::new(width, height + hidden));
    let (pieces, kinds, garbage) =
        pieces_and_kinds(pack, empty_well.as_ref(), expand, &mut problems);
    // Once a limit has been passed, everything after it would fail too, so stop here.
    sandbox.spend(0).map_err(|limit| limit.at(sandbox.sources.borrow().fallback_place()))?;

    let mut rules = Rules { width, height, hidden, pieces, kinds, garbage, ..Rules::default() };
    for (name, read) in FIXED_FIELDS {
        problems.note(read(&pack.get(name), &mut rules));
    }
    for (name, read) in TUNING_FIELDS {
        problems.note(read(&pack.get(name), &mut rules.tuning));
    }
    let decisions = Decisions::read(sandbox, pack, listeners, &mut problems);
    problems.into_result(decisions.map(|decisions| (rules, decisions)))
}

fn point_to_the_well(error: Error) -> Error {
    error.map_problems(|problem| {
        let meant =
            WELL_FIELDS.iter().find(|field| problem.message.ends_with(&format!("`{field}`")));
        let help = meant.map(|field| format!("did you mean `well.{field}`?"));
        Problem { help: help.or(problem.help), ..problem }
    })
}

/// Reads the well's width, height and hidden rows.
fn well(field: &Field<'_>) -> Result<(i32, i32, i32)> {
    let mut problems = Problems::default();
    problems.note(field.record(&WELL_FIELDS));
    let mut read = |name, range| {
        if field.value().is_table() { problems.or_default(field.get(name).whole(range)) } else { 0 }
    };
    let size =
        (read("width", WIDTHS), read("height", HEIGHTS), read("hidden", 0..=MAX_HIDDEN_ROWS));
    problems.into_result(Some(size))
}

fn pieces_and_kinds(
    pack: &Field<'_>,
    well: Option<&Well>,
    expand: impl Fn(&Value) -> Result<Value>,
    problems: &mut Problems,
) -> (Vec<Piece>, Vec<BlockKind>, Kind) {
    let pieces_field = pack.get("pieces");
    let falls = pack.get("falling").value().as_boolean() != Some(false);
    let entries = problems.or_default(pieces_field.entries(MAX_PIECES).and_then(|entries| {
        match entries.is_empty() && falls {
            true => Err(pieces_field.error("a pack needs at least one piece")),
            false => Ok(entries),
        }
    }));
    let declared = blocks(&pack.get("blocks"), problems);
    let first_declared = entries.len() as Kind;
    let garbage =
        first_declared + declared.iter().position(|kind| kind.name == GARBAGE).unwrap_or(0) as Kind;

    let (mut pieces, mut kinds) = (Vec::new(), Vec::new());
    for (own_kind, (name, written)) in (0..).zip(&entries) {
        if name == WALL || declared.iter().any(|kind| kind.name == *name) {
            problems.note::<()>(Err(
                written.error(format!("`{name}` is already the name of a kind of block"))
            ));
        }
        problems.note(written.record(&piece::PIECE_FIELDS));
        if !written.value().is_table() {
            continue;
        }
        kinds.push(piece::kind(name, written, None, problems));
        let Some(well) = well.map(|well| falls.then_some(well)) else { continue };
        let kind_of = |mark| {
            let mut kinds = (first_declared..).zip(&declared);
            kinds
                .find(|&(kind, block)| block.mark == mark && (kind, mark) != (garbage, '#'))
                .map_or(own_kind, |(kind, _)| kind)
        };
        let expanded = expand(written.value()).map(|expanded| written.with_value(expanded));
        pieces
            .extend(problems.note(
                expanded.and_then(|expanded| piece::compile(name, &expanded, well, kind_of)),
            ));
    }
    kinds.extend(declared);
    (pieces, kinds, garbage)
}

const GARBAGE: &str = "garbage";
/// The name that `game:get` returns for a cell outside the well.
const WALL: &str = "wall";

/// Reads the declared blocks, and adds garbage if it is not among them.
fn blocks(field: &Field<'_>, problems: &mut Problems) -> Vec<BlockKind> {
    let mut kinds: Vec<BlockKind> = Vec::new();
    for (name, block) in problems.or_default(field.entries(MAX_BLOCKS)) {
        problems.note(block.record(&piece::BLOCK_FIELDS));
        let kind = piece::kind(&name, &block, (name == GARBAGE).then_some('#'), problems);
        if name == WALL {
            problems.note::<()>(Err(block.error("`wall` is the name of what is outside the well")));
        } else if let Some(other) = kinds.iter().find(|other| other.mark == kind.mark) {
            let error = block
                .error(format!("its mark `{}` is also the mark of `{}`", kind.mark, other.name));
            problems.note::<()>(Err(error.help("give it a `mark` of its own")));
        }
        kinds.push(kind);
    }
    if !kinds.iter().any(|kind| kind.name == GARBAGE) {
        let (name, color) = (GARBAGE.to_owned(), color::GRAY);
        kinds.push(BlockKind { name, mark: '#', color, glyph: None, sprite: None });
    }
    kinds
}
