//! The thread that keeps a WebSocket open, and opens it again whenever it is lost.

use std::{
    error::Error,
    io::{self, Read, Write},
    net::TcpStream,
    os::unix::net::UnixStream,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use hoilang_common::{
    ErrorCode,
    protocol::{Envelope, Event, Hello, Refusal, Reply, Request},
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tungstenite::Message;

use super::{
    Api, News, Place,
    dial::{self, Setback, Socket},
};
use crate::failure::Failure;

/// After this much silence the hall is pinged, and after three times as much it counts as lost.
const QUIET: Duration = Duration::from_secs(4);
const FIRST_RETRY: Duration = Duration::from_millis(200);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// However long the hall asks to be left alone.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// The id of `hello`. Other requests count up from here.
pub const HELLO_ID: i64 = 0;

pub enum Incoming {
    Reply(Reply),
    News(News),
}

/// The window's end of the thread, which ends when this is dropped.
pub struct Outbox {
    requests: mpsc::Sender<Envelope>,
    bell: UnixStream,
}

impl Outbox {
    pub fn send(&self, request: Envelope) {
        let _ = self.requests.send(request);
        // If the bell's buffer is full, it is ringing already.
        let _ = (&self.bell).write(&[1]);
    }
}

pub fn spawn(place: Place, token: String) -> io::Result<(Outbox, async_channel::Receiver<Incoming>)> {
    let ((sender, requests), (bell, ear)) = (mpsc::channel(), UnixStream::pair()?);
    bell.set_nonblocking(true)?;
    ear.set_nonblocking(true)?;
    let (incoming, receiver) = async_channel::unbounded();
    let worker = Worker { place, token, requests, ear, incoming, retry: FIRST_RETRY };
    thread::Builder::new().name("socket".to_owned()).spawn(|| worker.run())?;
    Ok((Outbox { requests: sender, bell }, receiver))
}

struct Worker {
    place: Place,
    token: String,
    requests: mpsc::Receiver<Envelope>,
    /// Readable when there are requests, so that one `poll` waits for them and for the hall.
    ear: UnixStream,
    incoming: async_channel::Sender<Incoming>,
    retry: Duration,
}

/// An error is worth another try. `Ok` means that this thread's work is over.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

impl Worker {
    fn run(mut self) {
        while let Err(Setback { failure, retry_after }) = self.visit() {
            tracing::debug!(?failure, "there is no connection");
            self.report(News::Lost(failure));
            // Requests that were meant for the lost socket are dropped while this waits.
            let until = Instant::now() + wait(self.retry, retry_after);
            loop {
                match self.requests.recv_timeout(until.saturating_duration_since(Instant::now())) {
                    Ok(_) => {}
                    Err(mpsc::RecvTimeoutError::Timeout) => break,
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                }
            }
            self.retry = LONGEST_RETRY.min(self.retry * 2);
        }
    }

    fn visit(&mut self) -> Result<(), Setback> {
        let api = Api::new(self.place.address()?);
        let (socket, stream) = dial::open(&api)?;
        self.converse(socket, &stream).map_err(|error| match error.downcast::<Refusal>() {
            Ok(refusal) => Failure::Refused(*refusal).into(),
            Err(error) => api.unreachable(&*error).into(),
        })
    }

    fn converse(&mut self, mut socket: Socket, stream: &TcpStream) -> Outcome {
        write(&mut socket, &Envelope::new(HELLO_ID, Request::Hello(Hello::new(self.token.clone()))))?;
        let (mut heard, mut pinged) = (Instant::now(), false);
        loop {
            while let Some(message) = unless_blocked(socket.read())? {
                (heard, pinged) = (Instant::now(), false);
                if let Message::Text(text) = message
                    && !self.deliver(&text)?
                {
                    return Ok(());
                }
            }
            if !self.take_requests(&mut socket)? {
                let _ = socket.close(None);
                return Ok(());
            }
            if heard.elapsed() >= 3 * QUIET {
                return Err("the hall fell silent".into());
            } else if heard.elapsed() >= QUIET && !std::mem::replace(&mut pinged, true) {
                unless_blocked(socket.write(Message::Ping(Vec::new().into())))?;
            }

            let flushed = unless_blocked(socket.flush())?.is_some();
            let awaited = if flushed { PollFlags::IN } else { PollFlags::IN | PollFlags::OUT };
            let timeout = Timespec::try_from(if pinged { 3 * QUIET } else { QUIET }.saturating_sub(heard.elapsed()))?;
            match poll(&mut [PollFd::new(stream, awaited), PollFd::new(&self.ear, PollFlags::IN)], Some(&timeout)) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Says whether the window still wants the socket.
    fn take_requests(&mut self, socket: &mut Socket) -> Outcome<bool> {
        while self.ear.read(&mut [0; 256]).is_ok_and(|rings| rings > 0) {}
        loop {
            match self.requests.try_recv() {
                Ok(request) => write(socket, &request)?,
                Err(error) => return Ok(error == mpsc::TryRecvError::Empty),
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

/// Each client waits a different time, so that a whole school does not come back in the same instant.
fn wait(retry: Duration, asked: Option<Duration>) -> Duration {
    asked.unwrap_or_default().min(LONGEST_WAIT) + retry.mul_f64(rand::random_range(0.5..1.5))
}

fn write(socket: &mut Socket, request: &Envelope) -> Outcome {
    unless_blocked(socket.write(Message::text(serde_json::to_string(request)?))).map(drop)
}

/// `None` if the stream is not ready. tungstenite keeps what it could not write yet.
fn unless_blocked<T>(outcome: tungstenite::Result<T>) -> Outcome<Option<T>> {
    match outcome {
        Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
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
}
