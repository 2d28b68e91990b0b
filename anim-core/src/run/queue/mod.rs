//! Queues that give the earliest item first.

mod sorted;
mod wheel;

pub(super) use sorted::SortedQueue;
pub(super) use wheel::{Timed, TimerWheel};
