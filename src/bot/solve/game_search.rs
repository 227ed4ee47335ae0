//! The slow search, which plays each placement on the game to learn what it does.

use std::collections::HashSet;
use std::rc::Rc;

use super::sequence::Sequence;
use super::{BeamResult, ScriptAbilities, Solution};
use crate::Result;
use crate::bot::Placement;
use crate::bot::route::{RouteEnd, RouteEnds, RouteFinder};
use crate::compact::CompactSort;
use crate::game::{Key, State};

const GROWTH: usize = 6;
/// The widest beam, which bounds the memory.
const MAX_WIDTH: usize = 300_000;

pub(super) struct GameSearch {
    abilities: ScriptAbilities,
    width: usize,
    /// Whether every move that the game allows has been among those tried.
    knows_every_move: bool,
}

/// The last placement of a line.
struct BranchStep {
    before: Option<Rc<BranchStep>>,
    placement: Placement,
    keys: Vec<Key>,
}

struct Branch {
    last: Option<Rc<BranchStep>>,
    heuristic: i64,
}

impl GameSearch {
    pub fn new(abilities: ScriptAbilities) -> Self {
        Self { abilities, width: 1, knows_every_move: true }
    }

    pub fn round(&mut self, sequence: &mut Sequence<'_>) -> Result<BeamResult> {
        let (mut lines, mut has_pruned) = (vec![Branch { last: None, heuristic: 0 }], false);
        while !lines.is_empty() {
            let mut longer = Vec::new();
            for line in &lines {
                if let Some(solution) = self.extend(sequence, line, &mut longer)? {
                    return Ok(BeamResult::Solved(solution));
                }
                if sequence.budget.is_spent() {
                    return Ok(BeamResult::Pruned);
                }
                if longer.len() > MAX_WIDTH + self.width {
                    has_pruned |= keep_best(&mut longer, self.width);
                }
            }
            has_pruned |= keep_best(&mut longer, self.width);
            lines = longer;
        }

        self.width *= GROWTH;
        if has_pruned && self.width <= MAX_WIDTH {
            return Ok(BeamResult::Pruned);
        }
        let game = sequence.game();
        // The search never waits, and tries only the shortest route to each place.
        let may_win_otherwise =
            game.listens_to_ticks() || self.abilities.alters_rules && game.listens_to_steering();
        let is_complete = self.knows_every_move && !game.has_scripted_keys() && !may_win_otherwise;
        Ok(BeamResult::Exhausted { is_proof: is_complete && !has_pruned })
    }

    /// Adds each line that is one placement longer, and can go on.
    fn extend(
        &mut self,
        sequence: &mut Sequence<'_>,
        line: &Branch,
        longer: &mut Vec<Branch>,
    ) -> Result<Option<Solution>> {
        sequence.rewind()?;
        replay(sequence, line.last.as_deref())?;
        let before = sequence.checkpoint();
        for hold in [false, true] {
            sequence.restore(&before)?;
            if hold {
                let has_piece = sequence.hold()?;
                match sequence.solution() {
                    None if has_piece => {}
                    None => break,
                    solution => return Ok(solution),
                }
            }
            let Some(falling) = sequence.piece() else { continue };
            let (ready, ends) = (
                sequence.checkpoint(),
                RouteFinder::for_falling(sequence.state(), &falling).ends(),
            );
            for end in self.distinct(sequence.state(), falling.piece, &ends) {
                if sequence.budget.is_spent() {
                    return Ok(None);
                }
                let placement = Placement::new(hold, falling.piece, end.pose);
                let keys = ends.keys_to(end);
                sequence.restore(&ready)?;
                let is_placed = sequence.place(&keys, placement)?;
                if let Some(solution) = sequence.solution() {
                    return Ok(Some(solution));
                }
                let is_asked = sequence.state().questions.is_pending();
                self.knows_every_move &= is_placed && !sequence.is_cut_short() && !is_asked;
                if is_placed && sequence.can_go_on() {
                    let last =
                        Some(Rc::new(BranchStep { before: line.last.clone(), placement, keys }));
                    longer.push(Branch { last, heuristic: heuristic(sequence.state()) });
                }
            }
        }
        Ok(None)
    }

    /// The route ends that the scripts can tell apart.
    fn distinct(&self, state: &State, piece: usize, ends: &RouteEnds) -> Vec<RouteEnd> {
        let (piece, mut seen) = (&state.rules.pieces[piece], HashSet::new());
        let is_new = |end: &&RouteEnd| {
            self.abilities.reads_route || seen.insert(Vec::from_iter(piece.blocks(end.pose)))
        };
        ends.list.iter().filter(is_new).copied().collect()
    }
}

fn replay(sequence: &mut Sequence<'_>, last: Option<&BranchStep>) -> Result<()> {
    let Some(step) = last else { return Ok(()) };
    replay(sequence, step.before.as_deref())?;
    if step.placement.hold {
        sequence.hold()?;
    }
    sequence.place(&step.keys, step.placement).map(drop)
}

/// Keeps the best `max` lines, and tells whether it pruned any. Many differ only in a piece's
/// route, and those are pruned first.
fn keep_best(lines: &mut Vec<Branch>, max: usize) -> bool {
    lines.compact_sort_by_key(|line| std::cmp::Reverse(line.heuristic));
    if lines.len() <= max {
        return false;
    }
    let mut seen = HashSet::new();
    let (mut varied, alike): (Vec<_>, Vec<_>) = lines.drain(..).partition(|line| {
        seen.insert((
            line.heuristic,
            line.last.as_ref().map(|it| (it.placement.piece, it.placement.pose.at)),
        ))
    });
    varied.extend(alike);
    varied.truncate(max);
    *lines = varied;
    true
}

/// Most wins come of clears or points, and a low, smooth stack leads to both.
fn heuristic(state: &State) -> i64 {
    let well = state.board.well();
    let (full, mut below, mut roughness) = (well.full_row(), well.full_row(), 0);
    for &row in well.stack() {
        let gaps = full & !row;
        roughness += 2 * (gaps & !(gaps << 1)).count_ones() + 6 * (row & !below).count_ones();
        below = row;
    }
    let points = state.score.max(1).ilog2();
    state.lines.saturating_mul(8).saturating_add(i64::from(points) - i64::from(roughness))
}
