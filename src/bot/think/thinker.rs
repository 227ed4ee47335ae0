//! The adviser that plays for a goal. It keeps its shadow game in step with the real one.

use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use super::beam::{Beam, Variation};
use super::chain::{ChainModel, ChainSpace, Payoffs, fit_model};
use super::listed::ListedSearch;
use super::model::{SampleLock, clears_rows};
use super::rows::{ClearHistory, LatestClear, RowSpace};
use super::simulated::SimulatedSpace;
use super::weights::{self, FOR_CHAINS, FOR_SHORT_CHAINS, WeightTable};
use super::{Clearing, LOSS, MoveNoise, Value, Weights};
use crate::bot::planner::Planner;
use crate::bot::{Advice, Adviser, Answer, ListedMove, Placement, solve};
use crate::game::{Board, Cue, Feature, Game, Goal, Opening, Phase, Snapshot, State, Step};
use crate::grid::Well;
use crate::script::{Bundle, GameSpec, Origin, Pack};
use crate::work::{BILLION, WorkMark};
use crate::{Replay, Result};

/// How many of the best lines are checked on the shadow. More are, up to the maximum, while all of
/// them lose.
const MIN_CONFIRMED: usize = 3;
const MAX_CONFIRMED: usize = 64;
/// A search stops early if slow scripts make it take this much work, plus as much again for each
/// 100,000 nodes of effort.
const MAX_WORK: u64 = 2 * BILLION;

/// How many nodes a move may take. A node is one placement evaluated, in under half a microsecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort(pub u64);

impl Default for Effort {
    fn default() -> Self {
        Self(40_000)
    }
}

/// All that a [`Thinker`] is made from. It can be sent to another thread.
#[derive(Clone)]
pub(crate) struct ThinkerConfig {
    pub bundle: Arc<Bundle>,
    pub origin: Origin,
    pub spec: GameSpec,
    /// `None` for the pack's own goal.
    pub goal: Option<Goal>,
    pub effort: Effort,
}

impl ThinkerConfig {
    /// For an ordinary game of a pack.
    pub fn for_pack(pack: &Pack, goal: Option<Goal>, effort: Effort) -> Self {
        let (bundle, origin) = (Arc::clone(&pack.bundle), pack.origin.clone());
        Self { bundle, origin, spec: pack.spec(Opening::default()), goal, effort }
    }

    /// For the game that a pack starts from `opening`.
    pub fn for_opening(pack: &Pack, opening: &Opening, goal: Option<Goal>, effort: Effort) -> Self {
        Self { spec: pack.spec(opening.clone()), ..Self::for_pack(pack, goal, effort) }
    }

    /// For the game that a replay records.
    pub fn for_replay(replay: &Replay, goal: Option<Goal>, effort: Effort) -> Self {
        let (bundle, spec) = (Arc::clone(&replay.bundle), replay.spec.clone());
        Self { origin: Origin::Sealed(Arc::clone(&bundle)), bundle, spec, goal, effort }
    }

    pub fn start_game(&self) -> Result<Game> {
        self.bundle.start(&self.spec)
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { spec: self.spec.clone().with_seed(Some(seed)), ..self.clone() }
    }
}

/// A position that an outside frontend gives, in place of the steps that led to it.
pub(crate) struct GivenPosition {
    /// It has the pack's size, hidden rows included.
    pub well: Well,
    /// The piece in play, and then the previews.
    pub pieces: Vec<usize>,
    pub hold: Option<usize>,
    /// How many locks in a row have cleared.
    pub combo: u32,
    pub back_to_back: bool,
}

/// Chooses moves for a goal.
pub(crate) struct Thinker {
    shadow: Game,
    goal: Goal,
    effort: Effort,
    noise: MoveNoise,
    clearing: Clearing,
    /// `None` unless the pack describes its clears, and the game bears that out.
    chains: Option<(Rc<ChainModel>, Payoffs)>,
    strategy: Strategy,
    /// `None` unless the pack has a `find_moves`.
    listed: Option<ListedSearch>,
    history: ClearHistory,
    /// The well when the piece in play last came or moved.
    well: Well,
    search: Option<OpenSearch>,
}

enum Strategy {
    /// For survival where full rows clear, unless the pack has its own weights for that.
    Planner(Box<Planner>),
    Rows(Box<RowSpace>, Option<Beam<RowSpace>>),
    Simulated(Box<SimulatedSpace>, Option<Beam<SimulatedSpace>>),
    Chains(Box<ChainSpace>),
}

struct OpenSearch {
    /// The shadow before the search. `root` is the same with the future pieces hidden.
    actual: Snapshot,
    root: Snapshot,
    /// The steps that the real game has played since the search began.
    backlog: Vec<Step>,
    work: u64,
}

impl Thinker {
    /// For a game that has just started.
    pub fn new(config: &ThinkerConfig) -> Result<Self> {
        Ok(Self::with_shadow(config.start_game()?, config.goal, config.effort))
    }

    /// `shadow` is a copy of the game, at any point.
    pub fn with_shadow(mut shadow: Game, goal: Option<Goal>, effort: Effort) -> Self {
        shadow.mute(true);
        let goal = goal.unwrap_or_else(|| shadow.rules().own_goal());
        let rules = Rc::clone(shadow.rules());
        let clearing = match rules.falling {
            true if try_and_restore(&mut shadow, clears_rows) => Clearing::Rows,
            true => Clearing::Other,
            false => Clearing::Listed,
        };
        let chains = (clearing == Clearing::Other).then(|| fit_model(&mut shadow, goal)).flatten();
        let listed =
            || ListedSearch::new(&rules, goal, Weights::of(&rules, goal, Clearing::Listed));
        let has_own_weights = !shadow.rules().bot.weights[goal as usize].is_empty();
        let mut thinker = Self {
            strategy: Strategy::Planner(Box::default()),
            listed: shadow.lists_moves().then(listed),
            history: ClearHistory::default(),
            well: shadow.state().board.well().clone(),
            search: None,
            shadow,
            goal,
            effort,
            noise: MoveNoise::default(),
            clearing,
            chains,
        };
        if has_own_weights || (goal, clearing) != (Goal::Survive, Clearing::Rows) {
            thinker.set_weights(thinker.own_weights());
        }
        thinker
    }

    pub fn with_noise(mut self, noise: MoveNoise) -> Self {
        self.noise = noise;
        if matches!(self.strategy, Strategy::Planner(_)) && noise != MoveNoise::default() {
            self.set_weights(self.own_weights());
        }
        self
    }

    pub fn clearing(&self) -> Clearing {
        self.clearing
    }

    /// Whether it leaves the choice to the survival planner, which needs no shadow.
    pub fn uses_planner(&self) -> bool {
        matches!(self.strategy, Strategy::Planner(_)) && self.listed.is_none()
    }

    /// The pack's weights for the goal, or the general ones.
    pub fn own_weights(&self) -> Weights {
        Weights::from_table(self.shadow.rules(), self.goal, self.weight_table())
    }

    /// The features that count, each with the size of its heaviest general weight.
    pub fn features(&self) -> Vec<(Feature, i32)> {
        weights::features(self.weight_table())
    }

    fn weight_table(&self) -> &'static WeightTable {
        match self.chains_to_search() {
            Some((_, payoffs)) if payoffs.rewards_long_chains() => FOR_CHAINS,
            Some(_) => FOR_SHORT_CHAINS,
            None => self.clearing.table(),
        }
    }

    /// Only some goals gain by chains.
    fn chains_to_search(&self) -> Option<&(Rc<ChainModel>, Payoffs)> {
        self.chains.as_ref().filter(|_| matches!(self.goal, Goal::Score | Goal::Attack))
    }

    /// The most links that a few more blocks of one colour would set off in `board`. It is 0 for a
    /// pack with no model.
    pub fn longest_chain_in_reach(&self, board: &Board) -> u32 {
        self.chains.as_ref().map_or(0, |(model, _)| model.longest_chain_in_reach(board))
    }

    pub fn set_weights(&mut self, weights: Weights) {
        self.cancel();
        if let Some((model, payoffs)) = self.chains_to_search().cloned() {
            self.strategy = Strategy::Chains(ChainSpace::new(model, payoffs, weights).into());
            return;
        }
        let goal = self.goal;
        self.strategy = try_and_restore(&mut self.shadow, |shadow| match self.clearing {
            Clearing::Rows => Strategy::Rows(RowSpace::new(shadow, goal, weights).into(), None),
            Clearing::Other => {
                Strategy::Simulated(SimulatedSpace::new(shadow.rules(), goal, weights).into(), None)
            }
            Clearing::Listed => {
                self.listed.iter_mut().for_each(|listed| listed.weights = weights.clone());
                Strategy::Planner(Box::default())
            }
        });
    }

    /// Follows a step that the real game has played. An open search goes on from the position in
    /// which it began.
    pub fn feed(&mut self, step: Step) {
        if let Some(search) = &mut self.search {
            return search.backlog.push(step);
        }
        if self.shadow.state().piece.is_some() && !self.shadow.state().cues.is_empty() {
            self.well.clone_from(self.shadow.state().board.well());
        }
        self.shadow.play_step(&step);
        let state = self.shadow.state();
        for cue in &state.cues {
            let &Cue::Locked { piece, pose, .. } = cue else { continue };
            let mut locked = self.well.clone();
            locked.place(state.geometry(piece).mask(pose.facing), pose.at);
            if locked.full_rows().is_empty() {
                self.history.run = 0;
            } else {
                let (well, last_move) = (self.well.clone(), state.lock.last_move);
                let latest =
                    LatestClear::Seen(Box::new(SampleLock { well, piece, pose, last_move }));
                self.history = ClearHistory { latest, run: self.history.run.saturating_add(1) };
            }
        }
    }

    /// Puts the shadow in a given position, in place of feeding it.
    pub fn set_position(&mut self, given: &GivenPosition) {
        self.cancel();
        self.shadow.set_stack(&given.well);
        self.shadow.set_pieces(&given.pieces, given.hold);
        let latest = if given.back_to_back { LatestClear::Big } else { LatestClear::Nothing };
        self.history = ClearHistory { latest, run: given.combo };
    }

    /// Drops the open search, if there is one.
    pub fn cancel(&mut self) {
        let Some(OpenSearch { actual, backlog, .. }) = self.search.take() else { return };
        self.shadow.restore(&actual).expect("the snapshot is the shadow's");
        backlog.into_iter().for_each(|step| self.feed(step));
    }

    /// Searches about `nodes` more, and starts on the piece in play if no search is open. The
    /// result is the same however the search is sliced. It is `None` if no piece can be steered, or
    /// the piece has nowhere to go.
    pub fn think(&mut self, nodes: u64) -> Poll<Option<Placement>> {
        if self.search.is_none() {
            if self.shadow.state().steerable().is_none() {
                return Poll::Ready(None);
            }
            if let Strategy::Planner(planner) = &mut self.strategy {
                return Poll::Ready(planner.plan(self.shadow.state()));
            }
            self.begin(None);
        }
        let mut spent = 0;
        while let Some(more) = self.advance() {
            spent += more;
            if spent >= nodes {
                return Poll::Pending;
            }
        }
        let placement = self.conclude();
        self.cancel();
        Poll::Ready(placement)
    }

    /// The first move of a solution, if the goal is to win and all the remaining pieces are in
    /// view.
    pub fn solve_puzzle(&mut self, max_work: u64) -> Option<Placement> {
        self.cancel();
        if self.goal != Goal::Win || self.clearing == Clearing::Listed {
            return None;
        }
        // Nothing is hidden here: stand-ins would pass for pieces that are still to come.
        let shown = self.shadow.state().queue.len();
        self.shadow.peek_queue(shown + 1).ok().filter(|all| all.len() <= shown)?;
        solve::hint(&mut self.shadow, max_work)
    }

    /// The best of the moves that the pack lists, if it lists any that are worth making now.
    pub fn best_listed_move(&mut self) -> Result<Option<ListedMove>> {
        self.cancel();
        let (state, effort, noise) = (self.shadow.state(), self.effort, self.noise);
        let can_move = matches!(state.phase, Phase::Idle | Phase::Falling);
        match self.listed.as_mut().filter(|_| can_move && !state.questions.is_pending()) {
            Some(listed) => {
                try_and_restore(&mut self.shadow, |it| listed.choose(it, effort, noise))
            }
            None => Ok(None),
        }
    }

    /// Searches to the end.
    pub fn best_placement(&mut self) -> Option<Placement> {
        loop {
            if let Poll::Ready(placement) = self.think(u64::MAX) {
                return placement;
            }
        }
    }

    /// The game, as far as it has been fed. No search may be open.
    pub fn state(&self) -> &State {
        self.shadow.state()
    }

    pub fn set_effort(&mut self, effort: Effort) {
        self.effort = effort;
    }

    /// Runs `trial` on the shadow with its future pieces hidden, and then restores the shadow.
    pub fn try_on_shadow<T>(&mut self, trial: impl FnOnce(&mut Game) -> T) -> T {
        self.cancel();
        try_and_restore(&mut self.shadow, trial)
    }

    /// The moves of the piece in play, best first. Some may be out of the keys' reach. The survival
    /// planner ranks none, so call `set_weights` first.
    pub fn ranked_placements(&mut self) -> Vec<Placement> {
        self.search_to_end(None);
        let ranked = self.ranking().iter().map(|line| line.moves[0]).collect();
        self.cancel();
        ranked
    }

    /// The value of the best line that starts with `first`, to compare with another move's at the
    /// same effort. A win on the way adds nothing. `None` if that piece cannot be played now.
    pub fn rate(&mut self, first: &Placement) -> Option<Value> {
        self.search_to_end(Some(*first));
        let line = self.ranking().first().cloned();
        let value = line.zip(self.search.as_ref()).map(|(line, search)| match &mut self.strategy {
            Strategy::Rows(rows, _) => {
                let value = rows.confirm(&mut self.shadow, &search.root, &self.history, &line);
                if value > -LOSS / 2 { line.value } else { value }
            }
            _ => line.value,
        });
        self.cancel();
        value
    }

    /// As [`rate`](Self::rate), for any move of a pack that lists its moves.
    pub fn rate_listed(&mut self, steps: &[Step]) -> Option<Value> {
        self.cancel();
        let listed = self.listed.as_mut()?;
        try_and_restore(&mut self.shadow, |shadow| listed.rate(shadow, steps).ok())
    }

    fn search_to_end(&mut self, first: Option<Placement>) {
        self.cancel();
        if self.shadow.state().steerable().is_some() {
            self.begin(first);
            while self.advance().is_some() {}
        }
    }

    fn ranking(&self) -> &[Variation] {
        match &self.strategy {
            _ if self.search.is_none() => &[],
            Strategy::Rows(_, Some(beam)) => beam.ranking(),
            Strategy::Simulated(_, Some(beam)) => beam.ranking(),
            Strategy::Chains(space) => space.ranking(),
            _ => &[],
        }
    }

    /// With a `first` move, only the lines that start with it are searched.
    fn begin(&mut self, first: Option<Placement>) {
        if matches!(&self.strategy, Strategy::Chains(space) if space.is_refuted()) {
            self.chains = None;
            self.set_weights(self.own_weights());
        }
        let actual = self.shadow.snapshot();
        self.shadow.hide_future_pieces();
        let root = self.shadow.snapshot();
        let (state, nodes) = (root.state().clone(), self.effort.0);
        match &mut self.strategy {
            Strategy::Planner(_) => {}
            Strategy::Rows(rows, beam) => {
                let position = rows.start(&mut self.shadow, &state, &self.history);
                *beam = Some(Beam::new(state, position, nodes, self.noise).starting_with(first));
            }
            Strategy::Simulated(space, beam) => {
                space.start(&self.shadow, nodes);
                *beam = Some(Beam::new(state, (), nodes, self.noise).starting_with(first));
            }
            Strategy::Chains(space) => space.start(&state, nodes, self.noise, first),
        }
        self.search = Some(OpenSearch { actual, root, backlog: Vec::new(), work: 0 });
    }

    /// Expands one position, and gives the nodes that it took. `None` once the search is done.
    fn advance(&mut self) -> Option<u64> {
        let max_work = MAX_WORK.saturating_mul(1 + self.effort.0 / 100_000);
        let search = self.search.as_mut().filter(|it| it.work < max_work)?;
        let start = WorkMark::now();
        let nodes = match &mut self.strategy {
            Strategy::Rows(rows, Some(beam)) if !beam.is_done() => {
                let learned = rows.nodes_learning();
                beam.advance(rows, &mut self.shadow) + rows.nodes_learning() - learned
            }
            Strategy::Simulated(space, Some(beam)) if !beam.is_done() => {
                beam.advance(space, &mut self.shadow)
            }
            Strategy::Chains(space) => space.advance(&mut self.shadow, &search.root)?,
            _ => return None,
        };
        search.work += start.work_since();
        Some(nodes)
    }

    /// The best first move that keys can make.
    fn conclude(&mut self) -> Option<Placement> {
        let root = &self.search.as_ref()?.root;
        let is_reachable = |line: &&Variation| line.moves[0].is_reachable(root.state());
        match &mut self.strategy {
            Strategy::Rows(rows, Some(beam)) => {
                let mut best: Option<(_, &Variation)> = None;
                let lines = beam.ranking().iter().take(2 * MAX_CONFIRMED).filter(is_reachable);
                for (number, line) in lines.take(MAX_CONFIRMED).enumerate() {
                    let value = rows.confirm(&mut self.shadow, root, &self.history, line);
                    let is_better = |(best_value, best): (_, &Variation)| {
                        let is_comparable = line.moves.len() == best.moves.len()
                            || best_value < LOSS / 2
                            || value > -LOSS / 2;
                        is_comparable && value > best_value
                    };
                    if best.is_none_or(is_better) {
                        best = Some((value, line));
                    }
                    if number + 1 >= MIN_CONFIRMED
                        && best.is_some_and(|(best_value, _)| best_value > LOSS / 2)
                    {
                        break;
                    }
                }
                best.map(|(_, line)| line.moves[0])
            }
            _ => self.ranking().iter().find(is_reachable).map(|it| it.moves[0]),
        }
    }
}

impl Adviser for Thinker {
    fn advise(&mut self, _: &Game) -> Answer {
        let listed = self.best_listed_move()?.map(Advice::Play);
        Poll::Ready(Ok(listed.or_else(|| self.best_placement().map(Advice::Place))))
    }

    fn follow(&mut self, step: &Step, _: &Game) {
        self.feed(step.clone());
    }
}

/// Runs `trial` on the shadow with its future pieces hidden, and then restores the shadow.
pub(super) fn try_and_restore<T>(shadow: &mut Game, trial: impl FnOnce(&mut Game) -> T) -> T {
    let actual = shadow.snapshot();
    shadow.hide_future_pieces();
    let result = trial(shadow);
    shadow.restore(&actual).expect("the snapshot is the shadow's");
    result
}
