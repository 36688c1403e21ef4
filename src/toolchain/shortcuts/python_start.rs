//! Starting Python without its packages, for a program that cannot tell.
//!
//! A package may have Python run some of its code at every start, through a `.pth` file, and that
//! can take several times as long as the start itself. In an empty virtual environment none does.

use super::workshop::Workshop;
use crate::digest::Digest;
use crate::disk::RealPath;
use crate::language::{PLAIN_MODULES, Sources, is_self_contained};
use crate::memo::Memo;
use crate::model::{Channel, Files, Limits};
use crate::sandbox::{Collect, Ending, Job};
use crate::toolchain::cache::CachedFolder;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// By the interpreter and its packages. None where it would change something, or save nothing.
#[derive(Default)]
pub struct EmptyEnvironments(Memo<String, Option<Arc<EmptyEnvironment>>>);

#[derive(Debug)]
pub struct EmptyEnvironment {
    /// Python finds its environment by the name that it is started under.
    pub program_name: String,
    /// With all that the toolchain reads.
    pub readable: Vec<PathBuf>,
    pub folder: Arc<CachedFolder>,
    standard_modules: BTreeSet<String>,
}

impl EmptyEnvironments {
    pub fn for_program(
        &self,
        sources: &Sources,
        workshop: &Workshop,
    ) -> Option<Arc<EmptyEnvironment>> {
        let name = sources.main.strip_suffix(".py")?.rsplit('/').next()?;
        if sources.files.len() > 1
            || !workshop.runs_as_bundled()
            || workshop.recipe.names_libraries()
        {
            return None;
        }
        let tools = workshop.tools;
        let mut key = Digest::default();
        key.add(&tools.identity).add(&tools.libraries.identity);
        let environment = self.0.get(key.finish(), || make(workshop).map(Arc::new))?;
        // A file called random.py hides that module, unless a package has imported it already.
        let is_unaffected = !environment.standard_modules.contains(name)
            && is_self_contained(str::from_utf8(sources.files.get(&sources.main)?).ok()?);
        is_unaffected.then(|| {
            tracing::debug!("it needs no package, so Python starts without them");
            environment
        })
    }
}

fn make(workshop: &Workshop) -> Option<EmptyEnvironment> {
    let Workshop { recipe, tools, .. } = workshop;
    if !tools
        .libraries
        .readable
        .iter()
        .any(|it| runs_code_at_start(it))
    {
        return None;
    }
    let words = [
        recipe.run.first()?,
        "-B",
        "-c",
        include_str!("fingerprint.py"),
    ];
    let words = Vec::from_iter(words.into_iter().chain(PLAIN_MODULES).map(String::from));
    let (python, argv) = tools.command(&words).ok()?;
    let home = python.real_path().ok()?.parent()?.to_str()?.to_owned();
    let settings = format!("home = {home}\ninclude-system-site-packages = false\n");
    let files = Files::from([("pyvenv.cfg".to_owned(), settings.into_bytes())]);
    let folder = workshop.cache.copy_of(files).ok()?;
    let program_name = folder.path.join("bin/python3").to_str()?.to_owned();
    let readable = [&tools.readable[..], std::slice::from_ref(&folder.path)].concat();
    let fingerprint = |name: &String| {
        let job = Job {
            executable: python.clone(),
            argv: [std::slice::from_ref(name), &argv[1..]].concat(),
            env: tools.environment(recipe, "."),
            program_folder: None,
            toolchain: &readable,
            files: &Files::new(),
            collect: Collect::Nothing,
            limits: recipe.allow(Limits::default()),
            channel: Channel::Pipe,
        };
        let outcome = workshop.sandbox.run(&job, b"").ok()?;
        let is_clean = outcome.ending == Ending::Exited(0) && outcome.stderr.is_empty();
        String::from_utf8(outcome.stdout).ok().filter(|_| is_clean)
    };
    let usual = fingerprint(&argv[0])?;
    if fingerprint(&program_name)? != usual {
        tracing::debug!(
            "a package changes Python itself, so every program starts with the packages"
        );
        return None;
    }
    Some(EmptyEnvironment {
        program_name,
        readable,
        folder,
        standard_modules: usual.lines().next()?.split(' ').map(String::from).collect(),
    })
}

fn runs_code_at_start(folder: &Path) -> bool {
    let has_code = |text: String| text.lines().any(|line| line.starts_with("import"));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = entries.map(|entry| entry.path());
    paths.any(|path| {
        path.extension().is_some_and(|ending| ending == "pth")
            && fs::read_to_string(&path).is_ok_and(has_code)
    })
}
