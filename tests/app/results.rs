//! What follows a game: the well, a new best, the player's name, and the mode's name.

use luamino::Catalog;
use luamino::internal::app::{MemoryStorage, Screen, Start};

use super::shell::Shell;
use crate::common::{pack, variant};

fn after_a_first_game() -> Shell {
    let mut shell = pack("modern").with_mod("marathon").begin_ranked();
    shell.lose().shows(&["Add your name"]);
    shell
}

#[test]
fn the_last_well_stays_in_sight_beside_the_results() {
    let mut shell = variant(
        "pack.theme = { blocks = 'flat' } for _, it in pairs(pack.pieces) do it.color = '#ff00ff' end",
    )
    .begin();
    shell.lose();
    for (width, height) in [(880, 720), (390, 664), (740, 360)] {
        let pixels = shell.resize(width, height, 1.0).shows(&["no room", "Play again"]).pixels();
        let is_block = |it: &&u32| *it >> 16 > 140 && *it >> 8 & 0xff < 20 && *it & 0xff > 140;
        assert!(pixels.iter().filter(is_block).count() > 800, "at {width}×{height}");
    }
}

#[test]
fn only_a_game_that_beats_an_earlier_best_is_celebrated() {
    let mut shell = pack("modern").begin_ranked();
    shell.keys("Space").wait(300);
    shell.keys("Space").wait(300);
    shell.keys("Space KeyR").lose().shows(&["NEW BEST", "a new best"]);
    assert!(shell.sounds().contains(&"grand_clear"));
    assert!(!after_a_first_game().lacks("NEW BEST").sounds().contains(&"grand_clear"));
}

#[test]
fn a_name_can_be_typed_straight_on_the_results_whatever_its_first_letter() {
    for name in ["Mary", "Ruy", "Uma", "Sam"] {
        let mut shell = after_a_first_game();
        shell.types(name).keys("Enter").shows(&[&format!("Name: {name}")]).wait(2000);
        assert_eq!(shell.app.screen(), Screen::Results);
        assert!(!shell.settings().contains("muted = true"), "{name}");
        assert_eq!(shell.types("r").app.screen(), Screen::Playing);
    }
}

#[test]
fn the_restart_key_alone_still_restarts_where_a_name_is_wanted() {
    let mut shell = after_a_first_game();
    shell.types("r").wait(600);
    assert_eq!(shell.app.screen(), Screen::Playing);
}

#[test]
fn a_mode_has_its_own_name_in_its_scores_and_its_replay() {
    let mut shell = after_a_first_game();
    shell.click("Scores").shows(&["Marathon ·"]).lacks("Modern");
    let replay = Start::Replay(shell.replays().remove(0).into());
    Shell::new(Catalog::default(), MemoryStorage::default(), replay)
        .shows(&["Marathon"])
        .lacks("Modern");
}

#[test]
fn a_light_theme_has_light_dialogs_with_a_dark_focus_ring() {
    let mut shell = variant("pack.theme = { background = '#fff4e0' }").begin();
    let (x, y) = shell.keys("KeyP").find("Paused");
    let (_, button) = shell.find("Resume");
    let pixels = shell.pixels();
    let green = |y: i32| pixels[(y * 880 + x - 100) as usize] >> 8 & 0xff;
    assert!(green(y) > 200 && (y..button).any(|y| green(y) < 60));
}
