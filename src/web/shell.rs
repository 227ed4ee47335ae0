//! The page's events in, and the app's frames and requests out.

use std::time::Duration;

use js_sys::{Date, Math};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::host::Host;
use super::link::{self, Link};
use super::scripts::Scripts;
use super::speaker::Speaker;
use super::status::{Complaint, Status};
use super::storage::BrowserStorage;
use super::{EDITOR_MOD, json};
use crate::app::{App, Button, Event, Launch, Request, SocketEvent, Start};
use crate::game::Key;
use crate::replay;
use crate::script::{Catalog, Role};

/// In the order of the Gamepad API's standard layout.
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftShoulder,
    Button::RightShoulder,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::Select,
    Button::Start,
    Button::LeftStick,
    Button::RightStick,
    Button::Up,
    Button::Down,
    Button::Left,
    Button::Right,
];

/// The running game.
#[wasm_bindgen]
pub struct Shell {
    app: App,
    host: Host,
    speaker: Speaker,
    /// The scripts that every visitor has.
    site: Catalog,
    /// The seed in the link that the page was opened with.
    given_seed: Option<u64>,
    opened: Instant,
    rgba: Vec<[u8; 4]>,
}

#[wasm_bindgen]
impl Shell {
    /// `script` is the editor's text, and `link` a JSON list of pairs of a name and a value.
    /// `by_touch` is whether the page shows its touch controls.
    #[wasm_bindgen(constructor)]
    pub fn new(
        host: Host,
        scripts: Scripts,
        script: &str,
        link: &str,
        by_touch: Option<bool>,
    ) -> Result<Self, JsError> {
        let mut site = scripts.0;
        site.add_file(&format!("{}/{EDITOR_MOD}.lua", Role::Mod.folder()), script);
        let (parameters, page) = (serde_json::from_str::<Vec<_>>(link)?, host.page_address());
        let (start, room) = match link::room(&parameters, &page) {
            Ok(room) => (link::start(&parameters), room),
            Err(error) => (Start::Error(error), None),
        };
        let given_seed = if let Start::Choice { seed, .. } = start { seed } else { None };
        let launch = Launch {
            start,
            entropy: Math::random().to_bits(),
            unix_time: (Date::now() / 1000.0) as u64,
            can_quit: false,
            counts_down: true,
            by_touch: by_touch.unwrap_or_default(),
            room,
            page: Some(page),
            ..Launch::default()
        };
        let app = App::new(site.clone(), Box::new(BrowserStorage(host.clone())), launch);
        let speaker = Speaker::default();
        Ok(Self { app, host, speaker, site, given_seed, opened: Instant::now(), rgba: Vec::new() })
    }

    /// Catches up with the clock and draws. It gives the milliseconds until it is next due, if it is.
    pub fn update(&mut self) -> Option<f64> {
        self.app.advance(self.now());
        self.serve_requests();
        if let Some(frame) = self.app.draw() {
            self.host.present(&frame, &mut self.rgba);
        }
        let wake = [self.app.next_wake(), self.speaker.next_wake()].into_iter().flatten().min()?;
        Some(wake.saturating_sub(self.now()).as_secs_f64() * 1000.0)
    }

    /// Leaves any match, as the page goes.
    #[wasm_bindgen(js_name = hangUp)]
    pub fn hang_up(&mut self) {
        self.app.hang_up();
        self.serve_requests();
    }

    /// What the page shows of the game, as JSON.
    pub fn status(&self) -> String {
        json(&Status::of(&self.app))
    }

    /// The parameters of a link to this game, as JSON.
    pub fn link(&self) -> String {
        let choice = self.app.choice();
        let seed = self.app.game().map(|_| choice.setup.seed).or(self.given_seed);
        json(&Link::to(choice, seed, &self.site))
    }

    /// Restarts with this as the editor's mod, or gives the error as JSON.
    pub fn edit(&mut self, source: &str) -> Option<String> {
        let error = self.app.edit_mod(self.now(), EDITOR_MOD, source).err()?;
        Some(json(&Complaint::of(&error)))
    }

    /// Downloads the game in play or else the last one, or says why it cannot.
    #[wasm_bindgen(js_name = downloadReplay)]
    pub fn download_replay(&self) -> Option<String> {
        let Some(replay) = self.app.replay() else {
            return Some("There is no replay yet. Play a game first.".to_owned());
        };
        let scripts = replay.bundle.script_names().join("-");
        let name = format!("{scripts}-{}.{}", replay.result.score, replay::EXTENSION);
        match replay.encode() {
            Ok(bytes) => {
                self.host.download(&name, &bytes);
                None
            }
            Err(error) => Some(error.to_string()),
        }
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(self.now(), event);
        self.serve_requests();
    }

    fn serve_requests(&mut self) {
        let now = self.now();
        for request in self.app.take_requests() {
            match request {
                Request::Sound(effect) => self.host.play_sound(effect.name(), effect.volume()),
                Request::Notes(notes) => self.speaker.play(&self.host, notes),
                Request::Music(music) => self.speaker.set_music(&self.host, music, now),
                Request::Fullscreen(wanted) => self.host.set_fullscreen(wanted),
                Request::PickFile => self.host.pick_file(),
                Request::Socket(request) => self.host.work_socket(request),
                Request::Copy(text) => self.host.copy(&text),
                Request::Quit | Request::OpenFolder(_) => {}
            }
        }
        self.speaker.feed(&self.host, now);
    }
}

/// Each of these is one [`Event`].
#[wasm_bindgen]
impl Shell {
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, code: String, label: Option<String>) {
        self.handle(Event::KeyDown { code, label });
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: String) {
        self.handle(Event::KeyUp { code });
    }

    pub fn text(&mut self, text: String) {
        self.handle(Event::Text(text));
    }

    #[wasm_bindgen(js_name = pointerMoved)]
    pub fn pointer_moved(&mut self, x: i32, y: i32) {
        self.handle(Event::PointerMoved { x, y });
    }

    pub fn click(&mut self, x: i32, y: i32) {
        self.handle(Event::Click { x, y });
    }

    pub fn drag(&mut self, from_x: i32, from_y: i32, x: i32) {
        self.handle(Event::Dragged { from: (from_x, from_y), x });
    }

    pub fn wheel(&mut self, notches: f32) {
        self.handle(Event::Wheel(notches));
    }

    pub fn touch(&mut self, key_name: &str, down: bool) {
        let of_pack = self.app.game().into_iter().flat_map(|game| game.rules().all_keys());
        let found = Key::STANDARD.into_iter().chain(of_pack).find(|&(_, name)| name == key_name);
        if let Some((key, _)) = found {
            self.handle(Event::Touch { key, down });
        }
    }

    /// `pad` counts the gamepads that are there, from 0.
    pub fn button(&mut self, index: usize, down: bool, pad: Option<usize>) {
        if let Some(&button) = BUTTONS.get(index) {
            self.handle(Event::Button { button, down }.of_pad(pad));
        }
    }

    pub fn stick(&mut self, x: f32, y: f32, pad: Option<usize>) {
        self.handle(Event::Stick { x, y }.of_pad(pad));
    }

    #[wasm_bindgen(js_name = socketReceived)]
    pub fn socket_received(&mut self, bytes: Vec<u8>) {
        self.handle(Event::Socket(SocketEvent::Received(bytes)));
    }

    #[wasm_bindgen(js_name = socketClosed)]
    pub fn socket_closed(&mut self, cause: String) {
        self.handle(Event::Socket(SocketEvent::Closed(cause)));
    }

    #[wasm_bindgen(js_name = gamepadLost)]
    pub fn gamepad_lost(&mut self) {
        self.handle(Event::GamepadLost);
    }

    pub fn focus(&mut self, focused: bool) {
        self.handle(if focused { Event::FocusGained } else { Event::FocusLost });
    }

    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.handle(Event::Resized { width, height, scale });
    }

    pub fn open(&mut self, name: String, bytes: Vec<u8>) {
        self.handle(Event::DroppedFile { name, bytes });
    }

    pub fn close(&mut self) {
        self.handle(Event::Close);
    }
}
