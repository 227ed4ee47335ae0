//! A few words on why one move is worse than another, from what each of them does.

use super::MoveSketch;
use crate::bot::{Advice, Clearing, Finish, Thinker, goal_count, simulate, simulate_listed};
use crate::game::{Cue, Goal, Outcome, State};
use crate::grid::{Cell, Well};
use crate::text::count;

/// A column that is roofed over this many free cells was a shaft.
const MIN_SHAFT: i32 = 3;

/// A move, and the game after it.
pub(super) struct Aftermath {
    pub sketch: MoveSketch,
    pub state: State,
    /// The longest chain that it set off, and the longest that a few more blocks then would.
    pub chain: u32,
    pub chain_in_reach: u32,
}

impl Aftermath {
    pub fn of(thinker: &mut Thinker, advice: &Advice) -> Self {
        let (sketch, state, chain) = thinker.try_on_shadow(|game| {
            let mut longest = 0;
            let watch = |cue: &Cue| {
                if let Cue::Clearing { chain, .. } = *cue {
                    longest = longest.max(chain);
                }
            };
            let sketch = match advice {
                Advice::Place(placement) => {
                    simulate(game, placement, watch);
                    MoveSketch { placement: Some(*placement), cells: placement.cells(game.state()) }
                }
                Advice::Play(listed) => {
                    let cells = simulate_listed(game, &listed.steps, watch).cells;
                    MoveSketch { placement: None, cells }
                }
            };
            (sketch, game.state().clone(), longest)
        });
        Self { chain_in_reach: thinker.longest_chain_in_reach(&state.board), sketch, state, chain }
    }

    fn well(&self) -> &Well {
        self.state.board.well()
    }

    fn is_spin(&self) -> bool {
        self.sketch.placement.is_some_and(|placement| placement.finish != Finish::Any)
    }
}

/// The words follow "This move". `is_grave` tells that the move costs as much as a loss.
pub(super) fn why(
    thinker: &mut Thinker,
    played: &Aftermath,
    better: &Aftermath,
    is_grave: bool,
) -> String {
    let before = thinker.state().clone();
    let comparison = Comparison { before: &before, played, better };
    let own = match thinker.clearing() {
        _ if played.state.outcome == Some(Outcome::Lost) => Some("loses the game".to_owned()),
        _ if better.state.is_won() => Some("misses the win".to_owned()),
        Clearing::Rows => comparison.holes().or_else(|| comparison.clears()),
        Clearing::Other | Clearing::Listed => {
            let in_reach = thinker.longest_chain_in_reach(&before.board);
            comparison.chains(in_reach).or_else(|| comparison.clears())
        }
    };
    let shape = || comparison.shape(thinker.clearing());
    own.unwrap_or_else(|| match shape() {
        Some(words) => words.to_owned(),
        None if is_grave => "leaves no room for what comes next".to_owned(),
        None => "makes the next moves harder".to_owned(),
    })
}

struct Comparison<'a> {
    before: &'a State,
    played: &'a Aftermath,
    better: &'a Aftermath,
}

impl Comparison<'_> {
    fn holes(&self) -> Option<String> {
        let [before, played, better] =
            [self.before.board.well(), self.played.well(), self.better.well()].map(holes_by_column);
        let is_shaft = |x: usize| played[x] >= before[x].max(better[x]) + MIN_SHAFT;
        let total = |holes: &[i32]| holes.iter().sum::<i32>();
        match total(&played) - total(&before).max(total(&better)) {
            _ if (0..played.len()).any(is_shaft) => Some("covers the shaft".to_owned()),
            1 => Some("leaves a hole".to_owned()),
            more @ 2.. => Some(format!("leaves {more} holes")),
            _ => None,
        }
    }

    /// `in_reach` is the chain that the stack held before the move.
    fn chains(&self, in_reach: u32) -> Option<String> {
        let (played, better) = (self.played, self.better);
        let kept = played.chain.max(played.chain_in_reach);
        Some(match () {
            _ if better.chain > played.chain.max(1) => {
                format!("misses a chain of {}", better.chain)
            }
            _ if in_reach.min(better.chain_in_reach) > kept.max(1) => {
                format!("breaks a chain of {in_reach}")
            }
            _ if played.chain > better.chain.max(1) => {
                format!("fires a chain of {} that could still grow", played.chain)
            }
            _ if better.chain_in_reach > kept.max(1) => {
                format!("does not build the chain up to {}", better.chain_in_reach)
            }
            _ => return None,
        })
    }

    fn clears(&self) -> Option<String> {
        let lines = |after: &Aftermath| after.state.lines.saturating_sub(self.before.lines);
        let (played, better) = (lines(self.played), lines(self.better));
        let goal = self.before.rules.own_goal();
        let gain = |after: &Aftermath| goal_count(&after.state, goal);
        let misses_spin = self.better.is_spin() && !self.played.is_spin() && better > 0;
        Some(match () {
            _ if misses_spin && gain(self.better) > gain(self.played) => "misses a spin".to_owned(),
            _ if better > played && self.before.rules.counts_rows() => {
                format!("misses a clear of {}", count(better as usize, "line"))
            }
            _ if better > played && played > 0 => "misses a larger clear".to_owned(),
            _ if better > played => "misses a clear".to_owned(),
            _ if goal == Goal::Score && played > 0 && gain(self.better) > gain(self.played) => {
                "misses a clear that scores more".to_owned()
            }
            _ if played > better && matches!(goal, Goal::Score | Goal::Attack) => {
                "takes a small clear, and spoils a large one".to_owned()
            }
            _ => return None,
        })
    }

    fn shape(&self, clearing: Clearing) -> Option<&'static str> {
        let (played, better) = (self.played, self.better);
        let is_more =
            |measure: &dyn Fn(&Aftermath) -> i32, by| measure(played) >= measure(better) + by;
        let is_high = 2 * played.well().stack_height() > self.before.rules.height;
        Some(match clearing {
            Clearing::Listed => return None,
            _ if is_high && is_more(&|it| it.well().stack_height(), 2) => "builds too high",
            Clearing::Other if is_more(&|it| -self.matching_neighbours(it), 1) => {
                "keeps matching blocks apart"
            }
            Clearing::Other => return None,
            Clearing::Rows if is_more(&|it| holes_by_column(it.well()).iter().sum(), 1) => {
                "leaves a hole covered"
            }
            Clearing::Rows if is_more(&|it| blocks_over_holes(it.well()), 2) => {
                "buries a hole deeper"
            }
            Clearing::Rows if is_more(&|it| roughness(it.well()), 3) => "leaves a jagged surface",
            Clearing::Rows => return None,
        })
    }

    /// How many blocks of its own colour each block of the piece comes to lie beside.
    fn matching_neighbours(&self, after: &Aftermath) -> i32 {
        let Some(placement) = after.sketch.placement else { return 0 };
        let State { rules, board, .. } = self.before;
        let sides = [(1, 0), (-1, 0), (0, -1)].map(|(x, y)| Cell { x, y });
        let matches = |(cell, kind): (Cell, _)| {
            let neighbours = sides.into_iter().filter_map(move |side| board.get(cell + side));
            neighbours.filter(move |it| rules.kind(it.kind).color == rules.kind(kind).color)
        };
        rules.pieces[placement.piece].blocks(placement.pose).flat_map(matches).count() as i32
    }
}

/// Whether each cell of a column is taken, from the floor to its highest block.
fn column(well: &Well, x: i32) -> Vec<bool> {
    let mut cells = Vec::from_iter((0..well.stack_height()).map(|y| well.is_solid(Cell { x, y })));
    cells.truncate(cells.iter().rposition(|&is_taken| is_taken).map_or(0, |top| top + 1));
    cells
}

fn columns(well: &Well) -> impl Iterator<Item = Vec<bool>> {
    (0..well.width()).map(|x| column(well, x))
}

pub(super) fn holes_by_column(well: &Well) -> Vec<i32> {
    columns(well).map(|cells| cells.iter().filter(|&&is_taken| !is_taken).count() as i32).collect()
}

fn blocks_over_holes(well: &Well) -> i32 {
    let over_a_hole = |cells: Vec<bool>| cells.into_iter().skip_while(|&is_taken| is_taken);
    columns(well).flat_map(over_a_hole).filter(|&is_taken| is_taken).count() as i32
}

fn roughness(well: &Well) -> i32 {
    let heights = Vec::from_iter(columns(well).map(|cells| cells.len() as i32));
    heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum()
}
