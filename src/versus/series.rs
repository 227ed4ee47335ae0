//! The rounds of a match: who has won how many, and how each has played.

use serde::{Deserialize, Serialize};

use crate::Game;
use crate::round::Cause;
use crate::table::{Observer, Table};

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// By seat.
    pub players: Vec<PlayerStats>,
    /// How many rounds it takes to win.
    pub first_to: u32,
    /// The seats that have won the match, once it is over. There may be none.
    pub winners: Option<Vec<usize>>,
}

/// One player's totals over the rounds of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerStats {
    pub name: String,
    pub wins: u8,
    pub sent: u64,
    cancelled: u64,
    pieces: u64,
    seconds: f64,
}

impl Series {
    pub fn new(names: impl IntoIterator<Item = String>, first_to: u32) -> Self {
        let players = names.into_iter().map(|name| PlayerStats { name, ..Default::default() });
        Self { players: players.collect(), first_to, winners: None }
    }

    /// Counts the round at `table`, which is over. `games` are its games as they are to be counted.
    pub fn add_round<'a>(
        &mut self,
        table: &Table<impl Observer>,
        games: impl IntoIterator<Item = &'a Game>,
    ) {
        let Some(verdict) = table.verdict() else { return };
        self.players.iter_mut().zip(games).for_each(|(player, game)| player.add(game));
        for &seat in &verdict.winners {
            self.players[seat].wins = self.players[seat].wins.saturating_add(1);
        }
        let has_won = |&seat: &usize| u32::from(self.players[seat].wins) >= self.first_to;
        let winners = Vec::from_iter((0..self.players.len()).filter(has_won));
        // A team with no opponents has no draws: it loses its match with its first round.
        let is_lost = verdict.winners.is_empty() && table.teams().len() == 1;
        let is_over = !winners.is_empty() || is_lost || verdict.cause == Cause::Failed;
        self.winners = is_over.then_some(winners);
    }
}

impl PlayerStats {
    pub fn of_game(game: &Game) -> Self {
        let mut stats = Self::default();
        stats.add(game);
        stats
    }

    fn add(&mut self, game: &Game) {
        let state = game.state();
        self.sent = self.sent.saturating_add(state.notes.sent);
        self.cancelled = self.cancelled.saturating_add(state.notes.cancelled);
        self.pieces = self.pieces.saturating_add(state.locks);
        self.seconds += state.ticks as f64 / state.rules.tick_rate;
    }

    /// Counts all attack, whether it was sent or spent on cancelling.
    pub fn attack_per_minute(&self) -> f64 {
        60.0 * (self.sent as f64 + self.cancelled as f64) / self.seconds.max(1.0)
    }

    pub fn pieces_per_second(&self) -> f64 {
        self.pieces as f64 / self.seconds.max(1.0)
    }
}
