//! Random events.

use std::time::Duration;

use luamino::Key;
use luamino::app::{Button, Event, Screen};
use rand::RngExt;

use super::shell::Shell;
use crate::common::{Dice, Table, dice, pack, variant};

const CODES: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown ArrowDown Enter Enter Space Space Space Space \
    Escape KeyC KeyH KeyP KeyR KeyU KeyV KeyZ F3 F4 PageUp Period Backspace Tab É";
const BUTTONS: [Button; 6] =
    [Button::South, Button::East, Button::Start, Button::Up, Button::Right, Button::RightShoulder];
const SIZES: [(u32, u32); 7] =
    [(440, 360), (440, 360), (0, 0), (1, 1), (33, 400), (250, 420), (700, 40)];

/// Every limit at once.
fn monster() -> Table {
    variant(
        "pack.name, pack.about, pack.author = ('É'):rep(30), ('word '):rep(50), ('W'):rep(60)
         pack.hold, pack.previews, pack.keys, pack.fade_ticks = true, 12, { 'zap', 'pause' }, 0
         pack.well.width, pack.well.hidden, pack.tick_rate, pack.clear_ticks = 20, 28, 1000, 5
         pack.pieces.B = { color = 'teal', shape = (('#'):rep(16) .. '\\n'):rep(16) }
         pack.level = function(game) return game.lines > 0 and math.maxinteger or 1 end
         pack:on('lock', function(game)
           for n = 1, 32 do game:show(('ü'):rep(n), math.mininteger) end
           game:add_score(math.maxinteger // 2) game:add_lines(1 << 60) game:say(('W'):rep(999))
           game:set(1, 1, 'garbage', math.mininteger)
         end)",
    )
}

fn act(shell: &mut Shell, dice: &mut Dice) {
    let codes: Vec<&str> = CODES.split_whitespace().collect();
    let code = codes[dice.random_range(0..codes.len())];
    let (x, y) = (dice.random_range(-5..450), dice.random_range(-5..430));
    let odd = [0.0, 1.0, -1.0, 2.0, f32::NAN, f32::INFINITY, -1e30][dice.random_range(0..7)];
    let (width, height) = SIZES[dice.random_range(0..SIZES.len())];
    let labels = shell.app.labels();
    let label = labels.get(dice.random_range(0..labels.len().max(1)));
    match dice.random_range(0..60) {
        0..24 => shell.keys(code),
        24..26 => shell.press(code),
        26..32 => {
            shell.wait(dice.random_range(0..300));
            shell
        }
        32 => {
            shell.now += Duration::from_secs(1);
            shell.release(code)
        }
        33..38 => shell.buttons(&[BUTTONS[dice.random_range(0..BUTTONS.len())]]),
        38..50 => {
            let (x, y) =
                label.map_or((x, y), |(_, at)| (at.x + at.width / 2, at.y + at.height / 2));
            shell.send(Event::Click { x, y })
        }
        50 => shell.send(Event::Click { x, y }),
        51 => shell.send(Event::PointerMoved { x, y }),
        52 => shell.send(Event::Wheel(odd)),
        53 => shell.send(Event::Stick { x: odd, y: 0.5 }),
        54 => shell.send(Event::Text("a\u{301}\n漢😀".into())),
        55 => shell.send(Event::Touch {
            key: [Key::Drop, Key::Custom(255)][x as usize % 2],
            down: y % 2 == 0,
        }),
        56 => shell.send(if x % 2 == 0 { Event::FocusLost } else { Event::FocusGained }),
        57 if x % 4 == 0 => {
            shell.send(Event::DroppedFile { name: format!("{x}.lua"), bytes: b"return {".into() })
        }
        _ => shell.resize(width, height, odd),
    };
}

/// The frame that a shell would have if it copied only the parts that are said to have changed.
fn copy_changes(shell: &mut Shell, copy: &mut Vec<u32>) {
    let Some(frame) = shell.app.draw() else { return };
    copy.resize(frame.pixels.len(), 0);
    for area in frame.changed {
        assert!(area.width > 0 && area.x + area.width <= frame.width as i32);
        for y in area.y..area.y + area.height {
            let row = (y * frame.width as i32 + area.x) as usize..;
            let row = row.start..row.start + area.width as usize;
            copy[row.clone()].copy_from_slice(&frame.pixels[row]);
        }
    }
}

/// A resize repaints everything, even if the size is the same.
fn full_redraw(shell: &mut Shell) -> Vec<u32> {
    shell.send(shell.last_resize.clone().unwrap()).pixels()
}

#[test]
fn no_events_cause_a_panic_and_partial_redraws_equal_full_ones() {
    let mut screens: Vec<Screen> = Vec::new();
    for (seed, table) in
        (0..).zip([pack("classic").size(6, 6), pack("modern"), monster(), pack("gems").size(4, 6)])
    {
        let (mut shell, mut dice, mut copy) = (table.open(), dice(seed), Vec::new());
        assert_eq!(shell.resize(440, 360, 1.0).app.error(), None);
        copy_changes(&mut shell, &mut copy);
        for step in 0..900 {
            act(&mut shell, &mut dice);
            shell.wait(0);
            copy_changes(&mut shell, &mut copy);
            screens.extend(Some(shell.app.screen()).filter(|screen| !screens.contains(screen)));
            if step % 5 == 0 {
                assert!(copy == full_redraw(&mut shell), "seed {seed}, step {step}");
            }
        }
        shell.replays().into_iter().take(3).for_each(|replay| drop(replay.verify().unwrap()));
    }
    assert!(screens.len() >= 10, "{screens:?}");
}
