use std::collections::BTreeSet;

use reqwest::Method;

use crate::support::*;

#[test]
fn every_error_is_a_problem_document() {
    let hall = Hall::new();
    for (path, status, code) in [
        ("/nowhere", 404, "not_found"),
        ("/api/v1/nowhere", 404, "not_found"),
        ("/api/v1/accounts", 405, "method_not_allowed"),
        ("/api/v1/ws", 400, "bad_request"),
        ("/api/v1/players/Nobody", 404, "no_such_player"),
        ("/api/v1/players/%FF%00", 404, "no_such_player"),
        ("/api/v1/players/Nobody/matches", 404, "no_such_player"),
        ("/api/v1/matches/1", 404, "no_such_match"),
        ("/api/v1/matches/%00", 404, "no_such_match"),
        ("/api/v1/players?limit=0", 400, "bad_request"),
        ("/api/v1/players?cursor=zz", 400, "bad_request"),
        ("/api/v1/leaderboard?around=Nobody", 404, "no_such_player"),
        ("/api/v1/leaderboard?limit=201", 400, "bad_request"),
        ("/api/v1/leaderboard?limit=many", 400, "bad_request"),
        ("/api/v1/leaderboard?cursor=00", 400, "bad_request"),
        ("/api/v1/leaderboard?game=golf", 400, "bad_request"),
        ("/api/v1/leaderboard.csv?period=year", 400, "bad_request"),
    ] {
        let response = hall.request(Method::GET, path).send().unwrap();
        assert_eq!(response.status(), status, "{path}");
        assert_eq!(response.headers()["content-type"], "application/problem+json", "{path}");
        assert_eq!(response.json::<Value>().unwrap()["code"], code, "{path}");
    }
}

#[test]
fn any_site_may_read_the_api() {
    let hall = Hall::new();
    for path in ["/api/v1/leaderboard", "/api/v1/players/Nobody"] {
        let response = hall.request(Method::GET, path).header("Origin", "https://example.org").send().unwrap();
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
    }
}

#[test]
fn the_openapi_document_is_whole_and_its_routes_answer_as_it_says() {
    let hall = Hall::new();
    let document = hall.get("openapi.json");
    assert!(document["openapi"].as_str().unwrap().starts_with("3.1"));
    for reference in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer} is missing");
    }

    for (path, item) in document["paths"].as_object().unwrap() {
        let documented = BTreeSet::from_iter(item.as_object().unwrap().keys().map(|method| method.to_uppercase()));
        let refusal = hall.request(Method::PATCH, path).send().unwrap();
        let served = refusal.headers()["allow"].to_str().unwrap().split(", ").map(str::to_owned);
        assert_eq!(BTreeSet::from_iter(served), documented, "{path}");
        for (method, operation) in item.as_object().unwrap() {
            let status = hall.request(method.to_uppercase().parse().unwrap(), path).send().unwrap().status();
            assert!(operation["responses"][status.as_str()].is_object(), "{method} {path} answered {status}");
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            for parameter in parameters.filter(|parameter| parameter["required"] == false) {
                let empty = format!("{path}?{}=", parameter["name"].as_str().unwrap());
                let answer = hall.request(method.to_uppercase().parse().unwrap(), &empty).send().unwrap();
                assert_eq!((&parameter["allowEmptyValue"], answer.status()), (&json!(true), status), "{empty}");
            }
        }
    }
}

#[test]
fn a_result_shows_on_every_leaderboard_the_web_page_and_the_spreadsheet() {
    let hall = Hall::with_settings("name = 'Lớp <5A>'");
    let text = |path: &str| {
        hall.request(Method::GET, path).header("Accept-Language", "fr, en;q=0.5").send().unwrap().bytes().unwrap()
    };
    let page = |path: &str| String::from_utf8(text(path).to_vec()).unwrap();
    assert!(page("/").contains("No ranked match yet"));

    let [an, binh, chi] = hall.guests(["Đào", "Bình", "Chi"]);
    race(&[&an, &binh, &chi]);
    for query in ["", "game=nhat_thoc", "period=month", "game=nhat_thoc&period=week", "period=day"] {
        assert_eq!(each(&hall.get(&format!("leaderboard?{query}"))["entries"], "rank"), json!([1, 2, 2]));
    }
    let first = hall.get("leaderboard?limit=2");
    let rest = hall.get(&format!("leaderboard?limit=2&cursor={}", first["next_cursor"].as_str().unwrap()));
    let chi = json!({"rank": 2, "id": 3, "name": "Chi", "points": 0, "wins": 0, "draws": 0, "losses": 1});
    assert_eq!(json!([rest["entries"], rest["total"], rest["next_cursor"]]), json!([[chi], 3, null]));
    assert_eq!(hall.get("leaderboard?limit=1&around=chi")["entries"], json!([chi]));

    let csv = "\u{feff}rank,name,points,wins,draws,losses\r\n1,Đào,5,1,0,0\r\n2,Bình,0,0,0,1\r\n2,Chi,0,0,0,1\r\n";
    assert_eq!(page("/api/v1/leaderboard.csv"), csv);
    let html = page("/?lang=vi");
    assert!(html.contains("Bảng xếp hạng") && html.contains("<bdi>Đào</bdi>") && !html.contains("<5A>"));
    assert!(page("/assets/refresh.js").contains("fetch("));
}

#[test]
fn a_leaderboard_is_sent_again_only_once_it_has_changed() {
    let hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    for path in ["/api/v1/leaderboard", "/api/v1/leaderboard.csv", "/"] {
        let first = hall.request(Method::GET, path).send().unwrap();
        assert_eq!(first.headers()["cache-control"], "public, no-cache");
        let again =
            || hall.request(Method::GET, path).header("If-None-Match", &first.headers()["etag"]).send().unwrap();
        assert_eq!(again().status(), 304);
        beat(&an, &binh);
        assert_eq!(again().status(), 200);
    }
    assert_eq!(hall.request(Method::HEAD, "/healthz").send().unwrap().status(), 200);
    assert_eq!(hall.request(Method::PUT, "/api/v1/accounts").send().unwrap().headers()["allow"], "POST");
}
