//! Quick match, spectating, chat and blocking.

use std::{rc::Rc, time::Instant};

use gtk::glib;
use hoilang_common::{ErrorCode, Game, protocol::Request};

use super::{App, Done};
use crate::{failure::Failure, i18n::tr, intent::CompanyIntent, model::Visit, views::Question};

impl App {
    pub(super) async fn handle_company(self: &Rc<Self>, intent: CompanyIntent) -> Done {
        let request = match intent {
            CompanyIntent::QuickMatch => return self.quick_match().await,
            CompanyIntent::TakeComputer => return self.take_computer().await,
            CompanyIntent::Share { chat } => return self.share(chat).await,
            CompanyIntent::StopSharing => return self.stop_sharing().await,
            CompanyIntent::Say(text) => return self.say(text).await,
            CompanyIntent::Block { name, blocked } => return self.block(name, blocked).await,
            CompanyIntent::ToggleChat => {
                self.change_visit(|visit| visit.chat.toggle(visit.channel()));
                return Ok(());
            }
            CompanyIntent::Spectate(code) => Request::Spectate { code: code.to_string() },
            CompanyIntent::SitOut(out) => Request::SitOut { out },
            CompanyIntent::Kick(name) if !self.window.confirm(Question::Kick { name: name.clone() }).await => {
                return Ok(());
            }
            CompanyIntent::Kick(name) => Request::Kick { name },
            CompanyIntent::SetPrivate(private) => Request::SetPrivate { private },
        };
        self.ask(request).await.map(drop)
    }

    async fn quick_match(&self) -> Done {
        let game = self.model.borrow().profile.game();
        self.change_visit(|visit| visit.waiting_since = Some(Instant::now()));
        match self.ask(Request::QuickMatch { game }).await {
            // A second click came before the first was answered.
            Err(failure) if failure.is(ErrorCode::AlreadyInRoom) => return Ok(()),
            paired => paired?,
        };
        glib::timeout_future(Visit::SHORT_WAIT).await;
        self.change(|_| {});
        Ok(())
    }

    /// Gives up waiting for a person.
    async fn take_computer(&self) -> Done {
        let (game, level) = (self.model.borrow().game_at_hand(), self.model.borrow().profile.level());
        if game != Game::NhatThoc && !self.may_replace_kept().await {
            return Ok(());
        }
        self.ask(Request::AddComputer { level: if game == Game::NhatThoc { 1 } else { level } }).await?;
        self.ask(Request::Start).await.map(drop)
    }

    /// A line that is refused goes back into the box.
    async fn say(&self, text: String) -> Done {
        let Some(channel) = self.visit(Visit::channel) else { return Ok(()) };
        let Err(failure) = self.ask(Request::Chat { channel, text: text.clone() }).await else { return Ok(()) };
        self.window.restore_chat(&text);
        Err(if failure.is(ErrorCode::RateLimited) { Failure::ChatTooFast } else { failure })
    }

    async fn block(&self, name: String, blocked: bool) -> Done {
        let request =
            if blocked { Request::Block { name: name.clone() } } else { Request::Unblock { name: name.clone() } };
        self.ask(request).await?;
        if blocked {
            self.window.toast(&tr!("now-blocked", name = name.as_str()));
        }
        self.change_visit(|visit| visit.chat.set_blocked(name, blocked));
        Ok(())
    }
}
