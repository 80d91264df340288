//! All that the hall keeps of one player, for that player.

use hoilang_common::{api::AccountExport, protocol::Refusal};

use crate::{paging, services::Services, store::Account};

const PAGE: usize = 200;

pub async fn export(services: &Services, account: &Account) -> Result<AccountExport, Refusal> {
    let (store, id) = (&services.store, account.identity.id);
    let (mut matches, mut before) = (Vec::new(), None);
    loop {
        let page = store.history(id, Some(id), before, PAGE).await?;
        for summary in page.matches {
            matches.extend(store.match_record(&summary.id, Some(id)).await?);
        }
        before = paging::place(page.next_cursor.as_deref())?;
        if before.is_none() {
            break;
        }
    }
    Ok(AccountExport::new(
        services.describe_to_owner(account).await?,
        account.created_at.to_string(),
        store.achievements(id, Some(id)).await?,
        store.blocked_by(id).await?.into_iter().map(|(_, name)| name).collect(),
        matches,
    ))
}
