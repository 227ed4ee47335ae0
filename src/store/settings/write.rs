//! Writes changed settings into a file, keeping the player's comments and unknown keys.

use std::collections::{BTreeMap, HashMap};

use toml_edit::{DocumentMut, Item, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{FileFault, Mode, PlayerSlot, SEAT_PLAYERS, Setting, Settings, UnfinishedGame, parse};
use crate::script::{GameSpec, Setup};
use crate::store::Medal;
use crate::table::{Player, SeatPlan};

/// Returns the text of a new file, which states the defaults.
pub(in crate::store) fn template() -> String {
    let defaults = Settings::default();
    let [handling, sound, display] = ["handling", "sound", "display"].map(|table| {
        let line = |setting: Setting| {
            let (row, value) = (setting.row(), defaults.value(setting)?);
            let comment = row.comment.map(|text| format!(" # {text}")).unwrap_or_default();
            (row.table == table).then(|| format!("{} = {value}{comment}\n", row.key))
        };
        String::from_iter(Setting::all(PlayerSlot::First).filter_map(line))
    });
    format!(
        r#"# Luamino's settings. The game keeps your comments when it saves.
version = 1
name = "Player" # for the high scores

# How held keys behave, where the pack leaves that open. A tick is usually 1/60 s. Where this table
# has delay_ms (DAS) or period_ms (ARR), those count and the ticks do not.
[handling]
{handling}
[sound]
{sound}
[display]
{display}
# An action that is listed here loses its usual keys: left = ["KeyJ", "ArrowLeft"]
[keys]

# The same for gamepads: hold = ["LeftShoulder"]
[buttons]
"#
    )
}

/// A table's name, or `""` for the top level, and a key in it.
pub(super) type KeyPath<'a> = (&'static str, &'a str);

impl Settings {
    /// Returns `text` with the settings that differ from `before` written into it.
    pub(in crate::store) fn merge(&self, before: &Self, text: &str) -> Result<String, FileFault> {
        let stored = Self::from_text(text)?;
        let document = parse(text)?;
        let mut changes = Vec::new();
        if !document.contains_key("version") {
            changes.push((("", "version"), Some(Value::from(super::VERSION as i64))));
        }
        let (old, new) = (before.values(), self.values());
        for &place in old.keys().filter(|place| !new.contains_key(place)) {
            changes.push((place, None));
        }
        for (&place, value) in &new {
            if !is_same(old.get(&place), Some(value)) {
                changes.push((place, Some(value.clone())));
            }
        }
        // The last game is written whole, since a mixture of two games might not load.
        if !self.has_last_game_of(before) {
            let stored = game_values(&stored.last_game).map(|(_, value)| value);
            for ((key, value), stored) in game_values(&self.last_game).zip(stored) {
                let is_written = document.get("last").is_some_and(|last| last.get(key).is_some());
                if !is_written || !is_same(value.as_ref(), stored.as_ref()) {
                    changes.push((("last", key), value));
                }
            }
        }

        // Apply one change at a time, so that displaced comments stay near their place.
        let mut text = restore_comments(text, document.to_string());
        for (place, value) in changes {
            let mut document = parse(&text)?;
            put(&mut document, place, value);
            text = restore_comments(&text, document.to_string());
        }
        Ok(text)
    }

    pub(in crate::store) fn is_stored_as(&self, other: &Self) -> bool {
        self.has_last_game_of(other)
            && *self == Self { last_game: self.last_game.clone(), ..other.clone() }
    }

    fn has_last_game_of(&self, other: &Self) -> bool {
        self.last_game.clone().with_seed(None) == other.last_game.clone().with_seed(None)
    }

    fn value(&self, setting: Setting) -> Option<Value> {
        match setting.row().range {
            Some(_) => self.get(setting).map(number),
            None => Some(self.is_on(setting).into()),
        }
    }

    pub(super) fn values(&self) -> BTreeMap<KeyPath<'_>, Value> {
        let mut values = BTreeMap::from([
            (("", "name"), self.name.as_str().into()),
            (("display", "known_keys"), self.known_keys.iter().collect()),
            (("display", "known_rules"), self.known_rules.iter().collect()),
            (("versus", "first_to"), number(self.versus.first_to)),
            (("versus", "level"), number(self.versus.level.number().into())),
            (("versus", "relay"), self.versus.relay.as_str().into()),
        ]);
        for (table, bindings) in self.bindings(false).into_iter().chain(self.bindings(true)) {
            for (action, names) in bindings {
                values.insert((table, action), names.iter().collect());
            }
        }
        for (code, label) in &self.labels {
            values.insert(("labels", code), label.into());
        }
        for setting in Setting::all(PlayerSlot::First).chain(Setting::all(PlayerSlot::Second)) {
            let row = setting.row();
            values.extend(self.value(setting).map(|value| ((row.table, row.key), value)));
        }
        if let Some(spec) = &self.versus.last_game {
            values.insert(("versus", "last"), table(game_values(spec)));
        }
        if let Some(UnfinishedGame { spec, replay }) = &self.unfinished {
            let replay = ("replay", Some(replay.into()));
            values.insert(("unfinished", "game"), table(game_values(spec).chain([replay])));
        }
        if !self.versus.seats.is_empty() {
            values.insert(("versus", "seats"), self.versus.seats.iter().map(seat_value).collect());
        }
        for (pack, record) in &self.versus.bot_record {
            let entry = |(level, pair): (_, &[u32; 2])| (level, Value::from_iter(pair.map(number)));
            values.insert(("bot_record", pack), record.iter().map(entry).collect());
        }
        for Mode { name, about, group, color, emblem, medals, spec } in &self.modes {
            let card = [("about", about), ("group", group), ("color", color), ("emblem", emblem)];
            let card = card.map(|(key, text)| (key, (!text.is_empty()).then(|| text.into())));
            let medals = ("medals", medals.as_ref().map(medals_value));
            values.insert(("modes", name), table(game_values(spec).chain(card).chain([medals])));
        }
        for (name, setup) in &self.setups {
            values.insert(("setups", name), table(setup_values(setup)));
        }
        for (mode, options) in &self.next_options {
            values.insert(("next", mode), options.iter().collect());
        }
        for file in &self.kept {
            values.insert(("kept", file), true.into());
        }
        values
    }
}

/// A key, and its value if it has one.
type KeyValue = (&'static str, Option<Value>);

fn number(number: u32) -> Value {
    i64::from(number).into()
}

fn game_values(GameSpec { choice, .. }: &GameSpec) -> impl Iterator<Item = KeyValue> {
    let scripts =
        [("pack", Some(choice.pack.as_str().into())), ("mods", Some(choice.mods.iter().collect()))];
    scripts.into_iter().chain(setup_values(&choice.setup))
}

fn setup_values(setup: &Setup) -> [KeyValue; 3] {
    [
        ("options", Some(setup.options.iter().collect())),
        ("size", setup.size.map(|(width, height)| format!("{width}x{height}").into())),
        ("level", setup.level.map(Value::from)),
    ]
}

fn medals_value(targets: &[String; 3]) -> Value {
    let value = |target: &String| match target.parse::<i64>() {
        Ok(number) if number.to_string() == *target => number.into(),
        _ => Value::from(target),
    };
    table(Medal::ALL.map(|medal| (medal.name(), Some(value(&targets[medal as usize])))))
}

fn seat_value(SeatPlan { player, team, options, .. }: &SeatPlan) -> Value {
    let level = if let Player::Bot(level) = player { Some(level.number()) } else { None };
    let who = SEAT_PLAYERS.iter().find(|(_, known)| known.is_none_or(|known| known == *player));
    table([
        ("who", who.map(|&(name, _)| name.into())),
        ("level", level.map(|level| number(level.into()))),
        ("team", team.map(|team| number(u32::from(team) + 1))),
        ("options", (!options.is_empty()).then(|| options.iter().collect())),
    ])
}

fn table(entries: impl IntoIterator<Item = KeyValue>) -> Value {
    entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn is_same(a: Option<&Value>, b: Option<&Value>) -> bool {
    a.map(Value::to_string) == b.map(Value::to_string)
}

/// Sets a value, keeping the comments around it, or removes it.
pub(super) fn put(document: &mut DocumentMut, (table, key): KeyPath<'_>, value: Option<Value>) {
    let table: Option<&mut dyn TableLike> = match table {
        "" => Some(document.as_table_mut()),
        name => document.entry(name).or_insert_with(toml_edit::table).as_table_like_mut(),
    };
    let Some(table) = table else { return };
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut value)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, Some(value)) => _ = table.insert(key, value.into()),
        (_, None) => _ = table.remove(key),
    }
}

/// Returns `new`, with the comments that only `old` has put on lines above the first change.
fn restore_comments(old: &str, mut new: String) -> String {
    let mut kept = HashMap::<&str, usize>::new();
    for comment in comments(&new) {
        *kept.entry(comment).or_default() += 1;
    }
    let mut lost = String::new();
    for comment in comments(old) {
        match kept.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => lost.extend([comment, "\n"]),
        }
    }

    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    // Lexing ensures that a line break inside a string is not taken for the start of a line.
    let breaks = Source::new(&new).lex().filter(|token| token.kind() == TokenKind::Newline);
    let line = breaks.map(|token| token.span().end()).take_while(|&start| start <= shared).last();
    new.insert_str(line.unwrap_or(0), &lost);
    new
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end())
}
