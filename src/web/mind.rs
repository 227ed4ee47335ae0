//! The bot's thinking, in a worker.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;

use super::host::Host;
use crate::app::{Correspondent, Post};

#[wasm_bindgen]
extern "C" {
    /// The class in `web/site/js/game/thinker.js`.
    pub type Thinker;

    #[wasm_bindgen(method)]
    fn send(this: &Thinker, letter: &[u8]);

    #[wasm_bindgen(method)]
    fn receive(this: &Thinker) -> Option<Vec<u8>>;

    #[wasm_bindgen(method)]
    fn close(this: &Thinker);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

/// What starts a worker on this page.
pub(super) fn post_for(host: &Host) -> fn() -> Box<dyn Post> {
    HOST.with(|known| _ = known.set(host.clone()));
    || HOST.with(|host| Box::new(Worker(host.get().expect("it is set above").start_thinker())))
}

struct Worker(Thinker);

impl Post for Worker {
    fn send(&mut self, letter: &[u8]) {
        self.0.send(letter);
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.receive()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The worker's end.
#[wasm_bindgen]
#[derive(Default)]
pub struct Head(Correspondent);

#[wasm_bindgen]
impl Head {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the reply, if there is one.
    pub fn read(&mut self, letter: &[u8]) -> Option<Vec<u8>> {
        self.0.read(letter)
    }
}
