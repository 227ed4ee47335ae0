//! The history of every game, and the page that shows it.

use luamino::Catalog;
use luamino::internal::app::{Event, MemoryStorage, Start, Storage};
use serde_json::{Value, json};

use super::shell::{Shell, launch, storage_with};
use crate::common::history::store_sprints;
use crate::common::{Folder, GameBuilder, assert_mentions, pack, variant};

const TODAY: &str = "history/2026-01-31.json";

/// A piece scores ten times its column, and a game is won with its fourth.
pub fn short_game(changes: &str) -> GameBuilder {
    variant(&format!(
        "pack.revision, pack.drop_speed, pack.pieces = 1, math.huge, {{ O = pack.pieces.O }}
         local locks = 0
         pack:on('lock', function(game, lock)
           locks = locks + 1
           game:add_score(10 * lock.x)
           game:record('column', lock.x)
           if locks == 4 then game:finish 'won' end
         end)
         {changes}"
    ))
}

impl Shell {
    /// Ends a [`short_game`] with its last piece this far from the left wall.
    pub fn end_at(&mut self, column: usize) -> &mut Self {
        for right in [0, 0, 0, column] {
            self.keys(&format!("ArrowLeft*9 ArrowRight*{right} Space")).wait(300);
        }
        self.see_results()
    }

    /// Waits until the history has been filled and read.
    pub fn read_history(&mut self) -> &mut Self {
        self.app.draw();
        self.wait(9000);
        self
    }

    fn history(&self) -> Vec<Value> {
        let days = self.files("history/2").into_iter();
        days.flat_map(|day| games_in(&serde_json::from_slice(&day).unwrap())).collect()
    }

    /// The stored files, less those whose names start so.
    fn storage_without(&self, start: &str) -> MemoryStorage {
        let mut storage = MemoryStorage::default();
        for name in self.storage.names().iter().filter(|name| !name.starts_with(start)) {
            storage.create(name, &self.storage.read(name).unwrap().unwrap()).unwrap();
        }
        storage
    }
}

fn games_in(file: &Value) -> Vec<Value> {
    let tables = file["tables"].as_array().unwrap().iter();
    tables.flat_map(|table| table["games"].as_array().unwrap().clone()).collect()
}

fn each(games: &[Value], key: &str) -> Value {
    games.iter().map(|game| game[key].clone()).collect()
}

fn folder_of(storage: &MemoryStorage) -> Folder {
    let folder = Folder::new();
    for name in storage.names() {
        folder.write(&format!("home/{name}"), storage.read(&name).unwrap().unwrap());
    }
    folder
}

fn played(table: &GameBuilder, columns: &[usize]) -> Shell {
    let mut shell = table.begin_ranked();
    columns.iter().for_each(|&column| _ = shell.keys("KeyR").end_at(column));
    shell
}

pub fn sprinter(games: u64) -> MemoryStorage {
    let mut storage = MemoryStorage::default();
    store_sprints(&mut storage, games, if games > 1000 { 100 } else { 3 });
    storage
}

#[test]
fn every_game_counts_and_not_only_the_best_ten() {
    let mut shell = played(&short_game(""), &[8, 8, 8, 8, 8, 8, 8, 1, 2, 3, 4, 0]);
    shell.click("Scores").read_history();
    shell.shows(&["BEST 120", "AVERAGE OF LAST 5 60", "GAMES 12", "WON 12", "SINCE 2026-0"]);
}

#[test]
fn a_game_that_is_left_is_in_the_totals_and_not_in_the_average() {
    let mut shell = played(&short_game(""), &[2; 5]);
    shell.keys("KeyR ArrowLeft*9 Space").wait(300);
    (0..2).for_each(|_| _ = shell.keys("ArrowLeft*9 Space").wait(300));
    shell.keys("KeyP").click("Leave the game").click("High scores").read_history();
    shell.shows(&["AVERAGE OF LAST 5 60", "GAMES 6", "WON 5"]);
}

#[test]
fn a_lost_sprint_counts_but_has_no_time() {
    let mut shell = pack("modern").with_mod("sprint").begin_ranked();
    shell.lose().click("Scores").read_history();
    shell.shows(&["BEST –", "GAMES 1", "Play a game to its goal"]).lacks("WON");
}

#[test]
fn a_game_with_an_aid_does_not_count_even_when_the_history_is_filled() {
    let mut shell = pack("modern").begin_ranked();
    shell.keys("Space KeyU").lose().click("Same pieces").lose();
    assert_eq!(shell.replays().len(), 2);
    assert!(shell.reopened().read_history().history().is_empty());
}

#[test]
fn a_game_that_is_continued_counts_once_even_with_a_backup_of_its_first_part() {
    let mut shell = pack("modern").begin_ranked();
    let early = folder_of(&shell.keys("Space*3").send(Event::Close).storage);
    assert_eq!(each(&shell.history(), "outcome"), json!([null]));

    let mut next_day = launch(Start::Remembered);
    next_day.unix_time += 86_400;
    let mut shell = Shell::launched(Catalog::default(), shell.storage, next_day);
    let games = shell.click("Continue").keys("Escape").lose().history();
    assert_eq!(each(&games, "score"), json!([shell.report().score]));

    early.stdout(&["backup", "all.zip"]);
    let folder = folder_of(&shell.storage);
    folder.stdout(&["restore", early.path("all.zip").to_str().unwrap()]);
    assert_eq!(games_in(&folder.json(&["scores", "--history"])), games);
}

#[test]
fn two_windows_keep_each_others_games() {
    let mut first = short_game("").begin_ranked();
    let mut second = short_game("").open_ranked_on(first.storage.clone());
    second.wait(60_000);
    first.end_at(1);
    second.keys("Enter").end_at(2);
    first.keys("KeyR").end_at(3).click("Scores").read_history().shows(&["GAMES 3"]);
}

#[test]
fn it_is_filled_once_from_the_replays_and_the_scores() {
    for rank in ["'score'", "{ 'column' }"] {
        let table = short_game(&format!("pack.rank = {rank}"));
        let shell = played(&table, &[8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 1, 2]);
        let mut storage = shell.storage_without("history");
        let replays = storage.list("replays").unwrap();
        storage.remove(&format!("replays/{}", replays[0])).unwrap();
        storage.create("replays/2026-01-30_00-00-00.luamino", b"damaged").unwrap();
        storage.create("replays/from a friend.luamino", &shell.files("replays/")[0]).unwrap();

        let mut later = table.open_ranked_on(storage);
        let (filled, live) = (later.read_history().history(), shell.history());
        for key in ["unix_time", "score", "milliseconds", "records", "outcome"] {
            assert_eq!(each(&filled, key), each(&live, key), "{rank}: {key}");
        }
        later.storage.remove("history/filled.json").unwrap();
        assert_eq!(later.reopened().read_history().history(), filled);
        later.storage.remove(TODAY).unwrap();
        assert!(later.reopened().read_history().history().is_empty());
    }
}

#[test]
fn a_damaged_or_newer_day_is_kept_and_named() {
    for (text, cause) in [("{", "it is damaged"), (r#"{"version":2}"#, "a newer Luamino")] {
        let mut shell = short_game("").open_ranked_on(storage_with(TODAY, text));
        shell.keys("Enter").end_at(1).shows(&[TODAY, cause]).wait(60_000);
        shell.keys("KeyR").end_at(2).lacks(TODAY).click("Scores").read_history();
        shell.shows(&["GAMES 2", TODAY, cause]);
        assert_eq!(shell.files(TODAY), [text.as_bytes()]);

        let output = folder_of(&shell.storage).run(&["scores", "--history"]);
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &["2026-01-31.json", cause]);
        assert_mentions(&String::from_utf8_lossy(&output.stdout), &["2 games"]);
    }
}

#[test]
fn games_under_earlier_rules_are_in_the_totals_but_set_no_best() {
    let mut old = played(&short_game(""), &[8]);
    old.wait(1000);
    let mut shell = short_game("pack.revision = 2").open_ranked_on(old.storage);
    shell.keys("Enter").end_at(1).click("Scores").read_history();
    shell.shows(&["BEST 50", "GAMES 2", "GREY: EARLIER RULES"]);
}

#[test]
fn deleting_a_high_score_takes_its_game_out_of_the_history() {
    let mut shell = played(&short_game(""), &[1, 8]);
    shell.click("Modes").click("Library").settle().click("120").click("Delete");
    assert_eq!(each(&shell.click("Yes, delete").history(), "score"), json!([50]));
}

#[test]
fn a_restore_merges_histories_once_and_fills_from_a_backup_that_has_none() {
    let here = played(&short_game(""), &[1]).reopened().read_history().storage.clone();
    let mut there = short_game("").open_ranked_on(MemoryStorage::default());
    there.wait(60_000);
    there.keys("Enter").end_at(2).keys("KeyR").end_at(3);
    for left_out in ["replays", "history"] {
        let (folder, other) = (folder_of(&here), folder_of(&there.storage_without(left_out)));
        other.stdout(&["backup", "all.zip"]);
        let restore = || folder.stdout(&["restore", other.path("all.zip").to_str().unwrap()]);
        let points = || each(&games_in(&folder.json(&["scores", "--history"])), "score");
        assert_eq!(restore().contains("2 games of history"), left_out == "replays");
        assert_eq!(points(), json!([50, 60, 70]));
        assert_eq!(restore(), "Added 0 scripts, 0 scores and 0 replays.\n");
        assert_eq!(points(), json!([50, 60, 70]));
    }
}

#[test]
fn the_command_prints_each_game_under_its_modes_name() {
    let folder = folder_of(&sprinter(9));
    let text = folder.stdout(&["scores", "--history"]);
    let words =
        ["Sprint 40, ", "  9  20", "lost", "9 games; 8 won; 337 lines", "average of the last"];
    assert_mentions(&text, &words);
    assert!(folder.stdout(&["scores"]).starts_with("Sprint 40, "));
    assert_eq!(folder.json(&["scores", "--history"])["tables"][0]["mode"], "Sprint 40");
    assert_eq!(Folder::new().stdout(&["scores", "--history"]), "There are no games yet.\n");

    let sample = include_str!("../../src/store/tests/history-1.json").replace("Mine", "M\\u001b");
    let text =
        Folder::new().write(&format!("home/{TODAY}"), sample).stdout(&["scores", "--history"]);
    assert_mentions(&text, &["best 1:07.25", "best C", "left"]);
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_long_history_is_read_over_several_frames() {
    let mut shell = Shell::new(Catalog::default(), sprinter(3000), Start::Remembered);
    shell.click("High scores").wait(20);
    shell.lacks("GAMES").read_history().shows(&["GAMES 3,000", "WON 2,667"]);
    assert_eq!(shell.app.next_wake(), None);
}
