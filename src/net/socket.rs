//! A player's WebSocket, on a thread of its own.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use http::header::LOCATION;
use http::{Response, Uri};
use tokio::sync::mpsc::{self, Receiver, Sender, UnboundedReceiver, UnboundedSender};
use tokio::time::sleep;
use tokio_tungstenite::connect_async_tls_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{BUFFER_BYTES, runtime, tls};
use crate::text::{printable, shortened};
use crate::versus::online::{MAX_MESSAGE_BYTES, SocketEvent, SocketRequest};

/// Reading pauses while this many messages are waiting to be taken.
const MAX_WAITING: usize = 256;
/// How long a closed socket has to send its last messages.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

type Wake = Arc<dyn Fn() + Send + Sync>;

pub(crate) struct Socket {
    wake: Wake,
    /// The channels to the thread, which ends when they are dropped.
    open: Option<(UnboundedSender<Vec<u8>>, Receiver<SocketEvent>)>,
    thread: Option<JoinHandle<()>>,
}

impl Socket {
    /// `wake` is called, on another thread, when there are events to take.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), open: None, thread: None }
    }

    pub fn handle_request(&mut self, request: SocketRequest) {
        match request {
            SocketRequest::Open(url) => {
                let (outbox, unsent) = mpsc::unbounded_channel();
                let (inbox, events) = mpsc::channel(MAX_WAITING);
                let worker = SocketThread { inbox, wake: Arc::clone(&self.wake) };
                self.open = Some((outbox, events));
                // If the thread cannot start, the client times out as if the relay were silent.
                self.thread = thread::Builder::new().spawn(move || worker.run(&url, unsent)).ok();
            }
            SocketRequest::Send(bytes) => _ = self.open.as_ref().map(|open| open.0.send(bytes)),
            SocketRequest::Close => self.open = None,
        }
    }

    pub fn take_events(&mut self) -> Vec<SocketEvent> {
        let Some((_, events)) = &mut self.open else { return Vec::new() };
        std::iter::from_fn(|| events.try_recv().ok()).take(MAX_WAITING).collect()
    }

    /// Closes the socket, and waits briefly for unsent messages to go.
    pub fn finish(self) {
        drop(self.open);
        _ = self.thread.map(JoinHandle::join);
    }
}

/// The thread's end of a [`Socket`].
struct SocketThread {
    inbox: Sender<SocketEvent>,
    wake: Wake,
}

impl SocketThread {
    fn run(self, url: &str, unsent: UnboundedReceiver<Vec<u8>>) {
        let Ok(runtime) = runtime() else { return };
        runtime.block_on(async {
            tokio::select! {
                ended = self.run_socket(url, unsent) => {
                    let cause = ended.map_or_else(explain, |()| "it closed the connection".into());
                    self.emit(SocketEvent::Closed(cause)).await;
                }
                () = async { self.inbox.closed().await; sleep(CLOSE_TIMEOUT).await } => {}
            }
        });
        // Do not wait for a DNS lookup that is still running.
        runtime.shutdown_background();
    }

    async fn run_socket(
        &self,
        url: &str,
        mut unsent: UnboundedReceiver<Vec<u8>>,
    ) -> Result<(), Error> {
        let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES);
        let config = config
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let connect = async |url: &str| {
            let connector = url.starts_with("wss:").then(tls::connector).transpose()?;
            connect_async_tls_with_config(url, Some(config), true, connector).await
        };
        let (socket, _) = match connect(url).await {
            Err(Error::Http(response)) if let Some(secure) = secure_twin(url, &response) => {
                connect(&secure).await
            }
            connected => connected,
        }?;
        let (mut sink, mut stream) = socket.split();
        let write = async {
            while let Some(bytes) = unsent.recv().await {
                sink.send(Message::binary(bytes)).await?;
            }
            sink.close().await?;
            std::future::pending().await
        };
        let read = async {
            while let Some(message) = stream.next().await {
                if let Message::Binary(bytes) = message? {
                    self.emit(SocketEvent::Received(bytes.into())).await;
                }
            }
            Ok(())
        };
        tokio::select! {
            biased;
            ended = read => ended,
            ended = write => ended,
        }
    }

    async fn emit(&self, event: SocketEvent) {
        if self.inbox.send(event).await.is_ok() {
            (self.wake)();
        }
    }
}

/// Returns the `wss` URL to which a response redirects, if that is on the host of `url`.
fn secure_twin<T>(url: &str, response: &Response<T>) -> Option<String> {
    let place = redirection(response)?.strip_prefix("https://")?;
    let [from, to] = [url, &format!("wss://{place}")].map(|url| url.parse::<Uri>().ok());
    to.filter(|to| from.is_some_and(|from| from.host() == to.host())).map(|to| to.to_string())
}

fn redirection<T>(response: &Response<T>) -> Option<&str> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
    location?.to_str().ok()
}

fn explain(error: Error) -> String {
    match error {
        Error::Io(cause) => {
            let of_tls = cause.get_ref().and_then(|inner| inner.downcast_ref());
            of_tls.map_or_else(|| cause.to_string(), tls::explain)
        }
        Error::Http(ref response) if let Some(place) = redirection(response) => {
            format!("it redirects to {}", printable(&shortened(place, 200)))
        }
        Error::Http(response) => {
            format!("what is there is no relay: it answers {}", response.status())
        }
        other => other.to_string(),
    }
}
