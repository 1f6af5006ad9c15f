//! The worker's entry point, called by `web/shim/workers/analysis.ts`.

use std::cell::RefCell;
use std::hint::black_box;

use irlens_web::Session;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

const MAX_HEAD_START: usize = 256 << 20;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// The reply to a request, and its attachment.
#[wasm_bindgen]
pub fn answer(request: &[u8], attachment: Vec<u8>) -> Result<Array, JsError> {
    let request = postcard::from_bytes(request)?;
    // The allocator grows the memory by 64 KiB at a time, and each step is slow. This takes them all at once.
    drop(black_box(Vec::<u8>::with_capacity(attachment.len().saturating_mul(4).min(MAX_HEAD_START))));
    SESSION.with_borrow_mut(|session| {
        let (reply, attachment) = session.handle(request, attachment);
        let reply = postcard::to_allocvec(&reply)?;
        Ok(Array::of2(&Uint8Array::from(&*reply), &Uint8Array::from(&*attachment)))
    })
}

fn main() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
