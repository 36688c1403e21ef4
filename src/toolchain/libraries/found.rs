//! The libraries that were found, and how a program is told of them.

use crate::os;
use crate::toolchain::cache::CachedFolder;
use std::env;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Libraries {
    /// Changes whenever a library is added, removed or replaced.
    pub identity: String,
    pub readable: Vec<PathBuf>,
    pub env: Vec<(String, String)>,
    /// The course's jars, copied so that they cannot change during a run.
    pub(super) jars: Option<Arc<CachedFolder>>,
}

impl Libraries {
    /// An option on the command line overrides `CLASSPATH`, so the jars are added there too.
    pub fn add_to_command(&self, argv: &mut [String]) {
        let is_option = |word: &String| ["-cp", "-classpath", "--class-path"].contains(&&**word);
        let value = argv.iter().position(is_option).map(|at| at + 1);
        if let Some(value) = value.and_then(|at| argv.get_mut(at)) {
            *value = self.after_classpath(value);
        }
    }

    pub(super) fn after_classpath(&self, own: &str) -> String {
        let jars = self.jars.iter().flat_map(|jars| jars.file_paths());
        os::path_list(env::split_paths(own).chain(jars))
    }

    pub fn is_intact(&self) -> bool {
        self.jars.as_ref().is_none_or(|jars| jars.is_intact())
    }
}
