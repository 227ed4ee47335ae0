//! Each search path that this processor has, beside the general one.

use std::process::Command;

pub fn run() {
    let general = nodes_a_second("general").expect("every processor has the general path");
    for path in ["general", "packed", "avx2", "avx512"] {
        if let Some(speed) = nodes_a_second(path) {
            println!(
                "  {path:8}{:6.0}M nodes a second, {:5.1}× general",
                speed / 1e6,
                speed / general
            );
        }
    }
}

fn nodes_a_second(path: &str) -> Option<f64> {
    let mut perft = Command::new(env!("CARGO_BIN_EXE_luamino"));
    perft.args(["perft", "modern", "--queue", "I O L J S Z", "--json", "--path", path]);
    let result: serde_json::Value = serde_json::from_slice(&perft.output().ok()?.stdout).ok()?;
    result["nodes_per_second"].as_f64()
}
