//! The values that scripts keep from game to game.

use luamino::app::{Event, MemoryStorage, Screen};
use serde_json::{Value, json};

use super::shell::Shell;
use crate::common::{Folder, Table, shown, variant};

/// It counts the pieces and the ended games of all time. Its third piece ends a game.
const COUNTER: &str = "luamino.option('hard', { default = false })
    pack:on('start', function(game) game:show('Before', game.saved.pieces or 0) end)
    pack:on('lock', function(game)
      game:save('pieces', (game.saved.pieces or 0) + game.pieces)
      if game.pieces == 3 then game:finish 'won' end
    end)
    pack:on('over', function(game) game:save('games', (game.saved.games or 0) + 1) end)";

fn counter() -> Table {
    variant(&format!("pack.drop_speed = math.huge {COUNTER}"))
}

fn stored(shell: &Shell) -> Value {
    let file = shell.files("saved.json").pop().unwrap_or(b"null".into());
    serde_json::from_slice::<Value>(&file).unwrap()["games"][0]["values"].clone()
}

fn inherited(table: &Table, storage: &MemoryStorage) -> String {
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
fn values_go_by_names_and_not_by_options_or_revisions() {
    let storage = counter().with_mod("swept").with_mod("invisible").begin().lose().storage.clone();
    let with_mods = |table: Table| table.with_mod("invisible").with_mod("swept");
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
