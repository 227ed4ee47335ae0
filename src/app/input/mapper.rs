//! Tracks which keys, buttons and fingers are down, and maps each event to page events.

use std::collections::BTreeMap;
use std::time::Duration;

use super::bindings::{Bindings, Control, Device};
use super::pad::{self, Pad};
use super::pointer::Pointer;
use super::{InputMode, InputTarget, Nav, PageEvent, keyboard};
use crate::app::event::{Button, Event, PointerPhase};
use crate::draw::Scale;
use crate::store::PlayerSlot;
use crate::{Input, Key};

/// For this long after a game's results or a question show, its keys do nothing, since the player
/// may not have stopped yet. A key that would choose something also starts this time again.
pub(crate) const GRACE: Duration = Duration::from_millis(400);
/// How far one notch of a wheel scrolls, in units.
const NOTCH: i32 = 44;

#[derive(Default)]
pub(crate) struct InputMapper {
    /// The keyboard's keys that are down, each with the generation of the page that it went to.
    keys_down: BTreeMap<String, u64>,
    /// The game's keys that are down, on whatever page they were pressed.
    held: Vec<HeldKey>,
    pad: Pad,
    pointer: Pointer,
    /// The generation of the page that the pad's repeat belongs to.
    pad_generation: u64,
    /// The generation of the latest game page that was told of the keys already down.
    told_generation: u64,
    /// How often the latest step through a menu has repeated.
    repeats: u32,
    /// When a key last went down that was meant for a game that had ended.
    last_late_key: Duration,
}

struct HeldKey {
    source: InputSource,
    key: (PlayerSlot, Key),
    since: Duration,
}

/// What is physically holding one of the game's keys.
#[derive(Clone, PartialEq, Eq)]
enum InputSource {
    Key(String),
    Button(PlayerSlot, Button),
    Stick(PlayerSlot),
    Touch(Key),
}

/// The mapping of one event.
struct Mapping<'a> {
    mapper: &'a mut InputMapper,
    target: InputTarget,
    bindings: &'a dyn Fn() -> Bindings,
    now: Duration,
    /// Whose gamepad the event is from, if it is from one.
    pad: PlayerSlot,
    events: Vec<PageEvent>,
}

impl InputMapper {
    /// `bindings` is called only when something goes down.
    pub fn map(
        &mut self,
        event: Event,
        target: InputTarget,
        bindings: &dyn Fn() -> Bindings,
        scale: Scale,
        now: Duration,
    ) -> Vec<PageEvent> {
        self.stop_stale_repeat(target);
        let (pad, event) = match event {
            Event::SecondPad(event) => (PlayerSlot::Second, *event),
            event => (PlayerSlot::First, event),
        };
        let mut mapping = Mapping { mapper: self, target, bindings, now, pad, events: Vec::new() };
        mapping.map(event, scale);
        mapping.events
    }

    /// The device in use after an event, where `None` is a touch screen. Call this before `map`.
    pub fn device_after(&self, event: &Event, before: Option<Device>) -> Option<Device> {
        match *event {
            // A touch screen's own pause button comes as this key.
            Event::KeyDown { ref code, .. } if code == "Escape" && before.is_none() => None,
            Event::KeyDown { .. } => Some(Device::Keyboard),
            Event::Touch { .. } => None,
            Event::Button { down: true, .. } => Some(Device::Gamepad),
            Event::Stick { x, y }
                if self.pad.stick_direction(PlayerSlot::First, x, y).is_some() =>
            {
                Some(Device::Gamepad)
            }
            Event::SecondPad(ref event) => self.device_after(event, before),
            _ => before,
        }
    }

    /// Takes everything to be up, since the events for that may never come.
    pub fn release_all(&mut self) {
        self.keys_down.clear();
        self.held.clear();
        self.pad.stop_repeat();
    }

    pub fn release_gamepads(&mut self) {
        self.held
            .retain(|it| !matches!(it.source, InputSource::Button(..) | InputSource::Stick(_)));
        self.pad = Pad::default();
    }

    /// Tells a game that has just come to the top which of its keys are already down.
    pub fn take_held_keys(&mut self, target: InputTarget) -> Vec<PageEvent> {
        if target.mode != InputMode::Game || self.told_generation == target.generation {
            return Vec::new();
        }
        self.told_generation = target.generation;
        self.held
            .iter()
            .map(|held| PageEvent::KeyHeld(held.key.0, held.key.1, held.since))
            .collect()
    }

    /// The step through a menu that a held button repeats, if one is due.
    pub fn take_repeat(&mut self, target: InputTarget, now: Duration) -> Option<PageEvent> {
        self.stop_stale_repeat(target);
        if matches!(target.mode, InputMode::Game | InputMode::Capture) {
            self.pad.stop_repeat();
        }
        self.pad.take_repeat(now).map(|nav| self.repeat(nav))
    }

    fn repeat(&mut self, nav: Nav) -> PageEvent {
        self.repeats = self.repeats.saturating_add(1);
        PageEvent::Nav { nav, repeats: self.repeats }
    }

    pub fn next_repeat(&self) -> Option<Duration> {
        self.pad.next_repeat()
    }

    /// A button that was held for one menu does not repeat in the next.
    fn stop_stale_repeat(&mut self, target: InputTarget) {
        if std::mem::replace(&mut self.pad_generation, target.generation) != target.generation {
            self.pad.stop_repeat();
        }
    }
}

impl Mapping<'_> {
    fn is_in(&self, mode: InputMode) -> bool {
        self.target.mode == mode
    }

    fn emit(&mut self, event: PageEvent) {
        self.events.push(event);
    }

    fn navigate(&mut self, nav: Nav) {
        self.mapper.repeats = 0;
        self.mapper.pointer.forget_click();
        self.emit(PageEvent::Nav { nav, repeats: 0 });
    }

    fn map(&mut self, event: Event, scale: Scale) {
        let (is_capturing, generation) = (self.is_in(InputMode::Capture), self.target.generation);
        match event {
            Event::KeyDown { code, .. } => match self.mapper.keys_down.get(&code) {
                None => self.key_down(code),
                Some(&pressed) if pressed == generation || code == "F4" => self.key_repeat(&code),
                Some(_) => {}
            },
            Event::KeyUp { code } => {
                self.mapper.keys_down.remove(&code);
                self.release(&InputSource::Key(code));
            }
            Event::Text(text) if !is_capturing && !self.is_in(InputMode::Game) => {
                self.emit(PageEvent::Text(text));
            }
            Event::Pointer { phase, x, y } => {
                let is_over_a_game =
                    matches!(self.target.mode, InputMode::Game | InputMode::Question(_));
                let is_stray = matches!(phase, PointerPhase::Press | PointerPhase::Touch)
                    && self.mapper.pointer.is_second_click((x, y), generation, self.now);
                if is_over_a_game && !is_stray {
                    self.emit(PageEvent::Pointer { phase, x, y });
                }
                match self.mapper.pointer.map((phase, (x, y)), generation, scale, self.now) {
                    Some(PageEvent::Click(..)) if is_capturing => {
                        self.emit(PageEvent::Captured(None))
                    }
                    Some(PageEvent::Hover(..)) if is_capturing => {}
                    event => self.events.extend(event),
                }
            }
            Event::Undo => self.emit(PageEvent::Control(Control::Undo)),
            Event::Hint => self.emit(PageEvent::Control(Control::Hint)),
            Event::FieldText(text) => self.emit(PageEvent::FieldText(text)),
            Event::Wheel(notches) => {
                self.emit(PageEvent::Scroll((notches * scale.px(NOTCH) as f32) as i32))
            }
            Event::Button { button, down: true } => {
                self.button_down(InputSource::Button(self.pad, button), button);
            }
            Event::Button { button, down: false } => {
                self.release(&InputSource::Button(self.pad, button))
            }
            Event::Stick { x, y } => self.stick(x, y),
            Event::Touch { key, down: true } => self.touch(key),
            Event::Touch { key, down: false } => self.release(&InputSource::Touch(key)),
            _ => {}
        }
    }

    /// A key that is about to type does not also steer the menu.
    fn nav_of(&self, code: &str) -> Option<Nav> {
        keyboard::nav(code).filter(|_| match self.target.mode {
            InputMode::Text => !keyboard::is_keypad_digit(code) && !keyboard::is_punctuation(code),
            InputMode::Number => !keyboard::is_keypad_digit(code),
            _ => true,
        })
    }

    fn key_down(&mut self, code: String) {
        self.mapper.keys_down.insert(code.clone(), self.target.generation);
        let nav = self.nav_of(&code);
        match (code.as_str(), self.target.mode) {
            ("F3", _) => self.emit(PageEvent::ToggleDebugOverlay),
            ("F4", InputMode::Game) => {}
            ("F4", _) => self.emit(PageEvent::StepTick),
            ("F11", _) => self.emit(PageEvent::ToggleFullscreen),
            ("F12", _) => self.emit(PageEvent::Screenshot),
            ("Escape", InputMode::Capture) => self.emit(PageEvent::Captured(None)),
            ("Escape", _) => self.navigate(Nav::Back),
            (_, InputMode::Capture) => {
                self.emit(PageEvent::Captured(Some((Device::Keyboard, code))))
            }
            ("Backspace", InputMode::Text) => self.emit(PageEvent::Erase),
            (_, InputMode::Text) => self.press(InputSource::Key(code), None, nav),
            _ => {
                let control = (self.bindings)().control(Device::Keyboard, &code);
                self.press(InputSource::Key(code), control, nav);
            }
        }
    }

    /// Handles the system's repeat of a key that is held.
    fn key_repeat(&mut self, code: &str) {
        match (code, self.target.mode, self.nav_of(code)) {
            (_, InputMode::Game | InputMode::Capture, _) => {}
            ("F4", ..) => self.emit(PageEvent::StepTick),
            ("Backspace", InputMode::Text, _) => self.emit(PageEvent::Erase),
            (.., Some(nav)) if nav.repeats() && !self.has_play_just_stopped() => {
                self.events.push(self.mapper.repeat(nav));
            }
            _ => {}
        }
    }

    fn button_down(&mut self, source: InputSource, button: Button) {
        // For one player, every pad is the first.
        let bindings = (self.bindings)();
        let pad = if bindings.for_two { self.pad } else { PlayerSlot::First };
        let (name, nav) = (pad::name(pad, button), pad::nav(button));
        if self.is_in(InputMode::Capture) {
            return self.emit(PageEvent::Captured(Some((Device::Gamepad, name))));
        }
        if button == Button::Start && self.target.has_main_action {
            return self.emit(PageEvent::MainAction);
        }
        if let Some(nav) = nav
            && !self.is_in(InputMode::Game)
            && !self.has_play_just_stopped()
        {
            self.mapper.pad.start_repeat(nav, self.now);
        }
        let control = bindings.control(Device::Gamepad, &name);
        let shared = || bindings.control(Device::Gamepad, &pad::name(PlayerSlot::First, button));
        self.press(source, control.or_else(|| shared().filter(|it| it.key().is_none())), nav);
    }

    fn stick(&mut self, x: f32, y: f32) {
        let direction = self.mapper.pad.stick_direction(self.pad, x, y);
        let before = std::mem::replace(&mut self.mapper.pad.sticks[self.pad as usize], direction);
        if before != direction {
            self.release(&InputSource::Stick(self.pad));
            if let Some(button) = direction {
                self.button_down(InputSource::Stick(self.pad), button);
            }
        }
    }

    fn touch(&mut self, key: Key) {
        let nav = match key {
            Key::Left => Nav::Left,
            Key::Right => Nav::Right,
            Key::Down => Nav::Down,
            Key::Cw | Key::Ccw | Key::Flip => Nav::Up,
            Key::Drop => Nav::Confirm,
            _ => Nav::Back,
        };
        if self.is_in(InputMode::Capture) {
            self.emit(PageEvent::Captured(None));
        }
        self.press(InputSource::Touch(key), Some(Control::Game(key)), Some(nav));
    }

    /// Something goes down that may be bound to a control, and may also steer a menu.
    fn press(&mut self, source: InputSource, control: Option<Control>, nav: Option<Nav>) {
        self.mapper.pointer.forget_click();
        let key = control.and_then(Control::key);
        let is_late = key.is_some() && self.is_for_ended_game(&source, nav);
        let nav = nav.filter(|_| !self.is_in(InputMode::Game) && !is_late);
        // A press that leaves a menu is spent on that, and is no key of the game that follows.
        if let Some(key) = key.filter(|_| nav.is_none_or(Nav::repeats)) {
            self.hold(source, key);
        }
        match (nav, control) {
            (Some(nav), _) => self.navigate(nav),
            (None, Some(control)) if key.is_none() => self.emit(PageEvent::Control(control)),
            _ => {}
        }
    }

    /// Whether one of the game's keys was meant for a game that has ended, and not for its results.
    fn is_for_ended_game(&mut self, source: &InputSource, nav: Option<Nav>) -> bool {
        if self.has_play_just_stopped() {
            if nav == Some(Nav::Confirm) {
                self.mapper.last_late_key = self.now;
            }
            return true;
        }
        // Space and the touch controls never work the results: Enter and the screen itself do.
        let has_another_way = match source {
            InputSource::Key(code) => code == "Space",
            other => matches!(other, InputSource::Touch(_)),
        };
        has_another_way && matches!(self.target.mode, InputMode::AfterGame(_))
    }

    fn has_play_just_stopped(&self) -> bool {
        let (InputMode::AfterGame(ended) | InputMode::Question(ended)) = self.target.mode else {
            return false;
        };
        !ended.is_zero() && self.now < ended.max(self.mapper.last_late_key) + GRACE
    }

    fn is_held(&self, key: (PlayerSlot, Key)) -> bool {
        self.mapper.held.iter().any(|held| held.key == key)
    }

    fn emit_to_game(&mut self, input: fn(Key) -> Input, (player, key): (PlayerSlot, Key)) {
        if self.is_in(InputMode::Game) {
            self.emit(PageEvent::GameInput(player, input(key)));
        }
    }

    fn hold(&mut self, source: InputSource, key: (PlayerSlot, Key)) {
        if self.mapper.held.iter().any(|held| held.source == source) {
            return;
        }
        // A second source for the same key presses it again.
        if self.is_held(key) {
            self.emit_to_game(Input::Release, key);
        }
        self.mapper.held.push(HeldKey { source, key, since: self.now });
        self.emit_to_game(Input::Press, key);
    }

    fn release(&mut self, source: &InputSource) {
        self.mapper.pad.stop_repeat();
        let held = &mut self.mapper.held;
        let Some(index) = held.iter().position(|held| held.source == *source) else { return };
        let key = held.remove(index).key;
        if !self.is_held(key) {
            self.emit_to_game(Input::Release, key);
        }
    }
}
