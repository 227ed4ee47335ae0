//! What a script puts round its well: questions, the game that follows, keys and `extend`.

use luamino::{Controls, Input, Replay};
use serde_json::json;

use crate::common::{GameBuilder, assert_mentions, on, pack, script, shown, variant};

/// `ask(game, title)` offers A, a disabled B and C, and shows the answer under that title.
fn asking(listeners: &str) -> GameBuilder {
    variant(&format!(
        "local function ask(game, title)
           local cards = {{ {{ title = 'A' }}, {{ title = 'B', disabled = true }}, {{ title = 'C' }} }}
           game:ask({{ title = title, cards = cards }}, function(_, n) game:show(title, n) end)
         end
         {listeners}"
    ))
}

fn after_each_piece() -> GameBuilder {
    asking("pack:on('settle', function(game) ask(game, 'Piece ' .. game.pieces) end)")
}

#[test]
fn nothing_happens_under_a_question_until_it_is_answered() {
    let mut game = after_each_piece().start();
    game.play("drop").unwrap();
    let asked = game.report();
    assert_eq!(json!(asked.asking), json!({ "title": "Piece 1", "cards": ["A", "B", "C"] }));
    assert_eq!(asked.piece, None);

    (0..2000).for_each(|_| game.tick());
    [1, 3, 200].into_iter().for_each(|card| game.input(Input::Choose(card)));
    assert_eq!(game.report(), asked);

    game.play("choose:3").unwrap();
    let answered = game.report();
    assert_eq!((shown(&answered, "Piece 1").as_str(), answered.asking), ("3", None));
    assert!(answered.piece.is_some());
}

#[test]
fn a_move_word_that_does_not_answer_is_an_error() {
    for (moves, words) in [
        ("drop left", "must be answered first"),
        ("drop choose:2", "is disabled"),
        ("drop choose:4", "has no card 4"),
        ("choose:1", "no question is open"),
        ("choose:0", "from 1 to 64"),
    ] {
        assert_mentions(&after_each_piece().error(moves), &[words]);
    }
}

#[test]
fn questions_wait_their_turn() {
    let table = asking("pack:on('start', function(game) ask(game, 'One') ask(game, 'Two') end)");
    let titles = ["", "choose:1"].map(|moves| table.play(moves).asking.unwrap().title);
    assert_eq!(titles, ["One", "Two"]);
    assert_eq!(table.play("choose:1").queue, [""; 0]);
    assert_eq!(shown(&table.play("choose:1 choose:3"), "Two"), "3");
}

#[test]
fn a_question_releases_the_keys_and_the_pointer() {
    let table = asking(
        "pack:on('turn', function(game) ask(game, 'Turned') end)
         pack:on('key', function(game, key) game:say(key.name .. tostring(key.down)) end)
         pack:on('pointer', function(game, at) game:say(at.phase .. tostring(at.x)) end)",
    );
    let said = table.queue("T").play("down*3 +left press:well:2:2 cw").said;
    assert_eq!(said, ["lefttrue", "press2", "leftfalse", "releasenil"]);
}

#[test]
fn a_question_cannot_be_asked_once_the_game_is_over() {
    let table = asking("pack:on('over', function(game) ask(game, 'Late') end)");
    assert_mentions(&table.error("drop*99"), &["game:ask", "over"]);
}

#[test]
fn an_answer_is_replayed_and_undone() {
    let mut recorder = after_each_piece().record();
    recorder.play("drop choose:3").unwrap();
    let after_one = recorder.game().report();
    recorder.play("drop choose:1").unwrap();
    let replay = Replay::decode(&recorder.replay().encode().unwrap()).unwrap();
    assert_eq!(replay.verify().unwrap().game().report(), recorder.game().report());

    recorder.undo().unwrap();
    assert_eq!(recorder.game().report(), after_one);
    recorder.play("drop choose:3").unwrap();
    assert_eq!(shown(&recorder.game().report(), "Piece 2"), "3");
}

#[test]
fn the_last_call_of_next_wins_and_nil_takes_it_back() {
    let table = on(
        "key",
        "game:next { label = 'First' }
         game:next(detail.down and { label = 'On', options = { forbidden = false } } or nil)",
    );
    let expected = json!({ "label": "On", "options": { "forbidden": "false" } });
    assert_eq!(json!(table.play("+left").next), expected);
    assert_eq!(table.play("+left -left").next, None);
}

#[test]
fn next_with_now_ends_the_game_once_the_listeners_have_run() {
    let table = variant(
        "pack:on('key', function(game) game:next { now = true } end)
         pack:on('key', function(game) game:add_score(5) end)",
    );
    let report = table.play("+left");
    assert_eq!((report.outcome.as_deref(), report.score), (Some("next"), 5));
}

#[test]
fn a_key_with_repeats_fires_by_the_players_handling() {
    let table = variant(
        "pack.keys = { { name = 'zap', repeats = true }, 'once' }
         pack:on('key', function(game, key) if key.repeated then game:say(game.ticks) end end)",
    );
    assert_eq!(table.play("+zap tick*15 -zap tick*30").said, ["10", "12", "14"]);
    assert_eq!(table.play("+once tick*30").said, [""; 0]);
    let both = table.changed("table.insert(pack.keys, { name = 'zip', repeats = true })");
    assert_eq!(both.play("+zap tick +zip tick*11 -zip tick*2").said, ["10", "11", "12", "14"]);
}

fn extending(with: &str) -> GameBuilder {
    script(&format!("return require('luamino').extend('modern', {with})"))
}

#[test]
fn extend_puts_mods_on_a_pack_and_may_fix_their_options() {
    let left = |table: GameBuilder| shown(&table.play(""), "Left");
    assert_eq!(left(extending("{ mods = { 'sprint' } }").set("goal", 7)), "7");
    let fixed = extending("{ mods = { 'sprint' }, options = { goal = 10 } }");
    assert_eq!(left(fixed.clone()), "10");
    assert_mentions(&fixed.set("flips", true).error(""), &["no script has an option `flips`"]);
}

#[test]
fn the_mods_of_an_extend_see_the_size_that_was_asked_for() {
    let wider = "return function(pack) pack.well.width = pack.well.width + 2 end";
    let table = extending("{ mods = { 'wider' } }").file("mods/wider.lua", wider).size(6, 9);
    assert_eq!(table.play("").board[0].len(), 8);
    assert_eq!(table.record().replay().verify().unwrap().game().report(), table.play(""));
}

#[test]
fn a_mistake_in_an_extend_is_named() {
    for (with, words) in [
        ("{ mod = { 'sprint' } }", "`mods`"),
        ("{ mods = { 'sprnt' } }", "`sprint`"),
        ("{ mods = 'sprint' }", "a list of mods"),
        ("{ mods = { 'sprint' }, options = { gaol = 1 } }", "`goal`"),
    ] {
        assert_mentions(&extending(with).error(""), &["mine.lua", words]);
    }
    let out_of_range = extending("{ mods = { 'sprint' }, options = { goal = -1 } }");
    assert_mentions(&out_of_range.error(""), &["from 1 to 1000", "`luamino.extend`"]);
}

#[test]
fn a_mod_that_needs_falling_pieces_does_not_fit_a_pack_with_none() {
    for name in ["dig", "zen", "big", "versus"] {
        assert!(!pack("pop").with_mod(name).fits(), "{name}");
    }
    assert!(pack("pop").with_mod("ultra").fits() && pack("swap").with_mod("versus").fits());
}

#[cfg(feature = "cli")]
mod commands {
    use super::*;
    use crate::common::Folder;

    #[test]
    fn run_takes_saved_values_and_reads_their_types() {
        let folder = Folder::with_variant("");
        let flags = ["n=3", "x=1.5", "on=true", "s=3 of 4"].map(|value| ["--saved", value]);
        let report = folder.json(&[&["run", "mine.lua"], flags.as_flattened()].concat());
        assert_eq!(report["saved"], json!({ "n": 3, "x": 1.5, "on": true, "s": "3 of 4" }));
        assert_mentions(&folder.failure(2, &["run", "mine.lua", "--saved", "n"]), &["KEY=VALUE"]);
    }

    #[test]
    fn sim_answers_questions_and_follows_the_game_that_starts_at_once() {
        let flags = ["sim", "puzzle", "--set", "puzzle=0", "--games", "2", "--nodes", "200"];
        let report = Folder::new().json(&flags);
        assert!(report["pieces"]["min"].as_f64() >= Some(1.0), "{report}");
        assert_eq!(report["outcomes"].get("next"), None);
    }

    #[test]
    fn solve_does_not_say_no_to_a_pack_that_asks() {
        let solve = ["solve", "mine.lua", "--size", "4x9", "--queue", "O O"];
        let asking_at = |event| {
            let ask = "game:ask({ title = 'Well?', cards = { {} } }, type)";
            Folder::with_variant(&format!("pack:on('{event}', function(game) {ask} end)"))
        };
        assert_mentions(&asking_at("start").failure(1, &solve), &["cannot answer", "Well?"]);
        assert_eq!(asking_at("lock").json(&solve)["solved"], json!(null));
    }

    #[test]
    fn games_that_give_way_for_ever_and_endless_questions_are_errors() {
        for (listener, words) in [
            ("game:next { now = true }", "16 games in a row"),
            ("local function ask() game:ask({ cards = { {} } }, ask) end ask()", "1000 questions"),
        ] {
            let folder =
                Folder::with_variant(&format!("pack:on('start', function(game) {listener} end)"));
            for command in ["sim", "check"] {
                let output = folder.run(&[command, "mine.lua"]);
                let text = [output.stdout, output.stderr].concat();
                assert_mentions(&String::from_utf8_lossy(&text), &[words]);
                assert_eq!(output.status.code(), Some(1));
            }
        }
    }
}
