//! Players as clients are shown them: what the store has, with their status from the Lobby.

use std::sync::Arc;

use hoilang_common::{
    ErrorCode, Game, Refusal, Totals,
    api::{Achievements, GameTotals, Player, RaceTime, Sanction, Status},
};
use hoilang_core::AccountId;
use hoilang_store::{Account, Accounts, PlayerRecords, Ratings, Run, Standings, Store, Term};

use crate::bus::{Bus, lobby::StatusOf};

#[derive(Clone)]
pub struct Players {
    pub(super) accounts: Accounts,
    pub(super) standings: Standings,
    pub(super) ratings: Ratings,
    pub(super) bus: Arc<Bus>,
    is_embedded: bool,
}

impl Players {
    pub fn new(store: &Store, bus: Arc<Bus>, is_embedded: bool) -> Self {
        let Store { accounts, standings, ratings, .. } = store.clone();
        Self { accounts, standings, ratings, bus, is_embedded }
    }

    /// In a desktop's own hall, so is each profile of that desktop.
    pub fn is_keeper(&self, account: &Account) -> bool {
        account.is_keeper || (self.is_embedded && account.profile.is_some())
    }

    /// `~17`, which no name can be, stands for the player whose id is 17.
    pub async fn named(&self, name: &str) -> Result<Account, Refusal> {
        let account = match name.strip_prefix('~').and_then(|id| id.parse().ok()) {
            Some(id) => self.accounts.with_id(AccountId(id)).await?,
            None => self.accounts.named(name).await?,
        };
        Ok(account.ok_or(ErrorCode::NoSuchPlayer)?)
    }

    /// A player as anyone may see them.
    pub async fn describe(&self, account: &Account) -> Result<Player, Refusal> {
        // Signing in must not depend on another node.
        let status = self.bus.ask_lobby(StatusOf(account.identity.id)).await.unwrap_or(Status::Offline);
        let (totals, rank) = self.standings.of(account.identity.id).await?;
        let ratings = self.ratings.of(&[account.identity.id]).await?.into_values().next().unwrap_or_default();
        Ok(Player {
            rank,
            ratings,
            ..Player::new(account.identity.id.0, account.identity.name.clone(), status, totals)
        })
    }

    /// A player as they see themselves.
    pub async fn describe_to_owner(&self, account: &Account) -> Result<Player, Refusal> {
        Ok(Player { guest: Some(account.password_hash.is_none()), ..self.describe_to_keeper(account).await? })
    }

    pub async fn describe_to_keeper(&self, account: &Account) -> Result<Player, Refusal> {
        let sanction = |term: Term| Sanction { until: term.end().map(|end| end.to_string()) };
        Ok(Player {
            keeper: self.is_keeper(account),
            muted: account.muted.map(sanction),
            banned: account.banned.map(sanction),
            ..self.describe(account).await?
        })
    }

    /// A time set alone is shown only when its player is the `viewer`.
    pub async fn achievements(&self, account: AccountId, viewer: Option<AccountId>) -> Result<Achievements, Refusal> {
        let PlayerRecords { totals, best_runs, recent_runs } = self.standings.records(account, viewer).await?;
        let time = |run: Run| RaceTime::new(run.grains, run.ms, run.match_id);
        let mut games = Vec::new();
        for (game, totals) in totals {
            let is_rated = game != Game::NhatThoc && totals != Totals::default();
            let recent_ratings = if is_rated { self.ratings.recent(account, game).await? } else { Vec::new() };
            games.push(GameTotals { game, totals, recent_ratings });
        }
        Ok(Achievements {
            games,
            best_times: best_runs.into_iter().map(time).collect(),
            recent_times: recent_runs.into_iter().map(time).collect(),
        })
    }
}
