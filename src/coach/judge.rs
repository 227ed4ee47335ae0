//! Puts a cost on each move: how much less it is worth than the best that the player could have
//! seen and reached.

use std::task::Poll;

use super::survey::{PlayedMove, Survey};
use super::why::{Aftermath, why};
use super::{Mistake, audition};
use crate::bot::{
    Advice, Adviser, Answer, Bot, Clearing, Effort, Finish, LOSS, Placement, Tempo, Thinker,
    ThinkerConfig, Value,
};
use crate::game::{Cue, Outcome, Rules, Step};
use crate::{Controls, Game, Input, Replay, Result};

/// The least cost that is a mistake. It is about that of a hole.
pub(super) const MISTAKE: Value = 500;
/// The cost of a loss.
const MAX_COST: Value = 10 * MISTAKE;
/// How many of the best moves are tried at the player's speed, before the player is let off.
const MAX_CANDIDATES: usize = 12;
const MAX_STEERING_STEPS: usize = 3000;
const MAX_PUZZLE_WORK: u64 = 600_000_000;

pub(super) struct Judge {
    config: ThinkerConfig,
    survey: Survey,
    thinker: Thinker,
    /// The replay's steps that the thinker has yet to be fed, and how many it has been.
    steps: Box<dyn Iterator<Item = Step>>,
    steps_fed: u64,
    /// Whether the game began as a puzzle that the solver can win.
    is_puzzle: bool,
}

/// A move that is worth more than the one played.
struct BetterMove {
    advice: Advice,
    value: Value,
    cost: Value,
}

impl Judge {
    pub fn new(replay: Replay, survey: Survey) -> Result<Self> {
        let config = ThinkerConfig::for_replay(&replay, None, Effort::default());
        let mut thinker = Thinker::new(&config)?;
        thinker.set_weights(thinker.own_weights());
        let steps = Box::new(replay.into_steps());
        let mut judge = Self { config, survey, thinker, steps, steps_fed: 0, is_puzzle: false };
        judge.go_to(0);
        judge.is_puzzle = judge.solution().is_some();
        Ok(judge)
    }

    /// The effort of a first look at a move, and of a closer one at a move that seems bad.
    fn efforts(&self) -> [Effort; 2] {
        match self.thinker.clearing() {
            Clearing::Rows => [Effort(1500), Effort(8000)],
            Clearing::Other | Clearing::Listed => [Effort(10_000), Effort::default()],
        }
    }

    /// Why the bot is too weak at these rules to judge, if it is.
    pub fn weakness(&mut self) -> Result<Option<String>> {
        let mut weakness = None;
        for effort in self.efforts().into_iter().filter(|_| !self.is_puzzle) {
            let config = ThinkerConfig { effort, ..self.config.clone() };
            weakness = audition::weakness(&config, &self.survey)?;
            if weakness.is_none() {
                break;
            }
        }
        Ok(weakness.map(String::from))
    }

    /// Returns a move's cost, and what to show of it if it is a mistake. Call it for each in turn.
    pub fn judge(&mut self, index: usize) -> (Value, Option<Mistake>) {
        self.go_to(index);
        if self.is_puzzle {
            let mistake = self.judge_in_puzzle(index);
            return (mistake.as_ref().map_or(0, |_| MAX_COST), mistake);
        }
        let [quick, close] = self.efforts();
        let better = match self.better_move(index, quick) {
            Some(better) if better.cost >= MISTAKE * 2 / 3 => self.better_move(index, close),
            better => better,
        };
        let Some(BetterMove { advice, value, cost }) = better else { return (0, None) };
        // Where all is lost already, one more slip matters less than the one that led there.
        let severity = cost * MAX_COST / (MAX_COST + (-value).clamp(0, 10 * MAX_COST));
        (cost, (cost >= MISTAKE).then(|| self.mistake(index, &advice, cost, severity)))
    }

    /// Feeds the thinker up to the start of a move, or to the end if there is no such move.
    fn go_to(&mut self, index: usize) {
        let wanted = self.survey.moves.get(index).map_or(u64::MAX, |it| it.start.steps);
        while self.steps_fed < wanted
            && let Some(step) = self.steps.next()
        {
            self.thinker.feed(step);
            self.steps_fed += 1;
        }
    }

    fn solution(&mut self) -> Option<Placement> {
        self.thinker.solve_puzzle(MAX_PUZZLE_WORK)
    }

    /// In a puzzle, the one mistake is the move after which it can no longer be won.
    fn judge_in_puzzle(&mut self, index: usize) -> Option<Mistake> {
        let solution = self.solution().filter(|_| self.survey.outcome != Some(Outcome::Won))?;
        let mistake = self.mistake(index, &Advice::Place(solution), MAX_COST, MAX_COST);
        self.go_to(index + 1);
        let can_tell = self.thinker.state().steerable().is_some() || self.is_lost();
        let is_spoilt = can_tell && mistake.played != mistake.better && self.solution().is_none();
        is_spoilt.then(|| Mistake { why: "leaves no way to win".to_owned(), ..mistake })
    }

    fn is_lost(&self) -> bool {
        self.thinker.state().outcome == Some(Outcome::Lost)
    }

    fn better_move(&mut self, index: usize, effort: Effort) -> Option<BetterMove> {
        let PlayedMove { start, played } = &self.survey.moves[index];
        let (thinker, outcome) = (&mut self.thinker, &self.survey.outcome);
        let is_end_in_view =
            self.survey.locks <= start.locks + 2 + thinker.state().queue.len() as u64;
        let is_lost = *outcome == Some(Outcome::Lost);
        // What the last moves leave behind does not matter in a game that is won or runs out.
        if is_end_in_view && outcome.is_some() && !is_lost {
            return None;
        }

        thinker.set_effort(effort);
        // The bot can often mend a hole within its lookahead, so what a move does at once counts too.
        let mut at_once = 0;
        let (advice, value, played_value) = match played {
            Advice::Place(played) => {
                let best = best_in_reach(thinker, played, self.survey.input_ticks)?;
                let (value, played_value) = (thinker.rate(&best)?, thinker.rate(played)?);
                if thinker.clearing() == Clearing::Rows && value > played_value {
                    thinker.set_effort(Effort(1));
                    at_once = thinker.rate(&best)? - thinker.rate(played)?;
                }
                (Advice::Place(best), value, played_value)
            }
            Advice::Play(played) => {
                let best = thinker.best_listed_move().ok()??;
                let values =
                    thinker.rate_listed(&best.steps).zip(thinker.rate_listed(&played.steps))?;
                (Advice::Play(best), values.0, values.1)
            }
        };
        // A loss that the search foresees is its own error if the player lived on.
        let is_false_alarm = played_value < LOSS / 2 && !is_end_in_view;
        let in_the_end = value - played_value;
        let cost = in_the_end.max((in_the_end + at_once.min(MAX_COST)) / 2).min(MAX_COST);
        (in_the_end > 0 && value > LOSS / 2 && !is_false_alarm).then_some(BetterMove {
            advice,
            value,
            cost,
        })
    }

    fn mistake(&mut self, index: usize, better: &Advice, cost: Value, severity: Value) -> Mistake {
        let PlayedMove { start, played } = &self.survey.moves[index];
        let [played, better] = [played, better].map(|it| Aftermath::of(&mut self.thinker, it));
        Mistake {
            number: start.locks + 1,
            tick: start.tick,
            why: why(&mut self.thinker, &played, &better, cost == MAX_COST),
            played: played.sketch,
            better: better.sketch,
            severity,
        }
    }
}

/// The best placement that the player's hands could have made, unless that is the one they made.
fn best_in_reach(thinker: &mut Thinker, played: &Placement, input_ticks: u32) -> Option<Placement> {
    let rules = thinker.state().rules.clone();
    let is_played = |it: &Placement| {
        is_same_place(&rules, it, played)
            && (it.finish == Finish::Any || played.finish != Finish::Any)
    };
    let ranked = thinker.ranked_placements().into_iter().take(MAX_CANDIDATES);
    ranked
        .take_while(|placement| !is_played(placement))
        .find(|placement| thinker.try_on_shadow(|game| can_steer(game, placement, input_ticks)))
}

fn is_same_place(rules: &Rules, a: &Placement, b: &Placement) -> bool {
    a.piece == b.piece
        && rules.pieces[a.piece].blocks(a.pose).eq(rules.pieces[b.piece].blocks(b.pose))
}

/// Whether one press in so many ticks takes the piece there, in the game itself.
fn can_steer(game: &mut Game, target: &Placement, input_ticks: u32) -> bool {
    let rules = game.rules().clone();
    for (key, _) in rules.all_keys() {
        if game.state().held.is_down(key) {
            game.input(Input::Release(key));
        }
    }
    let mut bot = Bot::with_adviser(Tempo::Every(input_ticks), Box::new(Target(*target)));
    for _ in 0..MAX_STEERING_STEPS {
        bot.play_step(game);
        for cue in &game.state().cues {
            if let Cue::Locked { piece, pose, .. } = *cue {
                return is_same_place(&rules, target, &Placement::new(false, piece, pose));
            }
        }
    }
    false
}

/// An adviser that has made up its mind.
pub(super) struct Target(pub Placement);

impl Adviser for Target {
    fn advise(&mut self, game: &Game) -> Answer {
        let has_piece = game.state().piece.is_some_and(|falling| falling.piece == self.0.piece);
        Poll::Ready(Ok(Some(Advice::Place(Placement { hold: !has_piece, ..self.0 }))))
    }
}
