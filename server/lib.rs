mod syntax;
mod text;
