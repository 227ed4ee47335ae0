//! The list of all pages, and the stack of those that are open.

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

use super::context::Context;
use super::input::{Bindings, InputMode, InputTarget, PageEvent};
use super::page::{Next, OpenPage, Page};
use super::pages::*;
use super::play::ShownTable;
use super::selection::Selection;
use super::ui::{Colors, Form, Ui};
use crate::Replay;
use crate::draw::{Canvas, Scale};
use crate::game::{Rules, Theme};
use crate::store::Settings;

/// Declares three enums with a variant for each page, and the `dispatch!` macro.
macro_rules! pages {
    ($($name:ident($page:ty),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Screen {
            $($name,)*
        }

        pub(super) enum AnyPage {
            $($name(Box<OpenPage<$page>>),)*
        }

        pub(super) enum Exit {
            $($name(<$page as Page>::Exit),)*
        }

        $(impl From<$page> for AnyPage {
            fn from(page: $page) -> Self {
                Self::$name(OpenPage::new(page).into())
            }
        })*

        impl AnyPage {
            fn screen(&self) -> Screen {
                match self {
                    $(Self::$name(_) => Screen::$name,)*
                }
            }

            fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
                match self {
                    $(Self::$name(open) => open.handle_event(event, context).map(Exit::$name),)*
                }
            }

            fn advance(&mut self, context: &mut Context) -> Next<Exit> {
                match self {
                    $(Self::$name(open) => open.page.advance(context).map(Exit::$name),)*
                }
            }
        }

        /// Evaluates an expression on the `OpenPage` inside an `AnyPage`, whatever its type.
        macro_rules! dispatch {
            ($any:expr, $open:ident => $body:expr) => {
                match $any {
                    $(AnyPage::$name($open) => $body,)*
                }
            };
        }
    };
}

pages! {
    Title(title::TitlePage),
    Menu(menu::MenuPage),
    Scores(scores::ScoresPage),
    Settings(settings::SettingsPage),
    Controls(controls::ControlsPage),
    Handling(handling::HandlingPage),
    Trial(trial::TrialPage),
    Playing(playing::PlayingPage),
    Paused(paused::PausedPage),
    Rules(rules::RulesPage),
    Results(results::ResultsPage),
    Name(name::NamePage),
    Replay(replay::ReplayPage),
    Review(review::ReviewPage),
    Error(error::ErrorPage),
    Warnings(warnings::WarningsPage),
    Library(library::LibraryPage),
    StoredGame(library::StoredGamePage),
    Versus(versus::VersusPage),
    Match(local_match::MatchPage),
    Room(room::RoomPage),
}

/// Borrows the selection of a page that owns one, by `&` or by `&mut`.
macro_rules! selection_of {
    ($page:expr, $($borrow:tt)+) => {
        match $page {
            AnyPage::Title(open) => Some($($borrow)+ open.page.selection),
            AnyPage::Menu(open) => Some($($borrow)+ open.page.selection),
            AnyPage::Playing(open) => ($($borrow)+ open.page.selection).into(),
            AnyPage::Versus(open) => Some($($borrow)+ open.page.selection),
            AnyPage::Match(open) => Some($($borrow)+ open.page.selection),
            AnyPage::Room(open) => Some($($borrow)+ open.page.selection),
            _ => None,
        }
    };
}

impl AnyPage {
    fn table(&self) -> Option<&ShownTable> {
        dispatch!(self, open => open.page.table())
    }

    /// Whether the page's selection is for matches, as are those of the pages over it.
    fn is_versus(&self) -> bool {
        matches!(self, Self::Versus(_) | Self::Room(_))
    }

    fn selection(&self) -> Option<&Selection> {
        selection_of!(self, &)
    }

    fn selection_mut(&mut self) -> Option<&mut Selection> {
        selection_of!(self, &mut)
    }
}

pub(super) struct Stack {
    /// The title is always the first.
    pages: Vec<AnyPage>,
    /// Goes up whenever a page comes to the top.
    generation: u64,
    /// Whether the top page has yet to be sent [`PageEvent::Shown`].
    is_top_new: bool,
    /// The latest game that was played on a page which has closed.
    last_replay: Option<Replay>,
}

impl Stack {
    pub fn new(title: title::TitlePage) -> Self {
        Self { pages: vec![title.into()], generation: 0, is_top_new: true, last_replay: None }
    }

    fn top(&self) -> &AnyPage {
        self.pages.last().expect("the title is never closed")
    }

    pub fn screen(&self) -> Screen {
        self.top().screen()
    }

    /// The uppermost open page of a type.
    pub fn find<P: Page + 'static>(&self) -> Option<&P> {
        let mut pages = self.pages.iter().rev();
        pages.find_map(|page| dispatch!(page, open => &open.page as &dyn Any).downcast_ref())
    }

    pub fn find_mut<P: Page + 'static>(&mut self) -> Option<&mut P> {
        let mut pages = self.pages.iter_mut().rev();
        pages
            .find_map(|page| dispatch!(page, open => &mut open.page as &mut dyn Any).downcast_mut())
    }

    /// What the uppermost page that has a selection has chosen.
    pub fn selection(&self) -> &Selection {
        self.pages.iter().rev().find_map(AnyPage::selection).expect("the title has one")
    }

    pub fn selection_mut(&mut self) -> &mut Selection {
        self.pages.iter_mut().rev().find_map(AnyPage::selection_mut).expect("the title has one")
    }

    pub fn selections_mut(&mut self) -> impl Iterator<Item = &mut Selection> {
        self.pages.iter_mut().filter_map(AnyPage::selection_mut)
    }

    /// What is chosen for solo play, whatever a match's pages have chosen.
    pub fn solo_selection(&self) -> &Selection {
        let pages = self.pages.iter().take_while(|page| !page.is_versus());
        pages.filter_map(AnyPage::selection).last().expect("the title has one")
    }

    pub fn title_selection_mut(&mut self) -> &mut Selection {
        self.pages[0].selection_mut().expect("the title has one")
    }

    pub fn has_versus_page(&self) -> bool {
        self.pages.iter().any(AnyPage::is_versus)
    }

    /// Whether the player is in a room, or in a match on this machine that is still open.
    pub fn is_in_match(&self) -> bool {
        self.find::<room::RoomPage>().is_some()
            || self.find().is_some_and(local_match::MatchPage::is_under_way)
    }

    /// The games of the uppermost page that has any.
    pub fn table(&self) -> Option<&ShownTable> {
        self.pages.iter().rev().find_map(AnyPage::table)
    }

    /// The top page's games and their speed, while their ticks are passing.
    pub fn running_table(&self) -> Option<(&ShownTable, f64)> {
        self.top().table().zip(dispatch!(self.top(), open => open.page.running_speed()))
    }

    pub fn is_thinking(&self) -> bool {
        dispatch!(self.top(), open => open.page.is_thinking())
    }

    /// Whether any page has a game that is being played and recorded.
    pub fn has_game_under_way(&self) -> bool {
        let mut tables = self.pages.iter().filter_map(AnyPage::table);
        tables.any(|table| table.main().driver.recorder().is_some() && !table.is_over())
    }

    /// The replay of the uppermost page that has one.
    pub fn open_replay(&self) -> Option<Replay> {
        self.pages.iter().rev().find_map(|page| dispatch!(page, open => open.page.replay()))
    }

    pub fn latest_replay(&self) -> Option<Replay> {
        self.open_replay().or_else(|| self.last_replay.clone())
    }

    pub fn input_target(&self) -> InputTarget {
        dispatch!(self.top(), open => InputTarget {
            generation: self.generation,
            mode: open.input_mode(),
            has_main_action: open.page.main_action().is_some(),
        })
    }

    /// The label of the number that is being typed on the top page, and what it has so far.
    pub fn draft(&self) -> Option<(&str, &str)> {
        dispatch!(self.top(), open => open.form.labelled_draft())
    }

    pub fn is_in_play(&self) -> bool {
        self.input_target().mode == InputMode::Game
    }

    pub fn bindings(&self, settings: &Settings) -> Bindings {
        self.bindings_for(settings, dispatch!(self.top(), open => open.page.is_for_two()))
    }

    /// The bindings for the rules of the game on the screen, or else of what is chosen.
    pub fn bindings_for(&self, settings: &Settings, for_two: bool) -> Bindings {
        Bindings::new(settings, self.rules().map(|rules| &**rules), for_two)
    }

    pub fn rules(&self) -> Option<&Rc<Rules>> {
        let chosen = || Some(&self.selection().loaded.as_ref()?.rules);
        self.table().map(|table| table.main().game().rules()).or_else(chosen)
    }

    pub fn next_wake(&self, context: &Context) -> Option<Duration> {
        dispatch!(self.top(), open => open.page.next_wake(context))
    }

    /// Describes the screen to the canvas. This is cheap, since it paints nothing.
    pub fn compose(&mut self, canvas: &mut Canvas, scale: Scale, context: &Context) {
        let is_in_play = self.is_in_play();
        let (top, lower) = self.pages.split_last_mut().expect("the title is never closed");
        let beneath = lower.last().filter(|_| dispatch!(&*top, open => open.is_overlay()));
        // A dialog over a game has the game's colours.
        let table = beneath.and_then(AnyPage::table);
        let colors =
            table.map_or(Colors::USUAL, |it| Colors::of_table(it, &context.store.settings));
        // A second pass is needed only if the first leaves the focus or the scroll out of range.
        for _ in 0..2 {
            canvas.begin();
            match beneath {
                Some(page) => {
                    dispatch!(page, open => open.page.draw_beneath(canvas, scale, context))
                }
                None if is_in_play => {}
                None => _ = canvas.backdrop(&Theme::default(), (&context.store.settings).into()),
            }
            dispatch!(&mut *top, open => open.draw(canvas, scale, colors, context));
            if !dispatch!(&mut *top, open => open.form.fix_up()) {
                break;
            }
        }
        if let Some(selection) = beneath.and_then(AnyPage::selection) {
            selection
                .draw_problems(&mut Ui::new(canvas, scale, &mut Form::<()>::new(None)), context);
        }
        context.notices().draw(canvas, scale);
    }

    /// Sends an event to the top page. Returns the exit that it, or a page beneath it, takes.
    pub fn send(&mut self, event: PageEvent, context: &mut Context) -> Option<Exit> {
        let top = self.pages.len() - 1;
        let next = self.pages[top].handle_event(event, context);
        self.follow(top, next, context)
    }

    pub fn advance(&mut self, context: &mut Context) -> Option<Exit> {
        let (top, lower) = self.pages.split_last_mut().expect("the title is never closed");
        lower
            .iter_mut()
            .for_each(|page| dispatch!(page, open => open.page.advance_beneath(context)));
        let next = top.advance(context);
        self.follow(self.pages.len() - 1, next, context)
    }

    /// Does what the page at `index` has asked for, but for an exit.
    fn follow(&mut self, index: usize, next: Next<Exit>, context: &mut Context) -> Option<Exit> {
        match next {
            Next::Stay => {}
            Next::Back | Next::Done | Next::Pass(_) if index == 0 => {}
            Next::Resume => self.truncate(index + 1, context),
            Next::Back => self.truncate(index, context),
            Next::Done => {
                self.truncate(index, context);
                dispatch!(&mut self.pages[index - 1], open => open.focus_main_action());
            }
            Next::Pass(event) => {
                let next = self.pages[index - 1].handle_event(event, context);
                return self.follow(index - 1, next, context);
            }
            Next::Exit(exit) => {
                if index + 1 < self.pages.len() {
                    self.truncate(index + 1, context);
                }
                return Some(exit);
            }
        }
        None
    }

    /// Returns true, once, after a page has come to the top.
    pub fn take_top_is_new(&mut self) -> bool {
        self.generation += u64::from(self.is_top_new);
        std::mem::take(&mut self.is_top_new)
    }

    pub fn push(&mut self, page: impl Into<AnyPage>) {
        self.pages.push(page.into());
        self.is_top_new = true;
    }

    /// Closes the top page, and returns it.
    pub fn pop(&mut self, context: &mut Context) -> Option<AnyPage> {
        let top = Some(self.pages.len() - 1).filter(|&top| top > 0)?;
        self.save(top, context);
        let mut page = self.pages.pop()?;
        dispatch!(&mut page, open => open.page.close(context));
        if page.table().is_some_and(|table| !table.is_replay() && table.main().state().locks > 0) {
            self.last_replay =
                dispatch!(&page, open => open.page.replay()).or(self.last_replay.take());
        }
        self.is_top_new = true;
        Some(page)
    }

    /// Closes all but the first `kept` pages.
    pub fn truncate(&mut self, kept: usize, context: &mut Context) {
        while self.pages.len() > kept && self.pop(context).is_some() {}
        self.is_top_new = true;
    }

    pub fn save_all(&mut self, context: &mut Context) {
        (0..self.pages.len()).rev().for_each(|index| self.save(index, context));
    }

    /// Has a page save itself, and gives its selection back to the page that it came from. A match's
    /// selection is its own, and does not replace the title's.
    fn save(&mut self, index: usize, context: &mut Context) {
        let (lower, [page, ..]) = self.pages.split_at_mut(index) else { return };
        dispatch!(&mut *page, open => open.page.save(context));
        let is_first_of_versus = page.is_versus() && !lower.iter().any(AnyPage::is_versus);
        let result = page.selection().filter(|_| !is_first_of_versus);
        let source = lower.iter_mut().rev().find_map(AnyPage::selection_mut);
        if let Some((result, source)) = result.zip(source) {
            source.clone_from(result);
        }
    }
}
