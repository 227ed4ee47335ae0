//! The methods and fields that control a game, given the worst that a script can think of.

use luamino::{Controls, Input, Replay};

use crate::common::{assert_mentions, on, pack, variant};

/// Each entry is a valid call, with `V` where a value goes.
const CALLS: [(&str, &str); 49] = [
    ("game:change(V)", "{}"),
    ("game:change { repeat_ticks = { delay = V, period = V } }", "0"),
    ("game:change { soft_drop = { factor = V }, drop_speed = V }", "2"),
    ("game:change { shift_cells = V, lock_reset = V }", "2"),
    ("game:change { previews = V }", "game.pieces % 17"),
    ("game:change { hold = V, drop_locks = V }", "game.pieces % 2 == 0"),
    ("game:change { fade_ticks = V, spawn_drop = V }", "3"),
    ("game:change { initial = V, top_out = V }", "{}"),
    ("game:fits(V)", "{}"),
    ("game:fits { x = V, y = V }", "3"),
    ("game:place { name = V }", "'I'"),
    ("game:place { facing = V, move = 'turn' }", "'R'"),
    ("game:place { x = V, y = V }", "3"),
    ("game:lock(V)", "nil"),
    ("game:unlock(V)", "nil"),
    ("game:clear(V)", "nil"),
    ("game:wait(V)", "2"),
    ("game:set_lock_timer(V)", "29"),
    ("game:held(V)", "'left'"),
    ("game:set_queue(V)", "game.piece_names"),
    ("game:set_queue { V, V, V, V, V, V }", "'O'"),
    ("game:set_hold(V)", "'O'"),
    ("game:set(1, 1, 'I', 0, V)", "1"),
    ("game:placements(V)", "'O'"),
    ("game:mark('a', V) game:mark(V, { cells = { { V, V } } })", "nil"),
    ("game:mark('a', { cells = { { 1, 1 } }, color = V, style = V })", "nil"),
    ("game:gauge(V, V, V)", "1"),
    ("game:record('a', V) game:record(V, 1)", "1"),
    ("game:save('a', V) game:save(V, 1)", "'a'"),
    ("game:send(V)", "1"),
    ("game:add_cancelled(V)", "1"),
    ("game:change { rise = V }", "0.5"),
    ("game:change { pointer = V }", "game.pieces % 2 == 0"),
    ("game:mark('a', { piece = V })", "'T'"),
    ("game:mark('a', { piece = 'I', facing = V })", "'R'"),
    ("game:mark('a', { piece = 'I', x = V, y = V, rides = true })", "3"),
    ("game:mark('a', { area = V, cells = { { 1, 1 } } })", "'well'"),
    ("game:mark('a', { block = V, cells = { { 1, 1 } } })", "'T'"),
    ("game:mark('a', { glyph = V }) game:mark('a', { sprite = V })", "'#'"),
    ("game:mark('a', { text = V, cells = { { 1, 1 } } })", "'Hello'"),
    ("game:mark('a', { rides = V })", "true"),
    ("game:put(V)", "{ name = 'O', x = 1, y = 5 }"),
    ("game:put { name = 'O', x = V, y = V }", "3"),
    ("game:swap(V, V, 1, 1) game:swap(1, 1, V, V)", "2"),
    ("game:end_move(V)", "nil"),
    ("game:next(V)", "{}"),
    ("game:next { label = V }", "'On'"),
    ("game:next { options = V } game:next { options = { flips = V } }", "nil"),
    ("game:next { now = V }", "game.pieces > 3"),
];

/// These have a limit of their own on how many may wait, and stop the game until they are answered.
const QUESTIONS: [&str; 8] = [
    "game:ask(V, print)",
    "game:ask({ cards = { {} } }, V)",
    "game:ask({ cards = V }, type) game:ask({ cards = { V } }, type)",
    "game:ask({ title = V, text = V, cards = { {} } }, type)",
    "game:ask({ cards = { { title = V, text = V, note = V } } }, type)",
    "game:ask({ cards = { { glyph = V } } }, type) game:ask({ cards = { { sprite = V } } }, type)",
    "game:ask({ cards = { { picture = V } } }, type)",
    "game:ask({ cards = { { color = V }, { disabled = V } } }, type)",
];

const WORST: &str = "math.maxinteger, math.mininteger, 1e308, math.huge, -math.huge, 0 / 0, -1, 0, 0.5, \
    '', '\\0\\255', ('x'):rep(2e4), true, false, {}, { {} }, print, game";

const MOVES: &str =
    "receive:1 tap:well:1:1 +left +down tick*3 cw left*9 hold +drop -drop tick*40 down*30 tick*40";

const EVENTS: &str =
    "start spawn key move turn hold tick lock clear settle over land blocked receive pointer";
const FUNCTIONS: &str = "next_piece find_clear action find_kicks score level speed lock_ticks \
    ghost entry_ticks clear_ticks";

/// Plays the moves one by one, answering a question or two before each.
fn play_and_answer(controls: &mut impl Controls, moves: &str) -> luamino::Result<()> {
    for word in moves.split_whitespace() {
        (0..2).for_each(|_| controls.input(Input::Choose(0)));
        _ = controls.play(word);
    }
    controls.game().fault().cloned().map_or(Ok(()), Err)
}

#[test]
fn no_value_does_worse_than_raise_an_error() {
    let calls = CALLS.map(|(call, _)| call).into_iter().chain(QUESTIONS);
    for (call, name) in calls.flat_map(|call| [(call, "modern"), (call, "pop")]) {
        let table = pack(name).changed(&format!(
            "local function abuse(game)
               for _, V in ipairs {{ {WORST} }} do pcall(function() {call} end) end
             end
             pack:on('key', abuse)
             function pack.find_clear(game) if game.ticks < 9 then abuse(game) end end"
        ));
        let mut game = table.start();
        // Only a limit gets past `pcall`.
        if let Err(error) = play_and_answer(&mut game, MOVES) {
            assert_mentions(&error.to_string(), &["limit"]);
        }
    }
}

#[test]
fn a_wrong_value_is_named_at_its_line() {
    for (call, words) in [
        ("game:fits { x = 0 / 0 }", "game:fits.x"),
        ("game:place { facing = 'Q' }", "`Q`"),
        ("game:place { move = 'jump' }", "jump"),
        ("game:wait(1)", "`find_clear`"),
        ("game:set_lock_timer(-1)", "the ticks"),
        ("game:set_queue { 'Q' }", "`Q`"),
        ("game:set_queue 'T'", "a list"),
        ("game:set_hold {}", "the piece's name"),
        ("game:mark('a', { cells = { 1, 2 } })", "a pair"),
        ("game:gauge('a', 1, 0)", "the maximum"),
        ("game:gauge('a', 0 / 0, 1)", "the value"),
        ("game:record('score', 1)", "another name"),
        ("game:save('a', {})", "the value"),
        ("game:send(math.huge)", "the amount"),
        ("game.place { x = 1 }", "with a colon"),
        ("game:mark('a', { area = 'trey' })", "no area `trey`"),
        ("game:mark('a', { x = 1, y = 1 })", "`piece`"),
        ("game:mark('a', { text = ('x'):rep(201) })", "200"),
        ("game:swap(1, 1, 0, 1)", "outside the well"),
        ("game:change { rise = 1.5 }", "from 0 to 1"),
        ("game:put { x = 1, y = 1, name = 'Q' }", "`Q`"),
        ("game:ask({ cards = {} }, print)", "at least one card"),
        ("game:ask({ cards = { { disabled = true } } }, print)", "at least one card"),
        ("game:ask { cards = { {} } }", "a function"),
        ("game:ask({ cards = { { tilte = 'a' } } }, print)", "`title`"),
        ("game:next { options = { forbiden = true } }", "`forbidden`"),
    ] {
        assert_mentions(&on("tick", call).error("tick"), &["mine.lua:2", words]);
    }
}

#[test]
fn a_wrong_field_is_named_at_load() {
    const FIELDS: &str = "drop_locks shift_cells start_ticks hold rank action find_kicks figures \
        keys areas falling find_moves rise pointer";
    for field in FIELDS.split_whitespace() {
        for value in ["-1", "0 / 0", "'x'", "{ {} }"] {
            let error = variant(&format!("pack.{field} = {value}")).error("");
            assert_mentions(&error, &["mine.lua:2", field]);
        }
    }
    for (change, words) in [
        ("pack.help = ('x'):rep(2001)", "2000"),
        ("pack.help = {}", "help"),
        ("pack.figures = { ('x'):rep(40):byte(1, -1) }", "32"),
        ("pack.areas.a = { width = 65, height = 1 }", "1 to 64"),
        ("pack.areas.a = { width = 1, height = 0 / 0 }", "height"),
        ("pack.areas.well = { width = 1, height = 1 }", "not `well`"),
        ("for i = 1, 9 do pack.areas['a' .. i] = { width = 1, height = 1 } end", "8"),
        ("pack.keys = { { name = 'zap', key = 'Q' } }", "`KeyQ`"),
        ("pack.keys = { { name = 'zap', key = 'Escape' } }", "keeps `Escape`"),
        ("pack.keys = { { name = 'zap', repeats = 1 } }", "repeats"),
        ("pack.keys = { { name = 'zap', label = ('x'):rep(41) } }", "40"),
    ] {
        assert_mentions(&variant(change).error(""), &["mine.lua", words]);
    }
    assert_mentions(&variant("pack.shift_cells = 1e9").error(""), &["1 to 16"]);
    assert_mentions(&variant("pack.api = 3").error(""), &["newer Luamino"]);
    assert_eq!(variant("pack.api, pack.start_ticks = 2, math.huge").play("tick*9").piece, None);
}

#[test]
fn a_call_in_a_loop_meets_the_budget() {
    for (call, good) in CALLS {
        // Spend most of the budget first, on an operation that takes little real time.
        let table = pack("modern").changed(&format!(
            "pack:on('tick', function(game)
               local V, text = {good}, ('x'):rep(1e3):rep(1e3)
               for _ = 1, 1200 do local _ = text .. 'x' end
               while true do pcall(function() {call} end) end
             end)"
        ));
        assert_mentions(&table.error("tick"), &["budget of 20000000 instructions"]);
    }
}

#[test]
fn what_piles_up_has_a_limit() {
    for (call, limit) in [
        ("game:mark(i, { cells = {} })", "64 marks"),
        ("game:gauge(i, 1, 1)", "8 gauges"),
        ("game:record('r' .. i, 1)", "32 records"),
        ("game:save('k' .. i, 1)", "256 keys"),
        ("game:save('k', ('x'):rep(100 * i))", "10000 bytes"),
        ("game:ask({ cards = { {} } }, print)", "64 questions"),
    ] {
        let body = format!("for i = 1, 300 do pcall(function() {call} end) end");
        assert_mentions(&on("tick", &body).error("tick"), &[limit]);
    }
    let long = "local names = {} for i = 1, 1001 do names[i] = 'T' end game:set_queue(names)";
    assert_mentions(&on("tick", long).error("tick"), &["1000"]);
}

#[test]
fn each_can_be_called_from_every_event_and_every_function() {
    let question = ("game:ask({ cards = { {} } }, V)", "function() game:end_move() end");
    let on_both = |call| [(call, true), (call, false)];
    for ((call, good), falls) in CALLS.into_iter().chain([question]).flat_map(on_both) {
        let hook = |places: &str| {
            format!(
                "local calls = 0
                 pack.falling = {falls}
                 pack:on('key', function(game) game:put {{ name = 'I', x = 1, y = 1 }} end)
                 local function try(game)
                   calls = calls + 1
                   if calls % 3 > 0 then pcall(function() local V = {good} {call} end) end
                 end
                 {places}"
            )
        };
        let events =
            hook(&format!("for event in ('{EVENTS}'):gmatch '%S+' do pack:on(event, try) end"));
        let functions = hook(&format!(
            "for name in ('{FUNCTIONS}'):gmatch '%S+' do
               local old = pack[name]
               pack[name] = function(...) try((select(-1, ...))) return old(...) end
             end"
        ));
        for body in [events, functions] {
            let table = pack("modern").size(4, 8).board("###.").changed(&body);
            let mut recorder = table.queue(if falls { "I I T" } else { "" }).record();
            let moves = format!("+drop -drop {MOVES} {}", "+drop -drop tick*3 ".repeat(12));
            if let Err(error) = play_and_answer(&mut recorder, &moves) {
                assert_mentions(&error.to_string(), &["limit"]);
            }
            let replay = Replay::decode(&recorder.replay().encode().unwrap()).unwrap();
            assert_eq!(
                replay.verify().unwrap().game().report(),
                recorder.game().report(),
                "{call}"
            );
        }
    }
}
