//! What every page shares: the player's files, the scripts, and the way out to the shell.

mod history;
mod legend;
mod notices;
mod scripts;
mod shelf;
mod versus;

use std::collections::BTreeMap;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub(super) use self::history::StepTimer;
use self::legend::LegendProgress;
use self::notices::{Notices, Urgency};
pub(super) use self::scripts::{KnownScripts, SLOW_LOAD_WORK};
pub(super) use self::shelf::{ModeCard, Shelf};
use super::event::{Request, SoundEffect};
use super::input::{Bindings, Control, Device};
use super::launch::{Launch, Platform};
use super::play::{ShownTable, effects_volume};
use super::ui::WidgetValue;
use crate::bot::BotConfig;
use crate::game::Sound;
use crate::script::Role;
use crate::sound::TunePlayer;
use crate::store::{GameRecord, MovedScript, Renames, Setting, Storage, Store};
use crate::{Catalog, Replay, Result};

/// A round that is left sooner than this is not worth a file.
const MIN_ROUND_TICKS: u64 = 120;

pub(crate) struct Context {
    /// The settings, the high scores, the history, the saved values and the replays.
    pub store: Store,
    pub scripts: KnownScripts,
    shelf: Shelf,
    shell: ShellState,
    seeds: Xoshiro256PlusPlus,
    legend: LegendProgress,
    history_timer: StepTimer,
    notices: Notices,
    requests: Vec<Request>,
}

/// What the app knows of its shell. Only [`App`](super::App) changes it.
pub(crate) struct ShellState {
    now: Duration,
    launch_unix_time: u64,
    pub platform: Platform,
    pub bot: BotConfig,
    /// The device that was used last; `None` is a touch screen.
    pub device: Option<Device>,
    pub shows_debug_overlay: bool,
    pub has_focus: bool,
    /// Whether the frame is 0×0.
    pub is_hidden: bool,
    /// Whether the tab is in the background, or the window covered.
    pub is_out_of_sight: bool,
    pub has_drawn: bool,
    /// The secret by which rooms know the player again.
    pub identity: String,
}

impl Context {
    pub fn new(catalog: Catalog, storage: Box<dyn Storage>, launch: &Launch) -> Self {
        let store = Store::open(storage);
        let by_touch = matches!(launch.platform, Platform::Browser { by_touch: true, .. });
        let mut context = Self {
            shelf: Shelf::new(&store.settings),
            store,
            scripts: KnownScripts::new(catalog),
            shell: ShellState {
                now: Duration::ZERO,
                launch_unix_time: launch.unix_time,
                platform: launch.platform.clone(),
                bot: launch.bot.clone(),
                device: (!by_touch).then_some(Device::Keyboard),
                shows_debug_overlay: false,
                has_focus: true,
                is_hidden: false,
                is_out_of_sight: false,
                has_drawn: false,
                identity: launch.identity.clone(),
            },
            seeds: Xoshiro256PlusPlus::seed_from_u64(launch.entropy),
            legend: LegendProgress::default(),
            history_timer: StepTimer::default(),
            notices: Notices::default(),
            requests: Vec::new(),
        };
        context.show_store_notices();
        context.migrate_values();
        context.save();
        if context.store.settings.fullscreen {
            context.request(Request::Fullscreen(true));
        }
        context
    }

    // The shell.

    pub fn shell(&self) -> &ShellState {
        &self.shell
    }

    pub(super) fn shell_mut(&mut self) -> &mut ShellState {
        &mut self.shell
    }

    pub fn now(&self) -> Duration {
        self.shell.now
    }

    pub(super) fn set_time(&mut self, now: Duration) {
        self.shell.now = now;
        self.notices.advance(now);
    }

    pub fn unix_time(&self) -> u64 {
        self.shell.launch_unix_time.saturating_add(self.now().as_secs())
    }

    /// The address of the web page that the app is on, if it is on one.
    pub fn page_address(&self) -> Option<&str> {
        if let Platform::Browser { page, .. } = &self.shell.platform { Some(page) } else { None }
    }

    /// Whether the shell shows a field for what is typed, to bring up a touch screen's keyboard.
    pub fn types_in_shell(&self) -> bool {
        self.shell.device.is_none() && self.page_address().is_some()
    }

    /// The player's relay, or else the one that served the page. Empty if there is neither.
    pub fn relay(&self) -> &str {
        let own = Some(self.store.settings.versus.relay.as_str()).filter(|it| !it.is_empty());
        own.or(self.page_address()).unwrap_or_default()
    }

    /// The key or button to name for a control, on the device that was used last.
    pub fn key_label(&self, control: Control, for_two: bool) -> Option<String> {
        let settings = &self.store.settings;
        Bindings::new(settings, None, for_two).first_label(control, settings, self.shell.device?)
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(super) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    // Seeds.

    /// A seed that is short enough to read out, and exact as a JavaScript number.
    pub fn draw_seed(&mut self) -> u64 {
        self.seeds.random::<u32>().into()
    }

    /// The seed that [`draw_seed`](Self::draw_seed) will return next.
    pub fn peek_seed(&self) -> u64 {
        self.seeds.clone().random::<u32>().into()
    }

    /// A seed for a game that is only for show. The player's seeds stay as they would have been.
    pub fn demo_seed(&self) -> u64 {
        self.seeds.clone().random::<u64>() ^ self.now().as_micros() as u64
    }

    // Messages.

    pub(super) fn notices(&self) -> &Notices {
        &self.notices
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.add(text.into(), Urgency::Reply, self.now());
    }

    /// Tells of something that others have done.
    pub fn announce(&mut self, text: String) {
        self.notices.add(text, Urgency::News, self.now());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notices.add(text.into(), Urgency::Warning, self.now());
    }

    fn show_store_notices(&mut self) {
        for notice in self.store.take_notices() {
            self.warn(notice);
        }
    }

    /// Shows any error as a warning, and converts the result to an `Option`.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        for problem in result.as_ref().err().into_iter().flat_map(|error| error.problems()) {
            self.warn(&problem.message);
        }
        result.ok()
    }

    // Sound.

    /// Plays one of the host's own sounds.
    pub fn play_sound(&mut self, sound: Sound) {
        if let Some(volume) = effects_volume(&self.store.settings) {
            self.request_once(Request::Sound(SoundEffect { sound, volume }));
        }
    }

    /// Plays the sounds of the main seat and of each person's seat, as their pack has them, and warns
    /// of any bot's failure.
    pub fn forward_table_output(&mut self, table: &mut ShownTable) {
        let (main, volume) = (table.main_index(), effects_volume(&self.store.settings));
        for (index, seat) in table.seats.iter_mut().enumerate() {
            self.check(seat.take_bot_error().map_or(Ok(()), Err));
            let sounds = std::mem::take(&mut seat.observer.feedback.sounds);
            for sound in sounds.into_iter().filter(|_| index == main || seat.has_keys()) {
                let own = seat.state().rules.sounds.notes_of(sound);
                match (own.filter(|_| !self.store.settings.plain_looks), volume) {
                    (None, _) if !matches!(sound, Sound::Added(_)) => self.play_sound(sound),
                    (Some(Some(tune)), Some(volume)) => {
                        self.request_once(Request::Notes(TunePlayer::new(tune, 0.0, 1.0, volume)));
                    }
                    _ => {}
                }
            }
        }
    }

    fn request_once(&mut self, request: Request) {
        if !self.requests.contains(&request) {
            self.request(request);
        }
    }

    // The player's files.

    /// Saves the settings, and whatever else has failed to save so far.
    pub fn save(&mut self) {
        let saved = self.store.save();
        self.check(saved);
    }

    /// Toggles a flag, or moves a number by `steps`.
    pub fn step_setting(&mut self, setting: Setting, steps: i64) {
        self.store.settings.step(setting, steps);
        if setting == Setting::Fullscreen {
            self.request(Request::Fullscreen(self.store.settings.fullscreen));
        }
        self.play_sound(Sound::Turn);
        self.save();
    }

    /// A drag is not saved at each move: its page saves as it closes.
    pub fn set_setting(&mut self, setting: Setting, value: WidgetValue) {
        match value {
            WidgetValue::Fraction(fraction) => self.store.settings.drag(setting, fraction),
            WidgetValue::Text(text) => match self.store.settings.enter(setting, &text) {
                Ok(()) => {
                    self.play_sound(Sound::Turn);
                    self.save();
                }
                Err(message) => self.warn(message),
            },
        }
    }

    /// Stores a round of a match. Storing it again with the same record replaces the file.
    pub fn store_round(&mut self, record: &mut GameRecord, replay: &Replay) {
        if replay.result.ticks >= MIN_ROUND_TICKS || replay.result.outcome.is_some() {
            let time = self.unix_time();
            let stored = self.store.keep_game(record, replay, None, time);
            self.check(stored);
        }
    }

    /// Takes in what another window or tab has saved.
    pub fn reload_files(&mut self) {
        let modes = self.store.settings.modes.clone();
        self.store.refresh();
        if modes != self.store.settings.modes {
            self.shelf.reset_own_cards(&self.store.settings);
        }
    }

    /// Adds a backup on the disk to the player's files.
    #[cfg(feature = "cli")]
    pub fn restore(&mut self, backup: &std::path::Path) -> Result<()> {
        let home = self.store.folder("");
        let home = home.ok_or_else(|| crate::Error::new("there is no folder to restore it to"))?;
        self.save();
        let report = crate::store::backup::restore(backup, &home);
        self.reload_restored_files();
        report.map(|report| self.notify(report.to_string().replace('\n', " ")))
    }

    pub fn reload_restored_files(&mut self) {
        self.migrate_values();
        self.store.refresh();
        self.store.restart_fill();
        self.shelf = Shelf::new(&self.store.settings);
    }

    fn migrate_values(&mut self) {
        let migrated = self.store.migrate_values(self.scripts.catalog());
        self.check(migrated);
    }

    /// Takes the studio's scripts as they now are, and moves what is stored for any it has renamed.
    pub fn replace_catalog(&mut self, catalog: Catalog, new_names: &BTreeMap<String, String>) {
        let moved = new_names.iter().filter(|(old, new)| old != new).map(|(old, new)| {
            let role = if catalog.has(Role::Mod, new) { Role::Mod } else { Role::Pack };
            MovedScript { role, names: (old.clone(), new.clone()), ids: Default::default() }
        });
        let renames = Renames { scripts: moved.collect(), ..Renames::default() };
        if !renames.scripts.is_empty() {
            let saved = self.store.rename_scripts(renames);
            self.check(saved);
        }
        self.scripts.set_catalog(catalog);
        self.shelf.reset_own_cards(&self.store.settings);
    }
}
