//! Nobody else gets in, and nothing of a student's runs.

use super::client::{Desk, graded};
use crate::grade::{Lab, RIGHT};
use crate::support::needs;
use serde_json::json;
use std::time::Duration;

#[test]
fn only_its_own_pages_with_the_token_get_in() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", RIGHT)]);
    let desk = Desk::start(&lab, &[]);
    let (port, api) = (desk.port, format!("{}api", desk.path));
    let own = format!("Host: 127.0.0.1:{port}\r\n");
    let from = |origin: &str| format!("{own}Origin: {origin}\r\n");
    let wrong = format!("/{}/api", "0".repeat(32));
    for (path, headers, status) in [
        (&*api, own.clone(), 200),
        (&api, from(&format!("http://127.0.0.1:{port}")), 200),
        (&api, format!("Host: localhost:{port}\r\n"), 200),
        ("/api", own.clone(), 403),
        ("//api", own.clone(), 403),
        (&wrong, own.clone(), 403),
        (&api, String::new(), 403),
        (&api, format!("Host: other.example:{port}\r\n"), 403),
        (&api, format!("Host: localhost.example:{port}\r\n"), 403),
        (&api, "Host: 127.0.0.1\r\n".into(), 403),
        (&api, format!("{own}Host: other.example\r\n"), 403),
        (&api, from("http://other.example"), 403),
        (&api, from("http://127.0.0.1:1"), 403),
        (&api, from("null"), 403),
    ] {
        let head = format!("POST {path} HTTP/1.1\r\n{headers}");
        let reply = desk.send(&head, r#"{"ask":"class"}"#);
        assert_eq!(reply.status, status, "{head}");
        assert_eq!(reply.body.contains("ada"), status == 200, "{head}");
    }
    assert_eq!(desk.get("/").status, 403);
    assert_eq!(desk.get("/main.js").status, 403);
    assert_eq!(desk.get(&api).status, 405);
    let outside = format!("{}..%2Fgrades.sqlite", desk.path);
    assert_eq!(desk.get(&outside).status, 404);
    let page = desk.get(&desk.path);
    assert!(page.head.contains("default-src 'none'; script-src 'self';"));
    assert!(page.head.contains("frame-ancestors 'none'"));
    assert_ne!(Desk::start(&lab, &[]).path, desk.path);

    #[cfg(target_os = "linux")]
    {
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let listening = format!(": 0100007F:{port:04X} 00000000:0000 0A");
        assert!(sockets.contains(&listening), "{sockets}");
    }
}

#[test]
fn a_bad_or_huge_request_is_refused_and_the_desk_goes_on() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", RIGHT)]);
    let desk = Desk::start(&lab, &[]);
    let points = |points: f64| {
        let action = json!({ "do": "points", "item": "double", "points": points, "reason": "r" });
        desk.deciding("ada", json!({ "action": action }))
            .to_string()
    };
    let nobody = r#"{"ask":"submission","of":{"student":"x","exercise":"double"}}"#;
    for (request, cause) in [
        ("{", "cannot read this request"),
        (&"[".repeat(100_000), "cannot read this request"),
        (r#"{"ask":"anything"}"#, "cannot read this request"),
        (nobody, "no longer in the class"),
        (&points(3.5), "3"),
        (&points(-1.0), "0"),
    ] {
        let reply = desk.post(request);
        assert!(
            reply.status == 422 && reply.body.contains(cause),
            "{reply:?}"
        );
    }
    assert_eq!(desk.post(&" ".repeat((4 << 20) + 1)).status, 413);
    assert_eq!(desk.row("ada")["total"], "3");
}

#[test]
fn a_students_file_is_never_served_as_a_page() {
    needs!("gcc");
    let script = "<script>document.title = 1</script>";
    let lab = graded(&[
        ("ada/double.c", &format!("{RIGHT}// {script}\n")),
        ("ada/page.html", script),
        ("ada/drawing.svg", script),
        ("ada/fake.pdf", script),
        ("ada/report.pdf", "%PDF-1.4\n"),
    ]);
    let desk = Desk::start(&lab, &[]);
    let (of, submission) = (desk.work_of("ada"), desk.submission("ada"));
    let files = submission["uploads"][0]["files"].as_array().unwrap();
    for (name, kind, media_type) in [
        ("double.c", "text", "application/octet-stream"),
        ("page.html", "text", "application/octet-stream"),
        ("fake.pdf", "text", "application/octet-stream"),
        ("drawing.svg", "image", "image/svg+xml"),
        ("report.pdf", "pdf", "application/pdf"),
    ] {
        let digest = &files.iter().find(|file| file["name"] == name).unwrap()["digest"];
        let content = desk.ask(json!({ "ask": "file", "of": of, "digest": digest, "path": name }));
        assert_eq!(content["kind"], kind);
        assert!(!content.to_string().contains("<script"));
        let address = content["address"].as_str().unwrap();
        let head = desk.get(&format!("{address}{name}")).head;
        assert!(head.contains(&format!("content-type: {media_type}")));
        assert!(head.contains("nosniff"));
        let is_inert = head.contains("policy: sandbox;") && head.contains("attachment");
        assert_eq!(is_inert, kind != "pdf", "{head}");
        // A file's address opens nothing but files.
        let (token, _) = address.split_once("file/").unwrap();
        assert_eq!(desk.get(token).status, 403);
    }
}

#[test]
fn the_address_that_a_browser_is_started_with_works_once() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", RIGHT)]);
    for opener in ["xdg-open", "open"] {
        lab.install(opener, "echo \"$1\" > opening && mv opening opened");
    }
    let desk = Desk::of(lab.process_after("", "mark --out out"));
    for _ in (0..600).take_while(|_| !lab.path("opened").exists()) {
        std::thread::sleep(Duration::from_millis(50));
    }
    let opened = lab.read("opened");
    let path = opened.trim().split_once(&format!(":{}", desk.port));
    let (_, path) = path.unwrap();
    assert_ne!(path, desk.path);
    let location = format!("location: {}", desk.path);
    assert!(desk.get(path).head.contains(&location));
    assert_eq!(desk.get(path).status, 403);
}

#[test]
fn a_desk_that_cannot_start_says_why() {
    needs!("gcc");
    Lab::with_class(&[]).refuses("mark --out out --no-open", "holds no marks");
    let lab = graded(&[("ada/double.c", RIGHT)]);
    lab.refuses("mark --out out --no-open --marker ../x", "../x");
    let desk = Desk::start(&lab, &[]);
    let again = format!("mark --out out --no-open --port {}", desk.port);
    lab.refuses(&again, "choose another --port");
}
