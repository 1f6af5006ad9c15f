//! The service, as `web/shim/workers/analysis.ts` calls it.

use std::cell::RefCell;
use std::hint::black_box;

use irlens_service::Service;
use irlens_service::protocol::{DocumentId, Revision};
use js_sys::{Array, Uint8Array};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

const MAX_HEAD_START: usize = 256 << 20;

thread_local! {
    static SERVICE: RefCell<Service> = RefCell::default();
}

/// A request's outcome, and its attachment if it has one.
#[wasm_bindgen]
pub fn serve(revision: u32, request: JsValue, attachment: Vec<u8>) -> Result<Array, JsValue> {
    let request = serde_wasm_bindgen::from_value(request)?;
    // The allocator grows the memory by 64 KiB at a time, and each step is slow. This takes them all at once.
    drop(black_box(Vec::<u8>::with_capacity(attachment.len().saturating_mul(4).min(MAX_HEAD_START))));
    // A type's size can be more than a JavaScript number holds.
    let out = Serializer::new().serialize_large_number_types_as_bigints(true);
    let mut attached = JsValue::UNDEFINED;
    let attach = |bytes: &[u8]| attached = Uint8Array::from(bytes).into();
    let document = (DocumentId::default(), Revision(revision));
    let outcome = SERVICE.with_borrow_mut(|service| service.serve(document, (request, attachment), &out, attach))?;
    Ok(Array::of2(&outcome, &attached))
}

pub fn start() {
    // Left alone, a panic would reach the page as the bare word "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
