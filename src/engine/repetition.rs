//! Output that ends in a loop.

use crate::text;

/// What a program was printing over and over when it was stopped. With `counting`, its numbers may change.
pub fn repetition(output: &[u8], counting: bool) -> Option<String> {
    const WINDOW: usize = 16 << 10;
    const LEAST_ROUNDS: usize = 20;
    let tail = &output[output.len().saturating_sub(WINDOW)..];
    let runs: Vec<&[u8]> = tail
        .chunk_by(|a, b| counting && a.is_ascii_digit() && b.is_ascii_digit())
        .collect();
    let shape: Vec<u8> = runs
        .iter()
        .map(|run| {
            if counting && run[0].is_ascii_digit() {
                b'0'
            } else {
                run[0]
            }
        })
        .collect();
    // The first half may be what came before the loop.
    let half = shape.len() / 2;
    let recent = &shape[half..];
    let period = (1..=recent.len() / LEAST_ROUNDS)
        .find(|&period| recent[period..] == recent[..recent.len() - period])?;
    let start = half
        + recent[..period]
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(0, |at| at + 1);
    let round = runs[start..start + period].concat();
    Some(text::clip(round, 100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_shows_what_repeats() {
        let repeated = |output: String, counting| repetition(output.as_bytes(), counting);
        assert_eq!(
            repeated(format!("start\n{}Me", "Menu: \n".repeat(9000)), false).as_deref(),
            Some("Menu: \\n")
        );
        let counter: String = (0..9000).map(|n| format!("i={n}\n")).collect();
        assert!(repeated(counter.clone(), true).unwrap().starts_with("i="));
        assert_eq!(repeated(counter, false), None);
        assert_eq!(repeated("ok\n".repeat(10), false), None);
    }
}
