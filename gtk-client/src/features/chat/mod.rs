//! Chat and blocking.

mod panel;

use std::rc::Rc;

use hoilang_common::{ErrorCode, protocol::Request};
use hoilang_model::{Failure, HallState};
pub use panel::ChatPanel;

use crate::{
    client::{Client, Done, Intent},
    i18n::tr,
};

#[derive(Clone)]
pub enum ChatIntent {
    Toggle,
    Say(String),
    Block { name: String, blocked: bool },
}

impl Intent for ChatIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Toggle => {
                client.change_hall(|hall| hall.chat.toggle(hall.channel()));
            }
            Self::Say(text) => say(client, text).await?,
            Self::Block { name, blocked } => block(client, name, blocked).await?,
        }
        Ok(())
    }
}

/// A line that is refused goes back into the box.
async fn say(client: &Client, text: String) -> Done {
    let Some(channel) = client.hall(HallState::channel) else { return Ok(()) };
    let Err(failure) = client.ask(Request::Chat { channel, text: text.clone() }).await else { return Ok(()) };
    client.shell.restore_chat(&text);
    Err(if failure.is(ErrorCode::RateLimited) { Failure::ChatTooFast } else { failure })
}

async fn block(client: &Client, name: String, blocked: bool) -> Done {
    let request = if blocked { Request::Block { name: name.clone() } } else { Request::Unblock { name: name.clone() } };
    client.ask(request).await?;
    if blocked {
        client.toast(&tr!("now-blocked", name = name.as_str()));
    }
    client.change_hall(|hall| hall.chat.set_blocked(name, blocked));
    Ok(())
}
