//! The steps that open a mode's page on a long history, and the cost of adding a game to one.

#[path = "../common/history.rs"]
mod sprints;

use std::time::Duration;

use luamino::Catalog;
use luamino::internal::app::{
    App, Event, FolderStorage, Launch, MemoryStorage, PointerPhase, Screen, Start, Storage,
};

use crate::{quickest, time};

const FRAME: Duration = Duration::from_micros(16_667);
const GAMES: u64 = 50_000;

pub fn run() {
    for games_a_day in [5, 50, 2000] {
        let folder = stored(GAMES, games_a_day);
        let mut steps = open_page(&folder);
        // Each step counts at its quickest, which is when the rest of the machine disturbed it least.
        for _ in 0..4 {
            let again = open_page(&folder);
            steps.iter_mut().zip(again).for_each(|(step, again)| *step = again.min(*step));
        }
        let share = |step: &Duration| 100.0 * step.div_duration_f64(FRAME);
        let (first, later) = (share(&steps[0]), steps[1..].iter().max().map_or(0.0, share));
        println!(
            "  {games_a_day} games a day: {} steps; the first takes {first:.0}% of a frame, and the \
             longest of the rest {later:.0}%",
            steps.len()
        );
    }
    let [short, long] = [50, GAMES].map(|games| {
        let folder = stored(games, 50);
        let mut second = 0;
        quickest(|| {
            second += 1;
            save_game(&folder, second)
        })
    });
    let ratio = long.div_duration_f64(short);
    println!("  saving a game with {GAMES} stored takes {ratio:.2}× as long as with 50");
}

fn stored(games: u64, games_a_day: u64) -> tempfile::TempDir {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), MemoryStorage::default());
    sprints::store_sprints(&mut files, games, games_a_day);
    std::fs::create_dir(folder.path().join("history")).unwrap();
    for name in files.names() {
        std::fs::write(folder.path().join(&name), files.read(&name).unwrap().unwrap()).unwrap();
    }
    folder
}

fn start_app(folder: &tempfile::TempDir, unix_time: u64) -> App {
    let mut launch = Launch::new(Start::Remembered);
    launch.unix_time = unix_time;
    App::new(Catalog::default(), Box::new(FolderStorage::new(folder.path())), launch)
}

/// Times each step, with its drawing, from the click on the first screen until the page is at rest.
fn open_page(folder: &tempfile::TempDir) -> Vec<Duration> {
    let (mut app, mut now) = (start_app(folder, 0), Duration::ZERO);
    app.handle(now, Event::Resized { width: 1280, height: 800, scale: 1.0 });
    while now < Duration::from_secs(1) {
        now += FRAME;
        app.advance(now);
        app.draw();
    }
    let (_, button) = app.labels().into_iter().find(|(text, _)| text == "High scores").unwrap();
    let mut steps = vec![time(|| {
        for phase in [PointerPhase::Press, PointerPhase::Release] {
            app.handle(now, Event::Pointer { phase, x: button.x + 2, y: button.y + 2 });
        }
        app.draw();
    })];
    while app.next_wake().is_some() {
        now += FRAME;
        steps.push(time(|| {
            app.advance(now);
            app.draw();
        }));
    }
    assert_eq!(app.screen(), Screen::Scores);
    assert!(app.labels().iter().any(|(text, _)| text == "50,000"));
    steps
}

/// Times the save of a game, with its replay, on a day that already has 50 games.
fn save_game(folder: &tempfile::TempDir, second: u64) -> Duration {
    let mut app = start_app(folder, sprints::FIRST_DAY + 40_000 + second);
    for code in ["Enter", "Space", "Space", "Space"] {
        app.handle(Duration::ZERO, Event::KeyDown { code: code.into(), label: None });
        app.handle(Duration::ZERO, Event::KeyUp { code: code.into() });
    }
    time(|| app.handle(Duration::ZERO, Event::Close))
}
