//! Keeps connections in step with their accounts, which an admin's command or another node may change.

use std::time::Duration;

use hoilang_common::protocol::{Event, Refusal};

use crate::{directory, identity::AccountId, lobby, services::Services, session::Output, store::Notice};

const POLL: Duration = Duration::from_secs(1);

/// Acts on each notice after `last`, for as long as the database is this hall's.
pub async fn follow(services: &Services, mut last: i64) {
    let mut failing = false;
    while !services.store.is_lost() {
        tokio::time::sleep(POLL).await;
        let notices = services.store.notices_after(last).await;
        match (&notices, std::mem::replace(&mut failing, notices.is_err())) {
            (Err(error), false) => tracing::error!(%error, "the database cannot be read"),
            (Ok(_), true) => tracing::info!("the database can be read again"),
            _ => {}
        }
        for Notice { id, account, unseats } in notices.unwrap_or_default() {
            if review(services, account).await.is_err() {
                break;
            }
            if unseats {
                unseat(services, account);
            }
            services.directory.do_send(directory::AllChanged);
            last = id;
        }
    }
    tracing::error!("another hall or a restore took the database while this hall was cut off from it");
}

fn unseat(services: &Services, account: AccountId) {
    for (_, room) in services.residents.rooms() {
        room.withdraw_name(account);
    }
    if services.keeper() == services.node {
        services.lobby.do_send(lobby::Unseat(account));
    }
}

/// Closes the account's socket unless its `hello` would be answered the same now.
pub async fn review(services: &Services, account: AccountId) -> Result<(), Refusal> {
    let Some((identity, link, token)) = services.residents.connection_of(account) else { return Ok(()) };
    match services.store.account_with_token(&token).await? {
        None => link.send(Output::last_event(&Event::SignedOut)),
        Some(account) if account.banned => link.send(Output::last_event(&Event::Banned)),
        Some(account) if account.identity != identity => link.send(Output::ComeAgain),
        Some(_) => {}
    }
    Ok(())
}
