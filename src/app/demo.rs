//! The bot, playing the chosen game for show.

use std::rc::Rc;
use std::time::Duration;

use crate::app::context::Context;
use crate::app::play::{Session, ShownTable, background_bot};
use crate::app::selection::{Loaded, Selection};
use crate::bot::{Bot, Tempo};
use crate::draw::{Canvas, Layout, PiecePreviews, Rect, Scale, Scene};
use crate::game::Step;
use crate::script::NextGames;
use crate::table::Driver;
use crate::{Controls, Opening, Pack, Recorder};

/// A demo that ends sooner than this would only start again and again.
const MIN_TICKS: u64 = 120;
/// More Lua instructions than this in one tick would make the title sluggish.
const MAX_INSTRUCTIONS: u64 = 500_000;
/// Each game that gives way to the next is another load, within one frame.
const MAX_LOADS: u32 = 3;

#[derive(Default)]
pub(crate) struct Demo {
    state: DemoState,
    /// The load that the demo is of. Another one starts it again.
    loaded: Option<Rc<Loaded>>,
}

#[derive(Default)]
enum DemoState {
    /// The demo starts after the first frame, so as not to delay that.
    #[default]
    Waiting,
    Running(Box<Session>),
    /// The pack fails, is too slow to play for show, or asks not to be.
    Off,
}

impl Demo {
    fn state(&self, selection: &Selection) -> &DemoState {
        let is_current =
            self.loaded.as_ref().map(Rc::as_ptr) == selection.playable().map(Rc::as_ptr);
        if is_current { &self.state } else { &DemoState::Waiting }
    }

    pub fn advance(&mut self, selection: &Selection, context: &Context) {
        if !is_watched(context) {
            return;
        }
        if let DemoState::Waiting = self.state(selection) {
            self.loaded = selection.playable().cloned();
            self.state = start(selection, context).map_or(DemoState::Off, DemoState::Running);
        } else if let DemoState::Running(session) = &mut self.state {
            session.advance(context.now(), &context.store.settings);
            let game = session.table.main().game();
            let was_brief = game.is_over() && game.state().ticks < MIN_TICKS;
            if was_brief || game.fault().is_some() || game.trace().peak > MAX_INSTRUCTIONS {
                self.state = DemoState::Off;
            } else if game.is_over() {
                self.state = DemoState::Waiting;
            }
        }
    }

    pub fn next_wake(&self, selection: &Selection, context: &Context) -> Option<Duration> {
        match self.state(selection) {
            _ if !is_watched(context) => None,
            DemoState::Waiting => Some(context.now()),
            DemoState::Running(session) => session.next_wake(context.now(), true),
            DemoState::Off => None,
        }
    }

    /// Where the demo does not play, the pack's pieces stand in for it.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        scale: Scale,
        selection: &Selection,
        context: &Context,
    ) {
        let settings = &context.store.settings;
        match (self.state(selection), selection.playable()) {
            (DemoState::Running(session), _) if !settings.reduced_motion => {
                let scene = Scene { effects: None, ..session.table.main().scene(settings) };
                scene.draw_well(canvas, &Layout::without_panels(area, scale, scene.state));
            }
            (DemoState::Waiting, _) if !settings.reduced_motion => {}
            (_, Some(loaded)) => {
                PiecePreviews::new(&loaded.rules, settings.into()).draw_all(
                    canvas,
                    area.inset(scale.px(12), scale.px(12)),
                    scale.px(18),
                );
            }
            (_, None) => {}
        }
    }
}

fn is_watched(context: &Context) -> bool {
    let shell = context.shell();
    shell.has_focus && !shell.is_hidden && !context.store.settings.reduced_motion
}

fn start(selection: &Selection, context: &Context) -> Option<Box<Session>> {
    selection.playable().filter(|loaded| loaded.rules.has_demo)?;
    let pack = context.scripts.load_quietly(&selection.spec, context.demo_seed()).ok()?;
    let mut session = Session::new(
        ShownTable::solo(driver(pack, selection.spec.opening.clone(), context)?),
        context.now(),
        &context.store.settings,
    );
    session.run(context.now());
    Some(session.into())
}

/// The bot answers the questions that come first, and goes on to any game that they lead to.
fn driver(mut pack: Pack, mut opening: Opening, context: &Context) -> Option<Driver> {
    let (mut bot, mut next_games) = (Bot::new(Tempo::Watchable), NextGames::default());
    for _ in 0..MAX_LOADS {
        let (origin, setup) = (pack.origin.clone(), pack.setup.clone());
        let mut recorder = Recorder::start(pack, &opening).ok()?;
        while recorder.game().state().stands_still() && bot.play_step(&mut recorder) != Step::Tick {
        }
        (pack, opening) = match next_games.follow(recorder.game(), &origin, &setup).ok()? {
            Some(next) => next,
            None if recorder.game().lists_moves() => {
                return Some(background_bot(recorder, &context.shell().bot));
            }
            None => return Some(Driver::bot(recorder, bot)),
        };
    }
    None
}
