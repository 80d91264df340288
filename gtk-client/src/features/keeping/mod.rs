//! What a keeper does: classes and their accounts, order among the players, and notices.

mod import;
mod import_view;
mod log;
mod player;
mod slips;
mod view;

use std::rc::Rc;

use hoilang_common::api::{AdminAction, Enrolment};
use hoilang_model::{Aside, Failure, Screen, Slips};
pub use import_view::ImportView;
pub use slips::SlipsView;
pub use view::KeepingView;

use super::groups;
use crate::{
    client::{Client, Done, Intent},
    i18n::{language_code, tr},
};

#[derive(Clone)]
pub enum KeeperIntent {
    Open,
    /// With `None`, the record shows in a group's place.
    ShowGroup(Option<String>),
    NewGroup,
    SendNotice,
    /// Asks for a name, and then what to do about that player.
    FindPlayer,
    Manage(String),
    ResetPassword(String),
    /// These are about the group that is shown.
    AddMember,
    RemoveMember(String),
    SignOutGroup,
    MoreForGroup,
}

impl Intent for KeeperIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let dialogs = &client.dialogs;
        let mut shown = client.hall(|hall| Some(hall.keeping.group.as_ref()?.name.clone())).flatten();
        let group = shown.clone().unwrap_or_default();
        let action = match self {
            Self::Open if !slips::may_leave(client).await => return Ok(()),
            Self::Open => {
                client.change(|model| model.aside = Some(Aside::Keeping));
                None
            }
            Self::ShowGroup(name) => {
                shown = name;
                None
            }
            Self::NewGroup => {
                dialogs.ask_text(&tr!("group-name"), "", "").await.map(|group| AdminAction::CreateGroup { group })
            }
            Self::SendNotice => {
                dialogs.ask_text(&tr!("notice"), &tr!("notice-body"), "").await.map(|text| AdminAction::Notice { text })
            }
            Self::FindPlayer => match dialogs.ask_text(&tr!("player-name"), "", "").await {
                Some(name) => player::choose_action(client, name).await?,
                None => None,
            },
            Self::Manage(name) => player::choose_action(client, name).await?,
            Self::ResetPassword(name) => player::password_reset(client, name).await,
            Self::AddMember => dialogs
                .ask_text(&tr!("player-name"), &tr!("add-member-body"), "")
                .await
                .map(|name| AdminAction::AddMember { group, name }),
            Self::RemoveMember(name) => {
                let heading = tr!("remove-member-heading", name = name.as_str(), group = group.as_str());
                client
                    .dialogs
                    .is_sure(heading, tr!("remove-member-body"), tr!("remove-member"))
                    .await
                    .then_some(AdminAction::RemoveMember { group, name })
            }
            Self::SignOutGroup => {
                let heading = tr!("sign-out-group-heading", group = group.as_str());
                client
                    .dialogs
                    .is_sure(heading, tr!("sign-out-group-body"), tr!("sign-out"))
                    .await
                    .then_some(AdminAction::SignOutGroup { group })
            }
            Self::MoreForGroup => group_action(client, group).await,
        };
        if let Some(action) = action {
            act(client, action.clone()).await?;
            match action {
                AdminAction::CreateGroup { group } | AdminAction::RenameGroup { new_name: group, .. } => {
                    shown = Some(group)
                }
                AdminAction::DeleteGroup { .. } => shown = None,
                _ => {}
            }
        }
        if client.screen() == Screen::Keeping { refresh(client, shown).await } else { Ok(()) }
    }
}

async fn group_action(client: &Client, group: String) -> Option<AdminAction> {
    let choices = [tr!("new-slips"), tr!("rename"), tr!("delete-group")];
    match client.dialogs.pick(&group, "", &choices).await? {
        0 => {
            let heading = tr!("new-slips-heading", group = group.as_str());
            client
                .dialogs
                .is_sure(heading, tr!("new-slips-body"), tr!("make-passwords"))
                .await
                .then_some(AdminAction::ResetGroupPasswords { group })
        }
        1 => Some(AdminAction::RenameGroup {
            new_name: client.dialogs.ask_text(&tr!("group-name"), "", &group).await?,
            group,
        }),
        _ => {
            let heading = tr!("delete-group-heading", group = group.as_str());
            client
                .dialogs
                .is_sure(heading, tr!("delete-group-body"), tr!("delete"))
                .await
                .then_some(AdminAction::DeleteGroup { group })
        }
    }
}

async fn act(client: &Client, action: AdminAction) -> Done {
    let asked = action.clone();
    let enrolment = client.call(move |api, token| api.act(token, &asked, &language_code())).await?;
    match (action, enrolment.pupils.first()) {
        (AdminAction::ResetGroupPasswords { group }, Some(_)) => show_slips(client, group, enrolment),
        (_, Some(pupil)) => {
            let body = tr!("new-password-of", name = pupil.name.as_str());
            client.dialogs.alert(pupil.password.as_deref().unwrap_or_default(), &body).await;
        }
        (_, None) => client.toast(&tr!("keeper-done")),
    }
    Ok(())
}

fn show_slips(client: &Client, group: String, enrolment: Enrolment) {
    client.change_hall(|hall| hall.keeping.slips = Some(Slips { group, enrolment, is_saved: false }));
    client.change(|model| model.aside = Some(Aside::Slips));
}

async fn refresh(client: &Client, shown: Option<String>) -> Result<(), Failure> {
    groups::refresh(client).await?;
    let loading =
        client.call(move |api, token| Ok((shown.and_then(|name| api.group(token, &name).ok()), api.admin_log(token))));
    let (group, log) = loading.await?;
    client.change_hall(|hall| {
        hall.keeping.group = group;
        hall.keeping.log = Some(log);
    });
    Ok(())
}
