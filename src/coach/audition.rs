//! Finds out whether the bot is good enough at some rules to judge a player, by letting it play the
//! start of the same game.

use super::survey::{Survey, progress};
use crate::Result;
use crate::bot::{Bot, Tempo, Thinker, ThinkerConfig};
use crate::game::Outcome;

const MOVES: u64 = 60;
/// The bot is stuck if a move takes this long.
const MAX_SECONDS_PER_MOVE: f64 = 60.0;

/// Returns how the bot falls short of the player, if it does, in words that a player can read.
pub(super) fn weakness(config: &ThinkerConfig, survey: &Survey) -> Result<Option<&'static str>> {
    let mut game = config.start_game()?;
    game.mute(true);
    let mut thinker = Thinker::new(config)?;
    thinker.set_weights(thinker.own_weights());
    let mut bot = Bot::with_adviser(Tempo::Instant, Box::new(thinker));
    let max_ticks = (MAX_SECONDS_PER_MOVE * game.rules().tick_rate) as u64;
    let (mut locks, mut deadline) = (0, max_ticks);
    while !game.is_over() && locks < MOVES {
        bot.play_step(&mut game);
        let state = game.state();
        if state.ticks > deadline || bot.take_error().is_some() {
            return Ok(Some("it finds no move to make"));
        }
        if std::mem::replace(&mut locks, state.locks) < state.locks {
            deadline = state.ticks + max_ticks;
        }
    }

    let state = game.state();
    let by_then = survey.moves.iter().rfind(|it| it.start.locks <= MOVES);
    let has_won_sooner = survey.outcome == Some(Outcome::Won) && 3 * survey.locks <= 2 * MOVES;
    Ok(match state.outcome {
        Some(Outcome::Won) => None,
        _ if has_won_sooner => Some("it does not find your way to win"),
        Some(Outcome::Lost) if locks < survey.locks => Some("it loses sooner than you did"),
        _ if progress(state) <= 0 => Some("it gets nowhere by itself"),
        _ if progress(state) < by_then.map_or(0, |it| it.start.progress) / 2 => {
            Some("it does not do half as well as you did")
        }
        _ => None,
    })
}
