//! The thread that keeps a WebSocket open, and opens it again whenever it is lost.

use std::{error::Error, io, thread, time::Duration};

use futures_util::{SinkExt, StreamExt};
use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Ack, Envelope, Event, Hello, Phase, Reply, Request},
};
use hoilang_model::Failure;
use serde::Deserialize;
use tokio::{
    runtime::{Builder, Runtime},
    sync::mpsc,
    time::{Instant, sleep_until, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use super::{
    HallLocation,
    api::Api,
    dial::{self, Setback, Socket},
};

/// After this much silence the hall is pinged, and after three times as much it counts as lost.
const QUIET: Duration = Duration::from_secs(4);
const FIRST_RETRY: Duration = Duration::from_millis(200);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// However long the hall asks to be left alone.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// The id of `hello`. Other requests count up from here.
pub const HELLO_ID: i64 = 0;

pub enum News {
    /// `hello` went through, on the first socket or a later one.
    Connected(Ack),
    Event(Event),
    /// The player is in a room whose game this release does not have.
    UnknownGame {
        is_waiting: bool,
    },
    /// The socket is gone, and another is being tried.
    Lost(Failure),
    /// The hall will not have this token, so nothing more is tried.
    Refused(Refusal),
}

pub enum Incoming {
    Reply(Reply),
    News(News),
}

/// The thread ends when the sender is dropped.
pub fn spawn(
    location: HallLocation,
    token: String,
) -> io::Result<(mpsc::UnboundedSender<Envelope>, async_channel::Receiver<Incoming>)> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let (sender, requests) = mpsc::unbounded_channel();
    let (incoming, receiver) = async_channel::unbounded();
    let worker = Worker { location, token, requests, incoming, retry: FIRST_RETRY };
    thread::Builder::new().name("socket".to_owned()).spawn(move || worker.run(&runtime))?;
    Ok((sender, receiver))
}

struct Worker {
    location: HallLocation,
    token: String,
    requests: mpsc::UnboundedReceiver<Envelope>,
    incoming: async_channel::Sender<Incoming>,
    retry: Duration,
}

/// An error is worth another try. `Ok` means that this thread's work is over.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

impl Worker {
    fn run(mut self, runtime: &Runtime) {
        while let Err(Setback { failure, retry_after }) = self.connect_once(runtime) {
            tracing::debug!(?failure, "there is no connection");
            self.report(News::Lost(failure));
            // Requests that were meant for the lost socket are dropped while this waits.
            let pause = wait(self.retry, retry_after);
            let until_closed = async { while self.requests.recv().await.is_some() {} };
            if runtime.block_on(async { timeout(pause, until_closed).await }).is_ok() {
                return;
            }
            self.retry = LONGEST_RETRY.min(self.retry * 2);
        }
    }

    fn connect_once(&mut self, runtime: &Runtime) -> Result<(), Setback> {
        let api = Api::new(self.location.address()?);
        let socket = runtime.block_on(dial::open(&api))?;
        runtime.block_on(self.converse(socket)).map_err(|error| match error.downcast::<Refusal>() {
            Ok(refusal) => Failure::Refused(*refusal).into(),
            Err(error) => api.unreachable(&*error).into(),
        })
    }

    async fn converse(&mut self, mut socket: Socket) -> Outcome {
        let hello = Envelope::new(HELLO_ID, Request::Hello(Hello::new(self.token.clone())));
        send(&mut socket, Message::text(serde_json::to_string(&hello)?)).await?;
        let mut heard = Instant::now();
        let mut pinged = false;
        loop {
            tokio::select! {
                biased;
                message = socket.next() => {
                    heard = Instant::now();
                    pinged = false;
                    if let Message::Text(text) = message.ok_or("the hall closed the connection")??
                        && !self.deliver(&text)?
                    {
                        return Ok(());
                    }
                }
                request = self.requests.recv() => match request {
                    Some(request) => send(&mut socket, Message::text(serde_json::to_string(&request)?)).await?,
                    None => return send(&mut socket, Message::Close(None)).await.or(Ok(())),
                },
                () = sleep_until(heard + if pinged { 3 * QUIET } else { QUIET }) => {
                    if pinged {
                        return Err("the hall fell silent".into());
                    }
                    pinged = true;
                    send(&mut socket, Message::Ping(Vec::new().into())).await?;
                }
            }
        }
    }

    /// Passes a message on, and says whether the hall still wants the socket.
    fn deliver(&mut self, text: &str) -> Outcome<bool> {
        let news = match serde_json::from_str(text) {
            Ok(Reply::Ok { id: HELLO_ID, ack }) => {
                self.retry = FIRST_RETRY;
                News::Connected(ack)
            }
            Ok(Reply::Error { id: Some(HELLO_ID), refusal }) => match refusal.code {
                ErrorCode::BadToken | ErrorCode::Banned | ErrorCode::UnsupportedProtocol => News::Refused(refusal),
                _ => return Err(refusal.into()),
            },
            Ok(reply) => return Ok(self.incoming.try_send(Incoming::Reply(reply)).is_ok()),
            Err(_) => match serde_json::from_str(text).unwrap_or(Event::Unknown) {
                Event::Unknown => unreadable(text),
                Event::SignedOut => News::Refused(ErrorCode::BadToken.into()),
                Event::Banned => News::Refused(ErrorCode::Banned.into()),
                event => News::Event(event),
            },
        };
        let last = matches!(news, News::Refused(_) | News::Event(Event::Replaced));
        self.report(news);
        Ok(!last)
    }

    fn report(&self, news: News) {
        let _ = self.incoming.try_send(Incoming::News(news));
    }
}

async fn send(socket: &mut Socket, message: Message) -> Outcome {
    Ok(timeout(3 * QUIET, socket.send(message)).await.map_err(|_| "the hall has stopped reading")??)
}

/// An event from a later release is skipped, but the player has to hear of a seat in a room that cannot be shown.
fn unreadable(text: &str) -> News {
    #[derive(Deserialize)]
    #[serde(tag = "type", rename_all = "snake_case")]
    enum Known {
        Room { phase: Phase },
    }
    match serde_json::from_str(text) {
        Ok(Known::Room { phase }) => News::UnknownGame { is_waiting: phase == Phase::Waiting },
        Err(_) => News::Event(Event::Unknown),
    }
}

/// Each client waits a different time, so that a whole school does not come back in the same instant.
fn wait(retry: Duration, asked: Option<Duration>) -> Duration {
    asked.unwrap_or_default().min(LONGEST_WAIT) + retry.mul_f64(rand::random_range(0.5..1.5))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_are_spread_and_never_shorter_than_the_hall_asked() {
        let asked = Duration::from_secs(10);
        let waits = std::collections::BTreeSet::from_iter((0..100).map(|_| wait(LONGEST_RETRY, Some(asked))));
        assert!(waits.len() > 50 && waits.iter().all(|&wait| wait > asked && wait < asked + 2 * LONGEST_RETRY));
    }

    #[test]
    fn a_room_of_a_later_releases_game_is_told_of_and_its_other_events_are_skipped() {
        let room = r#"{"type": "room", "code": "123456", "game": "co_ganh", "phase": "waiting"}"#;
        assert!(matches!(unreadable(room), News::UnknownGame { is_waiting: true }));
        assert!(matches!(unreadable(r#"{"type": "result", "game": "co_ganh"}"#), News::Event(Event::Unknown)));
    }
}
