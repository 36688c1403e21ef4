//! A digest of all that can change a case's judgement, so that a stored one can be trusted.

use super::Engine;
use crate::course::{Case, Exercise};
use crate::digest::{self, Digest};
use crate::memo::Memo;
use crate::model::{Compare, OracleSettings, Settings};
use std::io;
use std::sync::Arc;

impl Engine {
    /// One for each case. Points, hints and hiddenness are no part of it.
    pub fn case_keys(&self, exercise: &Exercise) -> Vec<String> {
        let shared = Memo::default();
        let key = |case: &Case| {
            let mut digest = Digest::default();
            let settings = shared.get(Arc::as_ptr(&case.settings), || {
                self.settings_key(exercise, &case.settings)
                    .map_err(|error| error.to_string())
            });
            // What cannot be read is a judge-error, which is never kept.
            let data = self.case_data(exercise, case);
            let content = data
                .map(|data| data.digest())
                .map_err(|error| error.to_string());
            digest.add_value(&(settings, content)).finish()
        };
        exercise.cases.iter().map(key).collect()
    }

    fn settings_key(&self, exercise: &Exercise, settings: &Settings) -> io::Result<String> {
        // Named one by one, so that a new setting cannot be forgotten here.
        let Settings {
            compare,
            limits,
            args: _,
            files: _,
            exit,
            stderr,
            expect_files: _,
            channel,
            ignore_prompts,
            oracle,
            build,
            warning_penalty: _,
            hint: _,
            hidden: _,
        } = settings;
        let mut digest = Digest::default();
        digest.add(digest::JUDGE).add_value(&(
            compare,
            limits,
            exit,
            stderr,
            channel,
            ignore_prompts,
            oracle,
            build,
            exercise.names(),
        ));
        let additions = self.additions(exercise, build)?;
        digest
            .add_files(&additions.provided)
            .add_files(&additions.drivers);
        if let Compare::Checker(helper) = compare {
            digest.add_files(&*self.helper_files(exercise, &helper.path)?);
        }
        if let Some(OracleSettings::Program(helper)) = oracle {
            digest.add_files(&*self.helper_files(exercise, &helper.path)?);
        }
        if *ignore_prompts {
            digest.add_value(&*self.answers(exercise));
        }
        Ok(digest.finish())
    }
}
