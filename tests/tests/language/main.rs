//! The language and its promises. Expected values are worked out by formula.

mod binds;
mod bounces;
mod chance;
mod contacts;
mod crowds;
mod expressions;
mod failures;
mod input;
mod random_programs;
mod shapes;
mod tasks;
mod time;
mod tweens;
