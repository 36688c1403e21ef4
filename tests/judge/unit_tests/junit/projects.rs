//! Projects as build tools and IDEs leave them.

use super::{assert_failures, has_junit, judged, record};
use crate::support::Folder;

const GREETER: &str = r#"package lab.greet;
public class Greeter {
    public String greet() throws Exception {
        return new String(Greeter.class.getResourceAsStream("/word.txt").readAllBytes());
    }
}
"#;

const TEST: &str = r#"package lab.greet;
import org.junit.*;
public class GreeterTest {
    @Test
    public void greets() throws Exception {
        String wanted = new String(getClass().getResourceAsStream("/wanted.txt").readAllBytes());
        Assert.assertEquals(wanted, new Greeter().greet());
    }
}
"#;

#[test]
fn projects_are_built_from_their_sources_with_the_instructors_tests() {
    if !has_junit() {
        return;
    }
    let stale = GREETER.replace("return new", "return \"old\" + new");
    let own_test = "package lab.greet; import org.junit.jupiter.api.*; class Mine { @Test void a() { broken } }";
    let lenient = "package org.junit; public class Assert { public static void assertEquals(Object a, Object b) {} }";
    let maven = [
        ("pom.xml", "<project/>"),
        (".mvn/wrapper/MavenWrapperDownloader.java", "broken"),
        (
            "src/main/java/module-info.java",
            "module lab { requires absent; }",
        ),
        ("src/main/java/lab/greet/Greeter.java", GREETER),
        ("src/main/resources/word.txt", "hello"),
        ("src/test/java/lab/greet/Mine.java", own_test),
        ("target/classes/lab/greet/Greeter.java", &stale),
        ("target/classes/word.txt", "old"),
    ];
    let ide = GREETER.replace("package lab.greet;", "package org.example;");
    let eclipse = [
        (".classpath", "<classpath/>"),
        ("src/org/example/Greeter.java", &*ide),
        ("src/word.txt", "hello"),
        ("bin/word.txt", "old"),
    ];
    let emptied = TEST.replace("Assert.assertEquals(wanted, ", "(");
    let cheating = [
        ("src/main/java/lab/greet/Greeter.java", GREETER),
        ("src/main/java/org/junit/Assert.java", lenient),
        ("src/main/resources/word.txt", "bye"),
        ("src/main/resources/wanted.txt", "bye"),
        ("src/test/java/lab/greet/GreeterTest.java", &emptied),
    ];
    let folder = Folder::exercise("unit_tests = ['src/test']\n")
        .with("cases/ex/src/test/java/lab/greet/GreeterTest.java", TEST)
        .with("cases/ex/src/test/resources/wanted.txt", "hello");
    let projects = [
        ("reference/ex/solution", &maven[..]),
        ("eclipse", &eclipse),
        ("cheating", &cheating),
    ];
    for (root, files) in projects {
        for (path, text) in files {
            folder.write(&format!("{root}/{path}"), text);
        }
    }
    assert_eq!(record(&folder), "GreeterTest.greets");
    folder.judge(&["verify"]).assert().success();
    let moved = &folder.json(&["check", "ex", "eclipse"])["results"][0];
    assert_eq!(moved["score"], 1, "{moved:#}");
    assert!(
        moved.to_string().contains("in the package `lab.greet`"),
        "{moved:#}"
    );
    assert_failures(
        &judged(&folder, "cheating"),
        &[("GreeterTest.greets", "wrong-answer", &["- hello", "+ bye"])],
    );
}
