//! `sources/`: the students' files for JPlag, and a zip of each exercise for Dolos.

use super::zip_file::ZipFile;
use crate::grading::output::{OutputWriter, SOURCES, page_name};
use crate::grading::{ShownFile, Student};
use crate::sheet::as_text;
use std::io;

/// For one exercise.
pub struct SourceExport {
    folder: String,
    dolos: ZipFile,
    info: csv::Writer<Vec<u8>>,
}

impl SourceExport {
    pub fn start(writer: &mut OutputWriter, exercise: &str) -> io::Result<Self> {
        let folder = format!("{SOURCES}/{exercise}");
        let dolos = ZipFile::start(writer, &format!("{folder}.dolos.zip"))?;
        let mut info = csv::Writer::from_writer(Vec::new());
        info.write_record(["filename", "label", "full_name"])?;
        Ok(Self {
            folder,
            dolos,
            info,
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
        let program = Vec::from_iter(files.iter().filter(|file| file.is_program));
        if !program.is_empty() {
            // Dolos compares files, so each student's are joined into one.
            let language = main_ending(&program);
            let joined: Vec<&str> = program.iter().map(|file| file.text.as_str()).collect();
            let file = format!("{name}.{language}");
            self.dolos.add(&file, joined.join("\n").as_bytes())?;
            let record = [&file, &language, &*as_text(&student.name)];
            self.info.write_record(record)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let info = self.info.into_inner().map_err(|error| error.into_error())?;
        self.dolos.add("info.csv", &info)?;
        self.dolos.finish()
    }
}

fn main_ending(files: &[&ShownFile]) -> String {
    let endings = files.iter().filter_map(|file| {
        let (_, ending) = file.path.rsplit_once('.')?;
        Some((ending.to_lowercase(), file.text.len()))
    });
    let main = endings.max_by_key(|(ending, size)| (!ending.starts_with('h'), *size));
    main.map(|(ending, _)| ending).unwrap_or_default()
}
