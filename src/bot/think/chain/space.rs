//! Finds the moves of the piece in play, checks the doubtful ones on the shadow, and has the rest
//! of the game searched on the model.

use std::cmp::Reverse;
use std::rc::Rc;

use super::bits::Bits;
use super::calibration::Observed;
use super::model::{ChainModel, Prediction};
use super::search::{FirstMove, LINK, Payoffs, Plan, Search};
use super::{Value, Weights};
use crate::bot::Placement;
use crate::bot::movegen::{Supply, can_enter};
use crate::bot::route::RouteFinder;
use crate::bot::think::beam::Variation;
use crate::bot::think::simulated::NODES_PER_PLAY;
use crate::bot::think::{LOSS, MoveNoise, simulate};
use crate::compact::CompactSort;
use crate::game::Feature::Freed;
use crate::game::{Game, Snapshot, State};

/// The model is given up once the game has contradicted it in this many searches, with no search
/// between in which a clear went as predicted.
const MAX_DOUBTS: u32 = 3;
/// Once this many rows of blocks are about to fall, only the previews are searched. More may follow,
/// and a chain that is put off would be buried.
const THREAT_ROWS: usize = 2;

pub(in crate::bot::think) struct ChainSpace {
    model: Rc<ChainModel>,
    search: Search,
    weights: Weights,
    doubts: u32,
    root: Root,
    ranking: Vec<Variation>,
}

/// The first ply of a search.
#[derive(Default)]
struct Root {
    candidates: Vec<Candidate>,
    nodes: u64,
    is_rating: bool,
    /// Whether a move that clears nothing has been played.
    has_probed: bool,
    /// Whether a move has left another board than the model's, so that all must be played.
    is_surprised: bool,
    /// Whether every clear that was played went as predicted, if any was.
    clears_agree: Option<bool>,
    /// The most blocks that fell in from outside, after one move.
    arriving: u32,
    has_search_begun: bool,
}

struct Candidate {
    placement: Placement,
    skips: bool,
    predicted: Prediction,
    bonus: Value,
    is_played: bool,
    is_lost: bool,
    /// Whether it wins, or ends a stage of the game.
    is_final: bool,
}

impl ChainSpace {
    pub fn new(model: Rc<ChainModel>, payoffs: Payoffs, weights: Weights) -> Self {
        let search = Search::new(&model.physics.layout, weights.clone(), payoffs);
        Self { model, search, weights, doubts: 0, root: Root::default(), ranking: Vec::new() }
    }

    pub fn is_refuted(&self) -> bool {
        self.doubts >= MAX_DOUBTS
    }

    /// The first moves, best first, once the search is done.
    pub fn ranking(&self) -> &[Variation] {
        &self.ranking
    }

    /// Begins a search. With a `given` move, only that one is rated.
    pub fn start(&mut self, state: &State, nodes: u64, noise: MoveNoise, given: Option<Placement>) {
        self.root = Root { nodes, is_rating: given.is_some(), ..Root::default() };
        self.ranking.clear();
        let Some(falling) = &state.piece else { return };
        let (board, well) = (self.model.read(&state.board), state.board.well());
        let supply = Supply { hold: state.hold, taken: 0 };
        for (hold, piece, supply) in supply.options(state, falling.piece, !state.hold_used) {
            let mut poses = Vec::new();
            match given {
                Some(it) => poses.extend(((it.hold, it.piece) == (hold, piece)).then_some(it.pose)),
                None if !hold => RouteFinder::for_falling(state, falling).placements(&mut poses),
                None if can_enter(state, piece, well) => {
                    RouteFinder::from_entry(state, piece, well).placements(&mut poses)
                }
                None => {}
            }
            let earlier = self.root.candidates.len();
            for pose in poses {
                let predicted = self.model.play(&board, &state.rules.pieces[piece], pose);
                let is_same = |it: &Candidate| {
                    it.predicted.board == predicted.board && it.predicted.links == predicted.links
                };
                if !self.root.candidates[earlier..].iter().any(is_same) {
                    let placement = given.unwrap_or(Placement::new(hold, piece, pose));
                    self.root.candidates.push(Candidate {
                        placement,
                        skips: supply.taken > 1,
                        predicted,
                        bonus: noise.bonus(state.locks, &placement),
                        is_played: false,
                        is_lost: false,
                        is_final: false,
                    });
                }
            }
        }
    }

    /// Does one step of the search, and gives the nodes that it took. `None` once it is done.
    pub fn advance(&mut self, shadow: &mut Game, root: &Snapshot) -> Option<u64> {
        if !self.root.has_search_begun {
            if let Some(number) = self.next_to_play(root.state()) {
                shadow.restore(root).expect("the snapshot is the shadow's");
                self.play(shadow, root.state(), number);
                return Some(NODES_PER_PLAY);
            }
            self.begin_search(root.state());
        }
        self.search.advance().or_else(|| {
            self.rank();
            None
        })
    }

    /// The moves that clear or that may lose are played, and one other, to see if anything falls in.
    fn next_to_play(&self, state: &State) -> Option<usize> {
        let Root { candidates, has_probed, is_surprised, .. } = &self.root;
        candidates.iter().position(|it @ Candidate { placement, .. }| {
            let mut cells = state.geometry(placement.piece).cells(placement.pose);
            let is_high = cells.any(|cell| cell.y >= state.rules.height - 1);
            let Prediction { board, chain, .. } = &it.predicted;
            let may_lose = is_high || !(board.taken() & self.model.physics.entry).is_empty();
            !it.is_played && (*is_surprised || !has_probed || may_lose || chain.links > 0)
        })
    }

    fn play(&mut self, shadow: &mut Game, before: &State, number: usize) {
        let (root, mut observed) = (&mut self.root, Observed::default());
        let candidate = &mut root.candidates[number];
        let is_possible = simulate(shadow, &candidate.placement, |cue| observed.watch(cue));
        let (state, predicted) = (shadow.state(), &mut candidate.predicted);
        candidate.is_played = true;
        candidate.is_lost = !is_possible
            || shadow.is_over() && !state.is_won()
            || !can_enter(state, candidate.placement.piece, state.board.well());
        // The move that ends a stage is not blamed for the blocks that the next stage starts with.
        let is_a_new_stage = state.level > before.level
            && predicted.chain.freed > 0
            && predicted.board.fixed.is_empty()
            && self.model.physics.layout.has_fixed_blocks;
        candidate.is_final = state.is_won() || is_a_new_stage && !candidate.is_lost;
        if candidate.is_final || !is_possible {
            return;
        }

        let agrees = observed.first_surprise(&predicted.links, state).is_none();
        if !agrees || !predicted.links.is_empty() {
            root.clears_agree = Some(agrees && root.clears_agree != Some(false));
        }
        root.has_probed |= predicted.links.is_empty();
        let mut board = self.model.read(&state.board);
        self.model.make_still(&mut board);
        if board.taken() != predicted.board.taken() || !agrees {
            let arrived = board.taken().count().saturating_sub(predicted.board.taken().count());
            let foreign = board.foreign().count().saturating_sub(predicted.board.foreign().count());
            candidate.bonus -= self.weights[Freed] * Value::from(foreign);
            (root.is_surprised, root.arriving) = (true, root.arriving.max(arrived));
            predicted.chain.links = observed.links.len() as u32;
        }
        predicted.board = board;
    }

    fn begin_search(&mut self, state: &State) {
        let root = &mut self.root;
        root.has_search_begun = true;
        if !root.is_rating
            && let Some(agree) = root.clears_agree
        {
            self.doubts = if agree { 0 } else { self.doubts + 1 };
        }
        let first_move = |it: &Candidate| FirstMove {
            board: it.predicted.board,
            chain: it.predicted.chain,
            bonus: it.bonus,
            skips: it.skips,
        };
        let moves = Vec::from_iter(root.candidates.iter().filter(|it| !it.is_lost).map(first_move));
        let is_threatened = root.arriving as usize >= THREAT_ROWS * state.rules.width as usize;
        let plan = match (root.is_rating, is_threatened) {
            (true, _) => Plan::Rate,
            (false, true) => Plan::Answer,
            (false, false) => Plan::Build,
        };
        self.search.start(&moves, &Vec::from_iter(state.queue.iter().copied()), root.nodes, plan);
    }

    fn rank(&mut self) {
        let mut values = self.search.values();
        let valued = self.root.candidates.iter().map(|it| {
            let mut value = if it.is_lost { None } else { values.next() };
            if let Some(value) = value.as_mut().filter(|_| self.search.counts_links) {
                // The search can often dig a buried trigger out again. A player seldom can.
                let links = self.model.links_in_reach(&it.predicted.board);
                *value += it.bonus + LINK / 2 * Value::from(links.max(it.predicted.chain.links));
            }
            (it.is_final, value.unwrap_or(LOSS), it.placement)
        });
        let mut valued = Vec::from_iter(valued);
        valued.compact_sort_by_key(|&(is_final, value, _)| Reverse((is_final, value)));
        let line = |(_, value, placement)| Variation { moves: vec![placement], value };
        self.ranking = valued.into_iter().map(line).collect();
    }
}
