fn main() -> std::process::ExitCode {
    hoilang_server::run_cli()
}
