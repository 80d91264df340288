//! Live analysis of the position in sight, which deepens for a few seconds and then rests.

use std::{rc::Rc, time::Duration};

use gtk::glib;
use hoilang_common::games::{Options, Position};
use hoilang_engines::{Analysis, Budget, Stop, best_lines};
use hoilang_model::{Failure, LiveAnalysis, Model};

use crate::{
    client::{Client, Done},
    features::engine,
    i18n::tr,
    net,
    storage::files,
};

pub const LINES: usize = 3;
/// The time for each line, in one round after another.
const ROUNDS_MS: [u64; 4] = [40, 250, 1_000, 3_000];

const STEPPING: Duration = Duration::from_millis(120);

/// Starts on the position in sight, unless that is already under way. Whatever was under way is called off.
pub fn follow(client: &Rc<Client>) {
    let begin = |model: &mut Model| {
        model.shown_study()?;
        let study = model.study.as_mut().filter(|study| study.attempt.is_none())?;
        let (options, moves) = (study.game.record.settings.options, study.moves().to_vec());
        let position = study.game.position.clone();
        let live = study.analysis.as_mut().filter(|live| live.after.as_ref() != Some(&moves))?;
        *live = LiveAnalysis { after: Some(moves.clone()), ..LiveAnalysis::default() };
        position.verdict().is_none().then(|| (options, moves, position, live.job.0.clone()))
    };
    let Some((options, moves, position, stop)) = begin(&mut client.model.borrow_mut()) else { return };
    client.spawn(async move |client| {
        for time in ROUNDS_MS.map(Duration::from_millis) {
            let found = think(&client, options, moves.clone(), position.clone(), time, stop.clone()).await;
            if stop.is_raised() {
                break;
            }
            let has_failed = found.is_err();
            client.change_study(|study| {
                let live = study.analysis.as_mut()?;
                found.map(|lines| live.lines = lines).map_err(|fault| live.fault = Some(fault)).ok()
            });
            if has_failed {
                break;
            }
        }
        Ok(())
    });
}

async fn think(
    client: &Client,
    options: Options,
    moves: Vec<String>,
    position: Position,
    time: Duration,
    stop: Stop,
) -> Result<Vec<Analysis>, Failure> {
    let is_outside = client.model.borrow().profile.analyses_outside(options.game());
    if !is_outside {
        return net::in_background(move || Ok(best_lines(&position, LINES, &Budget { stop, ..Budget::of(time) })))
            .await;
    }
    // A position that is only stepped through never reaches the engine, or is passed over in its queue.
    glib::timeout_future(STEPPING).await;
    if stop.is_raised() {
        return Ok(Vec::new());
    }
    engine::with_engine(client, options.game(), move |engine| {
        if stop.is_raised() { Ok(Vec::new()) } else { engine.analyse(options, &moves, LINES, time, &stop) }
    })
    .await
}

pub async fn choose_engine(client: &Client) -> Done {
    let game = client.model.borrow().game_at_hand();
    let known = client.model.borrow().profile.engine_for(game).map(|(path, _)| files::name_of(&path));
    let mut choices = vec![tr!("built-in-engine")];
    choices.extend(known.into_iter().flat_map(|name| [name.clone(), tr!("engine-options", name = name)]));
    choices.push(tr!("other-engine"));
    let is_outside = match client.dialogs.pick(&tr!("analyse-with"), "", &choices).await {
        None => return Ok(()),
        Some(0) => false,
        Some(last) if last + 1 == choices.len() => match engine::choose(client, game).await {
            true => true,
            false => return Ok(()),
        },
        Some(1) => true,
        Some(_) => engine::change_options(client, game).await.map(|()| true)?,
    };
    client.save(move |profile| profile.analyse_outside(game, is_outside));
    client.change_study(|study| study.analysis = Some(LiveAnalysis::default()));
    Ok(())
}
