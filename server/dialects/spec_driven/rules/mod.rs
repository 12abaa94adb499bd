pub mod invalid_field;
pub mod misplaced_task_id;
