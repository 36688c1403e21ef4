//! Calls in Rust. A value is reported as `{:?}` shows it.

use crate::compare::value::Dialect;
use crate::language::call_driver::{FUNCTION_PREFIX, section};
use crate::language::{CallDriver, Sources};
use crate::model::{Call, Files, Recipe};

pub struct RustCalls;

/// The student's names are brought in inside the function, where they win over the module's imports.
fn function(call: &Call, library: &str) -> String {
    let Call {
        id,
        setup,
        expression,
    } = call;
    format!(
        "pub fn {FUNCTION_PREFIX}{id}() {{\nuse crate::*; {library}\n{setup}\n;judge_runtime::started();\nmatch &(\n{expression}\n) {{ judge_value => judge_runtime::returned((&judge_runtime::Value(judge_value)).judge_text()) }}\n}}"
    )
}

/// A package's `main.rs` is a crate apart from its `lib.rs`.
fn library_import(sources: &Sources) -> Option<String> {
    let has_both = sources.is_project
        && sources.main != "src/lib.rs"
        && sources.files.contains_key("src/lib.rs");
    let manifest: toml::Table = sources
        .text("Cargo.toml")
        .parse()
        .ok()
        .filter(|_| has_both)?;
    let name = ["lib", "package"]
        .iter()
        .find_map(|table| manifest.get(*table)?.get("name")?.as_str())?;
    Some(format!("use ::{}::*;", name.replace('-', "_")))
}

impl CallDriver for RustCalls {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            null: "None",
            has_empty_set_literal: true,
            ..Dialect::STRICT
        }
    }

    fn reaches_other_files(&self) -> bool {
        false
    }

    fn as_file(&self, call: &Call) -> String {
        function(call, "")
    }

    fn files(&self, calls: &[&Call], sources: &mut Sources, _recipe: &Recipe) -> Files {
        let library = library_import(sources).unwrap_or_default();
        let functions = String::from_iter(
            calls
                .iter()
                .map(|call| section(call, &function(call, &library))),
        );
        let entry =
            |call: &&Call| format!("(\"{0}\", judge_calls::{FUNCTION_PREFIX}{0}),\n", call.id);
        let table = String::from_iter(calls.iter().map(entry));
        let runtime = include_str!("runtime.rs.txt");
        let driver = format!(
            "#[allow(warnings, unconditional_panic, arithmetic_overflow)]\nmod judge_calls {{\nuse super::judge_runtime::{{self, Shown, Unshown}};\nuse std::collections::{{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque}};\n{functions}}}\n#[allow(warnings)]\nmod judge_runtime {{\n{runtime}}}\nfn main() {{ judge_runtime::run(&[\n{table}]) }}\n"
        );
        [("judge_calls.rs".to_owned(), driver.into())].into()
    }
}
