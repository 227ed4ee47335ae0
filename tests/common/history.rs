//! Made-up histories of any length. The benchmarks use this file too.

use std::time::Duration;

use luamino::Catalog;
use luamino::internal::app::{App, Event, Launch, MemoryStorage, Start, Storage};
use serde_json::{Value, json};

const SETTINGS: &str = "
    display = { countdown = false, rules = false }
    last = { pack = 'modern', mods = ['sprint'], options = { flips = 'true', steady = 'true' } }";
/// The start of 2020.
pub const FIRST_DAY: u64 = 1_577_836_800;

/// Stores the files of a player who gets quicker at Sprint 40, and loses one game in nine.
pub fn store_sprints(storage: &mut dyn Storage, games: u64, games_a_day: u64) {
    let game = |n: u64| {
        let noise = (n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f64 / f64::from(1 << 24);
        let seconds = (48.0 + 170.0 / (1.0 + n as f64 / 6.0).powf(0.4)) * (1.0 + noise * 0.35);
        let is_won = n % 9 != 8;
        json!({
            "unix_time": FIRST_DAY + n / games_a_day * 86_400 + n % games_a_day * 30, "seed": n,
            "score": 20_000, "lines": if is_won { 40 } else { 17 }, "level": 5, "pieces": 103,
            "milliseconds": (seconds * 1000.0) as u64,
            "outcome": if is_won { "won" } else { "lost" },
        })
    };
    let (mut games, table) = (Vec::from_iter((0..games).map(game)), sprint_table());
    let mut store = |name: &str, key: &str, games: &[Value]| {
        let mut table = table.clone();
        table[key] = games.into();
        let file = json!({ "version": 1, "tables": [table] });
        storage.create(name, file.to_string().as_bytes()).unwrap();
    };
    for (day, date) in games.chunks(games_a_day as usize).zip(dates()) {
        store(&format!("history/{date}.json"), "games", day);
    }
    games.retain(|game| game["outcome"] == "won");
    games.sort_by_key(|game| game["milliseconds"].as_u64());
    games.truncate(10);
    games.iter_mut().for_each(|game| game["name"] = "Zoë".into());
    store("scores.json", "scores", &games);
    storage.create("history/filled.json", b"{ \"version\": 1 }").unwrap();
    storage.create("settings.toml", SETTINGS.as_bytes()).unwrap();
}

/// Each date from [`FIRST_DAY`].
fn dates() -> impl Iterator<Item = String> {
    let days_in = |year: u32, month| match month {
        2 => 28 + u32::from(year.is_multiple_of(4)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let months = (2020..2100).flat_map(|year| (1..=12).map(move |month| (year, month)));
    months.flat_map(move |(year, month)| {
        (1..=days_in(year, month)).map(move |day| format!("{year}-{month:02}-{day:02}"))
    })
}

/// The fields that name the mode's table, as the game itself stores them.
fn sprint_table() -> Value {
    let mut storage = MemoryStorage::default();
    storage.create("settings.toml", SETTINGS.as_bytes()).unwrap();
    let launch = Launch::new(Start::Remembered);
    let mut app = App::new(Catalog::default(), Box::new(storage.clone()), launch);
    for code in ["Enter", "Space", "Space", "Space"] {
        app.handle(Duration::ZERO, Event::KeyDown { code: code.into(), label: None });
        app.handle(Duration::ZERO, Event::KeyUp { code: code.into() });
    }
    app.handle(Duration::ZERO, Event::Close);
    let name = format!("history/{}", storage.list("history").unwrap()[0]);
    let mut file: Value = serde_json::from_slice(&storage.read(&name).unwrap().unwrap()).unwrap();
    file["tables"][0].as_object_mut().unwrap().remove("games");
    file["tables"][0].take()
}
