//! The worker that a first visit starts with. It gives the verdict on LLVM text, and no more.

mod serve;

fn main() {
    serve::start();
}
