//! Help for the errors that Lua itself raises.

use crate::Error;
use crate::text::suggest;

const WITHHELD: [&str; 9] =
    ["io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile", "collectgarbage"];

const GLOBALS: [&str; 18] = [
    "assert",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "pcall",
    "print",
    "require",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "utf8",
];

pub(super) const ENDLESS_RECURSION: &str = "a function calls itself for ever; to wrap a pack's function, first keep the old one in a local";

/// An error with Lua's `message`, and advice where its usual cause is known.
pub(super) fn for_lua_error(message: &str) -> Error {
    let error = Error::new(message);
    let nil_global =
        message.split_once("a nil value (global '").and_then(|(_, rest)| rest.strip_suffix("')"));
    let help = match nil_global {
        Some(name) if WITHHELD.contains(&name) => {
            format!("scripts have no `{name}`, so that a stranger's pack is safe to run and every game can be replayed")
        }
        Some("luamino") => "start the file with `local luamino = require \"luamino\"`".to_owned(),
        Some(name) => Some(suggest(name, GLOBALS))
            .filter(|help| help.starts_with("did you mean"))
            .unwrap_or_else(|| format!("nothing named `{name}` is declared above this line, or among this function's parameters")),
        None if message.contains("near '!'") => "Lua writes \"not equal\" as `~=`, and \"not\" as `not`".to_owned(),
        None if message.contains("near '<\\226>'") => "if those are curly quotes, make them straight ones".to_owned(),
        None if message.contains("stack overflow") => ENDLESS_RECURSION.to_owned(),
        None => return error,
    };
    error.help(help)
}
