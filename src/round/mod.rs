//! A round: where its messages go, and who takes it. It is told of each game's steps, and owns none.
//!
//! A round is a pure function of those steps and their order, which it notes for the replay.

mod mailbox;
mod verdict;

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::mailbox::{Forecast, Mailbox};
pub(crate) use self::verdict::{Cause, Verdict};
use self::verdict::{End, Standing};
use crate::game::{Game, Message, Outcome, Step};
use crate::script::{MatchScript, MatchView, WellView};
use crate::{Error, Result};

pub(crate) struct Round {
    seats: Vec<RoundSeat>,
    script: Option<MatchScript>,
    /// The endings whose ticks some living well has yet to pass.
    awaited: Vec<End>,
    order: Vec<Turn>,
    verdict: Option<Verdict>,
    fault: Option<Error>,
}

#[derive(Default)]
struct RoundSeat {
    mailbox: Mailbox,
    /// The seat that this one last attacked by the usual rule; at first, itself.
    target: usize,
    hit_by: Option<u8>,
    /// How the well ended, and how it stood then.
    end: Option<(End, WellView)>,
    /// Its latest steps, which are not in the order yet. None of them touched another seat.
    quiet_steps: u32,
}

/// A part of the order in which a round was told of its seats.
// Replays store this as it is: a change here is a new replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Turn {
    Steps { seat: u8, count: u32 },
    Forfeit { seat: u8 },
}

/// The games of a round, as far as it has been told of them.
pub(crate) trait Games {
    fn of(&self, seat: usize) -> &Game;
}

impl Round {
    /// Begins a round whose games have just started.
    pub fn new(seats: usize, script: Option<MatchScript>, games: &dyn Games) -> Self {
        let seats = (0..seats).map(|target| RoundSeat { target, ..Default::default() }).collect();
        let (awaited, order, verdict, fault) = Default::default();
        let mut round = Self { seats, script, awaited, order, verdict, fault };
        (0..round.seats.len()).for_each(|seat| round.act_on(seat, games));
        round
    }

    #[inline]
    pub fn mailbox(&self, seat: usize) -> &Mailbox {
        &self.seats[seat].mailbox
    }

    pub fn mailbox_mut(&mut self, seat: usize) -> &mut Mailbox {
        &mut self.seats[seat].mailbox
    }

    #[inline]
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// The error of `pack.match` that ended the round, if one did.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    pub fn is_playing(&self, seat: usize) -> bool {
        self.seats[seat].end.is_none()
    }

    pub fn has_forfeited(&self, seat: usize) -> bool {
        matches!(self.seats[seat].end, Some((End::Forfeited, _)))
    }

    /// The order so far, or up to the verdict.
    pub fn order(&self) -> Vec<Turn> {
        self.order.iter().copied().chain(self.quiet_turns()).collect()
    }

    fn quiet_turns(&self) -> impl Iterator<Item = Turn> {
        let seats = (0..).zip(&self.seats).filter(|(_, it)| it.quiet_steps > 0);
        seats.map(|(seat, it)| Turn::Steps { seat, count: it.quiet_steps })
    }

    /// Quiet steps have the same effect in any order, so theirs is noted only before a `turn` that
    /// depends on them.
    fn note(&mut self, turn: Turn) {
        if self.verdict.is_none() && self.seats.len() > 1 {
            self.order.extend(Vec::from_iter(self.quiet_turns().chain([turn])));
        }
        self.seats.iter_mut().for_each(|seat| seat.quiet_steps = 0);
    }

    /// Takes in a step that a seat's game has just played. A message must have been the next in the
    /// seat's mailbox.
    #[inline]
    pub fn follow(&mut self, seat: usize, step: &Step, games: &impl Games) {
        let game = games.of(seat);
        let is_quiet = !game.is_over() && game.state().mail.outbox.is_empty();
        if is_quiet && self.awaited.is_empty() && !matches!(step, Step::Message(_)) {
            self.count_quiet_step(seat);
        } else if self.is_playing(seat) {
            self.follow_in_full(seat, step, is_quiet, games);
        }
    }

    #[inline]
    fn count_quiet_step(&mut self, seat: usize) {
        let steps = &mut self.seats[seat].quiet_steps;
        *steps = steps.saturating_add(self.verdict.is_none().into());
    }

    fn follow_in_full(&mut self, seat: usize, step: &Step, is_quiet: bool, games: &dyn Games) {
        if let Step::Message(message) = step {
            let RoundSeat { mailbox, hit_by, .. } = &mut self.seats[seat];
            mailbox.remove_next();
            *hit_by = message.from.filter(|_| message.amount > 0).or(*hit_by);
        } else if is_quiet && !self.awaited.iter().any(|&end| self.is_passed(end, games)) {
            return self.count_quiet_step(seat);
        }
        self.note(Turn::Steps { seat: seat as u8, count: 1 });
        self.act_on(seat, games);
    }

    /// Puts a seat out that has left or broken the rules, whatever its game does from now on.
    pub fn forfeit(&mut self, seat: usize, games: &dyn Games) {
        if self.is_playing(seat) {
            self.note(Turn::Forfeit { seat: seat as u8 });
            self.end(seat, End::Forfeited, Outcome::Lost, games);
        }
    }

    /// Acts on what a game's latest step has sent, and then on its ending.
    fn act_on(&mut self, seat: usize, games: &dyn Games) {
        let (game, state) = (games.of(seat), games.of(seat).state());
        for message in &state.mail.outbox {
            let mut message = message.clone();
            let cancels = message.cancellable() > 0;
            if cancels {
                message.amount = self.seats[seat].mailbox.cancel(message.amount);
            }
            self.unless_decided(|round| {
                if !cancels || message.amount > 0 {
                    round.send(seat, message, games)?;
                }
                round.judge(games)
            });
        }
        if game.is_over() {
            let end =
                if state.is_won() { End::Won(Reverse(state.ticks)) } else { End::Out(state.ticks) };
            self.end(seat, end, state.outcome.clone().unwrap_or(Outcome::Lost), games);
        } else if self.awaited.iter().any(|&end| self.is_passed(end, games)) {
            self.forget_passed(games);
            self.unless_decided(|round| round.judge(games));
        }
    }

    fn end(&mut self, seat: usize, end: End, outcome: Outcome, games: &dyn Games) {
        let mut well = WellView::of(games.of(seat).state());
        well.outcome = Some(outcome);
        (self.seats[seat].end, self.seats[seat].mailbox) = (Some((end, well)), Mailbox::default());
        self.awaited.push(end);
        self.forget_passed(games);
        self.unless_decided(|round| {
            if let Some(script) = &round.script {
                script.out(seat, || round.view(games))?;
                round.post_scripts_messages();
            }
            round.judge(games)
        });
    }

    fn is_passed(&self, end: End, games: &dyn Games) -> bool {
        let mut living = (0..self.seats.len()).filter(|&seat| self.is_playing(seat));
        living.all(|seat| end.is_passed_by(games.of(seat).state().ticks))
    }

    fn forget_passed(&mut self, games: &dyn Games) {
        let awaited = self.awaited.iter().copied();
        self.awaited = awaited.filter(|&end| !self.is_passed(end, games)).collect();
    }

    /// An error ends the round with no winners.
    fn unless_decided(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if self.verdict.is_none()
            && let Err(error) = action(self)
        {
            self.verdict = Some(Verdict { winners: Vec::new(), cause: Cause::Failed });
            self.fault = Some(error);
        }
    }

    fn send(&mut self, from: usize, message: Message, games: &dyn Games) -> Result<()> {
        let chosen = match (message.to, &self.script) {
            (Some(seat), _) => Some(vec![seat.into()]),
            (None, Some(script)) => script.route(&message, || self.view(games))?,
            (None, None) => None,
        };
        self.post_scripts_messages();
        let message = Arc::new(message);
        for seat in chosen.unwrap_or_else(|| Vec::from_iter(self.next_target(from, games))) {
            self.post(seat, Arc::clone(&message));
        }
        Ok(())
    }

    /// The usual route: to the living seats of other teams, in turn.
    fn next_target(&mut self, from: usize, games: &dyn Games) -> Option<usize> {
        let (count, team) = (self.seats.len(), |seat| games.of(seat).state().team);
        let mut in_turn = (1..=count).map(|step| (self.seats[from].target + step) % count);
        let target = in_turn.find(|&seat| team(seat) != team(from) && self.is_playing(seat))?;
        self.seats[from].target = target;
        Some(target)
    }

    fn post(&mut self, seat: usize, message: Arc<Message>) {
        if let Some(seat) = self.seats.get_mut(seat).filter(|seat| seat.end.is_none()) {
            seat.mailbox.post(message);
        }
    }

    fn post_scripts_messages(&mut self) {
        for (seat, message) in self.script.as_ref().map(MatchScript::take_sent).unwrap_or_default()
        {
            self.post(seat, message.into());
        }
    }

    fn judge(&mut self, games: &dyn Games) -> Result<()> {
        let usual = self.usual(games);
        let Some(script) = self.script.as_ref().filter(|script| script.has_judge()) else {
            self.verdict = usual;
            return Ok(());
        };
        let have_all_ended = self.seats.iter().all(|seat| seat.end.is_some());
        let winners = script.judge(self.view(games))?.or(have_all_ended.then(Vec::new));
        self.post_scripts_messages();
        self.verdict = winners.map(|winners| {
            let usual = usual.filter(|usual| usual.winners == winners);
            usual.unwrap_or(Verdict { winners, cause: Cause::Judged })
        });
        Ok(())
    }

    fn usual(&self, games: &dyn Games) -> Option<Verdict> {
        self.seats.iter().find(|seat| seat.end.is_some())?;
        let standing = |(index, seat): (usize, &RoundSeat)| {
            let state = games.of(index).state();
            let (end, score) = seat.end.as_ref().map(|(end, well)| (*end, well.score)).unzip();
            Standing { team: state.team, ticks: state.ticks, score: score.unwrap_or(0), end }
        };
        verdict::usual(&Vec::from_iter(self.seats.iter().enumerate().map(standing)))
    }

    fn view(&self, games: &dyn Games) -> MatchView {
        let well = |(index, seat): (usize, &RoundSeat)| {
            let ended = seat.end.as_ref().map(|(_, well)| well.clone());
            let mut well = ended.unwrap_or_else(|| WellView::of(games.of(index).state()));
            well.hit_by = seat.hit_by;
            well
        };
        MatchView {
            wells: self.seats.iter().enumerate().map(well).collect(),
            usual: self.usual(games).map(|verdict| verdict.winners),
        }
    }
}
