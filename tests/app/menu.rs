//! Choosing what to play.

use luamino::internal::app::Button::{Down, East, Left, Right, RightShoulder, South, Start, Up};
use luamino::internal::app::{App, Event, FolderStorage, MemoryStorage, Request, Screen};
use luamino::{Catalog, Choice};

use super::shell::{Shell, launch};
use crate::common::{Folder, GameBuilder, bundled, pack, variant, variant_source};

#[test]
fn the_mouse_chooses_a_pack_and_mods_which_are_remembered() {
    let mut shell = pack("classic").open();
    shell.click("Custom").click("Modern").shows(&["five", "BEST"]);
    shell
        .click("Sprint")
        .click("Invisible")
        .shows(&["1 Sprint", "2 Invisible"])
        .send(Event::Wheel(30.0))
        .click("›")
        .click("Play");
    shell.shows(&["Modern", "+ sprint + invisible", "LEFT 40"]);

    let choice = shell.reopened().app.choice().clone();
    assert_eq!((choice.pack.as_str(), choice.setup.size), ("modern", Some((10, 21))));
    assert_eq!(choice.mods, ["sprint", "invisible"]);
}

#[test]
fn the_keyboard_and_a_gamepad_set_options_the_level_and_the_size() {
    let (mut keyboard, mut gamepad) = (pack("classic").open(), pack("classic").open());
    keyboard.keys("ArrowUp Enter ArrowDown*10 Enter ArrowDown PageDown ArrowDown ArrowLeft*9");
    keyboard.keys("ArrowDown ArrowRight ArrowDown*3 Enter");
    gamepad.buttons(&[Up, South]).buttons(&[Down; 10]).buttons(&[South, Down, RightShoulder]);
    gamepad.buttons(&[Down]).buttons(&[Left; 9]).buttons(&[Down, Right, Start]);
    for shell in [keyboard, gamepad] {
        let setup = &shell.app.choice().setup;
        assert_eq!((setup.options["forbidden"].as_str(), setup.size), ("false", Some((4, 23))));
        assert_eq!((shell.app.screen(), shell.report().level), (Screen::Playing, 11));
    }
}

#[test]
fn every_kind_of_option_steps_within_its_range() {
    let mut shell = variant(
        "luamino.option('mood', { label = 'Mood', choices = { 'calm', 'wild' } })
         luamino.option('gain', { label = 'Gain', default = 0.2, min = 0, max = 1.5 })
         luamino.option('huge', { label = 'Huge', default = math.maxinteger - 1, min = 0, max = math.maxinteger })",
    )
    .open();
    shell
        .click("Custom")
        .send(Event::Wheel(30.0))
        .hover("Mood")
        .keys("ArrowLeft")
        .hover("Gain")
        .keys("ArrowRight");
    shell.keys("ArrowDown PageDown").shows(&["wild Mood", "0.3 Gain", "9223372036854775807 Huge"]);
}

#[test]
fn a_mod_that_is_taken_off_takes_its_options_with_it() {
    let mut shell = pack("modern").with_mod("sprint").set("goal", 20).set("flips", true).open();
    shell.click("Custom").click("Sprint").click("Play");
    assert_eq!(shell.app.screen(), Screen::Playing);
    assert_eq!(shell.app.choice().setup.options.keys().collect::<Vec<_>>(), ["flips"]);
}

#[test]
fn a_broken_pack_is_listed_with_its_error_and_harms_no_other() {
    let mut shell = pack("classic").file("packs/bent.lua", "return {{").open();
    shell.click("Custom").settle().click("Bent").shows(&[
        "does not load",
        "bent.lua:1",
        "return {{",
    ]);
    assert_eq!(shell.click("Play").app.screen(), Screen::Error);
    assert_eq!(shell.keys("Escape").click("Retro").click("Play").app.screen(), Screen::Playing);
}

#[test]
fn a_well_that_is_too_small_for_the_pieces_can_be_widened_again() {
    let mut shell =
        variant("pack.pieces.W = { color = 'red', shape = '#####' }").size(5, 20).open();
    shell
        .click("Custom")
        .send(Event::Wheel(30.0))
        .hover("Well width")
        .keys("ArrowLeft")
        .shows(&["does not load"]);
    assert_eq!(shell.keys("ArrowRight").click("Play").app.screen(), Screen::Playing);
}

#[test]
fn a_remembered_pack_that_is_gone_gives_way_to_the_default() {
    let mut shell = variant("").begin().reopened();
    shell.shows(&["no longer loads", "“mine”"]);
    assert_eq!(shell.app.choice(), &Choice::default());
}

#[test]
fn each_game_has_a_new_seed_unless_one_is_fixed() {
    let mut free = Shell::new(
        Catalog::default(),
        MemoryStorage::default(),
        luamino::internal::app::Start::Remembered,
    );
    let first = free.keys("Enter").app.choice().setup.seed;
    assert_ne!(free.keys("KeyR").app.choice().setup.seed, first);
    assert_eq!(pack("classic").seed(7).begin().keys("KeyR").app.choice().setup.seed, 7);
}

#[test]
fn a_small_window_scrolls_by_wheel_by_taps_and_after_the_focus() {
    let open = || {
        let mut shell = pack("classic").open();
        assert!(!shell.resize(480, 340, 1.0).click("Custom").text().contains("Well height"));
        shell
    };
    open().send(Event::Wheel(30.0)).shows(&["Well height"]);
    (0..9).fold(&mut open(), |shell, _| shell.click("↓")).shows(&["Well height"]);
    open().keys("ArrowDown*14").shows(&["Well height"]);
}

#[test]
fn a_gamepad_alone_reaches_every_screen_and_comes_back() {
    let mut shell = pack("modern").open();
    let go = |shell: &mut Shell, buttons: &[_], screen| {
        assert_eq!(shell.buttons(buttons).app.screen(), screen, "after {buttons:?}");
    };
    go(&mut shell, &[Up, South], Screen::Menu);
    go(&mut shell, &[East, Up, Right, South], Screen::Versus);
    go(&mut shell, &[East, Up, Right, Right, South], Screen::Scores);
    go(&mut shell, &[East, Up, Right, Right, Right, South], Screen::Library);
    go(&mut shell, &[East, Up, Right, Right, Right, Right, South], Screen::Settings);
    go(&mut shell, &[South], Screen::Controls);
    go(&mut shell, &[East, Right, South], Screen::Handling);
    go(&mut shell, &[Start], Screen::Trial);
    go(&mut shell, &[Start, East, Right, South], Screen::Name);
    go(&mut shell, &[East, East], Screen::Title);
    go(&mut shell, &[Start], Screen::Playing);
    go(&mut shell, &[Start], Screen::Paused);
    go(&mut shell, &[South], Screen::Playing);
    go(&mut shell, &[Up; 30], Screen::Results);
    shell.see_results();
    go(&mut shell, &[Down, Down, Left, Left, Left, South], Screen::Review);
    go(&mut shell, &[East, Right, South], Screen::Replay);
    go(&mut shell, &[East, East], Screen::Title);
    go(&mut variant("error()").open(), &[South], Screen::Menu);
}

/// With a mod on offer that needs a well ten wide.
fn with_wide(table: GameBuilder) -> GameBuilder {
    let source = "return function(pack)
        if pack.well.width < 10 then require('luamino').unfit 'it needs ten columns' end end";
    table.file("mods/wide.lua", source)
}

#[test]
fn a_mod_that_rules_others_out_stays_under_the_pointer() {
    let mut shell = pack("modern").open();
    let area = |shell: &mut Shell| {
        shell.wait(500);
        shell.find("Big")
    };
    let before = area(shell.click("Custom"));
    assert_eq!(area(shell.click("Big")), before);
    shell.hover("Allclear").shows(&["does not fit"]);
}

#[test]
fn a_mod_that_does_not_fit_says_why_and_cannot_be_chosen() {
    let mut shell = with_wide(pack("gems")).open();
    let is_offered = |shell: &mut Shell| {
        shell.wait(500);
        assert_eq!(shell.app.next_wake(), None);
        !shell.hover("Wide").text().contains("it needs ten columns")
    };
    assert!(!is_offered(shell.click("Custom")));
    assert!(shell.click("Wide").app.choice().mods.is_empty());
    assert!(is_offered(shell.click("Classic")));
    assert!(!is_offered(shell.send(Event::Wheel(30.0)).hover("Well width").keys("ArrowLeft")));
    assert!(is_offered(shell.hover("Well width").keys("ArrowRight")));

    shell
        .click("Wide")
        .click("Invisible")
        .send(Event::Wheel(-30.0))
        .click("Gems")
        .shows(&["does not fit Gems: Wide"]);
    assert_eq!(shell.click("Play").app.screen(), Screen::Playing);
    assert_eq!(shell.app.choice().mods, ["invisible"]);
}

#[test]
fn a_given_or_remembered_pair_that_does_not_fit_says_so_plainly() {
    let mut shell = with_wide(pack("gems")).with_mod("wide").open();
    let text = shell.shows(&["does not fit the pack “gems”: it needs ten columns"]).text();
    assert!(!text.contains("unfit") && !text.contains("Try again"), "{text}");
    assert_eq!(shell.click("Choose a game").click("Play").app.screen(), Screen::Playing);

    let storage = with_wide(variant("")).with_mod("wide").begin().storage;
    let narrowed = with_wide(variant("pack.well.width = 8")).catalog;
    let mut shell = Shell::new(narrowed, storage, luamino::internal::app::Start::Remembered);
    assert_eq!(shell.shows(&["does not fit", "ten columns"]).app.choice(), &Choice::new("mine"));
}

#[test]
fn mods_are_tried_on_every_bundled_pack_though_one_runs_away() {
    let table = pack("classic").file("mods/endless.lua", "while true do end");
    let mut shell = table.file("mods/never.lua", "require('luamino').unfit 'no'").open();
    shell.click("Custom");
    for name in bundled("packs").into_iter().rev() {
        shell.click(&(name[..1].to_uppercase() + &name[1..])).wait(500);
        shell.hover("Endless").lacks("does not fit").hover("Never").shows(&["does not fit"]);
    }
}

#[test]
fn a_broken_pack_looks_broken_before_it_is_chosen() {
    let table = pack("classic").file("packs/bent.lua", "return {{");
    let mut shell = table.file("packs/sound.lua", variant_source("")).open();
    shell.click("Custom").settle().shows(&["! Bent", "Sound"]).lacks("! Sound");
    shell.hover("Bent").shows(&["does not load", "bent.lua:1"]);
    assert_eq!(shell.app.choice().pack, "classic");
}

#[test]
fn a_pack_is_added_from_the_folder_or_else_from_a_file() {
    let requests = pack("classic").open().click("Custom").click("Add a pack").app.take_requests();
    assert_eq!(requests, [Request::PickFile]);

    let (folder, mut shell) = (Folder::new(), pack("classic").open());
    let (home, start) = (folder.path("home"), luamino::internal::app::Start::Remembered);
    shell.app =
        App::new(Catalog::with_home(&home), Box::new(FolderStorage::new(&home)), launch(start));
    let requests = shell.click("Custom").click("Add a pack").app.take_requests();
    assert_eq!(requests, [Request::OpenFolder(home.join("packs"))]);
    assert_eq!(shell.click("Open a file").app.take_requests(), [Request::PickFile]);
    folder.write("home/packs/fresh.lua", variant_source(""));
    shell.lacks("Fresh").send(Event::FocusLost).send(Event::FocusGained).shows(&["Fresh"]);
}

#[test]
fn options_are_remembered_for_each_pack_and_mod() {
    let options = |shell: &Shell| Vec::from_iter(shell.app.choice().setup.options.clone());
    let pair = |name: &str, value: &str| (name.to_owned(), value.to_owned());
    let mut shell = pack("modern").with_mod("sprint").set("flips", true).level(4).open();
    shell.click("Custom").hover("Lines").types("20").keys("Enter");
    shell.click("Classic");
    assert_eq!((options(&shell), shell.app.choice().setup.level), (vec![pair("goal", "20")], None));

    // The other mod's option has the same name.
    shell
        .click("Sprint")
        .click("Marathon")
        .scroll_to("Lines")
        .shows(&["150 Lines"])
        .click("Marathon");
    let mut later = shell.keys("Escape").reopened();
    later.click("Custom").click("Modern").click("Sprint");
    assert_eq!(options(&later), [pair("flips", "true"), pair("goal", "20")]);
    assert_eq!(later.app.choice().setup.level, Some(4));

    later.send(Event::Wheel(30.0)).click("Back to the plain pack").send(Event::Wheel(-30.0));
    assert_eq!(later.click("Classic").click("Modern").app.choice(), &Choice::new("modern"));
}

#[test]
fn a_typed_option_that_is_out_of_range_is_refused() {
    let mut shell = pack("classic").open();
    shell.click("Custom").send(Event::Wheel(30.0)).hover("Well width").types("99").keys("Enter");
    shell.shows(&["Well width must be a whole number from 4 to 64, not 99", "10 Well width"]);
    shell.types("12").keys("Enter").shows(&["12 Well width"]);
}

#[test]
fn a_double_click_does_not_act_on_the_next_screen() {
    let mut shell = pack("classic").open();
    let (x, y) = shell.click("Settings").click("Handling").find("‹ Back");
    shell.click_at(x, y).wait(150);
    assert_eq!(shell.click_at(x + 2, y).app.screen(), Screen::Settings);
    shell.wait(400);
    assert_eq!(shell.click_at(x, y).app.screen(), Screen::Title);
}
