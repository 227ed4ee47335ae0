//! Every page and every mode, at four sizes: no text is cut, overlaps other text, or is too small.

use std::collections::BTreeSet;

use luamino::Catalog;
use luamino::internal::app::{Event, MemoryStorage, Platform, Rect, Screen, Start};

use super::history::{short_game, sprinter};
use super::rooms::{host_and_guest, until_all_show};
use super::shell::{Shell, launch, storage_with};
use crate::common::{Folder, bundled_modes, pack};

/// In CSS pixels. The first two are a phone's, upright and on its side.
const SIZES: [(u32, u32); 4] = [(390, 664), (740, 360), (640, 480), (1280, 800)];
const MIN_TEXT_SIZE: i32 = 11;

#[derive(Default)]
struct Faults(BTreeSet<String>);

impl Faults {
    /// Looks at the page that is showing, from its top to its bottom.
    fn look(&mut self, shell: &mut Shell, name: &str) {
        let mut before = Vec::new();
        shell.send(Event::Wheel(-99.0));
        loop {
            shell.app.draw();
            let (lines, frame) = (shell.app.visible_text(), shell.app.frame());
            if lines == before {
                shell.send(Event::Wheel(-99.0));
                return;
            }
            let place = format!("{name} at {}×{}", frame.width, frame.height);
            // A single character may be a block's glyph.
            for (n, (text, area, size)) in lines.iter().enumerate() {
                let mut note = |fault: &str| self.0.insert(format!("{place}: `{text}` {fault}"));
                if text.ends_with('…') || area.x < 0 || area.x + area.width > frame.width as i32 {
                    note("is cut");
                }
                if *size < MIN_TEXT_SIZE && text.chars().count() > 1 {
                    note("is too small");
                }
                for (other, ..) in
                    lines[..n].iter().filter(|it| it.0 != *text && overlap(it.1, *area))
                {
                    note(&format!("overlaps `{other}`"));
                }
            }
            before = lines;
            shell.send(Event::Wheel(4.0));
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", Vec::from_iter(self.0).join("\n"));
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

fn open(settings: &str, size: (u32, u32)) -> Shell {
    open_on(Catalog::default(), storage_with("settings.toml", settings), size)
}

fn open_on(catalog: Catalog, storage: MemoryStorage, (width, height): (u32, u32)) -> Shell {
    let mut launch = launch(Start::Remembered);
    if SIZES[..2].contains(&(width, height)) {
        launch.platform = Platform::Browser { page: "https://example.org/".into(), by_touch: true };
    }
    let mut shell = Shell::launched(catalog, storage, launch);
    shell.resize(width, height, 1.0).settle();
    shell
}

impl Shell {
    fn choose(&mut self, text: &str) -> &mut Self {
        self.wait(500);
        self.scroll_to(text).click(text).settle()
    }

    /// Drops pieces by touch, or by key where that is what the player has.
    fn drop_pieces(&mut self, count: usize) -> &mut Self {
        let has_keys = self.app.frame().height > 664 || self.app.frame().height == 480;
        for _ in 0..count {
            if self.app.screen() == Screen::Playing || self.app.screen() == Screen::Match {
                if has_keys { self.keys("Space") } else { self.touch(luamino::Key::Drop) }
                    .wait(400);
            }
        }
        self
    }
}

#[test]
fn every_mode_with_its_rules_and_its_pause_menu() {
    let mut faults = Faults::default();
    for size in SIZES {
        let mut shell = open("", size);
        shell.skips_rules = false;
        for (name, _) in bundled_modes() {
            faults.look(shell.choose(&name), &format!("{name} rules"));
            shell.click("Play").drop_pieces(3).wait(9000);
            faults.look(&mut shell, &format!("{name} play"));
            if shell.app.screen() == Screen::Playing {
                faults.look(shell.keys("Escape"), &format!("{name} paused"));
                shell.choose("Leave the game");
            } else {
                shell.see_results().keys("Escape").settle();
            }
            faults.look(&mut shell, &format!("{name} shelf"));
        }
    }
    faults.assert_none();
}

#[test]
fn every_stage_of_the_journey_and_the_cards_of_a_run() {
    let mut faults = Faults::default();
    for (stage, (width, height)) in (1..=42).flat_map(|stage| SIZES.map(|size| (stage, size))) {
        let mut shell = pack("journey").set("stage", stage).set("briefing", true).begin();
        faults.look(shell.resize(width, height, 1.0), &format!("Briefing {stage}"));
        faults.look(shell.keys("Enter"), &format!("Stage {stage}"));
    }
    for (seed, (width, height)) in (0..20).flat_map(|seed| SIZES.map(|size| (seed, size))) {
        let mut shell = pack("relics").seed(seed).begin();
        shell.resize(width, height, 1.0);
        for (name, key) in [("Relics", "Enter"), ("Shop", "Enter"), ("Round", "KeyV"), ("Held", "")]
        {
            faults.look(shell.settle(), name);
            shell.keys(key);
        }
    }
    faults.assert_none();
}

#[test]
fn the_menus_and_what_follows_a_game() {
    let mut faults = Faults::default();
    for size in SIZES {
        let mut shell = open("", size);
        faults.look(&mut shell, "First screen");
        shell.choose("Marathon").drop_pieces(3).keys("Escape").choose("Restart");
        faults.look(shell.drop_pieces(40).see_results(), "Results");
        faults.look(shell.choose("Add your name"), "Name");
        faults.look(shell.keys("Escape").choose("Replay"), "Replay");
        faults.look(shell.keys("Escape").choose("Review"), "Review");
        faults.look(shell.choose("Watch"), "Replay of a mistake");
        shell.keys("Escape").settle().scroll_to("Try from here").click("Try from here").think();
        faults.look(shell.keys("Escape"), "Paused try");
        shell.choose("Back to review");
        faults.look(shell.keys("Escape").choose("Scores"), "Scores");
        faults.look(shell.keys("Escape").choose("Modes").choose("Library"), "Library");
        faults.look(shell.choose("Marathon"), "Stored game");
        faults.look(shell.keys("Escape Escape").choose("Custom"), "Custom");
        faults.look(shell.choose("Blobs").choose("Zone"), "Custom, with a mod that does not fit");
        faults.look(shell.keys("Escape").choose("Settings"), "Settings");
        faults.look(shell.choose("Controls"), "Controls");
        faults.look(shell.keys("Escape").choose("Handling"), "Handling");
        faults.look(shell.choose("Try it in a well"), "Trial");
    }
    faults.assert_none();
}

#[test]
fn histories_of_every_length() {
    let mut faults = Faults::default();
    for games in [0, 1, 7, 300, 50_000] {
        let mut shell = open_on(Catalog::default(), sprinter(games), SIZES[3]);
        shell.choose("High scores").read_history();
        for (width, height) in SIZES {
            faults.look(shell.resize(width, height, 1.0), &format!("History {games}"));
        }
        shell.keys("Escape");
        for (width, height) in SIZES.into_iter().filter(|_| games == 300) {
            faults.look(shell.resize(width, height, 1.0), "Shelf with a medal");
        }
    }
    faults.assert_none();
}

#[test]
fn a_new_medal_and_a_history_with_earlier_rules() {
    let (mut faults, table) = (Faults::default(), short_game("pack.revision = 2"));
    let settings = format!(
        "[modes.Mine]\npack = '{}'\nmedals = {{ bronze = 60, silver = 1000000, gold = 10000000 }}",
        table.choice.pack
    );
    let mut old = short_game("").open_ranked_on(storage_with("settings.toml", settings));
    old.keys("Enter").end_at(5).keys("KeyR").end_at(3);
    let mut shell = table.open_ranked_on(old.storage);
    shell.keys("Enter").end_at(0).keys("KeyR").end_at(4).wait(9000);
    for (width, height) in SIZES {
        faults.look(shell.resize(width, height, 1.0).shows(&["medal won"]), "New medal");
    }
    shell.click("Scores").read_history();
    for (width, height) in SIZES {
        faults.look(shell.resize(width, height, 1.0), "Earlier rules");
    }
    faults.assert_none();
}

#[test]
fn matches_of_two_and_of_eight() {
    let mut faults = Faults::default();
    for (size, bots) in SIZES.into_iter().flat_map(|size| [(size, 1), (size, 7)]) {
        let seats = ", { who = 'bot', level = 1 }".repeat(bots);
        let mut shell =
            open(&format!("[versus]\nfirst_to = 1\nseats = [{{ who = 'player 1' }}{seats}]"), size);
        faults.look(shell.choose("Versus"), &format!("Versus {bots}"));
        faults.look(shell.choose("Play").drop_pieces(2), &format!("Match {bots}"));
        if bots == 1 {
            shell.drop_pieces(30).wait(3000);
            faults.look(shell.shows(&["Rematch"]), "Standings");
        }
    }
    faults.assert_none();
}

#[test]
fn a_room_an_error_and_a_warning() {
    let (mut faults, home) = (Faults::default(), Folder::new());
    let relay = home.serve(&[]);
    let mut room = host_and_guest(&relay);
    until_all_show(&mut room, "Ready");
    let folder = Folder::with_variant("pack.pieces.T.kicks = { { 1, 0 } }");
    let mut warned = pack(folder.path("mine.lua").to_str().unwrap()).begin();
    warned.wait(13_000);
    warned.keys("Escape").click("1 warning");
    for (width, height) in SIZES {
        faults.look(room[0].shell.resize(width, height, 1.0), "Lobby");
        faults.look(warned.resize(width, height, 1.0), "Warnings");
        faults.look(pack("sprint").open().resize(width, height, 1.0), "Error");
    }
    faults.assert_none();
}
