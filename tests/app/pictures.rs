//! The pictures in the docs. `cargo test app::pictures -- --ignored` makes them again.

use luamino::internal::app::Start;
use luamino::{Bot, Catalog, Input, Key, Tempo};

use super::history::sprinter;
use super::shell::{Shell, storage_with};
use crate::common::{Folder, GameBuilder, bundled, pack, project, variant};

fn path(file: &str) -> String {
    project().join("docs/images").join(file).display().to_string()
}

fn save(shell: &mut Shell, name: &str) {
    std::fs::write(path(&format!("{name}.png")), shell.screenshot()).unwrap();
}

fn code(key: Key) -> &'static str {
    match key {
        Key::Left => "ArrowLeft",
        Key::Right => "ArrowRight",
        Key::Down => "ArrowDown",
        Key::Cw => "KeyX",
        Key::Ccw => "KeyZ",
        Key::Flip => "KeyD",
        Key::Hold => "KeyC",
        _ => "Space",
    }
}

/// Presses the bot's next key, and lets a tick pass.
fn follow(bot: &mut Bot, shell: &mut Shell) {
    match bot.next_input(shell.app.game().unwrap()) {
        Some(Input::Press(key)) => shell.press(code(key)),
        Some(Input::Release(key)) => shell.release(code(key)),
        Some(Input::Act(key)) => shell.keys(code(key)),
        _ => shell,
    }
    .wait(17);
}

/// At the results of the second of two sprints.
fn sprinted() -> Shell {
    let mut shell =
        pack("modern").with_mod("sprint").set("flips", true).set("steady", true).begin_ranked();
    for ticks_an_input in [9, 8] {
        let mut bot = Bot::new(Tempo::Every(ticks_an_input));
        shell.keys("KeyR");
        while shell.report().outcome.is_none() {
            follow(&mut bot, &mut shell);
        }
        shell.see_results();
    }
    shell
}

/// At the review of a sprint with a careless drop now and then.
fn reviewed() -> Shell {
    let mut shell = pack("modern").with_mod("sprint").set("goal", 20).begin_ranked();
    let mut bot = Bot::new(Tempo::Every(7));
    for tick in 1.. {
        match tick % 230 {
            _ if shell.report().outcome.is_some() => break,
            0 => _ = shell.keys("ArrowLeft Space").wait(17),
            _ => follow(&mut bot, &mut shell),
        }
    }
    shell.see_results().click("Review").settle();
    shell
}

/// The bot's moves, with a careless drop now and then, until the well is part full.
fn played(table: &GameBuilder) -> Shell {
    let (mut shell, mut bot) = (table.begin_ranked(), Bot::new(Tempo::Every(4)));
    for tick in 0..2500 {
        let report = shell.report();
        let stack = report.board.iter().filter(|row| row.contains(|mark| mark != '.')).count();
        if stack * 7 >= report.board.len() * 2 || report.outcome.is_some() {
            break;
        }
        match tick % 150 {
            149 => _ = shell.keys("ArrowLeft Space").wait(17),
            _ => follow(&mut bot, &mut shell),
        }
    }
    shell.release("ArrowDown").wait(1500);
    shell.keys("ArrowDown*2");
    shell
}

/// Some way into a round against the bot, with an attack on its way.
fn fought() -> Shell {
    let mut shell = Shell::at_versus(storage_with("settings.toml", "[versus]\nlevel = 4"));
    let mut bot = Bot::new(Tempo::Every(7));
    shell.click("Play").wait(1300);
    while shell.report().ticks < 1500 || shell.report().gauges["Incoming"].to_string() == "0" {
        follow(&mut bot, &mut shell);
    }
    shell
}

#[test]
#[ignore = "it writes to docs/images"]
fn make() {
    save(&mut fought(), "versus");
    save(&mut reviewed(), "review");
    save(&mut played(&pack("classic")), "screenshot");
    let mut shell = sprinted();
    save(&mut shell, "results");
    shell.keys("Escape").settle().wait(9000);
    save(&mut shell, "shelf");
    save(pack("modern").open().click("Custom").settle(), "menu");
    save(&mut pack("puzzle").set("puzzle", 0).begin_ranked(), "question");
    let talkative = variant(
        "pack.name = 'Mine' pack:on('lock', function(_, lock) print('locked', lock.piece, lock.x, lock.y) end)",
    );
    save(played(&talkative).keys("ArrowDown*3 KeyP F3 F4"), "overlay");
    for name in bundled("packs") {
        let mut shell = match name.as_str() {
            "puzzle" => pack(&name).set("puzzle", 8).begin_ranked(),
            "journey" => pack(&name).set("stage", 24).set("briefing", true).begin_ranked(),
            "relics" => {
                let mut shell = pack(&name).open();
                shell.click("Custom").click("Watch the bot").wait(50_000);
                shell
            }
            "pop" | "swap" | "tray" => {
                let mut shell = pack(&name).open();
                shell.click("Custom").click("Watch the bot").wait(if name == "pop" {
                    900
                } else {
                    5000
                });
                shell
            }
            _ => played(&pack(&name)),
        };
        save(shell.resize(520, 480, 0.7), &format!("pack-{name}"));
    }
}

#[test]
#[ignore = "it writes to docs/images"]
fn make_the_history() {
    let mut shell = Shell::new(Catalog::default(), sprinter(45), Start::Remembered);
    save(shell.click("High scores").read_history(), "history");
}

#[test]
#[ignore = "it writes to docs/images"]
fn make_with_the_command_line() {
    let (mut recorder, mut bot) =
        (pack("modern").with_mod("dig").seed(3).record(), Bot::new(Tempo::Watchable));
    (0..420).for_each(|_| bot.tick(&mut recorder));
    let folder = Folder::new();
    folder.write("game.luamino", recorder.replay().encode().unwrap());
    folder.stdout(&["replay", "game.luamino", "--gif", &path("play.gif")]);

    folder.write(
        "horseshoes/init.lua",
        r"local pack = require('luamino').extend 'classic'
          pack.name = 'Horseshoes'
          pack.pieces.U = { color = 'pink', shape = '#.#\n###' }
          function pack.score(lock, game) return 100 * lock.lines * game.level end
          return pack",
    );
    folder.stdout(&[
        "show",
        "./horseshoes",
        "--piece",
        "T",
        "--piece",
        "U",
        "--png",
        &path("sheet.png"),
    ]);
}
