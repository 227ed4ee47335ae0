//! A shell with a made-up clock, that works the app as a person would: by what the screen says.

use std::time::Duration;

use luamino::internal::app::{
    App, Button, Event, GameSpec, Launch, MemoryStorage, PointerPhase, Request, Screen, Start,
    Storage,
};
use luamino::{Catalog, Key, Replay, Report};

use crate::common::{GameBuilder, assert_mentions};

/// Noon on 31 January 2026.
const LAUNCHED: u64 = 1_769_860_800;

pub struct Shell {
    pub app: App,
    pub now: Duration,
    pub storage: MemoryStorage,
    pub last_resize: Option<Event>,
    /// Whether the player sits through each countdown before doing anything else.
    pub waits_for_countdowns: bool,
    /// Whether the player goes straight past the rules that come before a mode's first game.
    pub skips_rules: bool,
}

impl GameBuilder {
    /// The app at its title, with this ready to play on this seed.
    pub fn open(&self) -> Shell {
        self.open_on(MemoryStorage::default())
    }

    pub fn open_on(&self, storage: MemoryStorage) -> Shell {
        Shell::new(self.catalog.clone(), storage, self.start_on(Some(self.choice.setup.seed)))
    }

    /// The same, on seeds that nobody chose, so that its games are ranked.
    pub fn open_ranked_on(&self, storage: MemoryStorage) -> Shell {
        Shell::new(self.catalog.clone(), storage, self.start_on(None))
    }

    pub fn start_on(&self, seed: Option<u64>) -> Start {
        Start::Game(GameSpec::from(self.choice.clone()).with_seed(seed).into())
    }

    pub fn begin_ranked(&self) -> Shell {
        let mut shell = self.open_ranked_on(MemoryStorage::default());
        shell.keys("Enter");
        shell
    }

    /// The app with a game begun.
    pub fn begin(&self) -> Shell {
        let mut shell = self.open();
        shell.keys("Enter");
        shell
    }
}

/// As the window launches the app, but for the date and the seeds.
pub fn launch(start: Start) -> Launch {
    let mut launch = Launch::new(start);
    (launch.entropy, launch.unix_time) = (0, LAUNCHED);
    launch
}

impl Shell {
    pub fn new(catalog: Catalog, storage: MemoryStorage, start: Start) -> Self {
        Self::launched(catalog, storage, launch(start))
    }

    pub fn launched(catalog: Catalog, storage: MemoryStorage, launch: Launch) -> Self {
        let app = App::new(catalog, Box::new(storage.clone()), launch);
        let (waits_for_countdowns, skips_rules) = (true, true);
        Self {
            app,
            now: Duration::ZERO,
            storage,
            last_resize: None,
            waits_for_countdowns,
            skips_rules,
        }
    }

    /// The app as it opens the next time.
    pub fn reopened(&self) -> Self {
        Self::new(Catalog::default(), self.storage.clone(), Start::Remembered)
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        let was_in_menu =
            matches!(self.app.screen(), Screen::Title | Screen::Menu | Screen::Scores);
        self.app.handle(self.now, event);
        if self.skips_rules && was_in_menu && self.app.screen() == Screen::Rules {
            self.click("Play");
        }
        self.wait_for_countdown();
        self
    }

    fn wait_for_countdown(&mut self) {
        while self.waits_for_countdowns && self.app.is_counting_down() {
            self.now = self.app.next_wake().unwrap();
            self.app.advance(self.now);
        }
    }

    pub fn point(&mut self, phase: PointerPhase, x: i32, y: i32) -> &mut Self {
        self.send(Event::Pointer { phase, x, y })
    }

    pub fn click_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.point(PointerPhase::Press, x, y).point(PointerPhase::Release, x, y)
    }

    pub fn press(&mut self, code: &str) -> &mut Self {
        self.send(Event::KeyDown { code: code.into(), label: None })
    }

    pub fn release(&mut self, code: &str) -> &mut Self {
        self.send(Event::KeyUp { code: code.into() })
    }

    /// Taps keys, such as `"ArrowLeft*3 Space"`.
    pub fn keys(&mut self, codes: &str) -> &mut Self {
        for word in codes.split_whitespace() {
            let (code, count) = word.split_once('*').unwrap_or((word, "1"));
            (0..count.parse().unwrap()).for_each(|_| _ = self.press(code).release(code));
        }
        self
    }

    /// Presses the keys that type this, as on a US keyboard.
    pub fn types(&mut self, text: &str) -> &mut Self {
        for sign in text.chars() {
            let code = match sign.to_ascii_uppercase() {
                digit @ '0'..='9' => format!("Digit{digit}"),
                '.' => "Period".to_owned(),
                ' ' => "Space".to_owned(),
                letter => format!("Key{letter}"),
            };
            self.send(Event::KeyDown { code: code.clone(), label: Some(sign.into()) });
            self.send(Event::Text(sign.into())).release(&code);
        }
        self
    }

    pub fn touch(&mut self, key: Key) -> &mut Self {
        self.send(Event::Touch { key, down: true }).send(Event::Touch { key, down: false })
    }

    pub fn buttons(&mut self, buttons: &[Button]) -> &mut Self {
        for &button in buttons {
            self.send(Event::Button { button, down: true });
            self.send(Event::Button { button, down: false });
        }
        self
    }

    pub fn resize(&mut self, width: u32, height: u32, scale: f32) -> &mut Self {
        self.last_resize = Some(Event::Resized { width, height, scale });
        self.send(Event::Resized { width, height, scale })
    }

    /// Lets time pass, waking when the app asks to, and tells how often that was.
    pub fn wait(&mut self, milliseconds: u64) -> usize {
        let (end, mut wakes) = (self.now + Duration::from_millis(milliseconds), 0);
        while let Some(wake) = self.app.next_wake().filter(|&wake| wake < end) {
            self.now = wake;
            self.think();
            wakes += 1;
        }
        self.now = end;
        self.think().wait_for_countdown();
        wakes
    }

    /// Draws, and lets the page finish what it does a frame at a time.
    pub fn settle(&mut self) -> &mut Self {
        self.app.draw();
        self.wait(500);
        self
    }

    /// Brings the app up to now, and waits for the bot's thread, as if that took no time.
    pub fn think(&mut self) -> &mut Self {
        self.app.advance(self.now);
        while self.app.is_thinking() {
            std::thread::sleep(Duration::from_micros(200));
            self.app.advance(self.now);
        }
        self
    }

    /// Waits out a game's ending, and the time after it in which its keys do nothing.
    pub fn see_results(&mut self) -> &mut Self {
        self.wait(2000);
        self
    }

    /// Drops pieces until the game ends.
    pub fn lose(&mut self) -> &mut Self {
        for _ in 0..200 {
            if self.app.game().unwrap().is_over() {
                return self.see_results();
            }
            self.keys("Space").wait(300);
        }
        panic!("the game goes on");
    }

    /// The middle of some text on the page, which is scrolled to if need be.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (i32, i32) {
        let all = self.text();
        if self.app.labels().iter().all(|(label, _)| label != text) {
            self.scroll_to(text);
        }
        let found = self.app.labels().into_iter().rfind(|(label, _)| label == text);
        let (_, area) = found.unwrap_or_else(|| panic!("`{text}` is not on the screen:\n{all}"));
        (area.x + area.width / 2, area.y + area.height / 2)
    }

    /// Scrolls from the top until some text is well in sight.
    #[track_caller]
    pub fn scroll_to(&mut self, text: &str) -> &mut Self {
        self.send(Event::Wheel(-99.0));
        for _ in 0..60 {
            self.app.draw();
            if self
                .app
                .visible_text()
                .iter()
                .any(|(line, area, size)| line == text && area.height == size * 3 / 4)
            {
                return self;
            }
            self.send(Event::Wheel(2.0));
        }
        panic!("`{text}` is not on the page:\n{}", self.text());
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.find(text);
        self.click_at(x, y)
    }

    #[track_caller]
    pub fn hover(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.find(text);
        self.point(PointerPhase::Move, x, y)
    }

    /// All that the screen says.
    pub fn text(&mut self) -> String {
        self.app.draw();
        self.app.labels().into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn shows(&mut self, words: &[&str]) -> &mut Self {
        assert_mentions(&self.text(), words);
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, word: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(word), "`{word}` is in:\n{text}");
        self
    }

    pub fn pixels(&mut self) -> Vec<u32> {
        self.app.draw();
        self.app.frame().pixels.to_vec()
    }

    #[track_caller]
    pub fn report(&self) -> Report {
        self.app.game().expect("there should be a game").report()
    }

    pub fn sounds(&mut self) -> Vec<&'static str> {
        let name = |request| match request {
            Request::Sound(sound) => Some(sound.name()),
            _ => None,
        };
        self.app.take_requests().into_iter().filter_map(name).collect()
    }

    /// The contents of the stored files whose names start so.
    pub fn files(&self, start: &str) -> Vec<Vec<u8>> {
        let names = self.storage.names().into_iter().filter(|name| name.starts_with(start));
        names.map(|name| self.storage.read(&name).unwrap().unwrap()).collect()
    }

    pub fn settings(&self) -> String {
        String::from_utf8(self.files("settings.toml").concat()).unwrap()
    }

    pub fn replays(&self) -> Vec<Replay> {
        self.files("replays/").iter().map(|bytes| Replay::decode(bytes).unwrap()).collect()
    }

    /// The screen, as F12 saves it.
    pub fn screenshot(&mut self) -> Vec<u8> {
        let before = self.storage.names();
        self.keys("F12");
        let name = self.storage.names().into_iter().find(|name| !before.contains(name)).unwrap();
        self.storage.read(&name).unwrap().unwrap()
    }
}

pub fn storage_with(file: &str, contents: impl AsRef<[u8]>) -> MemoryStorage {
    let mut storage = MemoryStorage::default();
    storage.create(file, contents.as_ref()).unwrap();
    storage
}
