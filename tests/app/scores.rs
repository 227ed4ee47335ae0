//! High scores.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use luamino::internal::app::Button::{Right, South, Start, Up};
use luamino::internal::app::{App, Event, MemoryStorage, Rewrite, Screen, Storage};
use luamino::{Catalog, Replay};
use serde_json::{Value, json};

use super::shell::{Shell, launch, storage_with};
use crate::common::{Folder, GameBuilder, assert_mentions, pack, variant};

#[test]
fn a_score_is_kept_with_its_name_its_date_and_its_replay() {
    let mut shell = pack("modern").begin_ranked();
    let score = shell.lose().shows(&["the best so far"]).report().score.to_string();
    shell.click("Add your name").send(Event::Text(" Zoë\u{202e}x".into())).keys("Backspace Enter");

    let mut later = shell.reopened();
    later
        .keys("Enter")
        .shows(&[&format!("RECORD Zoë {score}")])
        .keys("KeyP")
        .click("Leave the game");
    later.click("High scores").shows(&["2026-0"]).click("Zoë").wait(60_000);
    assert_eq!((later.app.screen(), later.report()), (Screen::Replay, shell.report()));
}

#[test]
fn a_name_can_be_given_by_gamepad() {
    let table = variant("pack:on('lock', function(game) game:add_lines(1) game:finish('won') end)");
    let mut shell = table.begin_ranked();
    shell.lose().buttons(&[Right, South, Up, Up, South, Start]).shows(&["Name: _"]);
    assert_eq!(shell.buttons(&[South]).lose().buttons(&[South]).app.screen(), Screen::Playing);
}

#[test]
fn typing_a_name_fires_no_game_keys() {
    let mut shell = pack("modern").begin_ranked();
    let lost = shell.lose().keys("ArrowRight").types("rum. up").keys("Enter").report();
    shell.shows(&["Name: rum. up"]).lacks("Sound off");
    assert_eq!((shell.app.screen(), lost.outcome.as_deref()), (Screen::Results, Some("lost")));
}

#[test]
fn a_game_that_is_left_before_its_third_piece_leaves_nothing() {
    for (keys, files) in [("Space*2 KeyR", 0), ("Space*3 KeyR", 1)] {
        let mut shell = pack("modern").begin_ranked();
        shell.keys(keys).send(Event::Close);
        assert_eq!((shell.replays().len(), shell.files("scores").len()), (files, files), "{keys}");
    }
}

#[cfg(unix)]
#[test]
fn dates_are_local() {
    let mut shell = pack("modern").begin_ranked();
    let folder = Folder::new();
    folder.write("home/scores.json", &shell.lose().files("scores.json")[0]);
    for (zone, date) in [("WEST+11", "2026-01-31"), ("EAST-13", "2026-02-01")] {
        let printed = folder.command(&["scores"]).env("TZ", zone).output().unwrap().stdout;
        assert_mentions(&String::from_utf8(printed).unwrap(), &[date]);
    }
}

#[test]
fn other_settings_have_other_tables() {
    let storage = pack("modern").begin_ranked().lose().storage.clone();
    let has_record = |table: GameBuilder| {
        table.open_ranked_on(storage.clone()).keys("Enter").text().contains("RECORD")
    };
    assert!(has_record(pack("modern").seed(5)));
    for table in
        [pack("modern").level(2), pack("modern").size(9, 20), pack("modern").set("flips", true)]
    {
        assert!(!has_record(table));
    }
}

#[test]
fn undo_a_hint_or_stepping_makes_a_game_unranked() {
    for keys in ["Space KeyU", "KeyH", "KeyP F3 F4 F3 KeyP"] {
        let mut shell = pack("modern").begin_ranked();
        shell.keys(keys).lose().shows(&["unranked"]).click("Scores").shows(&["Nobody"]);
        assert_eq!(shell.replays().len(), 1);
    }
}

#[test]
fn a_save_that_fails_is_shown_and_is_tried_again_at_the_end() {
    struct Disk(MemoryStorage, Rc<Cell<bool>>);
    impl Storage for Disk {
        fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
            self.0.read(name)
        }
        fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()> {
            if self.1.get() {
                return Err(io::Error::other("the disk is full"));
            }
            self.0.update(name, rewrite)
        }
        fn list(&self, folder: &str) -> io::Result<Vec<String>> {
            self.0.list(folder)
        }
        fn remove(&mut self, name: &str) -> io::Result<()> {
            self.0.remove(name)
        }
    }
    let (mut shell, full) = (pack("classic").open(), Rc::new(Cell::new(true)));
    let start = pack("modern").start_on(None);
    let disk = Disk(shell.storage.clone(), Rc::clone(&full));
    shell.app = App::new(Catalog::default(), Box::new(disk), launch(start));
    shell.keys("Enter").lose().shows(&["scores.json", ".luamino", "the disk is full"]);
    shell.keys("Enter").shows(&["RECORD"]);

    full.set(false);
    assert_eq!(outcomes(shell.send(Event::Close)), ["lost"]);
}

/// Of the stored scores, each of which must name a replay that reaches it.
fn outcomes(shell: &Shell) -> Vec<Value> {
    let file: Value = serde_json::from_slice(&shell.files("scores.json")[0]).unwrap();
    let mut outcomes = Vec::new();
    for score in file["tables"][0]["scores"].as_array().unwrap() {
        let bytes = &shell.files(&format!("replays/{}", score["replay"].as_str().unwrap()))[0];
        let report = Replay::decode(bytes).unwrap().verify().unwrap().game().report();
        assert_eq!(score["score"], report.score);
        outcomes.push(score["outcome"].clone());
    }
    outcomes
}

#[test]
fn a_game_that_is_left_keeps_its_score_with_no_outcome() {
    let ways: [fn(&mut Shell) -> &mut Shell; 4] = [
        |shell| shell.keys("KeyR"),
        |shell| shell.keys("KeyP").click("Leave the game"),
        |shell| {
            let bytes = "return require('luamino').extend 'classic'".into();
            shell.send(Event::DroppedFile { name: "a.lua".into(), bytes })
        },
        |shell| shell.send(Event::Close).send(Event::Close),
    ];
    for leave in ways {
        assert_eq!(outcomes(leave(pack("modern").begin_ranked().keys("Space*3"))), [Value::Null]);
    }
}

#[test]
fn a_game_that_goes_on_after_its_page_was_hidden_is_kept_once() {
    let mut shell = pack("modern").begin_ranked();
    for _ in 0..3 {
        shell.keys("Space*2").send(Event::Close).keys("KeyP").wait(1100);
    }
    assert_eq!(outcomes(shell.lose()), ["lost"]);
    assert_eq!(shell.replays().len(), 1);
}

#[test]
fn a_kept_score_outlasts_the_practice_that_follows_it() {
    for keys in ["KeyU", "KeyH"] {
        let mut shell = pack("modern").begin_ranked();
        shell.keys("Space*3").send(Event::Close).keys("KeyP").keys(keys).lose();
        assert_eq!((outcomes(&shell), shell.replays().len()), (vec![Value::Null], 2));
    }
}

#[test]
fn a_game_with_no_points_and_no_lines_sets_no_record() {
    let mut shell = pack("classic").begin_ranked();
    assert!(!shell.lose().text().contains("RECORD"));
    assert_eq!((shell.replays().len(), shell.files("scores").len()), (1, 0));
}

/// A game ends at its first lock, with no points, and is graded by the piece's column.
fn graded() -> GameBuilder {
    variant(
        "pack.rank, pack.drop_speed = { 'won', 'grade', '-pieces' }, math.huge
         pack.pieces = { O = pack.pieces.O } function pack.score() return 0 end
         pack:on('lock', function(game, lock) game:record('grade', lock.x) game:finish 'lost' end)
         pack:on('over', function(game) game:record('top_speed', 2.5) end)",
    )
}

#[test]
fn records_show_in_the_results_and_rank_the_high_scores() {
    let mut shell = graded().begin_ranked();
    let grade = |shell: &Shell| shell.report().records["grade"].to_string();
    shell.keys("ArrowLeft").lose().shows(&["Grade · the best so far", "2.50 Top speed"]);
    let low = grade(&shell);
    shell.keys("KeyR ArrowRight").lose().shows(&["Grade · a new best"]);
    let high = grade(&shell);
    shell.keys("KeyR").shows(&[&format!("RECORD Player Grade {high}")]);
    let text = shell.lose().shows(&["number 2"]).click("Scores").text();
    assert!(text.find(&format!("Grade {high}")) < text.find(&format!("Grade {low}")), "{text}");
    assert_mentions(&text, &[&format!("Grade {high}"), "Not won · 1 piece · Top speed 2.50"]);

    let folder = Folder::new();
    folder.write("home/scores.json", &shell.files("scores.json")[0]);
    let table = &folder.json(&["scores"])["tables"][0];
    assert_eq!(table["rank"], "score");
    assert_eq!(table["rank_by"], json!(["won", "grade", "-pieces"]));
    assert_eq!(table["scores"][0]["records"]["grade"].to_string(), high);
    let words = ["by won then grade then -pieces", "pieces  won  grade  top_speed", "2.50"];
    assert_mentions(&folder.stdout(&["scores"]), &words);
}

#[test]
fn scores_under_an_earlier_revision_stay_in_sight() {
    let revision = |number| {
        variant(&format!(
            "pack.revision = {number} pack.drop_speed = math.huge
        pack:on('lock', function(game) game:add_score({number}234) game:finish 'won' end)"
        ))
    };
    let mut first = revision(1).begin_ranked();
    let old = first.lose().report();

    let mut shell = revision(2).open_ranked_on(first.storage.clone());
    shell.click("High scores").shows(&["No scores under", "EARLIER RULES · MINE, REVISION 1"]);
    assert!(!shell.click("Play").text().contains("RECORD"));
    shell.lose().click("Scores").shows(&["2,2", "EARLIER RULES", "1,2"]).click("Player").wait(9000);
    assert_eq!((shell.app.screen(), shell.report()), (Screen::Replay, old));

    let folder = Folder::new();
    folder.write("home/scores.json", &shell.files("scores.json")[0]);
    let tables = &folder.json(&["scores"])["tables"];
    assert_eq!([&tables[0]["earlier_rules"], &tables[1]["earlier_rules"]], [true, false]);
}

#[test]
fn the_first_releases_scores_are_marked_where_a_bundled_script_has_changed() {
    let file = include_str!("../../src/store/tests/scores-1.json");
    let folder = Folder::new();
    let text = folder.write("home/scores.json", file).stdout(&["scores"]);
    assert_mentions(&text, &["(earlier rules: modern@1+sprint@1)", "Zoë", "1:07.25"]);

    let mut storage = MemoryStorage::default();
    storage.create("scores.json", file.as_bytes()).unwrap();
    let sprint = pack("modern").with_mod("sprint").size(12, 24).level(3);
    let scores = |goal| {
        sprint.clone().set("goal", goal).open_ranked_on(storage.clone()).click("High scores").text()
    };
    assert_mentions(&scores(20), &["EARLIER RULES", "SPRINT, REVISION 1", "Zoë"]);
    assert!(!scores(40).contains("Zoë"));
}

#[test]
fn a_plain_sprint_of_old_stays_in_sight_of_one_that_is_set_up_for_sprinters() {
    let table = |name: &str, goal: &str, flips: &str| {
        json!({
            "title": "Modern + sprint", "rules": "modern@2+sprint@2", "rank": "time",
            "options": { "goal": goal, "flips": flips },
            "width": 10, "height": 20, "start_level": 1,
            "scores": [{
                "name": name, "unix_time": 1, "score": 1, "lines": 40, "level": 5,
                "milliseconds": 61_000, "outcome": "won", "replay": null,
            }],
        })
    };
    let tables =
        [table("Plain", "40", "false"), table("Short", "20", "false"), table("Flip", "40", "true")];
    let file = json!({ "version": 1, "tables": tables }).to_string();
    let listed = |flips: bool, steady: bool| {
        let sprint = pack("modern").with_mod("sprint").set("flips", flips).set("steady", steady);
        let mut shell = sprint.open_ranked_on(storage_with("scores.json", &file));
        let text = shell.click("High scores").shows(&["EARLIER RULES · SPRINT, REVISION 2"]).text();
        ["Plain", "Short", "Flip", "“Half turns” off"].map(|words| text.contains(words))
    };
    assert_eq!(listed(true, true), [true, false, true, true]);
    assert_eq!(listed(true, false), [false, false, true, false]);
    assert_eq!(listed(false, true), [true, false, false, false]);

    let text = Folder::new().write("home/scores.json", &file).stdout(&["scores"]);
    assert_eq!(text.matches("(earlier rules: modern@2+sprint@2)").count(), 3, "{text}");
}

#[test]
fn masters_grade_is_shown_by_its_name_everywhere() {
    let mut shell = pack("master").begin_ranked();
    shell.press("ArrowDown");
    while shell.report().outcome.is_none() {
        shell.wait(1000);
    }
    shell.release("ArrowDown").see_results().shows(&["9 Grade · the best so far"]);
    shell.shows(&["A new piece had no room."]).click("Scores").shows(&["Grade 9"]);
    shell.reopened().settle().scroll_to("Best Grade 9").click("Library").shows(&["Grade 9 Master"]);
}

#[test]
fn grades_that_were_stored_with_no_names_are_shown_by_them() {
    let table = |rules: &str, course: &str, grade: i64| {
        let score = json!({
            "name": "Zoë", "unix_time": 1, "score": 0, "lines": 0, "level": 9, "milliseconds": 1,
            "records": { "grade": grade }, "outcome": "lost", "replay": null,
        });
        json!({
            "title": "Master", "rules": rules, "options": { "course": course },
            "width": 10, "height": 20, "start_level": 0, "rank": "score",
            "rank_by": ["grade", "won", "level", "-seconds"], "scores": [score],
        })
    };
    let tables = [
        table("master@1", "master", 1),
        table("master@1", "rising", 1),
        table("master@1+finesse@1", "instant", 19),
    ];
    let file = json!({ "version": 1, "tables": tables }).to_string();
    let mut shell = pack("classic").open_on(storage_with("scores.json", &file));
    shell
        .settle()
        .scroll_to("Best Grade 9")
        .click("Library")
        .shows(&["Grade 9", "Grade S1", "Grade M"]);
    let printed = Folder::new().write("home/scores.json", file).stdout(&["scores"]);
    assert_mentions(&printed, &["   9  19", "  S1  19", "   M  19"]);
}

#[test]
fn the_high_scores_step_from_mode_to_mode() {
    let mut shell = pack("modern").with_mod("ultra").begin_ranked();
    let ultra = shell.lose().report().score.to_string();
    shell.click("Modes").settle().click("Marathon").keys("Space*3 KeyP").click("Leave the game");
    shell.settle().click("High scores").shows(&["Marathon Mode"]).lacks("Ultra");
    shell.hover("Mode").keys("ArrowRight").shows(&["Ultra Mode", &ultra]).lacks("Marathon");
    shell.keys("ArrowRight").shows(&["Marathon Mode"]);
}
