//! A match on this machine, between people and bots.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::input::{Control, InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{Session, ShownTable, driver_for};
use crate::app::selection::Selection;
use crate::app::ui::{Colors, STANDINGS_DELAY, Ui, Wells, standings_height};
use crate::bot::BotLevel;
use crate::draw::Face;
use crate::replay::Aid;
use crate::script::Echo;
use crate::store::GameRecord;
use crate::table::{Player, Seat};
use crate::versus::{Lineup, Series};
use crate::{Error, Pack, Recorder, Result, Setup};

/// The time from one round's end to the start of the next.
const BREAK: Duration = Duration::from_millis(2800);

pub(crate) struct MatchPage {
    pub selection: Selection,
    lineup: Lineup,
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
    /// Resumes, or at the end starts a rematch or the next level.
    Continue,
    Restart,
    Replay,
    Review,
    Leave,
}

pub(crate) enum Exit {
    Replay,
    Review,
    /// The scripts did not load for the next round.
    NotLoaded(Error),
    Failed(Error),
}

impl MatchPage {
    pub fn new(mut selection: Selection, context: &mut Context) -> Result<Self> {
        let (seed, mut lineup) = (selection.next_seed(context), context.lineup());
        let pack = selection.load_for_play(seed, &context.scripts)?;
        lineup.fit(&pack.options);
        let series = Series::new(lineup.seats.iter().map(|it| it.name.clone()), lineup.first_to);
        let session = start_round(pack, &selection, &lineup, context)?;
        let (record, stage) = (GameRecord::default(), MatchStage::Round);
        Ok(Self { selection, lineup, series, session, record, stage })
    }

    /// Every round has the very scripts of the first, whatever has become of their files.
    fn next_round(&mut self, context: &mut Context) -> Result<()> {
        let (replay, seed) = (self.session.replay(), self.selection.next_seed(context));
        let pack = replay.bundle.load(&Setup { seed, ..replay.spec.choice.setup }, Echo::Stderr)?;
        self.session = start_round(pack, &self.selection, &self.lineup, context)?;
        (self.record, self.stage) = (GameRecord::default(), MatchStage::Round);
        Ok(())
    }

    fn start_again(&mut self, context: &mut Context) -> Next<Exit> {
        match Self::new(self.selection.clone(), context) {
            Ok(next) => std::mem::replace(self, next).save(context),
            Err(error) => return Next::Exit(Exit::NotLoaded(error)),
        }
        Next::Resume
    }

    /// Whether leaving would lose a match that is still open.
    pub fn is_under_way(&self) -> bool {
        self.series.winners.is_none()
    }

    /// The opponent's level, if the match is the player's against one bot.
    fn bot(&self) -> Option<BotLevel> {
        let is_duel = self.lineup.seats.len() == 2 && self.session.table.teams().len() == 2;
        self.lineup.seats[1].player.level().filter(|_| is_duel)
    }

    fn is_won(&self) -> bool {
        self.series.winners.as_deref() == Some(&[0])
    }

    /// The level to offer, once the player has beaten a bot.
    fn next_level(&self) -> Option<BotLevel> {
        self.bot().filter(|_| self.is_won())?.next()
    }

    fn is_paused(&self) -> bool {
        self.session.is_paused()
    }

    fn shows_menu(&self) -> bool {
        self.is_paused() || matches!(self.stage, MatchStage::Results(_))
    }

    fn pause(&mut self) {
        if self.is_under_way() {
            self.session.pause();
        }
    }

    fn count_round(&mut self, context: &mut Context) {
        let table = &self.session.table;
        self.series.add_round(table, table.seats.iter().map(Seat::game));
        self.save(context);
        if let Some(level) = self.bot().filter(|_| !self.is_under_way()) {
            let pack = self.selection.spec_to_store().choice.pack;
            context.count_match_against(&pack, level, self.is_won());
        }
    }

    fn draw_results(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        ui.dim(0.5);
        let mut rows = ui.card(420, standings_height(&self.series) + 104);
        let (mut buttons, mut others) = (rows.cut_bottom(ui.px(104)), Vec::new());
        ui.standings(&mut rows, &self.series);
        let button = ui.row(&mut buttons, 52);
        if let Some(level) = self.next_level() {
            ui.main_button(button, &format!("Next level: {}", level.name()), Action::Continue);
            others.push(("Rematch", Action::Restart));
        } else {
            ui.main_button(button, "Rematch", Action::Continue);
            ui.key_cap(button, context.key_label(Control::Restart, self.is_for_two()));
        }
        others
            .extend((self.session.table.people().len() == 1).then_some(("Review", Action::Review)));
        others.extend([("Replay", Action::Replay), ("Leave", Action::Leave)]);
        ui.buttons(ui.row(&mut buttons, 40), &others);
    }
}

fn start_round(
    pack: Pack,
    selection: &Selection,
    lineup: &Lineup,
    context: &Context,
) -> Result<Session> {
    let (settings, plans) = (&context.store.settings, &lineup.seats);
    let table = ShownTable::start(pack, &selection.spec.opening, plans, |seat, pack, opening| {
        let mut game = Recorder::start(pack, opening)?;
        if selection.spec.is_seed_fixed {
            game.note(Aid::Seed);
        }
        Ok(driver_for(game, &plans[seat], &context.shell().bot))
    })?;
    let mut session = Session::new(table, context.now(), settings);
    session.resume(context.now(), settings);
    Ok(session)
}

impl Page for MatchPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let (table, settings) = (&self.session.table, &context.store.settings);
        let wells = Wells::new(table, Some(&self.series)).with_legends(context);
        let wells =
            Wells { count: self.session.count(), shows_verdict: !self.shows_menu(), ..wells };
        wells.draw(ui.canvas, ui.canvas.area(), ui.scale, settings);
        ui.colors = Colors::of_table(table, settings);
        if let MatchStage::Results(_) = self.stage {
            self.draw_results(ui, context);
        } else if self.is_paused() {
            ui.dim(0.5);
            let mut rows = ui.card(260, 146);
            let style = ui.style(Face::Heavy, 26, ui.colors.text).centered();
            ui.canvas.text("Paused", ui.row(&mut rows, 46), style);
            ui.main_button(ui.row(&mut rows, 48), "Resume", Action::Continue);
            let others = [("Start again", Action::Restart), ("Leave", Action::Leave)];
            ui.buttons(ui.row(&mut rows, 40), &others);
        } else {
            ui.corner_pause_button(table.main(), settings, Action::Pause);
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
            Action::Continue if let Some(level) = self.next_level() => {
                let mut lineup = self.lineup.clone();
                lineup.seats[1].player = Player::Bot(level);
                context.set_lineup(lineup);
                self.start_again(context)
            }
            Action::Continue | Action::Restart => self.start_again(context),
            Action::Replay => Next::Exit(Exit::Replay),
            Action::Review => Next::Exit(Exit::Review),
            Action::Leave => Next::Back,
        }
    }

    fn back(&mut self, context: &mut Context) -> Next<Exit> {
        match self.stage {
            MatchStage::Results(_) => return Next::Back,
            _ if self.is_paused() => return self.act(Action::Continue, 1, context),
            _ if self.is_under_way() => self.pause(),
            _ => self.stage = MatchStage::Results(context.now()),
        }
        Next::Stay
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Control(Control::Pause) if self.is_paused() => return self.back(context),
            PageEvent::Interrupted | PageEvent::Control(Control::Pause) => self.pause(),
            // Restart does nothing in play, since its key lies among the first player's.
            PageEvent::Control(Control::Restart) if self.shows_menu() => {
                return self.start_again(context);
            }
            PageEvent::Reloaded(None) => {
                self.pause();
                context.notify("Reloaded: the next match has the new rules");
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
        if let Some(fault) = self.session.table.fault() {
            return Next::Exit(Exit::Failed(fault.clone()));
        }
        let is_due = self.next_wake(context).is_some_and(|due| due <= now);
        match self.stage {
            MatchStage::Round if self.session.table.is_over() => {
                self.count_round(context);
                self.stage = MatchStage::Decided(now);
            }
            MatchStage::Decided(_) if is_due && self.is_under_way() => {
                let started = self.next_round(context);
                return started
                    .map_or_else(|it| Next::Exit(Exit::NotLoaded(it)), |()| Next::Resume);
            }
            MatchStage::Decided(_) if is_due => self.stage = MatchStage::Results(now),
            _ => {}
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        match self.stage {
            MatchStage::Round => self.session.next_wake(context.now(), true),
            MatchStage::Decided(time) if !self.is_under_way() => Some(time + STANDINGS_DELAY),
            MatchStage::Decided(time) => (!self.is_paused()).then_some(time + BREAK),
            MatchStage::Results(_) => None,
        }
    }

    fn table(&self) -> Option<&ShownTable> {
        Some(&self.session.table)
    }

    fn running_speed(&self) -> Option<f64> {
        self.session.running_speed()
    }

    fn is_for_two(&self) -> bool {
        self.lineup.seat_of(Player::SECOND).is_some()
    }

    fn save(&mut self, context: &mut Context) {
        if self.stage == MatchStage::Round {
            context.store_round(&mut self.record, &self.session.replay());
        }
    }
}
