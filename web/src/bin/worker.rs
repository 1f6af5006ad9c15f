//! The worker's entry point, called by `web/shim/workers/analysis.ts`.

use std::cell::RefCell;

use irlens_web::Session;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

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
    SESSION.with_borrow_mut(|session| {
        let (reply, attachment) = session.handle(request, attachment);
        let reply = postcard::to_allocvec(&reply)?;
        Ok(Array::of2(&Uint8Array::from(&*reply), &Uint8Array::from(&*attachment)))
    })
}

fn main() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
