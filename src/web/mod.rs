//! The browser's shell round the app. The page, in `web/site`, calls what is exported here.

mod backup;
mod bot_worker;
mod host;
mod jobs;
mod problems;
mod scripts;
mod shell;
mod speaker;
mod status;
mod storage;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::draw::typefaces;
use crate::game::Sound;
use crate::replay::{Rerun, Verified};
use crate::{Error, Replay, Result, sound};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

/// Samples per second.
#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> u32 {
    sound::SAMPLE_RATE
}

/// The samples of the sound with this name.
#[wasm_bindgen]
pub fn samples(name: &str) -> Vec<f32> {
    Sound::named(name).map(sound::samples).unwrap_or_default()
}

/// Plays a replay to its end, and returns what `luamino replay --verify --json` prints.
#[wasm_bindgen(js_name = verifyReplay)]
pub fn verify_replay(bytes: &[u8]) -> Result<String, JsError> {
    Ok(json(&Verified::of(Rerun::of(Replay::decode(bytes)?)?)?))
}

/// Whether a character has been drawn that only the whole fonts could have.
#[wasm_bindgen(js_name = wantsFonts)]
pub fn wants_fonts() -> bool {
    typefaces::needs_full_fonts()
}

/// Supplies the full fonts. Returns whether they were accepted.
#[wasm_bindgen(js_name = supplyFonts)]
pub fn supply_fonts(inter: Vec<u8>, hack: Vec<u8>) -> bool {
    typefaces::set_full_fonts([inter, hack])
}

/// Returns the lines that scripts have printed since it was last called.
#[wasm_bindgen(js_name = takePrinted)]
pub fn take_printed() -> Vec<String> {
    crate::script::PRINTED.take()
}

/// Turns a failure into a sentence for the page to show.
fn js_error(error: Error) -> JsError {
    let problem = &error.problems()[0];
    let help = problem.help.iter().map(|help| format!(": {help}"));
    JsError::new(&crate::text::printable(&(problem.message.clone() + &String::from_iter(help))))
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| Error::new(cause.to_string()))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
