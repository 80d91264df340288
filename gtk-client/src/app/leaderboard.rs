//! The leaderboard and the player's own standing, which come over HTTP.

use hoilang_common::api::Readers;

use super::{App, Done};
use crate::{i18n::tr, intent::BoardPage, model::Screen};

impl App {
    pub(super) async fn turn_leaderboard(&self, to: BoardPage) -> Done {
        self.change_visit(|visit| visit.standings.turn(to, &visit.me.name));
        self.load_leaderboard(1).await
    }

    async fn load_leaderboard(&self, turns: u32) -> Done {
        let Some(query) = self.visit(|visit| visit.standings.query.clone()) else { return Ok(()) };
        let asked = query.clone();
        let session = self.session()?;
        let token = session.token.clone();
        let page = session.place.call(move |api| api.leaderboard(&token, &asked)).await;
        self.change_visit(|visit| {
            if visit.standings.query == query {
                visit.standings.page = Some(page);
                visit.standings.turns = visit.standings.turns.wrapping_add(turns);
            }
        });
        Ok(())
    }

    /// Nobody asked for this, so its failure is not worth a message.
    pub(super) async fn refresh_standing(&self) -> Done {
        let (Ok(session), Some(name)) = (self.session(), self.visit(|visit| visit.me.name.clone())) else {
            return Ok(());
        };
        let token = session.token.clone();
        if let Ok(player) = session.place.call(move |api| api.player(&token, &name)).await {
            self.change_visit(|visit| {
                if visit.me.name == player.name {
                    (visit.me.totals, visit.me.rank) = (player.totals, player.rank);
                }
            });
        }
        if self.screen() == Screen::Leaderboard {
            self.load_leaderboard(0).await?;
        }
        Ok(())
    }

    pub(super) async fn open_leaderboard_in_browser(&self) -> Done {
        if self.session()?.remote.as_ref().is_some_and(|hall| hall.info.readers == Readers::Members) {
            self.window.alert(&tr!("members-only-heading"), &tr!("members-only-body")).await;
            return Ok(());
        }
        let address = self.session()?.place.call(|api| Ok(api.address)).await?;
        self.window.open_in_browser(&address);
        Ok(())
    }
}
