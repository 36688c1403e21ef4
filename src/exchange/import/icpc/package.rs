//! A problem package that is being read.

use super::metadata::Metadata;
use crate::exchange::stage::Languages;
use crate::exchange::tree::Tree;

pub struct Package<'a> {
    pub files: &'a Tree,
    pub metadata: Metadata,
    pub languages: &'a Languages,
}
