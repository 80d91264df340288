//! The record of what keepers and admins have done.

use adw::prelude::*;
use hoilang_common::api::RecordedAction;

use super::KeeperIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::{Row, RowButton},
        widgets::*,
        words,
    },
};

const DAY_MINUTES: u32 = 24 * 60;

pub struct LogRow {
    root: gtk::Box,
    what: gtk::Label,
    when: gtk::Label,
    manage: RowButton,
}

impl Row for LogRow {
    fn new(intents: &Intents) -> Self {
        let what = paragraph("", &[]);
        let when = name_label(&["faint", "caption"]);
        let manage = RowButton::new(icon_button("view-more-symbolic", &tr!("manage")), intents);
        let root = stacked!(Horizontal, 4; stacked!(Vertical, 0; what, when).wide().middle(), manage.button);
        Self { root: root.classes(&["seat"]), what, when, manage }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl LogRow {
    pub fn show(&self, done: &RecordedAction) {
        let detail =
            if matches!(&*done.action, "mute" | "ban") { term(done.detail.parse().ok()) } else { done.detail.clone() };
        let parts = [Some(action(&done.action)), done.name.clone(), Some(detail).filter(|detail| !detail.is_empty())];
        self.what.set_text(&Vec::from_iter(parts.into_iter().flatten()).join(" · "));
        let by = done.by.clone().unwrap_or_else(|| tr!("by-command"));
        self.when.set_text(&format!("{} · {by}", words::moment(&done.at).unwrap_or_default()));
        self.manage.button.set_visible(done.name.is_some());
        if let Some(name) = &done.name {
            self.manage.aim(KeeperIntent::Manage(name.clone()), &tr!("manage-named", name = name.as_str()));
        }
    }
}

pub fn term(minutes: Option<u32>) -> String {
    match minutes {
        None => tr!("for-good"),
        Some(minutes) if minutes.is_multiple_of(DAY_MINUTES) => tr!("days", count = (minutes / DAY_MINUTES)),
        Some(minutes) => tr!("minutes", count = minutes),
    }
}

/// One that this release has no words for shows as the hall calls it.
fn action(kind: &str) -> String {
    match kind {
        "rename" | "rename_group" => tr!("did-rename"),
        "mute" => tr!("did-mute"),
        "unmute" => tr!("did-unmute"),
        "ban" => tr!("did-ban"),
        "unban" => tr!("did-unban"),
        "reset_password" | "reset_group_passwords" => tr!("did-reset"),
        "void_match" | "void_matches" => tr!("did-void"),
        "notice" => tr!("notice"),
        "import" | "add" => tr!("did-import"),
        "create_group" => tr!("did-create-group"),
        "delete" | "delete_group" | "delete_contest" => tr!("did-delete"),
        "add_member" => tr!("did-add-member"),
        "remove_member" => tr!("did-remove-member"),
        "sign_out_group" => tr!("did-sign-out"),
        "promote" => tr!("did-promote"),
        "demote" => tr!("did-demote"),
        other => other.to_owned(),
    }
}
