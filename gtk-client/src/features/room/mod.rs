//! The waiting room, and its host's choices.

mod company;
mod order;
mod seat_row;
mod settings;
mod view;

use std::rc::Rc;

use hoilang_common::{Game, SettingsMap, protocol::Request};
pub use view::RoomView;

use crate::{
    client::{Client, Done, Intent},
    features::{engine, saving, seating},
    i18n::tr,
};

#[derive(Clone)]
pub enum RoomIntent {
    Configure(SettingsMap),

    AddComputer {
        level: u8,
    },
    RemoveComputer {
        name: String,
    },
    /// Seats a board game's computer of this level, in place of any other.
    ChooseLevel(u8),
    ChooseEngine,
    ShareScreen,
    NamePartner(String),
    /// Ends the wait for a quick match by playing the computer.
    TakeComputer,
    CopyCode,
    /// With what stands in the box for the second player's name, if there is one.
    Start(Option<String>),
}

impl Intent for RoomIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Configure(settings) => client.tell(Request::Configure { settings }).await?,

            Self::AddComputer { level } => client.tell(Request::AddComputer { level }).await?,
            Self::RemoveComputer { name } => client.tell(Request::RemoveComputer { name }).await?,
            Self::ChooseLevel(level) => choose_level(client, level).await?,
            Self::ChooseEngine => {
                let game = client.model.borrow().game_at_hand();
                if engine::choose(client, game).await {
                    seating::unseat_computers(client).await?;
                    engine::seat_engine(client, game).await?;
                }
            }
            Self::ShareScreen => client.tell(Request::ShareScreen { name: None }).await?,
            Self::NamePartner(name) => seating::name_partner(client, &name).await?,
            Self::TakeComputer => take_computer(client).await?,
            Self::CopyCode => copy_code(client),
            Self::Start(partner) => {
                if let Some(name) = partner {
                    seating::name_partner(client, &name).await?;
                }
                seating::start(client).await?;
            }
        }
        Ok(())
    }
}

async fn choose_level(client: &Client, level: u8) -> Done {
    client.save(move |profile| profile.computer_level = Some(level));
    seating::unseat_computers(client).await?;
    client.ask(Request::AddComputer { level }).await.map(drop)
}

/// Gives up waiting for a person.
async fn take_computer(client: &Client) -> Done {
    let game = client.model.borrow().game_at_hand();
    let level = client.model.borrow().profile.level_in(game);
    if game != Game::NhatThoc && !saving::may_replace_kept(client).await {
        return Ok(());
    }
    client.ask(Request::AddComputer { level }).await?;
    client.ask(Request::Start).await.map(drop)
}

fn copy_code(client: &Client) {
    if let Some(code) = client.hall(|hall| Some(hall.room.as_ref()?.code)).flatten() {
        client.copy(&code.to_string(), &tr!("code-copied"));
    }
}
