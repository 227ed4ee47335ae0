//! Random events.

use std::cell::RefCell;
use std::time::Duration;

use luamino::Key;
use luamino::internal::app::PointerPhase::{self, Cancel, Move, Press, Release, Touch};
use luamino::internal::app::{Button, Event, Screen};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::shell::Shell;
use crate::common::{GameBuilder, for_all_from, pack, variant};

const CODES: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown ArrowDown Enter Enter Space Space Space Space \
    Escape KeyC KeyH KeyP KeyR KeyU KeyV KeyY KeyZ F3 F4 PageUp Period Backspace Tab É";
const BUTTONS: [Button; 6] =
    [Button::South, Button::East, Button::Start, Button::Up, Button::Right, Button::RightShoulder];
const SIZES: [(u32, u32); 7] =
    [(440, 360), (440, 360), (0, 0), (1, 1), (33, 400), (250, 420), (700, 40)];
const ODD_NUMBERS: [f32; 7] = [0.0, 1.0, -1.0, 2.0, f32::NAN, f32::INFINITY, -1e30];

/// Every limit at once.
fn monster() -> GameBuilder {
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

fn watching_a_match() -> Shell {
    let (mut shell, bytes) = (pack("modern").open(), include_bytes!("../replays/match.luamino"));
    shell.send(Event::DroppedFile { name: "match.luamino".into(), bytes: bytes.into() });
    shell
}

#[derive(Clone, Debug)]
enum Deed {
    Tap(&'static str),
    Press(&'static str),
    ReleaseLate(&'static str),
    Wait { milliseconds: u64 },
    Button(Button),
    ClickLabel(Index),
    Send(Event),
    Resize((u32, u32), f32),
}

const PHASES: [PointerPhase; 6] = [Press, Touch, Move, Move, Release, Cancel];

fn events() -> impl Strategy<Value = Event> {
    let (places, odd) = (|| (-5..450, -5..430), || select(&ODD_NUMBERS));
    let touches = (select(&[Key::Drop, Key::Custom(255)]), any::<bool>());
    let broken = Event::DroppedFile { name: "broken.lua".into(), bytes: b"return {".into() };
    prop_oneof![
        16 => (select(&PHASES), places()).prop_map(|(phase, (x, y))| Event::Pointer { phase, x, y }),
        2 => any::<(i32, i32)>().prop_map(|(x, y)| Event::Pointer { phase: Move, x, y }),
        4 => odd().prop_map(Event::Wheel),
        4 => odd().prop_map(|x| Event::Stick { x, y: 0.5 }),
        4 => select(&["a\u{301}\n漢😀", "7", "-1.5."]).prop_map(|text| Event::Text(text.into())),
        4 => touches.prop_map(|(key, down)| Event::Touch { key, down }),
        4 => select(vec![Event::FocusLost, Event::FocusGained, Event::Stalled]),
        1 => Just(broken),
    ]
}

fn deeds() -> impl Strategy<Value = Deed> {
    let codes = || select(CODES.split_whitespace().collect::<Vec<_>>());
    let sizes = (select(&SIZES), select(&ODD_NUMBERS));
    prop_oneof![
        24 => codes().prop_map(Deed::Tap),
        2 => codes().prop_map(Deed::Press),
        1 => codes().prop_map(Deed::ReleaseLate),
        6 => (0..300u64).prop_map(|milliseconds| Deed::Wait { milliseconds }),
        5 => select(&BUTTONS).prop_map(Deed::Button),
        12 => any::<Index>().prop_map(Deed::ClickLabel),
        7 => events().prop_map(Deed::Send),
        3 => sizes.prop_map(|(size, scale)| Deed::Resize(size, scale)),
    ]
}

fn act(shell: &mut Shell, deed: Deed) {
    match deed {
        Deed::Tap(code) => _ = shell.keys(code),
        Deed::Press(code) => _ = shell.press(code),
        Deed::ReleaseLate(code) => {
            shell.now += Duration::from_secs(1);
            shell.release(code);
        }
        Deed::Wait { milliseconds } => _ = shell.wait(milliseconds),
        Deed::Button(button) => _ = shell.buttons(&[button]),
        Deed::ClickLabel(which) => {
            let labels = shell.app.labels();
            if !labels.is_empty() {
                let (_, at) = which.get(&labels);
                shell.click_at(at.x + at.width / 2, at.y + at.height / 2);
            }
        }
        Deed::Send(event) => _ = shell.send(event),
        Deed::Resize((width, height), scale) => _ = shell.resize(width, height, scale),
    }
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
    let (screens, replays) = (RefCell::new(Vec::<Screen>::new()), RefCell::new(0));
    let openings: [fn() -> Shell; _] = [
        || pack("classic").size(6, 6).open(),
        || pack("modern").open(),
        || monster().open(),
        || pack("gems").size(4, 6).open(),
        || Shell::two_players(""),
        watching_a_match,
        || pack("tray").open(),
        || pack("swap").open(),
        || pack("puzzle").set("puzzle", 0).open(),
        || {
            let source = include_str!("../format/everything.lua");
            pack("modern").file("mods/everything.lua", source).with_mod("everything").open()
        },
    ];
    for (seed, open) in (0..).zip(openings) {
        for_all_from(seed, 3, vec(deeds(), 0..600), |deeds| {
            let (mut shell, mut copy, mut screens) = (open(), Vec::new(), screens.borrow_mut());
            shell.skips_rules = false;
            assert_eq!(shell.resize(440, 360, 1.0).app.error(), None);
            copy_changes(&mut shell, &mut copy);
            // Counted from the end, so that a fault still shows when earlier deeds are shrunk away.
            for (left, deed) in (0..deeds.len()).rev().zip(deeds) {
                act(&mut shell, deed);
                // These go on loading things for some frames.
                let is_busy =
                    matches!(shell.app.screen(), Screen::Title | Screen::Menu | Screen::Library);
                shell.wait(if is_busy { 100 } else { 0 });
                if shell.app.next_wake().is_some() && shell.app.screen() == Screen::Playing {
                    shell.think();
                }
                copy_changes(&mut shell, &mut copy);
                if !screens.contains(&shell.app.screen()) {
                    screens.push(shell.app.screen());
                }
                if left % 5 == 0 {
                    assert!(copy == full_redraw(&mut shell), "opening {seed}, {left} deeds left");
                }
            }
            for replay in shell.replays().into_iter().take(3) {
                replay.verify().unwrap();
                *replays.borrow_mut() += 1;
            }
        });
    }
    let (screens, replays) = (screens.into_inner(), replays.into_inner());
    assert!(screens.len() >= 11 && replays >= 10, "{screens:?}, {replays} replays");
}
