//! The hall's groups, as other features choose among them.

use hoilang_model::Failure;

use crate::{client::Client, i18n::tr};

/// Gives their names.
pub async fn refresh(client: &Client) -> Result<Vec<String>, Failure> {
    let groups = client.call(|api, token| api.groups(token)).await?.groups;
    let names = groups.iter().map(|group| group.name.clone()).collect();
    client.change_hall(|hall| hall.groups = groups);
    Ok(names)
}

/// `None` if the player cancels, or there is none to choose.
pub async fn choose(client: &Client, heading: &str) -> Result<Option<String>, Failure> {
    let mut names = refresh(client).await?;
    let body = if names.is_empty() { tr!("no-groups") } else { String::new() };
    Ok(client.dialogs.pick(heading, &body, &names).await.map(|nth| names.swap_remove(nth)))
}
