//! The integration tests, one module for each subject. A test that runs the `luamino` command needs
//! the feature `cli`, and the rest also run with `--no-default-features`.

// With fewer features, the helpers of the tests that are left out go unused.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod app;
#[cfg(feature = "cli")]
mod backup;
mod boards;
mod bot;
mod bundled;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod coach;
mod common;
mod determinism;
mod docs;
mod endings;
#[cfg(feature = "cli")]
mod finding;
mod format;
#[cfg(feature = "cli")]
mod fumen;
mod fuzz;
mod game_object;
mod handling;
#[cfg(feature = "cli")]
mod journey;
mod library;
mod looks;
mod messages;
#[cfg(feature = "cli")]
mod outputs;
mod pieces;
#[cfg(feature = "cli")]
mod released;
mod replays;
mod sandbox;
#[cfg(feature = "cli")]
mod sharing;
mod timing;
#[cfg(feature = "cli")]
mod tls;
#[cfg(feature = "cli")]
mod turns;
mod undo;
#[cfg(feature = "cli")]
mod versus;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "cli")]
mod workshop;
