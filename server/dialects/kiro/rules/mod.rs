pub mod invalid_field;
