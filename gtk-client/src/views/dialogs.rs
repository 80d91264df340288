//! The questions that must be answered before something is lost, and the password form.

use adw::{ResponseAppearance, prelude::*};
use hoilang_common::{record::Record, turn::Side};

use super::{Window, widgets::*};
use crate::{i18n::tr, intent::Intent};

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
    /// Leaving a board game in which a side has yet to move.
    CallOff,
    /// With how many undone moves would go.
    Resign {
        undone: usize,
    },
    /// A draw at one screen, which the hall takes as agreed.
    AgreeDraw {
        undone: usize,
    },
    /// Playing on from before so many moves.
    Branch {
        count: usize,
    },
    Kick {
        name: String,
    },
    /// Closing the window on an online board game.
    StepAway,
    ForgetGuest {
        name: String,
    },
    /// Sending a password, a token or an invite code beyond the local network without TLS.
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
            Question::CallOff => (tr!("forfeit-heading"), tr!("call-off-body"), tr!("keep-playing"), tr!("call-off")),
            Question::Resign { undone } => {
                (tr!("resign-heading"), undone_note(undone), tr!("keep-playing"), tr!("resign"))
            }
            Question::AgreeDraw { undone } => {
                (tr!("agree-draw-heading"), undone_note(undone), tr!("keep-playing"), tr!("agree-draw"))
            }
            Question::Branch { count } => {
                (tr!("branch-heading"), tr!("branch-body", count = count), tr!("cancel"), tr!("branch"))
            }
            Question::Kick { name } => {
                (tr!("kick-heading", name = name), tr!("kick-body"), tr!("cancel"), tr!("remove"))
            }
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
        self.answer(&self.dialog(&heading, &body, &cancel, &[(PROCEED, &proceed, ResponseAppearance::Destructive)]))
            .await
            == PROCEED
    }

    pub async fn alert(&self, heading: &str, body: &str) {
        self.answer(&self.dialog(heading, body, &tr!("ok"), &[])).await;
    }

    pub async fn ask_who_resigns(&self, names: [String; 2], undone: usize) -> Option<Side> {
        const SIDES: [&str; 2] = ["first", "second"];
        // An underscore in a button's text would mark its access key.
        let texts = names.map(|name| tr!("resigns", name = name.replace('_', "__")));
        let others = [0, 1].map(|side| (SIDES[side], &*texts[side], ResponseAppearance::Destructive));
        let chosen =
            self.answer(&self.dialog(&tr!("who-resigns"), &undone_note(undone), &tr!("keep-playing"), &others)).await;
        SIDES.iter().position(|side| *side == chosen).map(Side::at)
    }

    pub async fn offer_to_save(&self, unfinished: bool) -> SaveChoice {
        let body = if unfinished { tr!("unsaved-body") } else { String::new() };
        self.ask_to_save(&tr!("unsaved-heading"), &body, &tr!("close-unsaved")).await
    }

    pub async fn offer_to_save_kept(&self, kept: &Record) -> SaveChoice {
        let body = tr!("replace-kept-body", game = kept.settings.game().title(), count = kept.moves.len());
        self.ask_to_save(&tr!("replace-kept-heading"), &body, &tr!("replace-kept")).await
    }

    async fn ask_to_save(&self, heading: &str, body: &str, proceed: &str) -> SaveChoice {
        const SAVE: &str = "save";
        let save = tr!("save-as");
        let others = [(PROCEED, proceed, ResponseAppearance::Default), (SAVE, &*save, ResponseAppearance::Suggested)];
        match self.answer(&self.dialog(heading, body, &tr!("cancel"), &others)).await.as_str() {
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
        match self
            .answer(&self.dialog(&tr!("guest-heading"), &tr!("guest-body"), &tr!("cancel"), &others))
            .await
            .as_str()
        {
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

    /// `None` if the player cancels.
    pub async fn next_try(&self, form: &PasswordDialog) -> Option<PasswordForm> {
        [&form.current, &form.new].into_iter().find(|entry| entry.get_visible()).map(WidgetExt::grab_focus);
        (self.answer(&form.dialog).await == PROCEED).then(|| PasswordForm {
            current: form.current.get_visible().then(|| form.current.text().into()),
            new: form.new.text().into(),
            repeated: form.repeated.text().into(),
        })
    }

    pub(super) async fn answer(&self, dialog: &adw::MessageDialog) -> String {
        let (sender, answered) = async_channel::bounded(1);
        let handler = dialog.connect_response(None, move |_, response| drop(sender.try_send(response.to_owned())));
        dialog.present();
        let response = self.behind_dialog(answered.recv()).await.unwrap_or_default();
        dialog.disconnect(handler);
        response
    }

    /// Every dialog is awaited through this, so that a local game's clock stands still meanwhile.
    pub(super) async fn behind_dialog<T>(&self, closed: impl Future<Output = T>) -> T {
        self.intents.send(Intent::Dialog { open: true });
        let response = closed.await;
        self.intents.send(Intent::Dialog { open: false });
        response
    }
}

fn undone_note(count: usize) -> String {
    if count == 0 { String::new() } else { tr!("undone-go", count = count) }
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

    pub fn refuse(&self, why: &str) {
        show_text(&self.error, Some(why.to_owned()));
    }
}

impl Drop for PasswordDialog {
    fn drop(&mut self) {
        self.dialog.destroy();
    }
}
