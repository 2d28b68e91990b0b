pub mod by_hand;
pub mod running;
pub mod values;

use crate::notes::Notes;
