//! Any other framework: the language's own recipe runs all the tests, and reports when it ends.

mod junit_xml;
mod places;
mod tap;
#[cfg(test)]
mod tests;

use super::events::{Event, Request};
use super::interface::{Framework, TestBuild};
use super::setup::Setup;
use super::suite::Suite;
use crate::model::Recipe;
use crate::sandbox::{Collect, Outcome};
use crate::toolchain::ToolchainError;

pub enum Reported {
    JunitXml,
    Tap,
}

impl Framework for Reported {
    fn name(&self) -> &'static str {
        match self {
            Self::JunitXml => "junit-xml",
            Self::Tap => "tap",
        }
    }

    fn languages(&self) -> &'static [&'static str] {
        &[]
    }

    fn recognises(&self, _path: &str, _text: &str) -> bool {
        false
    }

    fn recipe(&self, setup: &Setup<'_>) -> Result<Recipe, ToolchainError> {
        setup.toolchain.version(setup.recipe)?;
        Ok(setup.recipe.clone())
    }

    fn lay_out(&self, suite: &Suite, build: &mut TestBuild) {
        let language = crate::language::of(&build.recipe);
        language.set_main_aside(&mut build.sources, &build.recipe);
        suite.add_to(&mut build.sources, &build.recipe);
        build.sources.main.clone_from(&suite.test_files[0]);
    }

    fn request(&self, _secret: &str, _tests: &[&str]) -> Request {
        Request::default()
    }

    fn report_files(&self) -> Collect {
        match self {
            Self::JunitXml => Collect::Under(String::new()),
            Self::Tap => Collect::Nothing,
        }
    }

    fn final_events(&self, outcome: &Outcome) -> Vec<Event> {
        let stdout = String::from_utf8_lossy(&outcome.stdout);
        let files = outcome.files.iter().filter(|it| it.0.ends_with(".xml"));
        let texts = files.map(|(_, bytes)| String::from_utf8_lossy(bytes));
        let mut reports = Vec::from_iter(texts.filter(|text| text.contains("<testcase")));
        match self {
            Self::Tap => tap::events(&stdout),
            Self::JunitXml => {
                reports.extend(reports.is_empty().then_some(stdout));
                reports
                    .iter()
                    .flat_map(|it| junit_xml::events(it))
                    .collect()
            }
        }
    }
}
