//! Warns of a record, a figure or a saved value that is named, but that no script gives a value.

use super::Scan;
use crate::game::{Criterion, Rules};
use crate::lint::Lint;
use crate::script::sources::Author;
use crate::script::tokens::Tokens;
use crate::text::{closest_name, suggest};

/// The names that have a value.
struct Given<'a> {
    names: Vec<&'a str>,
    /// Whether there are more, which a script computes.
    has_more: bool,
}

impl<'a> Given<'a> {
    /// Finds the first argument of each call of these methods.
    fn to(scan: &Scan<'a>, methods: &[&str], built_in: &[&'a str]) -> Self {
        let mut given = Self { names: built_in.to_vec(), has_more: false };
        for tokens in scan.files {
            let is_call =
                |&at: &usize| tokens.before(at) == ":" && methods.contains(&tokens.code(at));
            for at in tokens.indices().filter(is_call) {
                match tokens.string(at + 2).filter(|_| tokens.code(at + 3) == ",") {
                    Some(name) if given.names.contains(&name) => {}
                    Some(name) if given.names.len() < 1000 => given.names.push(name),
                    _ => given.has_more = true,
                }
            }
        }
        given
    }

    fn lacks(&self, name: &str) -> bool {
        !self.names.contains(&name) && (!self.has_more || closest_name(name, &self.names).is_some())
    }
}

pub(super) fn check(scan: &Scan<'_>) {
    let rules = &scan.pack.rules;
    let records = Given::to(scan, &["record"], &Criterion::MEASURES);
    let figures = Given::to(scan, &["show", "gauge", "record"], &Rules::OWN_FIGURES);
    // An earlier version of the script may have saved others.
    let saved = Given { has_more: true, ..Given::to(scan, &["save"], &[]) };

    let warn = |place: Option<(&Tokens<'_>, usize)>, message: String, help: String| {
        if let Some((tokens, at)) = place {
            scan.warn(tokens, at, Lint::NeverSet.warning(message).help(help));
        }
    };
    let help = |name: &str, given: &Given<'_>, method: &str| {
        format!("call `game:{method}(\"{name}\", …)`, or {}", suggest(name, &given.names))
    };
    for Criterion { name, .. } in rules.rank_by.iter().filter(|it| records.lacks(&it.name)) {
        let help = match name.as_str() {
            "time" => "in a list, the shortest time is `\"-ticks\"`".to_owned(),
            _ => help(name, &records, "record"),
        };
        warn(mention(scan, "rank", name), format!("rank: nothing records `{name}`"), help);
    }
    for name in rules.record_names.0.keys().filter(|name| records.lacks(name)) {
        let message = format!("record_names: nothing records `{name}`");
        warn(mention(scan, "record_names", name), message, help(name, &records, "record"));
    }
    for name in &rules.figures {
        let is_shown = figures.names.iter().any(|it| it.to_lowercase() == name.to_lowercase());
        if !is_shown && figures.lacks(name) {
            let message = format!("figures: nothing shows `{name}`");
            warn(mention(scan, "figures", name), message, help(name, &figures, "show"));
        }
    }
    for tokens in scan.files_by(Author::User) {
        for at in scan.indices(tokens) {
            let (given, method) = match tokens.word(at) {
                Some(_) if tokens.follows(at, &["game", ".", "saved", "."]) => (&saved, "save"),
                Some(_) if tokens.follows(at, &["well", ".", "records", "."]) => {
                    (&records, "record")
                }
                _ => continue,
            };
            let name = tokens.code(at);
            if given.lacks(name) {
                let message = format!("nothing {method}s `{name}`");
                warn(Some((tokens, at)), message, help(name, given, method));
            }
        }
    }
}

/// Finds where a user's file first gives `name`, after it has mentioned the pack's `field`.
fn mention<'a>(scan: &Scan<'a>, field: &str, name: &str) -> Option<(&'a Tokens<'a>, usize)> {
    scan.files_by(Author::User).find_map(|tokens| {
        let is_name = |&at: &usize| {
            let written = tokens.string(at).map(|it| it.strip_prefix('-').unwrap_or(it));
            written.or(tokens.word(at).filter(|_| tokens.code(at + 1) == "=")) == Some(name)
        };
        let at = tokens.indices().skip_while(|&at| tokens.code(at) != field).find(is_name)?;
        Some((tokens, at))
    })
}
