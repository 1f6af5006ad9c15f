//! The worker that a visit starts with. It reads LLVM IR and bitcode.

mod serve;

fn main() {
    serve::start();
}
