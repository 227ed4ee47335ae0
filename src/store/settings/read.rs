//! Reads settings, leniently, since people write them by hand.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml_edit::{Item, TableLike, Value};

use super::{
    BindingNames, BundledModes, FileFault, Mode, PlayerSlot, SEAT_PLAYERS, Setting, Settings,
    VersusSettings, parse,
};
use crate::bot::BotLevel;
use crate::game::{MAX_SEATS, PackBot};
use crate::grid::Picture;
use crate::script::{GameSpec, LEVELS, Setup, is_well_size, parse_color};
use crate::store::Medal;
use crate::table::{Player, SeatPlan};
use crate::text::{player_name, size, suggest};

/// What was wrong in a file. The valid values have been read regardless.
#[derive(Default)]
pub(in crate::store) struct ReadReport {
    /// The first invalid value, or why the whole file is unusable.
    pub fault: Option<FileFault>,
    /// A message for each unknown key.
    pub unknown: Vec<String>,
}

/// Reads one TOML table, and tracks the keys asked for so that the rest can be reported.
struct TableReader<'a> {
    /// The table's path, such as `sound.`.
    prefix: String,
    table: Option<&'a dyn TableLike>,
    asked: Vec<&'a str>,
    reading: &'a mut ReadReport,
}

pub(crate) fn bundled_modes() -> BundledModes {
    let mut bundled = BundledModes::default();
    let reading = read_file(include_str!("../../../scripts/modes.toml"), |top| {
        top.section("modes", |section| section.modes(&mut bundled.modes));
        top.section("mod_groups", |section| {
            section.sections(|name, group| {
                let mods = group.get("mods", "a list of names", list).unwrap_or_default();
                bundled.mod_groups.push((name.to_owned(), mods));
            });
        });
        top.section("trial", |section| section.game(&mut bundled.trial));
        top.section("versus", |section| section.game(&mut bundled.versus));
    });
    debug_assert!(reading.fault.is_none() && reading.unknown.is_empty());
    bundled
}

fn read_file(text: &str, read: impl FnOnce(&mut TableReader<'_>)) -> ReadReport {
    let document = match parse(text) {
        Ok(document) => document,
        Err(fault) => return ReadReport { fault: Some(fault), unknown: Vec::new() },
    };
    let mut reading = ReadReport::default();
    let (table, asked) = (Some(document.as_table() as _), vec!["version"]);
    let mut top = TableReader { prefix: String::new(), table, asked, reading: &mut reading };
    read(&mut top);
    top.report_unknown();
    reading
}

impl Settings {
    /// Parses settings, failing at any fault.
    pub(in crate::store) fn from_text(text: &str) -> Result<Self, FileFault> {
        let mut settings = Self::default();
        settings.read(text).fault.map_or(Ok(settings), Err)
    }

    /// Takes the values that `text` has, and keeps the others.
    pub(in crate::store) fn read(&mut self, text: &str) -> ReadReport {
        read_file(text, |top| self.read_top(top))
    }

    fn read_top(&mut self, top: &mut TableReader<'_>) {
        top.take("name", &mut self.name, "text", |item| Some(player_name(&text(item)?)));
        top.section("handling", |section| section.rows(self, PlayerSlot::First));
        top.section("sound", |section| section.rows(self, PlayerSlot::First));
        top.section("display", |section| {
            section.rows(self, PlayerSlot::First);
            section.take("known_keys", &mut self.known_keys, "a list of names", list);
            section.take("known_rules", &mut self.known_rules, "a list of names", list);
        });
        top.section("stats", |section| section.rows(self, PlayerSlot::First));
        top.section("keys", |section| section.bindings(&mut self.keys));
        top.section("buttons", |section| section.bindings(&mut self.buttons));
        top.section("labels", |section| section.all(&mut self.labels, "text", text));
        top.section("last", |section| section.game(&mut self.last_game));
        top.section("unfinished", |unfinished| {
            unfinished.section("game", |section| {
                if section.table.is_some() {
                    let game = self.unfinished.get_or_insert_default();
                    section.take("replay", &mut game.replay, "a file's name", text);
                    section.game(&mut game.spec);
                }
            });
        });
        top.section("modes", |section| section.modes(&mut self.modes));
        top.section("setups", |section| {
            section.sections(|name, it| it.setup(self.setups.entry(name.to_owned()).or_default()));
        });
        top.section("next", |section| {
            section.sections(|mode, it| {
                it.all(self.next_options.entry(mode.to_owned()).or_default(), "text", text)
            });
        });
        let versus = &mut self.versus;
        top.section("versus", |section| {
            section.number("first_to", &mut versus.first_to, VersusSettings::LENGTHS);
            section.bot_level(&mut versus.level);
            section.seats(&mut versus.seats, versus.level);
            section
                .take("relay", &mut versus.relay, "text", |item| Some(text(item)?.trim().into()));
            section.section("last", |last| {
                if last.table.is_some() {
                    last.game(versus.last_game.get_or_insert_default());
                }
            });
        });
        top.section("bot_record", |section| {
            section.sections(|pack, it| {
                let record = versus.bot_record.entry(pack.to_owned()).or_default();
                it.all(record, "two whole numbers, as in [3, 1]", pair);
            });
        });
        top.section("keys_for_two", |section| section.bindings(&mut versus.keys));
        top.section("buttons_for_two", |section| section.bindings(&mut versus.buttons));
        top.section("second_handling", |section| section.rows(self, PlayerSlot::Second));
        top.section("kept", |section| {
            let mut flags = BTreeMap::new();
            section.all(&mut flags, "true or false", flag);
            self.kept.extend(flags.into_iter().filter_map(|(file, kept)| kept.then_some(file)));
        });
    }
}

impl<'a> TableReader<'a> {
    /// Reads each setting whose row is in this table.
    fn rows(&mut self, settings: &mut Settings, slot: PlayerSlot) {
        for setting in Setting::all(slot) {
            let row = setting.row();
            let value = match row.range {
                _ if self.prefix.strip_suffix('.') != Some(row.table) => None,
                Some(range) => self.whole_number(row.key, range),
                None => self.get(row.key, "true or false", flag).map(u32::from),
            };
            if let Some(value) = value {
                settings.set(setting, value);
            }
        }
    }

    fn game(&mut self, GameSpec { choice, .. }: &mut GameSpec) {
        if self.table.is_some_and(|table| table.contains_key("pack")) {
            *choice = Default::default();
        }
        self.take("pack", &mut choice.pack, "a pack's name or path", text);
        self.take("mods", &mut choice.mods, "a list of names or paths", list);
        self.setup(&mut choice.setup);
    }

    fn setup(&mut self, setup: &mut Setup) {
        self.section("options", |options| options.all(&mut setup.options, "text", text));
        self.take("size", &mut setup.size, "from \"4x4\" to \"64x100\"", |item| {
            size(item.as_str()?).filter(|&size| is_well_size(size)).map(Some)
        });
        self.take("level", &mut setup.level, &between(&LEVELS), |item| {
            whole(item).filter(|level| LEVELS.contains(level)).map(Some)
        });
    }

    fn modes(&mut self, modes: &mut Vec<Mode>) {
        self.sections(|name, section| {
            let mut mode = Mode { name: name.to_owned(), ..Mode::default() };
            section.take("about", &mut mode.about, "text", text);
            section.take("group", &mut mode.group, "text", text);
            section.take("color", &mut mode.color, "such as \"red\" or \"#ff8800\"", |item| {
                text(item).filter(|color| parse_color(color.trim()).is_some())
            });
            let emblem = format!("a picture of up to {0}×{0} blocks", Mode::MAX_EMBLEM_SIDE);
            section.take("emblem", &mut mode.emblem, &emblem, |item| {
                let side = |picture: Picture| picture.width().max(picture.height());
                text(item).filter(|emblem| side(Picture::new(emblem)) <= Mode::MAX_EMBLEM_SIDE)
            });
            section.section("medals", |medals| mode.medals = medals.medals());
            section.game(&mut mode.spec);
            modes.push(mode);
        });
    }

    fn medals(&mut self) -> Option<[String; 3]> {
        self.table?;
        let expected = "a number, a time such as \"1:30\", or the name of a grade";
        let targets = Medal::ALL.map(|medal| self.get(medal.name(), expected, text));
        if let [Some(bronze), Some(silver), Some(gold)] = targets {
            return Some([bronze, silver, gold]);
        }
        let table = self.prefix.trim_end_matches('.');
        let complaint = format!("`{table}` must have `bronze`, `silver` and `gold`");
        self.reading.fault.get_or_insert(FileFault::Damaged(complaint));
        None
    }

    fn bot_level(&mut self, level: &mut BotLevel) {
        let number = self.whole_number("level", 1..=PackBot::MAX_LEVEL.into());
        *level = number.and_then(|number| (number as u8).try_into().ok()).unwrap_or(*level);
    }

    fn seats(&mut self, seats: &mut Vec<SeatPlan>, level: BotLevel) {
        let tables = |item: &'a Item| -> Option<Vec<&'a dyn TableLike>> {
            let list: Option<Vec<_>> = match item.as_array_of_tables() {
                Some(tables) => Some(tables.iter().map(|table| table as _).collect()),
                None => {
                    item.as_array()?.iter().map(|it| Some(it.as_inline_table()? as _)).collect()
                }
            };
            list.filter(|list| list.len() <= MAX_SEATS)
        };
        let Some(tables) = self.get("seats", "a list of up to 8 tables", tables) else { return };
        let read = |table| {
            let (prefix, mut seat, mut level) =
                (format!("{}seats.", self.prefix), SeatPlan::default(), level);
            let mut it = TableReader {
                prefix,
                table: Some(table),
                asked: Vec::new(),
                reading: self.reading,
            };
            let player =
                it.get("who", "\"player 1\", \"player 2\", \"bot\" or \"online\"", |item| {
                    let who = text(item)?;
                    SEAT_PLAYERS
                        .iter()
                        .find(|it| it.0.eq_ignore_ascii_case(who.trim()))
                        .map(|it| it.1)
                });
            it.bot_level(&mut level);
            seat.player = player.flatten().unwrap_or(Player::Bot(level));
            seat.team = it.whole_number("team", 1..=MAX_SEATS as u32).map(|team| team as u8 - 1);
            it.section("options", |options| options.all(&mut seat.options, "text", text));
            it.report_unknown();
            seat
        };
        *seats = tables.into_iter().map(read).collect();
    }

    fn get<T>(
        &mut self,
        key: &'a str,
        expected: &str,
        read: impl Fn(&'a Item) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(key);
        let value = read(self.table?.get(key)?);
        if value.is_none() && self.reading.fault.is_none() {
            let complaint = format!("`{}{key}` must be {expected}", self.prefix);
            self.reading.fault = Some(FileFault::Damaged(complaint));
        }
        value
    }

    fn take<T>(&mut self, key: &'a str, to: &mut T, expected: &str, read: fn(&Item) -> Option<T>) {
        if let Some(value) = self.get(key, expected, read) {
            *to = value;
        }
    }

    fn number(&mut self, key: &'a str, to: &mut u32, range: RangeInclusive<u32>) {
        *to = self.whole_number(key, range).unwrap_or(*to);
    }

    fn whole_number(&mut self, key: &'a str, range: RangeInclusive<u32>) -> Option<u32> {
        let read = |item| u32::try_from(whole(item)?).ok().filter(|n| range.contains(n));
        self.get(key, &between(&range), read)
    }

    fn bindings(&mut self, to: &mut BindingNames) {
        self.all(to, "a list of names", list);
    }

    /// Reads a table whose keys the player chooses.
    fn all<T>(
        &mut self,
        to: &mut BTreeMap<String, T>,
        expected: &str,
        read: fn(&Item) -> Option<T>,
    ) {
        for (key, _) in self.table.into_iter().flat_map(TableLike::iter) {
            if let Some(value) = self.get(key, expected, read) {
                to.insert(key.to_owned(), value);
            }
        }
        // No key is unknown here, and searching so many for one would be slow.
        self.table = None;
    }

    /// Like [`all`](Self::all), where each value is a table.
    fn sections(&mut self, mut read: impl FnMut(&str, &mut TableReader<'_>)) {
        for (key, _) in self.table.into_iter().flat_map(TableLike::iter) {
            self.section(key, |section| read(key, section));
        }
        self.table = None;
    }

    fn section(&mut self, key: &'a str, read: impl FnOnce(&mut TableReader<'_>)) {
        let table = self.get(key, "a table", Item::as_table_like);
        let prefix = format!("{}{key}.", self.prefix);
        let mut section = TableReader { prefix, table, asked: Vec::new(), reading: self.reading };
        read(&mut section);
        section.report_unknown();
    }

    fn report_unknown(self) {
        for (key, _) in self.table.into_iter().flat_map(TableLike::iter) {
            if !self.asked.contains(&key) {
                let advice = suggest(key, &self.asked);
                self.reading
                    .unknown
                    .push(format!("`{}{key}` is no setting; {advice}", self.prefix));
            }
        }
    }
}

fn between<T: std::fmt::Display>(range: &RangeInclusive<T>) -> String {
    format!("a whole number from {} to {}", range.start(), range.end())
}

/// Reads a whole number, also accepting `3.0` and `"3"`.
pub(super) fn whole(item: &Item) -> Option<i64> {
    text(item)?.trim().parse().ok()
}

fn pair(item: &Item) -> Option<[u32; 2]> {
    let numbers = item.as_array()?.iter().map(|value| u32::try_from(value.as_integer()?).ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn flag(item: &Item) -> Option<bool> {
    match text(item)?.trim().to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn text(item: &Item) -> Option<String> {
    scalar(item.as_value()?)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(flag) => Some(flag.value().to_string()),
        Value::Datetime(_) | Value::Array(_) | Value::InlineTable(_) => None,
    }
}

/// Reads a list of names, or a single name as a list of one.
fn list(item: &Item) -> Option<Vec<String>> {
    let name = |value: &Value| value.as_str().map(str::to_owned);
    match item.as_value()? {
        Value::Array(values) => values.iter().map(name).collect(),
        value => Some(vec![name(value)?]),
    }
}
