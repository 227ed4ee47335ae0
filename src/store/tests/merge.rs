use super::*;
use crate::script::Role;

/// Changes two copies of one store separately, merges the second's `file` into the first, and
/// returns the first.
fn crossed(file: &str, start: fn(&mut Store), changes: [fn(&mut Store); 2]) -> Store {
    let after = |disk: Disk, change: fn(&mut Store)| {
        let mut store = disk.open();
        change(&mut store);
        store.save().unwrap();
        disk.text(file)
    };
    let before = after(Disk::default(), start);
    let [first, second] = changes.map(|change| after(Disk::with(file, &before), change));
    let format = DataFile::of(file).unwrap();
    let merged = format.merge_files(Some(before.as_bytes()), second.as_bytes(), first.as_bytes());
    Disk::with(file, merged.unwrap()).open()
}

fn add(store: &mut Store, name: &str, points: i64) {
    store.add_score(&category(Rank::Score), &score(name, points)).unwrap();
}

#[test]
fn crossed_settings_keep_the_changes_of_both() {
    let start: fn(&mut Store) = |it| it.settings.muted = true;
    let store = crossed(
        "settings.toml",
        start,
        [|it| it.settings.volume = 5, |it| it.settings.muted = false],
    );
    assert_eq!(store.settings, Settings { volume: 5, ..Settings::default() });
}

#[test]
fn crossed_scores_keep_what_each_added_renamed_and_deleted() {
    let start: fn(&mut Store) = |it| (1..=3).for_each(|points| add(it, "old", points));
    let first: fn(&mut Store) = |it| {
        add(it, "ann", 5);
        it.delete(None, Some((&category(Rank::Score), &score("old", 1)))).unwrap();
    };
    let second: fn(&mut Store) = |it| {
        add(it, "bob", 4);
        add(it, "named", 3);
        it.delete(None, Some((&category(Rank::Score), &score("old", 2)))).unwrap();
    };
    assert_eq!(
        names(&crossed("scores.json", start, [first, second]), &category(Rank::Score)),
        "ann bob named"
    );
}

#[test]
fn the_parts_of_a_saved_value_all_come_from_one_file() {
    let file = |values: &str| {
        let entry = format!(r#"{{ "pack": "a", "mods": [], "values": {{ {values} }} }}"#);
        let text = format!(r#"{{ "version": 2, "games": [{entry}] }}"#);
        super::super::saved::SavedFile::parse(Some(&text)).unwrap().to_text()
    };
    let before = file(r#""well": 1, "well 1": "x", "well 2": "x""#);
    let tall = file(r#""well": 1, "well 1": "a", "well 2": "x", "well 3": "a", "level 1": true"#);
    let short = r#""well": 1, "well 1": "x", "well 2": "b", "level 2": true"#;
    let expected = file(&format!(r#"{short}, "level 1": true"#));

    assert_eq!(DataFile::Values.add_missing(&tall, Some(&file(short))).unwrap(), expected);
    let merged = DataFile::Values.merge_files(
        Some(before.as_bytes()),
        file(short).as_bytes(),
        tall.as_bytes(),
    );
    assert_eq!(merged.unwrap(), expected);
}

#[test]
fn a_spare_score_that_is_deleted_stays_deleted() {
    let (disk, category) = (Disk::with("scores.json", "{"), category(Rank::Score));
    add(&mut disk.open(), "ann", 1);
    disk.edit("scores.json", SCORES_1);
    disk.open().delete(None, Some((&category, &score("ann", 1)))).unwrap();
    assert_eq!(names(&disk.open(), &category), "");
}

#[test]
fn a_renamed_script_keeps_its_scores_and_its_set_up() {
    let named =
        |name: &str| ScoreCategory { ..category_of(&format!("user:{name}@1+big@1"), 10, 1) };
    let mut store = Disk::with("settings.toml", "[setups.mine]\nlevel = 3").open();
    store.add_score(&named("mine"), &score("ann", 1)).unwrap();
    let moved = MovedScript {
        role: Role::Pack,
        names: ("mine".into(), "ripe".into()),
        ids: Default::default(),
    };
    store.rename_scripts(Renames { scripts: vec![moved], ..Renames::default() }).unwrap();
    assert_eq!([names(&store, &named("mine")), names(&store, &named("ripe"))], ["", "ann"]);
    assert_eq!(store.settings.setups["ripe"].level, Some(3));
}
