//! The address of this node's Lobby, and its messages in the form that crosses between nodes.

use actix::{Actor, Addr, Context, Handler, MailboxError, Message, Recipient};
use futures_util::{FutureExt, future::LocalBoxFuture};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::lobby::{self, TakeOver, Unseat};

/// A message that can come from any node.
pub trait LobbyMessage:
    Message<Result: Serialize + DeserializeOwned + Send> + Into<AnyLobbyMessage> + Send + 'static
{
    fn recipient(lobby: &LobbyAddress) -> &Recipient<Self>;
}

macro_rules! lobby_messages {
    ($($field:ident: $name:ident,)+) => {
        pub struct LobbyAddress {
            pub take_over: Recipient<TakeOver>,
            pub unseat: Recipient<Unseat>,
            $($field: Recipient<lobby::$name>,)+
        }

        impl LobbyAddress {
            pub fn new<A>(lobby: &Addr<A>) -> Self
            where
                A: Actor<Context = Context<A>> + Handler<TakeOver> + Handler<Unseat> $(+ Handler<lobby::$name>)+,
            {
                Self {
                    take_over: lobby.clone().recipient(),
                    unseat: lobby.clone().recipient(),
                    $($field: lobby.clone().recipient(),)+
                }
            }

            /// An address that drops every message.
            #[cfg(test)]
            pub fn nowhere() -> Self {
                use super::testing::dead_end;
                Self { take_over: dead_end(), unseat: dead_end(), $($field: dead_end(),)+ }
            }
        }

        #[derive(Serialize, Deserialize)]
        pub enum AnyLobbyMessage {
            $($name(lobby::$name),)+
        }

        impl AnyLobbyMessage {
            pub fn tell(self, lobby: &LobbyAddress) {
                match self {
                    $(Self::$name(message) => lobby.tell(message),)+
                }
            }

            /// It is in the mailbox when this returns, so a node's messages keep their order. `send` would wait for
            /// space if this same address had filled the mailbox, hence the clone.
            pub fn ask(self, lobby: &LobbyAddress) -> LocalBoxFuture<'static, Value> {
                match self {
                    $(Self::$name(message) => lobby.$field.clone().send(message).map(as_value).boxed_local(),)+
                }
            }
        }

        $(
            impl From<lobby::$name> for AnyLobbyMessage {
                fn from(message: lobby::$name) -> Self {
                    Self::$name(message)
                }
            }

            impl LobbyMessage for lobby::$name {
                fn recipient(lobby: &LobbyAddress) -> &Recipient<Self> {
                    &lobby.$field
                }
            }
        )+
    };
}

lobby_messages! {
    accept: Accept,
    connect: Connect,
    count_online: CountOnline,
    decline: Decline,
    disconnect: Disconnect,
    invite: Invite,
    list_present: ListPresent,
    list_rooms: ListRooms,
    node_closing: NodeClosing,
    node_lost: NodeLost,

    reported: Reported,
    room_changed: RoomChanged,
    room_closed: RoomClosed,
    room_found: RoomFound,
    say: Say,
    seat_tables: SeatTables,
    seated: Seated,
    set_blocked: SetBlocked,
    socket_found: SocketFound,
    status_of: StatusOf,
    take_seat: TakeSeat,
    vacated: Vacated,
    uninvited: Uninvited,
    who_is_present: WhoIsPresent,
    would_stop_void: WouldStopVoid,
}

impl LobbyAddress {
    /// Sends without waiting for the answer.
    pub fn tell<M: LobbyMessage>(&self, message: M) {
        M::recipient(self).do_send(message);
    }

    pub fn is_running(&self) -> bool {
        self.take_over.connected()
    }
}

fn as_value(answer: Result<impl Serialize, MailboxError>) -> Value {
    answer.ok().and_then(|answer| serde_json::to_value(answer).ok()).unwrap_or_default()
}
