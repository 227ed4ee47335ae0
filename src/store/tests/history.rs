use super::*;
use crate::script::Role;
use crate::store::history::{Day, HistoryReader};

const HISTORY_1: &str = include_str!("history-1.json");
const FILE: &str = "history/2026-01-31.json";
const NOON: u64 = 1_769_860_800;

fn play(store: &mut Store, points: i64) -> Result<()> {
    let score = Score { unix_time: NOON + points as u64, ..score("ann", points) };
    store.count_game(&GameRecord::default(), &category(Rank::Score), &score, 0);
    store.save()
}

fn points(store: &Store) -> Vec<i64> {
    let tables = HistoryReader::new(store).read_some(store);
    tables.iter().flat_map(|table| &table.games).map(|game| game.to_score().score).collect()
}

#[test]
fn a_day_of_version_1_is_read_whole() {
    assert_eq!(Day::parse(Some(HISTORY_1)).unwrap().to_text(), HISTORY_1);
    assert_eq!(points(&Disk::with(FILE, HISTORY_1).open()), [900, 21000, 0]);
}

#[test]
fn a_game_that_cannot_be_saved_shows_and_is_saved_later() {
    let disk = Disk::default();
    let mut store = disk.open();
    disk.full.set(true);
    assert!(play(&mut store, 1).unwrap_err().to_string().contains(FILE));
    assert_eq!((points(&store), points(&disk.open())), (vec![1], vec![]));
    disk.full.set(false);
    store.finish().unwrap();
    assert_eq!(points(&disk.open()), [1]);
}

#[test]
fn what_two_tabs_add_and_delete_is_merged() {
    let file = |games: &[i64]| {
        let disk = Disk::default();
        games.iter().for_each(|&points| play(&mut disk.open(), points).unwrap());
        disk.text(FILE)
    };
    let merged = |before: Option<&[i64]>, after: &[i64], onto: &str| {
        let before = before.map(file);
        Day::merge_files(
            before.as_deref().map(str::as_bytes),
            file(after).as_bytes(),
            onto.as_bytes(),
        )
    };
    assert_eq!(merged(None, &[2], &file(&[1, 3])), Some(file(&[1, 2, 3])));
    assert_eq!(merged(Some(&[1, 2, 3]), &[2, 3, 4], &file(&[1, 2, 5])), Some(file(&[2, 4, 5])));
    assert_eq!(merged(None, &[2], r#"{ "version": 2 }"#), None);
}

#[test]
fn a_renamed_script_keeps_its_history() {
    let disk = Disk::with(FILE, HISTORY_1);
    let names = ("mine".into(), "ripe".into());
    let moved = MovedScript { role: Role::Pack, names, ids: Default::default() };
    let mut store = disk.open();
    store.rename_scripts(Renames { scripts: vec![moved], ..Renames::default() }).unwrap();
    while store.is_history_busy() {
        store.advance_history().unwrap();
    }
    assert_eq!(disk.text(FILE), HISTORY_1.replace("user:mine@1", "user:ripe@1"));
}
