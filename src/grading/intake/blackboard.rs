//! The names in a Blackboard download: `Title_user_attempt_2026-11-19-23-58-00_a.c`.

use super::layout::Claims;
use super::names::{Claim, common_prefix, pattern};
use crate::archive::DownloadArchive;
use crate::text;
use jiff::civil::DateTime;
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// The third group is `attempt`, in the instructor's language.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(([^/]+?)_([^/_0-9]+)_([0-9]{4}(?:-[0-9]{2}){5}))(_.+|\.txt)$")
});

/// The id is `<assignment>_<user>`: only the whole download shows where one ends.
pub fn claim(path: &str) -> Option<Claim> {
    let (_, [label, id, _, time, rest]) = ENTRY.captures(path)?.extract();
    Some(Claim {
        id: id.into(),
        label: label.into(),
        path: rest.strip_prefix('_').unwrap_or("").into(),
        time: Some(DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?),
        ..Claim::default()
    })
}

/// Most entries must fit, and have one word for `attempt`: in `lab_ada_2026-…` it is a student.
pub fn is_download<'a>(paths: impl Iterator<Item = &'a str>) -> bool {
    let (mut words, mut others, mut fitting) = (HashSet::new(), HashSet::new(), 0);
    for path in paths {
        match ENTRY.captures(path).and_then(|found| found.get(3)) {
            Some(word) => {
                words.insert(word.as_str());
                fitting += 1;
            }
            None => _ = others.insert(path.split('/').next()),
        }
    }
    let is_known = words.contains("attempt") || words.contains("tentativo");
    is_known || (words.len() == 1 && fitting >= others.len())
}

/// The name and the user in a receipt's first line, `Name: Ada Prova (aprova)`.
pub fn receipt(text: &str) -> Option<(String, String)> {
    let (_, person) = text.lines().next()?.split_once(':')?;
    let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim().into(), user.into()))
}

/// Takes the assignment's title off each id, and the names from the receipts.
pub fn name_users(archive: &DownloadArchive, mut claims: Claims) -> Claims {
    let mut people = HashMap::new();
    for (index, claim) in &claims {
        if let Some(claim) = claim.as_ref().filter(|claim| claim.path.is_empty())
            && let Ok(read) = archive.gather(&[(*index, "receipt".into())])
            && let Some(bytes) = read.files.values().next()
            && let Some((name, user)) = receipt(&text::decode(bytes).0)
            && !user.is_empty()
            && claim.id.ends_with(&format!("_{user}"))
        {
            people.insert(claim.id.clone(), (name, user));
        }
    }
    let ids = claims
        .iter()
        .filter_map(|(_, claim)| Some(claim.as_ref()?.id.as_str()));
    let title = common_prefix(ids, '_').len();
    for claim in claims.iter_mut().filter_map(|(_, claim)| claim.as_mut()) {
        (claim.name, claim.id) = match people.get(&claim.id) {
            Some((name, user)) => (Some(name.clone()), user.clone()),
            None => (None, claim.id[title..].to_owned()),
        };
    }
    claims
}
