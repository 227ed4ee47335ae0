use super::*;

fn catalog(files: &[(&str, &str)]) -> Catalog {
    let mut catalog = Catalog::default();
    files.iter().for_each(|(path, source)| catalog.add_file(path, source));
    catalog
}

fn link(catalog: &Catalog, choice: &Choice) -> String {
    let spec = GameSpec::from(choice.clone()).with_seed(Some(1234));
    Link::to(catalog, &spec, |role, name| catalog.is_bundled(role, name)).unwrap().write().unwrap()
}

/// Returns the hash of the rules that a link gives someone who has no scripts of their own.
fn rules_of(link: &str) -> String {
    let (Link { spec, scripts, .. }, mut catalog) = (Link::read(link).unwrap(), Catalog::default());
    scripts.iter().for_each(|script| catalog.add_script(script));
    catalog.load(&spec.unwrap().choice).unwrap().bundle.hash()
}

fn one_mod(name: &str, source: &str) -> Script {
    Script {
        name: name.into(),
        role: Role::Mod,
        files: [("init.lua".into(), source.into())].into(),
    }
}

fn complaint(link: &str) -> String {
    Link::read(link).unwrap_err().to_string()
}

#[test]
fn a_link_carries_a_pack_with_all_that_it_extends_and_its_mods() {
    let catalog = catalog(&[
        ("packs/mine.lua", "return require('luamino').extend 'base'"),
        ("packs/tests/mine.lua", "-- tests"),
        ("packs/base.lua", "return require('luamino').extend 'deep'"),
        ("packs/deep/init.lua", "return require 'parts.all'"),
        ("packs/deep/parts/all.lua", "return require('luamino').extend 'modern'"),
        ("packs/private.lua", "-- not for sharing"),
        ("mods/mine.lua", "return function(pack) pack.name = 'déjà vu' end"),
    ]);
    let choice = Choice { mods: vec!["sprint".into(), "mine".into()], ..Choice::new("mine") };
    let link = link(&catalog, &choice);
    assert_eq!(rules_of(&link), catalog.load(&choice).unwrap().bundle.hash());

    let Link { scripts, spec, .. } = Link::read(&link).unwrap();
    let seed = spec.unwrap().fixed_seed();
    let files = ["base.lua", "deep/init.lua", "deep/parts/all.lua", "init.lua", "tests/rules.lua"];
    assert_eq!(Vec::from_iter(scripts[0].files.keys()), files);
    assert_eq!((scripts.len(), scripts[1].name.as_str(), seed), (2, "mine-2", Some(1234)));
}

#[test]
fn a_journey_is_carried_with_the_scripts_of_all_its_stages_and_no_others() {
    let journey = "return require('luamino.journey').pack { name = 'Trip', chapters = { { name = 'private',
        { name = 'A', pack = 'modern', goal = { lines = 1 }, stars = { 'pieces', 9, 5 } },
        { name = 'B', pack = 'base', mods = { 'twist' }, goal = { lines = 1 }, stars = { 'pieces', 9, 5 } },
    } } }";
    let catalog = catalog(&[
        ("packs/trip.lua", journey),
        ("packs/base.lua", "return require('luamino').extend 'retro'"),
        ("packs/private.lua", "-- not for sharing"),
        ("mods/twist.lua", "return function() end"),
    ]);
    let Link { scripts, .. } = Link::read(&link(&catalog, &Choice::new("trip"))).unwrap();
    assert_eq!(Vec::from_iter(scripts[0].files.keys()), ["base.lua", "init.lua", "twist.lua"]);

    let (mut friends, mut choice) = (Catalog::default(), Choice::new("trip"));
    friends.add_script(&scripts[0]);
    choice.setup.options.insert("stage".into(), "2".into());
    assert_eq!(friends.load(&choice).unwrap().rules.name, "Trip");
}

#[test]
fn a_file_with_a_bundled_name_is_carried() {
    let catalog = catalog(&[("packs/modern.lua", "return require('luamino').extend 'retro'")]);
    let choice = Choice::new("modern");
    assert_eq!(rules_of(&link(&catalog, &choice)), catalog.load(&choice).unwrap().bundle.hash());
}

#[test]
fn a_link_that_is_cut_anywhere_is_refused() {
    let catalog = catalog(&[("mods/mine.lua", "return function() end")]);
    let choice = Choice { mods: vec!["mine".into()], ..Choice::new("modern") };
    for link in [link(&catalog, &choice), link(&catalog, &Choice::new("retro"))] {
        assert!(Link::read(&format!("{link}&utm_source=chat")).is_ok());
        for length in "check".len()..link.len() {
            assert!(complaint(&link[..length]).contains("cut short"), "{}", &link[..length]);
        }
    }
}

#[test]
fn a_link_opens_with_punctuation_after_it_or_escaped_again() {
    let catalog = catalog(&[("mods/mine.lua", "return function() end")]);
    let mut choice = Choice { mods: vec!["mine".into()], ..Choice::new("modern") };
    choice.setup.options.insert("word".into(), "a+b & c.".into());
    let escaped = |link: &str| String::from_iter(form_urlencoded::byte_serialize(link.as_bytes()));
    let by_hand = ["pack=modern", "mod=sprint&set=goal=20", "seed=7&script=LS0gw6k_"];
    for link in by_hand.map(String::from).into_iter().chain([link(&catalog, &choice)]) {
        let ended = [".", ")", ").", "%29", ",", "%E2%80%9D"].map(|end| format!("{link}{end}"));
        let changed = [
            escaped(&link),
            escaped(&escaped(&format!("#{link}"))) + ".",
            link.replace('&', "&amp;"),
        ];
        for other in ended.iter().chain(&changed) {
            assert_eq!(Link::read(other), Ok(Link::read(&link).unwrap()), "{other}");
        }
    }
}

#[test]
fn an_option_keeps_its_own_full_stop() {
    let mut choice = Choice::default();
    choice.setup.options.insert("word".into(), "etc.".into());
    let link = Link { spec: Some(choice.into()), ..Link::default() };
    for text in [link.write().unwrap(), "set=word=etc.".into()] {
        assert_eq!(Link::read(&text).unwrap(), link);
    }
}

#[test]
fn the_links_of_every_version_still_open() {
    let Link { spec, scripts, .. } =
        Link::read("pack=modern&mod=sprint&set=goal%3D20&seed=7&script=LS0gw6k_").unwrap();
    let seed = spec.as_ref().unwrap().fixed_seed();
    let Choice { pack, mods, setup } = spec.unwrap().choice;
    assert_eq!((pack, mods), ("modern".into(), vec!["sprint".into(), "editor".into()]));
    assert_eq!((setup.options["goal"].as_str(), seed), ("20", Some(7)));
    assert_eq!(scripts, [one_mod("editor", "-- é?")]);

    let Link { scripts, .. } = Link::read(include_str!("version-1.txt").trim()).unwrap();
    assert_eq!(scripts, [one_mod("mine", "return function() end")]);
}

#[test]
fn files_that_are_unsafe_newer_or_too_large_are_refused() {
    let with = |version: u8, json: &str| {
        let bytes = [vec![version], compress_to_vec_zlib(json.as_bytes(), 1)].concat();
        complaint(&format!("files={}", URL_SAFE_NO_PAD.encode(bytes)))
    };
    let script = |name: &str, path: &str| {
        format!(r#"[{{"name":"{name}","role":"mod","files":{{"init.lua":"","{path}":""}}}}]"#)
    };
    assert!(with(1, &script("../up", "a.lua")).contains("cannot be a script's name"));
    for path in ["../a.lua", "/a.lua", "a.exe", ".git/a.lua", "C:a.lua"] {
        assert!(with(1, &script("mine", path)).contains("cannot be the name"), "{path}");
    }
    assert!(with(2, "[]").contains("newer Luamino"));
    assert!(with(1, &" ".repeat(MAX_UNPACKED_BYTES + 1)).contains("damaged"));
    assert!(complaint(&"x".repeat(MAX_LINK_CHARS + 1)).contains("the limit is"));
}
