//! Which of an upload's files belong to which exercise.

use crate::archive::archive_stem;
use crate::course::Exercise;
use crate::language::paths::{base_name, ending};
use crate::language::{self, Code, Language};
use crate::model::{Files, Message, Recipe, msg};
use crate::names::fold;
use crate::submission::without_txt;
use crate::text;
use globset::{GlobBuilder, GlobMatcher};
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct ExerciseMatcher {
    targets: Vec<Target>,
    /// By the endings of their files.
    languages: BTreeMap<String, &'static dyn Language>,
}

struct Target {
    name: String,
    folded: String,
    patterns: Vec<GlobMatcher>,
}

/// Exercises, by their place in the scheme.
type Places = BTreeSet<usize>;

pub struct Matched {
    /// The files of each exercise.
    pub exercises: Vec<Files>,
    /// Why some source files went to none, by their paths.
    pub unmatched: BTreeMap<String, Message>,
}

impl ExerciseMatcher {
    pub fn of(exercises: &[Arc<Exercise>]) -> Self {
        let recipes = exercises
            .iter()
            .flat_map(|one| one.settings.build.recipes.values());
        Self::new(
            exercises.iter().map(|one| (one.name.clone(), one.names())),
            recipes,
        )
    }

    /// Takes each exercise's name with the patterns that mean it, and the exercises' recipes.
    fn new<'a>(
        exercises: impl Iterator<Item = (String, Vec<String>)>,
        recipes: impl Iterator<Item = &'a Recipe>,
    ) -> Self {
        let compile = |pattern: &String| {
            GlobBuilder::new(pattern)
                .case_insensitive(true)
                .build()
                .ok()
        };
        let targets = exercises.map(|(name, patterns)| Target {
            patterns: patterns
                .iter()
                .filter_map(compile)
                .map(|glob| glob.compile_matcher())
                .collect(),
            folded: fold(&name),
            name,
        });
        let endings = |recipe: &'a Recipe| {
            recipe
                .extensions
                .iter()
                .map(|ending| (ending.clone(), language::of(recipe)))
        };
        Self {
            targets: targets.collect(),
            languages: recipes.flat_map(endings).collect(),
        }
    }

    fn language(&self, path: &str) -> Option<&'static dyn Language> {
        let path = without_txt(path).to_lowercase();
        let own = self.languages.get(ending(&path)).copied();
        own.or_else(|| language::of_header(&path))
    }

    /// Whether a file is source code, whatever else the upload holds.
    pub fn is_source(&self, path: &str) -> bool {
        self.language(path)
            .is_some_and(|it| !it.facts().yields_to_others)
    }

    /// Files of a language that yields to others count only if an exercise, or the upload, has no others.
    pub fn sources<'a>(&self, files: &'a Files) -> BTreeSet<&'a str> {
        let paths = files
            .keys()
            .map(String::as_str)
            .filter(|path| self.language(path).is_some());
        let (mut sources, mut yielding): (BTreeSet<_>, BTreeSet<_>) =
            paths.partition(|path| self.is_source(path));
        if !yielding.is_empty() {
            let strays = language::stray_files(files);
            yielding.retain(|path| !strays.contains(*path));
            let served = |paths: &BTreeSet<&str>| -> Places {
                paths.iter().filter_map(|path| self.owner(path)).collect()
            };
            if sources.is_empty() || !served(&yielding).is_subset(&served(&sources)) {
                sources.extend(yielding);
            }
        }
        sources
    }

    fn owner(&self, path: &str) -> Option<usize> {
        let by_folder = path.rsplit('/').skip(1).find_map(|name| self.meaning(name));
        by_folder.or_else(|| self.meaning(base_name(path)))
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.targets.iter().position(|target| target.name == name)
    }

    pub fn is_exercise(&self, name: &str) -> bool {
        self.targets
            .iter()
            .any(|target| target.folded == fold(name))
    }

    /// The one exercise that a file's or folder's name means.
    pub fn meaning(&self, name: &str) -> Option<usize> {
        only(&self.meanings(name))
    }

    /// An exercise's own name beats a pattern, and `sum-2` beats the `sum` within it.
    fn meanings(&self, name: &str) -> Places {
        let stem = stem(name);
        let folded = fold(stem);
        let all = |test: &dyn Fn(&Target) -> bool| -> Places {
            (0..self.targets.len())
                .filter(|at| test(&self.targets[*at]))
                .collect()
        };
        let exact = all(&|target| target.folded == folded || target.folded == fold(name));
        if !exact.is_empty() {
            return exact;
        }
        let is_within_another = |target: &Target| {
            let longer = |other: &&Target| {
                other.folded != target.folded && other.folded.contains(&target.folded)
            };
            self.targets
                .iter()
                .filter(longer)
                .any(|other| folded.contains(&other.folded))
        };
        all(&|target| {
            let fits = |pattern: &GlobMatcher| pattern.is_match(name) || pattern.is_match(stem);
            target.patterns.iter().any(fits) && !is_within_another(target)
        })
    }

    pub fn split(&self, files: Files) -> Matched {
        if self.targets.len() == 1 {
            return Matched {
                exercises: vec![files],
                unmatched: BTreeMap::new(),
            };
        }
        let sources = self.sources(&files);
        let owners = self.owners(&files, &sources);
        // The exercises that have a source file under each folder, and right in it.
        let (mut under, mut within) = (BTreeMap::<_, Places>::new(), BTreeMap::<_, Places>::new());
        let mut exercises = vec![Files::new(); self.targets.len()];
        for (&path, &exercise) in &owners {
            tracing::debug!(?path, exercise = ?self.targets[exercise].name, "its folder or its name means the exercise");
            exercises[exercise].insert(path.to_owned(), files[path].clone());
            if sources.contains(path) {
                folders(path)
                    .for_each(|folder| _ = under.entry(folder).or_default().insert(exercise));
                within.entry(parent(path)).or_default().insert(exercise);
            }
        }
        let is_main = |path: &str| sources.contains(path) && self.has_main(path, &files[path]);
        let with_main = LazyCell::new(|| {
            let mains = owners.iter().filter(|(path, _)| is_main(path));
            Places::from_iter(mains.map(|(_, exercise)| *exercise))
        });
        let words: Vec<_> = exercises
            .iter()
            .map(|files| words(files, &sources))
            .collect();
        let mut unmatched = BTreeMap::new();
        for (path, bytes) in files
            .iter()
            .filter(|(path, _)| !owners.contains_key(path.as_str()))
        {
            let named = self.meanings(base_name(path));
            let is_main = is_main(path);
            let near = folders(path).find_map(|folder| under.get(folder));
            let takes = |exercise: &usize| {
                let is_beside = within
                    .get(parent(path))
                    .is_some_and(|exercises| exercises.contains(exercise));
                let is_mentioned = words[*exercise].contains(stem(base_name(path)).as_bytes());
                let fits = named.is_empty() || named.contains(exercise);
                match is_main {
                    true => {
                        fits && is_beside
                            && !with_main.contains(exercise)
                            && near.and_then(only).is_some()
                    }
                    false => fits && (is_beside || is_mentioned),
                }
            };
            let takers: Vec<usize> = near.into_iter().flatten().copied().filter(takes).collect();
            if takers.is_empty() && sources.contains(path.as_str()) {
                unmatched.insert(path.clone(), self.why_unmatched(path, &named));
            }
            for exercise in takers {
                tracing::debug!(?path, exercise = ?self.targets[exercise].name, "it lies beside the exercise's sources, or they name it");
                exercises[exercise].insert(path.clone(), bytes.clone());
            }
        }
        if owners.is_empty() && unmatched.is_empty() {
            unmatched.extend(
                files
                    .keys()
                    .map(|path| (path.clone(), self.why_unmatched(path, &Places::new()))),
            );
        }
        Matched {
            exercises,
            unmatched,
        }
    }

    /// The files whose path names one exercise. The nearest such folder decides, and the file's own
    /// name only if there is none, or if its exercise would be left with nothing.
    fn owners<'a>(&self, files: &'a Files, sources: &BTreeSet<&str>) -> BTreeMap<&'a str, usize> {
        let by_name = |path: &str| self.meaning(base_name(path));
        let paths = files.keys().map(String::as_str);
        let mut owners: BTreeMap<_, _> = paths
            .filter_map(|path| Some((path, self.owner(path)?)))
            .collect();
        let owned = owners.iter().filter(|(path, _)| sources.contains(*path));
        let served: Places = owned.map(|(_, exercise)| *exercise).collect();
        let named: Places = owners
            .keys()
            .filter(|path| sources.contains(*path))
            .filter_map(|path| by_name(path))
            .collect();
        for (path, exercise) in &mut owners {
            let can_spare = named.contains(exercise) && sources.contains(path);
            *exercise = by_name(path)
                .filter(|own| can_spare && !served.contains(own))
                .unwrap_or(*exercise);
        }
        owners
    }

    fn has_main(&self, path: &str, bytes: &[u8]) -> bool {
        let text = text::decode(bytes).0;
        let language = self.language(path).filter(|_| text.contains("main"));
        language.is_some_and(|it| it.outline(path, &Code::parse(&text, it.facts())).has_main)
    }

    fn why_unmatched(&self, path: &str, named: &Places) -> Message {
        let name = text::escape(path);
        let is_listed = |(at, _): &(usize, &Target)| named.len() < 2 || named.contains(at);
        let listed = self.targets.iter().enumerate().filter(is_listed);
        let listed = Vec::from_iter(listed.map(|(_, target)| &*target.name)).join(", ");
        match named.len() {
            0 | 1 => msg!("class-no-exercise", name = name, exercises = listed),
            _ => msg!("class-several-exercises", name = name, exercises = listed),
        }
    }
}

fn only(exercises: &Places) -> Option<usize> {
    exercises.first().copied().filter(|_| exercises.len() == 1)
}

fn words(files: &Files, sources: &BTreeSet<&str>) -> BTreeSet<Vec<u8>> {
    let is_gap =
        |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"_-".contains(byte);
    let sources = files
        .iter()
        .filter(|(path, _)| sources.contains(path.as_str()));
    sources
        .flat_map(|(_, bytes)| bytes.split(is_gap).map(<[u8]>::to_vec))
        .collect()
}

fn stem(name: &str) -> &str {
    archive_stem(name)
        .or_else(|| Some(without_txt(name).rsplit_once('.')?.0))
        .unwrap_or(name)
}

/// The folders that a path lies in, from the nearest to the top, which is `""`.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/')
        .map(|(end, _)| &path[..end])
        .chain([""])
}

fn parent(path: &str) -> &str {
    folders(path).next().unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Files are `path` or `path=content`. `expected` has the files of life, strip, dice-sum and
    /// dice-faces, then what is said of the others.
    #[track_caller]
    fn check(files: &[&str], expected: [&str; 5]) {
        let exercises = [
            ("life", vec!["*life*", "*cellul*"]),
            ("strip", vec!["*strip*"]),
            ("dice-sum", vec!["*dice*sum*", "InsiemeDadi*"]),
            ("dice-faces", vec!["*dice*faces*", "InsiemeDadi*"]),
        ];
        let owned = |(name, patterns): (&str, Vec<&str>)| {
            (name.into(), patterns.into_iter().map(Into::into).collect())
        };
        let matcher = ExerciseMatcher::new(
            exercises.into_iter().map(owned),
            crate::course::built_in_recipes().values(),
        );
        let file = |text: &&str| {
            let (path, content) = text.split_once('=').unwrap_or((text, ""));
            (path.to_owned(), content.into())
        };
        let matched = matcher.split(files.iter().map(file).collect());
        let names = |files: &Files| files.keys().cloned().collect::<Vec<_>>().join(" ");
        assert_eq!(
            Vec::from_iter(matched.exercises.iter().map(names)),
            expected[..4]
        );
        let locale = crate::i18n::Locale::new(Some("en"));
        let said = String::from_iter(matched.unmatched.values().map(|why| locale.say(why)));
        assert_eq!(said.is_empty(), expected[4].is_empty(), "{said}");
        assert!(said.contains(expected[4]), "{said}");
    }

    #[test]
    fn by_folder_by_name_and_by_pattern() {
        check(
            &[
                "Le_Cellule.c",
                "STRIP.C",
                "Dice Sum/InsiemeDadi.java",
                "dice_faces/src/InsiemeDadi.java",
            ],
            [
                "Le_Cellule.c",
                "STRIP.C",
                "Dice Sum/InsiemeDadi.java",
                "dice_faces/src/InsiemeDadi.java",
                "",
            ],
        );
        check(
            &["life-strip/life.c", "life-strip/strip.c"],
            ["life-strip/life.c", "life-strip/strip.c", "", "", ""],
        );
    }

    #[test]
    fn a_folder_decides_unless_an_exercise_would_go_without() {
        check(
            &["life/a.c", "life/strip.c", "strip/a.c"],
            ["life/a.c life/strip.c", "strip/a.c", "", "", ""],
        );
        check(
            &["life/life.c", "life/strip.c"],
            ["life/life.c", "life/strip.c", "", "", ""],
        );
    }

    #[test]
    fn scripts_are_sources_only_where_an_exercise_has_no_other() {
        check(
            &["life/a.c", "notes.js", "doc/strip.js"],
            ["life/a.c", "doc/strip.js", "", "", ""],
        );
        check(
            &["life.c", "strip.js", "util.js"],
            ["life.c util.js", "strip.js util.js", "", "", ""],
        );
    }

    #[test]
    fn a_main_in_a_comment_makes_no_program() {
        check(
            &["life.c=main() {}", "util.c=// for main()"],
            ["life.c util.c", "", "", "", ""],
        );
    }

    #[test]
    fn helpers_follow_their_program() {
        check(
            &["life.c", "strip.c", "util.h"],
            ["life.c util.h", "strip.c util.h", "", "", ""],
        );
        check(
            &[
                "1/Life.java",
                "1/Main.java=void main() {}",
                "2/Strip.java=Io.read",
                "2/Util.java",
                "lib/Io.java",
            ],
            [
                "1/Life.java 1/Main.java",
                "2/Strip.java 2/Util.java lib/Io.java",
                "",
                "",
                "",
            ],
        );
    }

    #[test]
    fn what_cannot_be_placed_is_reported() {
        check(
            &["InsiemeDadi.java"],
            ["", "", "", "", "any of dice-sum, dice-faces,"],
        );
        check(
            &["life.c=main() {}", "es2.c=main () {}"],
            ["life.c", "", "", "", "matches no exercise"],
        );
        check(&["report.pdf"], ["", "", "", "", "matches no exercise"]);
    }
}
