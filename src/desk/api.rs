//! What a page can ask, and the state that answers it. This is no public interface: only the pages
//! of the same binary use it.

use super::anonymity::{ClassNames, Mask};
use super::deciding::{self, Plan, Proposal, Runner};
use super::directory::Directory;
use super::error::{DeskError, Result};
use super::place::LastPlace;
use super::submission_view::{Submission, SubmissionName};
use super::view::{Anonymity, View, points};
use super::{assets, class_view, files};
use crate::digest::Digest;
use crate::disk::RealPath;
use crate::grading::{Decision, GradingError, Marking, Revision, output};
use crate::i18n::Locale;
use crate::model::msg;
use crate::report::class::ClassFiles;
use crate::report::class::wording::Wording;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::path::PathBuf;

/// Called for each run, since only that needs the course. Its error is a whole sentence.
pub type StartRunner = Box<dyn Fn(&Marking) -> std::result::Result<Runner, String> + Send>;

pub struct Settings {
    pub folder: PathBuf,
    pub marker: String,
    pub is_anonymous: bool,
    pub locale: Locale,
    pub start_runner: StartRunner,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Request {
    /// The words, and the place where the marker left off.
    Start,
    KeepPlace {
        place: Map<String, Value>,
    },
    /// Only what every answer carries.
    Status,
    Class,
    Queue {
        most: usize,
    },
    Groups {
        most: usize,
    },
    Comments,
    History {
        most: usize,
    },
    Submission {
        of: SubmissionName,
    },
    /// One of the files that comments and mends are about, highlighted.
    Source {
        of: SubmissionName,
        path: String,
    },
    /// The same, for the editor.
    SourceText {
        of: SubmissionName,
        path: String,
    },
    /// Any uploaded file. One that is nobody's is `of` none.
    File {
        of: Option<SubmissionName>,
        digest: String,
        path: String,
    },
    Preview {
        proposal: Proposal,
    },
    /// The total that one student would get, unless only running a program would tell.
    WouldGive {
        proposal: Proposal,
    },
    /// `seen` is the revision that the screen was drawn from.
    Decide {
        proposal: Proposal,
        seen: Revision,
    },
    /// Runs the programs that others' decisions call for.
    Run,
    Publish,
}

impl Request {
    pub fn read(body: &[u8]) -> Result<Self> {
        serde_json::from_slice(body)
            .map_err(|error| DeskError::Refused(msg!("desk-bad-request", cause = error)))
    }
}

pub struct Desk {
    settings: Settings,
    marking: Marking,
    directory: Directory,
    anonymity: Option<Anonymity>,
    last_place: LastPlace,
    file_address: String,
}

impl Desk {
    pub fn open(settings: Settings) -> std::result::Result<Self, GradingError> {
        let (folder, marker) = (&settings.folder, &settings.marker);
        Ok(Self {
            marking: Marking::open(folder, marker)?,
            directory: Directory::default(),
            anonymity: settings.is_anonymous.then(Anonymity::default),
            last_place: LastPlace::read(folder, marker, settings.is_anonymous),
            file_address: String::new(),
            settings,
        })
    }

    /// 0, if there was no earlier run.
    pub(super) fn last_port(&self) -> u16 {
        self.last_place.port
    }

    pub(super) fn serve_at(&mut self, port: u16, file_address: String) {
        (self.last_place.port, self.file_address) = (port, file_address);
    }

    pub(super) fn refusal(&self) -> String {
        self.settings.locale.say(&msg!("desk-forbidden"))
    }

    pub(super) fn explain(&self, error: &DeskError) -> String {
        match error {
            DeskError::Refused(message) => self.view().say(message, &Mask::default()),
            DeskError::Failed(cause) => self.view().unnamed(cause),
        }
    }

    pub(super) fn file(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.marking.file(digest)?)
    }

    pub(super) fn answer(&mut self, request: Request) -> Result<Value> {
        self.marking.refresh()?;
        self.follow_class();
        let view = self.view();
        let mut answer = match request {
            Request::Start => self.start(),
            Request::KeepPlace { place } => {
                self.last_place.page = place;
                self.last_place.write()?;
                json!({})
            }
            Request::Status => json!({}),
            Request::Class => class_view::class(&view),
            Request::Queue { most } => class_view::queue(&view, most)?,
            Request::Groups { most } => class_view::groups(&view, most)?,
            Request::Comments => json!({ "comments": view.saved_comments() }),
            Request::History { most } => class_view::history(&view, most),
            Request::Submission { of } => Submission::named(&view, &of)?.describe()?,
            Request::Source { of, path } => {
                let submission = Submission::named(&view, &of)?;
                let source = submission.find_source(&path)?;
                files::lines(&source.path, &source.text, &submission.mask)
            }
            Request::SourceText { of, path } => {
                let submission = Submission::named(&view, &of)?;
                json!({ "text": submission.mask.text(&submission.find_source(&path)?.text) })
            }
            Request::File { of, digest, path } => {
                let submission = of.map(|of| Submission::named(&view, &of)).transpose()?;
                let mask = submission.map(|it| it.mask).unwrap_or_default();
                files::content(&view, &digest, &view.reveal(&path), &mask)?
            }
            Request::Preview { proposal } => {
                let plan = proposal.into_plan(&view)?;
                self.run(Some(&plan.decision))?;
                let moves = self.marking.preview(&plan.decision)?;
                deciding::preview(&self.view(), &plan, &moves)?
            }
            Request::WouldGive { proposal } => {
                let decision = proposal.into_plan(&view)?.decision;
                let moves = match self.marking.needs_run(Some(&decision))? {
                    true => Vec::new(),
                    false => self.marking.preview(&decision)?,
                };
                json!({ "total": points(moves.first().and_then(|moved| moved.after)) })
            }
            Request::Decide { proposal, seen } => {
                let plan = proposal.into_plan(&view)?;
                self.decide(&plan, seen)?
            }
            Request::Run => {
                self.run(None)?;
                json!({})
            }
            Request::Publish => self.publish()?,
        };
        self.follow_class();
        answer["status"] = class_view::status(&self.view());
        Ok(answer)
    }

    fn view(&self) -> View<'_> {
        View {
            marking: &self.marking,
            words: Wording {
                locale: &self.settings.locale,
                scheme: &self.marking.class().scheme,
            },
            directory: &self.directory,
            anonymity: self.anonymity.as_ref(),
            file_address: &self.file_address,
        }
    }

    /// A regrade may have brought other students.
    fn follow_class(&mut self) {
        let class = self.marking.class();
        if !self.directory.fits(class) {
            self.directory = Directory::new(class);
            if let Some(anonymity) = &mut self.anonymity {
                anonymity.names = ClassNames::new(class);
            }
        }
    }

    fn start(&self) -> Value {
        let Settings {
            folder,
            marker,
            is_anonymous,
            locale,
            ..
        } = &self.settings;
        let whole = folder.real_path().unwrap_or_else(|_| folder.clone());
        let whole = whole.display().to_string();
        json!({
            "words": assets::words(locale),
            "language": self.view().words.language(),
            "marker": marker,
            "isAnonymous": is_anonymous,
            "storageKey": Digest::default().add_value(&(&whole, marker, is_anonymous)).finish(),
            "folder": whole,
            "place": self.last_place.page,
        })
    }

    fn run(&mut self, decision: Option<&Decision>) -> Result<()> {
        if self.marking.needs_run(decision)? {
            let Runner { course, engine } = (self.settings.start_runner)(&self.marking)
                .map_err(|cause| DeskError::Refused(msg!("desk-cannot-run", cause = cause)))?;
            self.marking.run(decision, &course, &engine)?;
        }
        Ok(())
    }

    /// A page whose list is of the revision `before` needs only these rows.
    fn decide(&mut self, plan: &Plan, seen: Revision) -> Result<Value> {
        let Plan { decision, spared } = plan;
        let before = self.marking.revision();
        self.run(Some(decision))?;
        let decided = self.marking.decide(decision, seen)?;
        self.follow_class();
        Ok(json!({
            "decision": decided.id,
            "before": before,
            "spared": spared,
            "rows": class_view::rows(&self.view(), &decided.students),
        }))
    }

    fn publish(&mut self) -> Result<Value> {
        let locale = &self.settings.locale;
        let published = self.marking.publish(|folder, marked| {
            folder.publish(marked, |writer| ClassFiles::start(writer, marked, locale))
        })?;
        let (view, nobody) = (self.view(), Mask::default());
        let gradebook = view.marking.class().gradebook.as_ref();
        let gradebook = gradebook.map(|_| output::GRADEBOOK);
        let files = [
            output::FEEDBACK_ZIP,
            output::GRADES_XLSX,
            output::GRADES_CSV,
            output::REPORT,
        ];
        Ok(json!({
            "changed": published.changes.len(),
            "notes": Vec::from_iter(published.notes.iter().map(|note| view.say(note, &nobody))),
            "files": Vec::from_iter(gradebook.into_iter().chain(files)),
        }))
    }
}
