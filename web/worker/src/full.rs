//! The worker that takes over once a document or a request needs what the lean one lacks.

mod serve;

fn main() {
    serve::start();
}
