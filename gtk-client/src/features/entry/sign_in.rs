//! At a hall's endpoint: enter as a guest, sign in or register.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gtk::{glib, prelude::*};
use hoilang_common::{ErrorCode, Guests, api::Registration};
use hoilang_model::{Entry, Model};

use super::EntryIntent;
use crate::{
    client::Intents,
    i18n::tr,
    net,
    ui::{
        View,
        art::{Art, Drawing},
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

/// A classroom's profile may remember thirty guests. The others come back by typing their names.
const MOST_REMEMBERED: usize = 3;

pub struct SignIn {
    root: gtk::Widget,
    hall: gtk::Label,
    address: gtk::Label,
    remembered: gtk::Box,
    moved: gtk::Label,
    accounts: Rows<AccountRow>,
    form: Rc<Form>,
    status: FormStatus,
    /// The name to start from, and whether the player has a password here.
    suggestion: RefCell<(String, bool)>,
    /// As a class is at the end of its lesson, so that the next to sit here may be someone else.
    was_signed_out: Cell<bool>,
}

struct Form {
    /// Whom the hall lets in.
    terms: Cell<(Registration, Guests)>,
    modes: gtk::Widget,
    as_guest: gtk::ToggleButton,
    signing_in: gtk::ToggleButton,
    registering: gtk::ToggleButton,
    name: gtk::Entry,
    password: gtk::PasswordEntry,
    repeated: gtk::PasswordEntry,
    invite_code: gtk::Entry,
    hint: gtk::Label,
    submit: gtk::Button,
}

impl SignIn {
    pub fn new(intents: &Intents) -> Self {
        let (modes, [as_guest, signing_in, registering]) =
            toggles([tr!("mode-guest"), tr!("mode-sign-in"), tr!("mode-register")]);
        let form = Rc::new(Form {
            terms: Cell::default(),
            modes: modes.upcast(),
            as_guest,
            signing_in,
            registering,
            name: entry(&tr!("your-name")),
            password: password_entry(&tr!("password")),
            repeated: password_entry(&tr!("repeat-password")),
            invite_code: entry(&tr!("invite-code")),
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
        for (position, field) in form.fields().into_iter().enumerate() {
            let form = Rc::downgrade(&form);
            field.connect_local("activate", false, move |_| {
                form.upgrade()?.advance_from(position);
                None
            });
        }

        let hall = centred_text("", &["title-1"]);
        let address = centred_text("", &["faint", "tagline"]);
        let status = FormStatus::new();
        let moved = centred_text("", &[]);
        let accounts = Rows::new("accounts", intents);
        accounts.root.set_spacing(6);
        let remembered = stacked!(Vertical, 8; moved, accounts.root).classes(&["card", "padded"]);
        let content = stacked!(Vertical, 10;
            Drawing::icon(Art::Icon, 72), hall, address, remembered,
            form.modes, form.name, form.password, form.repeated, form.invite_code, form.hint, form.submit, status.root,
        );
        Self {
            root: page(content, 440),
            hall,
            address,
            remembered,
            moved,
            accounts,
            form,
            status,
            suggestion: RefCell::default(),
            was_signed_out: Cell::default(),
        }
    }
}

impl Form {
    fn fields(&self) -> [&gtk::Widget; 4] {
        [self.name.upcast_ref(), self.password.upcast_ref(), self.repeated.upcast_ref(), self.invite_code.upcast_ref()]
    }

    fn fit_mode(&self) {
        let (registration, guests) = self.terms.get();
        self.modes.set_visible(registration != Registration::Closed);
        self.as_guest.set_visible(guests != Guests::Off);
        self.invite_code.set_visible(registration == Registration::Invite && !self.signing_in.is_active());
        self.password.set_visible(!self.as_guest.is_active());
        self.repeated.set_visible(self.registering.is_active());
        let (hint, submit) = match (self.signing_in.is_active(), self.registering.is_active()) {
            (true, _) => ((registration == Registration::Closed).then(|| tr!("registration-closed")), tr!("sign-in")),
            (_, true) => (Some(tr!("password-hint")), tr!("register")),
            _ if guests == Guests::Unranked => (Some(tr!("guest-hint-unranked")), tr!("enter-as-guest")),
            _ => (Some(tr!("guest-hint")), tr!("enter-as-guest")),
        };
        show_text(&self.hint, hint);
        self.submit.set_label(&submit);
    }

    /// Enter goes to the next box, or submits from the last.
    fn advance_from(&self, position: usize) {
        match self.fields().into_iter().skip(position + 1).find(|next| next.get_visible()) {
            Some(next) => _ = next.grab_focus(),
            None => self.submit.emit_clicked(),
        }
    }

    fn intent(&self) -> EntryIntent {
        let name = self.name.text().into();
        let password = self.password.text().into();
        let invite_code = self.invite_code.get_visible().then(|| self.invite_code.text().into());
        match (self.signing_in.is_active(), self.registering.is_active()) {
            (true, _) => EntryIntent::SignIn { name, password },
            (_, true) => EntryIntent::Register { name, password, repeated: self.repeated.text().into(), invite_code },
            _ => EntryIntent::EnterAsGuest { name, invite_code },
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
        self.form.terms.set((found.info.registration, found.info.guests));
        self.status.show(model.busy, model.failure.as_ref());
        self.was_signed_out.set(model.failure.as_ref().is_some_and(|failure| failure.is(ErrorCode::BadToken)));

        let mut known = Vec::from_iter(model.profile.signed_in_to(&found.info.id));
        known.sort_by_key(|known| !known.is_called(&model.name));
        known.truncate(MOST_REMEMBERED);
        self.remembered.set_visible(!known.is_empty());
        let elsewhere = known.iter().find(|known| known.address != found.address);
        show_text(&self.moved, elsewhere.map(|known| tr!("hall-moved", address = net::display(&known.address))));
        self.accounts.show(known, |row, known| {
            let text = tr!("continue-as", name = known.player.as_str());
            row.text.set_text(&text);
            row.resume.aim(EntryIntent::Resume { token: known.token.clone().unwrap_or_default() }, &text);
        });
        let member = model.profile.halls.iter().find(|known| known.id == found.info.id && !known.guest);
        self.suggestion
            .replace(member.map_or_else(|| (model.name.clone(), false), |known| (known.player.clone(), true)));
    }

    fn enter(&self) {
        let form = &self.form;
        let (name, has_password) = self.suggestion.take();
        form.name.set_text(&name);
        form.password.set_text("");
        form.repeated.set_text("");
        form.invite_code.set_text("");
        let mode = match form.terms.get() {
            (registration, _) if has_password || registration == Registration::Closed => &form.signing_in,
            (_, Guests::Off) => &form.registering,
            _ => &form.as_guest,
        };
        mode.set_active(true);
        form.fit_mode();
    }

    fn take_focus(&self) {
        let form = &self.form;
        match form.signing_in.is_active() && !self.was_signed_out.get() {
            true => form.password.grab_focus(),
            false => form.name.grab_focus(),
        };
    }
}

struct AccountRow {
    root: gtk::Box,
    text: gtk::Label,
    resume: RowButton,
}

impl Row for AccountRow {
    fn new(intents: &Intents) -> Self {
        let text = name_label(&[]).centred();
        let resume = RowButton::new(gtk::Button::builder().child(&text).build().wide(), intents);
        Self { root: stacked!(Horizontal, 0; resume.button), text, resume }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
