pub mod contacts;
pub mod flow;
pub mod shapes;
pub mod tweens;
