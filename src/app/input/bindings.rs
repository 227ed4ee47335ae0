//! Which keys and buttons do what. The settings hold only what the player has changed.

use super::{keyboard, pad};
use crate::Key;
use crate::compact::CompactSort;
use crate::draw::{Legend, capitalized};
use crate::game::{KeyOptions, Rules, State};
use crate::grid::Spin;
use crate::store::{BindingNames, PlayerSlot, Settings};

const MAX_INPUTS_PER_CONTROL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Gamepad,
}

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Game(Key),
    /// A key of the second player's game.
    Second(Key),
    Pause,
    Restart,
    Undo,
    Redo,
    Hint,
    Mute,
}

impl Control {
    /// The player and the key, if this is a key of a game.
    pub fn key(self) -> Option<(PlayerSlot, Key)> {
        match self {
            Self::Game(key) => Some((PlayerSlot::First, key)),
            Self::Second(key) => Some((PlayerSlot::Second, key)),
            _ => None,
        }
    }
}

/// What the next key or button that is pressed will be bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capture {
    pub control: Control,
    pub device: Device,
    /// Whether the new one joins those already bound, instead of replacing them.
    pub adds: bool,
}

type InputNames = &'static [&'static str];

/// Each control, its name in the settings, its title, and its usual keys and buttons.
const STANDARD: [(Control, &str, &str, InputNames, InputNames); 14] = [
    (Control::Game(Key::Left), "left", "Move left", &["ArrowLeft", "Numpad4"], &["Left"]),
    (Control::Game(Key::Right), "right", "Move right", &["ArrowRight", "Numpad6"], &["Right"]),
    (Control::Game(Key::Down), "down", "Soft drop", &["ArrowDown", "Numpad2"], &["Down"]),
    (Control::Game(Key::Drop), "drop", "Drop", &["Space"], &["Up"]),
    (Control::Game(Key::Cw), "cw", "Turn right", &["ArrowUp", "KeyX", "KeyS"], &["East"]),
    (Control::Game(Key::Ccw), "ccw", "Turn left", &["KeyZ", "KeyA"], &["South", "West"]),
    (Control::Game(Key::Flip), "flip", "Flip", &["KeyD"], &["North"]),
    (
        Control::Game(Key::Hold),
        "hold",
        "Hold",
        &["KeyC", "ShiftLeft", "ShiftRight"],
        &["LeftShoulder", "RightShoulder"],
    ),
    (Control::Pause, "pause", "Pause", &["KeyP"], &["Start"]),
    (Control::Restart, "restart", "Restart", &["KeyR"], &[]),
    (Control::Undo, "undo", "Undo", &["KeyU"], &["Select"]),
    // No pack can give a key this name, so none loses the bindings that are stored for it.
    (Control::Redo, "redo-piece", "Redo", &["KeyY"], &[]),
    (Control::Hint, "hint", "Hint", &["KeyH"], &["LeftStick"]),
    (Control::Mute, "mute", "Mute", &["KeyM"], &[]),
];

/// A pack's own keys take these in turn.
const SPARE_KEYS: InputNames = &[
    "KeyV", "KeyB", "KeyN", "KeyF", "KeyG", "KeyQ", "KeyW", "KeyE", "Digit1", "Digit2", "Digit3",
    "Digit4",
];
/// The keys of two players at one keyboard: the standard ones in order, and then a pack's own.
const KEYS_FOR_TWO: [InputNames; 2] = [
    &[
        "KeyA", "KeyD", "KeyS", "KeyW", "KeyG", "KeyF", "KeyH", "KeyT", "KeyQ", "KeyE", "KeyZ",
        "KeyX",
    ],
    &[
        "ArrowLeft",
        "ArrowRight",
        "ArrowDown",
        "ArrowUp",
        "Period",
        "Comma",
        "Slash",
        "KeyL",
        "KeyK",
        "Semicolon",
        "KeyI",
        "KeyO",
    ],
];
const SPARE_BUTTONS: InputNames = &["RightTrigger", "LeftTrigger", "RightStick"];

pub(crate) struct Binding {
    pub control: Control,
    pub(super) name: String,
    pub title: String,
    /// The keys, then the buttons.
    inputs: [Vec<String>; 2],
}

/// Every control that a pack has, with its keys and buttons.
pub(crate) struct Bindings {
    pub list: Vec<Binding>,
    /// Whether these are the bindings of two players at one machine.
    pub for_two: bool,
}

impl Bindings {
    pub fn new(settings: &Settings, rules: Option<&Rules>, for_two: bool) -> Self {
        let bind = |control, name, title, usual: [&[&str]; 2]| {
            let inputs = usual.map(|inputs| inputs.iter().map(|&it| it.to_owned()).collect());
            Binding { control, name, title, inputs }
        };
        let standard = STANDARD.iter().map(|&(control, name, title, keys, buttons)| {
            bind(control, name.to_owned(), title.to_owned(), [keys, buttons])
        });
        let own = rules.iter().flat_map(|rules| rules.keys.iter().enumerate()).map(|(n, name)| {
            let spare =
                [SPARE_KEYS, SPARE_BUTTONS].map(|spare| spare.get(n..=n).unwrap_or_default());
            let taken =
                STANDARD.iter().any(|(_, standard, ..)| standard.eq_ignore_ascii_case(name));
            let stored = if taken { format!("pack_{name}") } else { name.clone() };
            bind(Control::Game(Key::Custom(n as u8)), stored, capitalized(name), spare)
        });
        let options_of = |binding: &Binding| rules?.options_of(binding.control.key()?.1);
        let mut list: Vec<Binding> = standard.chain(own).collect();
        for binding in &mut list {
            options_of(binding).into_iter().for_each(|options| binding.take_options(options));
        }
        if for_two {
            list = list
                .into_iter()
                .flat_map(|it| {
                    let options = options_of(&it);
                    it.for_two(options)
                })
                .collect();
        }
        list.compact_sort_by_key(|binding| {
            binding.control.key().map_or(2, |(player, _)| player as u8)
        });

        let overrides = settings.bindings(for_two).map(|(_, overrides)| overrides);
        for binding in &mut list {
            for (inputs, overrides) in binding.inputs.iter_mut().zip(overrides) {
                let set =
                    overrides.iter().find(|(name, _)| name.eq_ignore_ascii_case(&binding.name));
                set.into_iter().for_each(|(_, set)| inputs.clone_from(set));
            }
        }
        let mut bindings = Self { list, for_two };
        bindings.give_way_to_pack(rules, overrides);
        bindings.remove_overridden(overrides);
        bindings
    }

    /// The usual key of one of a pack's keys is taken from any other control, unless the player has
    /// bound the pack's key to something else.
    fn give_way_to_pack(&mut self, rules: Option<&Rules>, overrides: [&BindingNames; 2]) {
        for (device, overrides) in overrides.into_iter().enumerate() {
            let claim = |binding: &Binding| {
                let code = rules?.options_of(binding.control.key()?.1)?.code.as_deref()?;
                let is_usual = device == Device::Keyboard as usize || button_for(code).is_some();
                let is_set = overrides.keys().any(|name| name.eq_ignore_ascii_case(&binding.name));
                let input = binding.inputs[device].first().filter(|_| is_usual && !is_set)?;
                Some((binding.control, input.clone()))
            };
            // Of two keys that ask for the same one, the later has it.
            for (control, input) in
                Vec::from_iter(self.list.iter().filter_map(claim)).into_iter().rev()
            {
                let has_it =
                    |it: &Binding| it.control == control && has(&it.inputs[device], &input);
                let is_kept = self.list.iter().any(has_it);
                for other in self.list.iter_mut().filter(|it| is_kept && it.control != control) {
                    other.inputs[device].retain(|bound| !bound.eq_ignore_ascii_case(&input));
                }
            }
        }
    }

    /// A key that the player gave to one control is no longer the usual key of another.
    fn remove_overridden(&mut self, overrides: [&BindingNames; 2]) {
        for (device, overrides) in overrides.into_iter().enumerate() {
            let is_set = |binding: &Binding| {
                overrides.keys().any(|name| name.eq_ignore_ascii_case(&binding.name))
            };
            let set = self.list.iter().filter(|binding| is_set(binding));
            let taken: Vec<String> =
                set.flat_map(|binding| binding.inputs[device].clone()).collect();
            for binding in self.list.iter_mut().filter(|binding| !is_set(binding)) {
                binding.inputs[device].retain(|input| !has(&taken, input));
            }
        }
    }

    pub fn control(&self, device: Device, input: &str) -> Option<Control> {
        let bound = self.list.iter().find(|binding| has(&binding.inputs[device as usize], input));
        bound.map(|binding| binding.control)
    }

    /// Binds `input` as the capture asks, and takes it from whatever else had it. Returns a
    /// sentence about that, if something had it.
    pub fn bind(&self, settings: &mut Settings, capture: &Capture, input: &str) -> Option<String> {
        let device = capture.device;
        let loser = self.list.iter().find(|binding| {
            binding.control != capture.control && has(&binding.inputs[device as usize], input)
        });
        let loss = loser.map(|Binding { title, inputs, .. }| {
            let rest = match (inputs[device as usize].len(), device) {
                (1, Device::Keyboard) => ", which now has no key",
                (1, Device::Gamepad) => ", which now has no button",
                _ => "",
            };
            format!("{} is taken from {title}{rest}", label(settings, device, input))
        });

        let [keys, buttons] = settings.bindings_mut(self.for_two);
        let overrides = if device == Device::Keyboard { keys } else { buttons };
        for binding in &self.list {
            let old = &binding.inputs[capture.device as usize];
            let mut inputs = old.clone();
            inputs.retain(|bound| !bound.eq_ignore_ascii_case(input));
            if binding.control == capture.control {
                inputs.truncate(if capture.adds { MAX_INPUTS_PER_CONTROL - 1 } else { 0 });
                inputs.push(input.to_owned());
            }
            if inputs != *old {
                overrides.retain(|name, _| !name.eq_ignore_ascii_case(&binding.name));
                overrides.insert(binding.name.clone(), inputs);
            }
        }
        loss
    }

    /// The label of a control's first key or button.
    pub fn first_label(
        &self,
        control: Control,
        settings: &Settings,
        device: Device,
    ) -> Option<String> {
        let binding = self.list.iter().find(|binding| binding.control == control)?;
        binding.labels(settings, device).into_iter().next()
    }

    /// The first key or button for each of the game's keys that does something.
    pub fn main_inputs(&self, state: &State, device: Device) -> impl Iterator<Item = &String> {
        let is_useful =
            |it: &&Binding| matches!(it.control, Control::Game(key) if has_use(state, key));
        self.list.iter().filter(is_useful).filter_map(move |it| it.inputs[device as usize].first())
    }

    /// The keys of one of two players, in as few words as can be.
    pub fn summary(&self, player: PlayerSlot, settings: &Settings, state: &State) -> Vec<Legend> {
        let mut summary: Vec<Legend> = Vec::new();
        for binding in &self.list {
            let own = binding
                .control
                .key()
                .filter(|&(whose, key)| whose == player && has_use(state, key));
            let title = match own {
                None => continue,
                Some((_, key)) if state.rules.options_of(key).is_some() => &binding.title,
                Some((_, Key::Left | Key::Right)) => "Move",
                Some((_, Key::Cw | Key::Ccw)) => "Turn",
                Some(_) => &binding.title,
            };
            let label = binding.labels(settings, Device::Keyboard).into_iter().next();
            match summary.last_mut().filter(|(last, _)| last == title) {
                // The turn to the left is listed second, and its key lies on the left.
                Some((_, labels)) if title == "Turn" => _ = labels.splice(..0, label),
                Some((_, labels)) => labels.extend(label),
                None => summary.push((title.to_owned(), Vec::from_iter(label))),
            }
        }
        summary
    }

    /// The controls that do something as the game stands, each with as many of its keys as fit.
    pub fn legend(&self, settings: &Settings, state: &State, device: Device) -> Vec<Legend> {
        let is_useful = |binding: &&Binding| match binding.control {
            Control::Game(key) | Control::Second(key) => has_use(state, key),
            control => !matches!(control, Control::Redo | Control::Mute),
        };
        let entry = |binding: &Binding| {
            let mut labels = binding.labels(settings, device).into_iter();
            let first = labels.next()?;
            let short = |label: &String| first.chars().chain(label.chars()).count() == 2;
            let others: Vec<String> = labels.filter(short).take(2).collect();
            Some((binding.title.clone(), [vec![first], others].concat()))
        };
        let mut legend: Vec<Legend> = Vec::new();
        for (title, labels) in self.list.iter().filter(is_useful).filter_map(entry) {
            // Keys that a pack has given one label, such as a cursor's arrows, share a line.
            match legend.iter_mut().find(|(earlier, _)| *earlier == title) {
                Some((_, all)) => all.extend(labels.into_iter().next()),
                None => legend.push((title, labels)),
            }
        }
        legend
    }
}

impl Binding {
    /// Takes the label and the usual key that a pack gives.
    fn take_options(&mut self, KeyOptions { key, label, code, .. }: &KeyOptions) {
        self.title = label.clone().unwrap_or(std::mem::take(&mut self.title));
        let usual = [code.as_deref(), code.as_deref().and_then(button_for)];
        for (inputs, usual) in self.inputs.iter_mut().zip(usual) {
            let Some(usual) = usual else { continue };
            inputs.retain(|input| input != usual && !matches!(key, Key::Custom(_)));
            inputs.insert(0, usual.to_owned());
        }
    }

    /// Splits a usual binding between two players. The second has the second pad.
    fn for_two(self, options: Option<&KeyOptions>) -> Vec<Self> {
        let key = match self.control {
            Control::Game(key) => key,
            Control::Pause | Control::Restart | Control::Mute => return vec![self],
            _ => return Vec::new(),
        };
        // A key that is usually an arrow keeps that direction among each player's keys.
        let code = options.and_then(|options| options.code.as_deref());
        let arrow = KEYS_FOR_TWO[1][..4].iter().position(|&arrow| Some(arrow) == code);
        let place = arrow.unwrap_or(key.index());
        let [first, second] =
            KEYS_FOR_TWO.map(|keys| Vec::from_iter(keys.get(place).map(|&it| it.to_owned())));
        let [_, buttons] = self.inputs;
        let second = Self {
            control: Control::Second(key),
            name: format!("second-{}", self.name),
            title: self.title.clone(),
            inputs: [second, buttons.iter().map(|name| pad::of_second(name)).collect()],
        };
        vec![Self { inputs: [first, buttons], ..self }, second]
    }

    pub fn labels(&self, settings: &Settings, device: Device) -> Vec<String> {
        self.inputs[device as usize].iter().map(|input| label(settings, device, input)).collect()
    }
}

/// The gamepad's button that goes with a key which a pack asks for.
fn button_for(code: &str) -> Option<&str> {
    code.strip_prefix("Arrow").or(matches!(code, "Space" | "Enter").then_some("South"))
}

/// Whether a key does anything as the game stands. One that the pack lists is taken to.
pub(crate) fn has_use(state: &State, key: Key) -> bool {
    let mut facings = state.rules.pieces.iter().flat_map(|piece| &piece.geometry.facings);
    match key {
        Key::Custom(_) => true,
        _ if state.rules.options_of(key).is_some() => true,
        _ if !state.rules.falling => false,
        Key::Hold => state.tuning.hold.has_slot(),
        Key::Flip => facings.any(|facing| facing.turns[Spin::Flip as usize].is_some()),
        Key::Drop => state.tuning.drop_speed.is_some(),
        _ => true,
    }
}

fn label(settings: &Settings, device: Device, input: &str) -> String {
    match device {
        Device::Keyboard => keyboard::label(settings, input),
        Device::Gamepad => pad::label(input).unwrap_or_else(|| input.to_owned()),
    }
}

fn has(inputs: &[String], input: &str) -> bool {
    inputs.iter().any(|known| known.eq_ignore_ascii_case(input))
}
