//! The day's deal: racing it, and its leaderboard and streak.

mod card;
mod rows;
mod view;

use std::rc::Rc;

pub use card::DailyCard;
use hoilang_common::{ErrorCode, protocol::Request};
use hoilang_model::{Aside, DailyHabit, PlayingAt};
pub use view::DailyView;

use crate::{
    client::{Client, Done, Intent},
    features::seating,
    net::HallLocation,
};

#[derive(Clone)]
pub enum DailyIntent {
    Refresh,
    Play,
    /// Races it if the try that counts is still to come, and otherwise opens its leaderboard.
    PlayOrShow,
    Show,
}

impl Intent for DailyIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Refresh => refresh(client).await,
            Self::Play => play(client).await?,
            Self::PlayOrShow => play_or_show(client).await?,
            Self::Show => client.change(|model| model.aside = Some(Aside::Daily)),
        }
        Ok(())
    }
}

pub async fn play_or_show(client: &Client) -> Done {
    refresh(client).await;
    if client.model.borrow().own_daily().is_some_and(|own| own.tried) {
        client.change(|model| model.aside = Some(Aside::Daily));
        return Ok(());
    }
    play(client).await
}

async fn play(client: &Client) -> Done {
    if !seating::may_turn_away(client).await {
        return Ok(());
    }
    seating::leave_room(client).await;
    match client.tell(Request::PlayDaily).await {
        // A second click came before the first was answered.
        Err(failure) if failure.is(ErrorCode::AlreadyInRoom) => Ok(()),
        dealt => dealt,
    }
}

/// Outside a hall it asks the one where the player last tried, and sends it no token.
async fn refresh(client: &Client) {
    let session = client.session().ok();
    let habit = client.model.borrow().profile.daily.clone();
    let location = match (&session, habit.as_ref().map(|habit| &habit.hall)) {
        (Some(session), _) => session.location.clone(),
        (None, Some(PlayingAt::ThisComputer)) => HallLocation::Local(client.local_hall.clone()),
        (None, Some(PlayingAt::Hall(address))) => HallLocation::Remote(address.clone()),
        (None, None) => return,
    };
    let token = session.as_ref().map(|session| session.token.clone());
    let board = location.call(move |api| api.daily(token.as_deref())).await;
    if client.session().ok().as_ref().map(Rc::as_ptr) != session.as_ref().map(Rc::as_ptr) {
        return;
    }
    let tried = board.as_ref().ok().zip(session).and_then(|(board, session)| {
        let mine = board.mine.as_ref().filter(|mine| mine.tried)?;
        Some(DailyHabit { hall: session.whereabouts(), day: board.date.clone(), streak: mine.streak })
    });
    let today = gtk::glib::DateTime::now_local().and_then(|now| now.format("%F"));
    client.change(|model| {
        model.daily = Some(board);
        model.local_date = today.map(Into::into).unwrap_or_default();
    });
    if tried.is_some() && tried != habit {
        client.save(move |profile| profile.daily.clone_from(&tried));
    }
}
