//! Finds when watched shapes meet, and bounces them.
//!
//! Each watched shape is given a chord: a straight course from now to the end of a frame. Chords
//! are swept against their neighbours', and each meeting goes into a queue by its time. Whatever
//! changes a shape's course gives it a new chord, which voids what was queued for the old one.

mod body;
mod bounce;
mod charting;
mod chord;
mod crowds;
mod endings;
mod exchange;
mod foresight;
mod hits;
mod meetings;
mod mutual;
mod push;
mod queue;
mod reflex;
mod rest;
mod rounds;
mod sensors;
mod squeeze;
mod survey;
mod touches;
mod watchers;

pub(super) use body::body_of;
pub(super) use bounce::Rebound;
pub(super) use hits::{DueHit, Hearer, Hit, Interest};
pub(super) use reflex::Reflex;
pub(super) use sensors::Contacts;
pub(super) use watchers::WatchId;
