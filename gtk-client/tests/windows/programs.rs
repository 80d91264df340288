//! The two programs together. `HOILANG_PROGRAMS=/usr/bin` tries installed ones.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::support::*;

#[test]
fn the_client_and_the_server_play_a_race() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let mut serve = Command::new(program("hoilang-server"));
    serve.args(["serve", "--listen", "127.0.0.1:0"]).env("XDG_DATA_HOME", data.path()).env_remove("RUST_LOG");
    let mut server = Process::start(serve.stderr(Stdio::piped()));
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines().map_while(Result::ok);
    let address = log.find_map(|line| Some(line.split_once("http://")?.1.split_once('/')?.0.to_owned())).unwrap();

    let an = Client::guest(data.path(), &address, "An");
    an.click("Play the computer");
    an.click("Grains: 10");
    an.click("Start");
    an.flick_all(&an.grains(), 60);
    an.click("Done!");
    an.sees("You have beaten the Slow computer!");
}
