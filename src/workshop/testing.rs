//! Runs a script's Lua tests, with a table for each game that they start.

use crate::game::{Game, Opening};
use crate::script::{self, Role, TestResult, TestTable};
use crate::table::{Driver, SeatPlan, Table, TableMoves};
use crate::work::Budget;
use crate::{Catalog, Choice, Pack, Result};

/// Runs every test of the pack that `choice` names or, for [`Role::Mod`], of its first mod.
pub(crate) fn run_tests(catalog: &Catalog, choice: &Choice, role: Role) -> Result<Vec<TestResult>> {
    script::run_tests(catalog, choice, role, start)
}

fn start(
    pack: Pack,
    opening: &Opening,
    seats: Option<usize>,
    teams: &[u8],
) -> Result<Box<dyn TestTable>> {
    let by_keys = |pack: Pack, opening: &Opening| Ok(Driver::Keys(pack.start(opening)?.into()));
    let mut table = match (seats, teams) {
        (None, []) => Table::against_packs_bots(pack, opening, by_keys)?,
        _ => {
            let plans = SeatPlan::numbered(seats, teams, 1)?;
            Table::start(pack, opening, &plans, |_, pack, opening| by_keys(pack, opening))?
        }
    };
    table.exchange();
    Ok(Box::new(table))
}

impl TestTable for Table {
    fn play(
        &mut self,
        moves: &str,
        budget: Budget,
        charge: &dyn Fn(usize) -> Result<()>,
    ) -> Result<()> {
        let moves = TableMoves::parse(moves, self)?;
        charge(moves.count())?;
        moves.play(self, budget)
    }

    fn games(&self) -> Vec<&Game> {
        self.seats.iter().map(|seat| seat.game()).collect()
    }

    fn winners(&self) -> Option<&[usize]> {
        Self::winners(self)
    }

    fn check(&mut self) -> Result<()> {
        Self::check(self)
    }
}
