//! A thousand rooms of two through `luamino serve`, beside the same pairs connected directly. It
//! speaks the protocol from `docs/protocol.md`, and reads the relay's costs from Linux's `/proc`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{LocalSet, spawn_local};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const ROOMS: u32 = 1000;
/// A client sends its moves every 100 ms, and an attack at once.
const PERIOD: Duration = Duration::from_millis(90);
/// The size of a room's rules for `modern` with `versus`.
const RULES_BYTES: usize = 30_000;
/// Nothing is measured until all the rooms have been opened.
const WARM_UP: Duration = Duration::from_secs(5);
/// The round is long, since the relay's log grows until the next round.
const ROUND: Duration = Duration::from_secs(180);
const BASELINE: Duration = Duration::from_secs(30);

type Socket = WebSocketStream<TcpStream>;
/// An entry of a round's log: the time since the last entry, the machine, and its moves.
type LogEntry = (u32, u8, Option<Vec<u8>>);

thread_local! {
    /// The delay of each move, in microseconds.
    static DELAYS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub fn run() {
    let mut relay = Command::new(env!("CARGO_BIN_EXE_luamino"));
    relay.args(["serve", "--listen", "127.0.0.1:0"]).stdout(Stdio::piped());
    let mut relay = relay.spawn().expect("the relay starts");
    let url = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    let direct = measure(BASELINE, async |_| connect_directly().await);
    let relayed =
        measure(ROUND, async |room| [enter(&url, room, 0).await, enter(&url, room, 1).await]);
    let read = |file| std::fs::read_to_string(format!("/proc/{}/{file}", relay.id())).unwrap();
    let (status, nanoseconds) = (read("status"), read("schedstat"));
    relay.kill().and_then(|()| relay.wait()).expect("the relay stops");

    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let number = |text: &str| text.split_whitespace().next().unwrap().parse::<f64>().unwrap();
    let core = number(&nanoseconds) / 1e9 / ROUND.as_secs_f64();
    let rate = relayed.len() as f64 / (ROUND - WARM_UP).as_secs_f64();
    println!(
        "  {ROOMS} rooms, {rate:.0} moves a second: {:.0}% of a core, {:.0} MiB",
        100.0 * core,
        number(peak) / 1024.0
    );
    for (name, share) in [("median", 0.5), ("99th percentile", 0.99), ("99.9th", 0.999)] {
        let [direct, relayed] = [&direct, &relayed]
            .map(|all| f64::from(all[(all.len() as f64 * share) as usize]) / 1000.0);
        println!("  {name}: {relayed:.2} ms, beside {direct:.2} ms with no relay");
    }
}

/// How long each move took to reach the opponent, sorted.
fn measure(length: Duration, pair: impl AsyncFn(u32) -> [Socket; 2]) -> Vec<u32> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    LocalSet::new().block_on(&runtime, async {
        let began = Instant::now();
        for room in 0..ROOMS {
            for (seat, socket) in (0..).zip(pair(room).await) {
                spawn_local(play(
                    socket,
                    seat,
                    began,
                    PERIOD * (room + ROOMS * u32::from(seat)) / (2 * ROOMS),
                ));
            }
        }
        tokio::time::sleep_until((began + length).into()).await;
    });
    let mut delays = DELAYS.take();
    delays.sort_unstable();
    delays
}

fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(1024))
}

fn message(fields: impl Serialize) -> Message {
    Message::binary(postcard::to_allocvec(&fields).unwrap())
}

async fn connect_directly() -> [Socket; 2] {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let near = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let (far, _) = listener.accept().await.unwrap();
    [&near, &far].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
    let near = WebSocketStream::from_raw_socket(near, Role::Client, config()).await;
    [near, WebSocketStream::from_raw_socket(far, Role::Server, config()).await]
}

async fn enter(url: &str, room: u32, seat: u8) -> Socket {
    let stream = TcpStream::connect(url.trim_start_matches("ws://")).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let (mut socket, _) =
        client_async_with_config(format!("{url}/{room}"), stream, config()).await.unwrap();
    let profile = ("Player", [0u8; 9], false);
    socket.send(message((0u8, 4u8, [seat; 16], 0u8, profile))).await.unwrap();
    socket.next().await.unwrap().unwrap();
    if seat == 0 {
        socket.send(message((1u8, vec![7u8; RULES_BYTES]))).await.unwrap();
    }
    socket.send(message((2u8, 0u32, 2u8, None::<u8>))).await.unwrap();
    socket
}

/// Sends moves and times the opponent's. A move holds its time of sending, padded to a real size.
async fn play(mut socket: Socket, seat: u8, began: Instant, offset: Duration) {
    let micros = || began.elapsed().as_micros() as u32;
    let mut interval = tokio::time::interval_at((began + offset).into(), PERIOD);
    interval.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
    loop {
        tokio::select! {
            _ = interval.tick() => {
                let moves = [&micros().to_le_bytes()[..], &[0; 3]].concat();
                socket.send(message((3u8, 1u32, moves))).await.unwrap();
            }
            Some(Ok(received)) = socket.next() => if began.elapsed() > WARM_UP {
                for moves in opponents_moves(&received.into_data(), seat) {
                    let sent = u32::from_le_bytes(*moves.first_chunk().unwrap());
                    DELAYS.with_borrow_mut(|delays| delays.push(micros() - sent));
                }
            },
        }
    }
}

/// The opponent's moves in a message, which is either a part of the relay's log or sent directly.
fn opponents_moves(message: &[u8], own_seat: u8) -> Vec<Vec<u8>> {
    match postcard::from_bytes::<(u8, u32, Vec<u8>)>(message) {
        Ok((3, _, moves)) if moves.len() == 7 => vec![moves],
        Ok((4, _, log)) => {
            let mut rest = &log[..];
            let items = std::iter::from_fn(|| {
                let item: LogEntry;
                (item, rest) = postcard::take_from_bytes(rest).ok()?;
                Some(item)
            });
            items.filter_map(|(_, seat, moves)| moves.filter(|_| seat != own_seat)).collect()
        }
        _ => Vec::new(),
    }
}
