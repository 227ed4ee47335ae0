//! How the bot plays.

use luamino::{Bot, Controls, Report, Tempo};

use crate::common::{GameBuilder, offered_pairs, pack, picture, variant};

/// The game once so many pieces have locked, or it has ended.
fn after(pieces: u32, tempo: Tempo, table: GameBuilder) -> Report {
    let stop = format!(
        "local left = {pieces}
         pack:on('settle', function(game) left = left - 1 if left == 0 then game:finish('done') end end)"
    );
    let (mut game, mut bot) = (table.changed(&stop).start(), Bot::new(tempo));
    for _ in 0..2000 * pieces {
        bot.tick(&mut game);
        if game.is_over() {
            assert_eq!(game.fault(), None);
            return game.report();
        }
    }
    panic!("the bot is stuck at\n{}", game.report().picture());
}

#[track_caller]
fn survives(pieces: u32, table: GameBuilder) {
    let report = after(pieces, Tempo::Instant, table);
    assert_eq!(report.outcome.as_deref(), Some("done"), "at\n{}", report.picture());
}

#[test]
fn it_survives_at_every_tempo() {
    for name in ["classic", "modern", "retro", "arcade"] {
        for tempo in [Tempo::Instant, Tempo::Watchable, Tempo::Every(3)] {
            let report = after(200, tempo, pack(name));
            assert!(report.lines >= 70, "{name} at {tempo:?}:\n{report}");
        }
    }
}

#[test]
fn it_plays_every_pack_of_falling_pieces_with_every_mod() {
    let falls =
        |(name, _): &&(String, _)| !["journey", "pop", "swap", "tray"].contains(&name.as_str());
    for (name, change) in offered_pairs().iter().filter(falls) {
        let report = after(8, Tempo::Instant, pack(name).with_mod(change));
        let expected = match (name.as_str(), change.as_str()) {
            ("puzzle", _) | (_, "openers") => "won",
            _ => "done",
        };
        assert_eq!(report.outcome.as_deref(), Some(expected), "{name}, {change}:\n{report}");
    }
}

#[test]
fn its_games_are_replays_like_any_other() {
    let (mut recorder, mut bot) = (pack("modern").seed(5).record(), Bot::new(Tempo::Watchable));
    (0..3000).for_each(|_| bot.tick(&mut recorder));
    assert!(recorder.game().report().lines > 10);
    assert_eq!(recorder.replay().verify().unwrap().game().report(), recorder.game().report());
}

#[test]
fn it_slides_a_piece_under_a_roof() {
    let board = "
        ##........
        ....######
        ....######";
    let table = pack("classic").queue("O O").board(board).changed("pack.previews = 0");
    let report = after(1, Tempo::Instant, table);
    assert_eq!(report.picture(), picture("##........ OO..###### OO..######"));
}

#[test]
fn it_turns_a_piece_into_a_slot_that_it_cannot_fall_into() {
    let board = "
        ####......
        ###...####
        ####.#####";
    let table =
        pack("modern").queue("T").board(board).changed("pack.previews, pack.hold = 0, false");
    assert_eq!(after(1, Tempo::Instant, table).lines, 2);
}

#[test]
fn it_holds_for_a_piece_that_clears() {
    let table = pack("modern").queue("S I O O O O O").board(&"#########.\n".repeat(4));
    assert_eq!(after(2, Tempo::Instant, table).lines, 4);
}

#[test]
fn it_goes_above_the_rim_only_as_a_last_resort() {
    // Standing in the shaft would clear two rows, with one block above the rim.
    let board = "
        ....#####.
        #########.
        #########.
        ########.#";
    let table = pack("modern")
        .size(10, 4)
        .queue("I")
        .board(board)
        .changed("pack.previews, pack.hold = 0, false");
    assert_eq!(after(1, Tempo::Instant, table).picture(), picture(&board.replace("....", "IIII")));
}

#[test]
fn it_copes_with_instant_gravity() {
    survives(500, pack("modern").level(20));
    survives(300, pack("modern").level(20).changed("pack.lock_reset = 3"));
    survives(200, pack("arcade").changed("pack.speed = math.huge"));
}

#[test]
fn it_needs_no_drop_key_and_no_gravity() {
    survives(30, variant("pack.drop_speed = false"));
    survives(30, variant("pack.drop_speed, pack.speed = false, 0"));
    survives(
        30,
        variant(
            "pack.drop_speed, pack.speed, pack.lock_ticks = false, 0, 10  pack.soft_drop = { factor = 2 }",
        ),
    );
}

#[test]
fn it_plans_again_when_a_script_changes_the_well() {
    let table = variant(
        "local moved = false
         pack:on('move', function(game)
           if moved then return end
           moved = true
           for y = 1, 4 do game:set(1, y, 'garbage') game:set(10, y, nil) end
         end)",
    );
    assert_eq!(
        after(1, Tempo::Instant, table.queue("I O").board(&".#########\n".repeat(4))).lines,
        4
    );
}

#[test]
fn a_script_that_keeps_changing_the_well_cannot_keep_it_dithering() {
    let table = variant(
        "pack.speed = 0
         pack:on('move', function(game, move)
           local open = game.piece.x > 5 and 1 or 10
           for y = 1, 4 do game:set(open, y, nil) game:set(11 - open, y, 'garbage') end
         end)",
    );
    survives(1, table.queue("I O").board(&".#########\n".repeat(4)));
}

#[test]
fn it_plays_in_the_largest_well_and_with_the_largest_pieces() {
    survives(60, pack("modern").size(64, 100));
    let giants = variant(
        "pack.pieces = { G = { color = 'red', shape = ('#'):rep(16) .. ('\\n#'):rep(15) } }",
    );
    survives(6, giants.size(64, 100));
}
