fn main() -> std::process::ExitCode {
    planls::run()
}
