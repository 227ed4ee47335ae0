//! The modder's tools: checking a pack, studying its balance, and starting a new one.

mod check;
mod curves;
mod lints;
mod scaffold;
mod study;
mod tables;
mod testing;
mod trials;

pub(crate) use self::testing::run_tests;
pub(crate) use check::{Findings, check, check_mod, warnings_at_load};
pub(crate) use curves::sheet_of;
#[cfg(target_family = "wasm")]
pub(crate) use scaffold::test_file;
pub(crate) use scaffold::{editor_files, scaffold};
pub(crate) use study::{SimReport, SimRun};
