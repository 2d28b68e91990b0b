//! Uses the product as its users do.
