//! The lobby: who I am, the ways into a game, and who else is here.

use gtk::{glib, prelude::*};
use hoilang_common::Game;
use hoilang_model::Model;

use super::{ChooseGame, room_list::RoomList};
use crate::{
    client::Intents,
    features::{
        board::BoardIntent,
        contests::ContestIntent,
        daily::{DailyCard, DailyIntent},
        history::HistoryIntent,
        keeping::KeeperIntent,
        leaderboard::LeaderboardIntent,
        players::PlayerListView,
        seating::SeatingIntent,
        sharing::ShareCard,
    },
    games,
    games::BoardGameUi,
    i18n::tr,
    ui::{
        View,
        art::{Drawing, Fit},
        pointer,
        widgets::*,
    },
};

pub struct Lobby {
    root: gtk::Widget,
    avatar: adw::Avatar,
    name: gtk::Label,
    standing: gtk::Label,
    actions: gtk::Box,
    games: [gtk::ToggleButton; Game::ALL.len()],
    blurb: gtk::Label,
    /// The main button, and then the same when nobody else is here.
    quick: gtk::Button,
    at_once: gtk::Button,
    wait: gtk::Button,
    one_screen: gtk::Button,
    ghost: gtk::Button,
    guide: gtk::Button,
    contests: gtk::Button,
    keeping: gtk::Button,
    intents: Intents,
    daily: DailyCard,
    code: gtk::Entry,
    share: ShareCard,
    rooms: RoomList,
    players: PlayerListView,
}

impl Lobby {
    pub fn new(intents: &Intents) -> Self {
        let avatar = adw::Avatar::new(48, None, true);
        let name = name_label(&["title-3"]);
        let standing = paragraph("", &["faint"]);
        let leaderboard = button(&tr!("leaderboard"), &[], intents, LeaderboardIntent::Open).wide();
        let me = stacked!(Vertical, 10;
            stacked!(Horizontal, 12; avatar, stacked!(Vertical, 0; name, standing).wide().middle()),
            stacked!(Horizontal, 8; button(&tr!("my-profile"), &[], intents, HistoryIntent::Show(None)).wide(), leaderboard),
        );

        let code = entry(&tr!("room-code")).wide();
        code.set_tooltip_text(Some(&tr!("have-a-code")));
        code.set_input_purpose(gtk::InputPurpose::Digits);
        code.set_width_chars(8);
        let sender = intents.clone();
        code.connect_activate(move |code| sender.send(SeatingIntent::JoinRoom { code: code.text().into() }));
        let join = gtk::Button::with_label(&tr!("join-room"));
        join.connect_clicked(glib::clone!(
            #[weak]
            code,
            move |_| code.emit_activate()
        ));
        let (cards, games) = toggles(Game::ALL.map(|_| String::new()));
        cards.set_css_classes(&["games"]);
        cards.set_spacing(6);
        for (card, game) in games.iter().zip(Game::ALL) {
            card.set_child(Some(
                &stacked!(Vertical, 4; Drawing::new(games::of(game).card(), 240, 140).fitted(Fit::Width), centred_text(game.title(), &[])),
            ));
            pointer::tick_on_hover(card, intents);
            set_name(card, game.title());
            send_on_click(card.upcast_ref(), intents, ChooseGame(game));
        }
        let blurb = centred_text("", &["faint"]);
        let computer = button(&tr!("play-computer"), &[], intents, SeatingIntent::PlayComputer).wide();
        let one_screen = button(&tr!("one-screen"), &[], intents, SeatingIntent::PlayAtOneScreen).wide();
        let quick = button(&tr!("quick-match"), &["suggested-action"], intents, SeatingIntent::QuickMatch).wide();
        let at_once = button(&tr!("play-at-once"), &["suggested-action"], intents, SeatingIntent::PlayAtOnce).wide();
        let wait = button(&tr!("quick-match"), &[], intents, SeatingIntent::QuickMatch).wide();
        let create = button(&tr!("create-room"), &[], intents, SeatingIntent::CreateRoom).wide();
        let ghost = button(&tr!("race-best"), &[], intents, HistoryIntent::RaceBest(None)).wide();
        let guide = button(&tr!("guide"), &["waiting"], intents, BoardIntent::BeginGuided);
        let daily = DailyCard::new(intents, DailyIntent::PlayOrShow);
        let actions = stacked!(Vertical, 8;
            blurb,
                        stacked!(Horizontal, 8; quick, at_once, create),
            stacked!(Horizontal, 8; computer, one_screen, ghost),
                        guide,
            wait,
            stacked!(Horizontal, 8; code, join),
        );

        wrap_labels(&actions);
        let contests = button("", &[], intents, ContestIntent::List).wide();
        let keeping = button(&tr!("keeping"), &[], intents, KeeperIntent::Open).wide();
        let festival = stacked!(Horizontal, 8; contests, keeping);
        let share = ShareCard::new(intents);
        let rooms = RoomList::new(intents);
        let players = PlayerListView::new(intents);
        let side = stacked!(Vertical, 12; actions.clone().classes(&["card", "padded"]), me.classes(&["card", "padded"]), daily.root);
        let columns =
            two_columns(&scrolled(&side), &stacked!(Vertical, 10; festival, share.root, rooms.root, players.root));
        Self {
            root: stacked!(Vertical, 0; clamped(&cards, 1000), columns).upcast(),
            avatar,
            name,
            standing,
            actions,
            games,
            blurb,
            quick,
            at_once,
            wait,
            one_screen,
            ghost,
            guide,
            contests,
            keeping,
            intents: intents.clone(),
            daily,
            code,
            share,
            rooms,
            players,
        }
    }
}

impl View for Lobby {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        self.avatar.set_text(Some(&hall.me.name));
        self.name.set_text(&hall.me.name);
        let rank = hall.me.rank.map_or_else(|| tr!("unranked"), |rank| tr!("rank", rank = rank));
        self.standing.set_text(&format!("{} · {rank}", tr!("points", count = hall.me.totals.points)));
        self.actions.set_sensitive(hall.is_online());
        let chosen = model.profile.game();
        for (card, game) in self.games.iter().zip(Game::ALL) {
            card.set_active(game == chosen);
        }
        self.blurb.set_text(&games::of(chosen).blurb());
        self.one_screen.set_visible(chosen != Game::NhatThoc);
        self.ghost.set_visible(chosen == Game::NhatThoc);
        self.guide.set_visible(games::board(chosen).is_some_and(BoardGameUi::has_guide));
        self.quick.set_visible(!hall.is_alone());
        self.at_once.set_visible(hall.is_alone());
        // Where others can still come, the player may wait for them.
        self.wait.set_visible(hall.is_alone() && (hall.hall_name.is_some() || hall.shared.is_some()));
        self.daily.show(model);
        self.share.show(hall);
        self.rooms.show(hall);
        self.players.show(hall, chosen);
        let unended = hall.contests.unended();
        self.contests.set_label(&if unended > 0 {
            format!("{} ({unended})", tr!("contests"))
        } else {
            tr!("contests")
        });
        set_class(&self.contests, "waiting", unended > 0);
        self.keeping.set_visible(hall.me.keeper);
    }

    fn enter(&self) {
        self.code.set_text("");
        self.daily.refresh();
        self.intents.send(ContestIntent::Follow);
    }

    fn take_focus(&self) {
        if let Some(card) = self.games.iter().find(|card| card.is_active()) {
            card.grab_focus();
        }
    }
}
