//! The orders in which the hold slot lets pieces be played, as far as they can fill so many cells.

use std::collections::HashMap;

use crate::game::State;

/// The pieces that a search may play.
pub(super) struct Deal {
    /// With a hold slot, each turn is a choice between this and the next of `queue`, and the other
    /// becomes the spare.
    pub spare: Option<usize>,
    pub queue: Vec<usize>,
}

/// The pieces at hand, at some point of a line.
pub(super) struct Stock {
    /// Each piece that can be played, and the number of the stock that it leaves.
    pub choices: Vec<(usize, usize)>,
    /// How many more cells in even columns than in odd ones the rest of a line can fill: a bit for
    /// each number, modulo 128. With none, no line from here fills the right number of cells.
    pub balances: u128,
}

pub(super) struct Stocks<'a> {
    state: &'a State,
    deal: &'a Deal,
    numbers: HashMap<(Option<usize>, usize, u32), usize>,
    stocks: Vec<Stock>,
}

impl<'a> Stocks<'a> {
    /// The first stock is the last of the list.
    pub fn filling(state: &'a State, deal: &'a Deal, cells: u32) -> Vec<Stock> {
        let mut stocks = Self { state, deal, numbers: HashMap::new(), stocks: Vec::new() };
        stocks.number(deal.spare, 0, cells);
        crate::work::add(300 * stocks.stocks.len() as u64);
        stocks.stocks
    }

    fn number(&mut self, spare: Option<usize>, dealt: usize, cells: u32) -> usize {
        if let Some(&known) = self.numbers.get(&(spare, dealt, cells)) {
            return known;
        }
        let mut stock = Stock { choices: Vec::new(), balances: u128::from(cells == 0) };
        let next = self.deal.queue.get(dealt).copied();
        for (piece, kept) in [(next, spare), (spare.filter(|_| spare != next), next)] {
            let Some(piece) = piece else { continue };
            for facing in &self.state.geometry(piece).facings {
                let size = facing.mask.cells().count() as u32;
                let Some(left) = cells.checked_sub(size) else { continue };
                let after = self.number(kept, dealt + 1, left);
                let balance: i32 = facing.mask.cells().map(|cell| 1 - 2 * (cell.x & 1)).sum();
                let (later, by) = (self.stocks[after].balances, balance.unsigned_abs());
                stock.balances |= later.rotate_left(by) | later.rotate_right(by);
                if later != 0 && !stock.choices.contains(&(piece, after)) {
                    stock.choices.push((piece, after));
                }
            }
        }
        self.numbers.insert((spare, dealt, cells), self.stocks.len());
        self.stocks.push(stock);
        self.stocks.len() - 1
    }
}
