//! Runs the bot in a web worker, and encodes the messages to and from it.

use serde::{Deserialize, Serialize};

use super::BotConfig;
use super::runner::{Runner, WorkerReply};
use crate::bot::{Effort, MoveNoise};
use crate::game::Goal;
use crate::{Error, Replay};

/// What a worker is started for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum WorkerJob {
    Advise,
    Review,
}

/// The game's end of the channel to one worker. Dropping it ends the worker.
pub(crate) trait WorkerChannel {
    fn send(&mut self, request: &[u8]);

    /// The next reply, if one has come. An empty reply means that the worker has stopped.
    fn receive(&mut self) -> Option<Vec<u8>>;
}

/// The first message to a worker. Every later one is a `WorkerRequest`.
#[derive(Serialize, Deserialize)]
struct WorkerStart {
    replay: Vec<u8>,
    goal: Option<Goal>,
    nodes: u64,
    noise: MoveNoise,
}

/// The worker's end of the channel.
#[derive(Default)]
pub(crate) struct BotWorker(Option<Runner>);

impl BotWorker {
    /// Does all that a message asks, and gives the reply if there is one.
    pub fn handle(&mut self, message: &[u8]) -> Option<Vec<u8>> {
        if let Some(runner) = &mut self.0 {
            runner.push(postcard::from_bytes(message).ok()?);
        } else {
            let WorkerStart { replay, goal, nodes, noise } = postcard::from_bytes(message).ok()?;
            let Ok(replay) = Replay::decode(&replay) else { return Some(Vec::new()) };
            let config = BotConfig { goal, effort: Effort(nodes), noise, ..BotConfig::default() };
            self.0 = Some(Runner::new(replay, config));
        }
        let reply = self.0.as_mut()?.work(u64::MAX)?;
        Some(encode(&reply.map_err(|error| error.problems()[0].message.clone())))
    }
}

/// `None` if the shell has no workers.
pub(super) fn start(so_far: &Replay, config: &BotConfig) -> Option<Box<dyn WorkerChannel>> {
    let &BotConfig { goal, effort: Effort(nodes), noise, .. } = config;
    let mut channel = config.start_worker?(WorkerJob::Advise);
    let replay = so_far.encode().unwrap_or_default();
    channel.send(&encode(&WorkerStart { replay, goal, nodes, noise }));
    Some(channel)
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every list knows its length")
}

pub(super) fn decode_reply(message: &[u8]) -> WorkerReply {
    let stopped = |_| Err("the bot has stopped".to_owned());
    let reply: WorkerReply<String> = postcard::from_bytes(message).unwrap_or_else(stopped);
    reply.map_err(Error::new)
}
