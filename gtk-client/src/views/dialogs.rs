//! The questions that must be answered before something is lost, and the password form.

use adw::{ResponseAppearance, prelude::*};

use super::{Window, widgets::*};
use crate::i18n::tr;

const CANCEL: &str = "cancel";
pub(super) const PROCEED: &str = "proceed";

pub enum SaveChoice {
    Save,
    Close,
    Cancel,
}

pub enum Question {
    Forfeit,
    /// Leaving other people in a room, as a side effect of something else.
    LeaveRoom,
    Resign,
    /// A draw at one screen, which the hall takes as agreed.
    AgreeDraw,
    /// Closing the window on an online board game.
    StepAway,
    ForgetGuest {
        name: String,
    },
    /// Sending a password beyond the local network without TLS.
    InTheClear {
        address: String,
    },
    /// Closing a shared hall that others are in.
    ShutOut {
        others: usize,
    },
}

pub enum GuestsChoice {
    SetPassword,
    SignOutAnyway,
    Cancel,
}

impl Window {
    /// Closing the dialog in any other way is the same as its first button, which loses nothing.
    pub(super) fn dialog(
        &self,
        heading: &str,
        body: &str,
        cancel: &str,
        others: &[(&str, &str, ResponseAppearance)],
    ) -> adw::MessageDialog {
        let dialog = adw::MessageDialog::new(Some(&self.window), Some(heading), Some(body));
        dialog.add_response(CANCEL, cancel);
        for &(id, text, appearance) in others {
            dialog.add_response(id, text);
            dialog.set_response_appearance(id, appearance);
        }
        self.question.set(Some(&dialog));
        dialog.set_close_response(CANCEL);
        dialog.set_default_response(Some(CANCEL));
        dialog
    }

    pub async fn confirm(&self, question: Question) -> bool {
        let (heading, body, cancel, proceed) = match question {
            Question::Forfeit => (tr!("forfeit-heading"), tr!("forfeit-body"), tr!("keep-playing"), tr!("forfeit")),
            Question::LeaveRoom => (tr!("leave-heading"), tr!("leave-body"), tr!("cancel"), tr!("leave-room")),
            Question::Resign => (tr!("resign-heading"), String::new(), tr!("keep-playing"), tr!("resign")),
            Question::AgreeDraw => (tr!("agree-draw-heading"), String::new(), tr!("keep-playing"), tr!("agree-draw")),
            Question::StepAway => {
                (tr!("step-away-heading"), tr!("step-away-body"), tr!("keep-playing"), tr!("step-away"))
            }
            Question::ShutOut { others } => {
                (tr!("shut-out-heading"), tr!("shut-out-body", count = others), tr!("cancel"), tr!("shut-out"))
            }
            Question::InTheClear { address } => (
                tr!("in-the-clear-heading"),
                tr!("in-the-clear-body", address = address),
                tr!("cancel"),
                tr!("send-anyway"),
            ),
            Question::ForgetGuest { name } => {
                (tr!("forget-heading"), tr!("forget-body", name = name), tr!("cancel"), tr!("forget"))
            }
        };
        answer(&self.dialog(&heading, &body, &cancel, &[(PROCEED, &proceed, ResponseAppearance::Destructive)])).await
            == PROCEED
    }

    pub async fn alert(&self, heading: &str, body: &str) {
        answer(&self.dialog(heading, body, &tr!("ok"), &[])).await;
    }

    pub async fn offer_to_save(&self, unfinished: bool) -> SaveChoice {
        const SAVE: &str = "save";
        let (close, save) = (tr!("close-unsaved"), tr!("save-as"));
        let others = [(PROCEED, &*close, ResponseAppearance::Default), (SAVE, &*save, ResponseAppearance::Suggested)];
        let body = if unfinished { tr!("unsaved-body") } else { String::new() };
        match answer(&self.dialog(&tr!("unsaved-heading"), &body, &tr!("cancel"), &others)).await.as_str() {
            SAVE => SaveChoice::Save,
            PROCEED => SaveChoice::Close,
            _ => SaveChoice::Cancel,
        }
    }

    pub async fn offer_password(&self) -> GuestsChoice {
        const PASSWORD: &str = "password";
        let (anyway, password) = (tr!("sign-out-anyway"), tr!("set-password"));
        let others = [
            (PROCEED, &*anyway, ResponseAppearance::Destructive),
            (PASSWORD, &*password, ResponseAppearance::Suggested),
        ];
        match answer(&self.dialog(&tr!("guest-heading"), &tr!("guest-body"), &tr!("cancel"), &others)).await.as_str() {
            PASSWORD => GuestsChoice::SetPassword,
            PROCEED => GuestsChoice::SignOutAnyway,
            _ => GuestsChoice::Cancel,
        }
    }

    pub fn password_dialog(&self, guest: bool) -> PasswordDialog {
        let heading = if guest { tr!("set-password") } else { tr!("change-password") };
        let save = [(PROCEED, &*tr!("save"), ResponseAppearance::Suggested)];
        let dialog = self.dialog(&heading, &tr!("password-hint"), &tr!("cancel"), &save);
        dialog.set_default_response(Some(PROCEED));
        PasswordDialog::new(dialog, !guest, true)
    }

    pub fn deletion_dialog(&self, name: &str, guest: bool) -> PasswordDialog {
        let delete = [(PROCEED, &*tr!("delete"), ResponseAppearance::Destructive)];
        let dialog = self.dialog(&tr!("delete-heading", name = name), &tr!("delete-body"), &tr!("cancel"), &delete);
        PasswordDialog::new(dialog, !guest, false)
    }
}

/// Open until it is dropped.
pub struct PasswordDialog {
    dialog: adw::MessageDialog,
    current: gtk::PasswordEntry,
    new: gtk::PasswordEntry,
    repeated: gtk::PasswordEntry,
    error: gtk::Label,
}

pub struct PasswordForm {
    pub current: Option<String>,
    pub new: String,
    pub repeated: String,
}

impl PasswordDialog {
    fn new(dialog: adw::MessageDialog, asks_current: bool, asks_new: bool) -> Self {
        let boxes = [
            (tr!("current-password"), asks_current),
            (tr!("new-password"), asks_new),
            (tr!("repeat-password"), asks_new),
        ];
        let [current, new, repeated] = boxes.map(|(text, asked)| {
            let entry = password_entry(&text);
            // Only a button deletes an account.
            entry.set_activates_default(asks_new);
            entry.set_visible(asked);
            entry
        });
        let error = error_label();
        dialog.set_extra_child(Some(&stacked!(Vertical, 8; current, new, repeated, error)));
        // It comes back with what was typed if the hall refuses the password.
        dialog.set_hide_on_close(true);
        Self { dialog, current, new, repeated, error }
    }

    /// `None` if the player cancels.
    pub async fn next_try(&self) -> Option<PasswordForm> {
        [&self.current, &self.new].into_iter().find(|entry| entry.get_visible()).map(WidgetExt::grab_focus);
        (answer(&self.dialog).await == PROCEED).then(|| PasswordForm {
            current: self.current.get_visible().then(|| self.current.text().into()),
            new: self.new.text().into(),
            repeated: self.repeated.text().into(),
        })
    }

    pub fn refuse(&self, why: &str) {
        show_text(&self.error, Some(why.to_owned()));
    }
}

impl Drop for PasswordDialog {
    fn drop(&mut self) {
        self.dialog.destroy();
    }
}

pub(super) async fn answer(dialog: &adw::MessageDialog) -> String {
    let (sender, answered) = async_channel::bounded(1);
    let handler = dialog.connect_response(None, move |_, response| drop(sender.try_send(response.to_owned())));
    dialog.present();
    let response = answered.recv().await.unwrap_or_default();
    dialog.disconnect(handler);
    response
}
