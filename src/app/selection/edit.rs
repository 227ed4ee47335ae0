//! The changes that a menu makes to a selection. Each script's options are kept in the settings, and
//! come back when it is chosen again.

use std::ops::RangeInclusive;

use super::Selection;
use crate::app::context::Context;
use crate::app::ui::cycled;
use crate::script::{Domain, Echo, HEIGHTS, LEVELS, OptionValue, PackOption, WIDTHS};
use crate::{Choice, Setup};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Pack(String),
    /// Adds the mod, or takes it off.
    Mod(String),
    Option(String),
    Dimension(Dimension),
    /// Goes back to the plain pack.
    Defaults,
}

/// A number that can be set for any pack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dimension {
    Level,
    Width,
    Height,
}

impl Dimension {
    pub fn label(self) -> &'static str {
        match self {
            Self::Level => "Start level",
            Self::Width => "Well width",
            Self::Height => "Well height",
        }
    }

    fn domain(self) -> Domain {
        let wide = |sides: RangeInclusive<i32>| ((*sides.start()).into(), (*sides.end()).into());
        let (min, max) = match self {
            Self::Level => LEVELS.into_inner(),
            Self::Width => wide(WIDTHS),
            Self::Height => wide(HEIGHTS),
        };
        Domain::Whole { min, max }
    }
}

impl Selection {
    fn size(&self) -> Option<(u32, u32)> {
        let own = self.loaded.as_ref().map(|it| (it.rules.width as u32, it.rules.height as u32));
        self.spec.choice.setup.size.or(own)
    }

    pub fn dimension(&self, dimension: Dimension) -> Option<i64> {
        let own_level = self.loaded.as_ref().map(|loaded| loaded.rules.start_level);
        match dimension {
            Dimension::Level => self.spec.choice.setup.level.or(own_level),
            Dimension::Width => self.size().map(|(width, _)| width.into()),
            Dimension::Height => self.size().map(|(_, height)| height.into()),
        }
    }

    pub fn option_value(&self, option: &PackOption) -> OptionValue {
        let set = self.spec.choice.setup.options.get(&option.name);
        set.and_then(|text| option.domain.parse(text)).unwrap_or_else(|| option.value.clone())
    }

    fn option(&self, name: &str) -> Option<&PackOption> {
        self.loaded.as_ref()?.options.iter().find(|option| option.name == name)
    }

    /// The label, the domain and the value of an option or a dimension.
    fn field(&self, change: &Change) -> Option<(String, Domain, OptionValue)> {
        match *change {
            Change::Option(ref name) => {
                let option = self.option(name)?;
                Some((option.label.clone(), option.domain.clone(), self.option_value(option)))
            }
            Change::Dimension(it) => {
                Some((it.label().to_owned(), it.domain(), OptionValue::Whole(self.dimension(it)?)))
            }
            _ => None,
        }
    }

    /// For an option or a dimension, `step` is how far to move it, and which way. If the result does
    /// not load, [`error`](Self::error) says why.
    pub fn apply(&mut self, change: Change, step: i64, context: &mut Context) {
        if let Some((_, domain, value)) = self.field(&change) {
            return self.set_field(change, stepped(&domain, value, step), context);
        }
        let is_of_scripts = matches!(change, Change::Pack(_) | Change::Mod(_));
        if is_of_scripts {
            // Options that came from a link or the command line are not stored yet.
            self.store_setups(false, context);
        }
        let stored = |name: &String| context.store.settings.setups.get(name).cloned();
        let (choice, stored) = (&mut self.spec.choice, |name: &_| stored(name).unwrap_or_default());
        let seed = choice.setup.seed;
        match change {
            Change::Pack(pack) => {
                choice.setup = stored(&pack);
                choice.setup.options.extend(choice.mods.iter().flat_map(|it| stored(it).options));
                (choice.pack, self.loaded) = (pack, None);
            }
            Change::Mod(name) if choice.mods.contains(&name) => {
                choice.mods.retain(|it| *it != name)
            }
            Change::Mod(name) => {
                choice.setup.options.extend(stored(&name).options);
                choice.mods.push(name);
            }
            Change::Defaults => *choice = Choice::new(&choice.pack),
            Change::Option(_) | Change::Dimension(_) => return,
        }
        choice.setup.seed = seed;
        _ = self.reload(Echo::Quiet, &context.scripts);
        if !is_of_scripts {
            self.store_setups(true, context);
        }
    }

    /// Sets an option or a dimension to what was typed, or else warns.
    pub fn apply_text(&mut self, change: Change, text: &str, context: &mut Context) {
        let Some((label, domain, _)) = self.field(&change) else { return };
        match domain.parse(text) {
            Some(value) => self.set_field(change, value, context),
            None => context.warn(format!("{label} must be {domain}, not {text}")),
        }
    }

    fn set_field(&mut self, change: Change, value: OptionValue, context: &mut Context) {
        let (size, setup) = (self.size(), &mut self.spec.choice.setup);
        match (change, value) {
            (Change::Option(name), value) => _ = setup.options.insert(name, value.to_string()),
            (Change::Dimension(dimension), OptionValue::Whole(value)) => match dimension {
                Dimension::Level => setup.level = Some(value),
                Dimension::Width => setup.size = size.map(|(_, height)| (value as u32, height)),
                Dimension::Height => setup.size = size.map(|(width, _)| (width, value as u32)),
            },
            _ => {}
        }
        _ = self.reload(Echo::Quiet, &context.scripts);
        self.store_setups(true, context);
    }

    /// Stores each script's part of the set-up, if the scripts load. With `forget_defaults`, a part
    /// that is all defaults replaces what was stored.
    fn store_setups(&self, forget_defaults: bool, context: &mut Context) {
        let Choice { pack, mods, setup } = &self.spec.choice;
        let scripts = std::iter::once(pack).chain(mods).filter(|_| self.error.is_none());
        for (index, script) in scripts.enumerate() {
            let mut own =
                if index == 0 { Setup { seed: 0, ..setup.clone() } } else { Setup::default() };
            own.options.clone_from(&setup.options);
            own.options.retain(|name, _| self.option(name).is_some_and(|it| it.script == index));
            let setups = &mut context.store.settings.setups;
            if own != Setup::default() {
                setups.insert(script.clone(), own);
            } else if forget_defaults {
                setups.remove(script);
            }
        }
    }
}

pub(crate) fn stepped(domain: &Domain, value: OptionValue, step: i64) -> OptionValue {
    match (domain, value) {
        (Domain::Flag, OptionValue::Flag(on)) => OptionValue::Flag(!on),
        (&Domain::Whole { min, max }, OptionValue::Whole(number)) => {
            OptionValue::Whole(number.saturating_add(step).clamp(min, max))
        }
        (&Domain::Number { min, max }, OptionValue::Number(number)) if min < max => {
            // A power of ten that crosses the range in 10 to 100 steps.
            let exponent = (max / 10.0 - min / 10.0).log10().floor().clamp(-12.0, 300.0) as i32;
            let moved = number + step as f64 * 10_f64.powi(exponent);
            let rounded =
                format!("{moved:.*}", (-exponent).max(0) as usize).parse().unwrap_or(moved);
            OptionValue::Number(f64::clamp(rounded + 0.0, min, max))
        }
        (Domain::Choices(choices), value) => {
            let index = choices.iter().position(|choice| *choice == value).unwrap_or(0);
            choices[cycled(index, step, choices.len())].clone()
        }
        (_, value) => value,
    }
}
