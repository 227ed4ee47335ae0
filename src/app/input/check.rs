//! Finds the mistakes in keys and buttons that were bound by hand.

use std::collections::BTreeMap;

use super::{Bindings, Device, pad};
use crate::game::key_code;
use crate::store::Settings;
use crate::text::{closest_name, printable, shortened, suggest};

const MAX_NOTICES: usize = 3;

/// Returns a sentence for each mistake. An action that `bindings` lacks may be another pack's own key, so it
/// is a mistake only if it is close to the name of one that it has.
pub(crate) fn binding_mistakes(settings: &Settings, bindings: &Bindings) -> Vec<String> {
    let actions: Vec<&str> = bindings.list.iter().map(|binding| binding.name.as_str()).collect();
    let tables = settings.bindings(bindings.for_two).into_iter();
    let mut mistakes = Vec::new();
    for ((table, bound), device) in tables.zip([Device::Keyboard, Device::Gamepad]) {
        let path = |action: &str| format!("`{table}.{}`", shortened(action, 40));
        let mut owners = BTreeMap::new();
        for (action, inputs) in bound {
            let is_known = actions.iter().any(|known| known.eq_ignore_ascii_case(action));
            if !is_known && let Some(near) = closest_name(action, &actions) {
                mistakes.push(format!("{} is no action; did you mean `{near}`?", path(action)));
            }
            for input in inputs {
                if mistakes.len() >= MAX_NOTICES {
                    break;
                }
                let name = shortened(input, 40);
                if let Some(complaint) = check_name(device, input) {
                    mistakes.push(format!("in {}, `{name}` {complaint}", path(action)));
                } else if is_known
                    && let Some(other) = owners.insert(input.to_ascii_lowercase(), action)
                    && other != action
                {
                    let (first, second) = (path(other), path(action));
                    mistakes.push(format!(
                        "`{name}` is in both {first} and {second}, and can do only one"
                    ));
                }
            }
        }
    }
    let notice = |mistake: &String| printable(&format!("settings.toml: {mistake}"));
    mistakes.iter().take(MAX_NOTICES).map(notice).collect()
}

/// What is wrong with the name of a key or a button, if anything is.
fn check_name(device: Device, name: &str) -> Option<String> {
    if device == Device::Gamepad {
        let advice = || suggest(name, pad::BUTTONS.map(|(_, name, _)| name));
        return pad::label(name).is_none().then(|| format!("is no gamepad button; {}", advice()));
    }
    let help = key_code(name).err()?.problems()[0].help.clone();
    Some(format!("is no key; {}", help.unwrap_or_default()))
}
