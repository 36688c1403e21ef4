//! Which program, of all that a submission holds, is meant for the exercise.

use super::code::Code;
use super::gather::{TextFiles, is_makefile};
use super::{Additions, Refusal, Submission, base_name, c, folder, is_source, java, listed, stem};
use crate::model::{BuildSettings, Message, Recipe, Syntax, Verdict, msg};
use std::collections::{BTreeSet, HashSet};

/// Choosing costs the square of this.
const MOST_SOURCES: usize = 500;

#[derive(Debug, Clone)]
pub struct Program {
    pub language: String,
    pub main: String,
    pub sources: Vec<String>,
    /// The folder of its Makefile or project file, if it is built by one.
    pub project: Option<String>,
    pub note: Option<Message>,
}

struct Source<'a> {
    path: &'a str,
    text: &'a str,
    language: &'a str,
    recipe: &'a Recipe,
    has_main: bool,
    /// The names by which other files use this one, and the names that it uses.
    offers: BTreeSet<String>,
    uses: HashSet<String>,
    included: Vec<&'a str>,
}

impl<'a> Source<'a> {
    fn new(path: &'a str, text: &'a str, language: &'a str, recipe: &'a Recipe) -> Self {
        let code = Code::new(text, recipe.syntax);
        let mut uses: HashSet<String> = code
            .tokens()
            .into_iter()
            .map(|token| token.1.to_owned())
            .collect();
        let mut offers: BTreeSet<String> = code
            .definitions()
            .into_iter()
            .map(|found| found.name)
            .collect();
        let mut has_main = offers.remove("main");
        match recipe.syntax {
            Some(Syntax::Java) => has_main = java::class_with_main(&code).is_some(),
            Some(Syntax::C | Syntax::Cpp) => {}
            Some(Syntax::Rust) => offers = [module_name(path)].into(),
            Some(Syntax::Python) | None => {
                (has_main, offers) = (base_name(path) != "__init__.py", [module_name(path)].into());
                let imports = code
                    .0
                    .lines()
                    .filter(|line| recipe.syntax.is_none() || line.contains("import "));
                let named: String = imports.collect::<Vec<_>>().join(" ");
                uses = Code(named)
                    .tokens()
                    .into_iter()
                    .map(|token| token.1.to_owned())
                    .collect();
            }
        }
        let included = c::includes(text, &code)
            .map(|(_, name)| base_name(name))
            .collect();
        Self {
            path,
            text,
            language,
            recipe,
            has_main,
            offers,
            uses,
            included,
        }
    }

    fn needs(&self, other: &Self) -> bool {
        let is_c = matches!(self.recipe.syntax, Some(Syntax::C | Syntax::Cpp));
        let includes = || self.included.contains(&base_name(other.path));
        let calls = || {
            other
                .offers
                .iter()
                .any(|name| self.uses.contains(name) && !self.offers.contains(name))
        };
        self.language == other.language
            && self.path != other.path
            && ((is_c && includes()) || (calls() && !(is_c && other.has_main)))
    }

    fn clashes(&self, other: &Self) -> bool {
        let is_java = self.recipe.syntax == Some(Syntax::Java);
        self.language == other.language
            && self.path != other.path
            && !self.offers.is_disjoint(&other.offers)
            && (!is_java || java::package(self.text) == java::package(other.text))
    }
}

fn module_name(path: &str) -> String {
    match stem(path) {
        "mod" | "__init__" => base_name(folder(path).trim_end_matches('/')).to_owned(),
        name => name.to_owned(),
    }
}

pub fn program(
    submission: &Submission,
    files: &TextFiles,
    names: &[String],
    build: &BuildSettings,
    additions: &Additions,
) -> Result<Program, Refusal> {
    let all = allowed_sources(submission, files, build, additions)?;
    let fit = |path: &str| fit(path, names, build);
    if let Some(program) = project(&all, files, build, additions, &fit)? {
        return Ok(program);
    }
    let is_driven = |source: &Source<'_>| has_entry_point(source, additions);
    // A file that another one uses is a part of that program, even if it has a `main` to try it out.
    let is_part = |source: &Source<'_>| {
        all.iter().any(|other| {
            (other.has_main || is_driven(other) || source.recipe.syntax != Some(Syntax::Java))
                && other.needs(source)
                && !source.needs(other)
        })
    };
    let mut starts: Vec<&Source<'_>> = all
        .iter()
        .filter(|source| (source.has_main || is_driven(source)) && !is_part(source))
        .collect();
    if starts.is_empty() {
        starts.extend(all.iter().find(|source| source.has_main).or(all.first()));
    }
    // Under a driver, files that can be built together are one program.
    let is_linked = |source: &Source<'_>| {
        is_driven(source)
            && matches!(
                source.recipe.syntax,
                Some(Syntax::C | Syntax::Cpp | Syntax::Java)
            )
    };
    let together = |group: &[&Source<'_>]| {
        group.iter().all(|a| {
            is_linked(a)
                && group
                    .iter()
                    .all(|b| a.language == b.language && !a.clashes(b))
        })
    };
    let found = starts.len();
    if found > 1 && !together(&starts) {
        let best = starts.iter().map(|source| fit(source.path)).max();
        starts.retain(|source| Some(fit(source.path)) == best);
        if starts.iter().all(|source| source.text == starts[0].text) {
            starts.truncate(1);
        }
        if starts.len() > 1 && !together(&starts) {
            return Err(several(starts.iter().map(|source| source.path)));
        }
    }
    let first = starts[0];
    let kin: Vec<&Source<'_>> = all
        .iter()
        .filter(|source| source.language == first.language)
        .collect();
    let is_alone = starts.len() == found
        && (first.recipe.syntax != Some(Syntax::Java)
            || kin.iter().all(|a| !kin.iter().any(|b| a.clashes(b))));
    let chosen = if is_alone {
        kin
    } else {
        with_their_parts(starts.clone(), kin)
    };
    Ok(Program {
        language: first.language.to_owned(),
        main: first.path.to_owned(),
        sources: chosen
            .iter()
            .map(|source| source.path.to_owned())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
        project: None,
        note: (starts.len() < found).then(|| msg!("repair-chosen", file = first.path)),
    })
}

/// Whether the instructor's files hold this language's `main`.
fn has_entry_point(source: &Source<'_>, additions: &Additions) -> bool {
    additions
        .drivers
        .keys()
        .any(|path| path.split('/').next() == Some(source.language))
        || super::driver::provided_main(&additions.provided, source.recipe).is_some()
}

fn allowed_sources<'a>(
    submission: &Submission,
    files: &'a TextFiles,
    build: &'a BuildSettings,
    additions: &Additions,
) -> Result<Vec<Source<'a>>, Refusal> {
    let written = files
        .iter()
        .filter(|(_, file)| !file.text.trim().is_empty());
    let language = |path: &str| {
        let fitting = build
            .recipes
            .iter()
            .filter(|(_, recipe)| is_source(path, recipe));
        fitting.min_by_key(|(name, _)| !build.languages.contains(name))
    };
    let is_replaced = |path: &str| {
        additions
            .provided
            .keys()
            .any(|provided| base_name(provided) == base_name(path))
    };
    let mut found: Vec<_> = written
        .filter_map(|(path, file)| Some((path, file, language(path)?)))
        .collect();
    if found.iter().any(|(path, ..)| !is_replaced(path)) {
        found.retain(|(path, ..)| !is_replaced(path));
    }
    let Some((path, _, (name, _))) = found.first().copied() else {
        return Err(nothing(submission, build));
    };
    found.retain(|(_, _, (name, _))| build.languages.is_empty() || build.languages.contains(name));
    if found.is_empty() {
        return Err(Refusal {
            verdict: Verdict::CompileError,
            diagnosis: "language",
            message: msg!(
                "wrong-language",
                required = listed(&build.languages),
                file = path,
                found = name
            ),
            advice: msg!("advice-language", required = listed(&build.languages)),
        });
    }
    if found.len() > MOST_SOURCES {
        let message = msg!("too-many-sources", found = found.len(), most = MOST_SOURCES);
        return Err(Refusal {
            message,
            ..several([])
        });
    }
    Ok(found
        .into_iter()
        .map(|(path, file, (name, recipe))| Source::new(path, &file.text, name, recipe))
        .collect())
}

/// How well a path's name fits the exercise: by its file, by its folder, by its own name.
fn fit(path: &str, names: &[String], build: &BuildSettings) -> (bool, bool, bool, bool) {
    let matches = |pattern: &String, part: &str| {
        let glob = globset::GlobBuilder::new(pattern)
            .case_insensitive(true)
            .build();
        glob.is_ok_and(|glob| glob.compile_matcher().is_match(part))
    };
    let named = |part: &str| names.iter().any(|pattern| matches(pattern, part));
    let letters = |name: &str| {
        name.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    (
        build
            .require
            .iter()
            .any(|wanted| base_name(wanted) == base_name(path)),
        names
            .first()
            .is_some_and(|own| letters(own) == letters(stem(path))),
        named(stem(path)) || named(base_name(path)),
        folder(path).split('/').any(named),
    )
}

/// A submission that its own Makefile or project file builds.
fn project<F: Ord>(
    all: &[Source<'_>],
    files: &TextFiles,
    build: &BuildSettings,
    additions: &Additions,
    fit: &impl Fn(&str) -> F,
) -> Result<Option<Program>, Refusal> {
    let marks = |path: &str, source: &Source<'_>| {
        let own = source
            .recipe
            .project
            .as_ref()
            .is_some_and(|project| project.file == base_name(path));
        source.path.starts_with(folder(path))
            && if build.make.is_some() {
                is_makefile(path)
            } else {
                own
            }
    };
    let mut markers: Vec<&str> = files
        .keys()
        .map(String::as_str)
        .filter(|path| all.iter().any(|source| marks(path, source)))
        .collect();
    let outer = markers.clone();
    markers.retain(|path| {
        !outer
            .iter()
            .any(|other| folder(other) != folder(path) && path.starts_with(folder(other)))
    });
    let best = markers.iter().map(|path| fit(path)).max();
    markers.retain(|path| Some(fit(path)) == best);
    markers.dedup_by_key(|path| folder(path));
    let root = match markers[..] {
        [marker] => folder(marker),
        [] if build.make.is_none() => return Ok(None),
        [] if additions.provided.keys().any(|path| is_makefile(path)) => all
            .iter()
            .map(|source| folder(source.path))
            .min_by_key(|folder| folder.len())
            .unwrap_or(""),
        [] => {
            return Err(Refusal {
                verdict: Verdict::CompileError,
                diagnosis: "required-file",
                message: msg!(
                    "required-file",
                    required = "Makefile",
                    found = listed(files.keys())
                ),
                advice: msg!("advice-required-file", files = "Makefile"),
            });
        }
        _ => return Err(several(markers)),
    };
    let inside = || all.iter().filter(|source| source.path.starts_with(root));
    let main = inside().min_by_key(|source| (!source.has_main, stem(source.path) != "main"));
    Ok(main.map(|main| Program {
        language: main.language.to_owned(),
        main: main.path.to_owned(),
        sources: inside()
            .filter(|source| source.language == main.language)
            .map(|source| source.path.to_owned())
            .collect(),
        project: Some(root.to_owned()),
        note: None,
    }))
}

/// Adds the files that the chosen ones use, taking the nearest where several would serve.
fn with_their_parts<'a, 'b>(
    mut chosen: Vec<&'a Source<'b>>,
    mut others: Vec<&'a Source<'b>>,
) -> Vec<&'a Source<'b>> {
    let home = chosen[0].path;
    others.sort_by_key(|other| {
        std::cmp::Reverse(
            folder(other.path)
                .bytes()
                .zip(home.bytes())
                .take_while(|(a, b)| a == b)
                .count(),
        )
    });
    let mut next = 0;
    while let Some(&user) = chosen.get(next) {
        for other in &others {
            if user.needs(other)
                && !chosen
                    .iter()
                    .any(|taken| taken.path == other.path || taken.clashes(other))
            {
                chosen.push(other);
            }
        }
        next += 1;
    }
    chosen
}

fn several<'a>(paths: impl IntoIterator<Item = &'a str>) -> Refusal {
    Refusal {
        verdict: Verdict::Missing,
        diagnosis: "several-programs",
        message: msg!("several-programs", files = listed(paths)),
        advice: msg!("advice-several-programs"),
    }
}

fn nothing(submission: &Submission, build: &BuildSettings) -> Refusal {
    let is_code = |path: &&String| {
        build
            .recipes
            .values()
            .any(|recipe| is_source(&path.to_lowercase(), recipe))
            && !base_name(path).starts_with('.')
    };
    let is_blank = |path: &&String| {
        crate::text::decode(&submission.files[*path])
            .0
            .trim()
            .is_empty()
    };
    let named_as_code = || submission.files.keys().filter(is_code);
    let message = match (
        named_as_code().find(is_blank),
        named_as_code().next(),
        submission.notes.first(),
    ) {
        (Some(path), ..) => msg!("source-empty", file = path),
        (_, Some(path), _) => msg!("source-not-text", file = path),
        (_, _, Some(note)) => note.clone(),
        _ if submission.files.is_empty() => msg!("no-files"),
        _ => msg!("no-source", found = listed(submission.files.keys())),
    };
    let allowed = build
        .recipes
        .iter()
        .filter(|(name, _)| build.languages.is_empty() || build.languages.contains(name));
    let endings = allowed
        .filter_map(|(_, recipe)| recipe.extensions.first())
        .map(|ending| format!(".{ending}"));
    Refusal {
        verdict: Verdict::Missing,
        diagnosis: "no-source",
        message,
        advice: msg!("advice-no-source", endings = listed(endings)),
    }
}
