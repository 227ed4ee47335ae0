//! The table at which every game is played: one to eight seats on the same rules, which tick
//! together. A solo game is a table of one.
//!
//! The table has no clock. The app ticks it in real time, and the commands as fast as they can.

mod moves;
mod recording;
mod seat;
mod seating;
#[cfg(all(test, feature = "app"))]
pub(crate) mod tests;

pub(crate) use self::moves::TableMoves;
pub(crate) use self::recording::Recording;
pub(crate) use self::seat::{Driver, Observer, Seat};
pub(crate) use self::seating::{HandlingFields, Player, SeatPlan, fill_teams};
use crate::game::{Controls, Game, Input, Step};
use crate::replay::{Moment, Replay, Rerun};
use crate::round::{Games, Round, Verdict};
use crate::{Error, Result};

/// `O` is whatever watches each seat's game, such as its animations or its statistics.
pub(crate) struct Table<O = ()> {
    pub seats: Vec<Seat<O>>,
    /// The players' names, by seat. A solo game may have none.
    pub names: Vec<String>,
    /// The seat of the player who is recording. `None` if they only watch.
    pub own_seat: Option<usize>,
    pub round: Round,
    /// The round's verdict, once it has ended the games.
    verdict: Option<Verdict>,
    /// The whole of a match that is being watched.
    watched: Option<Box<Replay>>,
    /// The seat that plays the next step of the current tick.
    turn: usize,
}

impl<O: Observer> Games for Vec<Seat<O>> {
    #[inline]
    fn of(&self, seat: usize) -> &Game {
        self[seat].game()
    }
}

impl<O: Observer> Table<O> {
    /// A table of one at which `pack.match` has no say, for a game that is only for show.
    pub fn solo(driver: Driver) -> Self {
        Self::of_drivers(vec![driver])
    }

    fn of_drivers(drivers: Vec<Driver>) -> Self {
        let seats = Vec::from_iter(drivers.into_iter().map(Seat::new));
        let round = Round::new(seats.len(), None, &seats);
        Self::new(seats, Vec::new(), round)
    }

    fn new(seats: Vec<Seat<O>>, names: Vec<String>, round: Round) -> Self {
        Self { seats, names, own_seat: Some(0), round, verdict: None, watched: None, turn: 0 }
    }

    /// Seats a recording of each well in `replay`.
    pub fn of_replay(replay: Replay) -> Result<Self> {
        let (names, own_seat, verdict, watched) = match &replay.match_info {
            Some(it) => {
                (it.names.clone(), it.seat, it.verdict.clone(), Some(replay.clone().into()))
            }
            None => Default::default(),
        };
        let driver = |well| Ok(Driver::Recording(Recording::new(well)?.into()));
        let drivers = replay.into_wells().into_iter().map(driver).collect::<Result<_>>()?;
        Ok(Self { names, own_seat: Some(own_seat), verdict, watched, ..Self::of_drivers(drivers) })
    }

    /// Brings a solo game's round to where the game now is, as after an undo. A round that may have
    /// a memory of its own is played again from the start.
    pub fn catch_up(&mut self) -> Result<()> {
        let state = self.seats[0].state();
        let has_memory = state.rules.of_match.has_functions || state.mail.has_named_a_seat;
        self.round = match has_memory.then(|| self.replay()).flatten() {
            Some(replay) => Rerun::of(replay)?.round,
            None => Round::new(1, None, &self.seats),
        };
        self.verdict = None;
        Ok(())
    }

    /// The seat that the music and the clock follow: the longest recording, or else the player's.
    pub fn main_index(&self) -> usize {
        let length = |index: usize| Some((self.seats[index].recording()?.length(), index));
        let longest = (0..self.seats.len()).rev().filter_map(length).max_by_key(|it| it.0);
        longest.map(|(_, index)| index).or(self.own_seat).unwrap_or(0)
    }

    pub fn main(&self) -> &Seat<O> {
        &self.seats[self.main_index()]
    }

    pub fn main_mut(&mut self) -> &mut Seat<O> {
        let index = self.main_index();
        &mut self.seats[index]
    }

    pub fn is_match(&self) -> bool {
        self.seats.len() > 1
    }

    /// The seats of the people at this machine.
    pub fn people(&self) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].has_keys()).collect()
    }

    /// The seats of each team, in the order of their first seats.
    pub fn teams(&self) -> Vec<Vec<usize>> {
        self.teams_among(0..self.seats.len())
    }

    pub fn teams_among(&self, seats: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let (mut teams, team_of) =
            (Vec::<Vec<usize>>::new(), |seat: usize| self.seats[seat].state().team);
        for seat in seats {
            match teams.iter_mut().find(|team| team_of(team[0]) == team_of(seat)) {
                Some(team) => team.push(seat),
                None => teams.push(vec![seat]),
            }
        }
        teams
    }

    /// Whether the seats hold recordings, rather than games in play.
    pub fn is_replay(&self) -> bool {
        self.seats[0].recording().is_some()
    }

    pub fn is_over(&self) -> bool {
        self.seats.iter().all(Seat::is_over) && (!self.is_match() || self.is_decided())
    }

    fn is_decided(&self) -> bool {
        self.verdict.is_some() || self.is_replay()
    }

    /// `None` until the round is over.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|_| self.is_over())
    }

    /// The seats that took the round, which in a draw is none.
    pub fn winners(&self) -> Option<&[usize]> {
        Some(&self.verdict()?.winners)
    }

    /// Plays a step in one seat's game, and tells the round.
    #[inline]
    pub fn play_at(&mut self, seat: usize, step: &Step) {
        if self.seats[seat].play(step) {
            self.round.follow(seat, step, &self.seats);
        }
    }

    /// Plays one bot's input or one seat's tick. Returns whether every seat has now ticked.
    pub fn step(&mut self) -> bool {
        let step = self.seats[self.turn].next_step();
        self.play_at(self.turn, &step);
        if step != Step::Tick {
            return false;
        }
        self.turn = (self.turn + 1) % self.seats.len();
        if self.turn == 0 && !self.is_replay() {
            self.exchange();
        }
        self.turn == 0
    }

    /// Delivers every message that is on its way, and then acts on any verdict.
    pub fn exchange(&mut self) {
        while let Some((seat, message)) = (0..self.seats.len())
            .find_map(|seat| Some((seat, self.round.mailbox(seat).next()?.clone())))
        {
            let step = Step::Message(message);
            self.seats[seat].play(&step);
            self.round.follow(seat, &step, &self.seats);
        }
        if self.round.verdict().is_some() {
            self.end_round();
        }
    }

    /// Ends each game that is still in play, as won or lost by the round's verdict.
    pub fn end_round(&mut self) {
        self.verdict = self.round.verdict().cloned();
        let winners = self.verdict.as_ref().map_or(&[][..], |verdict| &verdict.winners);
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.play(&Step::Input(Input::End { won: winners.contains(&index) }));
        }
    }

    /// The error of any seat's scripts, or of the match's.
    pub fn fault(&self) -> Option<&Error> {
        self.seats.iter().find_map(|seat| seat.game().fault()).or(self.round.fault())
    }

    /// Returns the failure of any script or bot.
    pub fn check(&mut self) -> Result<()> {
        self.fault().cloned().map_or(Ok(()), Err)?;
        self.seats.iter_mut().try_for_each(Seat::check_bot)
    }

    /// The replay of the player's own seat, with the other wells inside it. `None` if they only
    /// watch, or the games are not recorded.
    pub fn replay(&self) -> Option<Replay> {
        match &self.watched {
            Some(replay) => Some(Replay::clone(replay)),
            None => self.join_replays(self.seats.iter().map(Seat::replay).collect::<Option<_>>()?),
        }
    }

    /// Joins a replay of each seat into one, as [`replay`](Self::replay) does.
    pub fn join_replays(&self, mut wells: Vec<Replay>) -> Option<Replay> {
        match self.is_match() {
            true => Some(Replay::of_match(wells, &self.names, self.own_seat?, &self.round)),
            false => wells.pop(),
        }
    }

    /// Moves the recordings toward a moment of the main one. A long way takes many slices, each a
    /// call of [`continue_seek`](Self::continue_seek).
    pub fn seek(&mut self, moment: Moment) {
        self.main_mut().start_seek(moment);
        self.continue_seek();
    }

    pub fn continue_seek(&mut self) {
        self.main_mut().continue_seek();
        let (main, tick) = (self.main_index(), self.main().position());
        for (_, seat) in self.seats.iter_mut().enumerate().filter(|&(index, _)| index != main) {
            seat.start_seek(Moment::Tick(tick));
            seat.continue_seek();
        }
    }

    pub fn is_seeking(&self) -> bool {
        self.seats.iter().filter_map(Seat::recording).any(Recording::is_seeking)
    }

    /// How a recording played differently from what it recorded, if one did.
    pub fn mismatch(&self) -> Option<&Error> {
        self.seats.iter().find_map(|seat| seat.recording()?.mismatch())
    }
}

/// Inputs go to the main seat, and a tick passes for all.
impl<O: Observer> Controls for Table<O> {
    fn input(&mut self, input: Input) {
        self.play_at(self.main_index(), &Step::Input(input));
    }

    fn tick(&mut self) {
        while !self.step() {}
    }

    fn game(&self) -> &Game {
        self.main().game()
    }
}
