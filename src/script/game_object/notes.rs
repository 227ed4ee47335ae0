//! The methods that display, record and save values. All of them still work once the game is over.

use super::method::{Method, MethodCall};
use crate::Result;
use crate::game::Edition::{First, Second};
use crate::game::{Cheer, Criterion, Gauge, Saved, Shown, Tier};
use crate::script::compile::{Field, color};
use crate::script::sandbox::arguments::finite;
use crate::script::sandbox::{Argument, Call};
use crate::text::suggest;

const MAX_SHOWN: usize = 32;
const MAX_GAUGES: usize = 8;
const MAX_RECORDS: usize = 32;
const MAX_CHEER_CHARS: usize = 40;

pub(in crate::script) const CHEER_FIELDS: [&str; 4] = ["text", "tier", "streak", "color"];

pub(super) const METHODS: &[Method] = &[
    Method::always_available("show(label, value)", First, show),
    Method::always_available("say(text)", First, |it| {
        it.state.say(it.text(2, "the text")?);
        Ok(())
    }),
    Method::always_available("sound(name)", First, sound),
    Method::always_available("cheer(cheer)", Second, cheer),
    Method::always_available("mark(id, mark)", Second, super::mark::mark),
    Method::always_available("gauge(label, value, max)", Second, gauge),
    Method::always_available("record(name, value)", Second, record),
    Method::always_available("save(key, value)", Second, save),
];

/// Reads the third argument, or `None` if it is nil. `text` converts it if it is a string.
fn value(it: &MethodCall<'_>, text: impl FnOnce(&[u8]) -> Result<String>) -> Result<Option<Shown>> {
    Ok(Some(match it.call.argument(3) {
        Argument::Nil => return Ok(None),
        Argument::Boolean(flag) => Shown::Flag(flag),
        Argument::Integer(number) => Shown::Whole(number),
        Argument::Number(number) if number.is_finite() => Shown::number(number),
        Argument::Text(bytes) => Shown::Text(text(bytes)?),
        _ => return Err(it.wrong(3, "the value", "a string, a finite number, a boolean or nil")),
    }))
}

fn show(it: &mut MethodCall<'_>) -> Result<()> {
    let label = it.text(2, "the label")?;
    let value = value(it, |_| it.text(3, "the value"))?;
    let shown = &mut it.state.shown;
    match (shown.iter().position(|(known, _)| *known == label), value) {
        (Some(place), Some(value)) => shown[place].1 = value,
        (Some(place), None) => _ = shown.remove(place),
        (None, Some(_)) if shown.len() == MAX_SHOWN => {
            let error = it.error(format!("the panel has reached its limit of {MAX_SHOWN} labels"));
            return Err(it.sandbox.stop(error.help("showing nil removes a label")));
        }
        (None, value) => shown.extend(value.map(|value| (label, value))),
    }
    Ok(())
}

fn sound(it: &mut MethodCall<'_>) -> Result<()> {
    let name = it.text(2, "the name")?;
    let sounds = &it.state.rules.sounds;
    let sound = sounds.named(&name).ok_or_else(|| {
        it.error(format!("there is no sound `{name}`")).help(suggest(&name, sounds.names()))
    })?;
    it.state.sound(sound);
    Ok(())
}

fn cheer(it: &mut MethodCall<'_>) -> Result<()> {
    let cheer = match plain_cheer(it.call) {
        Some((cheer, instructions)) => it.sandbox.spend(instructions).map(|()| cheer)?,
        None => any_cheer(&it.field(2)?)?,
    };
    it.state.cheer(cheer);
    Ok(())
}

/// The fast path of `game:cheer`, which most clears call: reads a valid cheer that needs no tidying
/// straight from Lua's stack. Also returns what [`any_cheer`] would have charged.
fn plain_cheer(call: &Call) -> Option<(Cheer, usize)> {
    let (mut cheer, mut instructions) = (Cheer::default(), MethodCall::INSTRUCTIONS_PER_FIELD);
    call.entries(2, |key, value| {
        let Argument::Text(key) = key else { return None };
        match (key, value) {
            (b"text", Argument::Text(text)) if text.len() <= MAX_CHEER_CHARS && is_tidy(text) => {
                cheer.text = str::from_utf8(text).ok()?.to_owned();
            }
            (b"tier", Argument::Text(name)) => {
                cheer.tier = Tier::NAMED.iter().find(|(known, _)| known.as_bytes() == name)?.1;
            }
            (b"streak", Argument::Integer(streak)) => cheer.streak = streak.try_into().ok()?,
            _ => return None,
        }
        instructions += Field::cost_of_text(key);
        if let Argument::Text(text) = value {
            instructions += Field::cost_of_text(text);
        }
        Some(())
    })?;
    Some((cheer, instructions))
}

/// Returns whether `text` is ASCII words separated by single spaces.
fn is_tidy(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
    text.split(|&byte| byte == b' ').all(is_word)
}

fn any_cheer(table: &Field<'_>) -> Result<Cheer> {
    table.record(&CHEER_FIELDS)?;
    Ok(Cheer {
        text: table.get("text").or_default(|text| text.text(MAX_CHEER_CHARS))?,
        tier: table.get("tier").or_default(|tier| tier.choice(&Tier::NAMED))?,
        streak: table.get("streak").or_default(|streak| streak.whole(0..=u32::MAX))?,
        color: table.get("color").optional(color::read)?,
    })
}

fn gauge(it: &mut MethodCall<'_>) -> Result<()> {
    let label = it.text(2, "the label")?;
    if it.is_nil(3) {
        it.state.notes.gauges.retain(|gauge| gauge.label != label);
        return Ok(());
    }
    let value = finite(it.call.argument(3), it.name, "the value")?;
    let max = finite(it.call.argument(4), it.name, "the maximum").ok().filter(|&max| max > 0.0);
    let max = max.ok_or_else(|| it.wrong(4, "the maximum", "a finite number above 0"))?;
    let gauges = &mut it.state.notes.gauges;
    match gauges.iter().position(|gauge| gauge.label == label) {
        Some(place) => gauges[place] = Gauge { label, value, max },
        None if gauges.len() < MAX_GAUGES => gauges.push(Gauge { label, value, max }),
        None => {
            let message = format!("the panel has reached its limit of {MAX_GAUGES} gauges");
            return Err(it.past_limit(message));
        }
    }
    Ok(())
}

fn record(it: &mut MethodCall<'_>) -> Result<()> {
    let name = it.field(2)?.name()?;
    if Criterion::MEASURES.contains(&name.as_str()) || name.starts_with('-') {
        let error = it.error(format!("`{name}` means something else in a `rank`"));
        return Err(error.help("give the value another name"));
    }
    let number = match it.call.argument(3) {
        Argument::Integer(number) => Shown::Whole(number),
        other => Shown::number(finite(other, it.name, "the value")?),
    };
    let records = &mut it.state.notes.records;
    if records.len() == MAX_RECORDS && !records.contains_key(&name) {
        return Err(
            it.past_limit(format!("the game has reached its limit of {MAX_RECORDS} records"))
        );
    }
    records.insert(name, number);
    Ok(())
}

fn save(it: &mut MethodCall<'_>) -> Result<()> {
    let key = it.field(2)?.name()?;
    let value = value(it, |bytes| {
        let max = Saved::MAX_TEXT_BYTES;
        if bytes.len() > max {
            return Err(it.past_limit(format!("the value is longer than the limit of {max} bytes")));
        }
        it.sandbox.spend(bytes.len() / 16)?;
        let text = str::from_utf8(bytes).map_err(|_| it.wrong(3, "the value", "UTF-8 text"))?;
        Ok(text.to_owned())
    })?;
    let (saved, max) = (&it.state.notes.saved.0, Saved::MAX_KEYS);
    if value.is_some() && saved.len() == max && !saved.contains_key(&key) {
        return Err(it.past_limit(format!("the scripts have reached their limit of {max} keys")));
    }
    it.state.notes.save(key, value);
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::game::Cue;
    use crate::{Catalog, Choice, Opening};

    #[test]
    fn a_cheer_costs_the_same_whether_or_not_it_needs_tidying() {
        let [plain, untidy] = ["Well done", "Well\\tdone"].map(|text| {
            let (mut catalog, mut choice) = (Catalog::default(), Choice::new("classic"));
            let cheer = format!("game:cheer {{ text = '{text}', tier = 'great', streak = 3 }}");
            let listener = format!("pack:on('start', function(game) {cheer} end)");
            catalog.add_file("mods/it.lua", format!("return function(pack) {listener} end"));
            choice.mods.push("it".into());
            let game = catalog.load(&choice).unwrap().start(&Opening::default()).unwrap();
            let cheer = game.state().cues.iter().find_map(|cue| match cue {
                Cue::Cheer { cheer, .. } => Some(cheer.clone()),
                _ => None,
            });
            (cheer.unwrap(), game.trace().total)
        });
        assert_eq!(plain, untidy);
    }
}
