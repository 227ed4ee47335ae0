use super::online::Terms;
use super::{Local, Pilot, Side};
use crate::{Catalog, Choice, Controls, Handling, Input, Key, Opening, Recorder, Replay};

/// Holding sends 3, a half turn sends 1, and a turn counter-clockwise ends the game as `done`.
const SPARRING: &str = r#"return function(pack)
  pack:on("key", function(game, event)
    if not event.down then return end
    if event.name == "hold" then game:send(3) end
    if event.name == "flip" then game:send(1) end
    if event.name == "ccw" then game:finish "done" end
  end)
end"#;

pub(super) fn sparring(first_to: u32) -> Terms {
    let (mut catalog, mut choice) = (Catalog::default(), Choice::new("modern"));
    catalog.add_file("mods/sparring.lua", SPARRING);
    choice.mods = vec!["versus".into(), "sparring".into()];
    Terms::of(&catalog.load(&choice).unwrap(), first_to)
}

fn round(seats: u32) -> Local<Pilot> {
    let terms = sparring(1);
    let side = |seat| {
        let handling = Handling { delay_ms: Some(80 + seat), ..Handling::default() };
        let opening = Opening { handling, ..Opening::default() };
        Pilot::idle(Recorder::start(terms.load(1).unwrap(), &opening).unwrap())
    };
    Local::new((0..seats).map(side).collect())
}

pub(super) fn received(side: &impl Side) -> Vec<u16> {
    let amount = |(_, input)| if let Input::Receive(amount) = input { Some(amount) } else { None };
    side.replay().inputs.into_iter().filter_map(amount).collect()
}

impl Local<Pilot> {
    /// Each of these seats taps its key, and then a tick passes.
    fn tap(&mut self, taps: &[(usize, Key)]) {
        for &(seat, key) in taps {
            self.sides[seat].input(Input::Press(key));
            self.sides[seat].input(Input::Release(key));
        }
        self.tick();
    }

    fn lose(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.sides[seat].input(Input::End { won: false }));
        self.tick();
    }

    fn received(&self) -> Vec<Vec<u16>> {
        self.sides.iter().map(received).collect()
    }

    fn outcomes(&self) -> Vec<Option<String>> {
        self.sides.iter().map(|side| side.game().report().outcome).collect()
    }
}

#[test]
fn an_attack_arrives_after_its_tick() {
    let mut round = round(2);
    round.tap(&[(0, Key::Hold)]);
    assert_eq!(round.received(), [vec![], vec![3]]);
    assert_eq!(round.sides[1].game().report().gauges["Incoming"].to_string(), "3");
}

#[test]
fn attacks_in_one_tick_cancel_whoever_sits_first() {
    let mut round = round(2);
    round.tap(&[(0, Key::Hold), (1, Key::Hold)]);
    round.tap(&[(0, Key::Hold), (1, Key::Flip)]);
    round.tap(&[(0, Key::Flip), (1, Key::Hold)]);
    assert_eq!(round.received(), [[2], [2]]);
}

#[test]
fn attacks_go_to_the_living_opponents_in_turn() {
    let mut round = round(4);
    round.lose(&[3]);
    for key in [Key::Hold, Key::Flip, Key::Flip, Key::Hold] {
        round.tap(&[(1, key)]);
    }
    assert_eq!(round.received(), [vec![1, 3], vec![], vec![3, 1], vec![]]);
}

#[test]
fn the_last_one_standing_wins_by_an_input() {
    let mut round = round(3);
    round.lose(&[0]);
    assert_eq!(round.winner(), None);
    round.lose(&[2]);
    assert_eq!(round.winner(), Some(1));
    assert_eq!(round.outcomes(), ["lost", "won", "lost"].map(|it| Some(it.to_owned())));
    assert_eq!(round.sides[1].replay().inputs.last(), Some(&(2, Input::End { won: true })));
}

#[test]
fn of_those_who_lose_on_one_tick_the_later_seat_loses() {
    let mut round = round(3);
    round.lose(&[0]);
    round.lose(&[2, 1]);
    assert_eq!(round.winner(), Some(1));
}

#[test]
fn the_first_to_reach_the_packs_goal_wins_and_on_one_tick_the_higher_score() {
    let mut race = round(2);
    race.tap(&[(1, Key::Ccw)]);
    assert_eq!(race.outcomes(), ["lost", "done"].map(|it| Some(it.to_owned())));

    let mut timed = round(2);
    timed.tap(&[(1, Key::Drop)]);
    timed.tap(&[(0, Key::Ccw), (1, Key::Ccw)]);
    assert_eq!(timed.winner(), Some(1));
}

#[test]
fn a_replay_has_every_well_and_each_verifies_alone() {
    let mut round = round(3);
    round.tap(&[(0, Key::Hold), (2, Key::Drop)]);
    (0..300).for_each(|_| round.tap(&[(1, Key::Left)]));
    round.lose(&[0, 1]);
    let whole = round.replay(&["Ann", "Bo", "Cy"].map(String::from));
    let read = Replay::decode(&whole.encode().unwrap()).unwrap();
    assert!(read == whole);
    assert_eq!(read.lineup.as_ref().unwrap().winner, Some(2));

    for (well, side) in read.into_wells().into_iter().zip(&round.sides) {
        let alone = Replay::decode(&well.encode().unwrap()).unwrap();
        assert_eq!(alone.verify().unwrap().game().report(), side.game().report());
    }
}

#[test]
fn a_match_does_not_verify_if_an_opponents_well_does_not() {
    let mut round = round(2);
    round.tap(&[(1, Key::Drop)]);
    let mut wells = Vec::from_iter(round.sides.iter().map(Pilot::replay));
    wells[1].inputs.clear();
    let error = Replay::of_match(wells, &["A", "B"].map(String::from), 0, None).verify().err();
    assert!(error.unwrap().to_string().contains("does not match its recording"));
}
