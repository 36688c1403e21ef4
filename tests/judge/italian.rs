//! What a student meets before any case runs is Italian too.

use crate::support::Folder;
use predicates::prelude::*;
use predicates::str::contains;

fn course() -> Folder {
    let hidden = "[[case]]\nname = 'altro'\nstdout = '2'\nhidden = true\nhint = 'Conta bene.'";
    Folder::exercise(&format!("[[case]]\nname = 'uno'\nstdout = '1'\n{hidden}"))
        .with("a.c", "int main(void) {}")
}

#[test]
fn help() {
    let folder = course();
    let all = folder.text(&["--help", "--locale", "it"]);
    let check = folder.text(&["--locale=it", "help", "check"]);
    assert!(all.contains("Comandi:\n  check        Valuta una consegna\n"));
    assert!(check.contains("Uso: judge check"), "{check}");
    assert!(check.contains("Valuta di nuovo a ogni salvataggio"));
    for english in [" the ", "Usage", "Options", "Print", "default", "possible"] {
        assert!(!(all.clone() + &check).contains(english), "{all}{check}");
    }
    assert!(folder.text(&["--help"]).contains("Judge one submission"));
}

#[test]
fn mistakes_in_a_command() {
    let folder = course();
    for (words, said) in [
        ("check", "errore: manca <EXERCISE>"),
        ("chek", "di nome `chek`\nIntendevi check?"),
        ("check ex --wach", "non è previsto qui\nIntendevi --watch?"),
        ("list --format xml", "Scegli tra text, json"),
        ("hunt ex --time abc", "`abc` non è un valore di --time"),
        ("check exx", "non c'è un esercizio di nome `exx`; intendevi"),
        ("check ex a.c --case unoo", "un caso di nome `unoo`"),
        (
            "check ex b.c",
            "errore: impossibile leggere b.c: non esiste",
        ),
    ] {
        let words = Vec::from_iter(words.split(' ').chain(["--locale", "it"]));
        folder.judge(&words).assert().code(2).stderr(contains(said));
    }
}

#[test]
fn a_missing_compiler_gets_no_hint_about_the_exercise() {
    let folder = course();
    let without_tools = |words: &[&str]| {
        let mut judge = folder.judge(words);
        judge.args(["--locale", "it"]).env("PATH", "").assert()
    };
    let lack = "`gcc` non è installato";
    without_tools(&["check", "ex", "a.c"])
        .code(2)
        .stdout(contains(lack).and(contains("Conta bene").not()));
    without_tools(&["doctor"]).stdout(contains("Isolamento:").and(contains(lack)));
}
