//! Reads the fields of a pack that are plain values. Each is one row of a table.

use super::{Field, bot, frame, look, of_match, tune};
use crate::Result;
use crate::game::{
    Criterion, Hold, Initial, Rank, RecordNames, Repeat, Rules, SoftDrop, SoftRate, TopOut, Tuning,
};
use crate::script::{LEVELS, advice};

const MAX_PREVIEWS: usize = 16;
const MAX_SHIFT_CELLS: i32 = 16;
const MAX_CRITERIA: usize = 8;
const MAX_GARBAGE: i32 = 10_000;
const MAX_NAMED_RECORDS: usize = 32;
const MAX_NAMES_PER_RECORD: usize = 256;
const RANKS: [(&str, Rank); 3] =
    [("score", Rank::Score), ("lines", Rank::Lines), ("time", Rank::Time)];

type Read<T> = fn(&Field<'_>, &mut T) -> Result<()>;

/// The fields that are fixed at load. A field that the library does not fill in is nil here, so a
/// new field must supply its own default.
pub(super) const FIXED_FIELDS: &[(&str, Read<Rules>)] = &[
    ("name", |field, rules| set(&mut rules.name, field.text(100)?)),
    ("about", |field, rules| set(&mut rules.about, optional_text(field, 2000)?)),
    ("author", |field, rules| set(&mut rules.author, optional_text(field, 100)?)),
    ("help", |field, rules| set(&mut rules.help, optional_text(field, 2000)?)),
    ("demo", |field, rules| set(&mut rules.has_demo, on_unless_false(field)?)),
    ("figures", |field, rules| set(&mut rules.figures, frame::figures(field)?)),
    ("areas", |field, rules| set(&mut rules.areas, field.or_default(frame::areas)?)),
    ("falling", |field, rules| set(&mut rules.falling, on_unless_false(field)?)),
    ("start_level", |field, rules| set(&mut rules.start_level, field.whole(LEVELS)?)),
    ("start_ticks", |field, rules| set(&mut rules.start_ticks, field.or_default(ticks)?)),
    ("keys", frame::keys),
    ("exact_placements", |field, rules| set(&mut rules.exact_placements, field.flag()?)),
    ("tick_rate", |field, rules| set(&mut rules.tick_rate, tick_rate(field)?)),
    ("rank", rank),
    ("record_names", |field, rules| set(&mut rules.record_names, field.or_default(record_names)?)),
    ("bot", |field, rules| {
        set(&mut rules.bot, field.unless_false(bot::hints)?.unwrap_or_default())
    }),
    ("versus", |field, _| field.unless_false(versus).map(drop)),
    ("match", |field, rules| set(&mut rules.of_match, field.or_default(of_match::fields)?)),
    ("sounds", |field, rules| {
        set(&mut rules.sounds, field.unless_false(tune::sounds)?.unwrap_or_default())
    }),
];

/// The fields that `game:change` can also set.
pub(in crate::script) const TUNING_FIELDS: &[(&str, Read<Tuning>)] = &[
    ("repeat_ticks", |field, it| {
        set(&mut it.repeat, field.unless_false(repeat)?.unwrap_or_default())
    }),
    ("soft_drop", |field, it| {
        set(&mut it.soft_drop, field.unless_false(soft_drop)?.unwrap_or_default())
    }),
    ("drop_speed", |field, it| set(&mut it.drop_speed, field.unless_false(drop_speed)?)),
    ("drop_locks", |field, it| set(&mut it.drop_locks, on_unless_false(field)?)),
    ("shift_cells", |field, it| {
        set(&mut it.shift_cells, field.optional(shift_cells)?.unwrap_or(1))
    }),
    ("lock_reset", |field, it| set(&mut it.lock_reset, field.whole(0..=1_000_000)?)),
    ("hold", |field, it| set(&mut it.hold, hold(field)?)),
    ("previews", |field, it| set(&mut it.previews, field.whole(0..=MAX_PREVIEWS)?)),
    ("fade_ticks", |field, it| set(&mut it.fade_ticks, field.unless_false(ticks)?)),
    ("initial", |field, it| set(&mut it.initial, initial(field)?)),
    ("spawn_drop", |field, it| set(&mut it.spawn_drop, field.whole(0..=128)?)),
    ("top_out", |field, it| set(&mut it.top_out, top_out(field)?)),
    ("rise", |field, it| set(&mut it.rise, field.or_default(rise)?)),
    ("pointer", |field, it| set(&mut it.takes_pointer, on_unless_false(field)?)),
    ("theme", |field, it| set(&mut it.theme, field.unless_false(look::theme)?.unwrap_or_default())),
    ("music", |field, it| {
        let music = field.unless_false(|field| tune::music(field, it.music.as_ref()))?;
        set(&mut it.music, music)
    }),
];

pub(in crate::script) const SOFT_DROP_FIELDS: [&str; 4] = ["factor", "ticks", "locks", "repress"];
pub(in crate::script) const REPEAT_FIELDS: [&str; 4] =
    ["delay", "period", "wall_charge", "entry_charge"];
pub(in crate::script) const VERSUS_FIELDS: [&str; 8] =
    ["attack", "outgoing", "garbage", "cap", "meter", "clears_defer", "level_seconds", "prepare"];

fn set<T>(place: &mut T, value: T) -> Result<()> {
    *place = value;
    Ok(())
}

fn optional_text(field: &Field<'_>, max_chars: usize) -> Result<String> {
    field.or_default(|text| text.text(max_chars))
}

fn on_unless_false(field: &Field<'_>) -> Result<bool> {
    Ok(field.optional(Field::boolean)?.unwrap_or(true))
}

fn rise(field: &Field<'_>) -> Result<f32> {
    Ok(field.number(0.0..=1.0, "a share of a row, from 0 to 1")? as f32)
}

fn drop_speed(field: &Field<'_>) -> Result<f64> {
    positive(field, "rows a second above 0, or false")
}

fn tick_rate(field: &Field<'_>) -> Result<f64> {
    field.number(1.0..=1000.0, "ticks a second, from 1 to 1000")
}

fn initial(field: &Field<'_>) -> Result<Initial> {
    let [turn, kick, hold] = set_of(field, ["turn", "kick", "hold"])?;
    Ok(Initial { turn: turn || kick, kick, hold })
}

fn shift_cells(field: &Field<'_>) -> Result<i32> {
    field.whole(1..=MAX_SHIFT_CELLS)
}

fn hold(field: &Field<'_>) -> Result<Hold> {
    match field.value().as_boolean() {
        Some(true) => Ok(Hold::OnceAPiece),
        Some(false) => Ok(Hold::Never),
        None => field
            .choice(&[("unlimited", Hold::Unlimited)])
            .map_err(|_| field.expected("true, false or \"unlimited\"")),
    }
}

fn rank(field: &Field<'_>, rules: &mut Rules) -> Result<()> {
    if !field.value().is_table() {
        return set(&mut rules.rank, field.choice(&RANKS)?);
    }
    let criteria = field.list(MAX_CRITERIA, |entry| {
        let written = entry.name()?;
        let name = written.strip_prefix('-').unwrap_or(&written);
        if name.is_empty() {
            return Err(entry.expected("a name after the `-`"));
        }
        Ok(Criterion { name: name.to_owned(), least_first: name != written })
    })?;
    if criteria.is_empty() {
        return Err(field.expected("at least one name to rank by"));
    }
    let nearest = criteria.iter().find_map(|it| match (it.name.as_str(), it.least_first) {
        ("score", _) => Some(Rank::Score),
        ("lines", _) => Some(Rank::Lines),
        ("ticks", true) => Some(Rank::Time),
        _ => None,
    });
    (rules.rank, rules.rank_by) = (nearest.unwrap_or_default(), criteria);
    Ok(())
}

fn record_names(field: &Field<'_>) -> Result<RecordNames> {
    let mut all = RecordNames::default();
    for (record, list) in field.entries(MAX_NAMED_RECORDS)? {
        let names = all.0.entry(record).or_default();
        for (value, name) in list.numbered(MAX_NAMES_PER_RECORD)? {
            names.insert(value.to_string(), name.name()?);
        }
    }
    Ok(all)
}

fn top_out(field: &Field<'_>) -> Result<TopOut> {
    let [spawn, lock, above] = set_of(field, ["spawn", "lock", "above"])?;
    Ok(TopOut { spawn, lock, above })
}

/// Reads a number of ticks. It rounds down, since waits are often computed from seconds.
pub(super) fn ticks(field: &Field<'_>) -> Result<u32> {
    Ok(field.number(0.0..=f64::INFINITY, "a number of ticks, 0 or more")? as u32)
}

fn positive(field: &Field<'_>, what: &str) -> Result<f64> {
    field.number(f64::MIN_POSITIVE..=f64::INFINITY, what)
}

/// Reads a list of names, and returns which of `names` it contains.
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

/// Only scripts read `versus`, but checking it here shows a mistake even with no mod loaded.
fn versus(field: &Field<'_>) -> Result<()> {
    field.record(&VERSUS_FIELDS)?;
    for name in ["attack", "outgoing", "garbage", "prepare"] {
        let function = field.get(name).optional(Field::function);
        function.map_err(|error| advice::for_function_field(error, &format!("versus.{name}")))?;
    }
    for amount in ["cap", "meter"] {
        field.get(amount).optional(|amount| amount.whole(1..=MAX_GARBAGE))?;
    }
    let seconds =
        |it: &Field<'_>| it.number(0.001..=3600.0, "seconds from 0.001 to 3600, or false");
    field.get("level_seconds").unless_false(seconds)?;
    field.get("clears_defer").optional(Field::boolean).map(drop)
}
