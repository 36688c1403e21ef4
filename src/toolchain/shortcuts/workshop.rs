//! What a shortcut works with.

use crate::language;
use crate::model::Recipe;
use crate::sandbox::Sandbox;
use crate::toolchain::cache::Cache;
use crate::toolchain::tools::ResolvedTools;

pub struct Workshop<'a> {
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub recipe: &'a Recipe,
    pub tools: &'a ResolvedTools,
    /// Whether the build is to show that the machine works.
    pub is_control: bool,
}

impl Workshop<'_> {
    /// Whether the course has left the way of running a program as it was.
    pub fn runs_as_bundled(&self) -> bool {
        let own = self.recipe;
        let bundled = toml::from_str::<Recipe>(language::of(own).facts().recipe);
        bundled
            .is_ok_and(|it| (&it.run, &it.env, &it.support) == (&own.run, &own.env, &own.support))
    }
}
