//! The page's events in, and the app's frames and requests out.

use wasm_bindgen::prelude::*;

use super::host::Host;
use super::jobs::link_to;
use super::scripts::Scripts;
use super::speaker::Speaker;
use super::status::Status;
use super::storage::BrowserStorage;
use super::{bot_worker, from_json, js_error, json};
use crate::app::{
    App, Button, Event, Launch, Platform, PointerPhase, RealTimeApp, Request, SocketEvent, Start,
};
use crate::game::Key;
use crate::link::Link;
use crate::script::Script;
use crate::versus::online::{Address, JoinOptions};
use crate::{Choice, Result};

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

/// The running game. A choice of scripts passes to and from the page as a link to it.
#[wasm_bindgen]
pub struct Shell {
    app: RealTimeApp,
    host: Host,
    speaker: Speaker,
    rgba: Vec<[u8; 4]>,
}

#[wasm_bindgen]
impl Shell {
    /// `by_touch` is whether the page shows its touch controls, and `identity` the tab's secret.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, scripts: Scripts, link: &str, by_touch: bool, identity: String) -> Self {
        let page = host.page_address();
        let opened = launch_from(link, &page);
        let mut launch = opened.unwrap_or_else(|error| Launch::new(Start::Error(error)));
        launch.platform = Platform::Browser { page, by_touch };
        launch.identity = identity;
        launch.bot.start_worker = Some(bot_worker::starter(&host));
        let app = App::new(scripts.0, Box::new(BrowserStorage(host.clone())), launch);
        Self { app: RealTimeApp::new(app), host, speaker: Speaker::default(), rgba: Vec::new() }
    }

    /// Catches up with the clock and draws. Returns the milliseconds until it is next due, if it is.
    pub fn update(&mut self) -> Option<f64> {
        self.app.advance();
        self.serve_requests();
        if let Some(frame) = self.app.draw() {
            self.host.present(&frame, &mut self.rgba);
        }
        let speaker = self.speaker.next_wake().map(|wake| wake.saturating_sub(self.app.now()));
        let sleep = self.app.sleep_time().into_iter().chain(speaker).min()?;
        Some(sleep.as_secs_f64() * 1000.0)
    }

    /// What the page shows of the game, as JSON.
    pub fn status(&self) -> String {
        json(&Status::of(self.app.get()))
    }

    pub fn choice(&self) -> Result<String, JsError> {
        link_to(self.app.get().choice()).map_err(js_error)
    }

    /// What was played last, which is not what is chosen if it did not load at the start.
    #[wasm_bindgen(js_name = lastChoice)]
    pub fn last_choice(&self) -> Result<String, JsError> {
        link_to(self.app.get().last_choice()).map_err(js_error)
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(event);
        self.serve_requests();
    }

    /// Sends an event that may fail. Returns the link that it asked for, if it asked for one.
    fn ask(&mut self, event: Event) -> Result<String, JsError> {
        self.app.handle(event);
        self.serve_requests().unwrap_or(Ok(String::new())).map_err(js_error)
    }

    /// Returns any request that is an answer for the page's own code.
    fn serve_requests(&mut self) -> Option<Result<String>> {
        let (now, mut answer) = (self.app.now(), None);
        for request in self.app.take_requests() {
            match request {
                Request::Sound(effect) => self.host.play_sound(effect.name(), effect.volume),
                Request::Notes(notes) => self.speaker.play(&self.host, notes),
                Request::Music(music) => self.speaker.set_music(&self.host, music, now),
                Request::Fullscreen(wanted) => self.host.set_fullscreen(wanted),
                Request::PickFile => self.host.pick_file(),
                Request::Socket(request) => self.host.serve_socket(request),
                Request::Copy(text) => self.host.copy(&text),
                Request::KeepScripts(files) => {
                    self.host.keep_scripts(&json(&Script::among(&files).unwrap_or_default()));
                }
                Request::Download { name, bytes } => self.host.download(&name, &bytes),
                Request::Link(link) => answer = Some(Ok(link)),
                Request::Failed(error) => answer = Some(Err(error)),
                Request::Quit | Request::OpenFolder(_) => {}
            }
        }
        self.speaker.feed(&self.host, now);
        answer
    }
}

fn launch_from(link: &str, page: &str) -> Result<Launch> {
    let Link { spec, replay, room, .. } = Link::read(link)?;
    let room = room.map(|room| Address::parse(&room, page).map(JoinOptions::guest)).transpose()?;
    let start = match (replay, spec) {
        (Some(replay), _) => Start::Replay(replay.into()),
        (None, Some(spec)) => Start::Game(spec.into()),
        (None, None) => Start::Remembered,
    };
    Ok(Launch { room, ..Launch::new(start) })
}

fn choice_in(link: &str) -> Result<Choice, JsError> {
    Ok(Link::read(link).map_err(js_error)?.spec.unwrap_or_default().choice)
}

/// Each of these sends one [`Event`].
#[wasm_bindgen]
impl Shell {
    #[wasm_bindgen(js_name = shareLink)]
    pub fn share_link(&mut self) -> Result<String, JsError> {
        self.ask(Event::ShareLink)
    }

    #[wasm_bindgen(js_name = exportReplay)]
    pub fn export_replay(&mut self) -> Result<(), JsError> {
        self.ask(Event::ExportReplay).map(drop)
    }

    /// `new_names` is a JSON object of the scripts that have been renamed.
    #[wasm_bindgen(js_name = scriptsChanged)]
    pub fn scripts_changed(&mut self, scripts: Scripts, new_names: &str) -> Result<(), JsError> {
        let new_names = from_json(new_names).map_err(js_error)?;
        self.ask(Event::ScriptsChanged { catalog: scripts.0, new_names }).map(drop)
    }

    pub fn choose(&mut self, choice: &str) -> Result<(), JsError> {
        self.ask(Event::Choose(choice_in(choice)?)).map(drop)
    }

    #[wasm_bindgen(js_name = tryScript)]
    pub fn try_script(
        &mut self,
        choice: &str,
        name: String,
        by_bot: Option<bool>,
    ) -> Result<(), JsError> {
        self.ask(Event::TryScript { choice: choice_in(choice)?, name, by_bot }).map(drop)
    }

    #[wasm_bindgen(js_name = backupRestored)]
    pub fn backup_restored(&mut self) {
        self.handle(Event::BackupRestored);
    }

    #[wasm_bindgen(js_name = filesChanged)]
    pub fn files_changed(&mut self) {
        self.handle(Event::FilesChanged);
    }

    #[wasm_bindgen(js_name = fullscreenChanged)]
    pub fn fullscreen_changed(&mut self, is_on: bool, by_escape: bool) {
        self.handle(Event::FullscreenChanged { is_on, by_escape });
    }

    #[wasm_bindgen(js_name = fontsLoaded)]
    pub fn fonts_loaded(&mut self) {
        self.handle(Event::FontsLoaded);
    }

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

    pub fn pointer(&mut self, phase: &str, x: i32, y: i32) {
        let phase = match phase {
            "press" => PointerPhase::Press,
            "touch" => PointerPhase::Touch,
            "move" => PointerPhase::Move,
            "release" => PointerPhase::Release,
            _ => PointerPhase::Cancel,
        };
        self.handle(Event::Pointer { phase, x, y });
    }

    pub fn wheel(&mut self, notches: f32) {
        self.handle(Event::Wheel(notches));
    }

    pub fn touch(&mut self, key_name: &str, down: bool) {
        let of_pack = self.app.get().game().into_iter().flat_map(|game| game.rules().all_keys());
        let found = Key::STANDARD.into_iter().chain(of_pack).find(|&(_, name)| name == key_name);
        if let Some((key, _)) = found {
            self.handle(Event::Touch { key, down });
        }
    }

    pub fn undo(&mut self) {
        self.handle(Event::Undo);
    }

    pub fn hint(&mut self) {
        self.handle(Event::Hint);
    }

    #[wasm_bindgen(js_name = fieldText)]
    pub fn field_text(&mut self, text: String) {
        self.handle(Event::FieldText(text));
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

    #[wasm_bindgen(js_name = outOfSight)]
    pub fn out_of_sight(&mut self, is_so: bool) {
        self.handle(Event::OutOfSight(is_so));
    }
}
