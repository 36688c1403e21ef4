//! GoogleTest, Catch2, Unity and `cargo test`.
