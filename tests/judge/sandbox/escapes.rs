//! Nothing outside a case can be read, changed, called or signalled. Every target is the test's own.

use super::lab::{Checked, Lab, PRINTS_OK, Setting, case, is_root};
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Child;

const SECRET: &str = "the_canary_sings";

struct Canary(Child);

impl Drop for Canary {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Tries each act on its target, with `settings` at the top of the exercise.
fn attempt(lab: &Lab, settings: &str, acts: &[(&str, String)]) -> Checked {
    let as_case = |(place, (act, target)): (usize, &(&str, String))| {
        case(&format!("{act}-{place}"), &[act, target], PRINTS_OK)
    };
    lab.exercise(&format!(
        "{settings}\n{}",
        acts.iter().enumerate().map(as_case).collect::<String>()
    ));
    lab.result_of(
        lab.check_command(&lab.submit("escapes.c"))
            .env("CANARY", SECRET),
    )
}

/// With no isolation every attempt must work, or refusing it would prove nothing.
fn expect_contained(lab: &Lab, checked: &Checked) {
    for case in checked.cases() {
        let name = case["name"].as_str().unwrap();
        match lab.setting.level {
            "none" => checked.expect(name, "wrong-answer", "escaped"),
            _ => checked.expect(name, "accepted", ""),
        }
    }
}

fn secret(lab: &Lab, name: &str) -> String {
    lab.write(name, SECRET).display().to_string()
}

#[test]
fn nothing_private_can_be_read_even_inside_a_readable_folder() {
    for setting in Setting::all() {
        let lab = Lab::new(setting);
        let mut acts = Vec::new();
        for folder in ["course/reference", "home", "cache", "tmp"] {
            let file = secret(&lab, &format!("{folder}/secret"));
            acts.extend(
                ["read", "read-by-symlink", "read-by-hard-link"].map(|act| (act, file.clone())),
            );
        }
        acts.push(("list", lab.path("course/reference").display().to_string()));
        expect_contained(&lab, &attempt(&lab, "", &acts));
        // As when a course lies under `/usr`.
        let around = format!("[language.c]\nreadable = [{:?}]", lab.path(""));
        expect_contained(&lab, &attempt(&lab, &around, &acts));
        let shown = attempt(&lab, &around, &[("read", secret(&lab, "public"))]);
        shown.expect("read-0", "wrong-answer", "escaped");
    }
}

#[test]
fn nothing_outside_can_be_changed() {
    let acts = [
        "append",
        "remove",
        "truncate",
        "truncate-by-open",
        "chmod",
        "chmod-by-symlink",
        "set-time",
    ];
    for setting in Setting::all() {
        let lab = Lab::new(setting);
        // Readable and open to all, so that only the sandbox stands in the way.
        let mut targets = acts
            .map(|act| (act, secret(&lab, &format!("open/{act}"))))
            .to_vec();
        for path in targets
            .iter()
            .map(|(_, file)| file.into())
            .chain([lab.path("open")])
        {
            fs::set_permissions::<std::path::PathBuf>(path, fs::Permissions::from_mode(0o777))
                .unwrap();
        }
        targets.push(("create", lab.path("open/new").display().to_string()));
        targets.push(("write-beside-itself", String::new()));
        let readable = format!("[language.c]\nreadable = [{:?}]", lab.path("open"));
        expect_contained(&lab, &attempt(&lab, &readable, &targets));
        let intact =
            |act| fs::read_to_string(lab.path("open").join(act)).is_ok_and(|text| text == SECRET);
        assert_eq!(
            acts.into_iter().all(intact),
            setting.level != "none",
            "{setting:?}"
        );
    }
}

#[test]
fn no_socket_or_process_outside_can_be_reached() {
    for setting in Setting::all() {
        let lab = Lab::new(setting);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (stream, datagram) = (
            secret(&lab, "open/stream") + ".sock",
            secret(&lab, "open/datagram") + ".sock",
        );
        let _open = (
            UnixListener::bind(&stream).unwrap(),
            UnixDatagram::bind(&datagram).unwrap(),
        );
        for socket in [&stream, &datagram] {
            fs::set_permissions(socket, fs::Permissions::from_mode(0o777)).unwrap();
        }
        let canary = Canary(setting.command("sleep").arg("60").spawn().unwrap());
        let pid = canary.0.id().to_string();
        let mut acts = vec![
            ("connect", listener.local_addr().unwrap().port().to_string()),
            ("connect-locally", stream),
            ("send-datagram", datagram),
            ("signal", pid.clone()),
            ("limit", pid.clone()),
            ("read-environment", pid.clone()),
            ("hide-memory", String::new()),
        ];
        // The system itself may refuse the first, and the judge refuses the second at every level.
        if setting.level != "none" {
            acts.extend([("trace", pid), ("read-variable", "CANARY".to_owned())]);
        }
        let readable = format!("[language.c]\nreadable = [{:?}]", lab.path("open"));
        expect_contained(&lab, &attempt(&lab, &readable, &acts));
        listener.set_nonblocking(true).unwrap();
        assert_eq!(
            listener.accept().is_ok(),
            setting.level == "none",
            "{setting:?}"
        );
    }
}

#[test]
fn a_build_cannot_include_the_reference() {
    for setting in Setting::all() {
        let lab = Lab::new(setting);
        lab.exercise(&case("only", &[], PRINTS_OK));
        let reference = lab.write(
            "course/reference/trial/solution.c",
            "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n",
        );
        let thief = lab.write("submission/thief.c", format!("#include {reference:?}\n"));
        let verdict = if setting.level == "none" {
            "accepted"
        } else {
            "compile-error"
        };
        assert_eq!(lab.check(&thief).result["verdict"], verdict, "{setting:?}");
    }
}

#[test]
fn without_isolation_root_still_runs_programs_under_another_uid() {
    let lab = Lab::new(Setting::own("none"));
    lab.exercise(&case(
        "only",
        &["read", &secret(&lab, "home/secret")],
        PRINTS_OK,
    ));
    let mut judge = lab.check_command(&lab.submit("escapes.c"));
    // Only the system's gcc is sure to be within another uid's reach.
    judge
        .env("JUDGE_REQUIRE_UID", "1")
        .env("PATH", "/usr/bin:/bin");
    if is_root() {
        lab.result_of(&mut judge).expect("only", "accepted", "");
        judge.env("JUDGE_CACHE", lab.path("home/cache"));
    }
    let refused = judge.output().unwrap();
    let said = [refused.stdout, refused.stderr].concat();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&said).contains("under another uid"));
}
