//! The relay's HTTP and WebSocket server, which runs on one thread.

use std::future::poll_fn;
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{FromRequestParts, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::{BUFFER_BYTES, Site, runtime};
use crate::versus::online::relay::{Connection, Relay, RelayLimits};
use crate::versus::online::{MAX_MESSAGE_BYTES, is_room_name};
use crate::{Error, Result};

/// The time allowed for a request's header to arrive, and for a client to take one message.
const TIMEOUT: Duration = Duration::from_secs(10);
/// The lifetime of a connection that does not become a WebSocket.
const MAX_HTTP_TIME: Duration = Duration::from_secs(300);
/// This has room for the longest URL that hyper takes, which is 64 KiB.
const MAX_HEADER_BYTES: usize = 72 << 10;
const SECOND: Duration = Duration::from_secs(1);

pub(crate) struct RelayServer {
    listener: TcpListener,
    pub address: SocketAddr,
}

struct ServerState {
    relay: Mutex<Relay>,
    site: Option<Site>,
    started: Instant,
}

impl RelayServer {
    pub fn bind(address: &str) -> Result<Self> {
        let bind = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener })
        };
        bind().map_err(|cause: std::io::Error| {
            Error::new(format!("cannot listen on {address}: {cause}"))
                .help("`--listen` takes an address and a free port, such as 127.0.0.1:8000")
        })
    }

    /// Serves for ever, and returns only if it cannot start.
    pub fn run(
        self,
        limits: RelayLimits,
        max_connections: usize,
        site: Option<Site>,
    ) -> Result<()> {
        let shared =
            ServerState { relay: Relay::new(limits).into(), site, started: Instant::now() };
        let served =
            runtime().and_then(|it| it.block_on(self.serve(shared.into(), max_connections)));
        served.map_err(|cause| Error::new(format!("cannot start the relay: {cause}")))
    }

    async fn serve(self, shared: Arc<ServerState>, max_connections: usize) -> std::io::Result<()> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let (permits, mut sweeps) = (Arc::new(Semaphore::new(max_connections)), interval(SECOND));
        loop {
            tokio::select! {
                _ = sweeps.tick() => shared.relay().sweep(shared.now()),
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => if let Ok(permit) = Arc::clone(&permits).try_acquire_owned() {
                        tokio::spawn(Arc::clone(&shared).serve_http(stream, permit.into()));
                    },
                    // The process is out of file descriptors until a connection closes.
                    Err(_) => sleep(SECOND / 10).await,
                },
            }
        }
    }
}

impl ServerState {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Locks the relay, ignoring poison so that a panic ends only one connection.
    fn relay(&self) -> MutexGuard<'_, Relay> {
        self.relay.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// `permit` counts the connection against the limit for as long as it is open.
    async fn serve_http(self: Arc<Self>, stream: TcpStream, permit: Arc<OwnedSemaphorePermit>) {
        _ = stream.set_nodelay(true);
        let service = service_fn(|request| Arc::clone(&self).respond(request, Arc::clone(&permit)));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        _ = timeout(MAX_HTTP_TIME, connection).await;
    }

    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
        permit: Arc<OwnedSemaphorePermit>,
    ) -> std::io::Result<Response> {
        let (mut head, _) = request.into_parts();
        let path = head.uri.path().to_ascii_lowercase();
        let (path, home) = path.strip_suffix('/').map_or((&*path, "./"), |path| (path, "../"));
        let room = path.rsplit('/').next().map(str::to_owned);
        let room = room.filter(|room| is_room_name(room));
        if let (Ok(upgrade), Some(room)) =
            (WebSocketUpgrade::from_request_parts(&mut head, &()).await, room.clone())
        {
            let upgrade = upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(0);
            let upgrade =
                upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
            return Ok(upgrade.on_upgrade(async move |socket| {
                self.run_socket(socket, room).await;
                drop(permit);
            }));
        }
        // The response does not reveal whether the room is open.
        Ok(match (&self.site, room) {
            (Some(site), _) if let Some(file) = site.file(head.uri.path()) => {
                Site::send(&file, Request::from_parts(head, ())).await?
            }
            (Some(_), Some(room)) => {
                Redirect::temporary(&format!("{home}#join={room}")).into_response()
            }
            (Some(_), None) => (StatusCode::NOT_FOUND, "There is no such file.\n").into_response(),
            (None, _) => "This is a Luamino relay. To enter a room, give its link to `luamino \
                join`, or to Join a room on the game's Versus screen.\n"
                .into_response(),
        })
    }

    async fn run_socket(&self, mut socket: WebSocket, room: String) {
        let mut connection = Connection::new(room, self.now());
        let mut checks = interval(SECOND);
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let next =
                poll_fn(|context| connection.next(&mut self.relay(), context.waker(), self.now()));
            tokio::select! {
                biased;
                next = next => {
                    let Some(bytes) = next else { break };
                    let sent = timeout(TIMEOUT, socket.send(Message::binary(bytes))).await;
                    if !matches!(sent, Ok(Ok(()))) {
                        break;
                    }
                }
                received = socket.recv() => {
                    let bytes = match &received {
                        Some(Ok(Message::Binary(bytes))) => Some(&bytes[..]),
                        Some(Ok(Message::Text(_))) => Some(&[][..]),
                        Some(Ok(Message::Ping(_) | Message::Pong(_))) => None,
                        Some(Ok(Message::Close(_)) | Err(_)) | None => break,
                    };
                    connection.receive(&mut self.relay(), bytes, self.now());
                }
                _ = checks.tick() => {}
            }
        }
        connection.hang_up(&mut self.relay(), self.now());
        // Closing with bytes unread would reset the connection, and might lose a refusal.
        let close = async {
            socket.send(Message::Close(None)).await.ok()?;
            while socket.recv().await?.is_ok() {}
            Some(())
        };
        _ = timeout(SECOND, close).await;
    }
}
