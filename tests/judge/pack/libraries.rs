//! The students' pack carries the course's libraries, and nothing of this machine's.

use super::{PLAIN, contents};
use crate::support::{Folder, needs};
use predicates::str::contains;
use std::process::Command;

#[test]
fn students_get_the_requirements_and_are_told_how_to_install_them() {
    let hidden = "[[case]]\nname = 'b'\nstdout = ''\nhidden = true\nlanguage.python.requirements = 'exam.txt'";
    let folder = Folder::exercise(&format!(
        "{PLAIN}language.python.environment = '/opt/mine'\n{hidden}"
    ))
    .with(
        "cases/course.toml",
        "[language.python]\nrequirements = 'lab needs.txt'\nenvironment = '.venv'",
    )
    .with(
        "lab needs.txt",
        "numpy\r\n-r more/base.txt\r\n./mine.whl\r\n",
    )
    .with("more/base.txt", "six\n-r base.txt\n")
    .with("exam.txt", "scipy\n")
    .with(".venv/pyvenv.cfg", "");
    let notes = folder.json(&["pack", "--out", "out"])["notes"].to_string();
    assert!(notes.contains("`./mine.whl`, a path"), "{notes}");
    let packed = contents(&folder, "out");
    assert_eq!(packed["more/base.txt"], "six\n-r base.txt\n");
    for file in ["README.md", ".devcontainer/devcontainer.json"] {
        assert!(
            packed[file].contains("pip install -r 'lab needs.txt'"),
            "{file}"
        );
    }
    assert!(packed[".devcontainer/Dockerfile"].contains("python3-venv"));
    for unwanted in ["environment", "exam.txt", "pyvenv"] {
        assert!(!format!("{packed:?}").contains(unwanted), "{unwanted}");
    }
    std::fs::remove_file(folder.path("more/base.txt")).unwrap();
    let refusal = folder.judge(&["pack", "--out", "again"]).assert().code(2);
    refusal.stderr(contains("base.txt"));
}

#[test]
fn the_jars_go_with_the_pack_from_wherever_they_lie() {
    needs!("javac", "java", "jar");
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    for (place, class) in [(&folder, "One"), (&elsewhere, "Two")] {
        place.write(
            &format!("lib/{class}.java"),
            format!("public class {class} {{ public static int n = 1; }}"),
        );
        let script = format!("javac {class}.java && jar cf {class}.jar {class}.class");
        let built = Command::new("sh")
            .args(["-c", &script])
            .current_dir(place.path("lib"))
            .status();
        assert!(built.unwrap().success());
    }
    folder.write(
        "cases/ex/exercise.toml",
        format!(
            "language.java.classpath = ['lib/*.jar', '{}']\n[[case]]\nname = 'a'\nstdout = '2'",
            elsewhere.path("lib/Two.jar").display()
        ),
    );
    folder.write("Main.java", "public class Main { public static void main(String[] a) { System.out.println(One.n + Two.n); } }");
    folder.judge(&["pack", "--out", "out"]).assert().success();
    drop(elsewhere);
    std::fs::remove_dir_all(folder.path("lib")).unwrap();
    folder
        .judge(&["check", "ex", "Main.java", "--course", "out"])
        .assert()
        .success();
    assert!(!folder.path("out/lib/One.java").exists());
}

#[test]
fn the_readme_is_in_the_language_that_was_asked_for() {
    let folder = Folder::exercise(PLAIN)
        .with(
            "cases/course.toml",
            "[language.python]\nrequirements = 'r.txt'",
        )
        .with("r.txt", "six\n");
    folder.json(&["--locale", "it", "pack", "--out", "out"]);
    let readme = &contents(&folder, "out")["README.md"];
    for part in [
        "# Esercizi\n",
        "\n    judge check ex IL-TUO-FILE\n",
        "\n## Pacchetti Python\n",
        "pip install -r r.txt\n",
    ] {
        assert!(readme.contains(part), "{readme}");
    }
    assert!(!readme.contains(" the "), "{readme}");
}
