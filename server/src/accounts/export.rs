//! All that the hall keeps of one player, for that player.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use hoilang_common::{ErrorCode, api::AccountExport, protocol::Refusal};

use crate::{
    identity::AccountId,
    paging,
    services::Services,
    store::{Account, Store},
};

const PAGE: usize = 200;

/// An [`AccountExport`] as pieces of JSON. Its matches are read one at a time, since there may be any number.
pub async fn export(
    services: &Services,
    account: &Account,
) -> Result<impl Stream<Item = Result<String, Refusal>> + use<>, Refusal> {
    let (store, id) = (services.store.clone(), account.identity.id);
    let without_matches = json(&AccountExport::new(
        services.describe_to_owner(account).await?,
        account.created_at.to_string(),
        store.achievements(id, Some(id)).await?,
        store.blocked_by(id).await?.into_iter().map(|(_, name)| name).collect(),
        Vec::new(),
    ))?;
    let (head, tail) = without_matches.rsplit_once("[]").ok_or(ErrorCode::Internal)?;

    let records = match_ids(store.clone(), id).try_filter_map(move |match_id| {
        let store = store.clone();
        async move { store.match_record(&match_id, Some(id)).await?.as_ref().map(json).transpose() }
    });
    let records =
        records.enumerate().map(|(number, record)| Ok(if number == 0 { "" } else { "," }.to_owned() + &record?));
    Ok(stream::iter([Ok(format!("{head}["))]).chain(records).chain(stream::iter([Ok(format!("]{tail}"))])))
}

fn match_ids(store: Store, account: AccountId) -> impl Stream<Item = Result<String, Refusal>> {
    let pages =
        stream::try_unfold((store, Some(None)), move |(store, next): (Store, Option<Option<i64>>)| async move {
            let Some(before) = next else { return Ok::<_, Refusal>(None) };
            let page = store.history(account, Some(account), before, PAGE).await?;
            let next = paging::place(page.next_cursor.as_deref())?.map(Some);
            Ok(Some((stream::iter(page.matches).map(|summary| Ok(summary.id)), (store, next))))
        });
    pages.try_flatten()
}

fn json(value: &impl serde::Serialize) -> Result<String, Refusal> {
    Ok(serde_json::to_string(value).map_err(|_| ErrorCode::Internal)?)
}
