//! A solo game in play.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::app::context::Context;
use crate::app::input::{Bindings, Control, InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{
    Attempt, GameKind, Session, ShownSeat, ShownTable, background_bot, driver_for, live_stats,
    mod_names,
};
use crate::app::selection::Selection;
use crate::app::ui::{Ui, Wells, result_of};
use crate::draw::{Canvas, Layout, Scale, Scene};
use crate::game::Saved;
use crate::replay::{Aid, Aids};
use crate::script::Echo;
use crate::store::{Owner, ScoreCategory, UnfinishedGame};
use crate::table::{Driver, SeatPlan};
use crate::{Controls, Error, Input, Opening, Pack, Recorder, Replay, Result, Setup};

const RUNS_SLOW: &str = "The game runs slow: its scripts take too long. F3 shows their cost.";

pub(crate) struct PlayingPage {
    /// `None` if the game's scripts come from a replay.
    pub selection: Option<Selection>,
    pub attempt: Attempt,
    session: Session,
    /// The mode's name; or, for a game that is not on the shelf, the names of its mods.
    heading: Heading,
    /// How many pieces had locked at the latest update.
    locks: u64,
}

enum Heading {
    Mode(String),
    Mods(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Player {
    Person,
    Bot,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Pause;

pub(crate) enum Exit {
    Paused,
    Ended,
    /// The game has given way to the one that its scripts named.
    NextNow,
    Failed(Error),
    Restart,
}

impl PlayingPage {
    /// `pack` is `selection`'s, unless the game's `kind` says that it is from a replay.
    /// `carried` are saved values to begin with, in place of the stored ones.
    pub fn new(
        selection: Selection,
        pack: Pack,
        player: Player,
        kind: GameKind,
        carried: Option<Saved>,
        context: &Context,
    ) -> Result<Self> {
        let selection = Some(selection).filter(|_| kind != GameKind::FromReplay);
        let category = match &selection {
            Some(selection) => ScoreCategory::of(&pack, &selection.spec.choice.mods),
            None => replay_category(&pack),
        };
        let mut opening =
            selection.as_ref().map_or(Opening::default(), |it| it.spec.opening.clone());
        let stored = || Some(context.store.values(&owner_of(selection.as_ref())?));
        if let Some(saved) = carried.or_else(stored) {
            opening.saved = saved;
        }
        let (settings, bot) = (&context.store.settings, &context.shell().bot);
        let own = match player {
            Player::Person => SeatPlan {
                name: settings.name.clone(),
                handling: settings.handling,
                ..SeatPlan::default()
            },
            Player::Bot => SeatPlan {
                name: "The bot".to_owned(),
                handling: opening.handling,
                ..SeatPlan::default()
            },
        };
        let plans = own.against_bots_of(&pack.rules);
        let mut table = ShownTable::start(pack, &opening, &plans, |seat, pack, opening| {
            let game = Recorder::start(pack, opening)?;
            Ok(match (seat, player) {
                (0, Player::Bot) => background_bot(game, bot),
                _ => driver_for(game, &plans[seat], bot),
            })
        })?;
        match kind {
            GameKind::Ranked => {}
            GameKind::KnownSeed => table.main_mut().driver.note(Aid::Seed),
            GameKind::FromReplay => table.main_mut().driver.note(Aid::PlayOn),
        }
        Ok(Self::of_table(selection, table, category, kind, context))
    }

    /// For a game that the player has taken over from a replay.
    pub fn play_on(mut table: ShownTable, context: &Context) -> Result<Self> {
        table.catch_up()?;
        let replay = table.replay().expect("a game that is taken over is recorded");
        let category =
            replay_category(&replay.bundle.load(&replay.spec.choice.setup, Echo::Quiet)?);
        Ok(Self::of_table(None, table, category, GameKind::FromReplay, context))
    }

    /// Continues the game that is stored in `file`. `selection` has its scripts and its options.
    pub fn continued(
        selection: Selection,
        pack: Pack,
        (replay, file): (&Replay, &str),
        context: &Context,
    ) -> Result<Self> {
        let category = ScoreCategory::of(&pack, &selection.spec.choice.mods);
        let opening = &replay.spec.opening;
        let plan = SeatPlan { handling: opening.handling, ..SeatPlan::default() };
        let table = ShownTable::start(pack, opening, &[plan], |_, pack, opening| {
            Ok(Driver::Keys(Recorder::start(pack, opening)?.into()))
        })?;
        let is_ranked = replay.aids == Some(Aids::default());
        let kind = if is_ranked { GameKind::Ranked } else { GameKind::KnownSeed };
        let mut page = Self::of_table(Some(selection), table, category, kind, context);
        page.session.table.play_again(replay)?;
        page.session.pause();
        page.locks = page.seat().state().locks;
        page.attempt.resume(file, &context.store);
        Ok(page)
    }

    /// Notes in the settings whether this game could be continued, if the app closed now.
    fn note_unfinished(&self, can_continue: bool, context: &mut Context) {
        let (unfinished, file) =
            (&mut context.store.settings.unfinished, self.attempt.record.file());
        let before = unfinished.clone();
        match (file, self.selection.as_ref()) {
            (Some(replay), Some(selection)) if can_continue => {
                *unfinished = Some(UnfinishedGame { spec: selection.spec_to_store(), replay });
            }
            (file, _) => _ = unfinished.take_if(|game| Some(&game.replay) == file.as_ref()),
        }
        if *unfinished != before {
            context.save();
        }
    }

    fn of_table(
        selection: Option<Selection>,
        mut table: ShownTable,
        category: ScoreCategory,
        kind: GameKind,
        context: &Context,
    ) -> Self {
        table.main_mut().enable_finesse();
        let session = Session::new(table, context.now(), &context.store.settings);
        let (seat, owner) = (session.table.main(), owner_of(selection.as_ref()));
        let mode = match &selection {
            Some(selection) => selection.mode_on(context.shelf()).map(|mode| mode.name.as_str()),
            None => context.shelf().name_of(&category),
        };
        Self {
            heading: match mode {
                Some(name) => Heading::Mode(name.to_owned()),
                None => Heading::Mods(mod_names(&session.replay().spec.choice.mods)),
            },
            attempt: Attempt::new(category, kind, owner, seat, &context.store),
            locks: seat.state().locks,
            selection,
            session,
        }
    }

    pub fn seat(&self) -> &ShownSeat {
        self.session.table.main()
    }

    pub fn name(&self) -> &str {
        match &self.heading {
            Heading::Mode(name) => name,
            Heading::Mods(_) => &self.attempt.category.title,
        }
    }

    pub fn player(&self) -> Player {
        if self.seat().has_keys() { Player::Person } else { Player::Bot }
    }

    pub fn seed(&self) -> u64 {
        self.session.replay().spec.choice.setup.seed
    }

    /// Loads the very scripts that this game has, whatever has become of their files.
    pub fn load_again(&self, seed: u64, changed: &BTreeMap<String, String>) -> Result<Pack> {
        let replay = self.session.replay();
        let setup = Setup { seed, ..replay.spec.choice.setup.with_next_options(changed) };
        replay.bundle.load(&setup, Echo::Stderr)
    }

    /// The words for going back to the mode's own start, if this game has followed that.
    pub fn own_start_label(&self) -> Option<String> {
        let selection = self.selection.as_ref()?;
        let has_followed =
            selection.current_spec().choice.setup.options != selection.spec.choice.setup.options;
        has_followed.then(|| match &self.heading {
            Heading::Mode(name) => format!("Back to {name}"),
            Heading::Mods(_) => "Back to the start".to_owned(),
        })
    }

    /// This game's saved values, if the store is not told of them.
    pub fn unstored_values(&self) -> Option<Saved> {
        let is_stored = self.seat().has_keys() && self.selection.is_some();
        (!is_stored).then(|| self.seat().state().notes.saved.clone())
    }

    /// Once a person's game has ended, has its card start from the game that is named to follow.
    fn move_card_on(&mut self, context: &mut Context) {
        let seat = self.session.table.main();
        let has_ended = seat.has_keys() && seat.is_over() && seat.game().fault().is_none();
        let next = seat.state().notes.next.as_ref().filter(|next| !next.is_now && has_ended);
        let Some((next, selection)) = next.zip(self.selection.as_mut()) else { return };
        let mut options = selection.next_options.clone();
        options.extend(next.options.clone());
        match &self.heading {
            Heading::Mode(name) => {
                _ = context.store.settings.next_options.insert(name.clone(), options)
            }
            Heading::Mods(_) => selection.card_options = Some(options),
        }
    }

    /// Passes on what the game has done. If it has ended, saves it and returns the exit.
    fn update(&mut self, context: &mut Context) -> Option<Exit> {
        context.forward_table_output(&mut self.session.table);
        if self.session.take_slow_warning() {
            context.warn(RUNS_SLOW);
        }
        let seat = self.session.table.main();
        if let Some(selection) = &mut self.selection {
            selection.update_warnings(Some(seat.game()), context.now());
        }
        if std::mem::replace(&mut self.locks, seat.state().locks) < self.locks && seat.has_keys() {
            context.count_piece(seat.state());
        }
        let table = &self.session.table;
        if !table.is_over() && table.fault().is_none() && seat.game().next_now().is_none() {
            return None;
        }

        self.save(context);
        let game = self.seat().game();
        let Some(fault) = self.session.table.fault() else {
            return Some(if game.next_now().is_some() { Exit::NextNow } else { Exit::Ended });
        };
        if let Some(file) = self.attempt.record.file()
            && let Ok(place) = context.store.locate_replay(&file)
        {
            context.notify(format!("The game is saved as {place}"));
        }
        Some(Exit::Failed(fault.clone()))
    }

    fn pause(&mut self, context: &mut Context) -> Next<Exit> {
        self.session.pause();
        Next::Exit(self.update(context).unwrap_or(Exit::Paused))
    }

    fn control(&mut self, control: Control, context: &mut Context) -> Next<Exit> {
        let seat = self.session.table.main_mut();
        let jump: fn(&mut Recorder) -> Result<()> = match control {
            Control::Pause => return self.pause(context),
            Control::Restart => return Next::Exit(Exit::Restart),
            Control::Undo if seat.can_undo() => Recorder::undo,
            Control::Redo if seat.can_redo() => Recorder::redo,
            Control::Hint => {
                self.attempt.is_ranked &= !seat.ask_hint(&context.shell().bot);
                return Next::Stay;
            }
            _ => return Next::Stay,
        };
        let jumped = seat.jump(jump).and_then(|()| self.session.table.catch_up());
        let Some(()) = context.check(jumped) else { return Next::Stay };
        self.attempt.branch();
        Next::Resume
    }

    fn badge(&self) -> Option<String> {
        match self.attempt.is_ranked {
            _ if !self.seat().has_keys() => Some("The bot plays".to_owned()),
            true => None,
            false => self.seat().hint_words().or_else(|| Some("Unranked".to_owned())),
        }
    }

    /// Returns the layout, unless the game is against bots.
    fn draw_game(&self, canvas: &mut Canvas, scale: Scale, context: &Context) -> Option<Layout> {
        let (seat, settings, shell) = (self.seat(), &context.store.settings, context.shell());
        let (Attempt { category, best, is_ranked, .. }, state) = (&self.attempt, seat.state());
        let record = context.store.scores(category).first();
        let record = record.map(|score| (score.name.clone(), result_of(score, category)));
        let is_paused = self.session.is_paused() && !seat.is_over();
        let is_resuming = self.session.count().is_some() && state.ticks > 0;
        let is_covered =
            is_paused && state.questions.is_pending() || (is_paused || is_resuming) && *is_ranked;
        if self.session.table.is_match() {
            let (count, wells) = (self.session.count(), Wells::new(&self.session.table, None));
            Wells { count, is_covered, ..wells }.draw(canvas, canvas.area(), scale, settings);
            return None;
        }
        let keys_opacity = if is_paused { 1.0 } else { context.legend_opacity(state) };
        let keys = match shell.device {
            Some(device) if keys_opacity > 0.0 && !shell.shows_debug_overlay && seat.has_keys() => {
                Bindings::new(settings, Some(&state.rules), false).legend(settings, state, device)
            }
            _ => Vec::new(),
        };
        let stats = match seat.has_keys() {
            true => live_stats(seat, best.as_ref().map(|best| (best, category)), settings),
            false => Vec::new(),
        };
        let badge = self.badge();
        let mut scene = Scene {
            badge: badge.as_deref(),
            record: record.as_ref(),
            stats: &stats,
            keys: &keys,
            keys_opacity,
            count: self.session.count(),
            is_covered,
            ..seat.scene(settings)
        };
        match &self.heading {
            Heading::Mode(name) => scene.title = name,
            Heading::Mods(names) => scene.subtitle = names,
        }
        let layout = Layout::new(canvas.area(), scale, state);
        scene.draw(canvas, &layout);
        seat.observer.input.layout.set(Some(layout));
        if shell.shows_debug_overlay && !scene.is_covered {
            seat.draw_debug_overlay(canvas, &layout);
        }
        Some(layout)
    }
}

fn owner_of(selection: Option<&Selection>) -> Option<Owner> {
    selection?.loaded.as_ref()?.owner.clone()
}

fn replay_category(pack: &Pack) -> ScoreCategory {
    let mut category = ScoreCategory::of_sealed(pack);
    // An old replay's copy of a bundled pack may lack the names that it has today.
    if category.record_names.is_empty() {
        category.record_names = category.bundled_record_names().unwrap_or_default();
    }
    category
}

impl Page for PlayingPage {
    type Action = Pause;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Pause>, context: &Context) {
        let layout = self.draw_game(ui.canvas, ui.scale, context);
        // A question's cards may cover the usual place.
        if let Some(layout) = layout.filter(|_| !self.seat().state().questions.is_pending()) {
            let (corner, within_reach) = (layout.corner, layout.pause_target());
            ui.spot(if self.seat().has_keys() { within_reach } else { ui.canvas.area() }, Pause);
            ui.pause_sign(corner, self.seat(), &context.store.settings);
        } else {
            ui.corner_pause_button(self.seat(), &context.store.settings, Pause);
        }
        if let Some(selection) = &self.selection {
            selection.draw_problems(ui, context);
        }
    }

    fn act(&mut self, Pause: Pause, _: i64, context: &mut Context) -> Next<Exit> {
        self.pause(context)
    }

    fn back(&mut self, context: &mut Context) -> Next<Exit> {
        self.pause(context)
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Shown => {
                // A replay's scripts may be a stranger's, which have no say in the player's tables.
                if self.selection.is_some() {
                    context.store.name_records(&self.attempt.category);
                }
                self.session.resume(context.now(), &context.store.settings);
                if self.seat().has_keys() && self.seat().state().ticks == 0 {
                    context.teach_gestures(self.seat().game());
                }
            }
            PageEvent::Interrupted => return self.pause(context),
            PageEvent::Control(control) => return self.control(control, context),
            PageEvent::StepTick => {
                self.attempt.is_ranked = false;
                self.session.table.main_mut().driver.note(Aid::Step);
                self.session.table.tick();
                return self.pause(context);
            }
            event => {
                if let PageEvent::GameInput(_, Input::Press(key)) = event {
                    context.notice_key(key, self.seat().state());
                }
                self.session.handle_event(&event, context.now());
            }
        }
        self.update(context).map_or(Next::Stay, Next::Exit)
    }

    fn input_mode(&self) -> InputMode {
        self.seat().input_mode()
    }

    fn advance(&mut self, context: &mut Context) -> Next<Exit> {
        self.session.advance(context.now(), &context.store.settings);
        self.update(context).map_or(Next::Stay, Next::Exit)
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        let every_tick = context.shell().shows_debug_overlay || context.is_legend_fading();
        self.session.next_wake(context.now(), every_tick)
    }

    fn advance_beneath(&mut self, context: &mut Context) {
        self.session.table.animate(context.now(), &context.store.settings);
    }

    fn draw_beneath(&self, canvas: &mut Canvas, scale: Scale, context: &Context) {
        self.draw_game(canvas, scale, context);
    }

    fn table(&self) -> Option<&ShownTable> {
        Some(&self.session.table)
    }

    fn running_speed(&self) -> Option<f64> {
        self.session.running_speed()
    }

    fn save(&mut self, context: &mut Context) {
        if !self.attempt.is_stored(self.seat()) {
            // The player's name may have been changed in another window or tab.
            context.reload_files();
            self.move_card_on(context);
            let (seat, time) = (self.session.table.main(), context.unix_time());
            let stored = self.attempt.store(seat, &self.session.replay(), &mut context.store, time);
            context.check(stored);
        }
        let table = &self.session.table;
        let is_open = !table.is_over() && table.fault().is_none() && !table.is_match();
        self.note_unfinished(is_open && table.main().has_keys(), context);
    }

    fn close(&mut self, context: &mut Context) {
        self.note_unfinished(false, context);
    }
}
