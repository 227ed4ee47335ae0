//! `luamino join`

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use super::arguments::PackFlags;
use super::engine::EngineFlags;
use super::play::WindowFlags;
use super::playing::{MatchBot, goal, input_ticks, nodes};
use super::{files, output};
use crate::app::{Launch, Start, entropy, unix_time};
use crate::bot::{Effort, Tempo, ThinkerConfig};
use crate::game::Goal;
use crate::net::Socket;
use crate::script::DEFAULT_PACK;
use crate::store::{FolderStorage, GameRecord, Store, VersusSettings};
use crate::table::{Driver, Player, Seat, SeatPlan};
use crate::versus::online::{Address, Client, JoinOptions};
use crate::versus::{Lineup, MatchRules, with_versus_mod};
use crate::{Controls, Error, Handling, Recorder, Replay, Report, Result, signals};

#[derive(Args)]
pub(super) struct JoinArgs {
    /// The relay's URL and then /ROOM; with no room, one is opened that nobody can guess
    #[arg(value_name = "URL/ROOM")]
    address: String,
    /// The pack to open the room with, if you are the first there
    pack: Option<String>,
    #[command(flatten)]
    flags: PackFlags,
    /// How many rounds win a match, if you are the first there [default: your setting, or 1 with --bot]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(*VersusSettings::LENGTHS.end())))]
    first_to: Option<u32>,
    /// What the others see you as [default: your setting, or Bot]
    #[arg(long)]
    name: Option<String>,
    /// Watch, and take no seat
    #[arg(long, conflicts_with_all = ["bot", "pack"])]
    watch: bool,
    /// Let the bot play one match with no window, and print its result
    #[arg(long)]
    bot: bool,
    /// What the bot plays for [default: the pack's own goal]
    #[arg(long, requires = "bot", value_parser = goal())]
    goal: Option<Goal>,
    /// How many placements it may judge for a move
    #[arg(long, requires = "bot", value_name = "N", default_value_t = Effort::default().0, value_parser = nodes())]
    nodes: u64,
    /// Give it a person's hands: one input in this many ticks
    #[arg(long, requires = "bot", value_name = "TICKS", value_parser = input_ticks())]
    input_ticks: Option<u32>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Save the replay of its last round here too
    #[arg(long, requires = "bot", value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print its result as one JSON object
    #[arg(long, requires = "bot")]
    json: bool,
    #[command(flatten)]
    window: WindowFlags,
}

impl JoinArgs {
    pub fn run(self) -> Result<()> {
        let is_new = Address::is_relay(&self.address);
        let address = match is_new {
            true => Address::new_on(&self.address),
            false => Address::parse(&self.address, ""),
        };
        let address = address.map_err(Error::blame_command_line)?;
        let engine = self.engine.launch()?;
        if engine.is_some() && !self.bot {
            return Err(Error::new("`--engine` needs `--bot`").blame_command_line());
        }

        let mut choice = with_versus_mod(self.flags.choice_or(self.pack.as_deref(), DEFAULT_PACK));
        choice.setup.seed = self.flags.seed.unwrap_or_else(entropy);
        let pack = files::catalog().load(&choice)?;
        let store = Store::open(Box::new(FolderStorage::new(files::home())));
        let first_to = if self.bot { 1 } else { store.settings.versus.first_to };
        let lineup = Lineup::of([Player::FIRST, Player::Open], self.first_to.unwrap_or(first_to));
        if is_new {
            output::note(format_args!("The room is {address}"));
        }
        let options = JoinOptions {
            name: self.name.clone().or(self.bot.then(|| "Bot".to_owned())),
            opening: (!self.watch).then(|| (MatchRules::new(&pack), lineup)),
            only_watches: self.watch,
            ..JoinOptions::guest(address)
        };
        if !self.bot {
            return self
                .window
                .open(Launch { room: Some(options), ..Launch::new(Start::Remembered) });
        }
        let tempo = self.input_ticks.map_or(Tempo::Instant, Tempo::Every);
        let bot = MatchBot { goal: self.goal, effort: Effort(self.nodes), engine, tempo };
        self.let_bot_play(options, bot, store)
    }

    fn let_bot_play(&self, options: JoinOptions, bot: MatchBot, store: Store) -> Result<()> {
        let record = self.record.as_deref().map(files::Output::new).transpose()?;
        let make_driver = Box::new(move |game: Recorder, plan: &SeatPlan| {
            let Some(level) = plan.player.level() else {
                let seat = game.game().rules().seat;
                return bot.driver(game, seat.into());
            };
            let config = ThinkerConfig::for_replay(&game.replay(), None, Effort::default());
            Ok(Driver::bot(game, level.bot(config)?))
        });
        let client = Client::new(options, Handling::default(), make_driver, Duration::ZERO)?;
        let mut in_room = BotInRoom { client, store, opened: Instant::now() };
        let report = in_room.play();
        let saved = in_room.client.replay().map_or(Ok(()), |replay| {
            let copied = record.map_or(Ok(()), |file| file.write(&replay.encode()?));
            in_room.keep(&replay).and(copied)
        });
        match report {
            // An engine that the signal has cut short is not at fault.
            Err(_) if signals::is_pending() => saved,
            Ok(Some(report)) => output::print_result(&report, self.json).and(saved),
            Ok(None) => saved,
            Err(error) => crate::store::all_of([Err(error), saved]),
        }?;
        signals::exit_if_pending();
        Ok(())
    }
}

struct BotInRoom {
    client: Client,
    store: Store,
    opened: Instant,
}

impl BotInRoom {
    /// Returns `None` if a signal comes before the match is over.
    fn play(&mut self) -> Result<Option<Report>> {
        let thread = thread::current();
        let wake = move || thread.unpark();
        signals::listen(wake.clone());
        let mut socket = Socket::new(wake);
        let report = loop {
            let now = self.opened.elapsed();
            socket.take_events().into_iter().for_each(|event| self.client.handle_event(event, now));
            self.client.advance(now);
            let report = self.follow();
            let is_done = !matches!(report, Ok(None)) || signals::is_pending();
            if is_done {
                self.client.leave(now);
            }
            self.client
                .take_requests()
                .into_iter()
                .for_each(|request| socket.handle_request(request));
            if is_done {
                break report;
            }
            let wake = self.client.next_wake(now).unwrap_or(now);
            thread::park_timeout(wake.saturating_sub(self.opened.elapsed()));
        };
        socket.finish();
        report
    }

    /// Returns the bot's last game, with the match's outcome, once the match is over.
    fn follow(&mut self) -> Result<Option<Report>> {
        self.client.take_notices().into_iter().for_each(output::note);
        if let Some(replay) = self.client.take_previous_replay() {
            self.keep(&replay)?;
        }
        let own_seat = self.client.table().and_then(|table| table.own_seat);
        match own_seat.zip(self.client.table_mut()) {
            Some((seat, table)) => {
                table.seats[seat].game().check()?;
                table.round.fault().cloned().map_or(Ok(()), Err)?;
                table.seats.iter_mut().try_for_each(Seat::check_bot)?;
            }
            None => self.client.stay_ready(),
        }
        match self.client.current().filter(|current| current.is_over()).zip(own_seat) {
            Some((current, seat)) => Ok(Some(current.report(seat))),
            None => self.client.failure().cloned().map_or(Ok(None), Err),
        }
    }

    fn keep(&mut self, replay: &Replay) -> Result<()> {
        self.store.keep_game(&mut GameRecord::default(), replay, None, unix_time())
    }
}
