//! The changes that the menu makes to what is chosen.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::selection::{Loaded, Selection};
use crate::app::ui::cycled;
use crate::script::{Domain, Echo, HEIGHTS, LEVELS, OptionValue, PackOption, WIDTHS};
use crate::{Choice, Error, Result, Setup};

/// A change to what is played.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Pack(String),
    Mod(String),
    Option(String),
    Number(Number),
    Defaults,
}

/// What can be set for any pack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Level,
    Width,
    Height,
}

impl Number {
    pub fn label(self) -> &'static str {
        match self {
            Self::Level => "Start level",
            Self::Width => "Well width",
            Self::Height => "Well height",
        }
    }

    fn range(self) -> RangeInclusive<i64> {
        let wide = |sides: RangeInclusive<i32>| (*sides.start()).into()..=(*sides.end()).into();
        match self {
            Self::Level => LEVELS,
            Self::Width => wide(WIDTHS),
            Self::Height => wide(HEIGHTS),
        }
    }
}

impl Selection {
    fn size(&self) -> Option<(u32, u32)> {
        let own = |Loaded { rules, .. }: &Loaded| (rules.width as u32, rules.height as u32);
        self.choice.setup.size.or(self.loaded.as_ref().map(own))
    }

    pub fn number(&self, number: Number) -> Option<i64> {
        let own_level = self.loaded.as_ref().map(|loaded| loaded.rules.start_level);
        match number {
            Number::Level => self.choice.setup.level.or(own_level),
            Number::Width => self.size().map(|(width, _)| width.into()),
            Number::Height => self.size().map(|(_, height)| height.into()),
        }
    }

    pub fn value(&self, option: &PackOption) -> OptionValue {
        let set = self.choice.setup.options.get(&option.name);
        set.and_then(|text| option.domain.parse(text)).unwrap_or_else(|| option.value.clone())
    }

    fn option(&self, name: &str) -> Option<&PackOption> {
        self.loaded.iter().flat_map(|loaded| &loaded.options).find(|option| option.name == name)
    }

    /// The part of the set-up that belongs to each chosen script, if they load.
    pub(super) fn setups(&self) -> impl Iterator<Item = (&String, Setup)> {
        let Choice { pack, mods, setup } = &self.choice;
        let scripts = std::iter::once(pack).chain(mods).filter(|_| self.error.is_none());
        scripts.enumerate().map(|(place, script)| {
            let mut own =
                if place == 0 { Setup { seed: 0, ..setup.clone() } } else { Setup::default() };
            own.options.clone_from(&setup.options);
            own.options.retain(|name, _| self.option(name).is_some_and(|it| it.script == place));
            (script, own)
        })
    }

    /// A script that is added takes its part of `setups`. If the result does not load,
    /// [`error`](Self::error) says why.
    pub(super) fn change(&mut self, change: Change, step: i64, setups: &BTreeMap<String, Setup>) {
        let setup_of = |script: &String| setups.get(script).cloned().unwrap_or_default();
        match change {
            Change::Pack(pack) => {
                let (mods, mut setup) = (std::mem::take(&mut self.choice.mods), setup_of(&pack));
                setup.options.extend(mods.iter().flat_map(|name| setup_of(name).options));
                (self.choice, self.loaded) = (Choice { pack, mods, setup }, None);
            }
            Change::Mod(name) if self.choice.mods.contains(&name) => {
                self.choice.mods.retain(|chosen| *chosen != name);
            }
            Change::Mod(name) => {
                self.choice.setup.options.extend(setup_of(&name).options);
                self.choice.mods.push(name);
            }
            Change::Option(name) => {
                let Some(option) = self.option(&name) else { return };
                let value = stepped(&option.domain, self.value(option), step);
                self.choice.setup.options.insert(name, value.to_string());
            }
            Change::Number(number) => {
                let Some(value) = self.number(number) else { return };
                let (least, most) = number.range().into_inner();
                self.put(number, value.saturating_add(step).clamp(least, most));
            }
            Change::Defaults => self.choice = Choice::new(&self.choice.pack),
        }
        _ = self.reload(Echo::Quiet);
    }

    /// Sets an option or a number to what was typed.
    pub(super) fn set(&mut self, change: Change, text: &str) -> Result<()> {
        let parse = |label: &str, domain: &Domain| {
            let refusal = || Error::new(format!("{label} must be {domain}, not {text}"));
            domain.parse(text).ok_or_else(refusal)
        };
        match change {
            Change::Option(name) if let Some(option) = self.option(&name) => {
                let value = parse(&option.label, &option.domain)?;
                self.choice.setup.options.insert(name, value.to_string());
            }
            Change::Number(number) => {
                let (min, max) = number.range().into_inner();
                if let OptionValue::Whole(value) =
                    parse(number.label(), &Domain::Whole { min, max })?
                {
                    self.put(number, value);
                }
            }
            _ => {}
        }
        _ = self.reload(Echo::Quiet);
        Ok(())
    }

    fn put(&mut self, number: Number, value: i64) {
        let size = self.size();
        let setup = &mut self.choice.setup;
        match number {
            Number::Level => setup.level = Some(value),
            Number::Width => setup.size = size.map(|(_, height)| (value as u32, height)),
            Number::Height => setup.size = size.map(|(width, _)| (width, value as u32)),
        }
    }
}

fn stepped(domain: &Domain, value: OptionValue, step: i64) -> OptionValue {
    match (domain, value) {
        (_, OptionValue::Flag(on)) if *domain == Domain::Flag => OptionValue::Flag(!on),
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
            let place = choices.iter().position(|choice| *choice == value).unwrap_or(0);
            choices[cycled(place, step, choices.len())].clone()
        }
        (_, value) => value,
    }
}
