//! Players as clients are shown them: what the store has, with their status from the Lobby.

use std::sync::Arc;

use hoilang_common::{
    ErrorCode, Refusal,
    api::{Achievements, GameTotals, Player, RaceTime, Status},
};
use hoilang_core::AccountId;
use hoilang_store::{Account, Accounts, PlayerRecords, Run, Standings};

use crate::bus::{Bus, lobby::StatusOf};

#[derive(Clone)]
pub struct Players {
    pub(super) accounts: Accounts,
    pub(super) standings: Standings,
    pub(super) bus: Arc<Bus>,
}

impl Players {
    pub fn new(accounts: Accounts, standings: Standings, bus: Arc<Bus>) -> Self {
        Self { accounts, standings, bus }
    }

    pub async fn named(&self, name: &str) -> Result<Account, Refusal> {
        Ok(self.accounts.named(name).await?.ok_or(ErrorCode::NoSuchPlayer)?)
    }

    /// A player as anyone may see them.
    pub async fn describe(&self, account: &Account) -> Result<Player, Refusal> {
        // Signing in must not depend on another node.
        let status = self.bus.ask_lobby(StatusOf(account.identity.id)).await.unwrap_or(Status::Offline);
        let (totals, rank) = self.standings.of(account.identity.id).await?;
        Ok(Player { rank, ..Player::new(account.identity.name.clone(), status, totals) })
    }

    /// A player as they see themselves.
    pub async fn describe_to_owner(&self, account: &Account) -> Result<Player, Refusal> {
        Ok(Player { guest: Some(account.password_hash.is_none()), ..self.describe(account).await? })
    }

    /// A time set alone is shown only when its player is the `viewer`.
    pub async fn achievements(&self, account: AccountId, viewer: Option<AccountId>) -> Result<Achievements, Refusal> {
        let PlayerRecords { totals, best_runs, recent_runs } = self.standings.records(account, viewer).await?;
        let time = |run: Run| RaceTime::new(run.grains, run.ms, run.match_id);
        Ok(Achievements {
            games: totals.into_iter().map(|(game, totals)| GameTotals { game, totals }).collect(),
            best_times: best_runs.into_iter().map(time).collect(),
            recent_times: recent_runs.into_iter().map(time).collect(),
        })
    }
}
