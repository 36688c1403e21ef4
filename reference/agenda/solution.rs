//! Agenda: one-hour appointments over a year, with totals by category.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

const DAYS_IN_MONTH: [usize; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS: usize = 365;
const HOURS: usize = 24;
const CATEGORIES: [&str; 3] = ["lavoro", "casa", "sport"];

const INSERT_USAGE: &str = "inserisci MONTH DAY HOUR CATEGORY [text]";
const HOURS_USAGE: &str = "ore MONTH DAY MONTH DAY CATEGORY";

/// The place of a date in the year, from 0 for 1 January, if the date exists.
fn day_of_year(month: i64, day: i64) -> Option<usize> {
    let months_before = usize::try_from(month).ok()?.checked_sub(1)?;
    let days_before = usize::try_from(day).ok()?.checked_sub(1)?;
    if days_before >= *DAYS_IN_MONTH.get(months_before)? {
        return None;
    }
    Some(DAYS_IN_MONTH[..months_before].iter().sum::<usize>() + days_before)
}

/// The category of that name, if there is one.
fn category(name: &str) -> Option<&'static str> {
    CATEGORIES.into_iter().find(|known| *known == name)
}

/// For each hour of each day, the category of its appointment.
/// No command shows an appointment's text, so that is not kept.
struct Agenda {
    days: Vec<[Option<&'static str>; HOURS]>,
}

impl Agenda {
    fn new() -> Self {
        let days = vec![[None; HOURS]; DAYS];
        Agenda { days }
    }

    /// Books an hour if it is free. `None` means that the day, hour or category does not exist.
    fn insert(&mut self, day: Option<usize>, hour: i64, name: &str) -> Option<String> {
        let category = category(name)?;
        let slot = self.days[day?].get_mut(usize::try_from(hour).ok()?)?;
        if slot.is_some() {
            return Some("occupato".into());
        }
        *slot = Some(category);
        Some("ok".into())
    }

    /// The hours of a category between two days, both included, whichever comes first.
    fn hours(&self, one: usize, other: usize, category: &str) -> usize {
        let days = &self.days[one.min(other)..=one.max(other)];
        let slots = days.iter().flatten();
        slots.filter(|slot| **slot == Some(category)).count()
    }

    fn statistics(&self) -> String {
        let hours = CATEGORIES.map(|category| self.hours(0, DAYS - 1, category));
        let total: usize = hours.iter().sum();
        let mut lines = Vec::new();
        for (category, hours) in CATEGORIES.iter().zip(hours) {
            let share = match total {
                0 => 0.0,
                _ => 100.0 * hours as f64 / total as f64,
            };
            lines.push(format!("{category} {hours} {share:.1}%"));
        }
        lines.join("\n")
    }

    /// The answer to one command. A command that names something that does not exist is
    /// answered `errore`; one that lacks a field, or a number where one belongs, is an `Err`.
    fn answer(&mut self, words: &[&str]) -> Result<String, String> {
        let answer = match *words {
            ["inserisci", month, day, hour, name, ..] => {
                self.insert(date(month, day)?, number(hour)?, name)
            }
            ["ore", month, day, other_month, other_day, name] => {
                let (one, other) = (date(month, day)?, date(other_month, other_day)?);
                match (one, other, category(name)) {
                    (Some(one), Some(other), Some(category)) => {
                        Some(self.hours(one, other, category).to_string())
                    }
                    _ => None,
                }
            }
            ["statistiche"] => Some(self.statistics()),
            ["inserisci", ..] => return Err(format!("expected {INSERT_USAGE}")),
            ["ore", ..] => return Err(format!("expected {HOURS_USAGE}")),
            ["statistiche", ..] => return Err("expected nothing after statistiche".into()),
            _ => None,
        };
        Ok(answer.unwrap_or("errore".into()))
    }
}

fn number(word: &str) -> Result<i64, String> {
    word.parse()
        .map_err(|error| format!("cannot read {word:?} as a number: {error}"))
}

fn date(month: &str, day: &str) -> Result<Option<usize>, String> {
    Ok(day_of_year(number(month)?, number(day)?))
}

/// Shows a text to a person at a terminal, and to nobody else.
fn tell(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("{text}");
    }
}

/// Answers each line as soon as it is read.
fn run(input: impl BufRead, output: &mut impl Write) -> Result<(), String> {
    let mut agenda = Agenda::new();
    tell("> ");
    for (line_number, line) in (1_u64..).zip(input.lines()) {
        let line = line.map_err(|error| format!("cannot read line {line_number}: {error}"))?;
        let words: Vec<&str> = line.split_whitespace().collect();
        if !words.is_empty() {
            let answer = agenda
                .answer(&words)
                .map_err(|problem| format!("line {line_number}: {problem}"))?;
            writeln!(output, "{answer}").map_err(|error| format!("cannot print: {error}"))?;
        }
        tell("> ");
    }
    tell("\n");
    Ok(())
}

pub fn main() -> ExitCode {
    tell("Type one command a line, and Ctrl-D to finish:\n");
    tell(&format!(
        "  {INSERT_USAGE}\n  {HOURS_USAGE}\n  statistiche\n"
    ));
    tell(&format!("Categories: {}\n", CATEGORIES.join(", ")));
    match run(io::stdin().lock(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("agenda: {message}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(commands: &str) -> Result<String, String> {
        let mut output = Vec::new();
        run(commands.as_bytes(), &mut output)?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn the_year_has_365_days_in_order() {
        let dates = (-1..=13).flat_map(|month| (-1..=32).map(move |day| (month, day)));
        let days = dates.filter_map(|(month, day)| day_of_year(month, day));
        assert!(days.eq(0..365));
        assert_eq!(day_of_year(2, 29), None);
        assert_eq!(day_of_year(8, 31), Some(242));
    }

    #[test]
    fn a_day_has_the_hours_0_to_23() {
        let commands: String = (-1..=24)
            .map(|hour| format!("inserisci 12 31 {hour} casa\n"))
            .collect();
        let expected = format!("errore\n{}errore\n", "ok\n".repeat(24));
        assert_eq!(answers(&commands), Ok(expected));
    }

    #[test]
    fn the_first_appointment_stays() {
        let commands = "inserisci 3 4 5 casa spesa al mercato\ninserisci 3 4 5 sport\n\
                        ore 3 4 3 4 casa\nore 3 4 3 4 sport\n";
        assert_eq!(answers(commands).unwrap(), "ok\noccupato\n1\n0\n");
    }

    #[test]
    fn both_dates_count_in_either_order() {
        let commands = "inserisci 1 30 23 sport\ninserisci 1 31 0 sport\n\
                        inserisci 2 1 23 sport\ninserisci 2 2 0 sport\n\
                        ore 1 31 2 1 sport\nore 2 1 1 31 sport\n";
        assert_eq!(answers(commands).unwrap(), "ok\nok\nok\nok\n2\n2\n");
    }

    #[test]
    fn three_hours_of_seven_are_42_9_percent() {
        let mut agenda = Agenda::new();
        for (hour, category) in (0..).zip([0, 0, 0, 1, 1, 1, 2]) {
            agenda.insert(Some(0), hour, CATEGORIES[category]);
        }
        let expected = "lavoro 3 42.9%\ncasa 3 42.9%\nsport 1 14.3%";
        assert_eq!(agenda.statistics(), expected);
    }

    #[test]
    fn an_empty_agenda_has_shares_of_zero() {
        let expected = "lavoro 0 0.0%\ncasa 0 0.0%\nsport 0 0.0%\n";
        assert_eq!(answers("\nstatistiche").unwrap(), expected);
    }

    #[test]
    fn what_does_not_exist_is_an_error_and_the_program_goes_on() {
        for command in [
            "inserisci 4 31 9 casa",
            "inserisci 1 1 9 studio",
            "inserisci -9223372036854775808 1 9 casa",
            "ore 0 1 1 1 casa",
            "ore 1 1 13 1 casa",
            "ore 1 1 1 1 studio",
            "cancella 1 1 9",
        ] {
            let commands = format!("{command}\ninserisci 1 1 9 casa\n");
            assert_eq!(answers(&commands).unwrap(), "errore\nok\n", "{command}");
        }
    }

    #[test]
    fn a_malformed_command_stops_the_program_and_names_its_line() {
        for command in ["inserisci 1 1", "ore 1 x 1 1 casa", "ore", "statistiche 3"] {
            let problem = answers(&format!("statistiche\n{command}\n")).unwrap_err();
            assert!(problem.starts_with("line 2: "), "{problem}");
        }
        assert!(run(&b"\xff\n"[..], &mut Vec::new()).is_err());
    }
}
