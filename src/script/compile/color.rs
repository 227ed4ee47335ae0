//! Reads colours, by name or in hexadecimal.

use super::Field;
use crate::Result;
use crate::game::Rgb;
use crate::text::suggest;

pub(in crate::script) const GRAY: Rgb = [0x7c, 0x84, 0x98];
const WHITE: Rgb = [0xe8, 0xec, 0xf4];

pub(in crate::script) const NAMED: [(&str, Rgb); 17] = [
    ("black", [0x3a, 0x3e, 0x4c]),
    ("blue", [0x3f, 0x6f, 0xf0]),
    ("brown", [0xa4, 0x6b, 0x40]),
    ("cyan", [0x2c, 0xcf, 0xe8]),
    ("gold", [0xd8, 0xa5, 0x2a]),
    ("gray", GRAY),
    ("green", [0x4c, 0xd0, 0x5c]),
    ("grey", GRAY),
    ("lime", [0xb0, 0xe4, 0x3c]),
    ("magenta", [0xe0, 0x44, 0xcc]),
    ("orange", [0xf8, 0x90, 0x2c]),
    ("pink", [0xfa, 0x8c, 0xbc]),
    ("purple", [0xa6, 0x5c, 0xf0]),
    ("red", [0xf0, 0x4a, 0x54]),
    ("teal", [0x1f, 0xae, 0x98]),
    ("white", WHITE),
    ("yellow", [0xf8, 0xd4, 0x38]),
];

/// Returns the colour that has this name, or is written as `#f80` or `#ff8800`.
pub(crate) fn parse_color(text: &str) -> Option<Rgb> {
    let named = || NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|it| it.1);
    text.strip_prefix('#').map_or_else(named, from_hex)
}

pub(in crate::script) fn read(field: &Field<'_>) -> Result<Rgb> {
    let written = field.raw_text("a colour such as \"red\" or \"#ff8800\"")?;
    let text = written.trim();
    parse_color(text).ok_or_else(|| match text.starts_with('#') {
        true => field.expected("three or six hexadecimal digits after the `#`"),
        false => field
            .error(format!("there is no colour `{text}`"))
            .help(suggest(text, NAMED.map(|(name, _)| name))),
    })
}

fn from_hex(digits: &str) -> Option<Rgb> {
    let digits: Vec<u8> =
        digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] => Some([r, g, b].map(|digit| digit * 17)),
        [r, r2, g, g2, b, b2] => Some([r * 16 + r2, g * 16 + g2, b * 16 + b2]),
        _ => None,
    }
}
