//! What the window holds: a header, the current screen, the chat, and notices over them.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use adw::prelude::*;
use hoilang_model::{Model, Screen};

use super::{focus::Focus, header::Header};
use crate::{
    client::Intents,
    features::{
        about::About,
        board::BoardGameView,
        chat::ChatPanel,
        contests::{ContestList, ContestView, DraftView, ProjectedContest},
        daily::DailyView,
        entry::{Home, Join, SignIn},
        help::Help,
        history::{ProfileView, ReplayView},
        invites::Notices,
        keeping::{ImportView, KeepingView, SlipsView},
        leaderboard::LeaderboardView,
        lobby::Lobby,
        projector::{Arena, Ceremony, Gathering},
        puzzles::PuzzlesView,
        race::RaceView,
        ratings::RatingsView,
        result::ResultView,
        room::RoomView,
        settings::Settings,
        study::StudyView,
    },
    games,
    ui::{
        View,
        art::{Art, Drawing, Fit},
        pointer,
        widgets::*,
    },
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
        self.header.root.set_visible(!model.is_projecting());
        self.notices.show(model);
        self.village.set_visible(matches!(
            model.screen(),
            Screen::Home
                | Screen::Join
                | Screen::SignIn
                | Screen::Lobby
                | Screen::Result
                | Screen::ProjectedRoom
                | Screen::About
                | Screen::Settings
        ));
        let hall = model.hall.as_ref().filter(|hall| hall.chat.open && model.has_chat());
        let opens = hall.is_some() && !self.chat.root.get_visible();
        self.chat.root.set_visible(hall.is_some());
        // In a narrow window the chat lies over the screen. At a board it lies over the list of moves, and play goes on.
        let at_board = matches!(model.screen(), Screen::Board(_) | Screen::Study(_));
        let policy = if at_board { adw::FoldThresholdPolicy::Natural } else { adw::FoldThresholdPolicy::Minimum };
        self.flap.set_fold_threshold_policy(policy);
        set_class(&self.flap, "beside-board", at_board);
        self.stage.set_can_focus(hall.is_none() || at_board || !self.flap.is_folded());
        if let Some(hall) = hall {
            self.chat.show(hall);
        }
        if opens {
            self.chat.entry.grab_focus();
        }
    }

    pub fn new(window: &adw::ApplicationWindow, parent: &adw::ToastOverlay, intents: &Intents) -> Self {
        let header = Header::new(intents);
        let notices = Notices::new(intents);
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
        Screen::Board(game) => match games::board(game) {
            Some(ui) => Box::new(BoardGameView::new(ui, intents)),
            None => Box::new(RaceView::new(intents)),
        },
        Screen::Study(game) => match games::board(game) {
            Some(ui) => Box::new(StudyView::new(ui, intents)),
            None => Box::new(PuzzlesView::new(intents)),
        },
        Screen::Puzzles => Box::new(PuzzlesView::new(intents)),
        Screen::Race => Box::new(RaceView::new(intents)),
        Screen::Arena => Box::new(Arena::new(intents)),
        Screen::ProjectedRoom => Box::new(Gathering::new(intents)),
        Screen::ProjectedResult => Box::new(Ceremony::new(intents)),
        Screen::Daily => Box::new(DailyView::new(intents)),
        Screen::Replay => Box::new(ReplayView::new(intents)),
        Screen::Profile => Box::new(ProfileView::new(intents)),
        Screen::Result => Box::new(ResultView::new(intents)),
        Screen::Leaderboard => Box::new(LeaderboardView::new(intents)),
        Screen::Ratings => Box::new(RatingsView::new(intents)),
        Screen::Contests => Box::new(ContestList::new(intents)),
        Screen::NewContest => Box::new(DraftView::new(intents)),
        Screen::Contest => Box::new(ContestView::new(intents)),
        Screen::ProjectedContest => Box::new(ProjectedContest::new(intents)),
        Screen::Keeping => Box::new(KeepingView::new(intents)),
        Screen::Import => Box::new(ImportView::new(intents)),
        Screen::Slips => Box::new(SlipsView::new(intents)),
        Screen::Help => Box::new(Help::new()),
        Screen::Settings => Box::new(Settings::new(intents)),
        Screen::About => Box::new(About::new()),
    }
}
