//! The window's side of the socket: requests that can be awaited, and news in order.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    io,
};

use hoilang_common::protocol::{Ack, Envelope, Event, Refusal, Reply, Request};

use super::{
    Place,
    socket::{self, HELLO_ID, Incoming, Outbox},
};
use crate::failure::Failure;

pub enum News {
    /// `hello` went through, on the first socket or a later one.
    Connected(Ack),
    Event(Event),
    /// The socket is gone, and another is being tried.
    Lost(Failure),
    /// The hall will not have this token, so nothing more is tried.
    Refused(Refusal),
}

type Waiter = async_channel::Sender<Result<Ack, Refusal>>;

pub struct Connection {
    /// `None` once closed.
    outbox: RefCell<Option<Outbox>>,
    incoming: async_channel::Receiver<Incoming>,
    /// Those who await a reply, by the request's id. `None` while there is no socket.
    waiters: RefCell<Option<HashMap<i64, Waiter>>>,
    last_id: Cell<i64>,
}

impl Connection {
    pub fn open(place: Place, token: String) -> io::Result<Self> {
        let (outbox, incoming) = socket::spawn(place, token)?;
        Ok(Self { outbox: Some(outbox).into(), incoming, waiters: RefCell::default(), last_id: HELLO_ID.into() })
    }

    /// Sends the request now, whether or not its reply is awaited.
    pub fn ask(&self, request: Request) -> impl Future<Output = Result<Ack, Failure>> + use<> {
        let (waiter, reply) = async_channel::bounded(1);
        if let (Some(outbox), Some(waiters)) = (&*self.outbox.borrow(), &mut *self.waiters.borrow_mut()) {
            self.last_id.set(self.last_id.get() + 1);
            waiters.insert(self.last_id.get(), waiter);
            outbox.send(Envelope::new(self.last_id.get(), request));
        }
        async move { reply.recv().await.map_err(|_| Failure::Disconnected)?.map_err(Failure::Refused) }
    }

    /// The next news, or `None` once the connection is over. Replies flow only while this is awaited.
    pub async fn next(&self) -> Option<News> {
        while let Ok(incoming) = self.incoming.recv().await {
            match incoming {
                _ if self.outbox.borrow().is_none() => break,
                Incoming::Reply(Reply::Ok { id, ack }) => self.settle(id, Ok(ack)),
                Incoming::Reply(Reply::Error { id: Some(id), refusal }) => self.settle(id, Err(refusal)),
                Incoming::Reply(_) => {}
                Incoming::News(news) => {
                    match news {
                        News::Connected(_) => drop(self.waiters.replace(Some(HashMap::new()))),
                        News::Lost(_) | News::Refused(_) => drop(self.waiters.take()),
                        News::Event(_) => {}
                    }
                    return Some(news);
                }
            }
        }
        self.close();
        None
    }

    pub fn close(&self) {
        self.outbox.take();
        self.waiters.take();
    }

    fn settle(&self, id: i64, answer: Result<Ack, Refusal>) {
        if let Some(waiter) = self.waiters.borrow_mut().as_mut().and_then(|waiters| waiters.remove(&id)) {
            let _ = waiter.try_send(answer);
        }
    }
}
