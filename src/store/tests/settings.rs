use super::*;
use crate::game::Handling;
use crate::script::{Choice, Setup};
use crate::store::{PlayerSlot, Setting};
use crate::table::{Player, SeatPlan};

const FILE: &str = "settings.toml";

fn sample() -> Settings {
    let list = |names: &[&str]| names.iter().map(|&name| name.into()).collect::<Vec<String>>();
    let options = [("goal".into(), "20".into())].into();
    let setup = Setup { options, size: Some((12, 24)), level: Some(3), ..Setup::default() };
    Settings {
        name: "Zoë".into(),
        handling: Handling {
            delay_ticks: 8,
            period_ticks: 0,
            soft_drop_factor: 40,
            ..Handling::default()
        },
        volume: 55,
        muted: true,
        fullscreen: true,
        color_blind: true,
        reduced_motion: true,
        plain_looks: false,
        keys: [("left".into(), list(&["KeyJ", "ArrowLeft"])), ("big bomb".into(), list(&["KeyB"]))]
            .into(),
        buttons: [("hold".into(), list(&["LeftShoulder"]))].into(),
        labels: [("KeyQ".into(), "A".into())].into(),
        last_game: Choice { pack: "modern".into(), mods: list(&["sprint"]), setup }.into(),
        ..Settings::default()
    }
}

fn change(store: &mut Store, change: impl FnOnce(&mut Settings)) {
    change(&mut store.settings);
    store.save_settings().unwrap();
}

#[test]
fn version_1_is_read() {
    let mut store = Disk::with(FILE, SETTINGS_1).open();
    assert_eq!((store.take_notices(), store.settings), (vec![], sample()));
}

#[test]
fn every_setting_can_be_saved_and_put_back() {
    let disk = Disk::default();
    let Settings { handling, last_game, .. } = sample();
    let mode = |name: &str, about: &str| Mode {
        name: name.into(),
        about: about.into(),
        group: "Mine".into(),
        color: "#f80".into(),
        emblem: "#.\n##".into(),
        medals: Some(["10", "1:30", "S1"].map(String::from)),
        spec: last_game.clone(),
    };
    let fierce = 6.try_into().unwrap();
    let later = Settings {
        handling: Handling {
            delay_ms: Some(83),
            period_ms: Some(0),
            cut_ms: 17,
            drop_guard_ms: 50,
            initial_turn: false,
            initial_hold: false,
            ..handling
        },
        plain_looks: true,
        music_volume: 0,
        countdown: false,
        shows_time: false,
        shows_speed: false,
        shows_keys: false,
        shows_finesse: false,
        shows_goal: false,
        shows_pace: false,
        modes: vec![mode("A \"quick\" one.", ""), mode("Zoë's", "Hers")],
        setups: [("./my pack.lua".into(), last_game.choice.setup.clone())].into(),
        known_keys: vec!["KeyJ".into()],
        known_rules: vec!["modern+zone".into()],
        versus: VersusSettings {
            last_game: Some(last_game.clone()),
            first_to: 5,
            level: fierce,
            seats: vec![
                SeatPlan { team: Some(1), ..SeatPlan::of(Player::FIRST) },
                SeatPlan::of(Player::SECOND),
                SeatPlan {
                    options: [("handicap".into(), "5".into())].into(),
                    ..SeatPlan::of(Player::Bot(fierce))
                },
                SeatPlan::of(Player::Open),
            ],
            bot_record: [("./my pack.lua".into(), [("6".into(), [2, 7])].into())].into(),
            relay: "wss://example.org".into(),
            keys: [("second-left".into(), vec!["KeyJ".into()])].into(),
            buttons: [("second-hold".into(), vec!["North2".into()])].into(),
            handling: Handling { delay_ms: Some(100), initial_hold: false, ..handling },
        },
        kept: ["2026-01-31_18-05-09.luamino".into()].into(),
        ..sample()
    };
    for settings in [later, Settings::default()] {
        change(&mut disk.open(), |old| *old = settings.clone());
        let mut store = disk.open();
        assert_eq!((store.take_notices(), store.settings), (vec![], settings));
    }
}

#[test]
fn a_new_file_states_the_defaults() {
    assert_eq!(
        Disk::with(FILE, crate::store::settings::template()).open().settings,
        Settings::default()
    );
}

#[test]
fn every_row_is_in_the_docs_and_is_read_back() {
    let docs = include_str!("../../../docs/files.md");
    for setting in Setting::all(PlayerSlot::First) {
        let row = setting.row();
        assert!(docs.contains(&format!("`{}.{}`", row.table, row.key)), "{setting:?}");
    }
    for setting in [PlayerSlot::First, PlayerSlot::Second].into_iter().flat_map(Setting::all) {
        let (disk, mut changed) = (Disk::default(), Settings::default());
        changed.step(setting, if setting == Setting::MusicVolume { -1 } else { 1 });
        assert_ne!(changed, Settings::default(), "{setting:?}");
        change(&mut disk.open(), |old| *old = changed.clone());
        let mut store = disk.open();
        assert_eq!((store.take_notices(), store.settings), (vec![], changed));
    }
}

#[test]
fn nothing_is_written_until_something_changes() {
    let disk = Disk::default();
    change(&mut disk.open(), |settings| settings.last_game.choice.setup.seed = 7);
    assert!(disk.files.names().is_empty());
}

#[test]
fn a_save_keeps_comments_and_unknown_keys() {
    let text = SETTINGS_1.replace("muted", "mutde");
    let disk = Disk::with(FILE, &text);
    let mut store = disk.open();
    assert_eq!(
        store.take_notices(),
        ["settings.toml: `sound.mutde` is no setting; did you mean `muted`?"]
    );
    change(&mut store, |settings| settings.volume = 9);
    assert_eq!(disk.text(FILE), text.replace("55", "9"));
}

#[test]
fn the_comments_of_what_is_removed_or_replaced_stay() {
    let text = r##"
[keys]
# above
left = ["KeyJ"] # beside
right = [
  "KeyL", # inside
  "#", # inside
]

[last]
pack = "modern"
mods = [
  "dig", # untouched
]
size = "12x24" # wide

# over a table
[last.options] # by a table
goal = 20 # in a table
"##;
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let disk = Disk::with(FILE, &text);
        let mut store = disk.open();
        change(&mut store, |settings| {
            settings.keys = [("right".into(), vec!["KeyK".into()])].into();
            settings.last_game.choice.setup = Setup::default();
        });
        let saved = disk.text(FILE);
        for comment in ["# wide", "# over a table", "# by a table", "# in a table"] {
            assert_eq!(saved.matches(comment).count(), 1, "{saved}");
        }
        let keys = "[keys]\n# above\n# beside\n# inside\n# inside\nright = [\"KeyK\"]\n";
        assert!(saved.contains(keys) && saved.contains("\"dig\", # untouched"), "{saved}");
        assert_eq!(disk.open().settings, store.settings);
    }
}

#[test]
fn two_games_keep_each_others_changes() {
    let disk = Disk::with(FILE, SETTINGS_1);
    let (mut first, mut second) = (disk.open(), disk.open());
    change(&mut first, |settings| {
        (settings.volume, settings.last_game) = (1, Choice::new("gems").into())
    });
    change(&mut second, |settings| settings.last_game.choice.setup.level = Some(9));
    change(&mut first, |settings| _ = settings.keys.remove("left"));

    let mut expected = Settings { volume: 1, ..sample() };
    expected.last_game.choice.setup.level = Some(9);
    expected.keys.remove("left");
    assert_eq!(disk.open().settings, expected);
}

#[test]
fn a_failed_save_is_reported_and_the_next_makes_it_good() {
    let disk = Disk::with(FILE, SETTINGS_1);
    let mut store = disk.open();
    store.settings.volume = 1;
    disk.full.set(true);
    let error = store.save_settings().unwrap_err();
    assert_eq!(error.to_string(), "error: cannot save settings.toml: the disk is full");
    assert_eq!(disk.text(FILE), SETTINGS_1);

    disk.full.set(false);
    store.save_settings().unwrap();
    assert_eq!(disk.open().settings.volume, 1);
}

#[test]
fn a_flawed_file_is_kept_and_changes_still_last() {
    for (text, complaint) in [
        ("version = 1\nname = \"Zo", "damaged (line 2: "),
        ("\0\0\0\0", "damaged (line 1: "),
        ("version = 2\nname = []", "newer Luamino (version 2)"),
        ("version = \"new\"", "`version` must be"),
        ("sound = 3", "`sound` must be a table"),
        ("[sound]\nvolume = \"loud\"", "`sound.volume` must be a whole number from 0 to 100"),
        ("[handling]\ndelay_ticks = -1", "`handling.delay_ticks` must be"),
        ("[keys]\nleft = [1]", "`keys.left` must be a list of names"),
        ("[last]\nsize = \"3x3\"", "`last.size` must be"),
    ] {
        let disk = Disk::with(FILE, text);
        let mut store = disk.open();
        let notices = store.take_notices();
        assert!(notices.len() == 1 && notices[0].contains(complaint), "{notices:?}");
        assert_eq!(store.settings, Settings::default());

        change(&mut store, |settings| settings.muted = true);
        assert_eq!(disk.text(FILE), text);
        assert!(disk.open().settings.muted);
    }
}

#[test]
fn what_was_changed_or_removed_during_a_flaw_lasts_once_the_file_is_mended() {
    let mended = format!("{SETTINGS_1}\n[modes.Old]\n[modes.Other]\n[kept]\n'a.luamino' = true\n");
    let disk = Disk::with(FILE, mended.replace("55", "555"));
    let edit = |settings: &mut Settings| {
        settings.name = "Ann".into();
        settings.keys.remove("left");
        settings.kept.clear();
        settings.modes.retain(|mode| mode.name == "Other");
        settings.modes[0].about = "Changed".into();
    };
    change(&mut disk.open(), edit);
    let mut expected = Disk::with(FILE, &mended).open().settings;
    edit(&mut expected);
    assert_eq!(disk.open().settings, Settings { volume: 70, ..expected.clone() });

    disk.edit(FILE, &mended);
    assert_eq!(disk.open().settings, expected);
    disk.open().save().unwrap();
    assert_eq!((disk.open().settings, disk.files.names()), (expected, vec![FILE.to_owned()]));
}

#[test]
fn a_refresh_takes_anothers_changes_and_keeps_those_not_yet_saved() {
    let disk = Disk::default();
    let (mut first, mut second) = (disk.open(), disk.open());
    second.settings.volume = 5;
    change(&mut first, |settings| settings.name = "Ann".into());
    second.refresh();
    assert_eq!((&*second.settings.name, second.settings.volume), ("Ann", 5));
}

#[test]
fn one_bad_value_spoils_no_other() {
    let disk = Disk::with(FILE, SETTINGS_1.replace("55", "555"));
    change(&mut disk.open(), |settings| settings.muted = false);
    assert_eq!(disk.open().settings, Settings { volume: 70, muted: false, ..sample() });
}

#[test]
fn a_file_that_is_damaged_during_play_is_kept() {
    let disk = Disk::with(FILE, SETTINGS_1);
    let mut store = disk.open();
    disk.edit(FILE, "[sound");
    change(&mut store, |settings| settings.volume = 1);
    assert_eq!(disk.text(FILE), "[sound");
}

#[test]
fn a_file_cut_anywhere_loses_nothing_more() {
    for end in 0..SETTINGS_1.len() {
        let cut = &SETTINGS_1.as_bytes()[..end];
        let disk = Disk::with(FILE, cut);
        let mut store = disk.open();
        change(&mut store, |settings| settings.volume = 1);
        assert_eq!(disk.open().settings, store.settings, "cut at {end}");
        if store.take_notices().iter().any(|notice| notice.contains("damaged")) {
            assert_eq!(disk.read(FILE).unwrap().unwrap(), cut);
        }
    }
}

#[test]
fn files_read_as_people_write_and_save_them() {
    let loose = SETTINGS_1.replace("55", "\"55\"").replace("= 8", "= 8.0").replace("true", "'Yes'");
    let loose = loose.replace("[\"KeyB\"]", "'KeyB'").replace("\"20\"", "20");
    let windows = format!("\u{feff}{}", loose.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Disk::with(FILE, utf16).open().settings, sample());
}
