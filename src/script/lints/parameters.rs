//! Finds the functions that the host calls, and warns of those with the wrong parameters.

use std::collections::BTreeMap;

use super::Scan;
use crate::lint::Lint;
use crate::script::tokens::Tokens;

/// Returns the parameters of a pack's function, of an event's listeners, or of the function that
/// `ask` is given.
pub(in crate::script) fn parameters_of(role: &str) -> Option<&'static str> {
    Some(match role {
        "next_piece" | "find_clear" | "find_moves" | "level" => "game",
        "speed" | "lock_ticks" | "ghost" | "entry_ticks" | "clear_ticks" => "level, game",
        "score" | "versus.attack" => "lock, game",
        "action" => "name, game",
        "find_kicks" => "turn, game",
        "versus.outgoing" => "message, game",
        "versus.garbage" => "amount, game, message",
        "match.teams" => "seats",
        "match.route" => "message, match",
        "match.out" => "well, match",
        "match.judge" => "match",
        "start" | "tick" | "land" | "over" => "game",
        "lock" | "clear" | "settle" => "game, lock",
        "spawn" | "move" | "hold" | "blocked" => "game, detail",
        "key" => "game, key",
        "turn" => "game, turn",
        "pointer" => "game, at",
        "receive" => "game, message",
        "ask" => "game, n",
        _ => return None,
    })
}

/// Returns the role of each function whose parameters suit it, by the index of its `function`.
pub(super) fn check(scan: &Scan<'_>, tokens: &Tokens<'_>) -> BTreeMap<usize, String> {
    // A function that is passed by name has no one role if it is passed for several.
    let mut by_name = BTreeMap::new();
    for at in tokens.indices().filter(|&at| !matches!(tokens.code(at + 1), "." | "(" | "{")) {
        if let Some(role) = role_of_value(tokens, at) {
            let known = by_name.entry(tokens.code(at)).or_insert_with(|| role.clone());
            if *known != role {
                known.clear();
            }
        }
    }

    let mut roles = BTreeMap::new();
    for at in scan.indices(tokens).filter(|&at| tokens.code(at) == "function") {
        let (open, is_local) = (tokens.parameters(at), tokens.before(at) == "local");
        let role = match is_local {
            true => by_name.get(tokens.code(at + 1)).cloned(),
            false => tokens.field_set(at).map(|it| it.join(".")).or(role_of_value(tokens, at)),
        };
        let Some((right, role)) = role.and_then(|it| Some((parameters_of(&it)?, it))) else {
            continue;
        };
        let written = tokens.arguments(open).unwrap_or_default();
        let written = Vec::from_iter(written.iter().map(|it| tokens.code(it.start)));
        let given = Vec::from_iter(right.split(", "));
        // A local function may have other callers, which give it more.
        let is_wrong = |(place, name): (usize, &&str)| match given.get(place) {
            Some(right) => right != name && (given.contains(name) || *name == "game"),
            None => !is_local && !name.starts_with(['_', '.']),
        };
        let (message, help) = if tokens.code(open.wrapping_sub(2)) == ":" {
            (
                format!("`{role}` is defined with a colon, which shifts its parameters"),
                format!("define it with a dot: `function pack.{role}({right})`"),
            )
        } else if written.iter().enumerate().any(is_wrong) {
            let written = written.join(", ");
            (
                format!("the function for `{role}` is given `({right})`, and not `({written})`"),
                format!("write `function({right})`"),
            )
        } else {
            roles.insert(at, role);
            continue;
        };
        scan.warn(tokens, at, Lint::Parameters.warning(message).help(help));
    }
    roles
}

/// Returns the role of the value that starts at a token: the field or the event that it is for.
fn role_of_value(tokens: &Tokens<'_>, at: usize) -> Option<String> {
    let call = tokens.parent(at);
    match tokens.before(at) {
        "=" => Some(tokens.field_set(at - 1)?.join(".")),
        "," if tokens.follows(call, &[":", "on"]) => tokens.string(call + 1).map(str::to_owned),
        "," if tokens.follows(call, &[":", "ask"]) && tokens.code(call) == "(" => {
            Some("ask".to_owned())
        }
        _ => None,
    }
}
