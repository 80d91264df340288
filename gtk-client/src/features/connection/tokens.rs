//! The tokens that a profile remembers.

use hoilang_common::api::Player;
use hoilang_model::{FoundHall, KnownHall};

use crate::client::Client;

pub fn remember(client: &Client, hall: &FoundHall, player: &Player, token: &str) {
    let known = KnownHall {
        id: hall.info.id.clone(),
        address: hall.address.clone(),
        name: hall.info.name.clone(),
        player: player.name.clone(),
        guest: player.guest == Some(true),
        token: Some(token.to_owned()),
    };
    client.save(move |profile| profile.remember(known.clone()));
}

pub fn forget_token(client: &Client, token: &str) {
    let token = token.to_owned();
    client.save(move |profile| {
        for known in &mut profile.halls {
            known.token.take_if(|held| *held == token);
        }
    });
}
