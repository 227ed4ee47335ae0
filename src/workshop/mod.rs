//! The modder's tools: checking a pack, and starting a new one.

mod check;
mod lints;
mod scaffold;

pub(crate) use check::{Findings, check, check_mod};
pub(crate) use scaffold::scaffold;
