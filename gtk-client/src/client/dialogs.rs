//! Putting a question to the player. Each feature words its own.

use std::{cell::Cell, path::PathBuf, rc::Rc};

use adw::{ResponseAppearance, prelude::*};
use gtk::{FileChooserAction, gio, glib};

use super::{
    Done,
    intents::{Intent, Intents},
};
use crate::{client::Client, i18n::tr};

const CANCEL: &str = "cancel";
pub const PROCEED: &str = "proceed";

/// One that has to be answered before something is lost.
pub struct Question {
    pub heading: String,
    pub body: String,
    pub cancel: String,
    pub proceed: String,
}

#[derive(Clone)]
pub struct Dialogs {
    window: adw::ApplicationWindow,
    intents: Intents,
    /// The last question asked, which is withdrawn when its reason has gone.
    question: Rc<glib::WeakRef<adw::MessageDialog>>,
}

impl Dialogs {
    pub fn new(window: &adw::ApplicationWindow, intents: &Intents) -> Self {
        Self { window: window.clone(), intents: intents.clone(), question: Rc::default() }
    }

    pub fn parent(&self) -> &adw::ApplicationWindow {
        &self.window
    }

    pub async fn confirm(&self, question: Question) -> bool {
        let proceed = [(PROCEED, &*question.proceed, ResponseAppearance::Destructive)];
        self.answer(&self.dialog(&question.heading, &question.body, &question.cancel, &proceed)).await == PROCEED
    }

    /// Closing the dialog in any other way is the same as its first button, which loses nothing.
    pub fn dialog(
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

    pub async fn alert(&self, heading: &str, body: &str) {
        self.answer(&self.dialog(heading, body, &tr!("ok"), &[])).await;
    }

    /// Which of these the player chooses.
    pub async fn pick(&self, heading: &str, body: &str, choices: &[String]) -> Option<usize> {
        let dialog = self.dialog(heading, body, &tr!("cancel"), &[]);
        let list = gtk::Box::new(gtk::Orientation::Vertical, 4);
        let chosen = Rc::new(Cell::new(None));
        for (nth, choice) in choices.iter().enumerate() {
            let label = gtk::Label::builder().label(choice).wrap(true).justify(gtk::Justification::Center).build();
            let button = gtk::Button::builder().child(&label).build();
            button.update_property(&[gtk::accessible::Property::Label(choice)]);
            let chosen = chosen.clone();
            button.connect_clicked(glib::clone!(
                #[weak]
                dialog,
                move |_| {
                    chosen.set(Some(nth));
                    dialog.close();
                }
            ));
            list.append(&button);
        }
        let scroller = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never).child(&list);
        dialog.set_extra_child(Some(&scroller.propagate_natural_height(true).max_content_height(320).build()));
        self.answer(&dialog).await;
        chosen.get()
    }

    pub async fn is_sure(&self, heading: String, body: String, proceed: String) -> bool {
        self.confirm(Question { heading, body, cancel: tr!("cancel"), proceed }).await
    }

    /// A line that the player types, in place of `text`. `None` if they cancel or leave it empty.
    pub async fn ask_text(&self, heading: &str, body: &str, text: &str) -> Option<String> {
        let dialog =
            self.dialog(heading, body, &tr!("cancel"), &[(PROCEED, &tr!("confirm"), ResponseAppearance::Suggested)]);
        let entry = gtk::Entry::builder().text(text).activates_default(true).build();
        entry.update_property(&[gtk::accessible::Property::Label(heading)]);
        dialog.set_extra_child(Some(&entry));
        dialog.set_default_response(Some(PROCEED));
        entry.grab_focus();
        let is_given = self.answer(&dialog).await == PROCEED;
        Some(entry.text().trim().to_owned()).filter(|text| is_given && !text.is_empty())
    }

    pub async fn answer(&self, dialog: &adw::MessageDialog) -> String {
        let (sender, answered) = async_channel::bounded(1);
        let handler = dialog.connect_response(None, move |_, response| drop(sender.try_send(response.to_owned())));
        dialog.present();
        let response = self.behind_dialog(answered.recv()).await.unwrap_or_default();
        dialog.disconnect(handler);
        response
    }

    /// Answers an open question with its first button, which loses nothing.
    pub fn withdraw_question(&self) {
        if let Some(dialog) = self.question.upgrade().filter(|dialog| dialog.is_visible()) {
            dialog.close();
        }
    }

    pub fn chooser(&self, title: &str, action: FileChooserAction, accept: &str) -> gtk::FileChooserNative {
        let chooser =
            gtk::FileChooserNative::new(Some(title), Some(&self.window), action, Some(accept), Some(&tr!("cancel")));
        chooser.set_modal(true);
        chooser
    }

    pub async fn chosen(&self, chooser: gtk::FileChooserNative) -> Option<PathBuf> {
        self.all_chosen(chooser).await.pop()
    }

    pub async fn all_chosen(&self, chooser: gtk::FileChooserNative) -> Vec<PathBuf> {
        let accepted = self.behind_dialog(chooser.run_future()).await == gtk::ResponseType::Accept;
        let paths =
            chooser.files().iter::<gio::File>().filter(|_| accepted).filter_map(|file| file.ok()?.path()).collect();
        chooser.destroy();
        paths
    }

    /// With the filter that was in use.
    pub async fn chosen_by_filter(
        &self,
        chooser: gtk::FileChooserNative,
    ) -> Option<(PathBuf, Option<gtk::FileFilter>)> {
        let accepted = self.behind_dialog(chooser.run_future()).await == gtk::ResponseType::Accept;
        let chosen = chooser.file().filter(|_| accepted).and_then(|file| Some((file.path()?, chooser.filter())));
        chooser.destroy();
        chosen
    }

    /// Every dialog is awaited through this, so that a local game's clock stands still meanwhile.
    async fn behind_dialog<T>(&self, closed: impl Future<Output = T>) -> T {
        self.intents.send(DialogCount(1));
        let response = closed.await;
        self.intents.send(DialogCount(-1));
        response
    }
}

/// A change in how many dialogs are open.
#[derive(Clone)]
struct DialogCount(isize);

impl Intent for DialogCount {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change(|model| model.dialogs = model.dialogs.saturating_add_signed(self.0));
        Ok(())
    }
}

pub fn file_filter(name: &str, extensions: impl IntoIterator<Item = &'static str>) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    for extension in extensions {
        filter.add_suffix(extension);
    }
    filter
}
