fn main() -> std::process::ExitCode {
    alg::command_line()
}
