//! Parses a link, which is untrusted input.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::Deserialize;

use super::{Link, MAX_SCRIPTS, MAX_UNPACKED_BYTES, Parameters, VERSION, check_length, checksum};
use crate::bounded::at_most;
use crate::compact::CompactCollect;
use crate::script::{GameSpec, Role, Script};
use crate::{Catalog, Choice, Error, Replay, Result, text};

/// The known parameters. Others, such as the tracking ones that sites add, are ignored.
const PARAMETERS: [&str; 10] =
    ["pack", "mod", "set", "size", "level", "seed", "files", "script", "replay", "join"];
/// The name of the one mod that a first-release link carries in its `script` parameter.
const LEGACY_MOD_NAME: &str = "editor";
const PUNCTUATION: &str = " .,;:!?*)]}>'\"’”»…";
/// How many times over a link may have been percent-encoded on its way.
const MAX_ESCAPINGS: usize = 3;

#[derive(Deserialize)]
struct PackedScripts(#[serde(deserialize_with = "at_most::<MAX_SCRIPTS, _, _>")] Vec<Script>);

impl Link {
    /// Parses the part of a URL after the `#` or the `?`.
    pub fn read(link: &str) -> Result<Self> {
        check_length(link)?;
        let mut parameters = parse(link);
        let check = parameters.iter().find(|(name, _)| name == "check").map(|it| it.1.clone());
        parameters.retain(|(name, _)| PARAMETERS.contains(&name.as_str()));
        if check != Some(checksum(&parameters)) {
            trim_punctuation(&mut parameters, check.is_some());
        }
        if check.is_some_and(|check| check != checksum(&parameters)) {
            return Err(Error::new("this link has been cut short or changed on its way")
                .help("ask for it again; if you changed it yourself, take `check=…&` out of it"));
        }
        let mut link = Self::default();
        parameters.iter().try_for_each(|(name, value)| link.take(name, value))?;
        if let Some(GameSpec { choice: Choice { mods, .. }, .. }) = &mut link.spec
            && parameters.iter().any(|(name, _)| name == "script")
            && !mods.iter().any(|name| name == LEGACY_MOD_NAME)
        {
            mods.push(LEGACY_MOD_NAME.to_owned());
        }
        Ok(link)
    }

    fn take(&mut self, name: &str, value: &str) -> Result<()> {
        let damaged = || {
            Error::new(format!("the `{name}` in this link is cut short or damaged"))
                .help("ask for the link again")
        };
        let bytes = || {
            let text = value.trim_end_matches('=').replace(['+', ' '], "-").replace('/', "_");
            URL_SAFE_NO_PAD.decode(text).map_err(|_| damaged())
        };
        match name {
            "join" => self.room = Some(value.to_owned()),
            "replay" => self.replay = Some(Replay::decode(&bytes()?)?),
            "files" => self.scripts = unpack_files(&bytes()?)?.ok_or_else(damaged)?,
            "script" => {
                let source = String::from_utf8(bytes()?).map_err(|_| damaged())?;
                let name = LEGACY_MOD_NAME.into();
                let files = std::iter::once(("init.lua".into(), source)).compact_collect();
                self.scripts = vec![Script { name, role: Role::Mod, files }];
                self.spec.get_or_insert_default();
            }
            _ => self.take_choice(name, value)?,
        }
        Ok(())
    }

    /// Reads a parameter that mirrors a command-line flag.
    fn take_choice(&mut self, name: &str, value: &str) -> Result<()> {
        let wrong = |form| Error::new(format!("the link's `{name}` must be {form}, not `{value}`"));
        let script_name = || match Catalog::is_path(value) {
            true => Err(wrong("a name")),
            false => Ok(value.to_owned()),
        };
        let GameSpec { choice: Choice { pack, mods, setup }, is_seed_fixed, .. } =
            self.spec.get_or_insert_default();
        match name {
            "pack" => *pack = script_name()?,
            "mod" => mods.push(script_name()?),
            "set" => setup
                .options
                .extend([text::assignment(value).ok_or_else(|| wrong("OPTION=VALUE"))?]),
            "size" => setup.size = Some(text::size(value).ok_or_else(|| wrong("WIDTHxHEIGHT"))?),
            "level" => setup.level = Some(value.parse().map_err(|_| wrong("a whole number"))?),
            _ => {
                (setup.seed, *is_seed_fixed) =
                    (value.parse().map_err(|_| wrong("a whole number from 0 up"))?, true)
            }
        }
        Ok(())
    }
}

/// Splits a link, undoing any escaping that a mail or chat program has added to the whole of it.
fn parse(link: &str) -> Parameters {
    let split = |link: &str| -> Parameters {
        let link = link.trim_start_matches(['#', '?']).replace("&amp;", "&");
        form_urlencoded::parse(link.as_bytes()).into_owned().collect()
    };
    let mut parameters = split(link);
    for _ in 0..MAX_ESCAPINGS {
        if parameters.iter().all(|(_, value)| value.is_empty()) {
            let unescaped = parameters.iter().flat_map(|(name, _)| [name.as_str(), "&"]);
            parameters = split(&String::from_iter(unescaped));
        }
    }
    parameters
}

/// Takes off what the sentence round a link has left on its end. An option may be any text, so
/// with no checksum to judge by, only one that is a number is trimmed.
fn trim_punctuation(parameters: &mut Parameters, has_checksum: bool) {
    let Some((name, value)) = parameters.last_mut() else { return };
    let trimmed = value.trim_end_matches(|c| PUNCTUATION.contains(c));
    let may_trim = has_checksum || name != "set" || trimmed.ends_with(|c: char| c.is_ascii_digit());
    if may_trim && !trimmed.is_empty() {
        value.truncate(trimmed.len());
    }
}

/// Returns `None` if the data is damaged.
fn unpack_files(bytes: &[u8]) -> Result<Option<Vec<Script>>> {
    let Some((&version, packed)) = bytes.split_first() else { return Ok(None) };
    let Ok(json) = decompress_to_vec_zlib_with_limit(packed, MAX_UNPACKED_BYTES) else {
        return Ok(None);
    };
    if version > VERSION {
        return Err(Error::new(format!("this link is from a newer Luamino (version {version})")));
    }
    let Ok(PackedScripts(scripts)) = serde_json::from_slice(&json) else { return Ok(None) };
    scripts.iter().try_for_each(Script::check).map(|()| Some(scripts))
}
