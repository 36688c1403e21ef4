//! `sources/`: the students' files for JPlag, and a zip of each exercise for Dolos.

use super::zip_file::ZipFile;
use crate::grading::output::{OutputWriter, SOURCES, page_name};
use crate::grading::{ShownFile, Student};
use crate::sheet::as_text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek};

/// For one exercise.
pub struct SourceExport {
    folder: String,
    all: DolosZip,
    /// By ending.
    program_counts: BTreeMap<String, usize>,
    /// The programs again, since only the last student tells whether there are several languages.
    programs: BufWriter<File>,
}

/// Dolos compares files, so each student's are joined into one.
#[derive(Serialize, Deserialize)]
struct Program {
    file: String,
    ending: String,
    author: String,
    text: String,
}

struct DolosZip {
    zip: ZipFile,
    info: csv::Writer<Vec<u8>>,
}

impl DolosZip {
    fn start(writer: &mut OutputWriter, name: &str) -> io::Result<Self> {
        let zip = ZipFile::start(writer, &format!("{name}.dolos.zip"))?;
        let mut info = csv::Writer::from_writer(Vec::new());
        info.write_record(["filename", "label", "full_name"])?;
        Ok(Self { zip, info })
    }

    fn add(&mut self, program: &Program) -> io::Result<()> {
        self.zip.add(&program.file, program.text.as_bytes())?;
        let record = [&program.file, &program.ending, &*as_text(&program.author)];
        Ok(self.info.write_record(record)?)
    }

    fn finish(mut self) -> io::Result<()> {
        let info = self.info.into_inner().map_err(|error| error.into_error())?;
        self.zip.add("info.csv", &info)?;
        self.zip.finish()
    }
}

impl SourceExport {
    pub fn start(writer: &mut OutputWriter, exercise: &str) -> io::Result<Self> {
        let folder = format!("{SOURCES}/{exercise}");
        Ok(Self {
            all: DolosZip::start(writer, &folder)?,
            program_counts: BTreeMap::new(),
            programs: BufWriter::new(tempfile::tempfile()?),
            folder,
        })
    }

    pub fn add(
        &mut self,
        writer: &mut OutputWriter,
        student: &Student,
        files: &[ShownFile],
    ) -> io::Result<()> {
        let name = page_name(&student.id);
        for ShownFile { path, text, .. } in files {
            writer.update(&format!("{}/{name}/{path}", self.folder), text.as_bytes())?;
        }
        let code = Vec::from_iter(files.iter().filter(|file| file.is_program));
        if !code.is_empty() {
            let ending = main_ending(&code);
            let program = Program {
                file: format!("{name}.{ending}"),
                ending,
                author: student.name.clone(),
                text: Vec::from_iter(code.iter().map(|file| file.text.as_str())).join("\n"),
            };
            self.all.add(&program)?;
            serde_json::to_writer(&mut self.programs, &program)?;
            *self.program_counts.entry(program.ending).or_default() += 1;
        }
        Ok(())
    }

    /// Dolos reads only a zip's commonest language, so in a mixed class each gets a zip of its own
    /// too. It refuses one with a single program.
    pub fn finish(self, writer: &mut OutputWriter) -> io::Result<()> {
        self.all.finish()?;
        if self.program_counts.len() < 2 {
            return Ok(());
        }
        let mut zips = BTreeMap::new();
        for (ending, _) in self.program_counts.iter().filter(|(_, count)| **count > 1) {
            let name = format!("{}.{}", self.folder, page_name(ending));
            zips.insert(ending, DolosZip::start(writer, &name)?);
        }
        let mut file = (self.programs.into_inner()).map_err(|error| error.into_error())?;
        file.rewind()?;
        for program in serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter() {
            let program: Program = program?;
            if let Some(zip) = zips.get_mut(&program.ending) {
                zip.add(&program)?;
            }
        }
        zips.into_values().try_for_each(DolosZip::finish)
    }
}

/// One for each language: Dolos counts endings, and knows only `.js` for JavaScript.
fn main_ending(files: &[&ShownFile]) -> String {
    let endings = files.iter().filter_map(|file| {
        let (_, ending) = file.path.rsplit_once('.')?;
        Some((ending.to_lowercase(), file.text.len()))
    });
    let main = endings.max_by_key(|(ending, size)| (!ending.starts_with('h'), *size));
    match main.map(|(ending, _)| ending).unwrap_or_default().as_str() {
        "mjs" | "cjs" => "js".into(),
        "cc" | "cxx" | "c++" => "cpp".into(),
        ending => ending.into(),
    }
}
