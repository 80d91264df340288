//! Going back, and leaving.

use std::{rc::Rc, time::Duration};

use gtk::{glib, prelude::*};
use hoilang_model::{Aside, BoardGame, Entry, HallState, Screen};

use super::shortcuts;
use crate::{
    client::{Client, Done, Intent, Question},
    features::{
        board::BoardIntent, contests::ContestIntent, entry::EntryIntent, invites, keeping::KeeperIntent, saving,
        seating, sharing, study::StudyIntent,
    },
    i18n::tr,
};

/// How long a closing window waits for the hall to hear that it has left.
const FAREWELL: Duration = Duration::from_secs(2);

/// What is asked of the window as a whole.
#[derive(Clone)]
pub enum WindowIntent {
    /// One screen up: out of a page, a room or the hall.
    Back,
    /// Closes the chat, or else the page that lies over the game.
    Dismiss,
    /// Accepts or declines the offer or the oldest invite that is waiting.
    Answer(bool),
    /// Leaves the game and the hall, for the home screen.
    MainMenu,
    MenuClosed,
    ShowShortcuts,
    Quit,
}

impl Intent for WindowIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Back => back(client).await,
            Self::Dismiss => dismiss(client).await,
            Self::Answer(accept) => answer(client, accept).await?,
            Self::MainMenu => main_menu(client).await,
            Self::MenuClosed => client.shell.refocus(),
            Self::ShowShortcuts => shortcuts::present(&client.window),
            Self::Quit => quit(client).await,
        }
        Ok(())
    }
}

async fn dismiss(client: &Rc<Client>) {
    let has_chat = client.model.borrow().has_chat();
    let closed = client.change_hall(|hall| has_chat && std::mem::take(&mut hall.chat.open));
    if closed != Some(true) && (client.screen().is_aside() || client.model.borrow().is_projecting()) {
        back(client).await;
    }
}

async fn answer(client: &Rc<Client>, accept: bool) -> Done {
    if client.hall(|hall| hall.challenge.is_some()) == Some(true) {
        return invites::answer_challenge(client, accept).await;
    }
    let theirs = |hall: &HallState| hall.offers_to_answer().next().cloned();
    match client.hall(|hall| (theirs(hall), invites::first_answer(hall, accept))) {
        Some((Some(offer), _)) => BoardIntent::AnswerOffer(offer.kind, accept).carry_out(client).await,
        Some((None, Some(intent))) => {
            intent.start(client);
            Ok(())
        }
        _ => Ok(()),
    }
}

async fn back(client: &Rc<Client>) {
    match client.screen() {
        Screen::Home => {}
        Screen::ProjectedRoom | Screen::ProjectedResult | Screen::ProjectedContest => stop_projecting(client),
        Screen::Arena if client.model.borrow().is_projecting() => stop_projecting(client),
        Screen::Board(_) if client.model.borrow().is_reviewing() => {
            client.change_hall(|hall| hall.game = None);
            client.change(|model| model.aside = Some(Aside::Profile));
        }
        Screen::Study(_) => client.intents.send(StudyIntent::Close),
        Screen::Ratings => client.change(|model| model.aside = Some(Aside::Leaderboard)),
        Screen::NewContest | Screen::Contest => client.change(|model| model.aside = Some(Aside::Contests)),
        Screen::Import | Screen::Slips => client.intents.send(KeeperIntent::Open),
        Screen::Result | Screen::Race | Screen::Arena | Screen::Board(_)
            if client.hall(|hall| hall.contests.returns_to.is_some()) == Some(true) =>
        {
            client.intents.send(ContestIntent::Return);
        }
        Screen::Replay => client.change(|model| model.aside = Some(Aside::Profile)),
        Screen::Help
        | Screen::About
        | Screen::Settings
        | Screen::Puzzles
        | Screen::Leaderboard
        | Screen::Daily
        | Screen::Profile
        | Screen::Contests
        | Screen::Keeping => client.change(|model| model.aside = None),
        Screen::Join | Screen::Lobby => client.go_to(Entry::Home),
        Screen::SignIn => client.intents.send(EntryIntent::ChooseHall),
        Screen::Room(_) | Screen::Result | Screen::Race | Screen::Arena | Screen::Board(_) => {
            if seating::may_leave(client).await {
                seating::leave_room(client).await;
            }
        }
    }
}

fn stop_projecting(client: &Client) {
    client.change_hall(|hall| hall.set_projecting(false));
}

async fn main_menu(client: &Client) {
    if seating::may_leave(client).await {
        let _ = glib::future_with_timeout(FAREWELL, seating::leave_room(client)).await;
        client.go_to(Entry::Home);
    }
}

/// An online board game goes on without its window. Anything else is left.
async fn quit(client: &Rc<Client>) {
    let goes_on = client.game(BoardGame::is_binding) == Some(true);
    let visitors = if client.local_hall.is_hosted_here() { sharing::visitors(client).await } else { 0 };
    let agreed = match client.screen() {
        // Closing the hall is the greater step, and is asked about below.
        _ if goes_on && visitors > 0 => true,
        _ if goes_on => {
            let question = Question {
                heading: tr!("step-away-heading"),
                body: tr!("step-away-body"),
                cancel: tr!("keep-playing"),
                proceed: tr!("step-away"),
            };
            client.dialogs.confirm(question).await
        }
        Screen::Race => seating::may_leave(client).await,
        _ => saving::may_close_game(client, true).await,
    };
    if !agreed || !saving::may_close_study(client).await || !sharing::may_shut_out(client, visitors).await {
        return;
    }
    client.window.set_visible(false);
    // The process may stay for others' races.
    client.speaker.set(Default::default());
    if !goes_on {
        let _ = glib::future_with_timeout(FAREWELL, seating::leave_room(client)).await;
    }
    client.go_to(Entry::Home);
    drop(client.engine.try_lock().map(|mut engine| engine.take()));
    client.writer.finish().await;
    if let Some(application) = client.window.application() {
        application.quit();
    }
}
