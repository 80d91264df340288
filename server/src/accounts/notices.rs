//! Keeps connections in step with their accounts, which an admin's command or another node may change.

use std::time::Duration;

use hoilang_common::{Refusal, protocol::Event};
use hoilang_core::{AccountId, room::Input};
use hoilang_store::{Accounts, Notice, Store};

use crate::bus::{Bus, DirectoryMessage, Output, lobby::Unseat};

const POLL: Duration = Duration::from_secs(1);

/// Acts on each notice after `last`, for as long as the database is this hall's.
pub async fn follow(store: &Store, bus: &Bus, mut last: i64) {
    let mut failing = false;
    while !store.is_lost() {
        tokio::time::sleep(POLL).await;
        // If it fails, so does the next, which is logged.
        let _ = store.accounts.lift_lapsed_bans().await;
        let notices = store.accounts.notices_after(last).await;
        match (&notices, std::mem::replace(&mut failing, notices.is_err())) {
            (Err(error), false) => tracing::error!(%error, "the database cannot be read"),
            (Ok(_), true) => tracing::info!("the database can be read again"),
            _ => {}
        }
        for Notice { id, account, unseats } in notices.unwrap_or_default() {
            if review(&store.accounts, bus, account).await.is_err() {
                break;
            }
            if unseats {
                unseat(bus, account);
            }
            bus.directory.do_send(DirectoryMessage::AllChanged);
            last = id;
        }
    }
    tracing::error!("another hall or a restore took the database while this hall was cut off from it");
}

fn unseat(bus: &Bus, account: AccountId) {
    for (_, room) in bus.registry.rooms() {
        room.tell(Input::NameWithdrawn(account));
    }
    if bus.lobby_node() == bus.node {
        bus.local_lobby.unseat.do_send(Unseat(account));
    }
}

/// Closes the account's socket unless its `hello` would be answered the same now.
pub async fn review(accounts: &Accounts, bus: &Bus, account: AccountId) -> Result<(), Refusal> {
    let Some((identity, session, token)) = bus.registry.connection_of(account) else { return Ok(()) };
    match accounts.with_token(&token).await? {
        None => session.send(Output::last_event(&Event::SignedOut)),
        Some(account) if account.banned.is_some() => session.send(Output::last_event(&Event::Banned)),
        Some(account) if account.identity != identity => session.send(Output::ComeAgain),
        Some(account) => bus.registry.set_muted(session.connection, account.muted),
    }
    Ok(())
}
