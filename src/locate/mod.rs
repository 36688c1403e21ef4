//! The line at fault, found by searching for the smallest edit after which the cases pass.
