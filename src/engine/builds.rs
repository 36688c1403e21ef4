//! A submission's builds: one for each set of build settings, made when a case first needs it.

use super::fault::Failure;
use super::prepare::{Builder, Origin, PreparedBuild};
use super::resources::Engine;
use crate::course::{Case, Exercise};
use crate::model::{BuildNotes, BuildSettings};
use std::sync::{Arc, OnceLock};

pub struct Builds<'a> {
    builder: Builder<'a>,
    /// In the order in which the exercise first asks for them.
    slots: Vec<Slot>,
}

struct Slot {
    settings: Arc<BuildSettings>,
    repaired: OnceLock<PreparedBuild>,
    /// The same without repairs, unless that is the same program.
    as_written: OnceLock<Option<PreparedBuild>>,
}

impl Slot {
    fn serves(&self, settings: &Arc<BuildSettings>) -> bool {
        Arc::ptr_eq(&self.settings, settings) || self.settings == *settings
    }

    /// Without a failure or warnings that only a repair brought.
    fn notes(&self) -> Option<&BuildNotes> {
        let repaired = self.repaired.get()?;
        let is_better = |plain: &&PreparedBuild| {
            plain.ready.is_ok()
                && (repaired.ready.is_err()
                    || plain.notes.warning_count < repaired.notes.warning_count)
        };
        let as_written = self.as_written.get().and_then(Option::as_ref);
        Some(&as_written.filter(is_better).unwrap_or(repaired).notes)
    }
}

impl<'a> Builds<'a> {
    pub fn new(engine: &'a Engine, exercise: Arc<Exercise>, origin: Origin) -> Self {
        let mut slots: Vec<Slot> = Vec::new();
        let of_cases = exercise.cases.iter().map(|case| &case.settings);
        for settings in of_cases.chain([&exercise.settings]) {
            if !slots.iter().any(|slot| slot.serves(&settings.build)) {
                slots.push(Slot {
                    settings: Arc::clone(&settings.build),
                    repaired: OnceLock::new(),
                    as_written: OnceLock::new(),
                });
            }
        }
        let builder = Builder {
            engine,
            exercise,
            origin,
        };
        Self { builder, slots }
    }

    pub fn origin(&self) -> &Origin {
        &self.builder.origin
    }

    fn slot(&self, case: &Case) -> &Slot {
        let slot = self
            .slots
            .iter()
            .find(|slot| slot.serves(&case.settings.build));
        slot.expect("a case is built as its exercise or one of that exercise's cases is")
    }

    pub fn repaired(&self, case: &Case) -> &PreparedBuild {
        let slot = self.slot(case);
        slot.repaired.get_or_init(|| {
            let mut prepared = self.builder.prepare(&slot.settings);
            // An error or warning in the student's own template may name the values that a driver passes.
            if let Err(Failure::Student(failure)) = &mut prepared.ready
                && !failure.evidence.is_empty()
                && self.has_hidden_driver(&slot.settings)
                && self
                    .builder
                    .exercise
                    .cases
                    .iter()
                    .any(|it| !it.settings.hidden)
            {
                failure.quoted_code.get_or_insert_default();
            }
            prepared
        })
    }

    /// Nothing if no repair has changed the program.
    pub fn as_written(&self, case: &Case) -> Option<&PreparedBuild> {
        let (slot, repaired) = (self.slot(case), self.repaired(case));
        let may_differ = match &repaired.ready {
            Ok(ready) => !ready.sources.repairs.is_empty(),
            // A renamed file can also be the cause of a refusal, which lists no repairs.
            Err(_) => !repaired.notes.repairs.is_empty() || repaired.notes.language.is_none(),
        };
        if !slot.settings.repairs || !may_differ {
            return None;
        }
        let prepare = || {
            let plain = self.builder.prepare(&BuildSettings {
                repairs: false,
                ..(*slot.settings).clone()
            });
            let both = plain.ready.as_ref().ok().zip(repaired.ready.as_ref().ok());
            let is_same = both.is_some_and(|(plain, repaired)| plain.sources == repaired.sources);
            (!is_same).then_some(plain)
        };
        slot.as_written.get_or_init(prepare).as_ref()
    }

    /// What the builds so far have shown, taken together.
    pub fn notes(&self) -> BuildNotes {
        let mut all = self.slots.iter().filter_map(|slot| {
            let mut notes = slot.notes()?.clone();
            // An optimiser's warning may name the values that a driver passes.
            if self.has_hidden_driver(&slot.settings) {
                notes.warnings.clear();
            }
            Some(notes)
        });
        let mut notes = all.next().unwrap_or_else(|| self.builder.blank_notes());
        for mut other in all {
            notes.language = notes.language.or(other.language);
            notes.compiler = notes.compiler.or(other.compiler);
            other
                .repairs
                .retain(|repair| !notes.repairs.contains(repair));
            notes.repairs.extend(other.repairs);
            let (ours, theirs) = (&mut notes.selection, other.selection);
            ours.judged.extend(theirs.judged);
            ours.passed_over.extend(theirs.passed_over);
            ours.chosen_main = ours.chosen_main.take().or(theirs.chosen_main);
            if notes.warnings.is_empty() && other.warning_count > 0 {
                (notes.warnings, notes.warning_count) = (other.warnings, other.warning_count);
            }
        }
        notes
    }

    /// Whether the build has a named driver, or calls, that no visible case uses.
    fn has_hidden_driver(&self, build: &BuildSettings) -> bool {
        let mut cases = self
            .builder
            .exercise
            .cases
            .iter()
            .map(|case| &case.settings);
        let is_shared =
            |other: &BuildSettings| other.driver == build.driver && other.calls == build.calls;
        (build.driver.is_some() || !build.calls.is_empty())
            && !cases.any(|case| !case.hidden && is_shared(&case.build))
    }
}
