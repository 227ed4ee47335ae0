//! Validates a pack, and compiles it into [`Rules`] and [`Decisions`].

pub(super) mod color;
mod decisions;
mod field;
pub(super) mod piece;

use mlua::Value;

pub(super) use self::decisions::{Curve, Decision, Decisions};
pub(super) use self::field::{Field, Problems};
use super::sandbox::Sandbox;
use super::{HEIGHTS, LEVELS, WIDTHS};
use crate::error::Problem;
use crate::game::{BlockKind, Key, Kind, Piece, Rank, Repeat, Rules, SoftDrop, SoftRate, TopOut};
use crate::grid::Well;
use crate::{Error, Result};

const NEWEST_API: i64 = 1;
const MOST_PIECES: usize = 1000;
const MOST_BLOCKS: usize = 256;
const MOST_HIDDEN_ROWS: i32 = 28;
const MOST_PREVIEWS: usize = 16;
const MOST_KEYS: usize = 16;

pub(super) const PACK_FIELDS: [&str; 33] = [
    "api",
    "name",
    "about",
    "author",
    "revision",
    "well",
    "pieces",
    "blocks",
    "kicks",
    "forbidden",
    "next_piece",
    "find_clear",
    "score",
    "start_level",
    "level",
    "speed",
    "lock_ticks",
    "lock_reset",
    "entry_ticks",
    "clear_ticks",
    "drop_speed",
    "soft_drop",
    "repeat_ticks",
    "initial",
    "spawn_drop",
    "top_out",
    "hold",
    "ghost",
    "previews",
    "fade_ticks",
    "keys",
    "tick_rate",
    "rank",
];
pub(super) const WELL_FIELDS: [&str; 3] = ["width", "height", "hidden"];
pub(super) const SOFT_DROP_FIELDS: [&str; 4] = ["factor", "ticks", "locks", "repress"];
pub(super) const REPEAT_FIELDS: [&str; 4] = ["delay", "period", "wall_charge", "entry_charge"];

/// Refuses a pack for a later format, whose other errors would only mislead.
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

/// `expand` gives the written-out form of one of the pack's pieces.
pub(super) fn compile(
    sandbox: &Sandbox,
    pack: &Field<'_>,
    listeners: &Field<'_>,
    expand: impl Fn(&Value) -> Result<Value>,
) -> Result<(Rules, Decisions)> {
    check_api(pack)?;
    let mut problems = Problems::default();
    problems.note(pack.record(&PACK_FIELDS).map_err(point_to_the_well));

    let size = problems.note(well(&pack.get("well")));
    let (width, height, hidden) = size.unwrap_or_default();
    let empty_well = size.map(|_| Well::new(width, height + hidden));
    let (pieces, kinds, garbage) =
        pieces_and_kinds(pack, empty_well.as_ref(), expand, &mut problems);
    // A limit that was passed on the way makes everything after it fail too.
    sandbox.spend(0).map_err(|limit| limit.at(sandbox.sources.borrow().suspects()))?;

    let optional_text = |name, longest| {
        pack.get(name).optional(|text| text.text(longest)).map(Option::unwrap_or_default)
    };
    let [initial_turn, initial_hold] =
        problems.or_default(set_of(&pack.get("initial"), ["turn", "hold"]));
    let [spawn, lock, above] =
        problems.or_default(set_of(&pack.get("top_out"), ["spawn", "lock", "above"]));
    let ranks = [("score", Rank::Score), ("lines", Rank::Lines), ("time", Rank::Time)];
    let rules = Rules {
        name: problems.or_default(pack.get("name").text(100)),
        about: problems.or_default(optional_text("about", 2000)),
        author: problems.or_default(optional_text("author", 100)),
        width,
        height,
        hidden,
        pieces,
        kinds,
        garbage,
        start_level: problems.or_default(pack.get("start_level").whole(LEVELS)),
        lock_reset: problems.or_default(pack.get("lock_reset").whole(0..=1_000_000)),
        drop_speed: problems.or_default(
            pack.get("drop_speed")
                .unless_false(|speed| positive(speed, "rows a second above 0, or false")),
        ),
        soft_drop: problems
            .or_default(pack.get("soft_drop").optional(soft_drop))
            .unwrap_or_default(),
        repeat: problems
            .or_default(pack.get("repeat_ticks").optional(repeat))
            .unwrap_or(Repeat::PLAYERS),
        initial_turn,
        initial_hold,
        spawn_drop: problems.or_default(pack.get("spawn_drop").whole(0..=128)),
        top_out: TopOut { spawn, lock, above },
        hold: problems.or_default(pack.get("hold").boolean()),
        previews: problems.or_default(pack.get("previews").whole(0..=MOST_PREVIEWS)),
        fade_ticks: problems.or_default(pack.get("fade_ticks").unless_false(ticks)),
        keys: problems.or_default(keys(&pack.get("keys"))),
        tick_rate: problems.or_default(
            pack.get("tick_rate").number(1.0..=1000.0, "ticks a second, from 1 to 1000"),
        ),
        rank: problems.note(pack.get("rank").choice(&ranks)).unwrap_or(Rank::Score),
    };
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

/// The width, the height and the hidden rows.
fn well(field: &Field<'_>) -> Result<(i32, i32, i32)> {
    let mut problems = Problems::default();
    problems.note(field.record(&WELL_FIELDS));
    let mut read = |name, range| {
        if field.value().is_table() { problems.or_default(field.get(name).whole(range)) } else { 0 }
    };
    let size =
        (read("width", WIDTHS), read("height", HEIGHTS), read("hidden", 0..=MOST_HIDDEN_ROWS));
    problems.into_result(Some(size))
}

fn pieces_and_kinds(
    pack: &Field<'_>,
    well: Option<&Well>,
    expand: impl Fn(&Value) -> Result<Value>,
    problems: &mut Problems,
) -> (Vec<Piece>, Vec<BlockKind>, Kind) {
    let pieces_field = pack.get("pieces");
    let entries = problems.or_default(pieces_field.entries(MOST_PIECES).and_then(|entries| {
        match entries.is_empty() {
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
        let Some(well) = well else { continue };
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
/// What `game:get` says is outside the well.
const WALL: &str = "wall";

/// The declared blocks, with garbage among them.
fn blocks(field: &Field<'_>, problems: &mut Problems) -> Vec<BlockKind> {
    let mut kinds: Vec<BlockKind> = Vec::new();
    for (name, block) in problems.or_default(field.entries(MOST_BLOCKS)) {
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
        kinds.push(BlockKind { name: GARBAGE.to_owned(), mark: '#', color: color::GRAY });
    }
    kinds
}

/// Floored, since waits are often worked out from seconds.
fn ticks(field: &Field<'_>) -> Result<u32> {
    Ok(field.number(0.0..=f64::INFINITY, "a number of ticks, 0 or more")? as u32)
}

fn positive(field: &Field<'_>, what: &str) -> Result<f64> {
    field.number(f64::MIN_POSITIVE..=f64::INFINITY, what)
}

/// Which of `names` a list holds.
fn set_of<const N: usize>(field: &Field<'_>, names: [&str; N]) -> Result<[bool; N]> {
    let listed = field.list(64, |entry| entry.choice(&names.map(|name| (name, name))))?;
    Ok(names.map(|name| listed.contains(&name)))
}

fn soft_drop(field: &Field<'_>) -> Result<SoftDrop> {
    field.record(&SOFT_DROP_FIELDS)?;
    let factor = field.get("factor").optional(|factor| positive(factor, "a number above 0"))?;
    let ticks = field
        .get("ticks")
        .optional(|ticks| ticks.number(0.0..=f64::MAX, "ticks a row, 0 or more"))?;
    if factor.is_some() && ticks.is_some() {
        return Err(field.error("give `factor` or `ticks`, not both"));
    }
    Ok(SoftDrop {
        rate: factor.map(SoftRate::Factor).or(ticks.map(SoftRate::TicksPerRow)),
        locks: field.get("locks").flag()?,
        repress: field.get("repress").flag()?,
    })
}

fn repeat(field: &Field<'_>) -> Result<Repeat> {
    field.record(&REPEAT_FIELDS)?;
    Ok(Repeat {
        delay: field.get("delay").optional(ticks)?,
        period: field.get("period").optional(ticks)?,
        wall_charge: field.get("wall_charge").flag()?,
        entry_charge: field.get("entry_charge").flag()?,
    })
}

fn keys(field: &Field<'_>) -> Result<Vec<String>> {
    let mut keys = field.list(MOST_KEYS, |key| {
        let name = key.name()?;
        if Key::STANDARD.iter().any(|(_, standard)| standard.eq_ignore_ascii_case(&name)) {
            Err(key.error(format!("`{name}` is already a key of every pack")))
        } else if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            Ok(name)
        } else {
            Err(key.expected("a name made of letters, digits and `_`"))
        }
    })?;
    // Two mods may each add the same key.
    let mut seen = std::collections::BTreeSet::new();
    keys.retain(|key| seen.insert(key.clone()));
    Ok(keys)
}
