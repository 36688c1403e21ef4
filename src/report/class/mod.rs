//! A graded class.
