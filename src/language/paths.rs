//! The paths of a program's files, which have `/` on every system.

use crate::model::Recipe;

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn stem(path: &str) -> &str {
    let name = base_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn ending(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// The folder of a path with its final `/`, or nothing.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

/// The way from a file's folder to the top one.
pub fn way_up(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// The name by which a file is imported: its own, or its folder's if it is that folder's `index`.
pub fn module_name(path: &str, index: &str) -> String {
    match stem(path) {
        name if name == index => base_name(folder(path).trim_end_matches('/')).to_owned(),
        name => name.to_owned(),
    }
}

pub fn is_source(path: &str, recipe: &Recipe) -> bool {
    recipe.extensions.iter().any(|known| known == ending(path))
}
