//! Prints a matrix for `judge hunt`, from the random choices on stdin.
//! With every choice at 0 it is the single row `1 0 1`.

use std::io;

const MAX_ROWS: usize = 5;
const MAX_COLUMNS: usize = 6;
/// Small, so that the product can be worked out on paper.
const NUMBERS: [i64; 8] = [1, 1, 1, 2, 2, 3, -1, -2];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Balanced,
    OffByOne,
    OppositeSign,
    Jump,
    ZeroOnEdge,
    RowWithoutZero,
    Wraps32,
    Wraps64,
}

/// Each kind with its weight, simplest first. Only the first gives `true`.
const KINDS: [(Kind, usize); 8] = [
    (Kind::Balanced, 11),
    (Kind::OffByOne, 2),
    (Kind::OppositeSign, 1),
    (Kind::Jump, 3),
    (Kind::ZeroOnEdge, 3),
    (Kind::RowWithoutZero, 1),
    (Kind::Wraps32, 1),
    (Kind::Wraps64, 2),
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

fn pick_kind() -> Kind {
    let mut kinds = Vec::new();
    for (kind, weight) in KINDS {
        kinds.extend(vec![kind; weight]);
    }
    kinds[pick(kinds.len())]
}

/// The numbers on either side of a row's zero.
struct Row {
    left: Vec<i64>,
    right: Vec<i64>,
}

fn pick_row(columns: usize, zero: usize) -> Row {
    let numbers = |count| (0..count).map(|_| NUMBERS[pick(NUMBERS.len())]).collect();
    Row {
        left: numbers(zero),
        right: numbers(columns - zero - 1),
    }
}

/// Rows whose zeros form a strip, unless `kind` asks for a jump or a zero on the edge.
fn pick_rows(kind: Kind) -> Vec<Row> {
    let mut columns = if kind == Kind::Jump { 5 } else { 3 };
    while columns < MAX_COLUMNS && pick(3) > 0 {
        columns += 1;
    }
    let last_inside = columns - 2;
    let mut zero = 1 + pick(last_inside);
    let mut rows = Vec::new();
    if kind == Kind::Jump {
        let from = if zero < 3 { 1 } else { last_inside };
        zero = if zero < 3 { 3 } else { last_inside - 2 };
        rows.push(pick_row(columns, from));
    }
    if kind == Kind::ZeroOnEdge {
        let (edge, beside) = [(columns - 1, last_inside), (0, 1)][pick(2)];
        zero = beside;
        rows.push(pick_row(columns, edge));
    }
    let upside_down = pick(2) == 1;
    rows.push(pick_row(columns, zero));
    while rows.len() < MAX_ROWS && pick(3) > 0 {
        zero = [zero, zero + 1, zero - 1][pick(3)].clamp(1, last_inside);
        rows.push(pick_row(columns, zero));
    }
    if upside_down {
        rows.reverse();
    }
    rows
}

/// Changes one number on the left so that the sum is `target`, if one can be changed
/// without becoming a second zero or leaving 32 bits.
fn set_sum(rows: &mut [Row], target: i64) {
    let sum: i64 = rows.iter().flat_map(|row| &row.left).sum();
    for number in rows.iter_mut().flat_map(|row| &mut row.left) {
        let needed = *number + target - sum;
        if needed != 0 && i32::try_from(needed).is_ok() {
            *number = needed;
            return;
        }
    }
}

pub fn main() {
    let kind = pick_kind();
    let miss = [1, -1][pick(2)];
    let mut rows = pick_rows(kind);
    let product: i64 = rows.iter().flat_map(|row| &row.right).product();
    let target = match kind {
        Kind::OffByOne => product + miss,
        Kind::OppositeSign => -product,
        _ => product,
    };
    set_sum(&mut rows, target);

    // These multiply to 2^32 + 1 and to 1 - 2^64: to 1, in arithmetic that wraps.
    let factors: &[i64] = match kind {
        Kind::Wraps32 => &[641, 6_700_417],
        Kind::Wraps64 => &[-65_535, 42_009_217, 6_700_417],
        _ => &[],
    };
    let mut matrix = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut numbers = [&row.left[..], &[0], &row.right[..]].concat();
        numbers.extend(factors.iter().map(|&f| if index == 0 { f } else { 1 }));
        matrix.push(numbers);
    }
    let columns = matrix[0].len();
    if kind == Kind::RowWithoutZero {
        matrix.push([1, -1].into_iter().cycle().take(columns).collect());
    }

    println!("{} {columns}", matrix.len());
    for row in matrix {
        let words: Vec<String> = row.iter().map(i64::to_string).collect();
        println!("{}", words.join(" "));
    }
}
