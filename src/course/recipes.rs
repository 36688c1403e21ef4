//! The built-in language recipes, with a course's changes.

use super::keys::Table;
use super::mistakes::Mistakes;
use super::toml_file::reword;
use crate::language;
use crate::model::{Recipe, Recipes};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

static BUILT_IN: LazyLock<BTreeMap<String, Table>> = LazyLock::new(|| {
    let parse = |text| toml::from_str(text).expect("the built-in recipes are TOML");
    let all = language::ALL.iter().map(|language| language.facts());
    all.map(|facts| (facts.name.to_owned(), parse(facts.recipe)))
        .collect()
});

pub fn built_in() -> Recipes {
    with_changes(&BTreeMap::new(), &[], &mut Mistakes::default())
}

/// Libraries are looked for in `course_folders`.
pub fn with_changes(
    changes: &BTreeMap<String, Table>,
    course_folders: &[&Path],
    mistakes: &mut Mistakes,
) -> Recipes {
    let mut tables = BUILT_IN.clone();
    tables.retain(|name, table| !is_replaced(name, table, changes));
    for (name, keys) in changes {
        let table = tables.entry(name.clone()).or_default();
        for (key, value) in keys {
            match recipe(Table::from_iter([(key.clone(), value.clone())])) {
                Ok(_) => drop(table.insert(key.clone(), value.clone())),
                Err(error) => mistakes.add(&["language", name, key], reword(&error.to_string())),
            }
        }
    }
    let mut recipes = Recipes::new();
    for (name, table) in tables {
        let mut recipe = recipe(table).unwrap_or_default();
        if recipe.extensions.is_empty() || (recipe.build.is_empty() && recipe.run.is_empty()) {
            let known = BUILT_IN.keys().cloned().collect::<Vec<_>>().join(", ");
            let message = format!(
                "a new language needs `extensions`, and `build` or `run`; the built-in ones are {known}"
            );
            mistakes.add(&["language", &name], message);
        }
        if recipe
            .time_factor
            .is_some_and(|factor| !(0.1..=100.0).contains(&factor))
        {
            mistakes.add(
                &["language", &name, "time_factor"],
                "`time_factor` must be from 0.1 to 100",
            );
        }
        if let Some(syntax) = recipe
            .syntax
            .as_ref()
            .filter(|it| language::named(it).is_none())
        {
            let known =
                Vec::from_iter(language::names().map(|name| format!("`{name}`"))).join(", ");
            let message = format!("unknown variant `{syntax}`, expected one of {known}");
            mistakes.add(&["language", &name, "syntax"], reword(&message));
        }
        if recipe.run.is_empty() {
            recipe.run.push("{program}".into());
        }
        for extension in &mut recipe.extensions {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        if recipe.names_libraries() {
            recipe.course_folders = course_folders.iter().map(|&path| path.into()).collect();
        }
        recipes.insert(name, recipe);
    }
    recipes
}

/// Whether the course has a whole recipe of its own for a language that yields to one.
fn is_replaced(name: &str, built_in: &Table, changes: &BTreeMap<String, Table>) -> bool {
    let endings = |table: &Table| -> Vec<String> {
        let listed = table
            .get("extensions")
            .and_then(|it| it.as_array())
            .into_iter()
            .flatten();
        listed
            .filter_map(|it| Some(it.as_str()?.trim_start_matches('.').to_lowercase()))
            .collect()
    };
    let replaces = |(own_name, own): (&String, &Table)| {
        endings(own)
            .iter()
            .any(|ending| own_name == name || endings(built_in).contains(ending))
    };
    language::named(name).is_some_and(|it| it.facts().yields_to_others)
        && changes.iter().any(replaces)
}

fn recipe(table: Table) -> serde_json::Result<Recipe> {
    serde_json::from_value(table.into())
}
