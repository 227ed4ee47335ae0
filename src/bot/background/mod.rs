//! Keeps the bot's thinking off the frame's path: on a thread, or in a browser in a web worker.

mod runner;
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
pub(crate) mod worker;

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::Poll;
use std::thread;

use self::runner::{Runner, WorkerReply, WorkerRequest};
use self::worker::{WorkerChannel, WorkerJob};
use super::{Adviser, Answer, BotLevel, Effort, MoveNoise, STACK_BYTES, Tempo};
use crate::game::{Cue, Goal, Step};
use crate::{Error, Game, Replay};

/// The work between two looks for a new request, which takes a few milliseconds.
const SLICE_WORK: u64 = 4_000_000;

/// Which bot plays, how well, and where it may think.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotConfig {
    /// `None` for the pack's own goal.
    pub goal: Option<Goal>,
    /// An outside bot to ask in place of ours.
    #[cfg(feature = "cli")]
    pub engine: Option<super::protocol::EngineCommand>,
    /// Starts a web worker, where the shell has those in place of threads.
    pub start_worker: Option<fn(WorkerJob) -> Box<dyn WorkerChannel>>,
    pub effort: Effort,
    pub noise: MoveNoise,
    /// `None` for [`Tempo::Watchable`].
    pub tempo: Option<Tempo>,
}

impl BotConfig {
    /// Returns this, changed to play at a level.
    pub fn at_level(&self, level: BotLevel, seed: u64) -> Self {
        let (effort, noise, tempo) = (level.effort(), level.noise(seed), Some(level.tempo()));
        Self { effort, noise, tempo, ..self.clone() }
    }
}

/// An adviser whose answers are always pending at first, and come from [`Adviser::poll`].
pub(crate) struct BackgroundAdviser {
    backend: Backend,
    /// The number of the latest question.
    question: u64,
    /// Whether the answer to the latest question is still wanted.
    is_thinking: bool,
}

enum Backend {
    /// The thread ends once these are dropped.
    Thread(Sender<WorkerRequest>, Receiver<WorkerReply>),
    Worker(Box<dyn WorkerChannel>),
}

impl BackgroundAdviser {
    /// For the game that has gone as far as `so_far`. After an undo, make a new one.
    pub fn new(so_far: &Replay, config: &BotConfig) -> Self {
        let worker = worker::start(so_far, config).map(Backend::Worker);
        let backend = worker.unwrap_or_else(|| spawn(so_far.clone(), config.clone()));
        Self { backend, question: 0, is_thinking: false }
    }

    /// Asks for the next move, unless it is still thinking about one.
    pub fn ask(&mut self) {
        if !std::mem::replace(&mut self.is_thinking, true) {
            self.question += 1;
            self.send(WorkerRequest::Question(self.question));
        }
    }

    /// Withdraws the open question. A new piece does so too.
    pub fn cancel(&mut self) {
        self.is_thinking = false;
    }

    fn send(&mut self, request: WorkerRequest) {
        match &mut self.backend {
            Backend::Thread(requests, _) => _ = requests.send(request),
            Backend::Worker(channel) => channel.send(&worker::encode(&request)),
        }
    }

    fn receive(&mut self) -> Option<WorkerReply> {
        match &mut self.backend {
            Backend::Thread(_, replies) => match replies.try_recv() {
                Err(TryRecvError::Empty) => None,
                reply => Some(reply.unwrap_or(Ok((self.question, None)))),
            },
            Backend::Worker(channel) => Some(worker::decode_reply(&channel.receive()?)),
        }
    }
}

impl Adviser for BackgroundAdviser {
    fn advise(&mut self, _: &Game) -> Answer {
        self.ask();
        Poll::Pending
    }

    fn follow(&mut self, step: &Step, game: &Game) {
        self.send(WorkerRequest::Step(step.clone()));
        if game.state().cues.contains(&Cue::Spawned) {
            self.cancel();
        }
    }

    fn poll(&mut self) -> Answer {
        let answer = match self.receive() {
            Some(Ok((question, advice))) if self.is_thinking && question == self.question => {
                Ok(advice)
            }
            Some(Err(error)) => Err(error),
            _ => return Poll::Pending,
        };
        self.is_thinking = false;
        Poll::Ready(answer)
    }

    fn is_thinking(&self) -> bool {
        self.is_thinking
    }
}

fn spawn(so_far: Replay, config: BotConfig) -> Backend {
    let (request_sender, requests) = mpsc::channel();
    let (reply_sender, replies) = mpsc::channel();
    let errors = reply_sender.clone();
    let think = move || {
        let mut runner = Runner::new(so_far, config);
        loop {
            let request = match runner.is_idle() {
                true => requests.recv().map_err(|_| TryRecvError::Disconnected),
                false => requests.try_recv(),
            };
            match request {
                Ok(request) => runner.push(request),
                Err(TryRecvError::Empty) => {
                    _ = runner.work(SLICE_WORK).map(|reply| reply_sender.send(reply));
                }
                Err(TryRecvError::Disconnected) => return,
            }
        }
    };
    if let Err(cause) = thread::Builder::new().stack_size(STACK_BYTES).spawn(think) {
        _ = errors.send(Err(Error::new(format!("the bot cannot start a thread: {cause}"))));
    }
    Backend::Thread(request_sender, replies)
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::bot::{Advice, Placement};
    use crate::{Catalog, Choice, Controls, Input, Key, Opening, Recorder};

    #[derive(Default)]
    struct InProcessChannel(worker::BotWorker, VecDeque<Vec<u8>>);

    impl WorkerChannel for InProcessChannel {
        fn send(&mut self, request: &[u8]) {
            self.1.extend(self.0.handle(request));
        }

        fn receive(&mut self) -> Option<Vec<u8>> {
            self.1.pop_front()
        }
    }

    /// The placement that each backend gives after a drop, and whether it can be reached.
    fn answers(before_the_drop: fn(&mut BackgroundAdviser)) -> [(Placement, bool); 2] {
        let start_worker = |_| Box::new(InProcessChannel::default()) as _;
        let configs = [
            BotConfig::default(),
            BotConfig { start_worker: Some(start_worker), ..BotConfig::default() },
        ];
        configs.map(|config| {
            let pack = Catalog::default().load(&Choice::new("modern")).unwrap();
            let mut recorder = Recorder::start(pack, &Opening::default()).unwrap();
            recorder.play("left*3 drop tick*9 hold").unwrap();
            let mut adviser = BackgroundAdviser::new(&recorder.replay(), &config);
            before_the_drop(&mut adviser);
            let drop = Step::Input(Input::Act(Key::Drop));
            recorder.play_step(&drop);
            adviser.follow(&drop, recorder.game());
            adviser.ask();
            loop {
                if let Poll::Ready(answer) = adviser.poll() {
                    let Ok(Some(Advice::Place(placement))) = answer else { panic!("{answer:?}") };
                    break (placement, placement.is_reachable(recorder.game().state()));
                }
            }
        })
    }

    #[test]
    fn a_thread_and_a_worker_give_the_same_answer() {
        let answers = answers(|_| {});
        assert_eq!(answers, [(answers[0].0, true); 2]);
    }

    #[test]
    fn only_the_latest_question_is_answered() {
        let answers = answers(BackgroundAdviser::ask);
        assert_eq!(answers.map(|(_, is_reachable)| is_reachable), [true; 2]);
    }
}
