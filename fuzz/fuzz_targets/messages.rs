#![no_main]

libfuzzer_sys::fuzz_target!(|input: Vec<(u8, u8, u8, u8)>| {
    luamino::fuzz_messages(input);
});
