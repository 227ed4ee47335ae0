//! Move words for a whole table, in which `seat:N` gives the words after it to that seat.

use super::Table;
use crate::game::{Controls, Game, Input, Moves, Step};
use crate::replay::Recorder;
use crate::text::words;
use crate::work::Budget;
use crate::{Error, Result};

pub(crate) struct TableMoves(Vec<(usize, Moves)>);

impl TableMoves {
    pub fn parse(text: &str, table: &Table) -> Result<Self> {
        let mut parts = vec![(0, String::new())];
        for word in words(text) {
            match (word.split_once(':'), parts.last_mut()) {
                (Some((verb, number)), _) if verb.eq_ignore_ascii_case("seat") => {
                    parts.push((seat_in(word, number, table.seats.len())?, String::new()));
                }
                (_, part) => part.into_iter().for_each(|(_, words)| words.extend([word, " "])),
            }
        }
        let parse = |(seat, words): (usize, String)| {
            Ok((seat, Moves::parse(&words, table.seats[seat].game().rules())?))
        };
        parts.into_iter().map(parse).collect::<Result<_>>().map(Self)
    }

    /// Returns the number of words, counting repeats.
    pub fn count(&self) -> usize {
        self.0.iter().fold(0, |sum, (_, moves)| sum.saturating_add(moves.count()))
    }

    /// Stops early, without an error, once `budget` is spent.
    pub fn play(&self, table: &mut Table, budget: Budget) -> Result<()> {
        table.exchange();
        self.0.iter().try_for_each(|&(seat, ref moves)| {
            moves.play_within(&mut AtSeat { table, seat }, budget).and(table.check())
        })
    }
}

fn seat_in(word: &str, number: &str, seats: usize) -> Result<usize> {
    let seat = number.parse().ok().filter(|seat| (1..=seats).contains(seat)).ok_or_else(|| {
        let error = format!("in `{word}`, `seat:` must be followed by a number from 1 to {seats}");
        Error::new(error)
            .help("`seats` in a test sets how many there are")
            .usage("on the command line, `--seats` does")
    })?;
    Ok(seat - 1)
}

/// Gives inputs to one seat, and ticks to all. A message arrives right after the step that sent it.
struct AtSeat<'a> {
    table: &'a mut Table,
    seat: usize,
}

impl AtSeat<'_> {
    /// Past a replay's limit the run has failed, so the rest of its moves are skipped.
    fn has_room(&self) -> bool {
        !self.table.seats[self.seat].driver.recorder().is_some_and(Recorder::is_full)
    }
}

impl Controls for AtSeat<'_> {
    fn input(&mut self, input: Input) {
        if self.has_room() {
            self.table.play_at(self.seat, &Step::Input(input));
            self.table.exchange();
        }
    }

    fn tick(&mut self) {
        if self.has_room() {
            self.table.tick();
        }
    }

    fn game(&self) -> &Game {
        self.table.seats[self.seat].game()
    }
}
