//! Othello: replay a file of moves, then print the board and who is ahead.
//! report.md, beside this file, explains the design and its cost.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

const USAGE: &str = "usage: othello FILE [SIZE], where FILE holds moves such as d3 or --";
const USUAL_SIZE: i32 = 8;
const PASS: &str = "--";
/// No move is this long, so there is no need to read more of a word.
const LONGEST_WORD: usize = 20;

/// A row and a column, both from 0. They are signed, so a step may leave the board.
type Square = (i32, i32);

const DIRECTIONS: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Player {
    Black,
    White,
}

impl Player {
    fn opponent(self) -> Player {
        match self {
            Player::Black => Player::White,
            Player::White => Player::Black,
        }
    }
}

#[derive(Clone)]
struct Board {
    size: i32,
    /// Row after row; `None` is an empty square.
    cells: Vec<Option<Player>>,
}

impl Board {
    /// The starting position.
    fn new(size: i32) -> Board {
        let cells = vec![None; (size * size) as usize];
        let mut board = Board { size, cells };
        let half = size / 2;
        board.put((half - 1, half - 1), Player::White);
        board.put((half, half), Player::White);
        board.put((half - 1, half), Player::Black);
        board.put((half, half - 1), Player::Black);
        board
    }

    fn contains(&self, (row, column): Square) -> bool {
        0 <= row && row < self.size && 0 <= column && column < self.size
    }

    /// The owner of the disc on a square. There is no disc outside the board.
    fn disc(&self, (row, column): Square) -> Option<Player> {
        count_visit();
        if self.contains((row, column)) {
            self.cells[(row * self.size + column) as usize]
        } else {
            None
        }
    }

    fn put(&mut self, (row, column): Square, player: Player) {
        count_visit();
        self.cells[(row * self.size + column) as usize] = Some(player);
    }

    /// How many discs `player` would flip in one direction by playing on a square.
    fn flips(&self, player: Player, (row, column): Square, (down, right): (i32, i32)) -> i32 {
        let mut steps = 1;
        loop {
            match self.disc((row + steps * down, column + steps * right)) {
                None => return 0,
                Some(owner) if owner == player => return steps - 1,
                Some(_) => steps += 1,
            }
        }
    }

    fn can_play(&self, player: Player, square: Square) -> bool {
        if self.disc(square).is_some() {
            return false;
        }
        for direction in DIRECTIONS {
            if self.flips(player, square, direction) > 0 {
                return true;
            }
        }
        false
    }

    /// Makes a move, or says why it is illegal and leaves the board as it was.
    fn play(&mut self, player: Player, square: Square) -> Result<(), &'static str> {
        if !self.contains(square) {
            return Err("the square is off the board");
        }
        if self.disc(square).is_some() {
            return Err("the square is occupied");
        }
        if !self.can_play(player, square) {
            return Err("it flips no disc");
        }
        let (row, column) = square;
        for (down, right) in DIRECTIONS {
            for steps in 1..=self.flips(player, square, (down, right)) {
                self.put((row + steps * down, column + steps * right), player);
            }
        }
        self.put(square, player);
        Ok(())
    }

    /// A pass changes nothing, but is legal only for a player who has no move.
    fn pass(&self, player: Player) -> Result<(), &'static str> {
        for row in 0..self.size {
            for column in 0..self.size {
                if self.can_play(player, (row, column)) {
                    return Err("a player who can move may not pass");
                }
            }
        }
        Ok(())
    }

    fn count(&self, player: Player) -> usize {
        let mut discs = 0;
        for row in 0..self.size {
            for column in 0..self.size {
                if self.disc((row, column)) == Some(player) {
                    discs += 1;
                }
            }
        }
        discs
    }
}

/// Turns `d3` or `D3` into row 2, column 3. The square may be off the board.
fn parse_square(word: &str) -> Option<Square> {
    let letter = word.chars().next()?.to_ascii_lowercase();
    if !letter.is_ascii_lowercase() || !word[1..].chars().all(|c| c.is_ascii_digit()) {
        return None;
    }
    let number: i32 = word[1..].parse().ok()?;
    Some((number - 1, letter as i32 - 'a' as i32))
}

/// The next word, or `None` at the end. One word at a time is all that is in memory.
fn next_word(input: &mut impl BufRead) -> Result<Option<String>, String> {
    let mut word = Vec::new();
    for byte in input.bytes() {
        let byte = byte.map_err(|error| format!("cannot read the moves: {error}"))?;
        if !byte.is_ascii_whitespace() {
            word.push(byte);
        }
        // Some editors start a file with this invisible mark.
        if word == "\u{feff}".as_bytes() {
            word.clear();
        }
        if word.len() == LONGEST_WORD || (byte.is_ascii_whitespace() && !word.is_empty()) {
            break;
        }
    }
    if word.is_empty() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&word).into_owned()))
}

/// The board after all the moves, or a message about the first illegal one.
fn replay(mut moves: impl BufRead, size: i32) -> Result<Board, String> {
    let mut board = Board::new(size);
    let mut player = Player::Black;
    let mut number: u64 = 1;
    while let Some(word) = next_word(&mut moves)? {
        let outcome = match parse_square(&word) {
            Some(square) => board.play(player, square),
            None if word == PASS => board.pass(player),
            None => Err("a move is a letter and a number, such as d3, or -- to pass"),
        };
        if let Err(reason) = outcome {
            return Err(format!("move {number}, {word:?} by {player:?}: {reason}"));
        }
        player = player.opponent();
        number += 1;
    }
    Ok(board)
}

fn draw(board: &Board) -> String {
    let margin = board.size.to_string().len();
    let mut text = " ".repeat(margin);
    text.extend(('a'..='z').take(board.size as usize));
    text.push('\n');
    for row in 0..board.size {
        text += &format!("{:margin$}", row + 1);
        for column in 0..board.size {
            text.push(match board.disc((row, column)) {
                Some(Player::Black) => 'N',
                Some(Player::White) => 'B',
                None => '.',
            });
        }
        text.push('\n');
    }
    text
}

fn result(board: &Board) -> String {
    let white = board.count(Player::White);
    let black = board.count(Player::Black);
    let winner = if black > white {
        "Vince il Nero"
    } else if white > black {
        "Vince il Bianco"
    } else {
        "Pareggio"
    };
    format!("{white} pedine bianche\n{black} pedine nere\n{winner}")
}

fn parse_size(word: &str) -> Result<i32, String> {
    match word.parse() {
        Ok(size @ 4..=26) if size % 2 == 0 => Ok(size),
        _ => Err(format!("the size must be even, from 4 to 26, not {word:?}")),
    }
}

fn run() -> Result<(), String> {
    // `env::args` would panic on a file name that is not valid Unicode.
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (path, size) = match &arguments[..] {
        [path] => (path, USUAL_SIZE),
        [path, size] => (path, parse_size(&size.to_string_lossy())?),
        _ => return Err(USAGE.to_string()),
    };
    let file = File::open(path).map_err(|error| format!("cannot open {path:?}: {error}"))?;
    let board = replay(BufReader::new(file), size)?;
    writeln!(io::stdout(), "{}\n{}", draw(&board), result(&board))
        .map_err(|error| format!("cannot print the board: {error}"))
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

/// Does nothing here. The tests swap in a counter, to check the costs in the report.
#[cfg(not(test))]
fn count_visit() {}

#[cfg(test)]
use tests::count_visit;

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    thread_local! {
        static VISITS: Cell<i32> = const { Cell::new(0) };
    }

    pub fn count_visit() {
        VISITS.with(|visits| visits.set(visits.get() + 1));
    }

    /// How many cells `work` reads or writes.
    fn visits<T>(work: impl FnOnce() -> T) -> i32 {
        VISITS.set(0);
        work();
        VISITS.get()
    }

    fn output(moves: &str, size: i32) -> Result<String, String> {
        let board = replay(moves.as_bytes(), size)?;
        Ok(format!("{}\n{}", draw(&board), result(&board)))
    }

    fn legal_moves(board: &Board, player: Player) -> Vec<Square> {
        let mut moves = Vec::new();
        for row in 0..board.size {
            for column in 0..board.size {
                if board.can_play(player, (row, column)) {
                    moves.push((row, column));
                }
            }
        }
        moves
    }

    /// Adds to `counts[d]` the sequences of d + 1 plies that start from `board`.
    fn perft(board: &Board, player: Player, counts: &mut [usize]) {
        let moves = legal_moves(board, player);
        counts[0] += moves.len().max(1);
        if counts.len() == 1 {
            return;
        }
        if moves.is_empty() {
            board.pass(player).unwrap();
            perft(board, player.opponent(), &mut counts[1..]);
        }
        for square in moves {
            let mut next = board.clone();
            next.play(player, square).unwrap();
            perft(&next, player.opponent(), &mut counts[1..]);
        }
    }

    /// A whole game of first legal moves: its text, its moves and its passes.
    fn whole_game(size: i32) -> (String, i32, i32) {
        let (mut text, mut moves, mut passes) = (String::new(), 0, 0);
        let mut board = Board::new(size);
        let mut player = Player::Black;
        while !text.ends_with("-- -- ") {
            if let Some(&(row, column)) = legal_moves(&board, player).first() {
                board.play(player, (row, column)).unwrap();
                text += &format!("{}{} ", char::from(b'a' + column as u8), row + 1);
                moves += 1;
            } else {
                text += "-- ";
                passes += 1;
            }
            player = player.opponent();
        }
        (text, moves, passes)
    }

    /// White on the left half and nothing else: Black must search everywhere in vain.
    fn half_white(size: i32) -> Board {
        let white = |index| (index % size < size / 2).then_some(Player::White);
        let cells = (0..size * size).map(white).collect();
        Board { size, cells }
    }

    #[test]
    fn prints_the_example_of_the_statement() {
        let expected = " abcdefgh\n1........\n2........\n3...N....\n4...NN...\n5...NB...\n\
                        6........\n7........\n8........\n\n\
                        1 pedine bianche\n4 pedine nere\nVince il Nero";
        for moves in ["d3\n", "D3", "\u{feff}d3\r\n", "\u{feff}\n\t d3 \n\n"] {
            assert_eq!(output(moves, 8).unwrap(), expected);
        }
    }

    #[test]
    fn names_the_other_two_results() {
        assert!(output("", 8).unwrap().ends_with("2 pedine nere\nPareggio"));
        let white_ahead = output("c4 e3 f6 b4", 8).unwrap();
        assert!(white_ahead.ends_with("Vince il Bianco"), "{white_ahead}");
    }

    /// The figures are Aart Bik's.
    #[test]
    fn counts_the_move_sequences_up_to_depth_nine() {
        let mut counts = [0; 9];
        perft(&Board::new(8), Player::Black, &mut counts);
        assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]);
    }

    #[test]
    fn an_error_names_the_move_its_number_and_the_player() {
        for (moves, start) in [
            ("d4", r#"move 1, "d4" by Black: the square is occupied"#),
            ("d3 i3", r#"move 2, "i3" by White: the square is off"#),
            ("d0", r#"move 1, "d0" by Black: the square is off"#),
            ("d33", r#"move 1, "d33" by Black: the square is off"#),
            ("d3 c3 a1", r#"move 3, "a1" by Black: it flips no disc"#),
            ("d3 --", r#"move 2, "--" by White: a player who can move"#),
            ("d", r#"move 1, "d" by Black: a move is"#),
            ("d+3", r#"move 1, "d+3" by Black: a move is"#),
            ("è3", r#"move 1, "è3" by Black: a move is"#),
            ("d9999999999", r#"move 1, "d9999999999" by Black: a move"#),
        ] {
            let message = output(moves, 8).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
        assert!(replay(BufReader::new(io::repeat(0xff)), 8).is_err());
    }

    #[test]
    fn takes_even_sizes_from_4_to_26() {
        let valid = |size: &i32| parse_size(&size.to_string()).is_ok();
        let sizes: Vec<i32> = (-2..30).filter(valid).collect();
        assert_eq!(sizes, [4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26]);
        assert_eq!(draw(&Board::new(4)), " abcd\n1....\n2.BN.\n3.NB.\n4....\n");
        let large = output("e4", 10).unwrap();
        assert!(large.starts_with("  abcdefghij\n 1..........\n"));
        assert!(large.contains("\n 5....NN....\n") && large.contains("\n10..........\n"));
    }

    #[test]
    fn setting_up_and_printing_are_quadratic() {
        for n in (4..=26).step_by(2) {
            let board = Board::new(n);
            assert_eq!(board.cells.len() as i32, n * n);
            assert_eq!(visits(|| Board::new(n)), 4);
            assert_eq!(visits(|| draw(&board)), n * n);
            assert_eq!(visits(|| result(&board)), 2 * n * n);
        }
    }

    #[test]
    fn a_move_is_linear() {
        for n in [4, 8, 16, 32, 64, 128] {
            // Black on the rim and White inside: the move flips in all eight directions.
            let mut board = Board::new(n);
            for row in 0..n {
                for column in 0..n {
                    let inside = (1..n - 1).contains(&row) && (1..n - 1).contains(&column);
                    let owner = if inside { Player::White } else { Player::Black };
                    board.put((row, column), owner);
                }
            }
            board.cells[(n / 2 * n + n / 2) as usize] = None;
            let cost = visits(|| board.play(Player::Black, (n / 2, n / 2)).unwrap());
            assert!(n <= cost && cost <= 13 * n, "{cost} visits for n = {n}");
        }
    }

    #[test]
    fn a_pass_is_at_most_cubic() {
        for n in [4, 8, 16, 32, 64, 128] {
            let cost = visits(|| half_white(n).pass(Player::Black).unwrap());
            assert!(n * n <= cost && cost <= 5 * n.pow(3), "{cost}, n = {n}");
            assert!(cost <= 9 * n * n, "the report's finer count, for n = {n}");
        }
    }

    #[test]
    fn a_whole_game_keeps_to_the_total_bound() {
        for n in (4..=26).step_by(2) {
            let (text, m, s) = whole_game(n);
            let cost = visits(|| output(&text, n).unwrap());
            let bound = 4 * n * n + 13 * m * n + 5 * s * n.pow(3);
            assert!(cost <= bound, "{cost} visits for n = {n}, over {bound}");

            // Up to the first pass, there is no cubic term to hide a slow move behind.
            let opening = text.split(PASS).next().unwrap();
            let m = opening.split_whitespace().count() as i32;
            assert!(visits(|| output(opening, n).unwrap()) <= 4 * n * n + 13 * m * n);
        }
    }
}
