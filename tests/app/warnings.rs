//! The warnings of scripts that are being edited.

use luamino::internal::app::{Event, Screen};

use super::shell::Shell;
use crate::common::{Folder, pack, variant, variant_source};

const AT_LOAD: &str = "pack.pieces.T.kicks = { { 1, 0 } }";
const IN_PLAY: &str = "pack:on('lock', function(_, lock) local _ = lock.allclear end)";

fn watching(folder: &Folder) -> Shell {
    let mut shell = pack(folder.path("mine.lua").to_str().unwrap()).open();
    shell.wait(1);
    shell
}

#[test]
fn a_warning_shows_until_its_file_is_mended() {
    let folder = Folder::with_variant(AT_LOAD);
    let mut shell = watching(&folder);
    let words = ["1 WARNING", "never turns in place", "mine.lua:2", AT_LOAD, "allow"];
    shell.shows(&words).keys("Enter").shows(&words);

    folder.write("mine.lua", variant_source(""));
    shell.wait(250);
    assert!(!shell.shows(&["Reloaded"]).text().to_lowercase().contains("warning"));
}

#[test]
fn a_warning_from_play_shows_once_and_stays_in_the_pause_menu() {
    let folder = Folder::with_variant(&format!("{AT_LOAD}\n{IN_PLAY}"));
    let mut shell = watching(&folder);
    shell.keys("Enter Space").wait(2000);
    shell.shows(&["2 WARNINGS", "mine.lua:3", "“all_clear”"]).wait(12_000);
    shell.keys("KeyR Space").wait(2000);
    assert!(!shell.shows(&["2 warnings"]).text().contains("mine.lua"));

    assert_eq!(shell.keys("KeyP ArrowDown*5 Enter").app.screen(), Screen::Warnings);
    shell.shows(&["mine.lua:2", "mine.lua:3"]);
    assert_eq!(shell.keys("Escape").app.screen(), Screen::Paused);
}

#[test]
fn a_pack_that_is_only_played_or_watched_shows_none() {
    let is_quiet = |shell: &mut Shell| {
        shell.wait(2000);
        !shell.text().to_lowercase().contains("warning")
    };
    let mut player = variant(&format!("{AT_LOAD}\n{IN_PLAY}")).begin();
    assert!(is_quiet(player.keys("Space")) && is_quiet(player.keys("KeyP")));

    let folder = Folder::with_variant("");
    let bytes = player.app.replay().unwrap().encode().unwrap();
    let mut viewer = watching(&folder);
    assert!(is_quiet(viewer.send(Event::DroppedFile { name: "a.luamino".into(), bytes })));
    assert_eq!(viewer.app.screen(), Screen::Replay);

    let folder = Folder::with_variant(&format!("luamino.allow 'always_kicks' {AT_LOAD}"));
    assert!(is_quiet(watching(&folder).keys("Enter")));
}
