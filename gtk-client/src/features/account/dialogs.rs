//! Asking for a password, and where an export should go.

use std::path::PathBuf;

use adw::{ResponseAppearance, prelude::*};
use gtk::FileChooserAction;

use crate::{
    client::{Dialogs, PROCEED},
    i18n::tr,
    ui::widgets::*,
};
pub enum GuestsChoice {
    SetPassword,
    SignOutAnyway,
    Cancel,
}

pub async fn offer_password(dialogs: &Dialogs) -> GuestsChoice {
    const PASSWORD: &str = "password";
    let anyway = tr!("sign-out-anyway");
    let password = tr!("set-password");
    let others =
        [(PROCEED, &*anyway, ResponseAppearance::Destructive), (PASSWORD, &*password, ResponseAppearance::Suggested)];
    match dialogs
        .answer(&dialogs.dialog(&tr!("guest-heading"), &tr!("guest-body"), &tr!("cancel"), &others))
        .await
        .as_str()
    {
        PASSWORD => GuestsChoice::SetPassword,
        PROCEED => GuestsChoice::SignOutAnyway,
        _ => GuestsChoice::Cancel,
    }
}

pub fn password_dialog(dialogs: &Dialogs, guest: bool) -> PasswordDialog {
    let heading = if guest { tr!("set-password") } else { tr!("change-password") };
    let save = [(PROCEED, &*tr!("save"), ResponseAppearance::Suggested)];
    let dialog = dialogs.dialog(&heading, &tr!("password-hint"), &tr!("cancel"), &save);
    dialog.set_default_response(Some(PROCEED));
    PasswordDialog::new(dialog, !guest, true)
}

pub fn deletion_dialog(dialogs: &Dialogs, name: &str, guest: bool) -> PasswordDialog {
    let delete = [(PROCEED, &*tr!("delete"), ResponseAppearance::Destructive)];
    let dialog = dialogs.dialog(&tr!("delete-heading", name = name), &tr!("delete-body"), &tr!("cancel"), &delete);
    PasswordDialog::new(dialog, !guest, false)
}

pub async fn choose_file_for_export(dialogs: &Dialogs, player: &str) -> Option<PathBuf> {
    let chooser = dialogs.chooser(&tr!("export-title"), FileChooserAction::Save, &tr!("save"));
    chooser.set_current_name(&format!("Hội Làng - {player}.json"));
    dialogs.chosen(chooser).await
}

pub struct PasswordForm {
    pub current: Option<String>,
    pub new: String,
    pub repeated: String,
}

/// Open until it is dropped.
pub struct PasswordDialog {
    dialog: adw::MessageDialog,
    current: gtk::PasswordEntry,
    new: gtk::PasswordEntry,
    repeated: gtk::PasswordEntry,
    error: gtk::Label,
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
    pub async fn next_try(&self, dialogs: &Dialogs) -> Option<PasswordForm> {
        [&self.current, &self.new].into_iter().find(|entry| entry.get_visible()).map(WidgetExt::grab_focus);
        (dialogs.answer(&self.dialog).await == PROCEED).then(|| PasswordForm {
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
