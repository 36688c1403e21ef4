//! The command that builds one submission, and what to keep of its work.

use crate::model::{BuildSettings, Files, Recipe};
use crate::os;
use crate::sandbox::Collect;
use crate::submission::Sources;
use std::env::consts::EXE_SUFFIX;

pub const PROGRAM: &str = os::BUILT_PROGRAM;

/// How a build departs from its recipe.
#[derive(Debug, Clone, Default)]
pub struct Variant {
    pub make: Option<String>,
    pub sanitize: bool,
    /// What uninitialised variables are filled with: `zero` or `pattern`.
    pub fill: Option<&'static str>,
    /// Built now, whatever the cache holds, and not kept.
    pub afresh: bool,
}

impl Variant {
    /// What a course's settings ask for.
    pub fn of(settings: &BuildSettings) -> Self {
        Self {
            make: settings.make.clone(),
            sanitize: settings.memcheck,
            ..Self::default()
        }
    }

    pub(super) fn flags(&self, recipe: &Recipe) -> Vec<String> {
        let mut flags = Vec::new();
        if self.sanitize {
            flags.extend(recipe.sanitize.clone());
        }
        if let Some(fill) = self.fill {
            flags.extend(recipe.fill.iter().map(|flag| flag.replace("{fill}", fill)));
        }
        flags
    }
}

#[derive(Debug)]
pub struct BuildCommand {
    /// With the placeholders still in it, as results record it.
    pub template: Vec<String>,
    pub words: Vec<String>,
    product: Product,
}

#[derive(Debug)]
enum Product {
    Everything,
    File(String),
    /// The one executable that is left in this folder.
    ExecutableIn(String),
}

impl BuildCommand {
    pub fn new(sources: &Sources, recipe: &Recipe, variant: &Variant) -> Self {
        let mut flags = variant.flags(recipe);
        if sources.has_driver {
            flags.extend(recipe.driver_flags.clone());
        }
        let make = variant.make.as_ref().zip(recipe.make_variable.as_ref());
        let (template, product) = match (make, &recipe.project) {
            (Some((target, variable)), _) if sources.is_project => {
                let mut words = vec!["make".to_owned(), "--silent".to_owned()];
                if let Some(compiler) = recipe.build.first().filter(|_| !flags.is_empty()) {
                    words.push(format!("{variable}={compiler} {}", flags.join(" ")));
                }
                words.push(target.clone());
                (words, Product::File(target.clone()))
            }
            (_, Some(project)) if sources.is_project => (
                project.build.clone(),
                Product::ExecutableIn(project.output.clone()),
            ),
            _ if recipe.build.is_empty() => (Vec::new(), Product::Everything),
            _ if recipe.run.iter().any(|word| word.contains("{folder}")) => {
                ([recipe.build.clone(), flags].concat(), Product::Everything)
            }
            _ => (
                [recipe.build.clone(), flags].concat(),
                Product::File(PROGRAM.into()),
            ),
        };
        Self {
            words: expand(&template, sources),
            template,
            product,
        }
    }

    pub fn collect(&self) -> Collect {
        match &self.product {
            Product::Everything => Collect::Under(String::new()),
            Product::File(name) => {
                // Asked by a Makefile for `main`, MinGW makes `main.exe`.
                let mut names = vec![name.clone(), format!("{name}{EXE_SUFFIX}")];
                names.dedup();
                Collect::Named(names)
            }
            Product::ExecutableIn(folder) => Collect::Under(folder.clone()),
        }
    }

    /// The files of the program's folder, or the name of what the build should have left.
    pub fn product(&self, mut left: Files) -> Result<Files, String> {
        match &self.product {
            Product::Everything => return Ok(left),
            Product::File(name) if left.is_empty() => return Err(name.clone()),
            Product::File(_) => {}
            Product::ExecutableIn(folder) => {
                left.retain(|path, _| {
                    path.strip_prefix(folder)
                        .and_then(|rest| rest.strip_suffix(EXE_SUFFIX))
                        .is_some_and(|rest| !rest.trim_start_matches('/').contains(['/', '.']))
                });
                if left.len() != 1 {
                    return Err(format!("{folder}/*"));
                }
            }
        }
        Ok(left
            .into_values()
            .map(|bytes| (PROGRAM.to_owned(), bytes))
            .collect())
    }
}

/// A file's name must not be taken for an option, or for a file of options.
fn as_argument(path: &str) -> String {
    if path.starts_with(['-', '@', '+']) {
        format!("./{path}")
    } else {
        path.to_owned()
    }
}

pub fn expand(template: &[String], sources: &Sources) -> Vec<String> {
    let files: Vec<String> = sources
        .compiled
        .iter()
        .flat_map(|path| match sources.file_flags.get(path) {
            Some(flags) => vec![flags.before.into(), as_argument(path), flags.after.into()],
            None => vec![as_argument(path)],
        })
        .collect();
    let main = as_argument(&sources.main);
    let word = |word: &String| match word.as_str() {
        "{sources}" => files.clone(),
        "{main}" => vec![main.clone()],
        // Inside a longer word, a name is on its way to a shell.
        _ => {
            let quote = |names: &[String]| {
                shlex::try_join(names.iter().map(String::as_str)).unwrap_or_default()
            };
            vec![fill(
                word,
                &[
                    ("{program}", PROGRAM),
                    ("{folder}", "."),
                    ("{sources}", &quote(&files)),
                    ("{main}", &quote(std::slice::from_ref(&main))),
                ],
            )]
        }
    };
    template.iter().flat_map(word).collect()
}

/// Replaces placeholders in one pass, so that a value is never read as one.
pub fn fill(word: &str, values: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), word);
    while let Some(at) = rest.find('{') {
        let found = values.iter().find(|(name, _)| rest[at..].starts_with(name));
        let (name, value) = found.copied().unwrap_or(("{", "{"));
        filled.extend([&rest[..at], value]);
        rest = &rest[at + name.len()..];
    }
    filled + rest
}
