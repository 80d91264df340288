//! Reading what a later release of the hall sends.

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

/// A list without the items that this release cannot read, such as those of a game that it does not know.
pub fn known_items<'de, D: Deserializer<'de>, T: DeserializeOwned>(list: D) -> Result<Vec<T>, D::Error> {
    let items = Vec::<Value>::deserialize(list)?;
    Ok(items.into_iter().filter_map(|item| serde_json::from_value(item).ok()).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use crate::{
        api::{Achievements, MatchPage, Status},
        protocol::{Event, Phase},
    };

    #[test]
    fn an_unknown_game_is_left_out_of_its_list() {
        let two = |item: fn(&str) -> serde_json::Value| [item("co_ganh"), item("caro")];
        let rooms = two(
            |game| json!({"code": "123456", "game": game, "names": [], "seated": 1, "playing": false, "spectators": 0}),
        );
        let event = from_value(json!({"type": "rooms", "rooms": rooms})).unwrap();
        assert!(matches!(event, Event::Rooms { rooms } if rooms.len() == 1));

        let games = two(|game| json!({"game": game, "points": 5, "wins": 1, "draws": 0, "losses": 0}));
        assert_eq!(from_value::<Achievements>(json!({"games": games, "best_times": []})).unwrap().games.len(), 1);

        let matches = two(|game| {
            json!({"id": "m", "game": game, "settings": {}, "ranked": true, "reason": "finished",
                "started_at": "", "ended_at": "", "players": []})
        });
        assert_eq!(from_value::<MatchPage>(json!({"matches": matches})).unwrap().matches.len(), 1);
    }

    #[test]
    fn an_unknown_phase_or_status_spoils_no_message() {
        let room = json!({"type": "room", "code": "123456", "game": "caro", "host": "An", "phase": "interval", "settings": {}, "players": []});
        assert!(matches!(from_value(room).unwrap(), Event::Room(room) if room.phase == Phase::Playing));
        let player = json!({"name": "An", "status": "studying", "points": 0, "wins": 0, "draws": 0, "losses": 0});
        let event = from_value(json!({"type": "players", "players": [player]})).unwrap();
        assert!(matches!(event, Event::Players(page) if page.players[0].status == Status::Online));
    }
}
