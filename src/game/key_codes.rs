//! The W3C's names for the keys of a keyboard.

use crate::text::closest_name;
use crate::{Error, Result};

/// The W3C's names for keys, but for the letters and the numbered ones.
const NAMED_KEYS: &str = "
    ArrowDown ArrowLeft ArrowRight ArrowUp Backquote Backslash Backspace BracketLeft BracketRight
    CapsLock Comma ContextMenu Delete End Enter Equal Escape Help Home Insert Minus PageDown PageUp
    Pause Period PrintScreen Quote ScrollLock Semicolon Slash Space Tab
    AltLeft AltRight ControlLeft ControlRight MetaLeft MetaRight OSLeft OSRight ShiftLeft ShiftRight
    IntlBackslash IntlRo IntlYen Convert Hiragana KanaMode Katakana NonConvert
    NumLock NumpadAdd NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadDecimal
    NumpadDivide NumpadEnter NumpadEqual NumpadHash NumpadMemoryAdd NumpadMemoryClear
    NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract NumpadMultiply NumpadParenLeft
    NumpadParenRight NumpadStar NumpadSubtract
    AudioVolumeDown AudioVolumeMute AudioVolumeUp BrowserBack BrowserFavorites BrowserForward
    BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject LaunchApp1 LaunchApp2 LaunchMail
    MediaPlayPause MediaSelect MediaStop MediaTrackNext MediaTrackPrevious Power Sleep WakeUp
    Abort Again Copy Cut Find Fn FnLock Hyper Meta Open Paste Props Resume Select Suspend Turbo Undo";

/// Returns a key's code as the W3C spells it, given it in any letter case.
pub(crate) fn key_code(name: &str) -> Result<String> {
    let codes = key_codes();
    let codes: Vec<&str> = codes.iter().map(String::as_str).collect();
    let find = |name: &str| codes.iter().copied().find(|code| code.eq_ignore_ascii_case(name));
    find(name).map(str::to_owned).ok_or_else(|| {
        let in_full = [("Key", ""), ("Digit", ""), ("Arrow", ""), ("", "Left")]
            .into_iter()
            .find_map(|(before, after)| find(&format!("{before}{name}{after}")));
        let help = match in_full.or_else(|| closest_name(name, &codes)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "keys have names such as `KeyA`, `ArrowLeft` and `Space`".to_owned(),
        };
        Error::new(format!("`{name}` is no key")).help(help)
    })
}

fn key_codes() -> Vec<String> {
    let numbered = [("Digit", 0..=9), ("Numpad", 0..=9), ("F", 1..=35), ("Lang", 1..=5)];
    let numbered =
        numbered.into_iter().flat_map(|(name, numbers)| numbers.map(move |n| format!("{name}{n}")));
    let letters = ('A'..='Z').map(|letter| format!("Key{letter}"));
    letters.chain(numbered).chain(NAMED_KEYS.split_whitespace().map(String::from)).collect()
}
