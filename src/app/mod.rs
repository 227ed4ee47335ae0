//! The screens, as a state machine: events and time in, a framebuffer and requests out.
//!
//! The app has no window and no clock, so a test can be its shell:
//!
//! ```
//! use std::time::Duration;
//!
//! use luamino::Catalog;
//! use luamino::internal::app::{App, Event, Launch, MemoryStorage, Screen, Start};
//!
//! let (storage, launch) = (MemoryStorage::default(), Launch::new(Start::Remembered));
//! let mut app = App::new(Catalog::default(), Box::new(storage), launch);
//! app.handle(Duration::ZERO, Event::KeyDown { code: "Enter".into(), label: None });
//! assert_eq!(app.screen(), Screen::Rules);
//! assert!(app.draw().is_some());
//! assert!(app.draw().is_none());
//! ```

#![allow(missing_docs, reason = "this is no public API, so plain names go without")]

mod context;
mod demo;
mod event;
mod input;
mod launch;
mod page;
mod pages;
mod play;
mod realtime;
mod router;
mod selection;
mod stack;
mod ui;

use std::time::Duration;

use self::context::Context;
pub use self::event::{
    Button, Event, PointerPhase, Request, SoundEffect, TextField, TouchControls,
};
#[cfg(target_family = "wasm")]
pub(crate) use self::input::has_use;
use self::input::{Control, InputMapper, InputMode, PageEvent};
pub use self::launch::{Launch, Platform, Start};
#[cfg(feature = "cli")]
pub(crate) use self::launch::{entropy, unix_time};
pub(crate) use self::play::mod_names;
use self::play::{Music, gestures};
pub use self::realtime::RealTimeApp;
use self::router::Router;
pub use self::stack::Screen;
#[cfg(feature = "cli")]
pub(crate) use self::ui::result_figure;
pub use crate::draw::Rect;
use crate::draw::{Canvas, Scale};
pub use crate::script::GameSpec;
pub use crate::sound::TunePlayer;
use crate::store::Setting;
pub use crate::store::{FolderStorage, MemoryStorage, Rewrite, Storage};
pub use crate::versus::online::{SocketEvent, SocketRequest};
use crate::{Catalog, Choice, Error, Game, Replay, Result};

/// The time between two frames of an animation.
const FRAME: Duration = Duration::from_micros(16_667);
/// However fast a game ticks, no display needs it drawn more often than this.
const MIN_SLEEP: Duration = Duration::from_millis(4);
const MIN_SLEEP_OUT_OF_SIGHT: Duration = Duration::from_millis(100);
/// The time between two checks of whether a script's file has changed.
const POLL: Duration = Duration::from_millis(200);

/// The whole game, less its window.
///
/// Every `now` is the time since the app was made, on a clock that never goes back.
pub struct App {
    router: Router,
    context: Context,
    input: InputMapper,
    music: Music,
    /// The canvas keeps its last size while the frame is 0×0.
    canvas: Canvas,
    scale: Scale,
}

/// A picture of the app.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub width: u32,
    pub height: u32,
    /// `0x00RRGGBB`, row by row from the top.
    pub pixels: &'a [u32],
    /// The parts that differ from the frame before. Each lies inside the frame, and is not empty.
    pub changed: &'a [Rect],
}

impl App {
    /// The size to open a window at, in logical pixels. The frame has it until it is resized.
    pub const SIZE: (u32, u32) = (880, 720);

    /// This cannot fail: whatever goes wrong is shown in the app.
    pub fn new(catalog: Catalog, storage: Box<dyn Storage>, launch: Launch) -> Self {
        let canvas = Canvas::new(Self::SIZE.0, Self::SIZE.1);
        let mut context = Context::new(catalog, storage, &launch);
        let router = Router::new(launch, &mut context);
        for for_two in [false, true] {
            let bindings = router.stack().bindings_for(&context.store.settings, for_two);
            for mistake in input::binding_mistakes(&context.store.settings, &bindings) {
                context.warn(mistake);
            }
        }
        let (scale, (input, music)) = (Scale::fitting(canvas.area(), 1.0), Default::default());
        let mut app = Self { router, context, input, music, canvas, scale };
        app.resize(Self::SIZE.0, Self::SIZE.1, 1.0);
        app
    }

    /// Lets time pass until `now`, and then acts on the event.
    pub fn handle(&mut self, now: Duration, event: Event) {
        // The game must pause before it plays the ticks of the stall.
        if event == Event::Stalled && self.router.stack().is_in_play() {
            self.router.send(PageEvent::Interrupted, &mut self.context);
        }
        self.advance(now);
        let Self { router, context, .. } = self;
        match event {
            Event::Stalled => {}
            Event::FocusGained => {
                context.shell_mut().has_focus = true;
                context.reload_files();
                router.send(PageEvent::ScriptsChanged, context);
            }
            Event::FocusLost => {
                context.shell_mut().has_focus = false;
                self.interrupt();
            }
            Event::OutOfSight(is_so) => {
                context.shell_mut().is_out_of_sight = is_so;
                router.advance(context);
            }
            Event::GamepadLost => {
                self.input.release_gamepads();
                router.send(PageEvent::Interrupted, context);
            }
            Event::Resized { width, height, scale } => self.resize(width, height, scale),
            Event::FullscreenChanged { is_on, by_escape } => {
                context.store.settings.fullscreen = is_on;
                context.save();
                if by_escape {
                    self.interrupt();
                }
            }
            Event::FontsLoaded => self.canvas = self.blank_canvas(),
            Event::DroppedPath(path) => router.open_path(&path, context),
            Event::DroppedFile { name, bytes } => router.open_file(&name, &bytes, context),
            Event::FilesChanged => context.reload_files(),
            Event::BackupRestored => context.reload_restored_files(),
            Event::ScriptsChanged { catalog, new_names } => {
                router.replace_scripts(catalog, &new_names, context);
            }
            Event::Choose(choice) => router.choose_and_remember(choice, context),
            Event::TryScript { choice, name, by_bot } => {
                if let Err(error) = router.try_script(choice, name, by_bot, context) {
                    context.request(Request::Failed(error));
                }
            }
            Event::ShareLink => {
                let link = router.link(context).write();
                context.request(link.map_or_else(Request::Failed, Request::Link));
            }
            Event::ExportReplay => {
                let download = self.export_replay().unwrap_or_else(Request::Failed);
                self.context.request(download);
            }
            Event::Socket(event) => router.handle_socket(event, context),
            Event::Copied => context.notify("Link copied"),
            Event::CopyFailed(link) => {
                context.warn(format!("Cannot copy the link, which is {link}"))
            }
            Event::Close => self.save_all(),
            Event::Disconnect => router.leave_versus(context),
            event => self.handle_input(event),
        }
        self.send_held_keys();
    }

    /// Lets time pass until `now`.
    pub fn advance(&mut self, now: Duration) {
        let before = self.context.now();
        let now = now.max(before);
        self.context.set_time(now);
        if !self.router.stack().is_in_play() {
            self.context.advance_history();
        }
        self.router.advance(&mut self.context);
        if let Some(repeat) = self.input.take_repeat(self.router.stack().input_target(), now) {
            self.dispatch(repeat);
        }
        if next_poll(before) <= now && self.router.stack().selection().watch.has_changed() {
            self.router.reload(&mut self.context);
        }
        self.send_held_keys();
    }

    /// When to call [`advance`](Self::advance) and [`draw`](Self::draw) next, unless an event comes
    /// first. `None` while nothing moves.
    pub fn next_wake(&self) -> Option<Duration> {
        let (stack, now) = (self.router.stack(), self.context.now());
        let of_room = self.router.room().and_then(|room| room.next_need(now));
        if self.context.shell().is_out_of_sight {
            return of_room.map(|time| time.max(now + MIN_SLEEP_OUT_OF_SIGHT));
        }
        let wakes = [
            of_room,
            stack.next_wake(&self.context),
            stack.table().and_then(|table| table.next_effect()).map(|time| time.max(now + FRAME)),
            (!stack.selection().watch.is_empty()).then(|| next_poll(now)),
            self.context.next_history_step().filter(|_| !stack.is_in_play()),
            self.context.notices().next_change(),
            self.input.next_repeat(),
        ];
        wakes.into_iter().flatten().min().map(|time| time.max(now + MIN_SLEEP))
    }

    /// Brings the frame up to date, and returns it if any of it changed.
    pub fn draw(&mut self) -> Option<Frame<'_>> {
        if self.context.shell().is_hidden || self.context.shell().is_out_of_sight {
            return None;
        }
        self.router.compose(&mut self.canvas, self.scale, &self.context);
        self.context.shell_mut().has_drawn = true;
        let changed = !self.canvas.paint().is_empty();
        changed.then(|| self.frame())
    }

    /// Returns what the app has asked of the shell since this was last called.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let running = self.router.stack().running_table().filter(|(it, _)| !it.main().is_over());
        let running = running.map(|(table, speed)| (table.main().state(), speed));
        let music = self.music.sync(running, &self.context.store.settings, self.context.now());
        self.context.take_requests().into_iter().chain(music).collect()
    }

    /// Saves everything. The error names what could not be saved, and so is lost with the app.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.save_all();
        self.context.store.finish()
    }

    fn save_all(&mut self) {
        self.interrupt();
        self.router.save_all(&mut self.context);
        self.context.save();
    }

    /// Pauses, with every key and button taken to be up.
    fn interrupt(&mut self) {
        self.input.release_all();
        self.router.send(PageEvent::Interrupted, &mut self.context);
    }

    fn send_held_keys(&mut self) {
        for event in self.input.take_held_keys(self.router.stack().input_target()) {
            self.router.send(event, &mut self.context);
        }
    }

    fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.context.shell_mut().is_hidden = width == 0 || height == 0;
        if self.context.shell().is_hidden {
            return self.interrupt();
        }
        self.canvas.resize(width, height);
        self.scale = Scale::fitting(self.canvas.area(), scale);
        self.canvas.min_text_size = self.scale.min_text_size(scale);
    }

    fn blank_canvas(&self) -> Canvas {
        let area = self.canvas.area();
        let mut canvas = Canvas::new(area.width as u32, area.height as u32);
        canvas.min_text_size = self.canvas.min_text_size;
        canvas
    }

    fn handle_input(&mut self, event: Event) {
        let Self { router, context, input, scale, .. } = self;
        if let Event::KeyDown { code, label: Some(label) } = &event {
            input::learn_label(&mut context.store.settings, code, label);
        }
        context.shell_mut().device = input.device_after(&event, context.shell().device);
        let bindings = || router.stack().bindings(&context.store.settings);
        let mut target = router.stack().input_target();
        if is_letter(&event) && router.takes_letters(context) {
            target.mode = InputMode::Text;
        }
        for event in input.map(event, target, &bindings, *scale, context.now()) {
            self.dispatch(event);
        }
    }

    /// Acts on a key that works on every page, or else passes the event to the top page.
    fn dispatch(&mut self, event: PageEvent) {
        let Self { router, context, .. } = self;
        match event {
            PageEvent::Control(Control::Mute) => {
                context.step_setting(Setting::Muted, 1);
                context.notify(if context.store.settings.muted { "Sound off" } else { "Sound on" });
            }
            PageEvent::ToggleDebugOverlay => context.shell_mut().shows_debug_overlay ^= true,
            PageEvent::ToggleFullscreen => context.step_setting(Setting::Fullscreen, 1),
            PageEvent::Screenshot => self.save_screenshot(),
            event => {
                // The widgets may have moved since the last frame.
                if event.needs_layout() {
                    router.compose(&mut self.canvas, self.scale, context);
                }
                router.send(event, context);
            }
        }
    }

    /// In a browser the page takes the screenshot, from its own canvas.
    fn save_screenshot(&mut self) {
        #[cfg(not(target_family = "wasm"))]
        {
            // Drawing on the app's canvas would lose track of what the shell has yet to be shown.
            let (mut canvas, context) = (self.blank_canvas(), &mut self.context);
            self.router.compose(&mut canvas, self.scale, context);
            let (png, time) = (canvas.finish().png(), context.unix_time());
            let saved = png.and_then(|png| context.store.save_screenshot(&png, time));
            if let Some(place) = context.check(saved) {
                context.notify(format!("Saved {place}"));
            }
        }
    }

    fn export_replay(&self) -> Result<Request> {
        let store = &self.context.store;
        let replay = match self.replay() {
            Some(replay) => replay,
            None => match store.replay_files()?.last() {
                Some(file) => store.load_replay(file)?,
                None => return Err(Error::new("there is no replay yet: play a game first")),
            },
        };
        let scripts = replay.bundle.script_names().join("-");
        let name = format!("{scripts}-{}.{}", replay.result.score, crate::replay::EXTENSION);
        Ok(Request::Download { name, bytes: replay.encode()? })
    }
}

/// What a shell or a test can read of the app.
impl App {
    /// The frame as it was last drawn; 0×0 before the first.
    pub fn frame(&self) -> Frame<'_> {
        let (image, changed) = (self.canvas.image(), self.canvas.changed());
        Frame { width: image.width, height: image.height, pixels: &image.pixels, changed }
    }

    /// Every line of text in the frame as it was last drawn, and where it is.
    pub fn labels(&self) -> Vec<(String, Rect)> {
        self.canvas.labels().map(|(text, area)| (text.to_owned(), area)).collect()
    }

    /// The lines of text that nothing covers, each with the box round its capitals and its size.
    pub fn visible_text(&mut self) -> Vec<(String, Rect, i32)> {
        self.canvas.visible_text()
    }

    pub fn screen(&self) -> Screen {
        self.router.stack().screen()
    }

    /// What is chosen to play, with the seed of the latest game.
    pub fn choice(&self) -> &Choice {
        &self.router.stack().selection().spec.choice
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn last_choice(&self) -> &Choice {
        &self.context.store.settings.last_game.choice
    }

    /// The game that is being played or watched, or has just ended.
    pub fn game(&self) -> Option<&Game> {
        Some(self.router.stack().table()?.main().game())
    }

    pub fn is_counting_down(&self) -> bool {
        let stack = self.router.stack();
        matches!(stack.screen(), Screen::Playing | Screen::Match)
            && stack.is_in_play()
            && stack.running_table().is_none()
    }

    /// Whether the screen is waiting for a bot's move, a hint or the coach.
    pub fn is_thinking(&self) -> bool {
        self.router.stack().is_thinking()
    }

    /// The replay that is being watched, or else the latest game as far as it has gone.
    pub fn replay(&self) -> Option<Replay> {
        self.router.stack().latest_replay()
    }

    /// The room that the player is in, as the `join` of a link.
    pub fn room(&self) -> Option<String> {
        let address = self.router.room()?.address();
        let is_on_site = self.context.page_address().is_some_and(|page| address.is_on(page));
        Some(if is_on_site { address.room.clone() } else { address.socket_url() })
    }

    /// A few words that call the player back, while they have a room out of sight.
    pub fn call(&self) -> Option<String> {
        self.router.room().filter(|_| self.context.shell().is_out_of_sight)?.call()
    }

    /// `None` unless a person's game is on the screen, and has a use for keys.
    pub fn touch_controls(&self) -> Option<TouchControls> {
        let (stack, screen) = (self.router.stack(), self.screen());
        let is_solo = matches!(screen, Screen::Playing | Screen::Paused);
        let shows_game = is_solo || screen == Screen::Match || stack.is_in_play();
        let seat = stack.table()?.main();
        let (game, wants_pad) = (seat.game(), self.context.store.settings.touch_buttons);
        (shows_game && seat.has_keys()).then(|| TouchControls {
            has_pad: !game.is_played_by_pointer() && (wants_pad || !gestures::steers(game)),
            has_aids: is_solo && seat.state().opponents == 0,
        })
    }

    pub fn text_field(&self) -> Option<TextField> {
        self.router.text_field(&self.context)
    }

    /// What the error screen shows, while it is showing.
    pub fn error(&self) -> Option<&Error> {
        self.router.error()
    }

    /// The likely mistakes in the scripts that are being edited.
    #[cfg(target_family = "wasm")]
    pub(crate) fn warnings(&self) -> &[crate::error::Problem] {
        self.router.stack().selection().warnings()
    }
}

fn is_letter(event: &Event) -> bool {
    let Event::KeyDown { label: Some(label), .. } = event else { return false };
    label.parse().is_ok_and(char::is_alphabetic)
}

fn next_poll(after: Duration) -> Duration {
    let period = POLL.as_millis();
    Duration::from_millis(((after.as_millis() / period + 1) * period) as u64)
}
