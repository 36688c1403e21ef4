//! What one run of a program showed.

use super::dialogue::Dialogue;
use crate::model::Limits;
use crate::oracle::Ruling;
use crate::sandbox::{Ending, Outcome};

#[derive(Debug)]
pub struct Run {
    pub outcome: Outcome,
    /// With the language's allowances.
    pub limits: Limits,
    pub dialogue: Dialogue,
    pub ruling: Option<Ruling>,
    pub stalled: bool,
}

impl Run {
    pub fn ended_well(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exited(0) | Ending::Stopped)
    }

    pub fn is_over_cpu(&self) -> bool {
        self.outcome.ending == Ending::CpuLimit || self.outcome.usage.cpu > self.limits.cpu
    }

    /// Whether any of these texts stands on its stderr.
    pub fn complains_of(&self, texts: &[String]) -> bool {
        let is_found = |text: &String| memchr::memmem::find(&self.outcome.stderr, text.as_bytes());
        texts.iter().any(|text| is_found(text).is_some())
    }

    /// The bytes that it holds.
    pub fn size(&self) -> usize {
        let Outcome {
            stdout,
            stderr,
            files,
            ..
        } = &self.outcome;
        let written: usize = files.values().map(Vec::len).sum();
        stdout.len() + stderr.len() + written + self.dialogue.size()
    }

    /// Under the usual limits, with nothing printed.
    #[cfg(test)]
    pub fn made_up(ending: Ending, cpu_ms: u64, wall_ms: u64) -> Self {
        let milliseconds = std::time::Duration::from_millis;
        let outcome = Outcome {
            ending,
            usage: crate::model::Usage {
                cpu: milliseconds(cpu_ms),
                wall: milliseconds(wall_ms),
                memory: 0,
            },
            stdout: Vec::new(),
            stderr: Vec::new(),
            files: Default::default(),
            irregular: Vec::new(),
        };
        Self {
            outcome,
            limits: Limits::default(),
            dialogue: Dialogue::default(),
            ruling: None,
            stalled: false,
        }
    }
}
