//! `judge locate`: the line at fault.
