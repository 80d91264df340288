//! Playing Cờ tướng against an engine that the player has installed.

use std::{
    rc::Rc,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use hoilang_common::{
    protocol::Request,
    turn::{Options, Position},
};

use super::{App, Done};
use crate::{
    engine::{Engine, Fault},
    failure::Failure,
    i18n::tr,
    model::BoardGame,
    net,
};

const THINKING: Duration = Duration::from_secs(1);

/// The engine, while it runs. It is started again whenever it is needed and missing.
pub(super) type Slot = Arc<Mutex<Option<Engine>>>;

impl App {
    /// Asks which program it is, and seats it if it answers as an engine.
    pub(super) async fn choose_engine(&self) -> Done {
        let last = self.model.borrow().profile.engine.clone();
        let Some(path) = self.window.choose_program(last).await else { return Ok(()) };
        let (slot, tried) = (self.engine.clone(), path.clone());
        let started = net::in_background(move || {
            let engine = Engine::start(&tried).map_err(Failure::Engine)?;
            slot.lock().unwrap_or_else(PoisonError::into_inner).replace(engine);
            Ok(())
        });
        if let Err(failure) = started.await {
            self.window.alert(&tr!("engine-unusable"), &failure.text()).await;
            return Ok(());
        }
        self.save(move |profile| profile.engine = Some(path.clone()));
        self.unseat_computers().await?;
        self.seat_engine().await
    }

    pub(super) async fn seat_engine(&self) -> Done {
        let name = self.with_engine(|engine| Ok(engine.name.clone())).await?;
        self.ask(Request::SeatEngine { name }).await.map(drop)
    }

    /// An engine that fails is dropped, so that the next try starts afresh.
    async fn with_engine<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Engine) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Failure> {
        let (slot, path) = (self.engine.clone(), self.model.borrow().profile.engine.clone().unwrap_or_default());
        net::in_background(move || {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            let engine = slot.take().map_or_else(|| Engine::start(&path), Ok).map_err(Failure::Engine)?;
            work(&engine).inspect(|_| *slot = Some(engine)).map_err(Failure::Engine)
        })
        .await
    }

    /// Makes the engine's move, if it is the engine's turn.
    pub(super) fn consult_engine(self: &Rc<Self>) {
        let asked = |game: &BoardGame| game.awaits_engine().then(|| (game.id.clone(), game.position.clone()));
        let Some((question, record)) = self.game(|game| Some((asked(game)?, game.snapshot(Instant::now())))).flatten()
        else {
            return;
        };
        let (Options::CoTuong(options), Position::CoTuong(board)) = (record.settings.options, question.1.clone())
        else {
            return;
        };
        self.change_game(|game| game.engine_fault = None);
        let ply = record.ply;
        let time = record.clocks.map_or(THINKING, |clocks| THINKING.min(clocks[ply % 2] / 30));
        self.spawn(async move |app| {
            let answer = app
                .with_engine(move |engine| engine.choose(&options.start(), &record.moves[..ply], board.layout(), time));
            match answer.await {
                _ if app.game(asked).flatten() != Some(question) => Ok(()),
                Ok(next) => app.send_move(Request::Play { ply, text: next.to_string() }).await,
                Err(failure) => {
                    app.change_game(|game| game.engine_fault = Some(failure));
                    Ok(())
                }
            }
        });
    }
}
