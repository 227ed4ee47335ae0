//! Text helpers: sanitising for display, formatting times, and suggesting names.

/// Declares an enum whose variants scripts know by name, with the table `NAMED` of both.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        enum $enum:ident { $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$attribute])*
        pub(crate) enum $enum { $($(#[$variant_attribute])* $variant,)+ }

        impl $enum {
            pub const NAMED: [(&str, Self); [$($name),+].len()] = [$(($name, Self::$variant),)+];
        }
    };
}
pub(crate) use named_enum;

/// Returns whether `c` controls a terminal or the direction of text, instead of being drawn.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// Makes `text` one line that is safe to print. Tabs and line ends become spaces, and other
/// unprintable characters become `�`.
pub(crate) fn printable(text: &str) -> String {
    let sanitize = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(sanitize).collect()
}

pub(crate) const MAX_NAME_CHARS: usize = 24;

/// Trims, shortens and sanitises a player's name for storage and display.
pub(crate) fn player_name(name: &str) -> String {
    printable(&name.trim().chars().take(MAX_NAME_CHARS).collect::<String>())
}

/// Returns a player's name, with a number after it if it is taken.
pub(crate) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = String::from_iter(name.chars().take(MAX_NAME_CHARS - 3));
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

/// Returns the first `max` characters of `text`, followed by `…` if there were more.
pub(crate) fn shortened(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Writes a terminal's message for the screen: with a capital and a full stop, and with quotation
/// marks for its backticks. A file's or a field's name at its start is left as it is.
#[cfg(feature = "app")]
pub(crate) fn sentence(message: &str) -> String {
    let is_word = |word: &str| word.trim_end_matches(',').chars().all(char::is_alphabetic);
    let mut text = String::new();
    for (index, part) in message.split('`').enumerate() {
        text.extend((index > 0).then_some(if index % 2 == 1 { '“' } else { '”' }));
        text += part;
    }
    if let Some(first) = text.get_mut(..1).filter(|_| message.split(' ').take(1).all(is_word)) {
        first.make_ascii_uppercase();
    }
    with_full_stop(text)
}

/// Ends a sentence, unless it ends in a path or an address, which the stop would seem a part of.
#[cfg(feature = "app")]
pub(crate) fn with_full_stop(text: String) -> String {
    let ends_in_path = text.rsplit(' ').take(1).any(|word| word.contains(['/', '\\']));
    let is_ended =
        text.ends_with(['.', '?', '!', '…', ':']) || ends_in_path && !text.ends_with('”');
    if is_ended { text } else { text + "." }
}

/// Formats a count, such as `1 error` or `2 errors`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Formats a number as `1,234,567`.
pub(crate) fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "−" } else { "" });
    for (place, digit) in digits.char_indices() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Formats a time, such as `3:07` or `1:03:07`.
pub(crate) fn clock(seconds: f64) -> String {
    let seconds = seconds as u64;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Formats a time with hundredths, such as `3:07.25`.
pub(crate) fn stopwatch(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}.{:02}", clock((hundredths / 100) as f64), hundredths % 100)
}

/// Splits a list on spaces and commas.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Returns whether `word` occurs in `line` other than as part of a longer identifier.
pub(crate) fn has_word(line: &str, word: &str) -> bool {
    let continues = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
    line.match_indices(word).any(|(at, _)| {
        !continues(line[..at].chars().next_back())
            && !continues(line[at + word.len()..].chars().next())
    })
}

/// Parses a width and a height, such as `10x22`.
pub(crate) fn size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}

/// Parses a name and a value, such as `goal=20`.
pub(crate) fn assignment(text: &str) -> Option<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
}

/// Returns help for an unknown name: the nearest known name, or else a list of the known ones.
pub(crate) fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    const MAX_LISTED: usize = 40;
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match nearest(name, &known) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None if known.len() > MAX_LISTED => {
            format!("choose from {}, …", known[..MAX_LISTED].join(", "))
        }
        None => format!("choose from {}", known.join(", ")),
    }
}

/// Returns the known name that `name` misspells, or else the only one it shortens or extends.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let folded = fold(name);
    let extends = |long: &str, short: &str| {
        short.len() >= 3 && (long.starts_with(short) || long.split('_').any(|part| part == short))
    };
    let mut related = known.iter().filter(|other| {
        let other = fold(other);
        extends(&other, &folded) || extends(&folded, &other)
    });
    match (closest_name(name, known), related.next(), related.next()) {
        (Some(near), ..) | (None, Some(&near), None) => Some(near),
        _ => None,
    }
}

/// Returns the known name at the smallest edit distance from `name`, if any is close enough.
pub(crate) fn closest_name<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = fold(name);
    let allowed = match name.chars().count() {
        0..3 => 0,
        3..6 => 1,
        6..12 => 2,
        _ => 3,
    };
    let distance = |other: &str| {
        let other = fold(other);
        crate::work::add(400 + 10 * (name.len() * other.len()) as u64);
        strsim::damerau_levenshtein(&name, &other)
    };
    let nearest = known.iter().map(|&other| (distance(other), other)).min();
    nearest.filter(|&(edits, _)| edits <= allowed).map(|(_, other)| other)
}

fn fold(name: &str) -> String {
    shortened(name, 64).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_never_printed() {
        assert_eq!(printable("a\x1b]0\x07\u{202e}\u{9b}\tb"), "a�]0��� b");
    }

    #[test]
    #[cfg(feature = "app")]
    fn a_message_becomes_a_sentence_with_its_names_and_paths_untouched() {
        assert_eq!(sentence("there is no pack `x/y`"), "There is no pack “x/y”.");
        assert_eq!(sentence("`width` is wrong: did you?"), "“width” is wrong: did you?");
        assert_eq!(sentence("a.toml is in /tmp/a"), "a.toml is in /tmp/a");
    }

    #[test]
    fn numbers_are_grouped_in_thousands() {
        assert_eq!(grouped(999), "999");
        assert_eq!(grouped(i64::MIN), "−9,223,372,036,854,775,808");
    }

    #[test]
    fn times_carry_into_the_next_unit() {
        assert_eq!(clock(3787.9), "1:03:07");
        assert_eq!(stopwatch(59.999), "1:00.00");
    }

    #[test]
    fn a_near_name_is_offered_and_a_far_one_is_not() {
        assert_eq!(suggest("lfet", ["left", "right"]), "did you mean `left`?");
        assert_eq!(suggest("t", ["S", "T"]), "did you mean `T`?");
        assert_eq!(suggest("banana", ["left", "right"]), "choose from left, right");
        assert_eq!(suggest("preview_count", ["preview", "view"]), "did you mean `preview`?");
        assert_eq!(
            suggest("ticks", ["lock_ticks", "fade_ticks"]),
            "choose from lock_ticks, fade_ticks"
        );
        assert_eq!(suggest("block", ["unlock", "cells"]), "choose from unlock, cells");
    }
}
