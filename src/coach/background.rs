//! Runs the coach off the frame's path: on a thread, or in a browser in a web worker.

use std::sync::{Arc, Mutex};
use std::thread;

use super::{Coach, Review};
use crate::bot::background::worker::{WorkerChannel, WorkerJob, encode};
use crate::bot::{BotConfig, STACK_BYTES};
use crate::{Error, Replay, Result};

/// A review that grows each time it is polled. Dropping it stops the work.
pub(crate) struct BackgroundCoach {
    /// `None` until the coach has listed the moves and tried the rules.
    review: Option<Review>,
    /// `None` once the work is done or stopped.
    backend: Option<Backend>,
}

enum Backend {
    /// The thread leaves its latest report here, and ends once this is dropped.
    Thread(Arc<Mutex<Option<Result<Review>>>>),
    /// The worker does a slice for each request.
    Worker(Box<dyn WorkerChannel>),
}

impl BackgroundCoach {
    pub fn start(replay: Replay, config: &BotConfig) -> Self {
        let backend = match config.start_worker {
            Some(start_worker) => {
                let mut channel = start_worker(WorkerJob::Review);
                channel.send(&replay.encode().unwrap_or_default());
                // With a request always waiting, the worker never waits for a frame.
                channel.send(&[]);
                Backend::Worker(channel)
            }
            None => spawn(replay),
        };
        Self { review: None, backend: Some(backend) }
    }

    /// Holds a review that needs no more work.
    pub fn stopped(review: Option<Review>) -> Self {
        Self { review, backend: None }
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.backend.is_some()
    }

    /// What has been found so far stays.
    pub fn stop(&mut self) {
        self.backend = None;
    }

    /// Takes the latest report, if there is one. An error ends the work.
    pub fn poll(&mut self) -> Result<()> {
        let Some(report) = self.backend.as_mut().and_then(Backend::receive) else { return Ok(()) };
        if !is_unfinished(&report) {
            self.stop();
        }
        self.review = Some(report?);
        Ok(())
    }
}

fn is_unfinished(report: &Result<Review>) -> bool {
    report.as_ref().is_ok_and(|review| !review.is_done())
}

impl Backend {
    fn receive(&mut self) -> Option<Result<Review>> {
        let stopped = || "the coach has stopped".to_owned();
        match self {
            Self::Thread(slot) => {
                let is_alive = Arc::weak_count(slot) > 0;
                let report = slot.lock().ok()?.take();
                report.or_else(|| (!is_alive).then(|| Err(Error::new(stopped()))))
            }
            Self::Worker(channel) => {
                let reply = postcard::from_bytes(&channel.receive()?);
                channel.send(&[]);
                Some(reply.unwrap_or_else(|_| Err(stopped())).map_err(Error::new))
            }
        }
    }
}

fn spawn(replay: Replay) -> Backend {
    let slot = Arc::new(Mutex::new(None));
    let weak = Arc::downgrade(&slot);
    let work = move || {
        let mut coach = Coach::new(replay);
        loop {
            let report = next_report(&mut coach);
            let goes_on = is_unfinished(&report);
            let Some(slot) = weak.upgrade() else { return };
            _ = slot.lock().map(|mut slot| *slot = Some(report));
            if !goes_on {
                return;
            }
        }
    };
    // A thread that cannot start drops its end, which `receive` reports.
    _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    Backend::Thread(slot)
}

fn next_report(coach: &mut Result<Coach>) -> Result<Review> {
    coach.as_mut().map(|coach| coach.work().clone()).map_err(|error| error.clone())
}

/// The worker's end of the channel. The first message is the replay's file.
#[derive(Default)]
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
pub(crate) struct CoachWorker(Option<Result<Coach>>);

#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
impl CoachWorker {
    pub fn handle(&mut self, message: &[u8]) -> Vec<u8> {
        let coach = self.0.get_or_insert_with(|| Coach::new(Replay::decode(message)?));
        encode(&next_report(coach).map_err(|error| error.problems()[0].message.clone()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::{Catalog, Choice, Controls, Opening, Recorder};

    #[derive(Default)]
    struct InProcessChannel(CoachWorker, VecDeque<Vec<u8>>);

    impl WorkerChannel for InProcessChannel {
        fn send(&mut self, request: &[u8]) {
            self.1.push_back(self.0.handle(request));
        }

        fn receive(&mut self) -> Option<Vec<u8>> {
            self.1.pop_front()
        }
    }

    #[test]
    fn a_thread_and_a_worker_give_the_same_review() {
        let pack = Catalog::default().load(&Choice::new("modern")).unwrap();
        let mut recorder = Recorder::start(pack, &Opening::default()).unwrap();
        recorder.play(&"left*4 drop right*4 drop drop ".repeat(7)).unwrap();
        let whole = Coach::new(recorder.replay()).unwrap().finish();
        assert!(whole.judged > 20 && whole.mistakes.len() > 3, "{whole:?}");

        let start_worker: fn(_) -> _ = |_| Box::new(InProcessChannel::default()) as _;
        for start_worker in [None, Some(start_worker)] {
            let config = BotConfig { start_worker, ..BotConfig::default() };
            let mut coach = BackgroundCoach::start(recorder.replay(), &config);
            while coach.is_working() {
                coach.poll().unwrap();
                thread::yield_now();
            }
            assert_eq!(coach.review(), Some(&whole));
        }
    }
}
