fn main() -> std::process::ExitCode {
    giudice::run()
}
