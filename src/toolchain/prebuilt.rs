//! The bundled course's references and generators, compiled into the judge itself.
//!
//! They are in Rust, and a student who runs `hunt` or `play` has only their own language's compiler.
//! So a copy of the judge stands for each, and an environment variable tells it which one to be.

use super::command::PROGRAM;
use super::{Program, Toolchain, ToolchainError};
use crate::disk;
use crate::model::{Files, Recipe};
use std::env;
use std::process::{ExitCode, Termination};
use std::sync::Arc;

const VARIABLE: &str = "JUDGE_PREBUILT_PROGRAM";

struct Prebuilt {
    name: &'static str,
    source: &'static [u8],
    main: fn() -> ExitCode,
}

macro_rules! prebuilt {
    ($($name:ident = $path:literal,)*) => {
        $(#[path = $path] mod $name;)*

        const ALL: &[Prebuilt] = &[$(Prebuilt {
            name: stringify!($name),
            source: include_bytes!($path),
            main: || $name::main().report(),
        }),*];
    };
}

prebuilt! {
    mastermind = "../../reference/mastermind/solution.rs",
    othello = "../../reference/othello/solution.rs",
    life = "../../reference/life/solution.rs",
    life_isolated_dies = "../../reference/life/solution-isolated-dies.rs",
    agenda = "../../reference/agenda/solution.rs",
    dice_sum = "../../reference/dice-sum/solution.rs",
    dice_faces = "../../reference/dice-faces/solution.rs",
    strip = "../../reference/strip/solution.rs",
    agenda_generator = "../../cases/agenda/generator.rs",
    life_generator = "../../cases/life/generator.rs",
    othello_generator = "../../cases/othello/generator.rs",
    strip_generator = "../../cases/strip/generator.rs",
}

/// Called first in `main`. Nothing, unless this process is such a copy.
pub fn run_if_prebuilt_program() -> Option<ExitCode> {
    let name = env::var(VARIABLE).ok()?;
    ALL.iter().find(|it| it.name == name).map(|it| (it.main)())
}

impl Toolchain {
    /// Nothing, unless the files are one of those programs, to the byte.
    pub fn prebuilt(&self, files: &Files) -> Result<Option<Arc<Program>>, ToolchainError> {
        let Some(prebuilt) = ALL.iter().find(|it| files.values().eq([it.source])) else {
            return Ok(None);
        };
        let recipe = Recipe {
            run: vec!["{program}".into()],
            env: [(VARIABLE.into(), prebuilt.name.into())].into(),
            ..Recipe::default()
        };
        let judge = disk::read(&env::current_exe()?)?;
        let folder = self.cache.copy_of([(PROGRAM.into(), judge)].into())?;
        let tools = self.resolve(&recipe, &[])?;
        Ok(Some(Arc::new(Program::new(
            folder,
            recipe,
            String::new(),
            tools,
            false,
        ))))
    }
}
