//! The pages. None imports another: each ends with an exit, and the router picks the next.

pub(super) mod controls;
pub(super) mod error;
pub(super) mod handling;
pub(super) mod library;
pub(super) mod local_match;
pub(super) mod menu;
pub(super) mod name;
pub(super) mod paused;
pub(super) mod playing;
pub(super) mod replay;
pub(super) mod results;
pub(super) mod review;
pub(super) mod room;
pub(super) mod rules;
pub(super) mod scores;
pub(super) mod settings;
pub(super) mod title;
pub(super) mod trial;
pub(super) mod versus;
pub(super) mod warnings;
