//! From a key event to the finished frame, as a share of one 60 Hz frame.

use std::time::Duration;

use luamino::app::{App, Event, Launch, MemoryStorage, Screen, Start};

use crate::{changed, time};

const FRAME: Duration = Duration::from_micros(16_667);
const KEYS: [&str; 6] = ["ArrowLeft", "KeyX", "ArrowRight", "ArrowDown", "KeyZ", "Space"];

/// Keeps the well two-thirds full, and moves every block at each lock, as a clear of the floor does.
const CROWDED: &str = "
    local stack, names = pack.well.height * 2 // 3, { 'I', 'J', 'L', 'O', 'S', 'T', 'Z' }
    local function push_row(game)
      local row = '.'
      while #row < game.width do row = row .. names[math.random(#names)] end
      game:push_row(row)
    end
    pack.drop_speed = math.huge
    pack:on('start', function(game) for _ = 1, stack do push_row(game) end end)
    pack:on('settle', function(game)
      for _ = 1, 5 do game:remove_row(stack) end
      push_row(game)
    end)";

pub fn run() {
    for (well, window) in [
        ((10, 22), App::SIZE),
        ((64, 100), App::SIZE),
        ((10, 22), (3840, 2160)),
        ((64, 100), (3840, 2160)),
    ] {
        let shares = shares(well, window);
        let [median, slow] = [50, 99].map(|percent| 100.0 * shares[shares.len() * percent / 100]);
        println!(
            "  {}×{} well, {}×{} pixels: median {median:.1}% of a frame, 99th percentile {slow:.1}%",
            well.0, well.1, window.0, window.1
        );
    }
}

/// Sorted.
fn shares(well: (u32, u32), (width, height): (u32, u32)) -> Vec<f64> {
    let (catalog, mut choice) = changed("classic", CROWDED);
    choice.setup.size = Some(well);
    let mut launch = Launch::default();
    launch.start = Start::Choice { choice, seed: Some(0) };
    let mut app = App::new(catalog, Box::new(MemoryStorage::default()), launch);
    app.handle(Duration::ZERO, Event::Resized { width, height, scale: 1.0 });

    let mut now = Duration::ZERO;
    let mut tap = |code: &str| {
        now += Duration::from_millis(100);
        app.advance(now);
        app.draw();
        let taken = time(|| {
            app.handle(now, Event::KeyDown { code: code.into(), label: None });
            app.draw();
        });
        app.handle(now, Event::KeyUp { code: code.into() });
        assert_eq!(app.screen(), Screen::Playing);
        taken.div_duration_f64(FRAME)
    };
    tap("Enter");
    let mut shares: Vec<f64> = KEYS.repeat(100).into_iter().map(tap).collect();
    shares.sort_by(f64::total_cmp);
    shares
}
