//! Cases with `call` and `returns`.
