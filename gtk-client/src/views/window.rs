//! The one window: a header, the current screen, and notices over it.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use adw::prelude::*;
use gtk::{gdk, gio, glib};
use url::Url;

use super::{
    View,
    about::About,
    announcer::{Announcer, Topic},
    board_game::BoardGameView,
    chat::ChatPanel,
    header::Header,
    help::Help,
    home::Home,
    join::Join,
    keys,
    leaderboard::LeaderboardView,
    lobby::Lobby,
    notices::Notices,
    opening, pointer,
    profile::ProfileView,
    race::{Arena, RaceView, ReplayView},
    result::ResultView,
    room::RoomView,
    settings::Settings,
    shortcuts,
    sign_in::SignIn,
    style,
    widgets::*,
};
use crate::{
    art::{Art, Drawing, Fit},
    failure::Failure,
    intent::{Intent, Intents},
    model::{Model, Screen},
};

const TOAST_SECONDS: u32 = 4;
/// Each notification replaces the last.
const CALL: &str = "call";

pub struct Window {
    pub(super) window: adw::ApplicationWindow,
    intents: Intents,
    toasts: adw::ToastOverlay,
    announcer: Announcer,
    last_toast: RefCell<Option<adw::Toast>>,
    content: RefCell<Content>,
    /// The last question asked, which is withdrawn when its reason has gone.
    pub(super) question: glib::WeakRef<adw::MessageDialog>,
    /// Whether something else has come under the pointer since the last single click.
    shifted: Rc<Cell<bool>>,
}

/// All that has words in it, and so is built again when the language changes.
struct Content {
    header: Header,
    notices: Notices,
    chat: ChatPanel,
    village: Drawing,
    /// Not a stack, whose hidden pages a screen reader would still find.
    stage: adw::Bin,
    /// Each is built when it is first needed.
    views: RefCell<HashMap<Screen, Box<dyn View>>>,
    current: Cell<Option<Screen>>,
    /// What a screen reader was last told of the screen, and of the notices.
    news: [RefCell<Option<String>>; 2],
}

impl Window {
    pub fn new(application: &adw::Application, intents: Intents) -> Self {
        let window = adw::ApplicationWindow::builder().application(application).title("Hội Làng").build();
        window.set_default_size(1120, 720);
        window.set_size_request(760, 520);
        style::install(&window);
        keys::install(&window, &intents);
        opening::accept_games(&window, &intents);
        let on_close = intents.clone();
        window.connect_close_request(move |_| {
            on_close.send(Intent::Quit);
            glib::Propagation::Stop
        });
        window.connect_is_active_notify(|window| {
            window
                .application()
                .filter(|_| window.is_active())
                .inspect(|application| application.withdraw_notification(CALL));
        });
        let (toasts, announcer) = (adw::ToastOverlay::new(), Announcer::new());
        let layers = gtk::Overlay::builder().child(&toasts).build();
        layers.add_overlay(&announcer.label);
        window.set_content(Some(&layers));
        let content = Content::new(&toasts, &intents).into();
        let shifted = Rc::default();
        window.add_controller(pointer::double_click_guard(&shifted));
        Self {
            window,
            intents,
            toasts,
            announcer,
            last_toast: RefCell::default(),
            content,
            question: glib::WeakRef::new(),
            shifted,
        }
    }

    pub fn rebuild(&self) {
        self.content.replace(Content::new(&self.toasts, &self.intents));
    }

    pub fn show(&self, model: &Model) {
        let (content, screen) = (self.content.borrow(), model.screen());
        style::choose(model.profile.theme);
        keys::follow(&self.window, model);
        let invites = content.notices.invites.rows().len();
        content.show(model);
        if model.visit.as_ref().is_some_and(|visit| visit.invites.len() < invites) {
            self.shifted.set(true);
        }
        let mut views = content.views.borrow_mut();
        let view = views.entry(screen).or_insert_with(|| build(screen, &self.intents));
        view.show(model);
        let entered = content.current.replace(Some(screen)) != Some(screen);
        if entered {
            content.stage.set_child(Some(&view.root()));
            self.shifted.set(true);
            self.withdraw_question();
            self.announcer.say(Topic::Screen, &content.header.title());
            if screen == Screen::Race {
                // It would cover the baskets.
                self.last_toast.take().inspect(|toast| toast.dismiss());
            }
            view.enter();
        }
        self.keep_focus(&content, &**view, entered);

        let state = view.news(model).or_else(|| model.failure.as_ref().map(Failure::text));
        for (told, (topic, news)) in
            content.news.iter().zip([(Topic::State, state), (Topic::Notice, content.notices.news())])
        {
            if told.replace(news.clone()) != news {
                news.inspect(|news| self.announcer.say(topic, news));
            }
        }
    }

    /// Gives the screen the focus when it is new, or when whatever had that has gone. A line of chat is not interrupted.
    fn keep_focus(&self, content: &Content, view: &dyn View, entered: bool) {
        let focus = || {
            GtkWindowExt::focus(&self.window)
                .filter(|focus| focus.is_visible() && focus.is_sensitive() && focus.root().is_some())
        };
        let is_typing = focus().is_some_and(|focus| focus.is_ancestor(&content.chat.root));
        if focus().is_none() || entered && !is_typing {
            GtkWindowExt::set_focus(&self.window, gtk::Widget::NONE);
            view.take_focus();
            if focus().is_none() {
                view.root().child_focus(gtk::DirectionType::TabForward);
            }
        }
    }

    pub fn is_acting(&self) -> bool {
        let content = self.content.borrow();
        content
            .current
            .get()
            .is_some_and(|screen| content.views.borrow().get(&screen).is_some_and(|view| view.is_acting()))
    }

    pub fn announce(&self, text: &str) {
        self.announcer.say(Topic::Passing, text);
    }

    pub fn show_shortcuts(&self) {
        shortcuts::present(&self.window);
    }

    /// Answers an open question with its first button, which loses nothing.
    pub fn withdraw_question(&self) {
        self.question.upgrade().filter(|dialog| dialog.is_visible()).inspect(|dialog| dialog.close());
    }

    /// Replaces the toast that is showing, so that news never queues behind stale news.
    pub fn toast(&self, text: &str) {
        let toast = adw::Toast::builder().custom_title(&paragraph(text, &["heading"])).timeout(TOAST_SECONDS).build();
        self.last_toast.replace(Some(toast.clone())).inspect(|older| older.dismiss());
        self.toasts.add_toast(toast);
        self.announce(text);
    }

    pub fn copy(&self, text: &str, notice: &str) {
        self.window.clipboard().set_text(text);
        self.toast(notice);
    }

    /// Puts a line that was not sent back in the chat's box, unless another is being typed.
    pub fn restore_chat(&self, text: &str) {
        let entry = &self.content.borrow().chat.entry;
        if entry.text().is_empty() {
            entry.set_text(text);
            entry.set_position(-1);
        }
    }

    /// Sends a desktop notification, unless the player is looking at this window.
    pub fn call(&self, text: &str) {
        if let Some(application) = self.window.application().filter(|_| !self.window.is_active()) {
            application.send_notification(Some(CALL), &gio::Notification::new(text));
        }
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
    /// Shows all that surrounds the screen.
    fn show(&self, model: &Model) {
        self.header.show(model);
        self.notices.show(model);
        self.village.set_visible(matches!(
            model.screen(),
            Screen::Home | Screen::Join | Screen::SignIn | Screen::Result | Screen::About | Screen::Settings
        ));
        let visit = model.visit.as_ref().filter(|visit| visit.chat.open && model.has_chat());
        let opens = visit.is_some() && !self.chat.root.get_visible();
        self.chat.root.set_visible(visit.is_some());
        visit.inspect(|visit| self.chat.show(visit));
        if opens {
            self.chat.entry.grab_focus();
        }
    }

    fn new(parent: &adw::ToastOverlay, intents: &Intents) -> Self {
        let (header, notices) = (Header::new(intents), Notices::new(intents));
        let stage = adw::Bin::new().tall();
        pointer::move_by_background(&stage);
        let village = Drawing::new(Art::Village, 1200, 120).fitted(Fit::Tiled).classes(&["village"]);
        let scenery = gtk::Overlay::builder().child(&village).build();
        scenery.add_overlay(&stage);
        scenery.set_measure_overlay(&stage, true);
        let chat = ChatPanel::new(intents);
        // It stays revealed and the chat hides itself, since sliding an invisible child gives GTK impossible sizes.
        let flap = adw::Flap::builder()
            .content(&scenery.tall())
            .flap(&chat.root)
            .flap_position(gtk::PackType::End)
            .locked(true)
            .modal(false)
            .reveal_flap(true)
            .swipe_to_open(false)
            .swipe_to_close(false)
            .fold_duration(0)
            .build();
        let overlay = gtk::Overlay::builder().child(&stacked!(Vertical, 0; header.root, flap)).build();
        overlay.add_overlay(&notices.banner);
        overlay.add_overlay(&notices.invites.root);
        parent.set_child(Some(&overlay));
        Self {
            header,
            notices,
            chat,
            village,
            stage,
            views: RefCell::default(),
            current: Cell::default(),
            news: Default::default(),
        }
    }
}

fn build(screen: Screen, intents: &Intents) -> Box<dyn View> {
    match screen {
        Screen::Home => Box::new(Home::new(intents)),
        Screen::Join => Box::new(Join::new(intents)),
        Screen::SignIn => Box::new(SignIn::new(intents)),
        Screen::Lobby => Box::new(Lobby::new(intents)),
        Screen::Room(game) => Box::new(RoomView::new(game, intents)),
        Screen::Board(game) => Box::new(BoardGameView::new(game, intents)),
        Screen::Race => Box::new(RaceView::new(intents)),
        Screen::Arena => Box::new(Arena::new(intents)),
        Screen::Replay => Box::new(ReplayView::new(intents)),
        Screen::Profile => Box::new(ProfileView::new(intents)),
        Screen::Result => Box::new(ResultView::new(intents)),
        Screen::Leaderboard => Box::new(LeaderboardView::new(intents)),
        Screen::Help => Box::new(Help::new()),
        Screen::Settings => Box::new(Settings::new(intents)),
        Screen::About => Box::new(About::new()),
    }
}
