//! Code that fails under the course's flags, and builds under the usual ones.

use crate::course::{Case, built_in_recipes};
use crate::engine::Candidate;
use crate::model::{Diagnosis, DiagnosisKind, msg};
use crate::toolchain::Variant;
use crate::{language, text};

pub fn dialect(candidate: &Candidate<'_>, case: &Case) -> Option<Diagnosis> {
    let (engine, settings) = (candidate.engine, &case.settings.build);
    let sources = candidate
        .unbuilt_sources(case)
        .filter(|it| !it.is_project)?;
    let recipe = &settings.recipes[&sources.language];
    if !language::of(recipe).facts().has_dialects {
        return None;
    }
    let usual = built_in_recipes().remove(&sources.language);
    let usual = usual.filter(|usual| usual.build != recipe.build)?;
    let build = || {
        engine
            .toolchain
            .build(sources, &usual, &Variant::of(settings))
    };
    engine.beside_others(build).ok()?.program?;
    let own = recipe
        .build
        .iter()
        .filter(|word| !usual.build.contains(word));
    let own = Vec::from_iter(own.map(text::escape));
    let flags = if own.is_empty() { &recipe.build } else { &own };
    let advice = msg!("advice-dialect", flags = flags.join(" "));
    Some(Diagnosis::new(DiagnosisKind::Dialect, advice))
}
