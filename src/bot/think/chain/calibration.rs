//! Tries the model against the real game, in made-up wells on the shadow, and measures what chains
//! gain there. The shadow's future pieces must be hidden, and the caller restores it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Value;
use super::bits::{Bits, Wide};
use super::board::Board;
use super::model::{ChainModel, Prediction, cells_of};
use super::physics::{Chain, Layout};
use super::search::Payoffs;
use crate::bot::think::thinker::try_and_restore;
use crate::game::{Block, Cue, Game, Goal, Kind, LastMove, Rules, Snapshot, State};
use crate::grid::{Cell, Pose};
use crate::work::Budget;

const OTHER_SIZES: RangeInclusive<usize> = 2..=6;
const RANDOM_WELLS: u32 = 12;
/// The longest chain that is measured. Longer ones are taken to go on growing in the same way.
const MAX_MEASURED: usize = 7;
/// How many groups are tried, in all, to make the chains that are measured.
const MAX_TRIES: usize = 1500;
/// Past this many tries for one link, the chain is begun again.
const MAX_TRIES_PER_LINK: usize = 150;
const MAX_LINKS: usize = 40;

/// A well with no gaps: each column's blocks, from the floor up.
type Stacks = Vec<Vec<Block>>;

/// Why the model cannot be used.
enum Unfit {
    Differs(Contradiction),
    /// The scripts failed or were too slow, or no piece fits.
    Untried,
}

/// A lock after which the game cleared other cells than its description would.
#[derive(Debug)]
pub(crate) struct Contradiction {
    /// The well with the piece in it, as lines of marks.
    pub well: Vec<String>,
    /// The first link that differs, from 1, and how many blocks it was to take and did take.
    pub link: usize,
    pub expected: u32,
    pub found: u32,
}

/// The model that the game bears out, with what its chains gain for `goal`. A pack that extends
/// another inherits its description, and most often changes only the size, so others are tried.
pub(in crate::bot::think) fn fit_model(
    shadow: &mut Game,
    goal: Goal,
) -> Option<(Rc<ChainModel>, Payoffs)> {
    for size in std::iter::once(None).chain(OTHER_SIZES.map(Some)) {
        let model = ChainModel::new(shadow.rules(), size)?;
        match try_and_restore(shadow, |it| Calibration::new(&model, it).run(goal)) {
            Ok(payoffs) => return Some((Rc::new(model), payoffs)),
            Err(Unfit::Differs(_)) => {}
            Err(Unfit::Untried) => break,
        }
    }
    None
}

/// Shows how a game differs from its pack's `bot.clears`, if it does. The game is left unchanged.
pub(crate) fn check_described_clears(game: &mut Game) -> Option<Contradiction> {
    let model = ChainModel::new(game.rules(), None)?;
    match try_and_restore(game, |it| Calibration::new(&model, it).run(Goal::Score)) {
        Err(Unfit::Differs(contradiction)) => Some(contradiction),
        _ => None,
    }
}

/// What a lock did on the shadow.
#[derive(Default)]
pub(super) struct Observed {
    /// The cells that each link took.
    pub links: Vec<Wide>,
}

impl Observed {
    pub fn watch(&mut self, cue: &Cue) {
        if let Cue::Clearing { blocks, .. } = cue {
            self.links.push(cells_of(blocks.iter().map(|&(cell, _)| cell)));
        }
    }

    /// The first link that is not as predicted. A win may cut a chain short.
    pub fn first_surprise(&self, predicted: &[Wide], state: &State) -> Option<usize> {
        let count = self.links.len().max(if state.is_won() { 0 } else { predicted.len() });
        (0..count).find(|&link| self.links.get(link) != predicted.get(link))
    }
}

struct Calibration<'a> {
    model: &'a ChainModel,
    shadow: &'a mut Game,
    base: Snapshot,
    rng: Xoshiro256PlusPlus,
    budget: Budget,
}

impl<'a> Calibration<'a> {
    fn new(model: &'a ChainModel, shadow: &'a mut Game) -> Self {
        let (base, rng) = (shadow.snapshot(), Xoshiro256PlusPlus::seed_from_u64(0));
        Self { model, shadow, base, rng, budget: Budget::of_billions(1) }
    }

    /// Checks the model, and gives what chains gain for `goal`.
    fn run(mut self, goal: Goal) -> Result<Payoffs, Unfit> {
        for number in 0..RANDOM_WELLS {
            let stacks = self.random_well(number % 3);
            self.try_well(&stacks)?;
        }
        let count = |state: &State| match goal {
            Goal::Attack => state.notes.sent.saturating_add(state.notes.cancelled) as i64,
            _ => state.score,
        };
        let mut gains = vec![0];
        for stacks in self.chains() {
            self.try_well(&stacks)?;
            let gain = count(self.shadow.state()).saturating_sub(count(self.base.state()));
            gains.push(gain.clamp(0, 1 << 40));
        }
        let layout = &self.model.physics.layout;
        Ok(payoffs(gains, (layout.width * layout.rows / layout.size).min(MAX_LINKS)))
    }

    fn rules(&self) -> &Rules {
        &self.base.state().rules
    }

    fn random(&mut self, below: usize) -> usize {
        self.rng.random_range(0..below as u32) as usize
    }

    /// The kinds that pieces are made of, and then those that the pack declares besides.
    fn kinds(&self) -> (Vec<Kind>, Vec<Kind>) {
        let rules = self.rules();
        let is_painted =
            |kind: &Kind| rules.pieces.iter().flat_map(|it| &it.paint).any(|it| it.contains(kind));
        let (painted, mut others): (_, Vec<_>) =
            (0..rules.kinds.len() as Kind).partition(is_painted);
        others.retain(|&kind| usize::from(kind) >= rules.pieces.len());
        (painted, others)
    }

    /// How high a column may be, and leave room for a piece to enter.
    fn room(&self, x: usize) -> usize {
        let (rules, entry) = (self.rules(), self.model.physics.layout.entry.column(x));
        ((rules.height + rules.hidden) as usize).min(entry.trailing_zeros() as usize)
    }

    /// A well of all kinds of block. The higher `clumping` is, the more of them match a neighbour.
    fn random_well(&mut self, clumping: u32) -> Stacks {
        let ((painted, others), mut serial) = (self.kinds(), 1 << 24);
        let mut stacks: Stacks = Vec::new();
        for x in 0..self.model.physics.layout.width {
            let mut stack: Vec<Block> = Vec::new();
            for y in 0..self.room(x).saturating_sub(self.random(2) * self.random(8)) {
                let left = stacks.last().and_then(|it| it.get(y)).copied();
                let neighbour = [left, stack.last().copied()][self.random(2)];
                let kinds =
                    if self.random(5) == 0 && !others.is_empty() { &others } else { &painted };
                let mut kind = kinds[self.random(kinds.len())];
                if let Some(neighbour) = neighbour.filter(|_| self.random(4) < clumping as usize) {
                    kind = neighbour.kind;
                }
                serial += 1;
                let partner = left.filter(|it| it.serial != 0 && x % 2 == 1 && self.random(2) == 0);
                let serial = partner.map_or(serial, |it| it.serial);
                let serial = if painted.contains(&kind) { serial } else { 0 };
                stack.push(Block { kind, tick: 0, serial });
            }
            stacks.push(stack);
        }
        stacks
    }

    /// Wells whose chains have one link, two links and so on, each of the fewest blocks. Each is
    /// the last with a group pushed in, which pops first and lets the rest fall back.
    fn chains(&mut self) -> Vec<Stacks> {
        let ((painted, others), model) = (self.kinds(), self.model);
        let Layout { width, size, .. } = model.physics.layout;
        // A block that stays keeps the chain from being an all-clear, or from ending a stage.
        let fixed = others.iter().filter(|&&kind| model.kinds[usize::from(kind)].1);
        let anchor = fixed.max_by_key(|&&kind| model.kinds[usize::from(kind)].0);
        let mut start: Stacks = vec![Vec::new(); width];
        start[0].extend(anchor.map(|&kind| Block::loose(kind, 0)));

        let (mut longest, mut chains, mut tries) = (Vec::new(), Vec::<Stacks>::new(), 0);
        for number in 0..MAX_TRIES {
            let mut stacks = chains.last().unwrap_or(&start).clone();
            let (kind, spread) = (painted[self.random(painted.len())], self.random(3));
            let mut x = self.random(width.min(8));
            let y = self.random(stacks[x].len() + 1);
            for block in 0..size {
                let serial = ((1 << 24) + number * size + block) as u32;
                let y = y.max(start[x].len()).min(stacks[x].len());
                stacks[x].insert(y, Block { kind, tick: 0, serial });
                x = (x + usize::from(self.random(2) < spread)).min(width - 1);
            }
            let links = chains.len() + 1;
            let fits = stacks.iter().enumerate().all(|(x, stack)| stack.len() <= self.room(x));
            let chain = fits.then(|| self.predict(&stacks)).flatten().map(|(_, it)| it.chain);
            tries += 1;
            if chain == Some(Chain { links: links as u32, blocks: (links * size) as u32, freed: 0 })
            {
                chains.push(stacks);
                tries = 0;
            }
            if chains.len() > longest.len() {
                longest.clone_from(&chains);
            }
            if chains.len() == MAX_MEASURED {
                break;
            } else if tries == MAX_TRIES_PER_LINK {
                (chains, tries) = (Vec::new(), 0);
            }
        }
        longest
    }

    /// Where the first piece falls in a well, and what the model makes of that with no ties.
    fn predict(&self, stacks: &Stacks) -> Option<(Pose, Prediction)> {
        let (rules, mut board) = (self.rules(), Board::empty());
        let mut well = rules.empty_well();
        for (cell, block) in blocks(stacks) {
            self.model.add(&mut board, cells_of([cell]), block.kind);
            well.set(cell, true);
        }
        let (piece, geometry) = (&rules.pieces[self.piece()], &rules.pieces[self.piece()].geometry);
        let pose = geometry
            .fits(&well, geometry.spawn)
            .then(|| geometry.landing(&well, geometry.spawn))?;
        Some((pose, self.model.play(&board, piece, pose)))
    }

    /// A piece that is not of one kind if there is any, since such a piece may clear by itself.
    fn piece(&self) -> usize {
        let is_mixed = |paint: &[Kind]| paint.iter().any(|&kind| kind != paint[0]);
        self.rules().pieces.iter().position(|it| is_mixed(&it.paint[0])).unwrap_or(0)
    }

    fn try_well(&mut self, stacks: &Stacks) -> Result<(), Unfit> {
        let (pose, _) = self.predict(stacks).ok_or(Unfit::Untried)?;
        self.shadow.restore(&self.base).expect("the snapshot is the shadow's");
        self.shadow.set_blocks(&mut blocks(stacks));
        let (piece, board) = (self.piece(), self.model.read(&self.shadow.state().board));
        let predicted = self.model.play(&board, &self.rules().pieces[piece], pose).links;
        let mut observed = Observed::default();
        self.shadow.simulate_lock(piece, pose, LastMove::Fall, |cue| observed.watch(cue));
        if self.shadow.fault().is_some() || self.budget.is_spent() {
            return Err(Unfit::Untried);
        }
        let Some(link) = observed.first_surprise(&predicted, self.shadow.state()) else {
            return Ok(());
        };
        let [expected, found] =
            [&predicted, &observed.links].map(|links| links.get(link).map_or(0, |it| it.count()));
        let well = self.picture(stacks, pose);
        Err(Unfit::Differs(Contradiction { well, link: link + 1, expected, found }))
    }

    /// The well with the piece in it.
    fn picture(&self, stacks: &Stacks, pose: Pose) -> Vec<String> {
        let (rules, mut picture) = (self.rules(), Vec::new());
        let piece = rules.pieces[self.piece()].blocks(pose);
        let all = Vec::from_iter(blocks(stacks).map(|(cell, it)| (cell, it.kind)).chain(piece));
        for y in (0..=all.iter().fold(0, |top, (cell, _)| top.max(cell.y))).rev() {
            let kind = |x| all.iter().find(|(cell, _)| *cell == Cell { x, y });
            let mark = |x| kind(x).map_or('.', |it| rules.kind(it.1).mark);
            picture.push((0..rules.width).map(mark).collect());
        }
        picture
    }
}

fn blocks(stacks: &Stacks) -> impl Iterator<Item = (Cell, Block)> {
    let columns = (0..).zip(stacks);
    columns.flat_map(|(x, stack)| (0..).zip(stack).map(move |(y, &block)| (Cell { x, y }, block)))
}

/// Extends the measured gains to `max_links`, and scales them.
fn payoffs(mut gains: Vec<i64>, max_links: usize) -> Payoffs {
    let per_link = (1..).zip(&gains[1..]).map(|(links, gain)| 100 * gain / links).fold(1, i64::max);
    gains.iter_mut().for_each(|gain| *gain = *gain * 100 * 100 / per_link);
    let growth = match gains[..] {
        [.., first, _, middle, _, last] => (last - 2 * middle + first) / 4,
        [.., first, middle, last] => last - 2 * middle + first,
        _ => 0,
    };
    let mut step: Value = gains.last_chunk().map_or(0, |[before, last]| (last - before).max(0));
    for links in gains.len()..=max_links {
        step += growth.max(0);
        gains.push(gains[links - 1] + step);
    }
    Payoffs(gains)
}
