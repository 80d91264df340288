//! Stand-ins for actors, for testing one actor alone.

use std::time::Duration;

use actix::{Actor, AsyncContext, Context, Handler, Message, Recipient};
use hoilang_common::protocol::Event;
use hoilang_core::{AccountId, ConnectionId, NodeId};
use tokio::{sync::mpsc, time::timeout};

use super::{Output, SessionHandle, SessionMessage};

struct Forwarder<M>(mpsc::UnboundedSender<M>);

impl<M: 'static> Actor for Forwarder<M> {
    type Context = Context<Self>;
}

impl<M: Message<Result = ()> + 'static> Handler<M> for Forwarder<M> {
    type Result = ();

    fn handle(&mut self, message: M, _: &mut Context<Self>) {
        let _ = self.0.send(message);
    }
}

/// What has been sent to an address.
pub struct Inbox<M>(mpsc::UnboundedReceiver<M>);

pub fn inbox<M: Message<Result = ()> + Send + 'static>() -> (Recipient<M>, Inbox<M>) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (Forwarder(sender).start().recipient(), Inbox(receiver))
}

/// The address of an actor that never runs.
pub fn dead_end<M: Message<Result: Send> + Send + 'static>() -> Recipient<M> {
    Context::<Idle>::new().address().recipient()
}

struct Idle;

impl Actor for Idle {
    type Context = Context<Self>;
}

impl<M: Message + 'static> Handler<M> for Idle {
    type Result = actix::ResponseFuture<M::Result>;

    fn handle(&mut self, _: M, _: &mut Context<Self>) -> Self::Result {
        Box::pin(std::future::pending())
    }
}

pub fn session(account: AccountId) -> (SessionHandle, Inbox<SessionMessage>) {
    let (address, inbox) = inbox();
    (SessionHandle::local(ConnectionId::next(NodeId::ONLY, account), address), inbox)
}

impl<M> Inbox<M> {
    pub async fn next(&mut self) -> Option<M> {
        timeout(Duration::from_secs(60), self.0.recv()).await.unwrap()
    }
}

impl Inbox<SessionMessage> {
    /// The first event that `pick` takes something from.
    pub async fn event<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> T {
        loop {
            if let SessionMessage::Output(Output::Text(text) | Output::Ending { text, .. }) = self.next().await.unwrap()
                && let Some(picked) = pick(serde_json::from_str(&text).unwrap())
            {
                return picked;
            }
        }
    }
}
