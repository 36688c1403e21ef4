//! Mastermind: guess a secret of five digits, always trying the first code that agrees
//! with every answer so far.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

const LENGTH: usize = 5;
const CODES: usize = 100_000;
const MAX_GUESSES: usize = 20;

/// What the holder of the secret says about one guess.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Answer {
    strikes: usize,
    balls: usize,
}

const WIN: Answer = Answer {
    strikes: LENGTH,
    balls: 0,
};

/// The three ways in which a game ends.
#[derive(Debug, PartialEq)]
enum Ending {
    Found,
    NoCodeLeft,
    OutOfGuesses,
}

/// The answer that `guess` would get if the secret were `secret`.
fn score(mut guess: usize, mut secret: usize) -> Answer {
    let mut strikes = 0;
    // How often each digit occurs in each code, leaving out the strikes.
    let mut in_guess = [0; 10];
    let mut in_secret = [0; 10];
    for _ in 0..LENGTH {
        if guess % 10 == secret % 10 {
            strikes += 1;
        } else {
            in_guess[guess % 10] += 1;
            in_secret[secret % 10] += 1;
        }
        guess /= 10;
        secret /= 10;
    }
    let mut balls = 0;
    for digit in 0..10 {
        balls += usize::min(in_guess[digit], in_secret[digit]);
    }
    Answer { strikes, balls }
}

/// Whether `code`, as the secret, would have given every answer in `history`.
fn agrees(code: usize, history: &[(usize, Answer)]) -> bool {
    history
        .iter()
        .all(|&(guess, answer)| score(guess, code) == answer)
}

/// Plays one game. `ask` shows a guess to the other player and returns the answer.
fn play(
    max_guesses: usize,
    mut ask: impl FnMut(usize) -> Result<Answer, String>,
) -> Result<Ending, String> {
    let mut history = Vec::new();
    // A code that disagrees with an answer always will, so one sweep is enough.
    for code in 0..CODES {
        if agrees(code, &history) {
            let answer = ask(code)?;
            if answer == WIN {
                return Ok(Ending::Found);
            }
            history.push((code, answer));
            if history.len() == max_guesses {
                return Ok(Ending::OutOfGuesses);
            }
        }
    }
    Ok(Ending::NoCodeLeft)
}

fn parse_count(word: &str) -> Result<usize, String> {
    match word.parse() {
        Ok(count) if count <= LENGTH => Ok(count),
        _ => Err(format!("{word:?} is not a number from 0 to {LENGTH}")),
    }
}

/// Reads the next line that is not blank as `STRIKES BALLS`.
fn read_answer(input: impl BufRead) -> Result<Answer, String> {
    for line in input.lines() {
        let line = line.map_err(|error| format!("cannot read the answer: {error}"))?;
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [] => continue,
            [strikes, balls] => {
                return Ok(Answer {
                    strikes: parse_count(strikes)?,
                    balls: parse_count(balls)?,
                });
            }
            _ => return Err(format!("expected STRIKES BALLS, as in 1 2, got {line:?}")),
        }
    }
    Err("the input ended before the game did".to_string())
}

/// Speaks to a person at a terminal, and stays silent in a script.
fn tell(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("{text}");
    }
}

fn ask_player(guess: usize) -> Result<Answer, String> {
    writeln!(io::stdout(), "{guess:0LENGTH$}")
        .map_err(|error| format!("cannot print the guess: {error}"))?;
    tell("strikes and balls: ");
    read_answer(io::stdin().lock())
}

pub fn main() -> ExitCode {
    tell("Think of a code of 5 digits. Answer each guess with two numbers, as in 1 2:\n");
    tell("right digits in the right place (strikes), then in a wrong place (balls).\n");
    match play(MAX_GUESSES, ask_player) {
        Ok(Ending::Found) => tell("Found it.\n"),
        Ok(Ending::NoCodeLeft) => tell("No code agrees with all those answers.\n"),
        Ok(Ending::OutOfGuesses) => tell("I have no guesses left.\n"),
        Err(message) => {
            eprintln!("error: {message}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    /// A game against an honest player: each guess and its answer, and how it ended.
    fn game(secret: usize, max_guesses: usize) -> (Vec<String>, Ending) {
        let mut lines = Vec::new();
        let ending = play(max_guesses, |guess| {
            let answer = score(guess, secret);
            lines.push(format!("{guess:05} {} {}", answer.strikes, answer.balls));
            Ok(answer)
        });
        (lines, ending.unwrap())
    }

    /// Plays all the games in `alive` at once: they share a guess, the first code
    /// alive, and part ways by its answer. Writes each secret's number of guesses.
    fn play_together(alive: &[usize], turn: usize, lengths: &mut [usize]) {
        let guess = alive[0];
        lengths[guess] = turn;
        let mut by_answer: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &secret in &alive[1..] {
            let Answer { strikes, balls } = score(guess, secret);
            by_answer.entry((strikes, balls)).or_default().push(secret);
        }
        for secrets in by_answer.values() {
            play_together(secrets, turn + 1, lengths);
        }
    }

    #[test]
    fn replays_the_three_games_of_the_sheet() {
        let transcript = |secret| game(secret, MAX_GUESSES).0.join(", ");
        assert_eq!(
            transcript(13732),
            "00000 0 0, 11111 1 0, 12222 2 0, 12333 2 2, 13234 3 1, 13253 2 2, \
             13632 4 0, 13732 5 0"
        );
        assert_eq!(
            transcript(98765),
            "00000 0 0, 11111 0 0, 22222 0 0, 33333 0 0, 44444 0 0, 55555 1 0, \
             56666 1 1, 75677 0 3, 86758 1 3, 87569 1 4, 97856 1 4, 98765 5 0"
        );
        assert_eq!(
            transcript(10016),
            "00000 2 0, 00111 2 2, 01012 2 2, 01103 0 4, 10014 4 0, 10015 4 0, 10016 5 0"
        );
    }

    #[test]
    fn all_secrets_take_916_827_guesses() {
        let codes: Vec<usize> = (0..CODES).collect();
        let mut lengths = vec![0; CODES];
        play_together(&codes, 1, &mut lengths);
        assert_eq!(lengths.iter().sum::<usize>(), 916_827);

        let mut games = [0; 15];
        for &length in &lengths {
            games[length - 1] += 1;
        }
        let expected = [
            1, 5, 43, 278, 1240, 3515, 7564, 14086, 23886, 37990, 9181, 1968, 235, 7, 1,
        ];
        assert_eq!(games, expected);
        assert_eq!(lengths[99678], 15);

        // The shortcut counts what `play` does: try the last secret of each length.
        for length in 1..=15 {
            let secret = lengths.iter().rposition(|&other| other == length).unwrap();
            let (lines, ending) = game(secret, MAX_GUESSES);
            assert_eq!((lines.len(), ending), (length, Ending::Found));
        }
    }

    #[test]
    fn stops_at_the_cap_but_may_win_on_the_last_guess() {
        let (lines, ending) = game(13732, 7);
        assert_eq!((lines.len(), ending), (7, Ending::OutOfGuesses));
        let (lines, ending) = game(13732, 8);
        assert_eq!((lines.len(), ending), (8, Ending::Found));
    }

    #[test]
    fn stops_when_no_code_is_left() {
        let mut guesses = Vec::new();
        let ending = play(MAX_GUESSES, |guess| {
            guesses.push(guess);
            read_answer("0 0\n".as_bytes())
        });
        assert_eq!(ending, Ok(Ending::NoCodeLeft));
        assert_eq!(guesses, (0..10).map(|d| d * 11111).collect::<Vec<_>>());
    }

    #[test]
    fn refuses_malformed_answers_in_one_line() {
        assert_eq!(read_answer("\n 5\t0 \r\n".as_bytes()), Ok(WIN));
        let malformed: [&[u8]; 7] = [b"", b"1", b"1 2 3", b"a b", b"6 0", b"0 -1", b"\xff 0"];
        for input in malformed {
            assert_eq!(read_answer(input).unwrap_err().lines().count(), 1);
        }
    }
}
