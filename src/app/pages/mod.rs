//! The pages. To add one, write a [`View`](view::View) in a file here, and give it a `mod` line and
//! a line in `pages!`. Another page then opens it with [`Next::open`].

mod controls;
mod error;
mod handling;
mod library;
mod menu;
mod name;
mod paused;
mod playing;
mod replay;
mod results;
mod scores;
mod settings;
mod title;
mod trial;
mod versus;
mod warnings;

mod opened;
mod view;

pub(super) use error::Failure;
pub(super) use opened::AnyView;
use opened::Opened;
pub(super) use playing::Playing;
pub(super) use replay::Watching;
pub(super) use title::Title;
pub(super) use versus::Room;
pub(super) use view::{News, Next};

/// Makes `Page`, and the public `Screen` that names its variants, from one list.
macro_rules! pages {
    ($($(#[$doc:meta])* $name:ident($view:ty),)*) => {
        /// One of the app's screens.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Screen {
            $($(#[$doc])* $name,)*
        }

        /// A screen that is open, with all its data.
        pub(crate) enum Page {
            $($name(Box<Opened<$view>>),)*
        }

        impl Page {
            pub fn screen(&self) -> Screen {
                match self {
                    $(Self::$name(_) => Screen::$name,)*
                }
            }

            pub fn view(&self) -> &dyn AnyView {
                match self {
                    $(Self::$name(page) => &**page,)*
                }
            }

            pub fn view_mut(&mut self) -> &mut dyn AnyView {
                match self {
                    $(Self::$name(page) => &mut **page,)*
                }
            }
        }

        $(impl From<$view> for Page {
            fn from(view: $view) -> Self {
                Self::$name(Box::new(Opened::new(view)))
            }
        })*
    };
}

pages! {
    /// The shelf of modes, where a click or Enter starts a game.
    Title(title::Title),
    /// The choice of pack, mods, options, size and level.
    Menu(menu::Menu),
    /// The high scores for what is chosen.
    Scores(scores::Scores),
    /// Sound, looks, and what shows in play.
    Settings(settings::Settings),
    /// The keys and buttons.
    Controls(controls::Controls),
    /// A game in play.
    Playing(playing::Playing),
    /// A game that stands still.
    Paused(paused::Paused),
    /// A game that has ended.
    Results(results::Results),
    /// A name or an address that is being typed.
    Name(name::Name),
    /// The replay viewer.
    Replay(replay::Watching),
    /// Why something failed.
    Error(error::Failure),
    /// The likely mistakes in scripts that are being edited.
    Warnings(warnings::Warnings),
    /// How held keys behave.
    Handling(handling::Handling),
    /// A well to try the handling in.
    Trial(trial::Trial),
    /// Every stored score and replay.
    Library(library::Library),
    /// One game from the library.
    StoredGame(library::GameCard),
    /// The rules and the opponent for a match.
    Versus(versus::Versus),
    /// A match on this machine.
    Match(versus::Match),
    /// A room on a relay, and its matches.
    Room(versus::Room),
}
