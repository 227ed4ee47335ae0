//! What differs between processes or platforms in stock Lua, pinned.

mod generated;

use crate::common::{shown, variant};

fn value(code: &str) -> String {
    let table = variant(&format!(
        "local function value() {code} end pack:on('start', function(game) game:show('value', value()) end)"
    ));
    shown(&table.seed(1).play(""), "value")
}

#[test]
fn keys_come_as_numbers_strings_booleans_and_then_objects_by_age() {
    let order = |iterator: &str| {
        value(&format!(
            "local old, young = {{}}, function() end
             local t = {{ [young] = 'k', [old] = 'j', [math.abs] = 'i', [true] = 'h', [false] = 'g', b = 'f', B = 'e', [9] = 'd', 'b', [1.5] = 'c', [-1] = 'a' }}
             local s = '' for _, letter in {iterator} do s = s .. letter end return s"
        ))
    };
    assert_eq!([order("pairs(t)"), order("next, t")], ["abcdefghijk"; 2]);
}

#[test]
fn keys_can_be_removed_during_a_walk_and_walks_can_nest() {
    let code = "local t, s = { a = 1, b = 1, c = 1, d = 1 }, ''
                for key in next, t do t[key], t.b = nil, nil s = s .. key .. ':' for inner in next, t do s = s .. inner end end
                return s .. tostring(next(t))";
    assert_eq!(value(code), "a:cdc:dd:nil");
}

#[test]
fn no_address_shows() {
    let code = "local t = {} return ('%s, %s, %s'):format(t, function() end, tostring(t))";
    assert_eq!(value(code), "table: 0x00000001, function: 0x00000002, table: 0x00000001");
    assert_eq!(value("return (pcall(string.format, '%p', {}))"), "no");
}

#[test]
fn a_nan_has_no_sign() {
    assert_eq!(value("return ('%s %s %f %f'):format(0/0, -(0/0), 0/0, -(0/0))"), "nan nan nan nan");
}

#[test]
fn sort_breaks_ties_one_way() {
    let code = "local t, sum = {}, 0
                for i = 1, 3000 do t[i] = { key = i > 2900 and 0 or i % 2, i } end
                table.sort(t, function(a, b) return a.key < b.key end)
                for place, entry in ipairs(t) do sum = sum + place * entry[1] end
                return sum";
    assert_eq!(value(code), "6275773651");
}

#[test]
fn the_math_functions_and_powers_are_the_same_to_the_last_bit() {
    let code = "local hash = 0
                for i = 1, 5000 do
                  local x = i / 777
                  for _, y in ipairs { x ^ 1.7, 1.01 ^ x, math.sin(x), math.cos(x), math.tan(x), math.exp(x), math.log(x),
                    math.log(x, 2), math.log(x, 10), math.atan(x, 2), math.asin(x / 7), math.acos(x / 7) } do
                    hash = hash * 31 + string.unpack('i8', string.pack('d', y))
                  end
                end
                return hash";
    assert_eq!(value(code), "-3122794269610777875");
}

#[test]
fn a_seed_always_rolls_the_same_numbers() {
    let code = "return table.concat({ math.random(6), math.random(-5, 1000), math.random(0), math.random() }, ' ')";
    assert_eq!(value(code), "4 117 9053313422627193181 0.60236449824569");
    assert_eq!(
        value(
            "math.randomseed(4) local first = math.random(0) math.randomseed(4) return first == math.random(0)"
        ),
        "yes"
    );
}

#[test]
fn the_corners_of_format_come_out_one_way() {
    let code = "return ('%a %q %#g %5.1f'):format(5e-324, 2^-1030, 999999.5, 0.25)";
    assert_eq!(value(code), "0x0.0000000000001p-1022 0x0.01p-1022 1.00000e+06   0.2");
}

#[test]
fn a_position_past_32_bits_does_not_wrap() {
    let code = "local far = (1 << 32) + 1
                return ('[%s] %s %s'):format(('abc'):sub(far), ('abc'):find('a', far), select('#', ('abc'):byte(far)))";
    assert_eq!(value(code), "[] nil 0");
}

/// The sum of many borders, of tables that lose and regain keys while `between` runs.
fn borders(key: &str, between: &str) -> String {
    value(&format!(
        "local sum = 0
         for size = 1, 40 do
           local t, keys = {{}}, {{}}
           for i = 1, size do keys[i] = {key} t[keys[i]] = true end
           for i = 1, 3 * size do
             local key = keys[i * 7 % size + 1]
             t[key] = nil
             {between}
             t[key], t[i] = i % 4 ~= 0 or nil, i % 3 ~= 0 or nil
             sum = (sum * 31 + #t) % 1000003
           end
         end
         return sum"
    ))
}

#[test]
fn the_border_of_a_table_with_holes_owes_nothing_to_addresses_or_the_collector() {
    const COLLECT: &str = "local _ = ('x'):rep(300):rep(400)";
    for key in ["{}", "function() return i end", "'key' .. i", "('long'):rep(20) .. i"] {
        assert_eq!(borders(key, ""), borders(key, COLLECT), "{key}");
    }
    // This also moves if the library uses more tables as keys. A replay carries its own library.
    assert_eq!(borders("{}", ""), "54496");
}

/// Both figures are the release's.
#[test]
fn a_table_with_no_object_as_a_key_has_the_border_of_stock_lua() {
    assert_eq!([borders("i + 0.5", ""), borders("'key' .. i", "")], ["45328", "606649"]);
}

#[test]
fn an_object_that_is_no_longer_a_key_is_collected() {
    let code = "local t, megabyte = {}, ('x'):rep(1e3):rep(9e2)
                for i = 1, 600 do t[-i] = true end
                for i = 1, 300 do local key = { megabyte .. i } t[key] = true t[key] = nil end
                return 'fits'";
    assert_eq!(value(code), "fits");
}
