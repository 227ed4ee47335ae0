//! The bundled scripts, under each way that another mod has of changing the game.

use luamino::Controls;

use crate::common::{GameBuilder, bundled, for_all_from, make_moves, moves, pack, shown, variant};

/// Runs `body` on the second tick, after the listeners of the scripts so far.
fn meddled(table: GameBuilder, body: &str) -> GameBuilder {
    table
        .changed(&format!("pack:on('tick', function(game) if game.ticks == 2 then {body} end end)"))
}

#[test]
fn sprint_counts_lines_however_they_come() {
    for way in ["game:add_lines(1)", "game:push_row '##########' game:clear()"] {
        let table = meddled(pack("modern").with_mod("sprint").set("goal", 1), way);
        assert_eq!(table.play("tick*3").outcome.as_deref(), Some("won"), "{way}");
    }
}

#[test]
fn dig_counts_garbage_however_it_comes_and_goes() {
    for (way, left) in [
        ("game:remove_row(1)", "1"),
        ("game:push_row '#.........'", "3"),
        ("for x = 1, 10 do game:set(x, 2, nil) end", "1"),
        ("for x = 1, 10 do game:set(x, 1, 'garbage') end game:clear()", "1"),
        ("game:remove_row(1) game:remove_row(1)", "0"),
    ] {
        let report = meddled(pack("modern").with_mod("dig").set("depth", 2), way).play("tick*3");
        assert_eq!((&*shown(&report, "To dig"), report.outcome.is_some()), (left, left == "0"));
    }
}

#[test]
fn arcade_counts_each_piece_and_line_however_they_come() {
    let table = pack("arcade").changed("pack.hold, pack.initial = true, { 'hold' }");
    let lock = "down*20 +down tick -down";
    assert_eq!(table.play(&format!("{lock} +hold tick*30")).level, 1);
    assert_eq!(table.play(&format!("{lock} tick*30 hold")).level, 1);
    assert_eq!(meddled(table, "game:add_lines(3)").play(&format!("{lock} tick*30")).level, 4);
}

#[test]
fn every_script_plays_on_under_a_mod_that_uses_every_method() {
    let everything = include_str!("everything.lua");
    let packs = bundled("packs").into_iter().map(|name| pack(&name));
    let mods = bundled("mods").into_iter().map(|name| pack("modern").with_mod(&name));
    for (seed, table) in (0..).zip(packs.chain(mods)) {
        let table = table.file("mods/everything.lua", everything).with_mod("everything").seed(seed);
        for_all_from(seed, 2, moves(100..600), |moves| {
            let mut game = table.start();
            make_moves(&mut game, &moves);
            assert_eq!(game.game().fault(), None, "{:?}", table.choice);
        });
    }
}

/// The first drop clears a line.
fn with_own_versus(fields: &str) -> GameBuilder {
    let table = variant(&format!("pack.versus = {{ {fields} }}")).with_mod("versus");
    table.queue("O O O").board("#####..###")
}

#[test]
fn versus_sends_whatever_number_a_pack_gives() {
    for (amount, sent) in [("2.9", 2), ("-3", 0), ("nil", 0), ("2500", 2500)] {
        let table = with_own_versus(&format!("attack = function() return {amount} end"));
        assert_eq!(table.play("drop").sent, sent, "{amount}");
    }
    for amount in ["'many'", "math.huge", "0 / 0"] {
        let table = with_own_versus(&format!("attack = function() return {amount} end"));
        assert!(table.error("drop").contains("versus.attack: expected"), "{amount}");
    }
}

#[test]
fn versus_gives_a_pack_its_garbage_by_the_cap() {
    let garbage = "cap = 3, garbage = function(amount, game) game:say('got ' .. amount) end";
    for (more, said) in [("", &["got 3"][..]), ("clears_defer = false", &["got 3", "got 1"])] {
        let table = with_own_versus(&format!("{garbage}, {more}"));
        assert_eq!(table.play("receive:4 drop drop").said, said);
    }
}

#[test]
fn a_mistake_in_versus_shows_with_no_mod() {
    for mistake in ["atack = 1", "garbage = 3", "cap = 0", "clears_defer = 1"] {
        let error = variant(&format!("pack.versus = {{ {mistake} }}")).load().err().expect(mistake);
        assert!(error.to_string().contains(mistake.split(' ').next().unwrap()), "{error}");
    }
}

#[test]
fn finesse_counts_only_the_ways_that_the_scripts_allow_and_leaves_no_trace() {
    let table = pack("modern").queue("T T").with_mod("finesse").changed(
        "local asked = 0
         function pack.find_kicks(turn, game)
           asked = asked + 1
           game:show('Asked', asked)
           return turn.turn == 'ccw' and { { 99, 0 } } or nil
         end",
    );
    let report = table.play("cw*3 drop");
    assert_eq!([shown(&report, "Wasted"), shown(&report, "Asked")], ["0", "3"]);
    assert_eq!(table.play("cw*3 drop cw*7 drop").said, ["Shortest: cw, cw, cw"]);
}

#[test]
fn versus_sends_a_message_with_no_amount_after_an_attack_that_was_all_cancelled() {
    let attack = "attack = function(_, game) return game.lines == 2 and 2 or { curse = true } end,
      outgoing = function(message, game) game:say(tostring(message.curse)) end";
    let table = with_own_versus(attack).board(&"#####..###\n".repeat(4));
    assert_eq!(table.play("receive:2 drop drop").said, ["true"]);
}
