//! Scripts that are saved, dropped, edited, broken or endless under a running app.

use luamino::Catalog;
use luamino::internal::app::{Event, Request, Screen};

use super::shell::Shell;
use crate::common::{Folder, GameBuilder, assert_mentions, pack, variant, variant_source};

fn named(name: &str) -> String {
    variant_source(&format!("pack.name = {name}"))
}

fn open(folder: &Folder, file: &str) -> Shell {
    pack(folder.path(file).to_str().unwrap()).seed(3).open()
}

fn drop_file<'a>(shell: &'a mut Shell, name: &str, text: &str) -> &'a mut Shell {
    shell.send(Event::DroppedFile { name: name.into(), bytes: text.into() })
}

#[test]
fn a_good_a_broken_and_a_mended_save() {
    let folder = Folder::new();
    let mut shell = open(folder.write("mine.lua", named("'First'")), "mine.lua");
    let start = shell.keys("Enter").report();
    shell.keys("Space").wait(1000);

    folder.write("mine.lua~", named("'Second'"));
    std::fs::rename(folder.path("mine.lua~"), folder.path("mine.lua")).unwrap();
    shell.wait(250);
    assert_eq!(shell.shows(&["Second", "Reloaded"]).report().picture(), start.picture());

    folder.write("mine.lua", named("nil + 1 -- oops"));
    shell.wait(5100);
    assert!(
        shell.shows(&["Second", "OLD RULES", "mine.lua:2", "nil + 1 -- oops"]).report().ticks > 300
    );
    assert_eq!(shell.keys("KeyR").shows(&["Second", "oops"]).report(), start);

    folder.write("mine.lua", named("'Third'"));
    shell.wait(250);
    assert!(!shell.shows(&["Third"]).text().contains("oops"));
}

#[test]
fn a_save_from_another_window_restarts_the_game_paused() {
    let folder = Folder::new();
    let mut shell = open(folder.write("mine.lua", named("'First'")), "mine.lua");
    shell.keys("Enter").send(Event::FocusLost).pixels();
    shell.wait(1000);
    assert!(shell.app.draw().is_none());
    folder.write("mine.lua", named("'Second'"));
    shell.wait(500);
    assert_eq!(shell.shows(&["Second"]).app.screen(), Screen::Paused);
}

#[test]
fn the_error_screen_goes_when_its_file_is_mended() {
    let folder = Folder::new();
    let mut shell = open(folder.write("mine/init.lua", named("require 'name'")), "mine");
    assert_mentions(
        &shell.shows(&["init.lua:2", "reloads"]).app.error().unwrap().to_string(),
        &["`name`"],
    );
    folder.write("mine/name.lua", "return 'Found'");
    shell.wait(250);
    assert_eq!(shell.shows(&["Found"]).app.screen(), Screen::Title);
}

#[test]
fn a_runaway_script_leaves_the_menu_alive() {
    for (changes, keys) in [
        ("while true do end", ""),
        ("pack:on('move', function() while true do end end)", "Enter ArrowLeft"),
    ] {
        let mut shell = variant(changes).open();
        assert_eq!(shell.keys(keys).shows(&["mine.lua:2"]).app.screen(), Screen::Error);
        assert_eq!(
            shell.click("Choose a game").click("Retro").click("Play").app.screen(),
            Screen::Playing
        );
    }
}

#[test]
fn a_pack_that_fails_behind_the_title_does_not_disturb_it() {
    let mut shell = variant("pack:on('tick', function() error('boom') end)").open();
    shell.pixels();
    shell.wait(500);
    assert_eq!((shell.app.screen(), shell.app.next_wake()), (Screen::Title, None));
}

#[test]
fn a_dropped_pack_is_chosen_and_a_dropped_mod_is_added() {
    let folder = Folder::new();
    let mut shell = pack("modern").begin();
    drop_file(&mut shell, "My pack.LUA", &named("'Dropped'")).shows(&["Dropped"]);
    folder.write("ten.lua", "return function(pack) pack.start_level = 10 end");
    shell.send(Event::DroppedPath(folder.path("ten.lua"))).shows(&["Dropped + ten"]);
    drop_file(&mut shell, "wide.lua", "return function(pack) pack.well.width = 12 end");
    let report = shell
        .click("Custom")
        .shows(&["My pack"])
        .scroll_to("1 Ten")
        .shows(&["2 Wide"])
        .click("Play")
        .report();
    assert_eq!((report.level, report.board[0].len()), (10, 12));
}

#[test]
fn a_file_that_does_not_open_is_told_of_and_the_game_goes_on() {
    let (mut shell, folder) = (pack("modern").begin(), Folder::new());
    drop_file(&mut shell, "cat.png", "").shows(&["“cat.png” is not a pack"]);
    drop_file(&mut shell, "cut.luamino", "LUAMINO").shows(&["cut.luamino: "]);
    drop_file(&mut shell, "bad.lua", "\nreturn = 1").shows(&["bad.lua:2: "]);
    folder.write("worse.lua", "return = 1");
    shell.send(Event::DroppedPath(folder.path("worse.lua"))).shows(&["worse.lua:1: "]);
    assert_eq!((shell.app.screen(), shell.app.choice().pack.as_str()), (Screen::Playing, "modern"));

    let mut shell = pack("modern").open();
    drop_file(&mut shell, "bad.lua", "return = 1").shows(&["bad.lua:1"]).click("Go back");
    assert_eq!(shell.app.choice().pack, "modern");
}

#[test]
fn an_edited_mod_restarts_the_game_and_a_broken_one_does_not() {
    let mut shell = pack("classic").open();
    // Returns the error, if the app refuses the edit.
    let edit = |shell: &mut Shell, level: &str| {
        let GameBuilder { mut catalog, choice, .. } = pack("classic").with_mod("editor");
        let source = format!("return function(pack)\npack.start_level = {level}\nend");
        catalog.add_file("mods/editor.lua", source);
        shell.send(Event::ScriptsChanged { catalog, new_names: Default::default() });
        shell.send(Event::TryScript { choice, name: "editor".into(), by_bot: None });
        let failure =
            |request| if let Request::Failed(error) = request { Some(error) } else { None };
        shell.app.take_requests().into_iter().find_map(failure)
    };
    assert_eq!(edit(shell.send(Event::FocusLost), "4"), None);
    shell.wait(505);
    assert_mentions(&edit(&mut shell, "nil + 1").unwrap().to_string(), &["editor.lua:2"]);
    assert_eq!((shell.report().level, shell.report().ticks), (4, 30));
    assert_eq!(shell.keys("KeyR").report().level, 4);
    assert_eq!(edit(&mut shell, "6"), None);
    assert_eq!((shell.report().level, shell.app.choice().mods.len()), (6, 1));
}

fn shared_link(shell: &mut Shell) -> String {
    let link = |request| if let Request::Link(link) = request { Some(link) } else { None };
    shell.send(Event::ShareLink).app.take_requests().into_iter().find_map(link).unwrap()
}

#[test]
fn a_script_that_is_renamed_in_play_keeps_its_game_and_its_seed() {
    let mut shell = variant("").begin_ranked();
    let seed = shell.app.choice().setup.seed;
    let mut catalog = Catalog::default();
    catalog.add_file("packs/yours.lua", variant_source(""));
    shell.send(Event::ScriptsChanged {
        catalog,
        new_names: [("mine".into(), "yours".into())].into(),
    });
    assert_eq!((shell.app.screen(), shell.app.choice().setup.seed), (Screen::Playing, seed));
    assert!(seed != 0 && shared_link(&mut shell).ends_with(&format!("pack=yours&seed={seed}")));
}

#[test]
fn a_link_from_the_title_has_the_seed_of_the_next_game() {
    let mut shell = pack("modern").open_ranked_on(Default::default());
    let link = shared_link(&mut shell);
    assert_eq!(shared_link(shell.keys("Enter")), link);
    assert_ne!(shared_link(shell.keys("KeyR")), link);
}

#[test]
fn the_high_scores_follow_a_save() {
    let folder = Folder::new();
    let mut shell = open(folder.write("mine.lua", named("'First'")), "mine.lua");
    shell.click("High scores").shows(&["First"]);
    folder.write("mine.lua", named("'Second one'"));
    shell.wait(250);
    shell.shows(&["High scores", "Second one"]);
}

#[test]
fn a_slow_pack_that_is_mended_and_chosen_is_no_longer_marked() {
    let folder = Folder::new();
    let mut shell = open(folder.write("mine.lua", "while true do end"), "mine.lua");
    shell.click("Choose a game").click("Retro").settle().shows(&["! Mine"]);
    folder.write("mine.lua", named("'Mended'"));
    shell.click("Mine").settle().click("Retro").keys("Escape");
    shell.click("Custom").settle().lacks("! Mine");
}

#[test]
fn a_message_on_the_screen_is_a_sentence_with_no_advice_for_a_terminal() {
    pack("sprint")
        .open()
        .shows(&["There is no pack “sprint”. It is a mod."])
        .lacks("`")
        .lacks("--mod");
}
