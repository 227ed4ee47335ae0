//! The thinker, and steering to its placements.

use std::task::Poll;

use super::*;
use crate::Recorder;
use crate::game::{Controls, Game, Goal, Input, LastMove, Step};
use crate::grid::{Cell, Picture};
use crate::script::{Catalog, Choice, Pack};

/// A slot for a T that clears two rows.
const SLOT: &str = "
    ##........
    #...######
    ##.#######";

/// Loads `pack`, with `changes` as the body of a last mod.
fn load(pack: &str, mods: &[&str], changes: &str) -> Pack {
    let mut catalog = Catalog::default();
    catalog.add_file("mods/changes.lua", format!("return function(pack) {changes} end"));
    let mods = mods.iter().chain(&["changes"]).map(|&name| name.to_owned()).collect();
    catalog.load(&Choice { mods, ..Choice::new(pack) }).unwrap()
}

fn config(pack: &str, mods: &[&str], changes: &str, goal: Goal) -> ThinkerConfig {
    ThinkerConfig::for_pack(&load(pack, mods, changes), Some(goal), Effort(2000))
}

fn opening(mut config: ThinkerConfig, board: &str, queue: &str) -> ThinkerConfig {
    config.spec.opening.board = board.to_owned();
    config.spec.opening.queue = queue.split(' ').map(str::to_owned).collect();
    config
}

fn start(config: &ThinkerConfig) -> Game {
    config.start_game().unwrap()
}

fn play(config: &ThinkerConfig, tempo: Tempo, pieces: u64) -> Game {
    let mut game = start(config);
    let mut bot = Bot::with_adviser(tempo, Box::new(Thinker::new(config).unwrap()));
    while !game.is_over() && game.state().locks < pieces {
        bot.play_step(&mut game);
    }
    game
}

fn answer(config: &ThinkerConfig) -> Placement {
    Thinker::new(config).unwrap().best_placement().unwrap()
}

fn at_the_slot() -> ThinkerConfig {
    opening(config("modern", &["versus"], "pack.hold = false", Goal::Attack), SLOT, "T O O I J L")
}

#[test]
fn a_config_and_an_answer_can_cross_threads() {
    let config = at_the_slot();
    let here = answer(&config);
    assert_eq!(std::thread::spawn(move || answer(&config)).join().unwrap(), here);
}

#[test]
fn a_spin_ends_in_its_turn_at_any_tempo_and_speed() {
    for level in [1, 20] {
        for tempo in [Tempo::Instant, Tempo::Watchable, Tempo::Every(2)] {
            let mut config = at_the_slot();
            config.spec.choice.setup.level = Some(level);
            let game = play(&config, tempo, 1);
            assert!(matches!(game.state().lock.last_move, LastMove::Turn { .. }), "{tempo:?}");
            assert_eq!(game.state().notes.sent, 4, "{tempo:?} at level {level}");
        }
    }
}

/// The mod would expose a bot that peeks: each piece dealt beyond the previews, and each roll of
/// the dice, scores according to the column that the last piece went to.
#[test]
fn what_cannot_be_seen_does_not_change_the_move() {
    for (pack, seen, unseen) in
        [("modern", "T L J S Z O", ["I", "O", "T"]), ("blobs", "rg gb rr", ["rb", "yy", "gg"])]
    {
        let answers = [0, 1, 2].map(|variant| {
            let changes = format!(
                "local column = 0
                 pack:on('lock', function(game, lock)
                   column = lock.x
                   if game:random(6) == column then game:add_score(5000) end
                 end)
                 function pack.next_piece(game)
                   if column == {variant} + 1 then game:add_score(100000) end
                   return '{}'
                 end",
                unseen[variant]
            );
            let queue = format!("{seen} {}", unseen[variant]);
            let mut config = opening(config(pack, &[], &changes, Goal::Score), "", &queue);
            (config.spec.choice.setup.seed, config.effort) = (variant as u64, Effort(20_000));
            answer(&config)
        });
        assert_eq!(answers, [answers[0]; 3], "{pack}");
    }
}

#[test]
fn it_saves_a_chain_until_it_is_attacked() {
    let stairs = "
        .gby..
        .rgby.
        .rgby.
        .rgby.";
    let lines_cleared = |moves: &str| {
        let config = opening(config("blobs", &["versus"], "", Goal::Attack), stairs, "ry bg gy");
        let mut game =
            Recorder::start(load("blobs", &["versus"], ""), &config.spec.opening).unwrap();
        game.play(moves).unwrap();
        let mut thinker = Thinker::new(&config).unwrap();
        game.replay().into_steps().for_each(|step| thinker.feed(step));
        let mut bot = Bot::with_adviser(Tempo::Instant, Box::new(thinker));
        while game.game().state().locks < 1 || game.game().state().steerable().is_none() {
            bot.play_step(&mut game);
        }
        game.game().state().lines
    };
    assert_eq!(lines_cleared("tick"), 0);
    assert_eq!(lines_cleared("receive:30 tick*120"), 4);
}

#[test]
fn slices_give_the_same_answer_while_the_game_goes_on() {
    for pack in ["modern", "gems"] {
        let config = ThinkerConfig { effort: Effort(8000), ..config(pack, &[], "", Goal::Score) };
        let (mut sliced, mut whole) =
            (Thinker::new(&config).unwrap(), Thinker::new(&config).unwrap());
        let (expected, mut slices) = (whole.best_placement(), 0);
        let thought = loop {
            match sliced.think(100) {
                Poll::Pending => slices += 1,
                finished => break finished,
            }
            [&mut sliced, &mut whole].into_iter().for_each(|thinker| thinker.feed(Step::Tick));
        };
        assert!(slices > 1 && thought == Poll::Ready(expected), "{pack}");

        let drop = Step::Input(Input::Act(crate::Key::Drop));
        assert_eq!(sliced.think(1), Poll::Pending);
        [&mut sliced, &mut whole].into_iter().for_each(|thinker| thinker.feed(drop.clone()));
        sliced.cancel();
        assert_eq!(sliced.best_placement(), whole.best_placement(), "{pack}");
    }
}

#[test]
fn a_position_can_be_given() {
    let config = config("modern", &["versus"], "", Goal::Attack);
    let game = start(&config);
    let piece = |name| game.rules().piece_named(name).unwrap();
    let mut well = game.rules().empty_well();
    Picture::new(SLOT).blocks().for_each(|(cell, _)| well.set(cell, true));
    let (pieces, hold) = (vec![piece("O")], Some(piece("T")));
    let mut thinker = Thinker::new(&config).unwrap();
    thinker.set_position(&GivenPosition { well, pieces, hold, combo: 0, back_to_back: true });

    let answer = thinker.best_placement().unwrap();
    assert!(answer.hold && matches!(answer.finish, Finish::Turn { .. }));
    assert_eq!(game.state().geometry(piece("T")).place(answer.pose), Cell { x: 1, y: 0 });
}

#[test]
fn it_learns_what_scores_from_the_pack() {
    for paid in [1, 2, 3] {
        let changes = format!(
            "pack.bot = nil function pack.score(lock) return lock.lines == {paid} and 1 or 0 end"
        );
        let game = play(&config("modern", &[], &changes, Goal::Score), Tempo::Every(0), 80);
        let (in_paid_clears, all) = (paid * game.state().score, game.state().lines);
        assert!(all > 15 && 2 * in_paid_clears > all, "{in_paid_clears} of {all}, for {paid}");
    }
}

#[test]
fn it_avoids_a_loss_that_only_the_shadow_shows() {
    let trap = "pack:on('lock', function(game, lock)
                  if lock.lines > 0 then game:finish 'lost' end
                end)";
    let board = "###....###";
    let [bold, wary] = ["", trap].map(|changes| {
        let config = config("modern", &[], &format!("pack.hold = false {changes}"), Goal::Win);
        play(&opening(config, board, "I O O"), Tempo::Every(0), 1).state().lines
    });
    assert_eq!((bold, wary), (1, 0));
}

#[test]
fn it_does_without_a_hold_that_a_script_refuses() {
    let changes = "function pack.action(name) if name == 'hold' then return false end end";
    let config = opening(config("modern", &[], changes, Goal::Win), "###....###", "S I");
    assert!(!answer(&config).hold);
}

#[test]
fn survival_where_rows_clear_is_left_to_the_planner() {
    let uses_planner =
        |pack, mods| Thinker::new(&config(pack, mods, "", Goal::Survive)).unwrap().uses_planner();
    assert!(
        uses_planner("retro", &[])
            && uses_planner("modern", &["openers"])
            && !uses_planner("gems", &[])
    );
}

#[test]
fn it_tells_facings_of_one_shape_apart_by_their_colours() {
    let config = opening(config("gems", &[], "", Goal::Survive), "gg....", "rbg yrp");
    let config = ThinkerConfig { effort: Effort::default(), ..config };
    assert!(play(&config, Tempo::Every(0), 2).state().lines > 0);
}

#[test]
fn a_placement_that_keys_cannot_make_is_unreachable() {
    let config = at_the_slot();
    let (game, spin) = (start(&config), answer(&config));
    assert!(spin.is_reachable(game.state()));
    let in_the_air = Placement { pose: spin.pose.moved(0, 5), ..spin };
    for wrong in [in_the_air, Placement { hold: true, ..spin }, Placement { piece: 0, ..spin }] {
        assert!(!wrong.is_reachable(game.state()), "{wrong:?}");
    }
}

#[test]
fn a_script_that_fails_only_in_lookahead_stops_nothing() {
    let changes = "pack:on('lock', function(_, lock) assert(lock.lines < 2) end)";
    let game = play(&config("modern", &[], changes, Goal::Score), Tempo::Every(0), 12);
    assert!(game.fault().is_none() && game.state().locks == 12);
}

#[test]
fn its_work_is_bounded_in_the_largest_well() {
    for pack in ["modern", "gems"] {
        let mut config = config(pack, &[], "", Goal::Score);
        config.spec.choice.setup.size = Some((64, 100));
        let mark = crate::work::WorkMark::now();
        assert_eq!(play(&config, Tempo::Every(0), 3).game().state().locks, 3);
        assert!(mark.work_since() < 2 * crate::work::BILLION, "{pack}");
    }
}

#[test]
fn a_pack_names_its_goal_or_has_that_of_its_rank() {
    for (changes, goal) in [
        ("", Goal::Score),
        ("pack.rank = 'lines'", Goal::Survive),
        ("pack.rank = 'time'", Goal::Win),
        ("pack.rank = { 'won', 'score' }", Goal::Win),
        ("pack.bot = { goal = 'attack' }", Goal::Attack),
    ] {
        let game = start(&config("classic", &[], changes, Goal::Survive));
        assert_eq!(game.rules().own_goal(), goal, "{changes}");
    }
}
