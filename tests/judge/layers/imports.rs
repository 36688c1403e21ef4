//! Which source files import which, by the file that defines each imported name.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::LazyLock;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

static COMMENT_OR_LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    regex(r###"(?s)//[^\n]*|r##".*?"##|r#".*?"#|\bb?r"[^"]*"|"(\\.|[^"\\])*"|'(\\.|[^'\\])'"###)
});
static USE: LazyLock<Regex> = LazyLock::new(|| regex(r"(\bpub(?:\([^)]*\))? )?\buse ([^;]+);"));
static USE_TOKEN: LazyLock<Regex> = LazyLock::new(|| regex(r"\w+|[{},*]"));
static PATH: LazyLock<Regex> = LazyLock::new(|| regex(r"\w+(::\w+)+"));
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^(?:pub\S* )?(?:const fn|fn|struct|enum|trait|type|const|static|macro_rules!) (\w+)",
    )
});

/// One name that a `use` brings in; `*` for all of a module's.
struct Use {
    name: String,
    path: Vec<String>,
}

#[derive(Default)]
struct File {
    defines: BTreeSet<String>,
    uses: Vec<Use>,
    /// The paths in its code and in its `use` lines, but for re-exports.
    imports: Vec<Vec<String>>,
}

impl File {
    fn parse(text: &str) -> Self {
        let code = COMMENT_OR_LITERAL.replace_all(text, "");
        let mut file = Self::default();
        for line in USE.captures_iter(&code) {
            let uses = expand(&line[2]);
            if line.get(1).is_none() {
                file.imports.extend(uses.iter().map(|it| it.path.clone()));
            }
            file.uses.extend(uses);
        }
        for path in PATH.find_iter(&USE.replace_all(&code, "")) {
            file.imports
                .push(path.as_str().split("::").map(String::from).collect());
        }
        file.defines = DEFINITION
            .captures_iter(&code)
            .map(|it| it[1].to_owned())
            .collect();
        file
    }
}

/// `a::{self, b as c}` gives `a`, and `a::b` under the name `c`.
fn expand(tree: &str) -> Vec<Use> {
    let (mut uses, mut path, mut braces) = (Vec::new(), Vec::<String>::new(), Vec::new());
    let mut name = None;
    let mut tokens = USE_TOKEN.find_iter(tree).map(|it| it.as_str()).chain([","]);
    while let Some(token) = tokens.next() {
        match token {
            "{" => {
                braces.push(path.len());
                name = None;
            }
            "," | "}" => {
                uses.extend(name.take().map(|name| Use {
                    name,
                    path: path.clone(),
                }));
                path.truncate(braces.last().copied().unwrap_or(0));
                if token == "}" {
                    braces.pop();
                }
            }
            "as" => name = tokens.next().map(String::from),
            "self" => name = path.last().cloned(),
            word => {
                path.push(word.to_owned());
                name = Some(word.to_owned());
            }
        }
    }
    uses
}

/// By module path, such as `/sandbox/job`. The crate's root is the empty path.
struct Files(BTreeMap<String, File>);

impl Files {
    /// The files that define what `path` names inside `module`. A module itself is no import.
    fn resolve(&self, module: &str, path: &[String]) -> Vec<String> {
        let [first, rest @ ..] = path else {
            return Vec::new();
        };
        let child = format!("{module}/{first}");
        match first.as_str() {
            "crate" => return self.resolve("", rest),
            "super" => return self.resolve(module.rsplit_once('/').unwrap().0, rest),
            "*" => return vec![module.to_owned()],
            _ if self.0.contains_key(&child) && !rest.is_empty() => {
                return self.resolve(&child, rest);
            }
            _ => {}
        }
        let Some(file) = self.0.get(module) else {
            return Vec::new();
        };
        if file.defines.contains(first) {
            return vec![module.to_owned()];
        }
        let follow = |it: &Use| {
            if it.name == "*" {
                let source = format!("{module}/{}", it.path[0]);
                let defines = |file: &File| file.defines.contains(first);
                Vec::from_iter(self.0.get(&source).is_some_and(defines).then_some(source))
            } else if it.name == *first && (it.path[0] != *first || self.0.contains_key(&child)) {
                self.resolve(module, &[&it.path, rest].concat())
            } else {
                Vec::new()
            }
        };
        file.uses.iter().flat_map(follow).collect()
    }

    fn imported_by(&self, module: &str) -> BTreeSet<String> {
        let paths = self.0[module].imports.iter();
        let files = paths.flat_map(|path| self.resolve(module, path));
        files.filter(|file| file != module).collect()
    }
}

/// The shortest circle through each file that is on one. Paths are from `src`, without `.rs`.
pub fn circles<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let parse = |(path, text): (&str, &str)| {
        (
            format!("/{}", path.trim_end_matches("/mod")),
            File::parse(text),
        )
    };
    let files = Files(files.into_iter().map(parse).collect());
    let imports: BTreeMap<_, _> = (files.0.keys())
        .map(|file| (file, files.imported_by(file)))
        .collect();
    let circle_from = |start: &String| {
        let mut routes = VecDeque::from([vec![start.clone()]]);
        let mut seen = BTreeSet::new();
        while let Some(mut route) = routes.pop_front() {
            let next = &imports[route.last()?];
            if next.contains(start) {
                let first = route.iter().min()?;
                let first = route.iter().position(|file| file == first)?;
                route.rotate_left(first);
                return Some(route.join(" → "));
            }
            for file in next.iter().filter(|file| seen.insert(*file)) {
                routes.push_back([&route[..], std::slice::from_ref(file)].concat());
            }
        }
        None
    };
    let circles: BTreeSet<_> = files.0.keys().filter_map(circle_from).collect();
    circles.into_iter().collect()
}

#[test]
fn circles_are_found_through_re_exports_and_round_loops() {
    let check = |top: &str, a: &str, b: &str| {
        let (top, a, b) = (
            format!("mod a;\nmod b;\npub use a::A;\npub use b::*;\npub struct Top;\n{top}"),
            format!("pub struct A;\n{a}"),
            format!("pub struct B;\n{b}"),
        );
        circles([("m/mod", &*top), ("m/a", &*a), ("m/b", &*b)]).join(", ")
    };
    assert_eq!(check("", "use super::{B, Top};", "use super::Top;"), "");
    assert_eq!(
        check(
            "",
            "use super::B;",
            "// use super::A;\nconst S: &str = \"super::A\";"
        ),
        ""
    );
    assert_eq!(
        check("", "use super::B;", "use crate::m::A;"),
        "/m/a → /m/b"
    );
    assert_eq!(
        check(
            "",
            "use super::{b::{self as c}};\nfn f(_: c::B) {}",
            "fn f(_: super::A) {}"
        ),
        "/m/a → /m/b"
    );
    assert_eq!(
        check("fn f(_: a::A) {}", "use super::b::B;", "use super::Top;"),
        "/m → /m/a → /m/b"
    );
}
