//! Laying the instructor's files over a submission: provided ones, and the driver.

use super::code::{Code, edited};
use super::gather::is_makefile;
use super::{Sources, base_name, c, folder, is_source, java, python, stem};
use crate::model::{Files, Recipe, Syntax};
use crate::text;

fn add(sources: &mut Sources, path: &str, bytes: &[u8], recipe: &Recipe) {
    if is_source(path, recipe) && !sources.compiled.iter().any(|known| known == path) {
        sources.compiled.push(path.to_owned());
    }
    sources.files.insert(path.to_owned(), bytes.to_vec());
    sources.foreign.insert(path.to_owned());
}

/// The file at which a program of these files starts, if one says so.
pub fn provided_main<'a>(files: &'a Files, recipe: &Recipe) -> Option<&'a String> {
    let starts = |(path, bytes): &(&String, &Vec<u8>)| {
        let code = || Code::new(&text::decode(bytes).0, recipe.syntax);
        is_source(path, recipe)
            && match recipe.syntax {
                Some(Syntax::Java) => java::class_with_main(&code()).is_some(),
                Some(Syntax::Python) | None => stem(path) == "main",
                Some(_) => code().main().is_some(),
            }
    };
    files.iter().find(starts).map(|(path, _)| path)
}

/// The instructor's copy replaces the student's, wherever that lies.
pub fn provide(sources: &mut Sources, provided: &Files, recipe: &Recipe) {
    // make would prefer a `GNUmakefile` or `makefile` to the instructor's.
    if provided.keys().any(|path| is_makefile(path)) {
        sources.files.retain(|path, _| !is_makefile(path));
    }
    for (name, bytes) in provided {
        let mut places: Vec<String> = sources
            .files
            .keys()
            .filter(|path| base_name(path) == base_name(name) && !sources.foreign.contains(*path))
            .cloned()
            .collect();
        if places.is_empty() || !is_source(name, recipe) {
            places.push(name.clone());
        }
        for place in &places {
            add(sources, place, bytes, recipe);
        }
        if provided_main(provided, recipe) == Some(name) {
            sources.main.clone_from(&places[0]);
            make_way_for_main(sources, recipe);
        }
    }
}

fn make_way_for_main(sources: &mut Sources, recipe: &Recipe) {
    if matches!(recipe.syntax, Some(Syntax::C | Syntax::Cpp)) {
        let changed = sources
            .own()
            .filter(|(path, _)| is_source(path, recipe) || c::is_header(path))
            .filter_map(|(path, text)| Some((path.clone(), c::without_main(&text)?.into_bytes())));
        let changed: Files = changed.collect();
        sources.files.extend(changed);
    }
}

/// Makes the driver for the submission's language, if there is one, the program's entry point.
pub fn attach(sources: &mut Sources, drivers: &Files, recipe: &Recipe) {
    let prefix = format!("{}/", sources.language);
    let own = |(path, bytes): (&String, &Vec<u8>)| {
        Some((path.strip_prefix(&prefix)?.to_owned(), bytes.clone()))
    };
    let driver: Files = drivers.iter().filter_map(own).collect();
    let first = || {
        driver
            .keys()
            .filter(|path| is_source(path, recipe))
            .min_by_key(|path| stem(path) != "driver")
    };
    let Some(entry) = provided_main(&driver, recipe).or_else(first) else {
        return;
    };
    make_way_for_main(sources, recipe);
    let taken = driver
        .keys()
        .map(String::as_str)
        .chain((recipe.syntax == Some(Syntax::Python)).then_some(python::LOADER_FILE));
    for path in taken.filter(|path| is_source(path, recipe)) {
        if sources.files.contains_key(path) && !sources.foreign.contains(path) {
            let aside = if recipe.syntax == Some(Syntax::Java) {
                format!("student/{path}")
            } else {
                format!("{}student_{}", folder(path), base_name(path))
            };
            sources.rename(path, &aside);
        }
    }
    for (path, bytes) in &driver {
        add(sources, path, bytes, recipe);
    }
    sources.has_driver = true;
    match recipe.syntax {
        Some(Syntax::Rust) => return call_from_rust(sources, entry),
        Some(Syntax::Python) => python::add_loader(sources),
        _ => {}
    }
    sources.main.clone_from(entry);
}

/// The driver becomes a module inside the student's crate, where it sees private functions too.
fn call_from_rust(sources: &mut Sources, entry: &str) {
    let text = text::decode(sources.files.get(&sources.main).map_or(&[], Vec::as_slice)).0;
    let own_main = Code::new(&text, Some(Syntax::Rust)).main();
    let edits = own_main.map(|main| {
        (
            main.name_at..main.name_at + "main".len(),
            "_student_main".to_owned(),
        )
    });
    let up = "../".repeat(sources.main.matches('/').count());
    let entry = format!("{up}{entry}");
    let joined = format!(
        "{}\n#[allow(dead_code, unused_imports)] mod judge_driver {{ use super::*; include!({entry:?}); pub fn start() {{ main() }} }}\nfn main() {{ judge_driver::start() }}\n",
        edited(&text, edits.into_iter().collect())
    );
    if stem(&sources.main) == "lib" {
        let (library, binary) = (
            sources.main.clone(),
            format!("{}main.rs", folder(&sources.main)),
        );
        sources.rename(&library, &binary);
    }
    sources
        .files
        .insert(sources.main.clone(), joined.into_bytes());
}
