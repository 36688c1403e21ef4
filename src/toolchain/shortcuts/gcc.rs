//! A build by gcc or g++, with whichever of its two shortcuts can be had.

use super::gcc_command::GccCommand;
use super::headers::{HEADER, PrecompiledHeaders};
use super::linking::ShortLinks;
use super::workshop::Workshop;
use crate::sandbox::{Ending, Job, Outcome};

#[derive(Default)]
pub struct GccBuilds {
    headers: PrecompiledHeaders,
    links: ShortLinks,
}

impl GccBuilds {
    pub fn build(&self, job: &Job, workshop: &Workshop) -> Option<Outcome> {
        let command = GccCommand::read(job, &workshop.tools.version)?;
        let short_link = self.links.words_for(&command, job, workshop);
        let precompiled = self.headers.longest_for(&command, job, workshop);
        let has_short_link = short_link.is_some();
        if !has_short_link && precompiled.is_none() {
            return None;
        }
        let mut job = job.clone();
        job.argv = short_link.unwrap_or(job.argv);
        if let Some(folder) = &precompiled {
            let header = workshop.sandbox.program_folder(&folder.path).join(HEADER);
            job.argv
                .extend(["-include", header.to_str()?].map(String::from));
            job.program_folder = Some(&folder.path);
        }
        let outcome = workshop.sandbox.run(&job, b"").ok()?;
        // A message about a header tells by which line it was included, and that would differ.
        let said = String::from_utf8_lossy(&outcome.stderr);
        let names_header = ["included from", "/include/", HEADER].map(|it| said.contains(it));
        if outcome.ending != Ending::Exited(0)
            || (precompiled.is_some() && names_header.contains(&true))
        {
            tracing::debug!("the compiler is run again, for its own words");
            return None;
        }
        if precompiled.is_some() {
            tracing::debug!("built with precompiled headers");
        }
        if has_short_link {
            tracing::debug!("built with a short list of libraries");
        }
        Some(outcome)
    }
}
