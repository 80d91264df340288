//! The player's place in a room.

mod leaving;
mod opening;
mod starting;

use std::rc::Rc;

use hoilang_common::{RoomCode, protocol::Request};
pub use leaving::{give_up_seat, leave_room, may_leave, may_turn_away};
pub use opening::{Rival, create_room, join_room, open_room, unseat_computers};
use opening::{play_computer, quick_match};
pub use starting::{name_partner, repeat_local, start};

use crate::client::{Client, Done, Intent};

/// Taking a place in a room, and giving up the result for the room again.
#[derive(Clone)]
pub enum SeatingIntent {
    CreateRoom,
    PlayComputer,
    /// The same, on the last terms and with no stop in the room.
    PlayAtOnce,
    PlayAtOneScreen,
    QuickMatch,
    JoinRoom {
        code: String,
    },
    Spectate(RoomCode),
    Start,
    BackToRoom,
    PlayAgain,
    /// Plays again, against a computer of this level.
    StepUp(u8),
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
            Self::PlayAtOnce => starting::play_at_once(client).await?,
            Self::Start => start(client).await?,
            Self::StepUp(level) => starting::step_up(client, level).await?,
            Self::BackToRoom => {
                client.change_hall(|hall| {
                    hall.game.take_if(|game| game.is_watched() && !game.live);
                    hall.ending = None;
                });
            }
            Self::PlayAgain => starting::play_again(client).await?,
        }
        Ok(())
    }
}
