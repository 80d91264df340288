//! The leaderboard and the player's own standing, which come over HTTP.

mod view;

use std::rc::Rc;

use hoilang_common::api::Readers;
use hoilang_model::{Aside, PageTurn, Screen};
pub use view::LeaderboardView;

use super::groups;
use crate::{
    client::{Client, Done, Intent},
    i18n::tr,
};

#[derive(Clone)]
pub enum LeaderboardIntent {
    /// Opens it at the player's own row.
    Open,
    Turn(PageTurn),
    ChooseGroup,
    OpenInBrowser,
}

impl Intent for LeaderboardIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Open => {
                client.change(|model| model.aside = Some(Aside::Leaderboard));
                turn_leaderboard(client, PageTurn::Mine).await?;
                // An older hall has no groups.
                let _ = groups::refresh(client).await;
                Ok(())
            }
            Self::ChooseGroup => {
                let choices = Vec::from_iter([tr!("whole-hall")].into_iter().chain(groups::refresh(client).await?));
                let Some(nth) = client.dialogs.pick(&tr!("choose-group"), "", &choices).await else { return Ok(()) };
                turn_leaderboard(client, PageTurn::Group((nth > 0).then(|| choices[nth].clone()))).await
            }
            Self::Turn(to) => turn_leaderboard(client, to).await,
            Self::OpenInBrowser => open_leaderboard_in_browser(client).await,
        }
    }
}

async fn turn_leaderboard(client: &Client, to: PageTurn) -> Done {
    client.change_hall(|hall| hall.leaderboard.turn(to, &hall.me.name));
    load_leaderboard(client, 1).await
}

async fn load_leaderboard(client: &Client, turns: u32) -> Done {
    let Some(query) = client.hall(|hall| hall.leaderboard.query.clone()) else { return Ok(()) };
    let asked = query.clone();
    let session = client.session()?;
    let token = session.token.clone();
    let page = session.location.call(move |api| api.leaderboard(&token, &asked)).await;
    client.change_hall(|hall| {
        if hall.leaderboard.query == query {
            hall.leaderboard.page = Some(page);
            hall.leaderboard.turns = hall.leaderboard.turns.wrapping_add(turns);
        }
    });
    Ok(())
}

/// Nobody asked for this, so its failure is not worth a message.
pub async fn refresh_standing(client: &Client) -> Done {
    let (Ok(session), Some(name)) = (client.session(), client.hall(|hall| hall.me.name.clone())) else {
        return Ok(());
    };
    let token = session.token.clone();
    if let Ok(player) = session.location.call(move |api| api.player(&token, &name)).await {
        client.change_hall(|hall| {
            if hall.me.name == player.name {
                hall.me.totals = player.totals;
                hall.me.rank = player.rank;
                hall.me.ratings = player.ratings;
            }
        });
    }
    if client.screen() == Screen::Leaderboard {
        load_leaderboard(client, 0).await?;
    }
    Ok(())
}

async fn open_leaderboard_in_browser(client: &Client) -> Done {
    if client.session()?.remote.as_ref().is_some_and(|hall| hall.info.readers == Readers::Members) {
        client.dialogs.alert(&tr!("members-only-heading"), &tr!("members-only-body")).await;
        return Ok(());
    }
    let address = client.session()?.location.call(|api| Ok(api.address)).await?;
    gtk::show_uri(Some(&client.window), address.as_str(), gtk::gdk::CURRENT_TIME);
    Ok(())
}
