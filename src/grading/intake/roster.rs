//! The instructor's list of students, with their teams and personal deadlines.

use crate::grading::class::team_key;
use crate::names::fold;
use crate::platform::{Person, id_key};
use crate::sheet::{DayPart, Result, Row, Sheet, parse_time};
use crate::text;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use std::collections::HashMap;
use std::path::Path;

/// Columns that identify a student. The first that a row fills is its id.
const IDS: [&[&str]; 3] = [
    &[
        "id",
        "studentid",
        "idnumber",
        "studentnumber",
        "matricola",
        "codiceidentificativo",
        "identifier",
    ],
    &[
        "username",
        "login",
        "githubusername",
        "github",
        "sisloginid",
        "utente",
    ],
    &["email", "emailaddress", "mail", "indirizzoemail"],
];
const FULL_NAME: &[&str] = &[
    "fullname",
    "studentname",
    "nomecompleto",
    "nominativo",
    "cognomeenome",
    "nomeecognome",
    "student",
    "studente",
];
const GIVEN_NAME: &[&str] = &["firstname", "givenname", "name", "nome"];
const SURNAME: &[&str] = &["lastname", "surname", "familyname", "cognome"];
const TEAM: &[&str] = &["team", "squadra"];
const DEADLINE: &[&str] = &[
    "deadline",
    "personaldeadline",
    "duedate",
    "extension",
    "scadenza",
    "proroga",
];
/// On most platforms a group is a lab section, whose members must not share a mark.
const GROUP: &[&str] = &["group", "groups", "gruppo", "gruppi"];

/// A larger one is a lab section by another name, and each member gets every upload of it.
const TEAM_LIMIT: usize = 50;

#[derive(Debug, Default)]
pub struct Roster {
    pub members: Vec<Member>,
    /// The heading of a column that looks like teams, and was not taken for them.
    pub unused_groups: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct Member {
    pub person: Person,
    pub team: Option<String>,
    pub deadline: Option<Timestamp>,
}

pub fn read(path: &Path, zone: &TimeZone) -> Result<Roster> {
    let known = |row: &Row| {
        let columns = IDS.iter().chain(&[FULL_NAME, GIVEN_NAME, SURNAME]);
        columns.filter(|names| row.find(names).is_some()).count()
    };
    // A title row such as `Name: Lab 2` has fewer known headings than the header under it.
    let is_header = |row: &Row, below: &[Row]| {
        known(row) > 0 && below.iter().take(5).all(|other| known(other) <= known(row))
    };
    let sheet = Sheet::read(path, "`id`, `name` or `email`", &is_header)?;
    let ids: Vec<_> = IDS.iter().map(|n| sheet.column(n)).collect::<Result<_>>()?;
    let names = match sheet.column(FULL_NAME)? {
        Some(full) => [Some(full), None],
        None => [sheet.column(GIVEN_NAME)?, sheet.column(SURNAME)?],
    };
    let (team, deadline) = (sheet.column(TEAM)?, sheet.column(DEADLINE)?);
    let (mut lines, mut sizes) = (HashMap::new(), HashMap::new());
    let mut members = Vec::new();
    for row in &sheet.rows {
        let value = |column| Some(row.id(column).to_owned()).filter(|cell| !means_nothing(cell));
        let name: Vec<String> = names.into_iter().filter_map(|at| row.filled(at)).collect();
        let person = Person {
            ids: ids.iter().copied().filter_map(value).collect(),
            name: (!name.is_empty()).then(|| name.join(" ")),
        };
        if person.id().is_empty() {
            return Err(sheet.error(row, "it has neither an id nor a name"));
        }
        if let Some(first) = lines.insert(id_key(person.id()), row.line) {
            let id = text::snippet(person.id());
            return Err(sheet.error(row, format!("`{id}` is already on row {first}")));
        }
        if let Some(team) = value(team) {
            let size = sizes.entry(team_key(&team)).or_insert(0);
            *size += 1;
            if *size > TEAM_LIMIT {
                let team = text::snippet(team);
                return Err(sheet.error(row, format!("the team `{team}` has more than {TEAM_LIMIT} members, who would all share one mark")));
            }
        }
        let deadline = value(deadline).map(|cell| parse_time(&cell, zone, DayPart::End));
        members.push(Member {
            person,
            team: value(team),
            deadline: deadline.transpose().map_err(|why| sheet.error(row, why))?,
        });
    }
    let groups = sheet.header.find(GROUP).filter(|_| team.is_none());
    let unused_groups = sheet.header.filled(groups);
    Ok(Roster {
        members,
        unused_groups,
    })
}

/// What people type for "none". Taken for a team's name, it would join all who work alone.
fn means_nothing(cell: &str) -> bool {
    let fillers =
        "0 na nd no none null nan nessuno nessuna solo alone individual individuale singolo tbd";
    let cell = fold(cell);
    cell.is_empty() || fillers.split(' ').any(|filler| filler == cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::tests::saved;

    fn roster(text: &str) -> Result<Roster> {
        read(saved(text).path(), &TimeZone::UTC)
    }

    #[test]
    fn an_italian_export_reads_as_the_clean_file() {
        let clean = "id,name,team,deadline\n1,Ada Prova,A,2026-11-21\n2,Ugo Finto,,\n";
        let export = "Nome;Lab 2\nMatricola;Cognome;Nome;Squadra;Proroga\n\
                      1.0;Prova;Ada;A;21/11/2026\n2;Finto;Ugo;-;N/A\n";
        let members = roster(clean).unwrap().members;
        assert_eq!(roster(export).unwrap().members, members);
        assert_eq!(
            members[0].deadline.unwrap().to_string(),
            "2026-11-21T23:59:59Z"
        );
        assert_eq!(members[1].team, None);
    }

    #[test]
    fn a_group_is_not_taken_for_a_team() {
        let roster = roster("id,Group\n1,Tuesday\n").unwrap();
        assert_eq!(roster.members[0].team, None);
        assert_eq!(roster.unused_groups.unwrap(), "Group");
    }

    #[test]
    fn a_repeated_student_is_refused() {
        let error = roster("id,name\n01,A\n1,B\n").unwrap_err().to_string();
        assert!(error.ends_with("row 3: `1` is already on row 2"), "{error}");
    }

    #[test]
    fn a_team_the_size_of_a_section_is_refused() {
        let team = |size| {
            roster(&(1..=size).fold("id,team\n".to_owned(), |text, id| format!("{text}{id},A\n")))
        };
        assert_eq!(team(50).unwrap().members.len(), 50);
        assert!(
            team(51)
                .unwrap_err()
                .to_string()
                .contains("row 52: the team `A`")
        );
    }
}
