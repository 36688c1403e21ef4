//! `import` and `new --from`, with unit tests.
