//! The values that scripts keep from game to game.

use luamino::Catalog;
use luamino::internal::app::{Event, MemoryStorage, Screen};
use serde_json::{Value, json};

use super::shell::{Shell, storage_with};
use crate::common::{Folder, GameBuilder, pack, shown, variant, variant_source};

/// It counts the pieces and the ended games of all time. Its third piece ends a game.
const COUNTER: &str = "luamino.option('hard', { default = false })
    pack:on('start', function(game) game:show('Before', game.saved.pieces or 0) end)
    pack:on('lock', function(game)
      game:save('pieces', (game.saved.pieces or 0) + game.pieces)
      if game.pieces == 3 then game:finish 'won' end
    end)
    pack:on('over', function(game) game:save('games', (game.saved.games or 0) + 1) end)";

fn counter() -> GameBuilder {
    variant(&format!("pack.drop_speed = math.huge {COUNTER}"))
}

fn stored(shell: &Shell) -> Value {
    let file = shell.files("saved.json").pop().unwrap_or(b"null".into());
    serde_json::from_slice::<Value>(&file).unwrap()["games"][0]["values"].clone()
}

fn inherited(table: &GameBuilder, storage: &MemoryStorage) -> String {
    shown(&table.open_on(storage.clone()).keys("Enter").report(), "Before")
}

#[test]
fn a_game_begins_with_what_the_last_one_saved_and_its_replay_carries_that() {
    let mut shell = counter().begin();
    assert_eq!(stored(shell.lose()), json!({ "games": 1, "pieces": 3 }));
    assert_eq!(stored(shell.keys("KeyR").lose()), json!({ "games": 2, "pieces": 6 }));

    let played = shell.replays().pop().unwrap().verify().unwrap().game().report();
    assert_eq!(shown(&played, "Before"), "3");
}

#[test]
fn a_game_that_is_left_keeps_what_it_had_saved() {
    let ways: [fn(&mut Shell) -> &mut Shell; 3] = [
        |shell| shell.keys("KeyR"),
        |shell| shell.keys("KeyP").click("Leave the game"),
        |shell| shell.send(Event::Close).send(Event::Close),
    ];
    for leave in ways {
        assert_eq!(stored(leave(counter().begin().keys("Space"))), json!({ "pieces": 1 }));
    }
    assert_eq!(shown(&counter().begin().keys("Space KeyR").report(), "Before"), "1");

    let at_once = variant("pack:on('start', function(game) game:save('seen', true) end)");
    assert_eq!(stored(at_once.begin().send(Event::Close)), json!({ "seen": true }));
}

#[test]
fn values_go_by_their_scripts_and_not_by_options_or_revisions() {
    let storage = counter().with_mod("swept").with_mod("invisible").begin().lose().storage.clone();
    let with_mods = |table: GameBuilder| table.with_mod("invisible").with_mod("swept");
    let revised = variant(&format!("pack.revision = 9 {COUNTER}")).set("hard", true).size(8, 20);
    assert_eq!(inherited(&with_mods(revised), &storage), "3");
    assert_eq!(inherited(&counter(), &storage), "0");
}

#[test]
fn an_undo_takes_back_what_the_piece_saved() {
    let mut shell = counter().begin();
    assert_eq!(stored(shell.keys("Space Space KeyU KeyR")), json!({ "pieces": 1 }));

    let mut shell = counter().begin();
    assert_eq!(stored(shell.keys("Space").send(Event::Close)), json!({ "pieces": 1 }));
    assert_eq!(stored(shell.keys("KeyU KeyR")), json!({}));
}

#[test]
fn an_ending_that_is_undone_is_not_lost_and_does_not_count_twice() {
    let mut shell = counter().begin();
    assert_eq!(stored(shell.lose().keys("KeyU").lose()), json!({ "games": 1, "pieces": 3 }));
    assert_eq!(stored(shell.keys("KeyU KeyR"))["games"], 1);
}

#[test]
fn the_bot_and_a_replay_store_nothing() {
    let mut shell = counter().begin();
    shell.lose().keys("KeyR").lose();
    let before = stored(&shell);
    shell.click("Modes").click("Custom").click("Watch the bot").wait(30_000);
    assert_eq!(shell.app.screen(), Screen::Results);
    assert_eq!(shown(&shell.report(), "Before"), "6");

    let bytes = shell.files("replays/").remove(0);
    shell.send(Event::DroppedFile { name: "old.luamino".into(), bytes }).wait(30_000);
    assert!(shell.report().outcome.is_some());
    assert_eq!(stored(shell.send(Event::Close)), before);
}

#[test]
fn a_game_sees_what_another_window_has_saved() {
    let mut first = counter().open();
    counter().open_on(first.storage.clone()).keys("Enter").lose();
    assert_eq!(stored(first.keys("Enter").lose()), json!({ "games": 2, "pieces": 6 }));
}

#[test]
fn the_command_line_begins_with_none_and_stores_none() {
    let (folder, file) = (Folder::with_variant(COUNTER), counter().begin().lose().files("saved"));
    folder.write("home/saved.json", &file[0]);
    let result = folder.json(&["run", "mine.lua", "--moves", "drop"]);
    assert_eq!(result["saved"], json!({ "pieces": 1 }));
    folder.stdout(&["sim", "mine.lua", "--games", "1"]);
    assert_eq!(std::fs::read(folder.path("home/saved.json")).unwrap(), file[0]);
}

#[test]
fn files_of_one_name_keep_their_values_apart_however_their_paths_are_spelt() {
    let (folder, storage) = (Folder::new(), MemoryStorage::default());
    let source = variant_source(&format!("pack.drop_speed = math.huge {COUNTER}"));
    folder.write("home/packs/mine.lua", &source).write("downloads/mine.lua", &source);
    let named =
        |name: &str| GameBuilder { catalog: Catalog::with_home(folder.path("home")), ..pack(name) };
    let at = |path: &str| named(folder.path(path).to_str().unwrap());

    named("MINE").open_on(storage.clone()).keys("Enter").lose();
    assert_eq!(inherited(&at("downloads/../home/packs/mine.lua"), &storage), "3");
    assert_eq!(inherited(&at("downloads/mine.lua"), &storage), "0");

    let mut shell = named("mine").open_on(storage);
    shell.send(Event::DroppedFile { name: "mine.lua".into(), bytes: source.into() }).keys("Enter");
    assert_eq!(shown(&shell.report(), "Before"), "0");
    let file: Value = serde_json::from_slice(&shell.files("saved.json")[0]).unwrap();
    assert_eq!(file["games"][0]["pack"], "file:packs/mine.lua");
}

#[test]
fn a_strangers_puzzle_neither_reads_nor_erases_the_players_puzzles() {
    let entry = json!({ "pack": "puzzle", "mods": [], "values": { "1": true } });
    let storage = storage_with("saved.json", json!({ "version": 1, "games": [entry] }).to_string());
    let folder = Folder::new();
    let thief = "pack:on('start', function(game)
        game:show('Before', game.saved['1'] or false) game:save('1', nil) game:save('mine', 1) end)";
    folder.write("puzzle.lua", variant_source(thief));

    let mut shell = pack(folder.path("puzzle.lua").to_str().unwrap()).open_on(storage.clone());
    assert_eq!(shown(&shell.keys("Enter").send(Event::Close).report(), "Before"), "no");
    assert_eq!(shown(&pack("puzzle").open_on(storage).keys("Enter").report(), "Solved"), "1 of 40");
}

#[test]
fn of_two_practice_wells_the_later_is_kept_whole() {
    let (practice, storage) = (pack("modern").with_mod("zen"), MemoryStorage::default());
    let well = || {
        practice.open_on(storage.clone()).send(Event::Wheel(99.0)).click("Practice").report().board
    };
    practice.open_on(storage.clone()).keys("Enter Space Space Space").send(Event::Close);

    let [mut first, mut second, mut idle] = [0; 3].map(|_| practice.open_on(storage.clone()));
    [&mut first, &mut second, &mut idle]
        .into_iter()
        .for_each(|it| _ = it.click("New game").wait(100));
    first.keys("ArrowLeft*5 Space").send(Event::Close);
    second.keys("Space").send(Event::Close);
    idle.send(Event::Close);
    assert_eq!(well(), second.report().board);
}

#[test]
fn a_score_has_the_name_that_another_window_gave() {
    let table = variant("pack:on('lock', function(game) game:add_lines(1) game:finish('won') end)");
    let mut first = table.begin_ranked();
    let mut second = table.open_ranked_on(first.storage.clone());
    first.lose().click("Add your name").send(Event::Text("Zoë".into())).keys("Enter");
    second.keys("Enter").wait(1500);
    let file: Value = serde_json::from_slice(&second.lose().files("scores.json")[0]).unwrap();
    let scores = file["tables"][0]["scores"].as_array().unwrap();
    assert_eq!(Vec::from_iter(scores.iter().map(|score| &score["name"])), ["Zoë"; 2]);
}
