//! The names of unit tests, such as `ListTest.adds[2]`, and the patterns that mean them.

use globset::{GlobBuilder, GlobMatcher};

/// Whether `name` is `suite` itself, a test of it, or one of its parameters.
pub fn is_within(name: &str, suite: &str) -> bool {
    let rest = name.strip_prefix(suite);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ':', '/', '[']))
}

pub fn without_parameters(name: &str) -> &str {
    name.split('[').next().unwrap_or(name)
}

/// A name with wildcards, which may leave out whole parts at either end.
pub struct TestPattern(GlobMatcher);

impl TestPattern {
    pub fn new(pattern: &str) -> Result<Self, globset::Error> {
        // Brackets hold parameters, and pytest's own way to name a test is taken too.
        let pattern = pattern.replace(".py::", ".").replace("::", ".");
        let literal = pattern
            .replace('\\', "\\\\")
            .replace('[', "\\[")
            .replace(']', "\\]");
        let glob = GlobBuilder::new(&literal).backslash_escape(true).build()?;
        Ok(Self(glob.compile_matcher()))
    }

    pub fn matches(&self, name: &str) -> bool {
        let name = name.replace("::", ".");
        let plain = without_parameters(&name);
        let joints = || plain.match_indices(['.', '/']).map(|(at, _)| at);
        let mut starts = std::iter::once(0).chain(joints().map(|at| at + 1));
        starts.any(|start| {
            let mut ends = joints().chain([plain.len(), name.len()]);
            ends.any(|end| start < end && self.0.is_match(&name[start..end]))
        })
    }
}
