//! The player's place in a room.

mod leaving;
mod opening;

use std::rc::Rc;

use hoilang_common::{RoomCode, protocol::Request};
pub use leaving::{give_up_seat, leave_room, may_leave, may_turn_away};
pub use opening::{Rival, create_room, open_room, start, unseat_computers};
use opening::{join_room, play_again, play_computer, quick_match};

use crate::{
    client::{Client, Done, Intent, Question},
    i18n::tr,
};

/// Taking a place in a room, and giving up the result for the room again.
#[derive(Clone)]
pub enum SeatingIntent {
    CreateRoom,
    PlayComputer,
    PlayAtOneScreen,
    QuickMatch,
    JoinRoom { code: String },
    Spectate(RoomCode),
    Kick(String),
    BackToRoom,
    PlayAgain,
}

impl Intent for SeatingIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::CreateRoom => create_room(client, None).await?,
            Self::PlayComputer => play_computer(client).await?,
            Self::PlayAtOneScreen => create_room(client, Some(Rival::SameScreen)).await?,
            Self::QuickMatch => quick_match(client).await?,
            Self::JoinRoom { code } => join_room(client, &code).await?,
            Self::Spectate(code) => client.tell(Request::Spectate { code: code.to_string() }).await?,
            Self::Kick(name) => {
                let question = Question {
                    heading: tr!("kick-heading", name = name.as_str()),
                    body: tr!("kick-body"),
                    cancel: tr!("cancel"),
                    proceed: tr!("remove"),
                };
                if client.dialogs.confirm(question).await {
                    client.tell(Request::Kick { name }).await?;
                }
            }
            Self::BackToRoom => {
                client.change_hall(|hall| {
                    hall.game.take_if(|game| game.is_watched() && !game.live);
                    hall.ending = None;
                });
            }
            Self::PlayAgain => play_again(client).await?,
        }
        Ok(())
    }
}
