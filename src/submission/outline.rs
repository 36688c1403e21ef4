//! What each source file offers to the others and takes from them.

use super::code::Code;
use super::{base_name, c, folder, java, stem};
use crate::model::{Recipe, Syntax};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

/// How many files on either side, in the order of paths, compete to supply one name.
const NEIGHBOURS: usize = 8;

pub struct Source<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub language: &'a str,
    pub recipe: &'a Recipe,
    pub has_main: bool,
    /// Its outermost functions or classes, which two files of one program cannot share.
    pub defines: HashSet<String>,
    /// The names by which other files reach it.
    offers: HashSet<String>,
    uses: HashSet<String>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a str, text: &'a str, language: &'a str, recipe: &'a Recipe) -> Self {
        let mut source = Self {
            path,
            text,
            language,
            recipe,
            has_main: false,
            defines: HashSet::new(),
            offers: HashSet::new(),
            uses: HashSet::new(),
        };
        let code = Code::new(text, recipe.syntax);
        match recipe.syntax {
            Some(Syntax::C | Syntax::Cpp) => source.read_c(&c::live_code(text)),
            Some(Syntax::Java) => source.read_java(&code),
            Some(Syntax::Python) => source.read_python(&code),
            Some(Syntax::Rust) => source.read_rust(&code),
            None => {
                source.has_main = true;
                source.offers = [module_name(path)].into();
                source.uses = words(text).map(str::to_owned).collect();
            }
        }
        source
    }

    /// Whether the compiler joins all its files into one space of names.
    pub fn is_linked(&self) -> bool {
        matches!(
            self.recipe.syntax,
            Some(Syntax::C | Syntax::Cpp | Syntax::Java)
        )
    }

    fn read_c(&mut self, code: &Code) {
        let definitions = code.definitions().into_iter();
        let shared = definitions.filter(|found| !code.has_modifier(found, "static"));
        self.defines = shared.map(|found| found.name).collect();
        self.has_main = self.defines.remove("main") | self.defines.remove("_tmain");
        // Whole programs often define the same helpers, without being parts of each other.
        if !self.has_main {
            self.offers.clone_from(&self.defines);
        }
        let headers = c::HEADER_ENDINGS.map(|ending| format!("{}.{ending}", stem(self.path)));
        self.offers.extend(headers);
        self.offers.insert(base_name(self.path).to_owned());
        let included = c::includes(self.text, code).map(|(_, name)| base_name(name));
        let used = words(&code.0).chain(included);
        self.uses = used
            .filter(|name| !self.defines.contains(*name))
            .map(str::to_owned)
            .collect();
    }

    fn read_java(&mut self, code: &Code) {
        self.has_main = java::class_with_main(code).is_some();
        self.offers = code
            .definitions()
            .into_iter()
            .map(|class| class.name)
            .collect();
        let package = java::package(code);
        self.defines = self
            .offers
            .iter()
            .map(|class| format!("{package}{class}"))
            .collect();
        self.uses = words(&code.0).map(str::to_owned).collect();
    }

    fn read_python(&mut self, code: &Code) {
        self.offers = [module_name(self.path)].into();
        let mut import_goes_on = false;
        for (line, written) in code.0.lines().zip(self.text.lines()) {
            if import_goes_on || line.contains("import") {
                // As written, for `import_module("name")`.
                self.uses.extend(words(written).map(str::to_owned));
                import_goes_on = line.trim_end().ends_with([',', '(', '\\']);
            }
            let mut opening =
                words(line).filter(|_| line.starts_with(|c: char| c.is_alphabetic() || c == '_'));
            match opening.next() {
                Some("def" | "class") => self.defines.extend(opening.next().map(str::to_owned)),
                Some("import" | "from") | None => {}
                Some(_) => self.has_main |= line.contains(['(', ':']),
            }
        }
        self.has_main &= base_name(self.path) != "__init__.py";
    }

    fn read_rust(&mut self, code: &Code) {
        self.defines = code
            .definitions()
            .into_iter()
            .map(|found| found.name)
            .collect();
        self.has_main = self.defines.remove("main");
        self.offers = [module_name(self.path)].into();
        for window in code.tokens().windows(3) {
            if let [(_, "mod"), (_, name), (_, ";")] = *window {
                self.uses.insert(name.to_owned());
            }
        }
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

fn module_name(path: &str) -> String {
    match stem(path) {
        "mod" | "__init__" => base_name(folder(path).trim_end_matches('/')).to_owned(),
        name => name.to_owned(),
    }
}

/// For each source, by position, those that it uses.
pub struct Needs(Vec<BTreeSet<usize>>);

impl Needs {
    /// The sources must be in the order of their paths.
    pub fn new(sources: &[Source<'_>]) -> Self {
        let mut suppliers: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
        for (at, source) in sources.iter().enumerate() {
            for name in &source.offers {
                suppliers
                    .entry((source.language, name))
                    .or_default()
                    .push(at);
            }
        }
        let needs = |(at, user): (usize, &Source<'_>)| {
            let mut needed = BTreeSet::new();
            for name in &user.uses {
                let Some(all) = suppliers.get(&(user.language, name)) else {
                    continue;
                };
                let middle = all.partition_point(|&other| other < at);
                let near =
                    &all[middle.saturating_sub(NEIGHBOURS)..all.len().min(middle + NEIGHBOURS)];
                if !user.is_linked() {
                    needed.extend(near);
                } else if !user.offers.contains(name) {
                    // The nearest; and of `list.c` and `list (old).c`, the plainer name.
                    let rank = |&&other: &&usize| {
                        let path = sources[other].path;
                        (shared_folders(user.path, path), Reverse(path.len()))
                    };
                    needed.extend(near.iter().max_by_key(rank));
                }
            }
            needed
        };
        Self(sources.iter().enumerate().map(needs).collect())
    }

    /// These sources, with all that they use.
    pub fn closure(&self, starts: &[usize]) -> BTreeSet<usize> {
        let mut is_reached = vec![false; self.0.len()];
        let mut unread = starts.to_vec();
        while let Some(at) = unread.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                unread.extend(self.0[at].iter().filter(|&&next| !is_reached[next]));
            }
        }
        (0..self.0.len()).filter(|&at| is_reached[at]).collect()
    }
}

fn shared_folders(a: &str, b: &str) -> usize {
    let pairs = folder(a).split('/').zip(folder(b).split('/'));
    pairs.take_while(|(a, b)| a == b).count()
}
