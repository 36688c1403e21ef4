//! Unit-test frameworks: which one a file uses, how its tests are run, and what they report.
