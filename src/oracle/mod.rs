//! The other side of a dialogue.

mod mastermind;
mod program;
mod protocol;
mod script;

pub use program::ProgramOracle;
pub use protocol::{Games, Oracle, Reply, Ruling, Then};

use crate::model::OracleOptions;
use serde::de::DeserializeOwned;

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Builtin {
    Mastermind,
    Script,
}

fn parse<T: DeserializeOwned>(value: impl Into<serde_json::Value>) -> Result<T, String> {
    serde_json::from_value(value.into()).map_err(|error| error.to_string())
}

pub fn builtin(
    name: &str,
    options: &OracleOptions,
    ignore_prompts: bool,
) -> Result<Box<dyn Oracle>, String> {
    Ok(match parse(name)? {
        Builtin::Mastermind => Box::new(mastermind::CodeHolder::new(
            parse(options.clone())?,
            ignore_prompts,
        )?),
        Builtin::Script => Box::new(script::Script::new(parse(options.clone())?)?),
    })
}

/// Says what is wrong with a built-in oracle's name or options.
pub fn check(name: &str, options: &OracleOptions) -> Result<(), String> {
    builtin(name, options, false).map(drop)
}

/// Nothing for an oracle that plays only what is written for it.
pub fn games(name: &str, options: &OracleOptions) -> Option<Box<dyn Games>> {
    match parse(name).ok()? {
        Builtin::Mastermind => Some(Box::new(
            parse::<mastermind::Options>(options.clone()).ok()?,
        )),
        Builtin::Script => None,
    }
}
