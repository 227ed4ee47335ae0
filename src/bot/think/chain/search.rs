//! A beam search through the previews, and then on through each of a few made-up queues.
//!
//! In each queue a first move is worth the best chain that its lines fire, or else the best board
//! that they reach. Its value is the mean over the queues.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{Bits, Wide, mix};
use super::board::{Board, MAX_COLOURS};
use super::physics::{Chain, Layout};
use super::positions::{self, Drop, Outcome, Positions, Scoring};
use super::{Value, Weights};
use crate::game::Feature::*;

/// Where chains of this length pay, they are what the game is about.
const LONG_CHAIN: u32 = 5;
/// What a link is worth, in a search that counts links. It is near the cost of a hole in a row.
pub(super) const LINK: Value = 375;
/// What such a search takes off for each piece that a chain must wait.
const WAIT: Value = 120;
const MAX_WIDTH: u64 = 2000;
/// The most made-up queues, and the most pieces that each has after the previews.
const MAX_QUEUES: u64 = 16;
const MAX_MADE_UP: u64 = 16;
/// How many pieces are drawn for each place in a made-up queue.
const DRAWS: u32 = 10;
/// A well is crowded if it lacks room for this many pieces. A search that knows its queue can always
/// squeeze in one more link, but the real pieces will not oblige.
const SPARE_PIECES: usize = 6;
/// The cost of each ply since a first move's last line fell out of the beam.
const LAG: Value = 50;
/// The cost of a queue in which every line of play loses.
const DEAD_END: Value = -5000;
/// The value of a first move that has no line of some kind.
const NONE: Value = Value::MIN / 4;

/// What a chain of each length gains, from no links up. One link of a long chain is about 100.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Payoffs(pub Vec<Value>);

impl Payoffs {
    fn of(&self, links: u32) -> Value {
        self.0[(links as usize).min(self.0.len() - 1)]
    }

    pub fn rewards_long_chains(&self) -> bool {
        self.longest() >= LONG_CHAIN
    }

    /// The length beyond which a chain gains little more for each link.
    fn longest(&self) -> u32 {
        let per_link = |links: u32| self.of(links) / Value::from(links);
        let is_better = |links, best| 64 * per_link(links) > 65 * per_link(best);
        (2..self.0.len() as u32).fold(1, |best, it| if is_better(it, best) { it } else { best })
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plan {
    /// Choosing a move. It looks as far as it can.
    Build,
    /// Choosing a move under attack. It looks only at the previews.
    Answer,
    /// Giving a value that differs little by chance. It looks a short way down many queues.
    Rate,
}

/// A move of the piece in play, and the board that it leaves.
pub(super) struct FirstMove {
    pub board: Board<Wide>,
    pub chain: Chain,
    /// What the move is worth besides its chain and its board.
    pub bonus: Value,
    /// Whether it takes a preview, by holding with an empty slot.
    pub skips: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    /// The number of its board or, for a child, of its parent's.
    board: usize,
    drop: Drop,
    first: usize,
    /// The value of the moves so far.
    path: Value,
}

/// How the lines of one first move have done.
#[derive(Clone, Copy)]
struct Record {
    /// The best value just after a chain.
    fired: Value,
    /// The best value in this ply.
    best: Value,
    /// How far its best line was behind the best of all, when it last had one, and the cost of each
    /// ply since.
    lag: Value,
}

/// The lines of play at the start of a ply.
#[derive(Clone, Default)]
struct Front {
    ply: usize,
    /// Best first.
    nodes: Vec<Node>,
    records: Vec<Record>,
    best: Value,
}

pub(super) struct Search {
    layout: Layout,
    positions: Box<dyn Positions>,
    scoring: Scoring,
    payoffs: Payoffs,
    /// The most drops that a piece has, in nodes.
    nodes_per_board: u64,
    /// How many blocks the well holds with room to spare.
    safe_blocks: u32,

    skips: Vec<bool>,
    /// Whether a line is worth only the links that it fires. Payoffs grow so fast that one lucky
    /// link in a made-up queue would outweigh a blunder.
    pub counts_links: bool,
    /// The queues that are left, the present one last. Each starts with the previews.
    queues: Vec<Vec<usize>>,
    queue_count: usize,
    /// How many plies are the same in all queues, and how many there are after the first move.
    shared_plies: usize,
    plies: usize,
    width: usize,

    front: Front,
    /// The front at which the queues part, and how many boards there were then.
    trunk: Option<(Front, usize)>,
    expanded: usize,
    /// The best children so far, with the worst on top. Of equals, the later is the worse.
    children: BinaryHeap<(Reverse<Value>, Node)>,
    outcomes: Vec<Outcome>,
    totals: Vec<Value>,
    boards: usize,
}

impl Search {
    pub fn new(layout: &Layout, weights: Weights, payoffs: Payoffs) -> Self {
        let positions = positions::for_layout(layout);
        let drops = |shapes: &Vec<_>| shapes.len() * (2 * layout.width - 1) / 2;
        let drops = layout.pieces.iter().map(drops).fold(1, usize::max);
        let sizes = layout.pieces.iter().flatten().map(|shape| shape.blocks.len());
        let spare = SPARE_PIECES * sizes.fold(0, usize::max);
        let under_entry = layout.entry.0.iter().map(|it| it.trailing_zeros() as usize);
        let room = layout.width * under_entry.fold(layout.rim, usize::min);
        Self {
            safe_blocks: room.saturating_sub(spare) as u32,
            layout: layout.clone(),
            nodes_per_board: drops as u64 * positions.cost(),
            positions,
            scoring: Scoring { weights, longest: payoffs.longest() },
            payoffs,
            skips: Vec::new(),
            counts_links: false,
            queues: Vec::new(),
            queue_count: 1,
            shared_plies: 0,
            plies: 0,
            width: 0,
            front: Front::default(),
            trunk: None,
            expanded: 0,
            children: BinaryHeap::new(),
            outcomes: Vec::new(),
            totals: Vec::new(),
            boards: 0,
        }
    }

    /// Starts a search of about `nodes`.
    pub fn start(&mut self, moves: &[FirstMove], previews: &[usize], nodes: u64, plan: Plan) {
        self.skips = moves.iter().map(|it| it.skips).collect();
        self.counts_links = plan == Plan::Rate && self.payoffs.rewards_long_chains();
        let known = previews.len().saturating_sub(self.skips.contains(&true).into());
        let boards = nodes / self.nodes_per_board;
        // The depth and the number of queues each grow with the fourth root of the effort.
        let scale = (boards * 256).isqrt().isqrt();
        let (made_up, queues) = match plan {
            Plan::Build => (scale * 7 / 16, scale * 5 / 32),
            Plan::Answer => (0, 1),
            Plan::Rate => (2, scale * 3 / 4),
        };
        let made_up = made_up.min(MAX_MADE_UP).min(2 * u64::from(self.scoring.longest));
        self.plies = (known + made_up as usize).min(boards as usize / 2);
        self.shared_plies = known.min(self.plies);
        let own_plies = (self.plies - self.shared_plies) as u64;
        let queues = if own_plies == 0 { 1 } else { queues.clamp(1, MAX_QUEUES) };
        let all_plies = self.shared_plies as u64 + queues * own_plies;
        self.width = (boards / all_plies.max(1)).clamp(1, MAX_WIDTH) as usize;
        self.queue_count = queues as usize;
        let queue = |seed| made_up_queue(&self.layout, previews, self.plies + 1, seed);
        self.queues = (0..queues).map(queue).collect();

        self.positions.truncate(0);
        let record = Record { fired: NONE, best: NONE, lag: 0 };
        self.front = Front { records: vec![record; moves.len()], ..Front::default() };
        (self.trunk, self.totals, self.boards) = (None, vec![0; moves.len()], moves.len());
        self.children.clear();
        for (first, FirstMove { board, chain, bonus, .. }) in moves.iter().enumerate() {
            let blocks = board.taken().count();
            let (board, value) = self.positions.add(board, &self.scoring);
            let node = Node { board, drop: Drop::default(), first, path: *bonus };
            self.consider(node, &Outcome { drop: node.drop, chain: *chain, blocks, value });
        }
        self.end_ply();
    }

    /// Expands one board, and gives how many nodes that took. `None` once the search is done.
    pub fn advance(&mut self) -> Option<u64> {
        let queue = self.queues.last()?;
        let node = self.front.nodes[self.expanded];
        let piece = queue[self.front.ply - 1 + usize::from(self.skips[node.first])];
        let mut outcomes = std::mem::take(&mut self.outcomes);
        self.positions.expand(node.board, piece, &self.scoring, &mut outcomes);
        outcomes.iter().for_each(|outcome| self.consider(node, outcome));
        self.outcomes = outcomes;
        self.expanded += 1;
        if self.expanded == self.front.nodes.len() {
            self.end_ply();
        }
        Some(self.nodes_per_board)
    }

    /// The value of each first move, once the search is done.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.totals.iter().map(|total| total / self.queue_count as Value)
    }

    fn consider(&mut self, parent: Node, &Outcome { drop, chain, blocks, value }: &Outcome) {
        let (weights, excess) = (&self.scoring.weights, blocks.saturating_sub(self.safe_blocks));
        let mut path = parent.path + weights[Crowding] * Value::from(excess * excess) / 4;
        let record = &mut self.front.records[parent.first];
        if chain.links > 0 {
            let ply = self.front.ply as Value;
            let discounted = |it: Value| it * 1000 / (1000 + weights[Haste].max(0) * ply);
            path += weights[Spent] * Value::from(chain.links)
                + discounted(weights[Freed] * Value::from(chain.freed));
            let payoff = discounted(weights[Payoff] * self.payoffs.of(chain.links) / 100);
            // A chain that could yet grow must not crowd the lines that grow it out of the beam.
            if self.counts_links {
                let links = LINK * Value::from(chain.links) - WAIT * ply;
                record.fired = record.fired.max(links);
            } else if chain.links < self.scoring.longest {
                record.fired = record.fired.max(path + payoff + value);
            } else {
                path += payoff;
            }
        }
        record.best = record.best.max(path + value);
        let child = (Reverse(path + value), Node { drop, path, ..parent });
        if self.children.len() < self.width {
            self.children.push(child);
        } else if let Some(mut worst) = self.children.peek_mut().filter(|it| child < **it) {
            *worst = child;
        }
    }

    fn end_ply(&mut self) {
        let children = std::mem::take(&mut self.children).into_sorted_vec();
        let front = &mut self.front;
        front.best = children.first().map_or(front.best + DEAD_END, |(Reverse(best), _)| *best);
        for record in &mut front.records {
            let best = std::mem::replace(&mut record.best, NONE);
            record.lag = if best == NONE { record.lag - LAG } else { best - front.best };
        }
        front.nodes.clear();
        if let Some(queue) = self.queues.last().filter(|_| front.ply < self.plies) {
            for (_, mut node) in children {
                if let Some(ply) = front.ply.checked_sub(1) {
                    let piece = queue[ply + usize::from(self.skips[node.first])];
                    node.board = self.positions.add_after(node.board, piece, node.drop);
                    self.boards = node.board + 1;
                }
                front.nodes.push(node);
            }
        }
        if front.ply == self.shared_plies {
            self.trunk = Some((Front { ply: front.ply + 1, ..front.clone() }, self.boards));
        }
        (front.ply, self.expanded) = (front.ply + 1, 0);
        self.positions.forget();
        while self.front.nodes.is_empty() && self.queues.pop().is_some() {
            self.end_queue();
        }
    }

    fn end_queue(&mut self) {
        for (total, record) in self.totals.iter_mut().zip(&self.front.records) {
            *total += match self.counts_links {
                true if self.front.ply <= self.plies && record.fired == NONE => DEAD_END,
                true => record.fired.max(-WAIT * self.plies as Value),
                false => record.fired.max(self.front.best + record.lag),
            };
        }
        if let Some((trunk, boards)) = &self.trunk {
            self.front = trunk.clone();
            self.positions.truncate(*boards);
        }
    }
}

/// The previews, and then pieces at random. Of a few, each is the one whose colours have come
/// least, since a run of one colour would promise chains that the real queue will not give.
fn made_up_queue(layout: &Layout, previews: &[usize], length: usize, mut seed: u64) -> Vec<usize> {
    let (mut queue, mut counts) = (previews.to_vec(), [0; MAX_COLOURS]);
    while queue.len() < length {
        let draw = |_| {
            seed = mix(mix(seed.wrapping_add(1)));
            let piece = (((seed >> 32) * layout.pieces.len() as u64) >> 32) as usize;
            let blocks = layout.pieces[piece].iter().take(1).flat_map(|shape| &shape.blocks);
            let mut counts = counts;
            blocks.filter_map(|block| block.2.colour()).for_each(|colour| counts[colour] += 1);
            (piece, counts)
        };
        let unevenness = |(_, counts): &(_, [u32; _])| counts.iter().map(|it| it * it).sum::<u32>();
        let Some((piece, after)) = (0..DRAWS).map(draw).min_by_key(unevenness) else { break };
        queue.push(piece);
        counts = after;
    }
    queue
}
