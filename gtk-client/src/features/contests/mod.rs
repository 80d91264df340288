//! Contests: their list, a contest's page and its projection, and the way to a match and back.

mod boards;
mod bracket;
mod controls;
mod cross_table;
mod draft;
mod following;
mod list;
mod organising;
mod pairings;
mod projected;
mod standings;
mod telling;
mod view;

use std::{rc::Rc, time::Duration};

pub use draft::DraftView;
use gtk::glib;
use hoilang_common::{RoomCode, protocol::Request};
use hoilang_model::{Aside, ContestTab, HallState, Screen};
pub use list::ContestList;
pub use projected::ProjectedContest;
pub use view::ContestView;

use super::{saving, seating};
use crate::client::{Client, Done, Intent};

/// How long a player's result stays before the standings come back.
const RESULT_STAYS: Duration = Duration::from_secs(8);

#[derive(Clone)]
pub enum ContestIntent {
    List,
    /// Adds the next page to the list.
    ListMore,
    Open(i64),
    /// Keeps what is on the screen fresh.
    Follow,
    ShowTab(ContestTab),
    /// Counted from 0.
    ShowRound(usize),
    Watch(RoomCode),
    /// Leaves a contest's match for its page.
    Return,
    /// The player's match is waiting for someone.
    AnswerCall,
    /// Leaves another match, so that the contest can seat the player.
    GoToMatch,
    IgnoreCall,
}

impl Intent for ContestIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let called = || client.hall(|hall| Some(hall.contests.call.as_ref()?.0.clone())).flatten();
        match self {
            Self::List => client.change(|model| model.aside = Some(Aside::Contests)),
            Self::ListMore => following::list_more(client).await?,
            Self::Open(id) => open(client, id),
            Self::Follow => following::start(client),
            Self::ShowTab(tab) => {
                client.change_hall(|hall| hall.contests.tab = tab);
                following::start(client);
            }
            Self::ShowRound(round) => drop(client.change_hall(|hall| hall.contests.earlier_round = Some(round))),
            Self::Watch(code) => {
                if seating::may_turn_away(client).await {
                    seating::leave_room(client).await;
                    client.tell(Request::Spectate { code: code.to_string() }).await?;
                }
            }
            Self::Return => {
                let Some(id) = client.hall(|hall| hall.contests.returns_to).flatten() else { return Ok(()) };
                if seating::may_leave(client).await {
                    leave_for(client, id).await;
                }
            }
            Self::AnswerCall => {
                // Whoever has nothing else in hand waits at the contest's page.
                if let Some(call) = called().filter(|_| matches!(client.screen(), Screen::Lobby | Screen::Contests)) {
                    open(client, call.contest);
                }
            }
            Self::GoToMatch => {
                let Some(call) = called() else { return Ok(()) };
                if seating::may_leave(client).await {
                    saving::keep_game(client);
                    client.change_hall(|hall| hall.contests.call = None);
                    leave_for(client, call.contest).await;
                }
            }
            Self::IgnoreCall => drop(client.change_hall(|hall| hall.contests.call = None)),
        }
        Ok(())
    }
}

fn open(client: &Client, id: i64) {
    client.change(|model| {
        if let Some(hall) = &mut model.hall {
            hall.contests.turn_to(id);
            model.aside = Some(Aside::Contest);
        }
    });
}

/// The page comes first, so that the lobby never shows in between.
async fn leave_for(client: &Client, id: i64) {
    open(client, id);
    seating::leave_room(client).await;
}

/// Called as a match ends. A player who is looking back through the game, or at a page, is left to it.
pub fn return_soon(client: &Rc<Client>) {
    let Some(id) = client.hall(|hall| hall.contests.returns_to).flatten() else { return };
    let shown =
        |hall: &HallState| (hall.game.as_ref().map(|game| (game.id.clone(), game.record.ply)), hall.ending.clone());
    let ended = client.hall(shown);
    let is_projected_race = client.hall(|hall| hall.is_projecting() && hall.game.is_none()) == Some(true);
    if is_projected_race {
        open(client, id);
    }
    client.spawn(async move |client| {
        if !is_projected_race {
            glib::timeout_future(RESULT_STAYS).await;
        }
        let is_idle = client.hall(|hall| hall.contests.returns_to == Some(id) && !hall.is_in_a_match()) == Some(true);
        if is_idle && client.hall(shown) == ended && (is_projected_race || !client.model.borrow().is_elsewhere()) {
            leave_for(&client, id).await;
        }
        Ok(())
    });
}
