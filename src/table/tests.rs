use super::{Driver, Observer, Seat, SeatPlan, Table, TableMoves};
use crate::game::Step;
use crate::replay::Moment;
use crate::versus::{MatchRules, PlayerStats, with_versus_mod};
use crate::work::Budget;
use crate::{
    Bot, Catalog, Choice, Controls, Game, Handling, Input, Key, Opening, Recorder, Replay, Tempo,
};

/// Holding sends 3, and a half turn sends 1. A turn clockwise wins the game, and one the other way
/// ends it as `done`.
const SPARRING: &str = r#"return function(pack)
  pack:on("key", function(game, event)
    if not event.down then return end
    if event.name == "hold" then game:send(3) end
    if event.name == "flip" then game:send(1) end
    if event.name == "cw" then game:finish "won" end
    if event.name == "ccw" then game:finish "done" end
  end)
end"#;

fn rules_with(mod_text: &str) -> MatchRules {
    let (mut catalog, mut choice) = (Catalog::default(), Choice::new("modern"));
    catalog.add_file("mods/sparring.lua", SPARRING);
    let text = format!("return function(pack) {mod_text} end");
    catalog.add_file("mods/rules.lua", text);
    choice.mods = vec!["versus".into(), "sparring".into(), "rules".into()];
    MatchRules::new(&catalog.load(&choice).unwrap())
}

pub(crate) fn sparring() -> MatchRules {
    rules_with("")
}

fn table_of(rules: &MatchRules, teams: &[u8]) -> crate::Result<Table> {
    let mut plans = SeatPlan::numbered(None, teams, 1)?;
    for (seat, plan) in (0..).zip(&mut plans) {
        plan.handling = Handling { delay_ms: Some(80 + seat), ..Handling::default() };
    }
    Table::start(rules.load(1)?, &Opening::default(), &plans, |_, pack, opening| {
        Ok(Driver::Keys(Recorder::start(pack, opening)?.into()))
    })
}

fn table(seats: u8) -> Table {
    table_of(&sparring(), &Vec::from_iter(1..=seats)).unwrap()
}

/// Plays move words at a table with these teams, under a mod of which `mod_text` is the body.
fn played(mod_text: &str, teams: &[u8], moves: &str) -> crate::Result<Table> {
    let mut table = table_of(&rules_with(mod_text), teams)?;
    TableMoves::parse(moves, &table)?.play(&mut table, Budget::of_billions(1)).map(|()| table)
}

/// The amounts of the attacks that a seat has received.
pub(crate) fn received(seat: &Seat) -> Vec<u16> {
    amounts_in(&seat.replay().unwrap())
}

pub(crate) fn amounts_in(replay: &Replay) -> Vec<u16> {
    let amount = |(_, step): &(u32, Step)| match step {
        Step::Message(message) => Some(message.amount),
        _ => None,
    };
    replay.inputs.iter().filter_map(amount).collect()
}

impl Table {
    /// Each of these seats taps its key, and then a tick passes.
    fn tap(&mut self, taps: &[(usize, Key)]) {
        for &(seat, key) in taps {
            self.play_at(seat, &Step::Input(Input::Press(key)));
            self.play_at(seat, &Step::Input(Input::Release(key)));
        }
        self.tick();
    }

    fn lose(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.play_at(seat, &Step::Input(Input::End { won: false })));
        self.tick();
    }

    fn received(&self) -> Vec<Vec<u16>> {
        self.seats.iter().map(received).collect()
    }

    fn outcomes(&self) -> Vec<Option<String>> {
        self.seats.iter().map(|seat| seat.game().report().outcome).collect()
    }
}

#[test]
fn an_attack_arrives_after_its_tick() {
    let mut table = table(2);
    table.tap(&[(0, Key::Hold)]);
    assert_eq!(table.received(), [vec![], vec![3]]);
    assert_eq!(table.seats[1].game().report().gauges["Incoming"].to_string(), "3");
}

#[test]
fn attacks_in_one_tick_cancel_whoever_sits_first() {
    let mut table = table(2);
    table.tap(&[(0, Key::Hold), (1, Key::Hold)]);
    table.tap(&[(0, Key::Hold), (1, Key::Flip)]);
    table.tap(&[(0, Key::Flip), (1, Key::Hold)]);
    assert_eq!(table.received(), [[2], [2]]);
}

#[test]
fn attacks_go_to_the_living_opponents_in_turn() {
    let mut table = table(4);
    table.lose(&[3]);
    for key in [Key::Hold, Key::Flip, Key::Flip, Key::Hold] {
        table.tap(&[(1, key)]);
    }
    assert_eq!(table.received(), [vec![1, 3], vec![], vec![3, 1], vec![]]);
}

#[test]
fn the_last_one_standing_wins_by_an_input() {
    let mut table = table(3);
    table.lose(&[0]);
    assert_eq!(table.winners(), None);
    table.lose(&[2]);
    assert_eq!(table.winners(), Some(&[1][..]));
    assert_eq!(table.outcomes(), ["lost", "won", "lost"].map(|it| Some(it.to_owned())));
    assert_eq!(
        table.seats[1].replay().unwrap().inputs.last(),
        Some(&(2, Step::Input(Input::End { won: true })))
    );
}

#[test]
fn the_first_to_win_takes_the_round_whatever_the_scores() {
    let mut table = table(3);
    table.tap(&[(0, Key::Drop)]);
    table.tap(&[(1, Key::Cw)]);
    assert_eq!(table.winners(), Some(&[1][..]));
    assert_eq!(table.outcomes(), ["lost", "won", "lost"].map(|it| Some(it.to_owned())));
}

#[test]
fn no_other_outcome_is_a_win() {
    let mut table = table(2);
    table.tap(&[(1, Key::Drop), (1, Key::Ccw)]);
    assert_eq!(table.winners(), Some(&[0][..]));
    assert_eq!(table.outcomes(), ["won", "done"].map(|it| Some(it.to_owned())));
}

#[test]
fn on_one_tick_the_higher_score_takes_it_and_equal_scores_draw() {
    for ending in [Key::Cw, Key::Ccw] {
        for scorers in [&[][..], &[0], &[2], &[0, 2]] {
            let mut table = table(3);
            table.tap(&Vec::from_iter(scorers.iter().map(|&seat| (seat, Key::Drop))));
            table.tap(&[(0, ending), (1, ending), (2, ending)]);
            let expected = if scorers.len() == 1 { scorers } else { &[] };
            assert_eq!(table.winners().unwrap(), expected, "{ending:?} after {scorers:?}");
        }
    }
}

#[test]
fn a_win_beats_a_higher_score_that_ends_otherwise_on_its_tick() {
    let mut table = table(2);
    table.tap(&[(0, Key::Drop), (0, Key::Ccw), (1, Key::Cw)]);
    assert_eq!(table.winners(), Some(&[1][..]));
}

#[test]
fn a_well_that_is_still_in_play_loses_a_drawn_round() {
    let mut table = table(3);
    table.tap(&[(0, Key::Cw), (1, Key::Cw)]);
    assert_eq!((table.winners(), table.outcomes()[2].as_deref()), (Some(&[][..]), Some("lost")));
    let read = Replay::decode(&table.replay().unwrap().encode().unwrap());
    assert_eq!(read.unwrap().match_info.unwrap().winners(), Some(&[][..]));
}

#[test]
fn attack_per_minute_counts_what_was_spent_on_cancelling() {
    let (board, queue) = (format!("#.........\n{}", "#########.\n".repeat(4)), vec!["I".into()]);
    let opening = Opening { board, queue, ..Opening::default() };
    let pack = Catalog::default().load(&with_versus_mod(Choice::new("modern"))).unwrap();
    let mut game = pack.start(&opening).unwrap();
    game.play("receive:3 cw right*9 drop tick*120").unwrap();
    let stats = PlayerStats::of_game(&game);
    assert_eq!((stats.sent, stats.attack_per_minute()), (1, 120.0));
}

#[test]
fn a_replay_has_every_well_and_each_verifies_alone() {
    let mut table = table(3);
    table.tap(&[(0, Key::Hold), (2, Key::Drop)]);
    (0..300).for_each(|_| table.tap(&[(1, Key::Left)]));
    table.lose(&[0, 1]);
    let whole = table.replay().unwrap();
    let read = Replay::decode(&whole.encode().unwrap()).unwrap();
    assert!(read == whole);
    assert_eq!(read.match_info.as_ref().unwrap().winners(), Some(&[2][..]));

    for (well, seat) in read.into_wells().into_iter().zip(&table.seats) {
        let alone = Replay::decode(&well.encode().unwrap()).unwrap();
        assert_eq!(alone.verify().unwrap().game().report(), seat.game().report());
    }
}

#[test]
fn a_match_does_not_verify_if_an_opponents_well_does_not() {
    let mut table = table(2);
    table.tap(&[(1, Key::Drop)]);
    let mut wells = Vec::from_iter(table.seats.iter().flat_map(Seat::replay));
    wells[1].inputs.clear();
    let error =
        Replay::of_match(wells, &["A", "B"].map(String::from), 0, &table.round).verify().err();
    assert!(error.unwrap().to_string().contains("does not match its recording"));
}

#[test]
fn eight_seats_of_keys_and_bots_play_to_one_winner_and_are_watched_to_the_same() {
    let driver = |seat, pack, opening: &Opening| {
        let game = Recorder::start(pack, opening)?;
        Ok(match seat {
            5 => Driver::bot(game, Bot::new(Tempo::Every(9))),
            _ => Driver::Keys(game.into()),
        })
    };
    let (pack, plans) = (sparring().load(1).unwrap(), SeatPlan::numbered(Some(8), &[], 1).unwrap());
    let mut played: Table = Table::start(pack, &Opening::default(), &plans, driver).unwrap();
    while !played.is_over() {
        played.tap(&[0, 1, 2, 3, 4, 6, 7].map(|seat| (seat, Key::Drop)));
    }
    assert_eq!(played.winners(), Some(&[5][..]));

    let mut watched: Table = Table::of_replay(played.replay().unwrap()).unwrap();
    while !watched.is_over() {
        assert_eq!(watched.winners(), None);
        watched.tick();
    }
    let reports = |table: &Table| Vec::from_iter(table.seats.iter().map(|it| it.game().report()));
    assert_eq!((watched.winners(), reports(&watched)), (played.winners(), reports(&played)));
    assert!(watched.mismatch().is_none() && watched.replay() == played.replay());
}

#[test]
fn a_solo_game_is_no_round_and_sends_itself_nothing() {
    let game = Recorder::start(sparring().load(1).unwrap(), &Opening::default()).unwrap();
    let mut table: Table = Table::solo(Driver::Keys(game.into()));
    table.tap(&[(0, Key::Hold)]);
    table.tap(&[(0, Key::Cw)]);
    assert_eq!((table.is_over(), table.received()), (true, vec![vec![]]));
    assert_eq!(table.replay().unwrap().match_info, None);
}

#[test]
fn a_match_does_not_verify_with_a_message_or_winners_that_its_wells_do_not_give() {
    let relay = r#"pack:on("hold", function(game) game:send { to = 2, gift = "x" } end)"#;
    let table = played(relay, &[1, 2], "+hold tick +cw seat:2 tick").unwrap();
    let honest = table.replay().unwrap();
    assert!(honest.clone().verify().is_ok() && table.winners() == Some(&[0]));

    let mut wells = honest.clone().into_wells();
    let forged = wells[1].inputs.iter_mut().find_map(|(_, step)| match step {
        Step::Message(message) if !message.fields.is_empty() => Some(message),
        _ => None,
    });
    std::sync::Arc::make_mut(forged.unwrap()).fields.clear();
    assert!(wells[1].clone().verify().is_ok());
    let error = Replay::of_match(wells, &table.names, 0, &table.round).verify().err().unwrap();
    assert!(error.to_string().contains("message"), "{error}");

    let mut boast = honest;
    boast.match_info.as_mut().unwrap().verdict.as_mut().unwrap().winners = vec![0, 1];
    let error = boast.verify().err().unwrap();
    assert!(error.to_string().contains("winners"), "{error}");
}

#[test]
fn a_message_with_a_seat_or_no_amount_neither_cancels_nor_is_cancelled() {
    let aimed =
        r#"pack:on("hold", function(game) game:send { to = 3 - game.seat, amount = 5 } end)"#;
    let mut table = table_of(&rules_with(aimed), &[1, 2]).unwrap();
    table.tap(&[(0, Key::Hold), (1, Key::Flip)]);
    assert_eq!(table.received(), [vec![], vec![2, 5]]);
}

#[test]
fn plain_numbers_of_one_step_are_one_message_and_tables_stay_apart() {
    let sends = r#"pack:on("hold", function(game)
      game:send(1) game:send { amount = 7 } game:send(0) game:send(2) game:send { to = 9, amount = 8 }
    end)"#;
    assert_eq!(played(sends, &[1, 2], "hold").unwrap().received(), [vec![], vec![3, 7]]);
}

#[test]
fn the_matchs_functions_share_no_local_with_a_well_and_see_an_options_default() {
    let rules = r#"local n = require("luamino").option("n", { default = 1, min = 0, max = 9, each_seat = true })
      pack:on("start", function() n = 50 end)
      function pack.match.route(message, match)
        n = n + 1
        match:send(message.from, { amount = n })
        return {}
      end"#;
    for teams in [&[1][..], &[1, 2]] {
        let table = played(rules, teams, "+flip -flip +flip").unwrap();
        assert_eq!(received(&table.seats[0]), [2, 3]);
        assert!(table.replay().unwrap().verify().is_ok());
    }
}

#[test]
fn an_undo_takes_the_matchs_own_state_back_too() {
    let rules =
        "local n = 0 function pack.match.route(_, match) n = n + 1 match:send(1, n) return {} end";
    let mut table = played(rules, &[1], "+flip -flip drop tick +flip -flip drop tick").unwrap();
    table.seats[0].driver.recorder_mut().unwrap().undo().unwrap();
    table.catch_up().unwrap();
    table.tap(&[(0, Key::Flip)]);
    assert_eq!(received(&table.seats[0]), [1, 2]);
    assert!(table.replay().unwrap().verify().is_ok());
}

#[test]
fn a_judge_is_asked_again_once_every_living_well_has_passed_an_ending() {
    let rules = r#"function pack.match.judge(match)
      local first, second = match.wells[1], match.wells[2]
      if first.outcome and second.ticks > first.ticks then return { 1, 3 } end
    end"#;
    assert_eq!(played(rules, &[1, 2, 3], "+ccw").unwrap().winners(), None);
    let table = played(rules, &[1, 2, 3], "+ccw seat:2 tick").unwrap();
    assert_eq!(table.winners(), Some(&[0, 2][..]));
    assert_eq!(table.outcomes(), ["done", "lost", "won"].map(|it| Some(it.to_owned())));
}

#[test]
fn an_error_in_the_matchs_functions_ends_the_round_with_no_winners() {
    for (rules, cause) in [
        ("function pack.match.route() error 'oops' end", "oops"),
        ("function pack.match.route() return 'Bo' end", "a seat's number"),
        ("function pack.match.route() return { 0 } end", "a seat's number"),
        ("function pack.match.judge() return { 3 } end", "from 1 to 2"),
        ("function pack.match.judge() return true end", "a list"),
        ("function pack.match.judge() while true do end end", "instructions"),
        (
            "function pack.match.judge(m) while true do pcall(m.send, m, 1, 1) end end",
            "1000 messages",
        ),
        ("function pack.match.route(_, m) m.send(1, 1) end", "with a colon"),
        ("function pack.match.route(_, m) m:send(1, { f = {} }) end", "a boolean, a finite"),
    ] {
        let mut table = table_of(&rules_with(rules), &[1, 2]).unwrap();
        table.tap(&[(0, Key::Flip)]);
        let error = table.check().unwrap_err().to_string();
        assert!(error.contains(cause), "{rules}: {error}");
        assert_eq!(table.winners(), Some(&[][..]), "{rules}");
    }
}

#[test]
fn a_message_past_a_limit_is_an_error_that_names_it() {
    for (sent, cause) in [
        ("game:send { amount = -1 }", "from 0 to 1000"),
        ("game:send { amount = 0/0 }", "from 0 to 1000"),
        ("game:send { to = 1.5 }", "a seat's number"),
        ("game:send { x = 1/0 }", "a finite number"),
        ("game:send { x = ('x'):rep(101) }", "100 bytes"),
        ("local m = {} for i = 1, 17 do m['f' .. i] = i end game:send(m)", "16 fields"),
        ("game:aim(9)", "from 1 to 8"),
        ("while true do pcall(game.send, game, {}) end", "1000 messages"),
    ] {
        let rules = format!("pack:on('hold', function(game) {sent} end)");
        let error = played(&rules, &[1, 2], "hold").err().unwrap().to_string();
        assert!(error.contains(cause), "{sent}: {error}");
    }
    let echo = "pack:on('receive', function(game, got) game:send { to = got.from } end)";
    let error = played(echo, &[1, 2], "+flip").err().unwrap().to_string();
    assert!(error.contains("1000 messages with no tick between"), "{error}");
}

#[test]
fn a_pack_sets_the_teams_and_brings_its_own_opponents() {
    let teams_under = |rules| played(rules, &[1, 2, 3, 4], "").unwrap().teams();
    assert_eq!(teams_under("pack.match.teams = { 1, 2, 1, 2 }"), [[0, 2], [1, 3]]);
    let one_against_all =
        "function pack.match.teams(n) return { 1, table.unpack({ 2, 2, 2 }, 1, n - 1) } end";
    assert_eq!(teams_under(one_against_all), [vec![0], vec![1, 2, 3]]);

    let rules = rules_with(
        r#"local gift = require("luamino").option("gift", { default = 1, min = 0, max = 9, each_seat = true })
        pack:on("start", function(game) game:add_score(gift) end)
        pack.match.bots = { { level = 1, name = "Moss", options = { gift = 7 } } }"#,
    );
    let by_keys = |pack: crate::Pack, it: &Opening| Ok(Driver::Keys(pack.start(it)?.into()));
    let table: Table =
        Table::against_packs_bots(rules.load(1).unwrap(), &Opening::default(), by_keys).unwrap();
    let scores = Vec::from_iter(table.seats.iter().map(|seat| seat.state().score));
    assert_eq!((table.names[1].as_str(), table.people(), scores), ("Moss", vec![0], vec![1, 7]));
}

struct StepLog(Vec<Step>);

impl Observer for StepLog {
    fn new(_: &Game) -> Self {
        Self(Vec::new())
    }

    fn count_step(&mut self, step: &Step, _: &Game) {
        self.0.push(step.clone());
    }
}

#[test]
fn each_step_of_a_recording_is_counted_once_however_it_is_sought_through() {
    let game = Recorder::start(sparring().load(1).unwrap(), &Opening::default()).unwrap();
    let mut played = Table::<StepLog>::solo(Driver::Keys(game.into()));
    played.play(&"tick*900 left drop ".repeat(6)).unwrap();

    let mut watched = Table::<StepLog>::of_replay(played.replay().unwrap()).unwrap();
    for moment in [Moment::Tick(2000), Moment::Piece(1), Moment::Tick(4000), Moment::Tick(0)] {
        watched.seek(moment);
        (0..50).for_each(|_| watched.tick());
    }
    watched.seek(Moment::Tick(u64::MAX));
    assert!(watched.is_over() && watched.seats[0].observer.0 == played.seats[0].observer.0);
}
