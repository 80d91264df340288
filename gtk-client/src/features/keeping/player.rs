//! Choosing what to do about one player.

use hoilang_common::{
    ErrorCode,
    api::{AdminAction, Sanction},
};
use hoilang_model::Failure;

use crate::{client::Client, i18n::tr, ui::words};

pub async fn choose_action(client: &Client, name: String) -> Result<Option<AdminAction>, Failure> {
    let player = client.call(move |api, token| api.player(token, &name)).await?;
    if player.keeper {
        return Err(ErrorCode::IsKeeper.into());
    }
    let until =
        |sanction: &Sanction| sanction.until.as_deref().and_then(words::moment).unwrap_or_else(|| tr!("for-good"));
    let state = [
        player.muted.as_ref().map(|muted| tr!("is-muted", time = until(muted))),
        player.banned.as_ref().map(|banned| tr!("is-banned", time = until(banned))),
    ];
    let choices = [
        tr!("reset-password"),
        tr!("rename"),
        if player.muted.is_some() { tr!("keeper-unmute") } else { tr!("keeper-mute") },
        if player.banned.is_some() { tr!("unban") } else { tr!("ban") },
        tr!("void-matches"),
    ];
    let name = player.name;
    let dialogs = &client.dialogs;
    Ok(match dialogs.pick(&name, &Vec::from_iter(state.into_iter().flatten()).join("\n"), &choices).await {
        None => None,
        Some(0) => password_reset(client, name).await,
        Some(1) => {
            dialogs.ask_text(&tr!("new-name"), "", &name).await.map(|new_name| AdminAction::Rename { name, new_name })
        }
        Some(2) if player.muted.is_some() => Some(AdminAction::Unmute { name }),
        Some(2) => term(client, &name, &tr!("mute-body")).await.map(|minutes| AdminAction::Mute { name, minutes }),
        Some(3) if player.banned.is_some() => Some(AdminAction::Unban { name }),
        Some(3) => term(client, &name, &tr!("ban-body")).await.map(|minutes| AdminAction::Ban { name, minutes }),
        Some(_) => {
            let heading = tr!("void-heading", name = name.as_str());
            client
                .dialogs
                .is_sure(heading, tr!("void-body"), tr!("void-proceed"))
                .await
                .then_some(AdminAction::VoidMatches { name })
        }
    })
}

pub async fn password_reset(client: &Client, name: String) -> Option<AdminAction> {
    let heading = tr!("reset-heading", name = name.as_str());
    client
        .dialogs
        .is_sure(heading, tr!("reset-body"), tr!("make-password"))
        .await
        .then_some(AdminAction::ResetPassword { name })
}

/// In minutes, or `None` for good.
async fn term(client: &Client, name: &str, body: &str) -> Option<Option<u32>> {
    let terms = [Some(15), Some(45), Some(24 * 60), Some(7 * 24 * 60), None];
    Some(terms[client.dialogs.pick(name, body, &terms.map(super::log::term)).await?])
}
