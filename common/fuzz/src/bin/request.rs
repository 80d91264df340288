#![no_main]

use hoilang_common::Game;
use hoilang_common::Name;
use hoilang_common::RoomCode;
use hoilang_common::Search;
use hoilang_common::games::BoardSettings;
use hoilang_common::games::Position;
use hoilang_common::games::race;
use hoilang_common::protocol::Envelope;
use hoilang_common::protocol::Request;

// A socket's message, and then its fields as the hall goes on to read them.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(envelope) = Envelope::parse(text) else { return };
    assert!(serde_json::to_string(&envelope).is_ok());
    let boards = || Game::ALL.iter().filter_map(|&game| BoardSettings::of(game));
    match envelope.request {
        Request::Configure { settings } => {
            for merged in boards().filter_map(|board| board.merged(&settings).ok()) {
                assert_eq!(merged.merged(&merged.to_map()), Ok(merged));
                Position::new(merged.options).verdict();
            }
            let _ = race::RaceSettings::default().merged(&settings);
        }
        Request::Play { text, .. } => {
            for board in boards() {
                let _ = Position::new(board.options).play(&text);
            }
        }
        Request::SetPosition(wanted) => {
            for board in boards() {
                let _ = Position::after(board.options, &wanted.moves);
            }
        }
        Request::Invite { name } => {
            if let Ok(name) = name.parse::<Name>() {
                assert_eq!(name.as_str().parse::<Name>().map(|again| again.key()), Ok(name.key()));
                assert!(Search::new(name.as_str()).finds(&Search::new(name.as_str())));
            }
        }
        Request::JoinRoom { code, .. } => drop(code.parse::<RoomCode>()),
        _ => {}
    }
});
