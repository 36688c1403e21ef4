//! A recipe's one command for gcc or clang, taken apart to compile and link in steps.

use crate::language::paths::{base_name, ending};
use crate::model::Recipe;

pub struct Flags {
    pub compiler: String,
    pub compiling: Vec<String>,
    /// Libraries and object files, in their order.
    pub linking: Vec<String>,
}

pub fn is_linked_file(word: &str) -> bool {
    !word.starts_with('-') && ["o", "a", "so", "dylib", "c", "cpp", "cc"].contains(&ending(word))
}

/// Whether the command is a compiler's, and not a script's.
pub fn is_compiler_command(recipe: &Recipe) -> bool {
    let tool = base_name(recipe.build.first().map_or("", String::as_str));
    ["cc", "++", "clang"].iter().any(|mark| tool.contains(mark))
}

impl Flags {
    pub fn of(recipe: &Recipe) -> Self {
        let mut words = recipe.build.iter().cloned();
        let mut flags = Self {
            compiler: words.next().unwrap_or_default(),
            compiling: Vec::new(),
            linking: Vec::new(),
        };
        while let Some(word) = words.next() {
            let is_for_linker = ["-l", "-L", "-Wl,"].iter().any(|it| word.starts_with(it));
            match word.as_str() {
                "{sources}" | "{main}" => {}
                "-o" => drop(words.next()),
                "-include" => flags
                    .compiling
                    .extend([word].into_iter().chain(words.next())),
                "-l" | "-L" => flags.linking.extend([word].into_iter().chain(words.next())),
                _ if is_for_linker || is_linked_file(&word) => flags.linking.push(word),
                _ => flags.compiling.push(word),
            }
        }
        flags
    }

    /// Without those that turn warnings into errors or cut the list of errors short.
    pub fn lenient(&self) -> Vec<String> {
        let is_strict = |flag: &&String| {
            [
                "-Werror",
                "-pedantic-errors",
                "-Wfatal-errors",
                "-fmax-errors",
            ]
            .iter()
            .any(|strict| flag.starts_with(strict))
        };
        let lenient = self.compiling.iter().filter(|flag| !is_strict(flag));
        lenient.cloned().collect()
    }

    /// Those on which the framework's own code must agree with the tests.
    pub fn for_framework(&self) -> Vec<String> {
        let shared = [
            "-std=c++",
            "-std=gnu++",
            "-stdlib",
            "-m",
            "-D_GLIBCXX",
            "-DUNITY_",
            "-DCATCH_",
            "-DGTEST_",
        ];
        let is_shared = |flag: &&String| {
            shared.iter().any(|start| flag.starts_with(start)) && *flag != "-DUNITY_OUTPUT_COLOR"
        };
        self.compiling.iter().filter(is_shared).cloned().collect()
    }
}
