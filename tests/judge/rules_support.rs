//! Handing in a folder of files, and what must come of it.

use crate::support::Folder;
use serde_json::Value;

pub type Tree<'a> = &'a [(&'a str, &'a str)];

/// A case that reads 3 and expects 6.
pub const DOUBLING: &str = "[[case]]\nname = \"one\"\nstdin = \"3\\n\"\nstdout = \"6\\n\"\n";
pub const C: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); return 0; }\n";
pub const CPP: &str = "#include <cstdio>\nint main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", 2 * n); }\n";
pub const JAVA: &str = "public class Es1 { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }\n";
pub const PYTHON: &str = "print(2 * int(input()))\n";
pub const RUST: &str = "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!(\"{}\", 2 * s.trim().parse::<i32>().unwrap()); }\n";

/// The doubling exercise, with these settings on top.
pub fn doubling(settings: &str) -> Folder {
    Folder::exercise(&format!("{settings}\n{DOUBLING}"))
}

pub struct Judged(pub Value);

impl Folder {
    /// Judges these files as a folder, in place of any that were handed in before.
    pub fn hand_in(&self, files: Tree<'_>) -> Judged {
        let _ = std::fs::remove_dir_all(self.path("work"));
        for (name, text) in files {
            self.write(&format!("work/{name}"), text);
        }
        self.judged(&[])
    }

    pub fn judged(&self, flags: &[&str]) -> Judged {
        Judged(self.json(&[&["check", "ex", "work"], flags].concat())["results"][0].take())
    }
}

impl Judged {
    #[track_caller]
    pub fn is(&self, verdict: &str) -> &Self {
        assert_eq!(self.0["verdict"], verdict, "{}", self.0);
        self
    }

    /// Accepted, with one repair for each of these words, and no other.
    #[track_caller]
    pub fn passes(&self, repairs: &[&str]) -> &Self {
        self.is("accepted");
        let made = self.0["repairs"].as_array().unwrap();
        let is_made = |words: &&str| made.iter().any(|one| one.as_str().unwrap().contains(words));
        assert!(
            made.len() == repairs.len() && repairs.iter().all(is_made),
            "{made:?}"
        );
        self
    }

    fn first_failure(&self) -> &Value {
        let mut cases = self.0["cases"].as_array().unwrap().iter();
        cases
            .find(|case| case["verdict"] != "accepted")
            .unwrap_or(&Value::Null)
    }

    /// The first failure's message or advice has these words.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        let case = self.first_failure();
        let has = |field: &str| {
            case[field]
                .as_str()
                .is_some_and(|text| text.contains(words))
        };
        assert!(
            has("message") || has("advice"),
            "no `{words}` in {}",
            self.0
        );
        self
    }

    #[track_caller]
    pub fn diagnosed(&self, diagnosis: impl Into<Value>) -> &Self {
        assert_eq!(
            self.first_failure()["diagnosis"],
            diagnosis.into(),
            "{}",
            self.0
        );
        self
    }

    #[track_caller]
    pub fn scores(&self, score: f64) -> &Self {
        assert_eq!(self.0["score"].as_f64(), Some(score), "{}", self.0);
        self
    }
}
