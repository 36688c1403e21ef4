//! The crates that the instructor's Cargo.toml names, built once from cargo's own downloads.

use super::manifest::{self, LOCK_FILE, Manifest, PRETTY_ASSERTIONS};
use crate::disk;
use crate::framework::setup::{Setup, not_installed};
use crate::language::paths::ending;
use crate::model::{Files, Recipe};
use crate::toolchain::{SAID, ToolchainError};
use regex::Regex;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The package that has nothing but the dependencies.
const HOLDER: &str = "judge_crates";
const BUILD: &str = "cargo build --offline --verbose --target-dir=target \
    --config=profile.dev.debug=false --config=profile.dev.incremental=false";
/// Of cargo's folder, which also holds the user's tokens.
const NEEDED: [&str; 4] = ["registry", "git", "config.toml", "config"];

/// Lets the tests and every submission use the crates. `path` is that of the manifest.
pub fn add(
    setup: &Setup<'_>,
    manifest: &Manifest,
    path: &Path,
    recipe: &mut Recipe,
) -> Result<(), ToolchainError> {
    static EXTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"--extern '?(\w+)=[^=]*?/deps/([\w.-]+)").expect("a fixed pattern")
    });
    // The others are for benchmarks and examples.
    let is_for_tests = |name: &str| {
        let mut texts = setup.suite.files.keys().filter(|it| ending(it) == "rs");
        texts.any(|path| setup.suite.text(path).contains(&name.replace('-', "_")))
    };
    let mut crates = manifest.dev_dependencies.clone();
    crates.retain(|name, _| is_for_tests(name));
    crates.extend(manifest.dependencies.clone());
    crates.remove(PRETTY_ASSERTIONS);
    if crates.is_empty() {
        return Ok(());
    }
    let folder = build(setup, &crates, path, recipe)?;
    let said = disk::read(&folder.join(SAID))?;
    let said = String::from_utf8_lossy(&said);
    // Only cargo's own command for the holder tells which file each name stands for.
    let own_command = format!("--crate-name {HOLDER}");
    let command = said.lines().find(|line| line.contains(&own_command));
    let built = format!("{}/target/debug/deps", folder.display());
    for found in EXTERN.captures_iter(command.unwrap_or_default()) {
        let file = found[2].replace(".rmeta", ".rlib");
        let flag = format!("--extern={}={built}/{file}", &found[1]);
        recipe.build.push(flag);
    }
    recipe.build.push(format!("-Ldependency={built}"));
    recipe.readable.push(built);
    Ok(())
}

fn build(
    setup: &Setup<'_>,
    dependencies: &toml::Table,
    path: &Path,
    recipe: &Recipe,
) -> Result<PathBuf, ToolchainError> {
    let mut holder = toml::toml! {
        [package]
        name = HOLDER
        version = "0.0.0"
        edition = "2021"
    };
    holder.insert("dependencies".into(), dependencies.clone().into());
    // Or cargo would look for a workspace in the folders above.
    holder.insert("workspace".into(), toml::Table::new().into());
    let mut files = Files::from([
        (manifest::FILE.to_owned(), holder.to_string().into()),
        ("src/lib.rs".to_owned(), Vec::new()),
    ]);
    let lock = path.with_file_name(LOCK_FILE);
    if lock.is_file() {
        files.insert(LOCK_FILE.to_owned(), disk::read(&lock)?);
    }
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(disk::home()?.join(".cargo")));
    let home = home.unwrap_or_default();
    let shown = |path: &Path| path.to_string_lossy().into_owned();
    let mut recipe = recipe.clone();
    recipe.env.insert("CARGO_HOME".into(), shown(&home));
    let needed = NEEDED.iter().map(|name| home.join(name));
    let needed = needed.filter(|path| path.exists());
    recipe.readable.extend(needed.map(|path| shown(&path)));
    let command = Vec::from_iter(BUILD.split(' ').map(String::from));
    let built = setup.shared_folder(&recipe, files, &command);
    built.map_err(|error| match error.to_string() {
        said if said.contains("offline") || said.contains("no matching package") => {
            let names = Vec::from_iter(dependencies.keys().map(String::as_str)).join(", ");
            let exercise = disk::file_name(&setup.course_folders[0]);
            let remedy = format!("run `cargo fetch` beside the Cargo.toml in cases/{exercise}");
            not_installed(&format!("a crate for Rust (among {names})"), &remedy)
        }
        _ => error,
    })
}
