//! The standard of C or C++ that a project's Makefile or CMakeLists.txt asks for.

use crate::course::built_in_recipes;
use crate::exchange::Result;
use crate::exchange::import::draft::Draft;
use crate::exchange::toml_text::table;
use crate::exchange::tree::Tree;
use regex::Regex;
use std::collections::BTreeSet;

const BUILD_FILES: [&str; 4] = ["Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"];

struct Dialect {
    language: &'static str,
    /// Finds the compiler's own name for a standard, or else CMake's number.
    pattern: &'static str,
    /// What stands before that number in the compiler's name.
    family: &'static str,
}

/// Tests in C++ may test C, and then the recipe for C++ builds both.
const DIALECTS: [Dialect; 2] = [
    Dialect {
        language: "cpp",
        pattern: r"-std=((?:c|gnu)\+\+\w+)|(?:CXX_STANDARD\s+|cxx_std_)(\d+)",
        family: "gnu++",
    },
    Dialect {
        language: "c",
        pattern: r"-std=((?:c|gnu)\d\w)|(?:[\s_]C_STANDARD\s+|\bc_std_)(\d+)",
        family: "gnu",
    },
];

/// Sets the recipe of the tests' language, where the project departs from the built-in one.
pub fn add(files: &Tree, tested: &BTreeSet<&str>, draft: &mut Draft) -> Result<()> {
    let dialect = DIALECTS.iter().find(|it| tested.contains(it.language));
    let file = BUILD_FILES.iter().find_map(|name| files.get(*name));
    let Some((dialect, file)) = dialect.zip(file) else {
        return Ok(());
    };
    let (text, pattern) = (file.read()?, Regex::new(dialect.pattern));
    let pattern = pattern.expect("the pattern is fixed");
    let mut code = text.lines().filter_map(|line| line.split('#').next());
    let Some(found) = code.find_map(|line| pattern.captures(line)) else {
        return Ok(());
    };
    let flag = match found.get(1) {
        Some(name) => format!("-std={}", name.as_str()),
        None => format!("-std={}{}", dialect.family, &found[2]),
    };
    let mut build = built_in_recipes()[dialect.language].build.clone();
    let is_other = |word: &&mut String| word.starts_with("-std=") && **word != flag;
    if let Some(usual) = build.iter_mut().find(is_other) {
        *usual = flag;
        let recipes = table! { dialect.language => table! { "build" => build } };
        draft.keys.insert("language".into(), recipes.into());
    }
    Ok(())
}
