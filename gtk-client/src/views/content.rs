//! What the window holds: a header, the current screen, the chat, and notices over them.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use adw::prelude::*;

use super::{
    View,
    about::About,
    board_game::BoardGameView,
    chat::ChatPanel,
    focus::Focus,
    header::Header,
    help::Help,
    home::Home,
    join::Join,
    leaderboard::LeaderboardView,
    lobby::Lobby,
    notices::Notices,
    pointer,
    profile::ProfileView,
    race::{Arena, RaceView, ReplayView},
    result::ResultView,
    room::RoomView,
    settings::Settings,
    sign_in::SignIn,
    widgets::*,
};
use crate::{
    art::{Art, Drawing, Fit},
    intent::Intents,
    model::{Model, Screen},
};

/// All that has words in it, and so is built again when the language changes.
pub struct Content {
    pub header: Header,
    pub notices: Notices,
    pub chat: ChatPanel,
    flap: adw::Flap,
    pub focus: Focus,
    village: Drawing,
    /// Not a stack, whose hidden pages a screen reader would still find.
    pub stage: adw::Bin,
    /// Each is built when it is first needed.
    pub views: RefCell<HashMap<Screen, Box<dyn View>>>,
    pub current: Cell<Option<Screen>>,
    /// What a screen reader was last told of the screen, and of the notices.
    pub news: [RefCell<Option<String>>; 2],
}

impl Content {
    pub fn with_view<T>(&self, read: impl FnOnce(&dyn View) -> T) -> Option<T> {
        self.views.borrow().get(&self.current.get()?).map(|view| read(&**view))
    }

    /// Shows all that surrounds the screen.
    pub fn show(&self, model: &Model) {
        self.header.show(model);
        self.notices.show(model);
        self.village.set_visible(matches!(
            model.screen(),
            Screen::Home
                | Screen::Join
                | Screen::SignIn
                | Screen::Lobby
                | Screen::Result
                | Screen::About
                | Screen::Settings
        ));
        let visit = model.visit.as_ref().filter(|visit| visit.chat.open && model.has_chat());
        let opens = visit.is_some() && !self.chat.root.get_visible();
        self.chat.root.set_visible(visit.is_some());
        // In a narrow window the chat lies over the screen.
        self.stage.set_can_focus(visit.is_none() || !self.flap.is_folded());
        visit.inspect(|visit| self.chat.show(visit));
        if opens {
            self.chat.entry.grab_focus();
        }
    }

    pub fn new(window: &adw::ApplicationWindow, parent: &adw::ToastOverlay, intents: &Intents) -> Self {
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
            flap,
            focus: Focus::new(window, &stage),
            village,
            stage,
            views: RefCell::default(),
            current: Cell::default(),
            news: Default::default(),
        }
    }
}

pub fn build(screen: Screen, intents: &Intents) -> Box<dyn View> {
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
