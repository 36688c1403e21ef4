//! `pack`
