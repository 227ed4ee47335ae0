//! Plays a replay's round again, to check its messages and its winners.

use super::{MatchInfo, Playback, Replay};
use crate::game::{Game, Input, Report, Step};
use crate::round::{Games, Round, Turn};
use crate::script::{Echo, MatchScript};
use crate::{Error, Result};

/// A replay that has been played to its end.
pub(crate) struct Rerun {
    pub round: Round,
    wells: Vec<Playback>,
    match_info: Option<MatchInfo>,
}

impl Games for Vec<Playback> {
    fn of(&self, seat: usize) -> &Game {
        self[seat].game()
    }
}

impl Rerun {
    pub fn of(replay: Replay) -> Result<Self> {
        let match_info = replay.match_info.clone();
        let (bundle, setup) = (replay.bundle.clone(), replay.spec.choice.setup.clone());
        let wells =
            replay.into_wells().into_iter().map(Playback::new).collect::<Result<Vec<_>>>()?;
        let script = wells.of(0).rules().of_match.has_functions;
        let script = script.then(|| MatchScript::load(&bundle, &setup, Echo::Quiet)).transpose();
        let round = Round::new(wells.len(), script.map_err(Error::blame_file)?, &wells);
        let mut rerun = Self { round, wells, match_info };

        if let Some(MatchInfo { order: Some(order), verdict, .. }) = rerun.match_info.clone() {
            order.into_iter().try_for_each(|turn| rerun.play_turn(turn))?;
            if rerun.round.verdict() != verdict.as_ref() {
                return Err(differs("the round's winners differ"));
            }
        }
        // What is left are the steps after the verdict, and those that a room's log never had.
        for seat in 0..rerun.wells.len() {
            while rerun.step(seat)? {}
        }
        Ok(rerun)
    }

    pub fn reports(&self) -> Vec<Report> {
        self.wells.iter().map(|well| well.game().report()).collect()
    }

    /// Numbered from 1.
    pub fn teams(&self) -> Vec<u8> {
        self.wells.iter().map(|well| well.game().state().team + 1).collect()
    }

    pub fn into_own_playback(mut self) -> Playback {
        let mut own = self.wells.swap_remove(self.match_info.as_ref().map_or(0, |info| info.seat));
        own.replay.match_info = self.match_info;
        own
    }

    fn play_turn(&mut self, turn: Turn) -> Result<()> {
        let (Turn::Steps { seat, .. } | Turn::Forfeit { seat }) = turn;
        let seat = Some(usize::from(seat)).filter(|&seat| seat < self.wells.len());
        let seat = seat.ok_or_else(|| differs("it has a step of a seat that is not there"))?;
        let Turn::Steps { count, .. } = turn else {
            self.round.forfeit(seat, &self.wells);
            return Ok(());
        };
        (0..count).try_for_each(|_| match self.step(seat)? {
            true => Ok(()),
            false => Err(differs("a well has fewer steps than the round")),
        })
    }

    /// Returns `false` at the end of the well's recording.
    fn step(&mut self, seat: usize) -> Result<bool> {
        let step = self.wells[seat].next_step();
        let is_ordered = self.match_info.as_ref().is_some_and(|info| info.order.is_some());
        let has_won = self.round.verdict().is_some_and(|it| it.winners.contains(&seat));
        match &step {
            // A well that was taken from a match has no round to check against.
            _ if self.wells.len() == 1 && self.wells.of(0).state().opponents > 0 => {}
            _ if self.round.has_forfeited(seat) => {}
            Step::Message(message) if self.round.mailbox(seat).next() != Some(message) => {
                return Err(differs(&format!("seat {} gets a message that is not due", seat + 1)));
            }
            Step::Input(Input::End { won: true }) if is_ordered && !has_won => {
                return Err(differs(&format!(
                    "seat {} wins a round that it did not take",
                    seat + 1
                )));
            }
            _ => {}
        }
        let is_played = self.wells[seat].step()?;
        if is_played {
            self.round.follow(seat, &step, &self.wells);
        }
        Ok(is_played)
    }
}

fn differs(how: &str) -> Error {
    Error::new(format!("the replay does not match its recording: {how}"))
}
