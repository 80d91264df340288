//! At a hall's door: enter as a guest, sign in or register.

use std::{cell::RefCell, rc::Rc};

use gtk::{glib, prelude::*};

use super::{View, widgets::*};
use crate::{
    art::{Art, Drawing},
    i18n::tr,
    intent::{EntryIntent, Intents},
    model::{Entry, Model},
    net,
};

pub struct SignIn {
    root: gtk::Widget,
    hall: gtk::Label,
    address: gtk::Label,
    moved: gtk::Box,
    moved_text: gtk::Label,
    resume: gtk::Button,
    form: Rc<Form>,
    status: FormStatus,
    /// The name to start from, and whether the player has a password here.
    suggestion: RefCell<(String, bool)>,
}

struct Form {
    as_guest: gtk::ToggleButton,
    signing_in: gtk::ToggleButton,
    registering: gtk::ToggleButton,
    name: gtk::Entry,
    password: gtk::PasswordEntry,
    repeated: gtk::PasswordEntry,
    hint: gtk::Label,
    submit: gtk::Button,
}

impl SignIn {
    pub fn new(intents: &Intents) -> Self {
        let (modes, [as_guest, signing_in, registering]) =
            toggles([tr!("mode-guest"), tr!("mode-sign-in"), tr!("mode-register")]);
        let form = Rc::new(Form {
            as_guest,
            signing_in,
            registering,
            name: entry(&tr!("your-name")),
            password: password_entry(&tr!("password")),
            repeated: password_entry(&tr!("repeat-password")),
            hint: centred_text("", &["faint"]),
            submit: gtk::Button::new().classes(&["pill", "suggested-action"]),
        });
        for mode in [&form.as_guest, &form.signing_in, &form.registering] {
            mode.connect_toggled(glib::clone!(
                #[weak]
                form,
                move |_| form.fit_mode()
            ));
        }
        let intents_for_submit = intents.clone();
        form.submit.connect_clicked(glib::clone!(
            #[weak]
            form,
            move |_| intents_for_submit.send(form.intent())
        ));
        form.name.connect_activate(glib::clone!(
            #[weak]
            form,
            move |_| form.advance_to(&form.password)
        ));
        form.password.connect_activate(glib::clone!(
            #[weak]
            form,
            move |_| form.advance_to(&form.repeated)
        ));
        form.repeated.connect_activate(glib::clone!(
            #[weak]
            form,
            move |_| form.submit.emit_clicked()
        ));

        let (hall, address, status) =
            (centred_text("", &["title-1"]), centred_text("", &["faint", "tagline"]), FormStatus::new());
        let (moved_text, resume) =
            (centred_text("", &[]), button("", &["suggested-action"], intents, EntryIntent::Resume));
        let moved = stacked!(Vertical, 8; moved_text, resume).classes(&["card", "padded"]);
        let content = stacked!(Vertical, 10;
            Drawing::icon(Art::Icon, 72), hall, address, moved,
            modes, form.name, form.password, form.repeated, form.hint, form.submit, status.root,
        );
        Self {
            root: page(content, 440),
            hall,
            address,
            moved,
            moved_text,
            resume,
            form,
            status,
            suggestion: RefCell::default(),
        }
    }
}

impl Form {
    fn fit_mode(&self) {
        self.password.set_visible(!self.as_guest.is_active());
        self.repeated.set_visible(self.registering.is_active());
        let (hint, submit) = match (self.signing_in.is_active(), self.registering.is_active()) {
            (true, _) => (None, tr!("sign-in")),
            (_, true) => (Some(tr!("password-hint")), tr!("register")),
            _ => (Some(tr!("guest-hint")), tr!("enter-as-guest")),
        };
        show_text(&self.hint, hint);
        self.submit.set_label(&submit);
    }

    /// Enter goes to the next box, or submits from the last.
    fn advance_to(&self, next: &gtk::PasswordEntry) {
        if next.get_visible() {
            next.grab_focus();
        } else {
            self.submit.emit_clicked();
        }
    }

    fn intent(&self) -> EntryIntent {
        let (name, password) = (self.name.text().into(), self.password.text().into());
        match (self.signing_in.is_active(), self.registering.is_active()) {
            (true, _) => EntryIntent::SignIn { name, password },
            (_, true) => EntryIntent::Register { name, password, repeated: self.repeated.text().into() },
            _ => EntryIntent::EnterAsGuest { name },
        }
    }
}

impl View for SignIn {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Entry::SignIn(found) = &model.entry else { return };
        self.hall.set_text(&found.info.name);
        self.address.set_text(&net::display(&found.address));
        self.status.show(model.busy, model.failure.as_ref());

        let moved =
            model.profile.signed_in_at(&found.info.id, &found.address).filter(|known| known.address != found.address);
        self.moved.set_visible(moved.is_some());
        if let Some(known) = moved {
            self.moved_text.set_text(&tr!("hall-moved", address = net::display(&known.address)));
            self.resume.set_label(&tr!("continue-as", name = known.player.as_str()));
        }
        let member = model.profile.halls.iter().find(|known| known.id == found.info.id && !known.guest);
        self.suggestion
            .replace(member.map_or_else(|| (model.name.clone(), false), |known| (known.player.clone(), true)));
    }

    fn enter(&self) {
        let (form, (name, has_password)) = (&self.form, self.suggestion.take());
        form.name.set_text(&name);
        form.password.set_text("");
        form.repeated.set_text("");
        if has_password { &form.signing_in } else { &form.as_guest }.set_active(true);
        form.fit_mode();
    }

    fn take_focus(&self) {
        let form = &self.form;
        if form.signing_in.is_active() { form.password.upcast_ref::<gtk::Widget>() } else { form.name.upcast_ref() }
            .grab_focus();
    }
}
