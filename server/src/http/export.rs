//! All that the hall keeps of one player, for that player.

use std::io::{BufWriter, Write};

use actix_web::{
    HttpResponse,
    http::header::{CacheControl, CacheDirective, ContentType},
    web::{self, Data},
};
use hoilang_common::{
    ContestSummary, ErrorCode,
    api::{AccountExport, Achievements, MatchRecord, Player, RecordedAction},
};
use hoilang_core::AccountId;
use hoilang_store::{HistoryFilter, Matches, Store};
use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeSeq},
};
use tokio::runtime::Handle;

use super::{
    address::Address,
    admin::recorded,
    auth::Caller,
    problem::Problem,
    spooled::{Spooled, unwritable},
};
use crate::{accounts::Players, runtime::limits::Limits};

const PAGE: usize = 200;

/// An [`AccountExport`] whose matches are read as they are written, since there may be any number.
#[derive(Serialize)]
struct Export {
    player: Player,
    created_at: String,
    achievements: Achievements,
    blocked: Vec<String>,
    groups: Vec<String>,
    contests: Vec<ContestSummary>,
    admin_actions: Vec<RecordedAction>,
    matches: AllMatches,
}

/// Serialising it blocks.
struct AllMatches {
    store: Matches,
    account: AccountId,
    runtime: Handle,
}

/// All that the hall keeps of the account, with every match and its moves.
#[utoipa::path(get, path = "/api/v1/account/export", operation_id = "export", security(("bearer" = [])), responses(
    (status = 200, description = "The account", body = AccountExport),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`banned`"),
))]
pub async fn download(
    from: Address,
    caller: Caller,
    limits: Data<Limits>,
    players: Data<Players>,
    store: Data<Store>,
) -> Result<HttpResponse, Problem> {
    limits.downloads.take(from.ip.into(), "downloads from this address")?;
    let account = caller.id();
    let export = Export {
        player: players.describe_to_owner(&caller.account).await?,
        created_at: caller.account.created_at.to_string(),
        achievements: players.achievements(account, Some(account)).await?,
        blocked: store.accounts.blocked_by(account).await?.into_iter().map(|(_, name)| name).collect(),
        groups: store.groups.list(Some(account)).await?.into_iter().map(|(name, _)| name).collect(),
        contests: store.contests.of(account).await?,
        admin_actions: store
            .audit
            .page(Some(account), None, u32::MAX as usize)
            .await?
            .0
            .into_iter()
            .map(recorded)
            .collect(),
        matches: AllMatches { store: store.matches.clone(), account, runtime: Handle::current() },
    };
    let file = web::block(move || spool(&export)).await.map_err(|_| ErrorCode::Internal)??;
    Ok(HttpResponse::Ok()
        .insert_header(CacheControl(vec![CacheDirective::NoStore]))
        .insert_header(ContentType::json())
        .body(file.into_body()))
}

fn spool(export: &Export) -> Result<Spooled, Problem> {
    let file = tempfile::tempfile().map_err(unwritable)?;
    let mut writer = BufWriter::new(&file);
    serde_json::to_writer(&mut writer, export).map_err(|error| {
        tracing::error!(%error, "an account could not be exported");
        if error.is_io() { ErrorCode::Internal } else { ErrorCode::StorageUnavailable }
    })?;
    writer.flush().map_err(unwritable)?;
    drop(writer);
    Spooled::new(file).map_err(unwritable)
}

impl Serialize for AllMatches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let viewer = Some(self.account);
        let all = HistoryFilter { with_hosted: true, ..HistoryFilter::default() };
        let mut before = None;
        loop {
            let page = self.runtime.block_on(self.store.history(self.account, viewer, all, before, PAGE));
            let page = page.map_err(S::Error::custom)?;
            for summary in page.matches {
                let whole = self.runtime.block_on(self.store.whole(&summary.id, viewer));
                if let Some(whole) = whole.map_err(S::Error::custom)? {
                    list.serialize_element(&MatchRecord::from(whole))?;
                }
            }
            before = page.next;
            if before.is_none() {
                return list.end();
            }
        }
    }
}
