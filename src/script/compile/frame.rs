//! Reads what a pack puts round its well: its `figures`, its `keys` and its `areas`.

use super::Field;
use crate::Result;
use crate::game::{Area, Key, KeyOptions, Rules, key_code};
use crate::script::{HEIGHTS, WIDTHS};

const MAX_FIGURES: usize = 32;
const MAX_OWN_KEYS: usize = 16;
/// Mods may each add the same key, so there may be more entries than keys.
const MAX_KEY_ENTRIES: usize = 64;
const MAX_LABEL_CHARS: usize = 40;
/// The keys that the game keeps for pausing, debugging, the full screen and screenshots.
const RESERVED_CODES: [&str; 5] = ["Escape", "F3", "F4", "F11", "F12"];

pub(in crate::script) const KEY_FIELDS: [&str; 4] = ["name", "label", "key", "repeats"];
pub(in crate::script) const AREA_FIELDS: [&str; 3] = ["width", "height", "label"];

pub(super) fn figures(field: &Field<'_>) -> Result<Vec<String>> {
    let usual = || ["score", "lines", "level", "time"].map(String::from).into();
    Ok(field.optional(|list| list.list(MAX_FIGURES, |name| name.name()))?.unwrap_or_else(usual))
}

/// Of several entries for one key, the first gives its place and the last table its options.
pub(super) fn keys(field: &Field<'_>, rules: &mut Rules) -> Result<()> {
    for (name, options) in field.list(MAX_KEY_ENTRIES, key_entry)? {
        let known = rules.all_keys().find(|&(_, known)| known == name).map(|(key, _)| key);
        let key = known.unwrap_or_else(|| {
            rules.keys.push(name);
            Key::Custom(rules.keys.len() as u8 - 1)
        });
        if let Some(options) = options {
            rules.key_options.retain(|earlier| earlier.key != key);
            rules.key_options.push(KeyOptions { key, ..options });
        }
    }
    match rules.keys.len() {
        ..=MAX_OWN_KEYS => Ok(()),
        count => {
            Err(field.error(format!("there are {count} keys, past the limit of {MAX_OWN_KEYS}")))
        }
    }
}

fn key_entry(entry: &Field<'_>) -> Result<(String, Option<KeyOptions>)> {
    if !entry.value().is_table() {
        return Ok((own_key_name(entry)?, None));
    }
    entry.record(&KEY_FIELDS)?;
    let name = entry.get("name");
    let name = match name.name()? {
        standard if Key::STANDARD.iter().any(|&(_, known)| known == standard) => standard,
        _ => own_key_name(&name)?,
    };
    let options = KeyOptions {
        key: Key::Custom(0),
        label: entry.get("label").optional(label)?.filter(|label| !label.is_empty()),
        code: entry.get("key").optional(code)?,
        repeats: entry.get("repeats").flag()?,
    };
    Ok((name, Some(options)))
}

fn own_key_name(field: &Field<'_>) -> Result<String> {
    let name = field.name()?;
    match Key::STANDARD.iter().find(|(_, standard)| standard.eq_ignore_ascii_case(&name)) {
        Some((_, standard)) => Err(field
            .error(format!("`{name}` is already a key of every pack"))
            .help(format!("to relabel it, write `{{ name = \"{standard}\", label = … }}`"))),
        None if is_word(&name) => Ok(name),
        None => Err(field.expected("a name made of letters, digits and `_`")),
    }
}

fn code(field: &Field<'_>) -> Result<String> {
    let code = key_code(&field.name()?).map_err(|error| field.explain(error))?;
    match RESERVED_CODES.contains(&code.as_str()) {
        true => Err(field.error(format!("the game keeps `{code}` for itself"))),
        false => Ok(code),
    }
}

pub(super) fn areas(field: &Field<'_>) -> Result<Vec<Area>> {
    let read = |(name, area): (String, Field<'_>)| {
        if name == Area::WELL_NAME || !is_word(&name) {
            return Err(area.error("an area's name is letters, digits and `_`, and not `well`"));
        }
        area.record(&AREA_FIELDS)?;
        Ok(Area {
            width: area.get("width").whole(1..=*WIDTHS.end())?,
            height: area.get("height").whole(1..=*HEIGHTS.end())?,
            label: area.get("label").or_default(label)?,
            name,
        })
    };
    field.entries(Area::MAX)?.into_iter().map(read).collect()
}

fn label(field: &Field<'_>) -> Result<String> {
    field.text(MAX_LABEL_CHARS)
}

/// Returns whether a name can be part of a move word.
fn is_word(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
