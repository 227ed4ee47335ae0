//! Parses and formats a room's address: a link, or a code on a known relay.

use std::fmt;

use http::Uri;
use percent_encoding::percent_decode_str;

use crate::{Error, Result};

const MAX_ROOM_NAME_CHARS: usize = 64;
const CODE_LENGTH: usize = 12;
/// Crockford's base 32, which has no letters that are mistaken for one another or for a digit.
const CODE_LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    is_secure: bool,
    /// The host, any port and any folders, with no slash at the end.
    place: String,
    pub room: String,
}

/// `name` must already be in lower case.
pub(crate) fn is_room_name(name: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=MAX_ROOM_NAME_CHARS).contains(&name.len()) && name.bytes().all(is_allowed)
}

pub(super) fn random<const BYTES: usize>() -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::new(format!("the system gives no random numbers: {cause}")))?;
    Ok(bytes)
}

/// Returns a code of 60 random bits, such as `k7m2-x9qr-40ab`.
fn new_code() -> Result<String> {
    let letters =
        random::<CODE_LENGTH>()?.map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)]));
    Ok(with_dashes(&letters))
}

fn with_dashes(letters: &[char]) -> String {
    Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-")
}

/// Returns a room's name in lower case. A code gets its dashes, however it was spaced.
fn room_name(typed: &str) -> String {
    let name = typed.trim().to_ascii_lowercase();
    let is_gap = |letter: &char| letter.is_whitespace() || "-‐‑–—".contains(*letter);
    let letters = Vec::from_iter(name.chars().filter(|letter| !is_gap(letter)));
    let is_of_a_code =
        |&letter: &char| u8::try_from(letter).is_ok_and(|it| CODE_LETTERS.contains(&it));
    if letters.len() == CODE_LENGTH && letters.iter().all(is_of_a_code) {
        with_dashes(&letters)
    } else {
        name
    }
}

impl Address {
    /// Returns the address of a new room that nobody can guess.
    pub fn new_on(relay: &str) -> Result<Self> {
        Self::on(relay, &new_code()?)
    }

    /// Parses `URL/ROOM`, a page's link with `#join=`, or the bare name of a room on `relay`.
    pub fn parse(text: &str, relay: &str) -> Result<Self> {
        let text = without_punctuation(text);
        if let Some((page, room)) = text.split_once("#join=") {
            let room = percent_decode_str(room).decode_utf8_lossy();
            return Self::parse(&room, page.strip_suffix("index.html").unwrap_or(page));
        }
        match split_room(text) {
            Some((relay, room)) => Self::on(relay, room),
            None if Self::is_relay(text) => {
                Err(Error::new(format!("`{text}` is a relay's address, with no room after it")))
            }
            None if relay.is_empty() => Err(Error::new(format!("`{text}` names no relay"))
                .help("give the whole link, such as wss://example.org/ROOM")),
            None => Self::on(relay, text),
        }
    }

    /// Returns whether `text` is a relay's address with no room.
    pub fn is_relay(text: &str) -> bool {
        let text = without_punctuation(text);
        let is_host = text.contains(['.', ':']) || text.eq_ignore_ascii_case("localhost");
        is_host && split_room(text).is_none()
    }

    fn on(relay: &str, room: &str) -> Result<Self> {
        let (relay, room) = (relay.trim(), room_name(room));
        let wrong = || {
            Error::new(format!("`{relay}` is not a relay's address"))
                .help("write it as wss://example.org, or ws://192.168.1.5:5866")
        };
        let (scheme, place) = relay.split_once("://").unwrap_or(("", relay));
        let place = place.trim_end_matches('/');
        let uri: Uri = format!("ws://{place}").parse().map_err(|_| wrong())?;
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "wss" | "https" => true,
            "ws" | "http" => false,
            // A port other than 443 suggests a bare relay, with no proxy to add TLS.
            "" => uri.port_u16().is_none_or(|port| port == 443),
            _ => return Err(wrong()),
        };
        if uri.host().is_none_or(str::is_empty) || place.contains(['?', '#', '@']) {
            return Err(wrong());
        }
        if !is_room_name(&room) {
            return Err(Error::new(format!("`{room}` is not a room's name")).help(format!(
                "a name has up to {MAX_ROOM_NAME_CHARS} of the letters a to z, digits, `-` and `_`"
            )));
        }
        Ok(Self { is_secure, place: place.to_owned(), room })
    }

    /// Returns whether the room is on this relay, or on the one that served this page.
    pub fn is_on(&self, relay: &str) -> bool {
        Self::on(relay, &self.room).as_ref() == Ok(self)
    }

    /// Returns the URL that a WebSocket connects to.
    pub fn socket_url(&self) -> String {
        format!("{}/{}", self.relay(), self.room)
    }

    pub fn relay(&self) -> String {
        format!("ws{}://{}", if self.is_secure { "s" } else { "" }, self.place)
    }
}

/// Formats the link to share, which a browser can open too.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http{}://{}/{}", if self.is_secure { "s" } else { "" }, self.place, self.room)
    }
}

/// Takes off what a sentence or a chat program puts round a link.
fn without_punctuation(text: &str) -> &str {
    let is_around = |sign: char| sign.is_whitespace() || "<>\"'“”()".contains(sign);
    text.trim_start_matches(is_around).trim_end_matches(|it| is_around(it) || ".,!".contains(it))
}

fn split_room(text: &str) -> Option<(&str, &str)> {
    text.trim_end_matches('/').rsplit_once('/').filter(|(relay, _)| !relay.ends_with(":/"))
}
