//! The window's side of the socket: requests that can be awaited, and news in order.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    io,
};

use hoilang_common::{
    Refusal,
    protocol::{Ack, Envelope, Reply, Request},
};
use hoilang_model::Failure;
use tokio::sync::mpsc;

use super::{
    HallLocation, socket,
    socket::{HELLO_ID, Incoming, News},
};

type Waiter = async_channel::Sender<Result<Ack, Refusal>>;

pub struct Connection {
    /// `None` once closed.
    requests: RefCell<Option<mpsc::UnboundedSender<Envelope>>>,
    incoming: async_channel::Receiver<Incoming>,
    /// Those who await a reply, by the request's id. `None` while there is no socket.
    waiters: RefCell<Option<HashMap<i64, Waiter>>>,
    last_id: Cell<i64>,
}

impl Connection {
    pub fn open(location: HallLocation, token: String) -> io::Result<Self> {
        let (requests, incoming) = socket::spawn(location, token)?;
        Ok(Self { requests: Some(requests).into(), incoming, waiters: RefCell::default(), last_id: HELLO_ID.into() })
    }

    /// Sends the request now, whether or not its reply is awaited.
    pub fn ask(&self, request: Request) -> impl Future<Output = Result<Ack, Failure>> + use<> {
        let (waiter, reply) = async_channel::bounded(1);
        if let (Some(requests), Some(waiters)) = (&*self.requests.borrow(), &mut *self.waiters.borrow_mut()) {
            self.last_id.set(self.last_id.get() + 1);
            waiters.insert(self.last_id.get(), waiter);
            let _ = requests.send(Envelope::new(self.last_id.get(), request));
        }
        async move { reply.recv().await.map_err(|_| Failure::Disconnected)?.map_err(Failure::Refused) }
    }

    /// The next news, or `None` once the connection is over. Replies flow only while this is awaited.
    pub async fn next(&self) -> Option<News> {
        while let Ok(incoming) = self.incoming.recv().await {
            match incoming {
                _ if self.requests.borrow().is_none() => break,
                Incoming::Reply(Reply::Ok { id, ack }) => self.settle(id, Ok(ack)),
                Incoming::Reply(Reply::Error { id: Some(id), refusal }) => self.settle(id, Err(refusal)),
                Incoming::Reply(Reply::Error { id: None, .. }) => {}
                Incoming::News(news) => {
                    match news {
                        News::Connected(_) => drop(self.waiters.replace(Some(HashMap::new()))),
                        News::Lost(_) | News::Refused(_) => drop(self.waiters.take()),
                        News::Event(_) | News::UnknownGame { .. } => {}
                    }
                    return Some(news);
                }
            }
        }
        self.close();
        None
    }

    pub fn close(&self) {
        self.requests.take();
        self.waiters.take();
    }

    fn settle(&self, id: i64, answer: Result<Ack, Refusal>) {
        if let Some(waiter) = self.waiters.borrow_mut().as_mut().and_then(|waiters| waiters.remove(&id)) {
            let _ = waiter.try_send(answer);
        }
    }
}
