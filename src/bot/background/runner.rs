//! Keeps a shadow game in step with the real one, and answers questions about it, a little work at
//! a time.

use std::collections::VecDeque;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::BotConfig;
use crate::bot::{Advice, Adviser, Answer, Thinker, ThinkerConfig};
use crate::game::Step;
use crate::work::{self, WorkMark};
use crate::{Game, Replay, Result};

/// How many nodes are searched between two checks of the work done.
const NODES_PER_CHECK: u64 = 500;
const WORK_PER_NODE: u64 = 400;
/// The limit for solving a puzzle, which is not done in slices.
const MAX_PUZZLE_WORK: u64 = 150_000_000;

#[derive(Serialize, Deserialize)]
pub(super) enum WorkerRequest {
    /// The real game has played this step.
    Step(Step),
    /// Asks for the next move. The reply repeats the number.
    Question(u64),
}

/// A question's number and its answer, or why the bot has failed.
pub(super) type WorkerReply<E = crate::Error> = Result<(u64, Option<Advice>), E>;

pub(super) struct Runner {
    source: Source,
    /// The steps from before the runner was made. They are played before any request.
    history: Option<Box<dyn Iterator<Item = Step>>>,
    requests: VecDeque<WorkerRequest>,
    /// Whether the first request is a question on which work has begun.
    is_thinking: bool,
}

/// Where the answers come from.
enum Source {
    /// Loading waits for the first slice of work, so that it too is off the frame's path.
    Unloaded(Box<ThinkerConfig>, BotConfig),
    Thinker(Box<Thinker>),
    /// An outside engine, with the shadow game that it is told about.
    Engine(Box<Game>, Box<dyn Adviser>),
    /// The error has been reported, and every later answer is `None`.
    Failed,
}

impl Runner {
    pub fn new(so_far: Replay, config: BotConfig) -> Self {
        let thinker = ThinkerConfig::for_replay(&so_far, config.goal, config.effort);
        Self {
            source: Source::Unloaded(thinker.into(), config),
            history: Some(Box::new(so_far.into_steps())),
            requests: VecDeque::new(),
            is_thinking: false,
        }
    }

    /// A new question replaces any that is still open.
    pub fn push(&mut self, request: WorkerRequest) {
        if let WorkerRequest::Question(_) = request {
            self.requests.retain(|request| !matches!(request, WorkerRequest::Question(_)));
            self.is_thinking = false;
            if let Source::Thinker(thinker) = &mut self.source {
                thinker.cancel();
            }
        }
        self.requests.push_back(request);
    }

    pub fn is_idle(&self) -> bool {
        self.history.is_none() && self.requests.is_empty()
    }

    /// Does about `max_work`, or less if a reply is ready sooner.
    pub fn work(&mut self, max_work: u64) -> Option<WorkerReply> {
        let start = WorkMark::now();
        while !self.is_idle() && start.work_since() < max_work {
            if let Poll::Ready(reply) = self.advance() {
                return Some(reply.inspect_err(|_| self.source = Source::Failed));
            }
        }
        None
    }

    fn advance(&mut self) -> Poll<WorkerReply> {
        if let Source::Unloaded(thinker, config) = &self.source {
            self.source = Source::load(thinker, config)?;
        } else if let Some(history) = &mut self.history {
            match history.next() {
                Some(step) => self.source.follow(step),
                None => self.history = None,
            }
        } else if let Some(&WorkerRequest::Question(question)) = self.requests.front() {
            let start = WorkMark::now();
            let answer = self.source.think(!std::mem::replace(&mut self.is_thinking, true))?;
            work::add((NODES_PER_CHECK * WORK_PER_NODE).saturating_sub(start.work_since()));
            if let Poll::Ready(advice) = answer {
                self.requests.pop_front();
                self.is_thinking = false;
                return Poll::Ready(Ok((question, advice)));
            }
        } else if let Some(WorkerRequest::Step(step)) = self.requests.pop_front() {
            self.source.follow(step);
        }
        Poll::Pending
    }
}

impl Source {
    fn load(thinker: &ThinkerConfig, config: &BotConfig) -> Result<Self> {
        #[cfg(feature = "cli")]
        if let Some(command) = &config.engine {
            let engine = command.start(thinker)?;
            return Ok(Self::Engine(thinker.start_game()?.into(), engine));
        }
        Ok(Self::Thinker(Thinker::new(thinker)?.with_noise(config.noise).into()))
    }

    fn follow(&mut self, step: Step) {
        match self {
            Self::Thinker(thinker) => thinker.feed(step),
            Self::Engine(shadow, _) => shadow.play_step(&step),
            Self::Unloaded(..) | Self::Failed => {}
        }
    }

    fn think(&mut self, is_new_question: bool) -> Answer {
        match self {
            Self::Thinker(thinker) => {
                if is_new_question && let Some(listed) = thinker.best_listed_move()? {
                    return Poll::Ready(Ok(Some(Advice::Play(listed))));
                }
                let solved =
                    is_new_question.then(|| thinker.solve_puzzle(MAX_PUZZLE_WORK)).flatten();
                let placement = solved
                    .map_or_else(|| thinker.think(NODES_PER_CHECK), |it| Poll::Ready(Some(it)));
                placement.map(|placement| Ok(placement.map(Advice::Place)))
            }
            Self::Engine(shadow, engine) => engine.advise(shadow),
            Self::Unloaded(..) | Self::Failed => Poll::Ready(Ok(None)),
        }
    }
}
