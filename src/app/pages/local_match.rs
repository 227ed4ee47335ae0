//! A match on this machine: against the bot, or between two people.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::input::{Bindings, Control, InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{BotLevel, Session, ShownTable, background_bot};
use crate::app::selection::Selection;
use crate::app::ui::{STANDINGS_DELAY, Ui, Wells, standings_height};
use crate::draw::{Color, Face, Legend};
use crate::replay::Aid;
use crate::script::Echo;
use crate::store::{GameRecord, PlayerSlot};
use crate::table::{Driver, Seat};
use crate::versus::Series;
use crate::{Error, Opening, Recorder, Result};

/// The time from one round's end to the start of the next.
const BREAK: Duration = Duration::from_millis(2000);

pub(crate) struct MatchPage {
    pub selection: Selection,
    /// `None` if the opponent is a second person.
    bot: Option<BotLevel>,
    series: Series,
    session: Session,
    record: GameRecord,
    stage: MatchStage,
}

#[derive(Clone, Copy, PartialEq)]
enum MatchStage {
    Round,
    /// The round was decided at this time.
    Decided(Duration),
    /// The match's results have shown since this time.
    Results(Duration),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Pause,
    /// Resumes, or at the end starts a rematch.
    Continue,
    Restart,
    Replay,
    Leave,
}

pub(crate) enum Exit {
    Replay,
    /// The scripts did not load for the next round.
    NotLoaded(Error),
    Failed(Error),
}

impl MatchPage {
    pub fn new(selection: Selection, bot: Option<BotLevel>, context: &mut Context) -> Result<Self> {
        let settings = &context.store.settings;
        let names = match bot {
            Some(level) => [settings.name.clone(), format!("{} bot", level.name)],
            None => ["Player 1", "Player 2"].map(String::from),
        };
        Self::new_round(selection, bot, Series::new(names, settings.versus.first_to), context)
    }

    fn new_round(
        mut selection: Selection,
        bot: Option<BotLevel>,
        series: Series,
        context: &mut Context,
    ) -> Result<Self> {
        let seed = selection.next_seed(context);
        let first = selection.load_for_play(seed, &context.scripts)?;
        let second = first.bundle.load(&first.setup, Echo::Quiet)?;
        let opening = &selection.spec.opening.clone().at_table_of(2);
        let settings = &context.store.settings;
        let person = |pack, player| {
            let opening = Opening { handling: settings.handling_of(player), ..opening.clone() };
            Recorder::start(pack, &opening).map(|game| Driver::Keys(game.into()))
        };
        let opponent = match bot.map(|level| level.configure(&context.shell().bot, seed)) {
            Some(config) => background_bot(Recorder::start(second, opening)?, &config),
            None => person(second, PlayerSlot::Second)?,
        };
        let mut drivers = vec![person(first, PlayerSlot::First)?, opponent];
        if selection.spec.is_seed_fixed {
            drivers.iter_mut().for_each(|driver| driver.note(Aid::Seed));
        }
        let table = ShownTable::new(drivers, series.names(), Some(0));
        let mut session = Session::new(table, context.now(), settings);
        session.resume(context.now(), settings);
        let (record, stage) = (GameRecord::default(), MatchStage::Round);
        Ok(Self { selection, bot, series, session, record, stage })
    }

    /// Starts the next round of `series`, or with `None` a new match.
    fn start_again(&mut self, series: Option<Series>, context: &mut Context) -> Next<Exit> {
        let next = match series {
            Some(series) => Self::new_round(self.selection.clone(), self.bot, series, context),
            None => Self::new(self.selection.clone(), self.bot, context),
        };
        match next {
            Ok(next) => std::mem::replace(self, next).save(context),
            Err(error) => return Next::Exit(Exit::NotLoaded(error)),
        }
        Next::Resume
    }

    fn is_paused(&self) -> bool {
        self.session.is_paused()
    }

    fn shows_menu(&self) -> bool {
        self.is_paused() || matches!(self.stage, MatchStage::Results(_))
    }

    fn pause(&mut self) {
        if self.stage == MatchStage::Round {
            self.session.pause();
        }
    }

    /// Each player's keys, when there are two people.
    fn legends(&self, context: &Context) -> Vec<Vec<Legend>> {
        let (table, settings) = (&self.session.table, &context.store.settings);
        let bindings = Bindings::new(settings, Some(&table.main().state().rules), true);
        let players = [PlayerSlot::First, PlayerSlot::Second].into_iter().zip(&table.seats);
        let players = players.filter(|_| self.is_for_two());
        players.map(|(player, seat)| bindings.summary(player, settings, seat.state())).collect()
    }

    fn draw_results(&self, ui: &mut Ui<'_, Action>, winner: usize, context: &Context) {
        ui.dim(0.5);
        let mut rows = ui.card(420, standings_height(&self.series) + 104);
        ui.standings(&mut rows, &self.series, winner);
        let button = ui.row(&mut rows, 52);
        ui.main_button(button, "Rematch", Action::Continue);
        ui.key_cap(button, context.key_label(Control::Restart, self.is_for_two()));
        let others = [("Watch the last round", Action::Replay), ("Leave", Action::Leave)];
        ui.buttons(ui.row(&mut rows, 40), &others);
    }
}

impl Page for MatchPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let (table, settings) = (&self.session.table, &context.store.settings);
        let (count, keys) = (self.session.count(), self.legends(context));
        Wells { count, keys, ..Wells::new(table, &self.series) }.draw(
            ui,
            ui.canvas.area(),
            settings,
        );
        match (self.stage, self.series.winner()) {
            (MatchStage::Results(_), Some(winner)) => self.draw_results(ui, winner, context),
            _ if self.is_paused() => {
                ui.dim(0.5);
                let mut rows = ui.card(260, 146);
                let style = ui.style(Face::Heavy, 26, Color::TEXT).centered();
                ui.canvas.text("Paused", ui.row(&mut rows, 46), style);
                ui.main_button(ui.row(&mut rows, 48), "Resume", Action::Continue);
                let others = [("Start again", Action::Restart), ("Leave", Action::Leave)];
                ui.buttons(ui.row(&mut rows, 40), &others);
            }
            _ => ui.corner_pause_button(table.main(), settings, Action::Pause),
        }
        self.selection.draw_problems(ui, context);
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Exit> {
        match action {
            Action::Pause => {
                self.pause();
                Next::Stay
            }
            Action::Continue if self.is_paused() => {
                self.session.resume(context.now(), &context.store.settings);
                Next::Resume
            }
            Action::Continue | Action::Restart => self.start_again(None, context),
            Action::Replay => Next::Exit(Exit::Replay),
            Action::Leave => Next::Back,
        }
    }

    fn back(&mut self, context: &mut Context) -> Next<Exit> {
        match self.stage {
            MatchStage::Round if self.is_paused() => self.act(Action::Continue, 1, context),
            MatchStage::Round => self.act(Action::Pause, 1, context),
            MatchStage::Decided(_) | MatchStage::Results(_) => Next::Back,
        }
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Control(Control::Pause) if self.is_paused() => return self.back(context),
            PageEvent::Interrupted | PageEvent::Control(Control::Pause) => self.pause(),
            // Restart does nothing in play, since its key lies among the first player's.
            PageEvent::Control(Control::Restart) if self.shows_menu() => {
                return self.start_again(None, context);
            }
            PageEvent::Reloaded(None) => {
                context.notify("Reloaded");
                return self.start_again(None, context);
            }
            event => self.session.handle_event(&event, context.now()),
        }
        context.forward_table_output(&mut self.session.table);
        Next::Stay
    }

    fn input_mode(&self) -> InputMode {
        match self.stage {
            MatchStage::Results(since) => InputMode::AfterGame(since),
            _ if self.is_paused() => InputMode::Menu,
            _ if self.is_for_two() => InputMode::Game,
            _ => self.session.table.main().input_mode(),
        }
    }

    fn take_focus(&mut self) -> Option<Action> {
        (!self.shows_menu()).then_some(Action::Continue)
    }

    fn main_action(&self) -> Option<Action> {
        self.shows_menu().then_some(Action::Continue)
    }

    fn advance(&mut self, context: &mut Context) -> Next<Exit> {
        let now = context.now();
        self.session.advance(now, &context.store.settings);
        context.forward_table_output(&mut self.session.table);
        self.selection.update_warnings(None, now);
        let table = &self.session.table;
        if let Some(fault) = table.seats.iter().find_map(|seat| seat.game().fault()) {
            return Next::Exit(Exit::Failed(fault.clone()));
        }
        match (self.stage, self.series.winner()) {
            (MatchStage::Round, _) if let Some(winners) = table.winners() => {
                self.series.add_round(table.seats.iter().map(Seat::game), winners);
                self.save(context);
                self.stage = MatchStage::Decided(now);
            }
            (MatchStage::Decided(time), Some(_)) if now >= time + STANDINGS_DELAY => {
                self.stage = MatchStage::Results(now);
            }
            (MatchStage::Decided(time), None)
                if now >= time + BREAK && context.shell().has_focus =>
            {
                return self.start_again(Some(self.series.clone()), context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        match (self.stage, self.series.winner()) {
            (MatchStage::Round, _) => self.session.next_wake(context.now(), true),
            (MatchStage::Decided(time), Some(_)) => Some(time + STANDINGS_DELAY),
            (MatchStage::Decided(time), None) => context.shell().has_focus.then_some(time + BREAK),
            (MatchStage::Results(_), _) => None,
        }
    }

    fn table(&self) -> Option<&ShownTable> {
        Some(&self.session.table)
    }

    fn running_speed(&self) -> Option<f64> {
        self.session.running_speed()
    }

    fn is_for_two(&self) -> bool {
        self.bot.is_none()
    }

    fn save(&mut self, context: &mut Context) {
        if self.stage == MatchStage::Round {
            context.store_round(&mut self.record, &self.session.replay());
        }
    }
}
