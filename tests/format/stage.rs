//! The pointer, marks in areas, and games in which nothing falls.

use luamino::{Controls, Replay};
use rand::RngExt;

use crate::common::{GameBuilder, assert_mentions, dice, pack, picture, script};

/// A 4×4 well in which nothing falls, with a domino and a tray. The Lua starts on line 2.
fn still(changes: &str) -> GameBuilder {
    script(&format!(
        "local pack = require('luamino').pack {{ name = 'Still', falling = false, \
           well = {{ width = 4, height = 4, hidden = 0 }}, areas = {{ tray = {{ width = 3, height = 2 }} }}, \
           pieces = {{ D = {{ color = 'red', facings = {{ flat = {{ shape = '##' }} }} }} }} }}
         {changes}
         return pack"
    ))
}

/// Says all that it is told of the pointer, after `start` has run.
fn telling(start: &str) -> GameBuilder {
    still(&format!(
        "pack:on('start', function(game) {start} end)
         pack:on('pointer', function(game, at)
           game:say(at.area and table.concat({{ at.phase, at.area, at.x, at.y }}, ' ') or at.phase)
         end)"
    ))
}

const PUTS: &str = "pack:on('pointer', function(game, at)
    if at.phase == 'press' then game:say(game:put { name = 'D', x = at.x, y = at.y } and 'yes' or 'no') end
  end)";

#[test]
fn the_pointer_fires_only_when_its_cell_or_its_button_changes() {
    let moves = "hover:well:1:1*3 press:tray:2:1 drag:tray:2:1 drag drag:well:4:4 release release";
    assert_eq!(
        telling("").play(moves).said,
        ["hover well 1 1", "press tray 2 1", "drag", "drag well 4 4", "release well 4 4"]
    );
}

#[test]
fn with_pointer_off_only_the_areas_report() {
    let table = telling("game:change { pointer = false }");
    assert_eq!(
        table.play("tap:well:1:1 tap:tray:1:1").said,
        ["press tray 1 1", "release tray 1 1"]
    );
}

#[test]
fn a_cell_outside_a_grid_is_told_only_while_a_mark_rides_or_the_stack_has_risen() {
    let said = |start| telling(start).play("press:well:1:1 drag:well:0:1 drag:well:1:0").said;
    assert_eq!(said("")[1..], ["drag"]);
    assert_eq!(said("game:change { rise = 0.5 }")[1..], ["drag", "drag well 1 0"]);
    assert_eq!(
        said("game:mark('a', { piece = 'D', rides = true })")[1..],
        ["drag well 0 1", "drag well 1 0"]
    );
}

#[test]
fn a_pointers_word_must_name_a_cell() {
    for (word, words) in [
        ("tap:trey:1:1", "`tray`"),
        ("tap:well:5:1", "from 1 to 4"),
        ("tap:well:1", "tap:well:3:1"),
        ("press:tray:x:1", "not a cell"),
    ] {
        assert_mentions(&still("").error(word), &[words]);
    }
}

#[test]
fn a_mark_of_a_piece_is_reported_by_its_cells() {
    let table = telling("game:mark('a', { area = 'tray', piece = 'D', x = 2, y = 2 })");
    assert_eq!(table.play("").marks["a"], [[2, 2], [3, 2]]);
}

#[test]
fn a_piece_that_is_put_locks_and_clears_as_any_other() {
    let table = still(&format!(
        "for _, event in ipairs {{ 'lock', 'clear', 'settle' }} do
           pack:on(event, function(game) game:say(event) end)
         end {PUTS}"
    ));
    let report = table.board("..##").play("tap:well:2:1 tap:well:1:1 tap:well:2:3");
    assert_eq!(report.said, ["no", "yes", "lock", "clear", "settle", "yes", "lock", "settle"]);
    assert_eq!((report.picture(), report.lines, report.locked), (picture(".DD. .... ...."), 1, 2));
}

#[test]
fn nothing_is_put_while_a_clear_is_under_way_or_a_piece_is_in_play() {
    let waiting = still(&format!("pack.clear_ticks = 5 {PUTS}")).board("..##");
    assert_eq!(
        waiting.play("tap:well:1:1 tap:well:1:3 tick*5 tap:well:1:3").said,
        ["yes", "no", "yes"]
    );
    assert_eq!(still(&format!("pack.falling = true {PUTS}")).play("tap:well:1:1").said, ["no"]);
}

#[test]
fn every_clear_settles_where_nothing_falls() {
    let table = still(
        "pack:on('key', function(game) game:clear() end)
         pack:on('settle', function(game, lock) game:say(lock.lines) end)",
    );
    assert_eq!(table.board("####").play("+left -left").said, ["1", "0"]);
}

#[test]
fn a_clear_may_give_its_own_number_in_the_chain() {
    let table = still(
        "function pack.find_clear(game) return game:get(1, 1) and { cells = { { 1, 1 } }, chain = 7 } end
         function pack.score(lock) return lock.chain end
         pack:on('start', function(game) game:clear() end)",
    );
    assert_eq!(table.board("#...").play("").score, 7);
}

#[test]
fn a_swap_that_ends_a_move_is_counted_undone_and_redone() {
    let table = still(
        "pack:on('pointer', function(game, at)
           if at.phase == 'release' and at.x then game:swap(at.x, 1, at.x + 1, 1) game:end_move() end
         end)",
    );
    let mut recorder = table.board("D#..").record();
    recorder.play("tap:well:2:1 tick*9 tap:well:1:1").unwrap();
    let seen = |it: &luamino::Recorder| (it.game().report().picture(), it.game().report().locked);
    assert_eq!(seen(&recorder), (".D#.".into(), 2));
    recorder.undo().unwrap();
    assert_eq!(seen(&recorder), ("D.#.".into(), 1));
    recorder.redo().unwrap();
    assert_eq!(seen(&recorder), (".D#.".into(), 2));
}

#[test]
fn undo_gets_past_a_step_that_ended_several_moves() {
    let stroke = "press:well:1:1 drag drag:well:5:1 release";
    for (table, moves, counts) in [
        (pack("swap").board("rygcpr"), format!("{stroke} {stroke}"), [8, 4, 0]),
        // The release that follows an undo would end the stroke again.
        (pack("modern").with_mod("zen"), "drop press:well:1:1 drop release".to_owned(), [3, 1, 0]),
    ] {
        let mut recorder = table.record();
        recorder.play(&moves).unwrap();
        for count in counts {
            assert_eq!(recorder.game().report().locked, count, "{moves}");
            recorder.undo().unwrap();
        }
        recorder.redo().unwrap();
        assert_eq!(recorder.game().report().locked, counts[1]);
        assert_eq!(recorder.replay().verify().unwrap().game().report(), recorder.game().report());
    }
}

#[test]
fn an_hour_of_busy_pointer_play_is_a_replay_of_under_a_mebibyte() {
    let table = pack("tray").changed("pack:off 'drag'");
    let (mut recorder, mut dice) = (table.record(), dice(1));
    // The pointer enters a cell on every tick, and jumps about more than a hand does.
    for tick in 0..60 * 60 * 60 {
        let (x, y) = (dice.random_range(1..=8), dice.random_range(1..=8));
        let verb = ["press", "drag", "drag", "release drag", "hover"][tick % 5];
        recorder.play(&format!("{verb}:well:{x}:{y} tick")).unwrap();
    }
    let bytes = recorder.replay().encode().unwrap();
    assert!(bytes.len() < 1 << 20, "{} bytes", bytes.len());
    assert_eq!(Replay::decode(&bytes).unwrap(), recorder.replay());
}

#[cfg(feature = "cli")]
mod bot {
    use super::*;
    use crate::common::Folder;

    fn sim(folder: &Folder, words: &str) -> serde_json::Value {
        let command = format!("sim {words} --goal score --games 1 --max-pieces 20");
        folder.json(&Vec::from_iter(command.split(' ')))
    }

    #[test]
    fn it_plays_the_packs_that_list_their_moves() {
        for name in ["pop", "swap", "tray"] {
            let report = sim(&Folder::new(), name);
            assert!(report["lines"]["mean"].as_f64() >= Some(5.0), "{name}: {report}");
        }
    }

    #[test]
    fn it_presses_a_packs_own_key_if_that_is_listed_and_pays() {
        let changes = "local paid
            pack.keys = { 'cash' }
            pack:on('key', function(game, key)
              if key.name == 'cash' and not paid then paid = true game:add_score(1000) end
            end)
            function pack.find_moves(game) game:add_score(1e6) return { '+cash -cash' } end";
        let score = sim(&Folder::with_variant(changes), "mine.lua")["score"]["mean"].as_f64();
        assert!((1000.0..2000.0).contains(&score.unwrap()), "{score:?}");
    }

    #[test]
    fn a_wrong_list_of_moves_is_named() {
        for (moves, words) in [
            ("{ 'tap:nowhere:1:1' }", "no area `nowhere`"),
            ("{ 'tick*1001' }", "1 to 1000 move words"),
            ("{ 0 / 0 }", "move words"),
            ("'left'", "a list"),
            ("{ ('x'):rep(5000):byte(1, -1) }", "4096"),
        ] {
            let folder =
                Folder::with_variant(&format!("function pack.find_moves() return {moves} end"));
            assert_mentions(&folder.failure(1, &["sim", "mine.lua"]), &["mine.lua:2", words]);
        }
    }
}
