//! The Lobby's messages that can come from another node.

use actix::prelude::*;
use futures_util::{FutureExt, future::LocalBoxFuture};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::*;

pub trait Question: Message<Result: Serialize + DeserializeOwned + Send> + Into<AnyQuestion> + Send + 'static {
    /// Asks without waiting for the answer.
    fn tell(self, lobby: &Addr<Lobby>);
}

macro_rules! questions {
    ($($name:ident),+ $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyQuestion {
            $($name($name)),+
        }

        $(impl From<$name> for AnyQuestion {
            fn from(question: $name) -> Self {
                Self::$name(question)
            }
        }

        impl Question for $name {
            fn tell(self, lobby: &Addr<Lobby>) {
                lobby.do_send(self);
            }
        })+

        impl AnyQuestion {
            pub fn tell(self, lobby: &Addr<Lobby>) {
                match self {
                    $(Self::$name(question) => question.tell(lobby)),+
                }
            }

            /// It is in the mailbox when this returns, so a node's questions keep their order. `send` would wait
            /// for space if this same address had filled the mailbox, hence the clone.
            pub fn ask(self, lobby: &Addr<Lobby>) -> LocalBoxFuture<'static, Value> {
                match self {
                    $(Self::$name(question) => lobby.clone().send(question).map(as_value).boxed_local()),+
                }
            }
        }
    };
}

fn as_value(answer: Result<impl Serialize, MailboxError>) -> Value {
    answer.ok().and_then(|answer| serde_json::to_value(answer).ok()).unwrap_or_default()
}

questions! {
    Accept, AnyoneRacing, Connect, CountOnline, Decline, Disconnect, Invite, ListPresent, NodeClosing, NodeLost,
    Reported, RoomChanged, RoomClosed, RoomFound, Say, SetBlocked, SocketFound, StatusOf, TakeSeat, Vacated, WatchLobby,
    WhoIsPresent,
}
