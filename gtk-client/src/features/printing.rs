//! Saving something that the hall has made, and opening it in the program that shows or prints it.

use std::path::PathBuf;

use gtk::{FileChooserAction, gio, prelude::*};
use hoilang_model::Failure;

use crate::{client::Client, i18n::tr, net, storage::files};

/// `name` is anyone's text.
pub async fn choose_file(client: &Client, title: &str, name: &str, extension: &str) -> Option<PathBuf> {
    let chooser = client.dialogs.chooser(title, FileChooserAction::Save, &tr!("save"));
    chooser.set_current_name(&format!("{}.{extension}", name.replace('/', "-").trim_start_matches('.')));
    client.dialogs.chosen(chooser).await
}

pub async fn save_and_open(client: &Client, path: PathBuf, bytes: Vec<u8>, mode: u32) -> Result<(), Failure> {
    let name = files::name_of(&path);
    let uri = gio::File::for_path(&path).uri();
    let file = name.clone();
    net::in_background(move || {
        files::replace(&path, &bytes, mode).map_err(|error| files::FileError::from(error).in_file(file))
    })
    .await?;
    let opened = gio::AppInfo::launch_default_for_uri_future(
        &uri,
        Some(&WidgetExt::display(&client.window).app_launch_context()),
    )
    .await;
    client.toast(&if opened.is_ok() {
        tr!("saved-and-opened", file = name)
    } else {
        tr!("saved-not-opened", file = name)
    });
    Ok(())
}
