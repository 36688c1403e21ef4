//! What a machine lacks, even at the level that it has.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caveat {
    pub message_id: String,
    /// Set where the judge could not find out, so that it is only a doubt.
    pub probe_error: Option<String>,
}

impl Caveat {
    pub fn new(message_id: &str) -> Self {
        Self {
            message_id: message_id.to_owned(),
            probe_error: None,
        }
    }
}
