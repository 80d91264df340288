//! The list of ratings, and a player's plot.

use crate::support::*;

#[test]
fn settled_ratings_are_listed_and_plotted() {
    let _turn = turn();
    let hall = Hall::new();
    let bots = ["An", "Bình"].map(|name| hall.bot(name));
    let code = bots[0].ask("create_room", json!({"game": "caro"}))["code"].clone();
    bots[1].ask("join_room", json!({"code": code}));
    bots[0].ask("configure", json!({"settings": {"host_side": "first"}}));
    for game in 0..25 {
        bots[0].ask("start", json!({}));
        for (ply, bot) in bots.iter().enumerate() {
            bot.ask("play", json!({"ply": ply, "move": format!("{ply},1")}));
        }
        bots[usize::from(game % 3 > 0)].ask("resign", json!({}));
        bots[0].take(|event| event["type"] == "result");
    }
    let client = Client::guest(hall.data(), &hall.address, "Chi");
    client.click("The profile of An");
    client.sees("Rating in Caro");
    client.photograph("ratings-plot");
    client.click("Back");
    client.click("Leaderboard");
    client.click("Ratings");
    client.sees("It settles after about 15 ranked games.");
    client.click("Caro");
    client.sees("Bình");
    client.photograph("ratings-list");
}
