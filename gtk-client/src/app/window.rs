//! The one window, which is shown the model.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use adw::prelude::*;
use gtk::{gio, glib};
use hoilang_model::{Failure, Model, Screen};

use super::{
    announcer::{Announcer, Topic},
    content::{Content, build},
    frames, keys,
    navigation::WindowIntent,
};
use crate::{
    client::{Dialogs, Intents, Shell},
    features::documents,
    i18n::{Explain, tr},
    ui::{pointer, style, widgets::*},
};

const TOAST_SECONDS: u32 = 4;
/// Each notification replaces the last.
const CALL: &str = "call";

pub struct Window {
    pub root: adw::ApplicationWindow,
    pub dialogs: Dialogs,
    intents: Intents,
    toasts: adw::ToastOverlay,
    announcer: Announcer,
    /// With its text, while it shows.
    last_toast: Rc<RefCell<Option<(adw::Toast, String)>>>,
    content: RefCell<Content>,
    /// Whether something else has come under the pointer since the last single click.
    shifted: Rc<Cell<bool>>,
    is_projecting: Cell<bool>,
}

impl Window {
    pub fn new(application: &adw::Application, intents: Intents) -> Self {
        let window = adw::ApplicationWindow::builder().application(application).title("Hội Làng").build();
        window.set_default_size(1120, 720);
        window.set_size_request(760, 520);
        style::install(&window);
        frames::log_costs(&window);
        keys::install(&window, &intents);
        documents::accept_games(&window, &intents);
        let on_close = intents.clone();
        window.connect_close_request(move |_| {
            on_close.send(WindowIntent::Quit);
            glib::Propagation::Stop
        });
        window.connect_is_active_notify(|window| {
            if let Some(application) = window.application().filter(|_| window.is_active()) {
                application.withdraw_notification(CALL);
            }
        });
        let toasts = adw::ToastOverlay::new();
        let announcer = Announcer::new();
        let layers = gtk::Overlay::builder().child(&toasts).build();
        layers.add_overlay(&announcer.label);
        window.set_content(Some(&layers));
        let content = Content::new(&window, &toasts, &intents).into();
        let shifted = Rc::default();
        window.add_controller(pointer::double_click_guard(&shifted));
        Self {
            dialogs: Dialogs::new(&window, &intents),
            root: window,
            intents,
            toasts,
            announcer,
            last_toast: Rc::default(),
            content,
            shifted,
            is_projecting: false.into(),
        }
    }
}

impl Shell for Window {
    fn rebuild(&self) {
        self.content.replace(Content::new(&self.root, &self.toasts, &self.intents));
    }

    fn show(&self, model: &Model) {
        let content = self.content.borrow();
        let screen = model.screen();
        style::choose(model.profile.theme);
        keys::follow(&self.root, model);
        if self.is_projecting.replace(model.is_projecting()) != model.is_projecting() {
            self.root.set_fullscreened(model.is_projecting());
        }
        let invites = content.notices.invites.rows().len();
        content.show(model);
        if content.notices.invites.rows().len() < invites {
            self.shifted.set(true);
        }
        let mut views = content.views.borrow_mut();
        let view = views.entry(screen).or_insert_with(|| build(screen, &self.intents));
        view.show(model);
        let entered = content.current.replace(Some(screen)) != Some(screen);
        if entered {
            content.focus.enter(screen);
            content.stage.set_child(Some(&view.root()));
            self.shifted.set(true);
            self.dialogs.withdraw_question();
            self.announcer.say(Topic::Screen, &content.header.title());
            if let Some((toast, text)) = screen.is_play().then(|| self.last_toast.take()).flatten() {
                toast.dismiss();
                content.header.mention(&text, TOAST_SECONDS);
            }
            view.enter();
        }
        // A line of chat is not interrupted.
        if content.focus.holder().is_none_or(|holder| entered && !holder.is_ancestor(&content.chat.root)) {
            content.focus.give_to(&**view);
        }

        let state = view.news(model).or_else(|| model.failure.as_ref().map(Failure::text));
        for (told, (topic, news)) in
            content.news.iter().zip([(Topic::State, state), (Topic::Notice, content.notices.news())])
        {
            if told.replace(news.clone()) != news
                && let Some(news) = news
            {
                self.announcer.say(topic, &news);
            }
        }
    }

    fn refocus(&self) {
        let content = self.content.borrow();
        content.with_view(|view| content.focus.give_to(view));
    }

    fn is_acting(&self) -> bool {
        self.content.borrow().with_view(|view| view.is_acting()) == Some(true)
    }

    fn announce(&self, text: &str) {
        self.announcer.say(Topic::Passing, text);
    }

    fn toast(&self, text: &str) {
        self.announce(text);
        if let Some((older, _)) = self.last_toast.take() {
            older.dismiss();
        }
        let content = self.content.borrow();
        // Over a board or a tray a toast would swallow clicks, so there the header says it.
        if content.current.get().is_some_and(Screen::is_play) && !self.is_projecting.get() {
            return content.header.mention(text, TOAST_SECONDS);
        }
        let toast = adw::Toast::builder().custom_title(&paragraph(text, &["heading"])).timeout(TOAST_SECONDS).build();
        let last = Rc::downgrade(&self.last_toast);
        toast.connect_dismissed(move |toast| {
            last.upgrade().map(|last| last.borrow_mut().take_if(|(shown, _)| shown == toast));
        });
        self.last_toast.replace(Some((toast.clone(), text.to_owned())));
        self.toasts.add_toast(toast);
        // libadwaita 1.2 gives a toast's button no name.
        let shown = self.toasts.last_child().filter(|last| Some(last) != self.toasts.child().as_ref());
        for button in shown.iter().flat_map(descendants).filter(|widget| widget.has_css_class("circular")) {
            set_name(&button, &tr!("dismiss"));
        }
    }

    fn restore_chat(&self, text: &str) {
        let entry = &self.content.borrow().chat.entry;
        if entry.text().is_empty() {
            entry.set_text(text);
            entry.set_position(-1);
        }
    }

    fn call(&self, text: &str) {
        if let Some(application) = self.root.application().filter(|_| !self.root.is_active()) {
            application.send_notification(Some(CALL), &gio::Notification::new(text));
        }
    }
}
