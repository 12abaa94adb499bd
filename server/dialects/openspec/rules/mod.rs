pub mod misplaced_task_id;
