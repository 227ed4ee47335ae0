//! Warns of calls with an argument too many, and of a `finish` that only looks like a win.

use std::collections::BTreeMap;

use super::Scan;
use crate::Error;
use crate::lint::Lint;
use crate::script::game_object::methods;
use crate::script::sources::Author;
use crate::script::tokens::Tokens;
use crate::text::count;

const OTHER_METHODS: [&str; 3] =
    ["pack:on(event, listener, name)", "pack:off(name)", "match:send(seat, message)"];

const NEAR_OUTCOMES: [(&str, &[&str]); 2] = [
    ("won", &["won", "win", "wins", "winner", "victory", "success", "you win", "you won"]),
    ("lost", &["lost", "lose", "loss", "loose", "defeat", "you lose", "you lost"]),
];

pub(super) fn check(scan: &Scan<'_>) {
    let of_game = methods().map(|method| format!("game:{}", method.signature));
    let of_library = scan.files_by(Author::Library).flat_map(signatures_in);
    let mut signatures = BTreeMap::new();
    for signature in of_game.chain(OTHER_METHODS.map(String::from)).chain(of_library) {
        signatures.insert(signature.split('(').take(1).collect::<String>(), signature);
    }

    for tokens in scan.files_by(Author::User) {
        let modules = Vec::from_iter(tokens.indices().filter_map(|at| module_at(tokens, at)));
        for at in scan.indices(tokens).filter(|&at| matches!(tokens.before(at), "." | ":")) {
            let Some(arguments) = tokens.arguments(at + 1) else { continue };
            let owner = module_at(tokens, at.wrapping_sub(3));
            let owner = tokens.word(at.wrapping_sub(2)).or(owner).unwrap_or_default();
            let name = [owner, tokens.before(at), tokens.code(at)].concat();
            let Some(signature) = signatures.get(&name) else { continue };
            let max = signature.matches(',').count() + usize::from(!signature.ends_with("()"));
            if arguments.len() > max && (name.contains(':') || modules.contains(&owner)) {
                let takes = count(max, "argument");
                let message = format!("`{name}` takes {takes}, and ignores the rest");
                let hint = if name == "game:say" { ", and join its parts with `..`" } else { "" };
                let help = format!("write `{signature}`{hint}");
                scan.warn(tokens, at, Lint::ExtraArgument.warning(message).help(help));
            }
            let outcome = arguments.into_iter().next().filter(|_| name == "game:finish");
            for at in outcome.into_iter().flat_map(|it| tokens.outermost(it)) {
                let is_whole = matches!(tokens.before(at), "finish" | "(" | "and" | "or");
                let warning = tokens.string(at).filter(|_| is_whole).and_then(odd_outcome);
                warning.into_iter().for_each(|warning| scan.warn(tokens, at, warning));
            }
        }
    }
}

/// Returns a warning if `outcome` is a near miss of `"won"` or `"lost"`.
pub(super) fn odd_outcome(outcome: &str) -> Option<Error> {
    let plain = outcome.trim_end_matches(['!', '.']).to_lowercase();
    let (meant, _) = NEAR_OUTCOMES.into_iter().find(|(_, near)| near.contains(&plain.as_str()))?;
    let message = format!("the outcome `{outcome}` does not count as `{meant}`");
    (outcome != meant)
        .then(|| Lint::OddOutcome.warning(message).help(format!("write `\"{meant}\"`")))
}

/// Returns `random` for the `"luamino.random"` of a `require`.
fn module_at<'a>(tokens: &Tokens<'a>, at: usize) -> Option<&'a str> {
    tokens.string(at).filter(|name| name.starts_with("luamino"))?.rsplit('.').next()
}

/// Iterates over a library file's functions, such as `random.bag(copies)`, that take no `...`.
fn signatures_in(tokens: &Tokens<'_>) -> impl Iterator<Item = String> {
    let defines = |&at: &usize| tokens.code(at) == "function" && tokens.code(at + 2) == ".";
    let signature = |at: usize| {
        let head = at + 1..tokens.after(tokens.parameters(at));
        String::from_iter(head.map(|at| tokens.code(at))).replace(',', ", ")
    };
    tokens
        .outermost(tokens.indices())
        .filter(defines)
        .map(signature)
        .filter(|it| !it.contains("..."))
}
