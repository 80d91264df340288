/// With thousands of sockets, glibc's own makes the slowest replies slower.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hoilang_server::run_cli()
}
