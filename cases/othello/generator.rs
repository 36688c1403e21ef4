//! Prints a file of Othello moves for `judge hunt`, from the random choices on stdin:
//! a legal game, sometimes with one illegal move or pass at its end.
//! With every choice at 0 it is the single move `d3`.

use std::io;

/// Random play takes dozens of moves to reach an edge or a pass. These get there soon,
/// which keeps counterexamples short.
const OPENINGS: [&str; 8] = [
    "d3",
    "f5",
    "d3 c3 b3 b2 b1 a1",
    "e6 f6 g6 g7 g8 h8",
    "d3 c3 b3 b2 f5 a3 a1 c1 --",
    "e6 f6 g6 g7 c4 h6 h8 f8 --",
    "d3 c3 f5 d2 d1 e1 b2 c1 --",
    "f5 f6 d3 g5 h5 h4 g7 h6 --",
];

/// After each move, the game stops with one chance in this many.
const STOP_ODDS: usize = 20;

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

#[derive(Clone, Copy)]
enum Ending {
    Legal,
    IllegalPass,
    Occupied,
    FlipsNothing,
    OffBoard,
}

const ENDINGS: [Ending; 9] = [
    Ending::Legal,
    Ending::Legal,
    Ending::Legal,
    Ending::Legal,
    Ending::Legal,
    Ending::IllegalPass,
    Ending::Occupied,
    Ending::FlipsNothing,
    Ending::OffBoard,
];

/// One of `0..count`, by the next choice; 0 once the choices have run out.
fn pick(count: usize) -> usize {
    let mut line = String::new();
    let choice = match io::stdin().read_line(&mut line) {
        Ok(_) => line.trim().parse().unwrap_or(0.0),
        Err(_) => 0.0,
    };
    usize::min((choice * count as f64) as usize, count - 1)
}

/// A row and a column, as they are written: both from 1, with column 1 for `a`.
type Square = (i32, i32);

fn squares() -> impl Iterator<Item = Square> {
    (1..=8).flat_map(|row| (1..=8).map(move |column| (row, column)))
}

/// The squares just outside the board that a letter and a digit can name.
fn rim() -> impl Iterator<Item = Square> {
    (1..=8).flat_map(|along| [(along, 9), (9, along), (0, along)])
}

/// A position as the player to move sees it, and the moves that led to it.
struct Game {
    mine: Vec<Square>,
    theirs: Vec<Square>,
    moves: Vec<String>,
}

impl Game {
    fn is_empty(&self, square: Square) -> bool {
        !self.mine.contains(&square) && !self.theirs.contains(&square)
    }

    /// The discs that a move would flip, whether or not the square may be played.
    fn flips(&self, (row, column): Square) -> Vec<Square> {
        let mut flipped = Vec::new();
        for (down, right) in DIRECTIONS {
            let mut run = Vec::new();
            let mut next = (row + down, column + right);
            while self.theirs.contains(&next) {
                run.push(next);
                next = (next.0 + down, next.1 + right);
            }
            if self.mine.contains(&next) {
                flipped.append(&mut run);
            }
        }
        flipped
    }

    fn legal_moves(&self) -> Vec<Square> {
        squares()
            .filter(|&square| self.is_empty(square) && !self.flips(square).is_empty())
            .collect()
    }

    fn is_over(&self) -> bool {
        let other_side = Game {
            mine: self.theirs.clone(),
            theirs: self.mine.clone(),
            moves: Vec::new(),
        };
        self.legal_moves().is_empty() && other_side.legal_moves().is_empty()
    }

    fn end_turn(&mut self, written: String) {
        self.moves.push(written);
        std::mem::swap(&mut self.mine, &mut self.theirs);
    }

    fn pass(&mut self) {
        self.end_turn("--".to_string());
    }

    fn play(&mut self, (row, column): Square) {
        let flipped = self.flips((row, column));
        self.theirs.retain(|square| !flipped.contains(square));
        self.mine.extend(flipped);
        self.mine.push((row, column));
        self.end_turn(format!("{}{row}", char::from(b'`' + column as u8)));
    }

    /// Plays one of the illegal `squares`, if there is any: by preference one that is
    /// `tempting`, which a careless program takes for legal.
    fn play_illegal(&mut self, squares: Vec<Square>, tempting: fn(&Game, Square) -> bool) {
        let mut chosen = squares.clone();
        chosen.retain(|&square| tempting(self, square));
        if chosen.is_empty() {
            chosen = squares;
        }
        if !chosen.is_empty() {
            self.play(chosen[pick(chosen.len())]);
        }
    }

    fn finish(&mut self, ending: Ending) {
        let would_flip = |game: &Game, square| !game.flips(square).is_empty();
        let touches_theirs = |game: &Game, (row, column): Square| {
            let beside = DIRECTIONS.map(|(down, right)| (row + down, column + right));
            beside.iter().any(|square| game.theirs.contains(square))
        };
        match ending {
            Ending::IllegalPass if !self.legal_moves().is_empty() => self.pass(),
            Ending::Legal | Ending::IllegalPass => {}
            Ending::Occupied => {
                let occupied = squares().filter(|&square| !self.is_empty(square));
                self.play_illegal(occupied.collect(), would_flip);
            }
            Ending::FlipsNothing => {
                let idle = squares().filter(|&s| self.is_empty(s) && !would_flip(self, s));
                self.play_illegal(idle.collect(), touches_theirs);
            }
            Ending::OffBoard => self.play_illegal(rim().collect(), would_flip),
        }
    }
}

pub fn main() {
    // Chosen first, so that a shorter game keeps its ending.
    let ending = ENDINGS[pick(ENDINGS.len())];
    let mut game = Game {
        mine: vec![(4, 5), (5, 4)],
        theirs: vec![(4, 4), (5, 5)],
        moves: Vec::new(),
    };
    for word in OPENINGS[pick(OPENINGS.len())].split(' ') {
        match word.as_bytes() {
            &[letter @ b'a'..=b'h', digit] => {
                game.play((i32::from(digit - b'0'), i32::from(letter - b'`')));
            }
            _ => game.pass(),
        }
    }
    while !game.is_over() && pick(STOP_ODDS) > 0 {
        let legal = game.legal_moves();
        // Drawn for a pass too, so that every turn takes two choices.
        match legal.get(pick(legal.len().max(1))) {
            Some(&square) => game.play(square),
            None => game.pass(),
        }
    }
    game.finish(ending);
    println!("{}", game.moves.join(" "));
}
