pub mod archived_with_open_tasks;
pub mod misplaced_task_id;
