//! `new`
