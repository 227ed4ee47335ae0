//! The bot's thinking for one game, kept off the frame's path: on a thread where the shell allows
//! one, and else in slices.

mod head;

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use self::head::{Head, Order, Reply};
use crate::bot::{Answer, Beat, Brief, Effort, STACK_BYTES, Tempo, Whim};
use crate::game::Goal;
use crate::{Replay, Result};

/// The work of one slice: a few milliseconds'.
const SLICE: u64 = 4_000_000;

/// Who thinks, and for what.
#[derive(Clone, Debug, Default)]
pub(crate) struct Coach {
    /// `None` for the pack's own.
    pub goal: Option<Goal>,
    #[cfg(feature = "cli")]
    pub engine: Option<crate::bot::protocol::Launch>,
    pub has_threads: bool,
    pub effort: Effort,
    pub whim: Whim,
    /// `None` for one that a watcher can follow.
    pub tempo: Option<Tempo>,
}

pub(super) struct Mind {
    seat: Seat,
    /// How many questions have been asked.
    asked: u64,
    /// Whether the answer to the latest is still wanted.
    is_waiting: bool,
}

enum Seat {
    Here(Box<Head>),
    /// The thread ends once these are dropped.
    Thread(Sender<Order>, Receiver<Reply>),
}

impl Mind {
    /// For the game that has gone as far as `so_far`.
    pub fn new(so_far: &Replay, coach: &Coach) -> Self {
        let brief = Brief {
            bundle: so_far.bundle.clone(),
            setup: so_far.setup.clone(),
            opening: so_far.opening.clone(),
            goal: coach.goal,
            effort: coach.effort,
        };
        let thread = coach.has_threads.then(|| spawn(brief.clone(), coach.clone())).flatten();
        let seat = thread.unwrap_or_else(|| Seat::Here(Head::new(brief, coach.clone()).into()));
        let mut mind = Self { seat, asked: 0, is_waiting: false };
        mind.order(Order::CatchUp(so_far.clone().into()));
        mind
    }

    fn order(&mut self, order: Order) {
        match &mut self.seat {
            Seat::Here(head) => head.take(order),
            Seat::Thread(orders, _) => _ = orders.send(order),
        }
    }

    pub fn feed(&mut self, beat: Beat) {
        self.order(Order::Feed(beat));
    }

    /// Asks about the piece in play, unless that is under way.
    pub fn ask(&mut self) {
        if !std::mem::replace(&mut self.is_waiting, true) {
            self.asked += 1;
            self.order(Order::Answer(self.asked));
        }
    }

    /// The question no longer stands.
    pub fn forget(&mut self) {
        self.is_waiting = false;
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Whether [`poll`](Self::poll) does the thinking itself.
    pub fn is_sliced(&self) -> bool {
        matches!(self.seat, Seat::Here(_))
    }

    /// The answer, once it has come. It is `None` inside if there is no move to make.
    pub fn poll(&mut self) -> Option<Result<Option<Answer>>> {
        let latest = self.asked;
        let Reply { question, answer } = match &mut self.seat {
            Seat::Here(head) => head.work(SLICE)?,
            Seat::Thread(_, replies) => match replies.try_recv() {
                Err(TryRecvError::Empty) => return None,
                reply => reply.unwrap_or(Reply { question: latest, answer: Ok(None) }),
            },
        };
        let is_wanted = question == latest && std::mem::take(&mut self.is_waiting);
        (is_wanted || answer.is_err()).then_some(answer)
    }
}

fn spawn(brief: Brief, coach: Coach) -> Option<Seat> {
    let ((orders, taken), (given, replies)) = (mpsc::channel(), mpsc::channel());
    let think = move || {
        let mut head = Head::new(brief, coach);
        loop {
            let order = match head.is_idle() {
                true => taken.recv().map_err(|_| TryRecvError::Disconnected),
                false => taken.try_recv(),
            };
            match order {
                Ok(order) => head.take(order),
                Err(TryRecvError::Empty) => _ = head.work(SLICE).map(|reply| given.send(reply)),
                Err(TryRecvError::Disconnected) => return,
            }
        }
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(think).ok()?;
    Some(Seat::Thread(orders, replies))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Catalog, Choice, Controls, Opening, Recorder};

    #[test]
    fn a_thread_and_slices_give_the_same_answer_to_the_latest_question() {
        let pack = Catalog::default().load(&Choice::new("modern")).unwrap();
        let mut recorder = Recorder::start(pack, &Opening::default()).unwrap();
        recorder.play("left*3 drop tick*9 hold").unwrap();
        let answers = [false, true].map(|has_threads| {
            let mut mind =
                Mind::new(&recorder.replay(), &Coach { has_threads, ..Coach::default() });
            assert_eq!(mind.is_sliced(), !has_threads);
            mind.ask();
            mind.feed(Beat::Input(crate::Input::Act(crate::Key::Drop)));
            mind.forget();
            mind.ask();
            std::iter::repeat_with(|| mind.poll()).find_map(|reply| reply).unwrap().unwrap()
        });
        recorder.play("drop").unwrap();
        assert!(answers[0].unwrap().is_reachable(recorder.game().state()));
        assert_eq!(answers[0], answers[1]);
    }
}
