//! The one window: a header, the current screen, and notices over it.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use adw::prelude::*;
use gtk::{gdk, glib};
use url::Url;

use super::{
    View, about::About, header::Header, help::Help, home::Home, join::Join, leaderboard::LeaderboardView, lobby::Lobby,
    notices::Notices, race::RaceView, result::ResultView, room::RoomView, sign_in::SignIn, style, widgets::*,
};
use crate::{
    intent::{Intent, Intents},
    model::{Model, Screen},
};

const TOAST_SECONDS: u32 = 4;

pub struct Window {
    pub(super) window: adw::ApplicationWindow,
    intents: Intents,
    toasts: adw::ToastOverlay,
    last_toast: RefCell<Option<adw::Toast>>,
    content: RefCell<Content>,
}

/// All that has words in it, and so is built again when the language changes.
struct Content {
    header: Header,
    notices: Notices,
    /// Not a stack, whose hidden pages a screen reader would still find.
    stage: adw::Bin,
    /// Each is built when it is first needed.
    views: RefCell<HashMap<Screen, Box<dyn View>>>,
    current: Cell<Option<Screen>>,
}

impl Window {
    pub fn new(application: &adw::Application, intents: Intents) -> Self {
        let window = adw::ApplicationWindow::builder().application(application).title("Hội Làng").build();
        window.set_default_size(1120, 720);
        window.set_size_request(760, 520);
        style::install(&window);
        Header::add_actions(application, &window, &intents);
        let on_close = intents.clone();
        window.connect_close_request(move |_| {
            on_close.send(Intent::Quit);
            glib::Propagation::Stop
        });
        let toasts = adw::ToastOverlay::new();
        window.set_content(Some(&toasts));
        let content = Content::new(&toasts, &intents).into();
        Self { window, intents, toasts, last_toast: RefCell::default(), content }
    }

    pub fn rebuild(&self) {
        self.content.replace(Content::new(&self.toasts, &self.intents));
    }

    pub fn show(&self, model: &Model) {
        let (content, screen) = (self.content.borrow(), model.screen());
        content.header.show(model);
        content.notices.show(model);
        let mut views = content.views.borrow_mut();
        let view = views.entry(screen).or_insert_with(|| build(screen, &self.intents));
        view.show(model);
        if content.current.replace(Some(screen)) != Some(screen) {
            content.stage.set_child(Some(&view.root()));
            view.enter();
            if screen == Screen::Race {
                // It would cover the baskets.
                self.last_toast.take().inspect(|toast| toast.dismiss());
            }
        }
    }

    /// Replaces the toast that is showing, so that news never queues behind stale news.
    pub fn toast(&self, text: &str) {
        let toast = adw::Toast::builder().custom_title(&paragraph(text, &["heading"])).timeout(TOAST_SECONDS).build();
        self.last_toast.replace(Some(toast.clone())).inspect(|older| older.dismiss());
        self.toasts.add_toast(toast);
    }

    pub fn copy(&self, text: &str) {
        self.window.clipboard().set_text(text);
    }

    pub fn open_in_browser(&self, address: &Url) {
        gtk::show_uri(Some(&self.window), address.as_str(), gdk::CURRENT_TIME);
    }

    pub fn present(&self) {
        self.window.present();
    }

    pub fn hide(&self) {
        self.window.set_visible(false);
    }

    pub fn close(&self) {
        if let Some(application) = self.window.application() {
            application.quit();
        }
    }
}

impl Content {
    fn new(parent: &adw::ToastOverlay, intents: &Intents) -> Self {
        let (header, notices) = (Header::new(intents), Notices::new(intents));
        let stage = adw::Bin::new().tall();
        let overlay = gtk::Overlay::builder().child(&stacked!(Vertical, 0; header.root, stage)).build();
        overlay.add_overlay(&notices.banner);
        overlay.add_overlay(&notices.invites.root);
        parent.set_child(Some(&overlay));
        Self { header, notices, stage, views: RefCell::default(), current: Cell::default() }
    }
}

fn build(screen: Screen, intents: &Intents) -> Box<dyn View> {
    match screen {
        Screen::Home => Box::new(Home::new(intents)),
        Screen::Join => Box::new(Join::new(intents)),
        Screen::SignIn => Box::new(SignIn::new(intents)),
        Screen::Lobby => Box::new(Lobby::new(intents)),
        Screen::Room => Box::new(RoomView::new(intents)),
        Screen::Race => Box::new(RaceView::new(intents)),
        Screen::Result => Box::new(ResultView::new(intents)),
        Screen::Leaderboard => Box::new(LeaderboardView::new(intents)),
        Screen::Help => Box::new(Help::new()),
        Screen::About => Box::new(About::new()),
    }
}
