use super::{Driver, Observer, Seat, Table};
use crate::game::Step;
use crate::replay::Moment;
use crate::versus::online::MatchRules;
use crate::versus::{PlayerStats, with_versus_mod};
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

pub(crate) fn sparring(first_to: u32) -> MatchRules {
    let (mut catalog, mut choice) = (Catalog::default(), Choice::new("modern"));
    catalog.add_file("mods/sparring.lua", SPARRING);
    choice.mods = vec!["versus".into(), "sparring".into()];
    MatchRules::new(&catalog.load(&choice).unwrap(), first_to)
}

fn table(seats: u32) -> Table {
    let rules = sparring(1);
    let seat = |seat| {
        let handling = Handling { delay_ms: Some(80 + seat), ..Handling::default() };
        let opening = Opening { handling, ..Opening::default() }.at_table_of(seats as usize);
        Driver::Keys(Recorder::start(rules.load(1).unwrap(), &opening).unwrap().into())
    };
    Table::new(
        (0..seats).map(seat).collect(),
        (0..seats).map(|seat| format!("P{seat}")).collect(),
        Some(0),
    )
}

pub(crate) fn received(seat: &Seat) -> Vec<u16> {
    let amount = |(_, input)| if let Input::Receive(amount) = input { Some(amount) } else { None };
    seat.replay().unwrap().inputs.into_iter().filter_map(amount).collect()
}

impl Table {
    /// Each of these seats taps its key, and then a tick passes.
    fn tap(&mut self, taps: &[(usize, Key)]) {
        for &(seat, key) in taps {
            self.seats[seat].input(Input::Press(key));
            self.seats[seat].input(Input::Release(key));
        }
        self.tick();
    }

    fn lose(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.seats[seat].input(Input::End { won: false }));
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
        Some(&(2, Input::End { won: true }))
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
    assert_eq!(read.unwrap().match_info.unwrap().winners, Some(vec![]));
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
    assert_eq!(read.match_info.as_ref().unwrap().winners, Some(vec![2]));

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
    let error = Replay::of_match(wells, &["A", "B"].map(String::from), 0, None).verify().err();
    assert!(error.unwrap().to_string().contains("does not match its recording"));
}

#[test]
fn eight_seats_of_keys_and_bots_play_to_one_winner_and_are_watched_to_the_same() {
    let rules = sparring(1);
    let driver = |seat| {
        let game = Recorder::start(rules.load(1).unwrap(), &Opening::default()).unwrap();
        if seat == 5 {
            Driver::bot(game, Bot::new(Tempo::Every(9)))
        } else {
            Driver::Keys(game.into())
        }
    };
    let mut played: Table = Table::new((0..8).map(driver).collect(), vec!["P".into(); 8], Some(0));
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
    let game = Recorder::start(sparring(1).load(1).unwrap(), &Opening::default()).unwrap();
    let mut table: Table = Table::solo(Driver::Keys(game.into()));
    table.tap(&[(0, Key::Hold)]);
    table.tap(&[(0, Key::Cw)]);
    assert_eq!((table.is_over(), table.winners(), table.received()), (true, None, vec![vec![]]));
    assert_eq!(table.replay().unwrap().match_info, None);
}

struct StepLog(Vec<Step>);

impl Observer for StepLog {
    fn new(_: &Game) -> Self {
        Self(Vec::new())
    }

    fn count_step(&mut self, step: Step, _: &Game) {
        self.0.push(step);
    }
}

#[test]
fn each_step_of_a_recording_is_counted_once_however_it_is_sought_through() {
    let game = Recorder::start(sparring(1).load(1).unwrap(), &Opening::default()).unwrap();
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
