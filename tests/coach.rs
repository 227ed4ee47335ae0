//! `luamino review`

use luamino::internal::{bot_game, review};
use luamino::{Controls, Replay};
use serde_json::{Value, json};

use crate::common::{Folder, GameBuilder, assert_mentions, pack, variant};

const SHAFT: &str = "#########. #########. #########. #########.";

fn on(game: GameBuilder, board: &str, queue: &str) -> GameBuilder {
    game.board(&board.replace(' ', "\n")).queue(queue)
}

fn recorded(game: &GameBuilder, moves: &str) -> Replay {
    let mut recorder = game.record();
    recorder.play(moves).unwrap();
    recorder.replay()
}

fn folder_with(replay: Replay) -> Folder {
    let folder = Folder::new();
    folder.write("game.luamino", replay.encode().unwrap());
    folder
}

fn reviewed(game: GameBuilder, moves: &str) -> Value {
    folder_with(recorded(&game, moves)).json(&["review", "game.luamino"])
}

/// Each mistake's move and its reason, the worst first.
fn mistakes(game: GameBuilder, moves: &str) -> Vec<String> {
    let review = reviewed(game, moves);
    assert!(review["accuracy"].is_u64(), "{review}");
    let line = |it: &Value| format!("{} {}", it["move"], it["why"].as_str().unwrap());
    review["mistakes"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_mistake_comes_with_its_cells_the_better_ones_and_a_reason() {
    let review = reviewed(on(pack("classic"), SHAFT, "O I"), "tick*7 right*9 drop");
    assert_eq!((&review["moves"], review["accuracy"].as_u64() < Some(50)), (&json!(1), true));
    let mistake = &review["mistakes"][0];
    assert_eq!((&mistake["move"], &mistake["tick"]), (&json!(1), &json!(0)));
    assert_eq!(mistake["played"], json!([[9, 6], [10, 6], [9, 5], [10, 5]]));
    assert!(mistake["better"].as_array().unwrap().iter().all(|cell| cell[0] != 10));
    assert_eq!(mistake["why"], "covers the shaft");
}

#[test]
fn the_terminal_draws_both_moves() {
    let replay = recorded(&on(pack("classic"), SHAFT, "O I"), "right*9 drop");
    let printed = folder_with(replay).stdout(&["review", "game.luamino"]);
    let words = ["1 costly mistake in 1 move", "Move 1, at 0:00, covers the shaft", "Better"];
    assert_mentions(&printed, &words);
    assert_eq!(printed.matches("\n  ........@@   ").count(), 2, "{printed}");
}

#[test]
fn a_single_is_a_mistake_for_score_and_none_for_a_sprinter() {
    let board = "######.... #########. #########. #########. #########.";
    let game = |game| on(game, board, "I I O O T L J");
    assert_eq!(mistakes(game(pack("modern").with_mod("sprint")), "right*9 drop"), [""; 0]);
    let board = "#######... #########. #########. #########. #########.";
    let for_score = on(pack("classic"), board, "J I");
    assert_eq!(mistakes(for_score, "right*9 drop").len(), 1);
}

#[test]
fn a_piece_beyond_the_previews_changes_nothing() {
    let moves = "left*9 drop right*9 drop";
    let [soon, never] = ["O O T I I I", "O O T S S S"].map(|queue| {
        let review = reviewed(on(pack("classic"), SHAFT, queue), moves);
        (review["accuracy"].clone(), review["mistakes"].clone())
    });
    assert_eq!(soon, never);
    assert_eq!(soon.1[0]["move"], 2);
}

#[test]
fn a_place_that_is_out_of_reach_at_that_speed_is_not_held_against_the_player() {
    let board = ".######### .######### .######### .######### ".repeat(3);
    let at = |speed: u32| {
        let game = variant(&format!("pack.speed = {speed} pack.previews = 0"));
        let review = reviewed(on(game, &board, "I"), "drop");
        let better = review["mistakes"][0]["better"].as_array().cloned().unwrap_or_default();
        better.iter().any(|cell| cell[0] == 1)
    };
    assert_eq!((at(1), at(30)), (true, false));
}

#[test]
fn the_last_moves_of_a_won_game_may_leave_anything_behind() {
    let game = || on(pack("modern").with_mod("sprint").set("goal", 1), "######....", "T I");
    assert_eq!(mistakes(game(), "cw*2 left*9 drop"), ["1 misses the win"]);
    assert_eq!(mistakes(game(), "cw*2 left*9 drop right*9 drop"), [""; 0]);
}

#[test]
fn in_a_puzzle_the_mistake_is_the_move_that_leaves_no_way_to_win() {
    let puzzle = variant(
        "local left = { 'O', 'O', 'I' }
         pack.previews, pack.rank = 3, 'time'
         function pack.next_piece() return table.remove(left, 1) end
         pack:on('lock', function(game, lock) if lock.all_clear then game:finish 'won' end end)",
    );
    let review = reviewed(puzzle.board("##....####\n##....####"), "left*3 drop right*9 drop drop");
    assert_eq!(review["mistakes"].as_array().unwrap().len(), 1, "{review}");
    assert_eq!(review["mistakes"][0]["move"], 2);
    assert_eq!(review["mistakes"][0]["why"], "leaves no way to win");
}

#[test]
fn it_sees_a_chain_being_broken() {
    let stairs = ".gby.. .rgby. brgby. yrgby.";
    let game = || on(pack("blobs"), stairs, "gb yy bb");
    assert_eq!(mistakes(game(), "left*9 drop"), ["1 breaks a chain of 4"]);
}

#[test]
fn it_says_when_the_bot_is_too_weak_to_judge() {
    let by_own_key = variant(
        "pack.keys, pack.score = { 'ring' }, function() return 0 end
         pack:on('key', function(game, key) game:add_score(key.name == 'ring' and 5 or 0) end)",
    );
    let review = reviewed(by_own_key, "+ring -ring drop drop drop");
    assert_eq!((&review["accuracy"], &review["mistakes"]), (&Value::Null, &json!([])));
    assert_mentions(review["verdict"].as_str().unwrap(), &["too weak", "gets nowhere"]);
}

#[test]
fn it_names_the_commonest_waste_of_keys_and_the_shorter_ones() {
    let moves = "cw*3 drop left*4 drop right*4 drop left*4 drop";
    let review = reviewed(pack("modern").queue("T O O O"), moves);
    let expected = json!({
        "fault": "tapping where holding the key is quicker",
        "times": 3,
        "piece": "O",
        "pressed": "left ×4",
        "shorter": "left held down",
    });
    assert_eq!(review["finesse"], expected);
    let by_finger = "+left -left ".repeat(4) + "drop";
    assert_eq!(reviewed(pack("modern").queue("O"), &by_finger)["finesse"], Value::Null);
}

#[test]
fn it_judges_moves_of_the_pointer() {
    let board = ["#######."; 3].join("\n");
    let game = variant(
        "pack.falling, pack.well = false, { width = 8, height = 8 }
         pack.pieces = { D = { shape = '#', color = 'red' } }
         pack.next_piece, pack.bot = nil, nil
         function pack.score(lock) return 100 * lock.lines end
         pack:on('pointer', function(game, at)
           if at.phase == 'press' and at.x then game:put { name = 'D', x = at.x, y = at.y } end
         end)
         function pack.find_moves(game)
           local moves = {}
           for x = 1, 8 do for y = 1, 8 do
             if not game:get(x, y) then moves[#moves + 1] = ('tap:well:%d:%d'):format(x, y) end
           end end
           return moves
         end
         pack.bot = { score = { lines = 600 } }",
    );
    let review = reviewed(game.board(&board), "tap:well:8:1 tick*60 tap:well:3:7 tick*60");
    assert_eq!((&review["moves"], &review["mistakes"][0]["move"]), (&json!(2), &json!(2)));
    assert_eq!(review["mistakes"][0]["played"], json!([[3, 7]]));
    assert_eq!(review["mistakes"][0]["why"], "misses a clear of 1 line");
}

#[test]
fn it_finds_blunders_in_the_bots_own_game_and_little_else() {
    let (replay, planted) = bot_game(pack("classic").load().unwrap(), 50, true).unwrap();
    let (judged, flagged) = review(replay).unwrap();
    let found = planted.iter().filter(|number| flagged.contains(number)).count();
    assert!(judged == 50 && planted.len() >= 4 && found + 1 >= planted.len(), "{flagged:?}");
    assert!(flagged.len() <= found + 2, "{flagged:?}");
}

#[test]
fn a_damaged_replay_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("game.luamino", "not a replay");
    assert_mentions(&folder.failure(1, &["review", "game.luamino"]), &["game.luamino", "replay"]);
}
