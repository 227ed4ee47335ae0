//! The parts of the Lua library that no bundled pack's test covers.

use crate::common::{GameBuilder, cells, pack, picture, shown, variant};

/// Returns the first pieces that a dealer deals for `classic`.
fn deal(dealer: &str, count: usize) -> Vec<char> {
    let table = variant(&format!(
        "local deal = require('luamino.random').{dealer}
         pack:on('start', function(game) for line = 1, {count} // 700 do
           local names = {{}} for i = 1, 700 do names[i] = deal(game) end game:show(('%02d'):format(line), table.concat(names))
         end end)"
    ));
    table
        .play("")
        .shown
        .values()
        .flat_map(|names| names.to_string().chars().collect::<Vec<_>>())
        .collect()
}

fn share_of_repeats(pieces: &[char]) -> f64 {
    pieces.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64 / pieces.len() as f64
}

#[test]
fn each_dealer_repeats_a_piece_as_often_as_its_rule_says() {
    for (dealer, min, max) in [
        ("uniform()", 0.13, 0.156),
        ("reroll()", 0.029, 0.043),
        ("bag()", 0.015, 0.026),
        ("history { history = { 'Z', 'Z', 'Z', 'Z' }, tries = 4 }", 0.016, 0.03),
    ] {
        let pieces = deal(dealer, 14_000);
        assert!(
            (min..max).contains(&share_of_repeats(&pieces)),
            "{dealer}: {}",
            share_of_repeats(&pieces)
        );
        for name in "IJLOSTZ".chars() {
            assert!(
                (1850..2150).contains(&pieces.iter().filter(|&&piece| piece == name).count()),
                "{dealer}: {name}"
            );
        }
    }
}

#[test]
fn a_bag_holds_so_many_of_each() {
    for bag in deal("bag(2)", 700).chunks_mut(14) {
        bag.sort_unstable();
        assert_eq!(String::from_iter(&*bag), "IIJJLLOOSSTTZZ");
    }
}

#[test]
fn there_are_as_many_one_sided_polyominoes_as_there_should_be() {
    let table = variant("pack:on('start', function(game) game:show('n', table.concat(pack._counts, ' ')) end)")
        .changed("pack._counts = {} for n = 1, 8 do pack._counts[n] = #require('luamino.polyomino').all(n) end");
    assert_eq!(shown(&table.play(""), "n"), "1 1 2 7 18 60 196 704");
}

#[test]
fn pento_has_each_pentomino_once() {
    let resting = |table: crate::common::GameBuilder, name: &str| {
        let shape = |turns: usize| {
            let cells = cells(&table.clone().queue(name).play(&format!("down*5 cw*{turns}")));
            cells.iter().map(|[x, y]| [x - cells[0][0], y - cells[0][1]]).collect::<Vec<_>>()
        };
        (0..4).map(shape).min().unwrap()
    };
    let mut drawn: Vec<_> = "FfILlNnPpTUVWXYyZz"
        .chars()
        .map(|name| resting(pack("pento"), &name.to_string()))
        .collect();
    let mut generated: Vec<_> =
        (1..=18).map(|number| resting(pack("poly"), &format!("5.{number}"))).collect();
    drawn.sort();
    generated.sort();
    assert_eq!(drawn, generated);
}

#[test]
fn a_mirrored_piece_plays_as_the_mirror_image() {
    let mirrored = pack("modern")
        .changed("pack.pieces.J = require('luamino.transform').mirror(pack.pieces.L, pack)");
    for moves in ["", "cw", "ccw*2", "cw left*9 ccw", "down*30 cw", "ccw right*9 cw*3"] {
        assert_eq!(
            cells(&mirrored.clone().queue("J").play(moves)),
            cells(&pack("modern").queue("J").play(moves)),
            "{moves}"
        );
    }
}

#[test]
fn steps_hold_their_first_and_last_values() {
    let table = variant(
        "local at = luamino.steps { [2] = 'a', [5] = 'b', [9] = 'c' }
         pack:on('start', function(game) game:show('s', at(0) .. at(2) .. at(4.9) .. at(5) .. at(9) .. at(1e9)) end)",
    );
    assert_eq!(shown(&table.play(""), "s"), "aaabcc");
}

#[test]
fn a_mod_gets_every_curve_as_a_function_whatever_came_before() {
    let table = variant("pack.speed = 3")
        .changed("local speed = pack.speed(1) pack.speed = speed + 1 pack.score = nil")
        .changed("local speed = pack.speed function pack.speed(...) return 2 * speed(...) end assert(pack.score { lines = 7 } == 7)");
    assert_eq!(table.play("").speed, 8.0);
}

#[test]
fn options_take_the_players_choice() {
    let table = variant(
        "local mode = luamino.option('mode', { choices = { 'Easy', 'Hard' }, default = 'Easy' })
         local rate = luamino.option('rate', { min = 0.5, max = 2, default = 1 })
         pack:on('start', function(game) game:show('chosen', mode .. rate) end)",
    );
    assert_eq!(shown(&table.play(""), "chosen"), "Easy1.0");
    assert_eq!(shown(&table.set("mode", "hard").set("rate", 1.5).play(""), "chosen"), "Hard1.5");
}

#[test]
fn a_dealer_can_keep_to_some_pieces_or_favour_them() {
    let share =
        |pieces: &[char], name| pieces.iter().filter(|&&it| it == name).count() as f64 / 70.0;
    let bags = deal("among({ 'I', 'I', 'O', 'T' }, require('luamino.random').bag())", 7000);
    assert_eq!(['I', 'O', 'T'].map(|name| share(&bags, name)), [50.0, 25.0, 25.0]);

    let weighted = deal("weighted { I = 5.5, S = 0, Z = 0.5 }", 7000);
    for (name, percent) in [('I', 55.0), ('O', 10.0), ('Z', 5.0)] {
        assert!((share(&weighted, name) - percent).abs() < 2.0, "{name}");
    }
    assert_eq!(share(&weighted, 'S'), 0.0);
}

/// A well five wide with no piece in play, after `body` has run on it.
fn with_board(board: &str, body: &str) -> GameBuilder {
    let table = variant(&format!(
        "local gravity, groups = require 'luamino.gravity', require 'luamino.groups'
         pack.start_ticks = 9
         pack:on('start', function(game) {body} end)"
    ));
    table.size(5, 9).board(&picture(board))
}

#[test]
fn groups_are_joined_by_touch_colour_piece_or_a_function() {
    let sizes = |by: &str| {
        let body = format!(
            "game:set(1, 1, 'I', 0, 5) game:set(1, 2, 'T', 0, 5)
             for _, group in ipairs(groups.find(game, {by})) do game:say(#group) end"
        );
        with_board("TT..T IIT.T", &body).play("").said.join(" ")
    };
    assert_eq!(sizes("nil"), "5 2");
    assert_eq!(sizes("'color'"), "2 1 2 2");
    assert_eq!(sizes("'piece'"), "2 1 1 2 1");
    assert_eq!(sizes("function(a, b) return a[2] == b[2] end"), "3 1 2 1");
}

#[test]
fn blocks_fall_alone_or_in_their_groups() {
    let board = "TTT.. T.I.. TTT.S ..... ..... Z....";
    let fallen = |call: &str| with_board(board, &format!("assert({call})")).play("").picture();
    assert_eq!(fallen("gravity.cells(game)"), picture("T.... T.T.. TTI.. ZTT.S"));
    assert_eq!(fallen("gravity.cells(game, 1)"), picture("TTT.. T.I.. TTT.S ..... Z...."));
    // The T and the I each rest on the other.
    let closed = with_board("I.T.S\n..T.S", "gravity.cells(game) gravity.columns(game)");
    assert_eq!(closed.play("").picture(), picture(".TS.. ITS.."));

    let whole = "gravity.groups(game, groups.find(game, 'color'))";
    assert_eq!(fallen(whole), picture("TTT.. T.I.. TTT.. Z...S"));
    assert_eq!(fallen(&format!("{whole} and not {whole}")), fallen(whole));
    let only_the_s = "gravity.groups(game, { groups.find(game)[3] }, 2)";
    assert_eq!(fallen(only_the_s), picture("TTT.. T.I.. TTT.. ..... ....S Z...."));
}

#[test]
fn a_garbage_queue_cancels_and_gives_its_oldest_rows_first() {
    let table = variant(
        "local queue = require('luamino.garbage').queue()
         queue:add(2, 'a') queue:add(0, 'b') queue:add(3, 'c') queue:add(2, 'd', 3)
         assert(queue:cancel(1) == 0 and queue.pending == 6)
         pack:on('tick', function(game)
           game:say(table.concat(queue:take(game, game.ticks < 3 and 3 or 1)))
           if game.ticks == 3 then game:send(queue:cancel(5)) end
         end)",
    );
    let report = table.play("tick*3");
    assert_eq!((report.said.join(" "), report.sent), ("acc c d".into(), 4));
}

#[test]
fn a_ladders_rows_inherit_and_its_grades_know_their_place() {
    let table = variant(
        "local ladder = require 'luamino.ladder'
         local level = ladder.levels { [0] = { a = 1, b = 2 }, [10] = { b = false }, [20] = { a = 3 } }
         local grade = ladder.grades { [0] = 'C', [50] = 'B', [90] = 'A' }
         pack:on('start', function(game)
           for _, at in ipairs { -5, 19, 50, 99 } do
             local row, it = level(at), grade(at)
             game:say(('%d %s %s %d %d %s'):format(row.a, row.b, it.name, it.rank, it.from, it.to))
           end
         end)",
    );
    let expected = ["1 2 C 1 0 50", "1 false C 1 0 50", "3 false B 2 50 90", "3 false A 3 90 nil"];
    assert_eq!(table.play("").said, expected);
}
