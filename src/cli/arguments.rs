//! The arguments that several subcommands share.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::{files, output};
use crate::game::{MAX_SEATS, Opening, fumen};
use crate::script::{Catalog, Choice, Pack, Role, Setup};
use crate::table::SeatPlan;
use crate::{Error, Result, text};

/// What goes with a pack, wherever one is taken.
#[derive(Args, Clone, Default)]
pub(super) struct PackFlags {
    /// Apply a mod, by name or path; give it again for more
    #[arg(long = "mod", value_name = "MOD")]
    mods: Vec<String>,
    /// Set an option of the pack or a mod, or with 2:OPTION one of seat 2; give it again for more
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = assignment)]
    options: Vec<(String, String)>,
    /// The size of the well, from 4x4 to 64x100
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The level to start at
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<i64>,
    /// The seed of the game's randomness
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl PackFlags {
    /// On seed 0 unless another was given.
    pub fn choice(&self, pack: &str) -> Choice {
        self.choice_or(Some(pack), pack)
    }

    /// For the commands whose pack may be left out.
    pub fn choice_or(&self, pack: Option<&str>, default: &str) -> Choice {
        pack.iter().for_each(|name| note_if_shadowed(Role::Pack, name));
        self.mods.iter().for_each(|name| note_if_shadowed(Role::Mod, name));
        let options = self.options.iter().cloned().collect();
        let setup = Setup {
            options,
            size: self.size,
            level: self.level,
            seed: self.seed.unwrap_or(0),
            ..Setup::default()
        };
        Choice { pack: pack.unwrap_or(default).to_owned(), mods: self.mods.clone(), setup }
    }
}

#[derive(Args)]
pub(super) struct PackArguments {
    /// The pack's name, or the path of its file or folder
    pub pack: String,
    #[command(flatten)]
    pub flags: PackFlags,
}

impl PackArguments {
    pub fn choice(&self) -> Choice {
        self.flags.choice(&self.pack)
    }

    /// For the commands that also take a mod in the pack's place.
    pub fn choice_of_either(&self, catalog: &Catalog) -> (Choice, Role) {
        let (choice, role) = catalog.with_a_pack_for_a_mod(self.choice());
        if role == Role::Mod {
            note_if_shadowed(role, &self.pack);
        }
        (choice, role)
    }
}

#[derive(Args)]
pub(super) struct SeatFlags {
    /// How many wells play, up to 8
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    seats: Option<u8>,
    /// Each seat's team, such as 1,1,2,2
    #[arg(long, value_name = "TEAMS", value_parser = teams)]
    teams: Option<Teams>,
}

#[derive(Clone)]
struct Teams(Vec<u8>);

impl SeatFlags {
    /// With neither flag, there are `usual` seats.
    pub fn plans(&self, pack: &Pack, usual: usize) -> Result<Vec<SeatPlan>> {
        if self.teams.is_some() && pack.rules.of_match.has_teams {
            output::note("note: these scripts choose the teams, whatever `--teams` says");
        }
        let teams = self.teams.as_ref().map_or(&[][..], |teams| &teams.0);
        let plans = SeatPlan::numbered(self.seats.map(usize::from), teams, usual);
        let plans = plans.map_err(Error::blame_command_line)?;
        check_seats_of_options(pack, plans.len()).map(|()| plans)
    }
}

/// Refuses an option that is set for a seat which is not there.
fn check_seats_of_options(pack: &Pack, seats: usize) -> Result<()> {
    let is_absent = |key: &&String| pack.options.iter().any(|it| it.seat_in(key) >= Some(seats));
    match pack.setup.options.keys().find(is_absent) {
        Some(key) => {
            let error = format!(
                "`{key}` is for a seat that is not there, of {}",
                text::count(seats, "seat")
            );
            Err(Error::new(error).help("`--seats` sets how many there are").blame_command_line())
        }
        None => Ok(()),
    }
}

#[derive(Args)]
pub(super) struct Position {
    /// A picture of the bottom of the well, or a fumen string or URL in place of the file
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// The names of the first pieces, such as "T I O"
    #[arg(long, value_name = "PIECES")]
    queue: Option<String>,
}

impl Position {
    pub fn opening(&self) -> Result<Opening> {
        let (board, board_file) = self.board.as_deref().map(board).transpose()?.unzip();
        Ok(Opening {
            board: board.unwrap_or_default(),
            board_file,
            queue: text::words(self.queue.as_deref().unwrap_or_default())
                .map(str::to_owned)
                .collect(),
            ..Opening::default()
        })
    }
}

fn note_if_shadowed(role: Role, name: &str) {
    if let Some(file) = files::catalog().shadowed_by_bundled(role, name) {
        let (role, file) = (role.name(), file.display());
        output::note(format_args!(
            "note: using the bundled {role} `{name}`; for {file} in this folder, write `./{name}`"
        ));
    }
}

/// The picture that `--board` names, and what to call it in an error.
fn board(argument: &Path) -> Result<(String, String)> {
    let name = argument.display().to_string();
    if fumen::is_fumen(&name) && !argument.exists() {
        let picture = fumen::picture(&name).map_err(Error::blame_command_line)?;
        return Ok((picture, "the fumen".to_owned()));
    }
    let mut picture = files::read_text(argument)?;
    if fumen::is_fumen(&picture) {
        picture = fumen::picture(&picture).map_err(|error| error.in_file(&name))?;
    }
    Ok((picture, name))
}

fn assignment(argument: &str) -> Result<(String, String), &'static str> {
    text::assignment(argument).ok_or("expected OPTION=VALUE, such as goal=20")
}

fn teams(argument: &str) -> Result<Teams, &'static str> {
    let team =
        |word: &str| word.parse().ok().filter(|&it| (1..=MAX_SEATS).contains(&usize::from(it)));
    let teams: Option<Vec<u8>> = text::words(argument).map(team).collect();
    let teams = teams.filter(|teams| !teams.is_empty());
    teams.map(Teams).ok_or("expected a team from 1 to 8 for each seat, such as 1,1,2,2")
}

fn size(argument: &str) -> Result<(u32, u32), &'static str> {
    text::size(argument).ok_or("expected WIDTHxHEIGHT, from 4x4 to 64x100")
}
