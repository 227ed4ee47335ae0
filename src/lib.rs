//! A falling-block game whose rules are Lua scripts.
//!
//! A [`Catalog`] loads a [`Pack`], which starts a [`Game`], which takes inputs and ticks:
//!
//! ```
//! use luamino::{Catalog, Choice, Controls, Opening};
//!
//! let mut opening = Opening::default();
//! opening.board = "######....".into();
//! opening.queue = vec!["I".into()];
//!
//! let mut game = Catalog::default().load(&Choice::new("classic"))?.start(&opening)?;
//! game.play("cw right*3 drop")?;
//! assert_eq!(game.report().lines, 1);
//! # Ok::<(), luamino::Error>(())
//! ```
//!
//! A [`Recorder`] plays the same way and keeps a [`Replay`].
//!
//! With `default-features = false` this is all that there is, with the [`Bot`]. The features build
//! the `luamino` command and the site, and add nothing to this API.

// Much that is private is there for the features.
#![cfg_attr(not(feature = "sound"), allow(dead_code, unused_imports))]

#[cfg(feature = "app")]
mod app;
mod bot;
mod bounded;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "app")]
mod coach;
mod compact;
#[cfg(feature = "app")]
mod draw;
mod encoding;
mod error;
#[cfg(feature = "cli")]
mod files_read;
mod game;
mod grid;
#[cfg(feature = "app")]
mod link;
mod lint;
#[cfg(feature = "cli")]
mod net;
mod replay;
mod round;
mod script;
#[cfg(feature = "cli")]
mod signals;
mod sim;
#[cfg(feature = "app")]
mod sound;
#[cfg(feature = "app")]
mod store;
mod table;
mod text;
#[cfg(feature = "app")]
mod versus;
#[cfg(all(feature = "app", target_family = "wasm"))]
mod web;
#[cfg(feature = "window")]
mod window;
mod work;
#[cfg(feature = "app")]
mod workshop;

// The unit tests share these with the integration tests.
#[cfg(test)]
extern crate self as luamino;
#[cfg(test)]
#[path = "../tests/common/moves.rs"]
mod moves;
#[cfg(test)]
#[path = "../tests/common/random.rs"]
mod random;

pub use bot::{Bot, Tempo};
pub use error::{Error, Result};
pub use game::{
    Controls, Game, Handling, Input, Key, NextGame, Opening, PieceReport, PointerInput,
    QuestionReport, Report, Shown,
};
pub use replay::{Playback, Recorder, Replay};
pub use script::{Catalog, Choice, Pack, Setup};

/// What the binary, the tests, the benchmarks and the fuzzer need. Any release may change it.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "app")]
    pub mod app {
        pub use crate::app::*;
    }

    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    #[cfg(feature = "cli")]
    pub use crate::coach::blunders::{bot_game, review};
    pub use crate::game::Snapshot;
    #[cfg(feature = "app")]
    pub use crate::versus::online::simulation::{fuzz_messages, fuzz_relay};
}
