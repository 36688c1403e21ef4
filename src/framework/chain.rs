//! Tests that are built as several programs, which run one after another in a single process: each
//! program's runner ends by starting the next in its place.

use super::suite::Suite;
use crate::model::Recipe;

pub fn program_name(index: usize) -> String {
    match index {
        0 => "program".to_owned(),
        _ => format!("program-{index}"),
    }
}

/// Tells the runners where the programs are, and how many.
pub fn announce(recipe: &mut Recipe, suite: &Suite, programs: usize) {
    let env = &mut recipe.env;
    env.insert("JUDGE_FOLDER".into(), "{folder}".into());
    env.insert("JUDGE_PROGRAMS".into(), programs.to_string());
    if suite.runs_disabled {
        env.insert("JUDGE_RUN_DISABLED".into(), "1".into());
    }
}
