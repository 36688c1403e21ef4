//! Prints commands for Agenda, made from the random choices on standard input.
//!
//! Dates gather at the ends of two neighbouring months and hours at the ends of the day, so
//! that appointments clash and ranges begin and end on them.

use std::collections::BTreeMap;
use std::io;

const MONTH_LENGTHS: [i32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const CATEGORIES: [&str; 3] = ["lavoro", "casa", "sport"];
const TEXTS: [&str; 4] = ["", "", " riunione", " due ore di statistiche"];
const UNKNOWN_COMMANDS: [&str; 3] = ["aiuto", "cancella 1 1 0", "orario 1 1 1 1 casa"];

/// Picks one of `count` things by the next choice; the first, once the choices run out.
fn pick(count: i32) -> i32 {
    let mut line = String::new();
    let choice = match io::stdin().read_line(&mut line) {
        Ok(_) => line.trim().parse().unwrap_or(0.0),
        Err(_) => 0.0,
    };
    ((choice * f64::from(count)) as i32).clamp(0, count - 1)
}

fn one_of<T: Copy>(things: &[T]) -> T {
    things[pick(things.len() as i32) as usize]
}

/// No month that does not exist has any days.
fn length(month: i32) -> i32 {
    match month {
        1..=12 => MONTH_LENGTHS[month as usize - 1],
        _ => 0,
    }
}

fn date(home: i32) -> (i32, i32) {
    let month = match pick(40) {
        0..=23 => home,
        24..=33 => home % 12 + 1,
        34..=37 => 1 + pick(12),
        38 => 13,
        _ => 0,
    };
    let last = length(month).max(1);
    let day = match pick(20) {
        0..=6 => 1,
        7..=8 => 2,
        9..=14 => last,
        15..=16 => 1 + pick(last),
        17..=18 => last + 1,
        _ => 0,
    };
    (month, day)
}

fn hour() -> i32 {
    match pick(20) {
        0..=8 => 0,
        9..=14 => 23,
        15..=17 => pick(24),
        18 => 24,
        _ => -1,
    }
}

fn category() -> &'static str {
    match pick(20) {
        0..=8 => "lavoro",
        9..=13 => "casa",
        14..=18 => "sport",
        _ => one_of(&["studio", "lavori", "cas"]),
    }
}

type Bookings = BTreeMap<(i32, i32, i32), &'static str>;

/// Whether some share ends in half a tenth, as 6.25% does. Languages round that differently.
fn has_tie(bookings: &Bookings) -> bool {
    let total = bookings.len();
    CATEGORIES.iter().any(|category| {
        let hours = bookings.values().filter(|name| *name == category).count();
        total > 0 && 2000 * hours % (2 * total) == total
    })
}

fn insertion(home: i32, bookings: &mut Bookings) -> String {
    let ((month, day), hour, category) = (date(home), hour(), category());
    let exists = (1..=length(month)).contains(&day) && (0..24).contains(&hour);
    if exists && CATEGORIES.contains(&category) {
        bookings.entry((month, day, hour)).or_insert(category);
    }
    let text = one_of(&TEXTS);
    format!("inserisci {month} {day} {hour} {category}{text}")
}

fn range(home: i32) -> String {
    let ((month, day), (other_month, other_day)) = (date(home), date(home));
    let category = category();
    format!("ore {month} {day} {other_month} {other_day} {category}")
}

pub fn main() {
    // February is the month most often got wrong, so it comes up more than the others.
    let home = one_of(&[1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    let mut bookings = Bookings::new();
    let mut commands = Vec::new();
    while commands.len() < 200 && pick(24) > 0 {
        match pick(20) {
            0..=2 if has_tie(&bookings) => {}
            0..=2 => commands.push("statistiche".to_string()),
            3..=12 => commands.push(insertion(home, &mut bookings)),
            13..=18 => commands.push(range(home)),
            _ => commands.push(one_of(&UNKNOWN_COMMANDS).to_string()),
        }
    }
    if commands.is_empty() {
        commands.push("statistiche".to_string());
    }
    println!("{}", commands.join("\n"));
}
