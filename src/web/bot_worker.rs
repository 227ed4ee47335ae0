//! Binds both ends of the bot's worker channel to JavaScript.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;

use super::host::Host;
use crate::bot::background::worker::{BotWorker, WorkerChannel, WorkerJob, encode};
use crate::coach::CoachWorker;

#[wasm_bindgen]
extern "C" {
    /// The class in `web/site/js/game/bot-channel.js`.
    pub type BotChannel;

    #[wasm_bindgen(method)]
    fn send(this: &BotChannel, request: &[u8]);

    #[wasm_bindgen(method)]
    fn receive(this: &BotChannel) -> Option<Vec<u8>>;

    #[wasm_bindgen(method)]
    fn close(this: &BotChannel);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

/// The function that starts a worker on this page, for `BotConfig::start_worker`.
pub(super) fn starter(host: &Host) -> fn(WorkerJob) -> Box<dyn WorkerChannel> {
    HOST.with(|known| _ = known.set(host.clone()));
    |job| {
        let channel = HOST.with(|host| host.get().expect("it is set above").start_bot());
        channel.send(&encode(&job));
        Box::new(OwnedChannel(channel))
    }
}

/// Ends the worker when it is dropped.
struct OwnedChannel(BotChannel);

impl WorkerChannel for OwnedChannel {
    fn send(&mut self, request: &[u8]) {
        self.0.send(request);
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.receive()
    }
}

impl Drop for OwnedChannel {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The worker's end of the channel, for `web/site/js/worker.js`. The first message names its job.
#[wasm_bindgen(js_name = BotWorker)]
#[derive(Default)]
pub struct JsBotWorker(Option<Worker>);

enum Worker {
    Bot(BotWorker),
    Coach(Box<CoachWorker>),
}

#[wasm_bindgen(js_class = BotWorker)]
impl JsBotWorker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the reply, if there is one.
    pub fn handle(&mut self, message: &[u8]) -> Option<Vec<u8>> {
        match &mut self.0 {
            Some(Worker::Bot(bot)) => bot.handle(message),
            Some(Worker::Coach(coach)) => Some(coach.handle(message)),
            None => {
                self.0 = Some(match postcard::from_bytes(message).ok()? {
                    WorkerJob::Advise => Worker::Bot(BotWorker::default()),
                    WorkerJob::Review => Worker::Coach(Box::default()),
                });
                None
            }
        }
    }
}
