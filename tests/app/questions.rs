//! A script's questions, its figures and keys, and the game that it names to follow.

use luamino::internal::app::{Button, MemoryStorage, PointerPhase, Screen, Start};
use luamino::{Catalog, Key};

use super::shell::{Shell, storage_with};
use crate::common::{GameBuilder, on, pack, shown, variant};

const SHOP: &str = "game:ask({ title = 'Choose a relic', text = 'You have 12 gold.', cards = {
    { title = 'Glass', text = 'Clears score double.', note = '8 gold', glyph = '◆' },
    { title = 'Anvil', note = '15 gold', disabled = true },
    { title = 'Feather', picture = 'TTT' },
  } }, function(game, n) game:show('Chosen', n) end)";

fn shop_at_start() -> Shell {
    on("start", SHOP).begin()
}

fn chosen(shell: &Shell) -> Option<String> {
    shell.report().shown.get("Chosen").map(ToString::to_string)
}

#[test]
fn a_card_is_chosen_by_keys_by_a_pad_by_a_click_and_by_a_tap() {
    let ways: [fn(&mut Shell) -> &mut Shell; _] = [
        |shell| shell.keys("ArrowRight*2 Enter"),
        |shell| shell.keys("ArrowLeft Space"),
        |shell| shell.buttons(&[Button::Left, Button::South]),
        |shell| shell.touch(Key::Left).touch(Key::Drop),
        |shell| shell.click("Feather"),
        |shell| {
            let (x, y) = shell.find("Feather");
            shell.point(PointerPhase::Touch, x, y).point(PointerPhase::Release, x, y)
        },
    ];
    for (number, choose) in ways.into_iter().enumerate() {
        let mut shell = shop_at_start();
        shell.shows(&["Choose a relic", "You have 12 gold.", "Glass", "8 gold"]).wait(500);
        choose(&mut shell).lacks("Choose a relic");
        let report = shell.report();
        assert_eq!((chosen(&shell).as_deref(), report.locked), (Some("3"), 0), "way {number}");
    }
}

#[test]
fn a_disabled_card_refuses_and_the_game_sleeps_until_it_is_answered() {
    let mut shell = shop_at_start();
    shell.wait(500);
    assert!(shell.click("Anvil").sounds().contains(&"blocked"));
    assert_eq!((shell.wait(60_000), shell.report().ticks, chosen(&shell)), (0, 0, None));
}

#[test]
fn a_key_that_was_meant_for_the_game_does_not_answer() {
    let mut shell = on("lock", SHOP).changed("pack.drop_speed = math.huge").begin();
    shell.wait(100);
    shell.keys("Space").wait(100);
    assert_eq!(chosen(shell.keys("Space").shows(&["Choose a relic"])), None);
    shell.wait(500);
    assert_eq!(chosen(shell.keys("Space")).as_deref(), Some("1"));
}

#[test]
fn a_question_waits_under_the_pause_menu() {
    let mut shell = shop_at_start();
    assert_eq!(shell.keys("Escape").lacks("Glass").app.screen(), Screen::Paused);
    assert_eq!(chosen(shell.keys("Enter").shows(&["Glass"]).keys("Enter")).as_deref(), Some("1"));
}

#[test]
fn in_a_match_time_goes_on_and_the_first_card_is_taken_after_twenty_seconds() {
    let mut shell = on("start", SHOP).open();
    shell.click("Versus").click("Play").wait(20_000);
    assert_eq!(chosen(shell.shows(&["Choose a relic"])), None);
    shell.wait(2000);
    assert_eq!(chosen(&shell).as_deref(), Some("1"));
}

/// Asserts that all the text that has this word is legible, and that none is outside the screen or
/// on other such text.
#[track_caller]
fn assert_text_is_tidy(table: &GameBuilder, word: &str) {
    for (width, height) in [(880, 720), (390, 664), (740, 360)] {
        let mut shell = table.begin();
        shell.resize(width, height, 1.0).app.draw();
        let labels = shell.app.labels().into_iter().filter(|(text, _)| text.contains(word));
        let areas = Vec::from_iter(labels.map(|(_, area)| area));
        assert!(!areas.is_empty());
        for (index, it) in areas.iter().enumerate() {
            let (right, bottom) = (it.x + it.width, it.y + it.height);
            let is_inside =
                it.x >= 0 && it.y >= 0 && right <= width as i32 && bottom <= height as i32;
            assert!(is_inside && it.height >= 12, "{it:?} at {width}×{height}");
            for other in &areas[..index] {
                let is_apart = right <= other.x
                    || other.x + other.width <= it.x
                    || (it.y + it.height / 2).abs_diff(other.y + other.height / 2) >= 12;
                // The boxes of a paragraph's lines overlap a little, but their letters do not.
                assert!(is_apart, "{it:?} is on {other:?} at {width}×{height}");
            }
        }
    }
}

#[test]
fn far_too_much_text_stays_readable_and_in_its_place() {
    for count in [1, 3, 6, 64] {
        let question = format!(
            "local title, text, cards = ('oh '):rep(66), ('oh '):rep(666), {{}}
             for n = 1, {count} do cards[n] = {{ title = title, text = text, note = title, glyph = '◆' }} end
             game:ask({{ title = title, text = text, cards = cards }}, print)"
        );
        assert_text_is_tidy(&on("start", &question), "oh");
    }
    let marks = "for x = 1, 7, 3 do
          game:mark(x, { cells = { { x, 2 }, { x + 2, 5 } }, text = ('oh '):rep(66) })
        end";
    assert_text_is_tidy(&on("start", marks), "oh");
}

#[test]
fn the_panel_and_the_results_follow_the_figures() {
    let table = variant(
        "pack.figures = { 'Gold', 'pieces', 'chain' }
         pack:on('start', function(game) game:show('Later', 2) game:show('Gold', 7) end)",
    );
    let mut shell = table.begin();
    shell.shows(&["GOLD 7 PIECES 0 LONGEST CHAIN 0 LATER 2"]).lacks("SCORE").lacks("EXTRA KEYS");
    shell.lose().shows(&["Gold", "Longest chain"]).lacks("Pieces a second").lacks("Level");
}

#[test]
fn the_bundled_games_lead_with_what_they_are_about() {
    for (table, figures) in [
        (pack("modern").with_mod("sprint"), "LEFT 40 TIME 0:00.00"),
        (pack("master"), "GRADE 9 LEVEL 000/100"),
        (pack("blobs"), "LONGEST CHAIN 0 SCORE"),
        (pack("capsules"), "GERMS 4 SCORE"),
    ] {
        table.begin().shows(&[figures]);
    }
}

#[test]
fn the_pause_menu_tells_how_to_play_with_each_mods_sentence() {
    let mut shell = pack("modern").with_mod("sprint").begin();
    shell.keys("KeyP").click("How to play").shows(&["fill whole rows", "Clear 40"]);
    assert_eq!(shell.keys("Escape").app.screen(), Screen::Paused);
}

#[test]
fn a_packs_key_wins_over_the_games_own_but_not_over_the_players() {
    let table = variant(
        "pack.keys = { { name = 'zap', label = 'Lightning', key = 'KeyZ' }, { name = 'cw', label = 'Spin' } }
         pack:on('key', function(game, key) if key.down then game:say(key.name) end end)",
    );
    let mut shell = table.begin();
    assert_eq!(shell.shows(&["Lightning", "Spin"]).keys("KeyZ KeyA").report().said, ["zap", "ccw"]);

    let mut rebound = table.open_on(storage_with("settings.toml", "[keys]\nzap = ['KeyQ']"));
    assert_eq!(rebound.keys("Enter KeyZ KeyQ").report().said, ["ccw", "zap"]);
}

fn solve_the_first_puzzle(shell: &mut Shell) -> &mut Shell {
    shell.settle().click("Puzzles").shows(&["Choose a puzzle", "0 of 40 solved"]).wait(500);
    shell.click("1").shows(&["1. "]).keys("Space").see_results()
}

fn first_run() -> Shell {
    Shell::new(Catalog::default(), MemoryStorage::default(), Start::Remembered)
}

fn puzzle(shell: &Shell) -> String {
    shown(&shell.report(), "Puzzle").split('.').next().unwrap().to_owned()
}

#[test]
fn puzzles_open_on_a_grid_and_a_win_leads_to_the_next() {
    let mut shell = first_run();
    solve_the_first_puzzle(&mut shell).shows(&["You emptied the well.", "Next puzzle"]);
    assert_eq!(shell.replays().len(), 1, "the grid leaves no replay");
    assert_eq!(puzzle(shell.keys("Enter")), "2");
    assert_eq!(puzzle(shell.keys("KeyR")), "2");
    shell.keys("KeyP").click("Back to Puzzles").shows(&["1 of 40 solved", "★"]);
}

#[test]
fn a_modes_card_shows_its_progress_and_goes_on_from_there() {
    let mut shell = first_run();
    solve_the_first_puzzle(&mut shell).keys("Escape").settle().shows(&["1 of 40"]);
    let mut later = shell.reopened();
    assert_eq!(puzzle(later.settle().shows(&["1 of 40"]).keys("Enter")), "2");
}

#[test]
fn a_card_whose_next_game_no_longer_loads_starts_from_its_own() {
    let storage = storage_with("settings.toml", "[next.Puzzles]\npuzzle = '99'");
    let mut shell = Shell::new(Catalog::default(), storage, Start::Remembered);
    shell.settle().click("Puzzles").shows(&["Choose a puzzle"]);
}

#[test]
fn games_that_give_way_for_ever_end_in_an_error() {
    let mut shell = on("start", "game:next { now = true }").begin();
    shell.wait(3000);
    assert_eq!(shell.shows(&["16 games in a row"]).app.screen(), Screen::Error);
}

/// Stage 0 gives way to stage 1 at once. Each other names the next from its start, and a drop wins it.
fn stages() -> GameBuilder {
    variant(
        "local stage = luamino.option('stage', { default = 0, min = 0, max = 99 })
         pack:on('start', function(game)
           game:show('Stage', stage)
           game:show('Starts', game.saved.starts or 0)
           game:save('starts', (game.saved.starts or 0) + 1)
           game:next { options = { stage = stage + 1 }, now = stage == 0 }
         end)
         pack:on('key', function(game, key) if key.name == 'drop' then game:finish 'won' end end)",
    )
}

fn stage(shell: &mut Shell) -> String {
    shell.wait(100);
    shown(&shell.report(), "Stage")
}

#[test]
fn only_a_game_that_has_ended_moves_the_first_screen_on() {
    let mut shell = stages().begin();
    for _ in 0..20 {
        assert_eq!(stage(&mut shell), "1");
        shell.keys("ArrowLeft KeyP").click("Leave the game").settle().keys("Enter");
    }
    shell.wait(100);
    shell.keys("Space").see_results().keys("Escape").settle().keys("Enter");
    assert_eq!(stage(&mut shell), "2");
}

#[test]
fn the_bots_saved_values_reach_the_game_that_follows_and_not_the_store() {
    let mut shell = stages().open();
    assert_eq!(stage(shell.click("Custom").click("Watch the bot")), "1");
    assert_eq!((shown(&shell.report(), "Starts").as_str(), shell.files("saved").len()), ("1", 0));
}
