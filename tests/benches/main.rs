//! The benchmarks of `docs/performance.md`. `cargo bench -- NAME` runs those whose names have NAME.

mod backup;
mod coach;
mod cobra;
mod endurance;
mod frames;
#[allow(unsafe_code)]
mod heap;
mod history;
mod loading;
mod relay;
mod rules;
mod runaways;
mod search;
mod snapshots;

use std::time::{Duration, Instant};

use luamino::{Catalog, Choice};

const BENCHMARKS: [(&str, fn()); 12] = [
    ("search", search::run),
    ("cobra", cobra::run),
    ("coach", coach::run),
    ("rules", rules::run),
    ("frames", frames::run),
    ("loading", loading::run),
    ("runaways", runaways::run),
    ("endurance", endurance::run),
    ("snapshots", snapshots::run),
    ("relay", relay::run),
    ("backup", backup::run),
    ("history", history::run),
];

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, run) in BENCHMARKS {
        if wanted.as_ref().is_none_or(|wanted| name.contains(wanted)) {
            println!("\n{name}");
            run();
        }
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// The quickest of several runs is the one that the rest of the machine disturbed least.
fn quickest(mut measure: impl FnMut() -> Duration) -> Duration {
    (0..5).map(|_| measure()).min().unwrap_or_default()
}

/// A bundled pack, changed by a mod with this body.
fn pack_with_mod(pack: &str, body: &str) -> (Catalog, Choice) {
    let (mut catalog, mut choice) = (Catalog::default(), Choice::new(pack));
    catalog.add_file("mods/change.lua", format!("return function(pack) {body} end"));
    choice.mods.push("change".into());
    (catalog, choice)
}
