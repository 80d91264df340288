//! Opening this computer's hall to the local network, and finding the halls that others have opened.

use std::rc::Rc;

use hoilang_common::api::{Share, Shared};

use super::{App, Done};
use crate::{
    failure::Failure,
    i18n::tr,
    model::Entry,
    net::{self, Api, Discovery},
    views::Question,
};

impl App {
    /// Keeps the list of halls nearby fresh for as long as the player stays on this screen.
    pub(super) fn look_for_halls(self: &Rc<Self>) {
        let visit = self.attempt.get();
        self.spawn(async move |app| {
            let Some(mut discovery) = Discovery::start() else { return Ok(()) };
            let mut found = Vec::new();
            while app.attempt.get() == visit
                && matches!(app.model.borrow().entry, Entry::Join)
                && app.visit(|_| ()).is_none()
            {
                app.change(|model| model.nearby = Some(found));
                found = discovery.round().await;
            }
            Ok(())
        });
    }

    async fn as_owner<T: Send + 'static>(
        &self,
        call: impl FnOnce(Api, &str) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let hall = self.local_hall.clone();
        net::in_background(move || hall.door().and_then(|door| call(Api::new(door.address), &door.owner_key))).await
    }

    pub(super) async fn share(&self, chat: bool) -> Done {
        let name = tr!("hall-of", name = self.visit(|visit| visit.me.name.clone()).unwrap_or_default());
        let shared = self.as_owner(move |api, key| api.share(key, &Share::new(name, chat))).await?;
        self.show_sharing(shared);
        Ok(())
    }

    pub(super) async fn stop_sharing(&self) -> Done {
        if self.may_shut_out(self.visitors().await).await {
            self.as_owner(|api, key| api.stop_sharing(key)).await?;
        }
        self.refresh_sharing().await
    }

    /// Another profile's window may have changed it.
    pub(super) async fn refresh_sharing(&self) -> Done {
        if self.session()?.remote.is_none() {
            self.show_sharing(self.as_owner(|api, key| api.sharing(key)).await?);
        }
        Ok(())
    }

    fn show_sharing(&self, shared: Shared) {
        self.change_visit(|visit| {
            visit.chat.allowed = shared.terms.as_ref().is_none_or(|terms| terms.chat);
            visit.shared = Some(shared).filter(|shared| shared.terms.is_some());
        });
    }

    /// How many others are in the hall, if it is shared.
    pub(super) async fn visitors(&self) -> usize {
        let online = self
            .as_owner(|api, key| Ok(api.sharing(key)?.terms.map_or(0, |_| api.hall().map_or(0, |hall| hall.online))));
        let at_home = self.session().is_ok_and(|session| session.remote.is_none());
        online.await.unwrap_or(0).saturating_sub(at_home.into())
    }

    pub(super) async fn may_shut_out(&self, others: usize) -> bool {
        others == 0 || self.window.confirm(Question::ShutOut { others }).await
    }
}
