use super::super::Address;

#[test]
fn a_link_or_a_code_is_read_however_it_was_passed_on() {
    for (text, url) in [
        ("ws://127.0.0.1:5866/Room", "ws://127.0.0.1:5866/room"),
        (" <https://example.org/games/room/>\n", "wss://example.org/games/room"),
        ("HTTP://[::1]:80/room", "ws://[::1]:80/room"),
        ("example.org/room", "wss://example.org/room"),
        ("localhost:5866/room", "ws://localhost:5866/room"),
        ("K7M2-X9QR-40AB ", "wss://usual.example/k7m2-x9qr-40ab"),
        ("k7m2x9qr40ab.", "wss://usual.example/k7m2-x9qr-40ab"),
        ("K7M2 X9QR 40AB", "wss://usual.example/k7m2-x9qr-40ab"),
        ("(https://example.org/k7m2x9qr40ab).", "wss://example.org/k7m2-x9qr-40ab"),
        ("http://example.org/index.html#join=room", "ws://example.org/room"),
        ("https://site.example/#join=wss%3A%2F%2Fexample.org%2Froom", "wss://example.org/room"),
    ] {
        let address = Address::parse(text, "https://usual.example/").unwrap();
        assert_eq!(address.socket_url(), url);
        assert_eq!(Address::parse(&address.to_string(), "").unwrap(), address);
    }
}

#[test]
fn what_is_no_room_says_why() {
    for (text, why) in [
        ("room", "names no relay"),
        ("ws://example.org/", "with no room after it"),
        ("ftp://example.org/room", "not a relay's address"),
        ("ws://user@example.org/room", "not a relay's address"),
        ("ws://two words/room", "not a relay's address"),
        ("ws://example.org/my room", "not a room's name"),
        (&format!("ws://example.org/{}", "x".repeat(65)), "not a room's name"),
    ] {
        let error = Address::parse(text, "").unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
}

#[test]
fn each_new_room_has_a_code_of_its_own() {
    let [first, second] = [(); 2].map(|()| Address::new_on("example.org").unwrap().room);
    assert!(first != second && first.len() == 14, "{first} {second}");
}
