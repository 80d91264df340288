//! What the host of a room does to run it.

use std::rc::Rc;

use hoilang_common::{
    games::race::{RaceSettings, Until},
    protocol::Request,
};
use hoilang_model::{HallState, Screen};

use crate::{
    client::{Client, Done, Intent, Question},
    i18n::tr,
};

#[derive(Clone)]
pub enum HostIntent {
    SetPrivate(bool),
    SetLocked(bool),
    SetChatOff(bool),
    SitOut(bool),
    Kick(String),
    Mute {
        name: String,
        muted: bool,
    },
    HandOver(String),
    CallOff,
    /// Turns the projector's view on or off. A spectator can too.
    SwitchProjector,
}

impl Intent for HostIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::SetPrivate(private) => client.tell(Request::SetPrivate { private }).await,
            Self::SetLocked(locked) => client.tell(Request::SetLocked { locked }).await,
            Self::SetChatOff(off) => client.tell(Request::SetChat { on: !off }).await,
            Self::SitOut(out) => sit_out(client, out).await,
            Self::Mute { name, muted } => client.tell(Request::Mute { name, muted }).await,
            Self::Kick(name) => {
                let question = ask(tr!("kick-heading", name = name.as_str()), tr!("kick-body"), tr!("kick-proceed"));
                tell_if_sure(client, question, Request::Kick { name }).await
            }
            Self::HandOver(name) => {
                let heading = tr!("hand-over-heading", name = name.as_str());
                let body = match client.hall(HallState::only_watches) {
                    Some(true) => format!("{} {}", tr!("hand-over-body"), tr!("hand-over-watching")),
                    _ => tr!("hand-over-body"),
                };
                tell_if_sure(client, ask(heading, body, tr!("hand-over")), Request::HandOver { name }).await
            }
            Self::CallOff => call_off(client).await,
            Self::SwitchProjector => switch_projector(client).await,
        }
    }
}

fn ask(heading: String, body: String, proceed: String) -> Question {
    Question { heading, body, cancel: tr!("cancel"), proceed }
}

async fn tell_if_sure(client: &Client, question: Question, request: Request) -> Done {
    if client.dialogs.confirm(question).await { client.tell(request).await } else { Ok(()) }
}

async fn call_off(client: &Client) -> Done {
    let has_finisher = |hall: &HallState| hall.race_standings().iter().any(|racer| racer.time_ms.is_some());
    let body = if client.hall(has_finisher) == Some(true) { tr!("stop-race-places") } else { tr!("stop-race-void") };
    let question = Question { cancel: tr!("keep-racing"), ..ask(tr!("stop-race-heading"), body, tr!("stop-race")) };
    tell_if_sure(client, question, Request::CallOff).await
}

/// A host who only watches most likely has a class, in which everyone wants to finish.
async fn sit_out(client: &Client, out: bool) -> Done {
    client.tell(Request::SitOut { out }).await?;
    if out && client.hall(HallState::race_until) == Some(None) {
        let settings = RaceSettings { until: Some(Until::All), ..RaceSettings::default() }.to_map();
        client.tell(Request::Configure { settings }).await?;
    }
    Ok(())
}

/// Nobody races on a projector, so its host only watches.
async fn switch_projector(client: &Client) -> Done {
    if matches!(client.screen(), Screen::Contest | Screen::ProjectedContest) {
        client.change_hall(|hall| hall.contests.is_projected ^= true);
        return Ok(());
    }
    let is_wanted = client.hall(|hall| hall.can_project() && !hall.is_projecting()) == Some(true);
    if is_wanted && client.hall(HallState::only_watches) == Some(false) {
        sit_out(client, true).await?;
    }
    client.change_hall(|hall| hall.set_projecting(is_wanted));
    Ok(())
}
