//! The lobby: the ways into a game.

mod room_list;
mod view;

use std::rc::Rc;

use hoilang_common::Game;
pub use view::Lobby;

use crate::client::{Client, Done, Intent};

#[derive(Clone)]
struct ChooseGame(Game);

impl Intent for ChooseGame {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.save(move |profile| profile.game = Some(<&str>::from(self.0).to_owned()));
        Ok(())
    }
}
