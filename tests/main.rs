//! The integration tests, one module for each subject.

mod app;
mod bot;
mod bundled;
mod cli;
mod common;
mod determinism;
mod docs;
mod finding;
mod format;
mod fumen;
mod fuzz;
mod game_object;
mod handling;
mod library;
mod looks;
mod messages;
mod pieces;
mod released;
mod replays;
mod sandbox;
mod timing;
mod turns;
mod undo;
mod versus;
mod window;
mod workshop;
