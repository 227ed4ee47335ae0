//! What the player's settings keep about matches.

use super::Context;
use crate::bot::BotLevel;
use crate::store::{PlayerSlot, Settings};
use crate::table::{Player, SeatPlan};
use crate::versus::Lineup;

impl Context {
    /// The seats and the length of the next match, with their names and each person's handling.
    pub fn lineup(&self) -> Lineup {
        let (settings, versus) = (&self.store.settings, &self.store.settings.versus);
        let mut lineup = Lineup { seats: versus.seats.clone(), first_to: versus.first_to };
        let count = |player| lineup.seats.iter().filter(|seat| seat.player == player).count();
        // A file that was written by hand may have anything.
        let is_first_first = lineup.seat_of(Player::FIRST) == Some(0) && count(Player::FIRST) == 1;
        if lineup.seats.len() < 2 || !is_first_first || count(Player::SECOND) > 1 {
            lineup = Lineup::of([Player::FIRST, Player::Bot(versus.level)], versus.first_to);
        }
        for seat in &mut lineup.seats {
            seat.handling = match seat.player {
                Player::FIRST => settings.handling_of(PlayerSlot::First),
                Player::SECOND => settings.handling_of(PlayerSlot::Second),
                _ => seat.handling,
            };
        }
        let is_for_two = lineup.seat_of(Player::SECOND).is_some() && self.has_usual_name();
        lineup.name_seats(|_| if is_for_two { "Player 1" } else { &settings.name });
        lineup
    }

    pub fn has_usual_name(&self) -> bool {
        self.store.settings.name == Settings::default().name
    }

    pub fn set_lineup(&mut self, Lineup { seats, first_to }: Lineup) {
        let versus = &mut self.store.settings.versus;
        if let Some(level) = seats.iter().rev().find_map(|seat| seat.player.level()) {
            versus.level = level;
        }
        let bare = |SeatPlan { player, team, options, .. }| SeatPlan {
            team,
            options,
            ..SeatPlan::of(player)
        };
        (versus.seats, versus.first_to) = (seats.into_iter().map(bare).collect(), first_to);
    }

    /// The matches that the player has won and lost on a pack, against one bot of this level.
    pub fn record_against(&self, pack: &str, level: BotLevel) -> [u32; 2] {
        let record = self.store.settings.versus.bot_record.get(pack);
        record.and_then(|it| it.get(&level.number().to_string())).copied().unwrap_or_default()
    }

    pub fn count_match_against(&mut self, pack: &str, level: BotLevel, is_won: bool) {
        self.reload_files();
        let record = self.store.settings.versus.bot_record.entry(pack.to_owned()).or_default();
        let count =
            &mut record.entry(level.number().to_string()).or_default()[usize::from(!is_won)];
        *count = count.saturating_add(1);
        self.save();
    }
}
