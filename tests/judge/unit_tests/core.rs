//! A test is a case.
