//! The screens, driven by events alone.

mod bot;
mod controls;
mod frames;
mod handling;
mod held;
mod library;
mod looks;
mod menu;
mod monkey;
mod music;
mod pictures;
mod play;
mod practice;
mod redo;
mod replays;
mod rewards;
mod rooms;
mod saved;
mod scores;
mod scripts;
mod shelf;
mod shell;
mod stats;
mod timing;
mod versus;
mod warnings;
