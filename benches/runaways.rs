//! How long a script that never ends runs, as a share of the two seconds that are promised.

use crate::{changed, time};

const RUNAWAYS: [(&str, &str); 10] = [
    ("a plain loop", "while true do end"),
    ("a loop round pcall", "while true do pcall(error) end"),
    ("endless recursion", "local function f() return 1 + f() end while true do pcall(f) end"),
    ("a slow pattern", "('a'):rep(200):find(('a*'):rep(20) .. 'b')"),
    ("comparing long strings", "local s = ('a'):rep(4e6) local t = s .. 'a' while s < t do end"),
    ("joining strings", "local s = ('a'):rep(1e6) while true do local _ = s .. s end"),
    ("formatting floats", "while true do ('%99.99f'):format(1e308) end"),
    (
        "walking a large table",
        "local t = {} for i = 1, 1e5 do t['k' .. i] = i end while next(t) do end",
    ),
    ("filling the memory", "local t = {} while true do t = { t } end"),
    (
        "garbage near the cap",
        "local t = {} for i = 1, 1e6 do t[i] = {} end while true do local _ = ('a'):rep(1e6) end",
    ),
];

pub fn run() {
    for (name, body) in RUNAWAYS {
        let (catalog, choice) = changed("classic", body);
        let taken = time(|| catalog.load(&choice).err().expect("it is stopped"));
        println!("  {name:24}{:3.0}% of two seconds", taken.as_secs_f64() * 50.0);
    }
}
