//! Which page follows which. No page knows another: each takes its data from here, and ends with an
//! exit that is matched here.

mod external;
mod review;
mod rooms;
mod solo;

use std::rc::Rc;

use self::rooms::RoomAttempt;
use self::solo::WhichGame;
use super::context::Context;
use super::event::TextField;
use super::input::PageEvent;
use super::launch::{Launch, Platform, Start};
use super::pages::controls::ControlsPage;
use super::pages::error::{self, ErrorKind, ErrorPage};
use super::pages::handling::{self, HandlingPage};
use super::pages::library::{LibraryPage, StoredGameExit, StoredGamePage};
use super::pages::local_match::{self, MatchPage};
use super::pages::menu::{self, MenuPage};
use super::pages::name::{self, AfterRelay, NamePage, Prompt};
use super::pages::paused::{self, PausedPage};
use super::pages::playing::{self, Player, PlayingPage};
use super::pages::replay::{self, ReplayPage};
use super::pages::results::{self, ResultsPage};
use super::pages::room::{self, RoomPage};
use super::pages::rules;
use super::pages::scores::{self, ScoresPage};
use super::pages::settings::{self, SettingsPage};
use super::pages::title::{self, TitlePage};
use super::pages::trial::TrialPage;
use super::pages::versus::{self, VersusPage};
use super::pages::warnings::WarningsPage;
use super::selection::Selection;
use super::stack::{AnyPage, Exit, Screen, Stack};
use crate::draw::{Canvas, Scale};
use crate::script::{Echo, NextGames};
use crate::store::PlayerSlot;
use crate::versus::online::{JoinOptions, SocketEvent};
use crate::{Error, Replay, Result};

pub(super) struct Router {
    stack: Stack,
    next_games: NextGames,
    last_room: Option<RoomAttempt>,
}

impl Router {
    pub fn new(launch: Launch, context: &mut Context) -> Self {
        let selection = match &launch.start {
            // A link may be older than the scripts that it names.
            Start::Game(spec) if context.page_address().is_some() => {
                Selection::stored(*spec.clone(), context)
            }
            Start::Game(spec) => Selection::new(*spec.clone(), &context.scripts),
            _ => Selection::remembered(context),
        };
        let mut router = Self {
            stack: Stack::new(TitlePage::new(selection)),
            next_games: NextGames::default(),
            last_room: None,
        };
        if let Some(error) = router.stack.selection().error.clone() {
            router.show_error(error, context);
        }
        match launch.start {
            // A reload of a page whose link has gone should still offer its game.
            Start::Game(_) if matches!(launch.platform, Platform::Browser { .. }) => {
                router.stack.selection().remember(context);
            }
            Start::Replay(replay) => router.watch(Ok(*replay), context),
            Start::Error(error) => router.show_error(error, context),
            Start::Remembered | Start::Game(_) => {}
        }
        if let Some(options) = launch.room {
            router.go_home(context);
            router.enter_room(Ok(options), None, context);
        }
        router.show_top(context);
        router
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    pub fn error(&self) -> Option<&Error> {
        self.stack
            .find::<ErrorPage>()
            .filter(|_| self.stack.screen() == Screen::Error)
            .map(|it| &it.error)
    }

    pub fn text_field(&self, context: &Context) -> Option<TextField> {
        if let Some((label, text)) = self.stack.draft().filter(|_| context.types_in_shell()) {
            let (heading, text, placeholder) = (label.into(), text.into(), String::new());
            return Some(TextField { heading, text, placeholder, keyboard: "decimal" });
        }
        let page = self.stack.find::<NamePage>().filter(|_| self.stack.screen() == Screen::Name);
        page?.shells_field(context)
    }

    /// Whether a letter's key may be the start of a name, and so is no shortcut.
    pub fn takes_letters(&self, context: &Context) -> bool {
        self.stack.screen() == Screen::Results
            && self.stack.find().is_some_and(|page: &ResultsPage| page.takes_letters(context))
    }

    pub fn compose(&mut self, canvas: &mut Canvas, scale: Scale, context: &Context) {
        self.stack.compose(canvas, scale, context);
    }

    pub fn save_all(&mut self, context: &mut Context) {
        self.stack.save_all(context);
    }

    pub fn send(&mut self, event: PageEvent, context: &mut Context) {
        let exit = self.stack.send(event, context);
        self.finish_turn(exit, context);
    }

    pub fn advance(&mut self, context: &mut Context) {
        let exit = self.stack.advance(context);
        self.finish_turn(exit, context);
    }

    /// Passes a socket's event to the room, even if another page is over it.
    pub fn handle_socket(&mut self, event: SocketEvent, context: &mut Context) {
        if let Some(room) = self.stack.find_mut::<RoomPage>() {
            room.handle_socket(event, context);
            self.advance(context);
        }
    }

    fn finish_turn(&mut self, exit: Option<Exit>, context: &mut Context) {
        if let Some(exit) = exit {
            self.route(exit, context);
        }
        self.show_top(context);
    }

    /// Tells a page that has come to the top. Call this after any change to the stack.
    fn show_top(&mut self, context: &mut Context) {
        if self.stack.take_top_is_new() {
            self.send(PageEvent::Shown, context);
        }
    }

    /// Follows an exit of the top page.
    fn route(&mut self, exit: Exit, context: &mut Context) {
        use Exit::*;
        let now = context.now();
        match exit {
            Title(title::Exit::Play) => self.play(Player::Person, WhichGame::OfCard, None, context),
            Title(title::Exit::Continue) => self.continue_game(context),
            Playing(playing::Exit::Restart) | Results(results::Exit::PlayAgain)
                if self.is_trying() =>
            {
                self.try_again(context)
            }
            Paused(paused::Exit::OwnStart)
            | Results(results::Exit::OwnStart | results::Exit::Back)
                if self.is_trying() =>
            {
                self.return_to_review(context)
            }
            Menu(menu::Exit::Play)
            | Scores(scores::Exit::Play)
            | Playing(playing::Exit::Restart)
            | Results(results::Exit::PlayAgain)
            | Error(error::Exit::TryAgain) => {
                self.play(self.player(), WhichGame::Same, None, context)
            }
            Paused(paused::Exit::SameSeed) | Results(results::Exit::SameSeed) => {
                let seed = self.stack.find::<PlayingPage>().map(PlayingPage::seed);
                self.play(self.player(), WhichGame::Same, seed, context);
            }
            Paused(paused::Exit::OwnStart) | Results(results::Exit::OwnStart) => {
                self.play(self.player(), WhichGame::OwnStart, None, context);
            }
            Results(results::Exit::Next) => {
                self.play(self.player(), WhichGame::Next, None, context)
            }
            Playing(playing::Exit::NextNow) => self.play_next_now(context),
            Menu(menu::Exit::WatchBot) => self.play(Player::Bot, WhichGame::Same, None, context),
            Paused(paused::Exit::Leave)
            | Rules(rules::Leave)
            | Results(results::Exit::Leave | results::Exit::Back)
            | Error(error::Exit::Leave) => {
                self.go_home(context);
            }

            Title(title::Exit::Menu) | Error(error::Exit::Menu) => {
                self.go_home(context);
                let selection = self.stack.selection().at_own_start(&context.scripts);
                self.stack.push(MenuPage::new(selection, false, context));
            }
            Menu(menu::Exit::NameMode) => {
                let selection = self.stack.selection().clone();
                self.stack.push(NamePage::new(Prompt::Mode(selection.into()), "", context));
            }
            Title(title::Exit::Scores) | Menu(menu::Exit::Scores) => {
                self.stack.push(ScoresPage::new(self.stack.selection().playable(), None));
            }
            Results(results::Exit::Scores(category, record)) => {
                let loaded = self.stack.selection().loaded.as_ref();
                self.stack.push(ScoresPage::new(loaded, Some((*category, record))));
            }

            Playing(playing::Exit::Paused) => self.push_over_game(|game, way_back| {
                let warnings = game.selection.as_ref().map_or(0, |it| it.file_warnings().len());
                let record = game.attempt.record.clone();
                PausedPage::new(game.seat(), record, warnings, way_back).into()
            }),
            Playing(playing::Exit::Ended) => {
                self.push_over_game(|game, way_back| {
                    ResultsPage::new(game.seat(), &game.attempt, way_back, context).into()
                });
            }
            Playing(playing::Exit::Failed(error)) => {
                let is_watched = !self.stack.selection().watch.is_empty();
                self.stack.push(ErrorPage::new(error, ErrorKind::Game { ended: now, is_watched }));
            }
            Paused(paused::Exit::Help) => self.show_rules(false),
            Paused(paused::Exit::Warnings) => {
                self.stack.push(WarningsPage(self.stack.selection().file_warnings().to_vec()));
            }

            Title(title::Exit::Settings) => self.stack.push(SettingsPage::new(None)),
            Paused(paused::Exit::Settings(record)) => {
                self.stack.push(SettingsPage::new(Some(record)))
            }
            Settings(settings::Exit::Controls) | Paused(paused::Exit::Controls) => {
                self.stack.push(ControlsPage::new(self.stack.rules().cloned(), false));
            }
            Versus(versus::Exit::Controls) => {
                self.stack.push(ControlsPage::new(self.stack.rules().cloned(), true));
            }
            Settings(settings::Exit::Handling) => self.stack.push(HandlingPage(PlayerSlot::First)),
            Versus(versus::Exit::Handling) => self.stack.push(HandlingPage(PlayerSlot::Second)),
            Handling(handling::Try(player)) => self.push_or_fail(TrialPage::new(player, context)),
            Settings(settings::Exit::Rename(record)) => {
                self.stack.push(NamePage::new(Prompt::Player(record), "", context));
            }
            Results(results::Exit::Rename(record, typed)) => {
                self.stack.push(NamePage::new(Prompt::Player(Some(record)), &typed, context));
            }

            Title(title::Exit::Library) => {
                self.stack.push(LibraryPage::new(self.stack.selection().category(), context))
            }
            Library(game) => self.stack.push(StoredGamePage::new(game)),
            StoredGame(StoredGameExit::Deleted(game)) => {
                self.stack.pop(context);
                if let Some(library) = self.stack.find_mut::<LibraryPage>() {
                    library.games.list.retain(|other| !Rc::ptr_eq(other, &game));
                }
            }
            StoredGame(StoredGameExit::Watch(file)) => {
                self.stack.pop(context);
                self.watch(context.store.load_replay(&file), context);
            }
            Scores(scores::Exit::Watch(Some(file))) => {
                self.watch(context.store.load_replay(&file), context);
            }
            Scores(scores::Exit::Watch(None)) => {
                self.watch(Err(crate::Error::new("this score has no replay")), context);
            }
            Results(results::Exit::Replay) | Match(local_match::Exit::Replay) => {
                self.stack.latest_replay().into_iter().for_each(|it| self.watch(Ok(it), context));
            }
            Results(results::Exit::Review) | Match(local_match::Exit::Review) => {
                self.stack.latest_replay().into_iter().for_each(|it| self.review(Ok(it), context));
            }
            StoredGame(StoredGameExit::Review(file)) => {
                self.stack.pop(context);
                self.review(context.store.load_replay(&file), context);
            }
            Review(exit) => self.leave_review(exit, context),
            Replay(replay::Exit::PlayOn) => self.play_on(context),
            Replay(replay::Exit::Mismatch(error)) => {
                self.replace_with_error(error, ErrorKind::Other, context)
            }

            Title(title::Exit::Versus) => {
                self.stack.push(VersusPage { selection: self.stack.selection().for_match(context) })
            }
            Versus(versus::Exit::Rules) | Room(room::Exit::Rules) => {
                self.stack.push(MenuPage::new(self.stack.selection().clone(), true, context));
            }
            Versus(versus::Exit::Play) => {
                self.push_or_fail(MatchPage::new(self.stack.selection().clone(), context));
            }
            Match(local_match::Exit::NotLoaded(error)) => {
                self.replace_with_error(error, ErrorKind::Other, context)
            }
            Match(local_match::Exit::Failed(error)) => {
                self.replace_with_error(error, ErrorKind::Match { ended: now }, context);
            }
            Versus(versus::Exit::Rename) | Room(room::Exit::Rename) => {
                self.stack.push(NamePage::new(Prompt::Player(None), "", context))
            }
            Versus(versus::Exit::SetRelay { then_host }) => {
                let after = if then_host { AfterRelay::Host } else { AfterRelay::Nothing };
                self.stack.push(NamePage::new(Prompt::Relay(after), "", context));
            }
            Versus(versus::Exit::Join) => self.stack.push(NamePage::new(Prompt::Room, "", context)),
            Versus(versus::Exit::Host) => self.host(context),
            Name(name::Exit::Host) => {
                self.stack.pop(context);
                self.host(context);
            }
            Name(name::Exit::Join(address, typed)) => {
                self.stack.pop(context);
                self.enter_room(Ok(JoinOptions::guest(address)), Some(typed), context);
            }
            Room(room::Exit::Failed(error, reached)) => {
                self.leave_failed_room(error, reached, context)
            }
            Error(error::Exit::Rejoin) => self.enter_room_again(context),
        }
    }

    fn go_home(&mut self, context: &mut Context) {
        self.stack.truncate(1, context);
    }

    fn push_or_fail(&mut self, page: Result<impl Into<AnyPage>>) {
        match page {
            Ok(page) => self.stack.push(page),
            Err(error) => self.stack.push(ErrorPage::new(error, ErrorKind::Other)),
        }
    }

    fn push_over_game(&mut self, page: impl FnOnce(&PlayingPage, Option<String>) -> AnyPage) {
        if let Some(page) = self.stack.find().map(|game| page(game, self.way_back())) {
            self.stack.push(page);
        }
    }

    fn replace_with_error(&mut self, error: Error, kind: ErrorKind, context: &mut Context) {
        self.stack.pop(context);
        self.stack.push(ErrorPage::new(error, kind));
    }

    /// Shows an error in place of any that is showing. A game waits beneath it, paused.
    fn show_error(&mut self, error: Error, context: &mut Context) {
        self.send(PageEvent::Interrupted, context);
        if self.stack.screen() == Screen::Error {
            self.stack.pop(context);
        }
        let selection = self.stack.selection();
        let kind = match selection.error.as_ref() == Some(&error) {
            true => ErrorKind::Selection { is_watched: !selection.watch.is_empty() },
            false => ErrorKind::Other,
        };
        self.stack.push(ErrorPage::new(error, kind));
    }

    fn watch(&mut self, replay: Result<Replay>, context: &mut Context) {
        context.load_shelf();
        self.push_or_fail(replay.and_then(|replay| ReplayPage::new(replay, context)));
    }

    /// Loads the chosen scripts again, since one of their files has been saved.
    pub fn reload(&mut self, context: &mut Context) {
        let is_played = self.stack.find::<PlayingPage>().is_some_and(|it| it.selection.is_some());
        let echo = if is_played { Echo::Stderr } else { Echo::Quiet };
        match self.stack.selection_mut().reload(echo, &context.scripts) {
            Ok(pack) if is_played => {
                context.notify("Reloaded");
                self.restart_edited(pack, self.player(), context);
                self.show_top(context);
                if !context.shell().has_focus {
                    self.send(PageEvent::Interrupted, context);
                }
            }
            loaded => {
                let reloaded = self.stack.selection().playable().cloned();
                if let Some(scores) = self.stack.find_mut::<ScoresPage>() {
                    scores.loaded = reloaded;
                }
                self.send(PageEvent::Reloaded(loaded.err()), context);
            }
        }
    }
}
