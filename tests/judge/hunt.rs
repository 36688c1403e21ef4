//! `hunt`
