pub mod fields;
pub mod functions;
pub mod methods;
pub mod variables;
