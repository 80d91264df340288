//! Answering an invite, a game that waits for the player, or the loss of the account to another window.

mod notices;

use std::rc::Rc;

use hoilang_common::protocol::Request;
use hoilang_model::{Failure, HallState, Model};
pub use notices::{Notices, first_answer};

use crate::{
    client::{Client, Done, Intent},
    features::{connection, saving, seating},
};

#[derive(Clone)]
pub enum InviteIntent {
    Answer {
        invite: String,
        accept: bool,
    },
    /// Goes to a board game that began while the player was looking at something else, or calls it off.
    AnswerChallenge(bool),
    DismissNotice,
    /// Takes the account back from the window that replaced this one.
    PlayHereAgain,
}

impl Intent for InviteIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Answer { invite, accept } => answer_invite(client, invite, accept).await,
            Self::AnswerChallenge(accept) => answer_challenge(client, accept).await,
            Self::DismissNotice => client.change_hall(|hall| hall.notice = None).ok_or(Failure::Disconnected),
            Self::PlayHereAgain => connection::reconnect(client),
        }
    }
}

pub async fn answer_invite(client: &Rc<Client>, invite: String, accept: bool) -> Done {
    if accept && !seating::may_leave(client).await {
        return Ok(());
    }
    let forfeit = accept && client.is_in_a_match();
    saving::keep_game(client);
    let shown = client.hall(|hall| (hall.ending.clone(), hall.game.as_ref().and_then(|game| game.id.clone())));
    let (old_ending, old_game) = shown.unwrap_or_default();
    let old_race = client.hall(|hall| Some(hall.race.as_ref()?.id.clone())).flatten();
    client.ask(Request::AnswerInvite { invite, accept, forfeit }).await?;
    if accept {
        client.change(Model::come_back);
        // The new room's match may have begun before this reply was taken up.
        client.change_hall(|hall| {
            hall.ending.take_if(|ending| Some(&*ending) == old_ending.as_ref());
            hall.game.take_if(|game| game.id == old_game);
            hall.race.take_if(|race| Some(&race.id) == old_race.as_ref());
        });
        saving::keep_game(client);
    }
    Ok(())
}

/// A game that the player has not moved in counts for nothing, so resigning it only calls it off.
pub async fn answer_challenge(client: &Rc<Client>, accept: bool) -> Done {
    if !accept {
        return client.ask(Request::Resign { name: None }).await.map(drop);
    }
    client.change(Model::come_back);
    let reaction = client.change_hall(HallState::take_up_challenge);
    connection::react(client, reaction.unwrap_or_default());
    connection::run_clock(client);
    saving::keep_game(client);
    Ok(())
}
