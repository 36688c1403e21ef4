//! Files for other programs: the feedback that Moodle takes back, and sources for JPlag and Dolos.

use super::feedback::Entry;
use super::folder::{self, page_name};
use super::writer::{Draft, Writer};
use crate::grading::{Class, ShownFile, Student, as_text};
use std::io::{self, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Bundles<'a> {
    class: &'a Class,
    feedback: Zip,
    /// For each exercise, the zip and its `info.csv`.
    dolos: Vec<(Zip, csv::Writer<Vec<u8>>)>,
}

struct Zip(ZipWriter<Draft>);

impl<'a> Bundles<'a> {
    pub fn start(writer: &mut Writer, class: &'a Class) -> io::Result<Self> {
        let feedback = Zip::start(writer, folder::FEEDBACK_ZIP)?;
        let mut dolos = Vec::new();
        for part in &class.scheme.parts {
            let mut info = csv::Writer::from_writer(Vec::new());
            info.write_record(["filename", "label", "full_name"])?;
            let name = format!("{}/{}.dolos.zip", folder::SOURCES, part.exercise);
            dolos.push((Zip::start(writer, &name)?, info));
        }
        Ok(Self {
            class,
            feedback,
            dolos,
        })
    }

    pub fn add(
        &mut self,
        writer: &mut Writer,
        student: &Student,
        feedback: Option<Entry>,
        sources: &[Vec<ShownFile>],
    ) -> io::Result<()> {
        let name = page_name(&student.id);
        if let Some(Entry { name, page }) = feedback {
            self.feedback.add(&name, page.as_bytes())?;
        }
        let parts = self
            .class
            .scheme
            .parts
            .iter()
            .zip(sources)
            .zip(&mut self.dolos);
        for ((part, files), (zip, info)) in parts {
            for ShownFile { path, text, .. } in files {
                let path = format!("{}/{}/{name}/{path}", folder::SOURCES, part.exercise);
                writer.update(&path, text.as_bytes())?;
            }
            let program = Vec::from_iter(files.iter().filter(|file| file.is_program));
            if program.is_empty() {
                continue;
            }
            // Dolos compares files, so each student's are joined into one.
            let language = main_ending(&program);
            let joined: Vec<&str> = program.iter().map(|file| file.text.as_str()).collect();
            let file = format!("{name}.{language}");
            zip.add(&file, joined.join("\n").as_bytes())?;
            info.write_record([&file, &language, &*as_text(&student.name)])?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        for (mut zip, info) in self.dolos {
            zip.add(
                "info.csv",
                &info.into_inner().map_err(csv::IntoInnerError::into_error)?,
            )?;
            zip.finish()?;
        }
        self.feedback.finish()
    }
}

fn main_ending(files: &[&ShownFile]) -> String {
    let endings = files.iter().filter_map(|file| {
        Some((
            file.path.rsplit_once('.')?.1.to_lowercase(),
            file.text.len(),
        ))
    });
    let main = endings.max_by_key(|(ending, size)| (!ending.starts_with('h'), *size));
    main.map(|(ending, _)| ending).unwrap_or_default()
}

impl Zip {
    fn start(writer: &mut Writer, name: &str) -> io::Result<Self> {
        Ok(Self(ZipWriter::new(writer.draft(name)?)))
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.start_file(
            name,
            SimpleFileOptions::default().compression_level(Some(1)),
        )?;
        self.0.write_all(bytes)
    }

    fn finish(self) -> io::Result<()> {
        self.0.finish()?.finish()
    }
}
