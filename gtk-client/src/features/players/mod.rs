//! The hall's players: finding one, and inviting them.

mod list;

use std::rc::Rc;

use hoilang_common::protocol::Request;
use hoilang_model::PlayerList;
pub use list::PlayerListView;

use crate::{
    client::{Client, Done, Intent},
    features::seating,
};

#[derive(Clone)]
pub enum PlayersIntent {
    Search(String),
    NextPage,
    PreviousPage,
    Invite { name: String },
}

impl Intent for PlayersIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Search(text) => watch_players(client, |players| players.search_for(text)),
            Self::NextPage => watch_players(client, PlayerList::turn_forward),
            Self::PreviousPage => watch_players(client, PlayerList::turn_back),
            Self::Invite { name } => invite(client, name).await?,
        }
        Ok(())
    }
}

fn watch_players(client: &Client, turn: impl FnOnce(&mut PlayerList)) {
    client.change_hall(|hall| turn(&mut hall.players));
    // With no socket, the next one asks for the same page.
    drop(client.catch_up());
}

async fn invite(client: &Client, name: String) -> Done {
    if client.hall(|hall| hall.room.is_none()) == Some(true) {
        seating::create_room(client, None).await?;
    }
    client.change_hall(|hall| hall.invited.insert(name.clone()));
    let sent = client.ask(Request::Invite { name: name.clone() }).await;
    if sent.is_err() {
        client.change_hall(|hall| hall.invited.remove(&name));
    }
    sent.map(drop)
}
