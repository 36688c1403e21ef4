//! What the judge changes in its copy of a submission, so that it builds and runs as it was meant.

use super::message::{Message, msg};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repair {
    /// Several are listed with commas.
    pub file: String,
    pub kind: RepairKind,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepairKind {
    Encoding(&'static str),
    LineEnds,
    Renamed {
        to: String,
    },
    /// Classes were put where the tests look for them. Empty for the unnamed package.
    Package {
        to: String,
    },
    /// Of several programs.
    Chosen,
    LeftOut,
    VoidMain,
    OtherMain,
    Pause,
    ClosingInput,
    Include {
        header: String,
        found: String,
    },
    WindowsHeader(&'static str),
    /// Under a driver, a top-level call of `main` is ended if it takes long.
    MainCallLimited,
}

impl RepairKind {
    pub fn of(self, file: impl Into<String>) -> Repair {
        let file = file.into();
        Repair { file, kind: self }
    }
}

impl Repair {
    /// Nothing for one that the student need not hear of.
    pub fn message(&self) -> Option<Message> {
        use RepairKind::*;
        let file = &self.file;
        Some(match &self.kind {
            Encoding(name) => msg!("repair-encoding", file = file, encoding = name),
            LineEnds => msg!("repair-line-ends", file = file),
            Renamed { to } => msg!("repair-renamed", from = file, to = to),
            Package { to } if to.is_empty() => msg!("repair-no-package", files = file),
            Package { to } => msg!("repair-package", files = file, package = to),
            Chosen => msg!("repair-chosen", file = file),
            LeftOut => msg!("repair-left-out", files = file),
            VoidMain => msg!("repair-void-main", file = file),
            OtherMain => msg!("repair-other-main", file = file),
            Pause => msg!("repair-pause", file = file),
            ClosingInput => msg!("repair-closing-input", file = file),
            Include { header, found } => msg!(
                "repair-include",
                file = file,
                header = header,
                found = found
            ),
            WindowsHeader(header) => msg!("repair-windows-header", file = file, header = header),
            MainCallLimited => return None,
        })
    }
}
