//! The demos are the files in `examples/`.
