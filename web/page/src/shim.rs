//! The TypeScript in `web/shim`, where each of these is described.

use js_sys::{Array, Function, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Element, File};

#[wasm_bindgen(raw_module = "@irlens/shim")]
extern "C" {
    #[derive(Clone)]
    pub type Channel;
    #[wasm_bindgen(constructor)]
    pub fn new(on_lost: JsValue, on_left_out: JsValue) -> Channel;
    #[wasm_bindgen(method)]
    pub fn discard(this: &Channel);
    #[wasm_bindgen(method)]
    pub fn start(this: &Channel);
    #[wasm_bindgen(method)]
    pub fn call(this: &Channel, revision: u32, request: JsValue, attachment: &JsValue) -> js_sys::Promise;

    /// A `Reply` in `messages.ts`.
    pub type Envelope;
    #[wasm_bindgen(method, getter)]
    pub fn revision(this: &Envelope) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn outcome(this: &Envelope) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn attachment(this: &Envelope) -> JsValue;

    pub type Change;
    #[wasm_bindgen(method, getter, js_name = replacesAll)]
    pub fn replaces_all(this: &Change) -> bool;
    #[wasm_bindgen(method, getter, js_name = isAllNew)]
    pub fn is_all_new(this: &Change) -> bool;

    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(listeners: Object) -> Editor;
    #[wasm_bindgen(method)]
    pub fn mount(this: &Editor, parent: &Element);
    #[wasm_bindgen(method)]
    pub fn load(this: &Editor, text: &JsValue);
    #[wasm_bindgen(method)]
    pub fn holds(this: &Editor, text: &JsValue) -> bool;
    #[wasm_bindgen(method, js_name = markSent)]
    pub fn mark_sent(this: &Editor);
    #[wasm_bindgen(method, js_name = isTyping)]
    pub fn is_typing(this: &Editor) -> bool;
    #[wasm_bindgen(method, js_name = setLocked)]
    pub fn set_locked(this: &Editor, locked: bool);
    #[wasm_bindgen(method)]
    pub fn snapshot(this: &Editor) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn utf8(this: &Editor) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn breakpoints(this: &Editor) -> JsValue;
    #[wasm_bindgen(method, js_name = showScene)]
    pub fn show_scene(this: &Editor, current: JsValue, values: JsValue);
    #[wasm_bindgen(method)]
    pub fn resend(this: &Editor);
    #[wasm_bindgen(method, js_name = takeEdit)]
    pub fn take_edit(this: &Editor) -> Array;
    #[wasm_bindgen(method, js_name = setProblems)]
    pub fn set_problems(this: &Editor, problems: JsValue, has_debug_info: bool);
    #[wasm_bindgen(method, js_name = showRewrites)]
    pub fn show_rewrites(this: &Editor, button: &JsValue);
    #[wasm_bindgen(method, js_name = takeSource)]
    pub fn take_source(this: &Editor, files: Array) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = applyFix)]
    pub fn apply_fix(this: &Editor, problem: usize);
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, range: JsValue, jump: bool);
    #[wasm_bindgen(method)]
    pub fn find(this: &Editor, text: &str) -> Option<u32>;

    #[derive(Clone)]
    pub type Drafts;
    #[wasm_bindgen(constructor)]
    pub fn new(listeners: Object) -> Drafts;
    #[wasm_bindgen(method)]
    pub fn list(this: &Drafts) -> JsValue;
    #[wasm_bindgen(method, js_name = currentId)]
    pub fn current_id(this: &Drafts) -> Option<String>;
    #[wasm_bindgen(method, js_name = currentName)]
    pub fn current_name(this: &Drafts) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn load(this: &Drafts, id: &str) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = ofFile)]
    pub fn of_file(this: &Drafts, cover: JsValue, file: &JsValue) -> Journal;
    #[wasm_bindgen(method, js_name = turnTo)]
    pub fn turn_to(this: &Drafts, journal: Option<Journal>);
    #[wasm_bindgen(method)]
    pub fn opened(this: &Drafts, shown: &JsValue, verbatim: bool);
    #[wasm_bindgen(method)]
    pub fn edit(this: &Drafts, change: &Change);
    #[wasm_bindgen(method, js_name = setCover)]
    pub fn set_cover(this: &Drafts, cover: JsValue);
    #[wasm_bindgen(method)]
    pub fn pin(this: &Drafts, cover: JsValue, file: &JsValue, is_from_editor: bool);
    #[wasm_bindgen(method)]
    pub fn unpin(this: &Drafts);
    #[wasm_bindgen(method, js_name = pinnedId)]
    pub fn pinned_id(this: &Drafts) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn rename(this: &Drafts, id: &str, name: &str);
    #[wasm_bindgen(method)]
    pub fn remove(this: &Drafts, id: Option<String>) -> js_sys::Promise;

    pub type Journal;
    #[wasm_bindgen(method, getter)]
    pub fn cover(this: &Journal) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn content(this: &Journal) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Journal) -> JsValue;

    pub fn decode(utf8: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = decodeIfPlain)]
    pub fn decode_if_plain(file: &JsValue) -> Option<Object>;
    pub fn describe(error: &JsValue) -> String;
    pub fn listen(listeners: Object);
    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline(on_release: JsValue);
    pub fn tokenize(line: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    #[wasm_bindgen(js_name = isNarrow)]
    pub fn is_narrow() -> bool;
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> js_sys::Promise;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, content: &JsValue);
    #[wasm_bindgen(js_name = saveSvg)]
    pub fn save_svg(name: &str, drawing: &Element);
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(file: &File) -> js_sys::Promise;
    #[wasm_bindgen(js_name = fetchExample)]
    pub fn fetch_example(file: &str) -> js_sys::Promise;
    #[wasm_bindgen(js_name = addressOf)]
    pub fn address_of(fragment: &str) -> String;
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(fragment: &str, example: &str);
    #[wasm_bindgen(js_name = currentFragment)]
    pub fn current_fragment() -> String;
    #[wasm_bindgen(js_name = setFragment)]
    pub fn set_fragment(fragment: &str);
    #[wasm_bindgen(js_name = coverOfLink)]
    pub fn cover_of_link() -> JsValue;
    #[wasm_bindgen(js_name = currentDraft)]
    pub fn current_draft() -> Option<String>;
    #[wasm_bindgen(js_name = currentExample)]
    pub fn current_example() -> String;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(name: &str);
    #[wasm_bindgen(js_name = reloadIntoNewRelease)]
    pub fn reload_into_new_release();
    #[wasm_bindgen(js_name = observeHeight)]
    pub fn observe_height(element: &Element, on_height: JsValue) -> Function;
    #[wasm_bindgen(js_name = scrollIntoView)]
    pub fn scroll_into_view(element: &Element);
    #[wasm_bindgen(js_name = layOut)]
    pub fn lay_out(nodes: JsValue, edges: JsValue) -> js_sys::Promise;
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}

/// A function of one argument, which JavaScript's garbage collector frees.
pub fn listener(function: impl Fn(JsValue) + 'static) -> JsValue {
    Closure::<dyn Fn(JsValue)>::new(function).into_js_value()
}

pub fn object(properties: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    for (key, value) in properties {
        Reflect::set(&object, &(*key).into(), value).expect("a plain object takes any property");
    }
    object
}

/// An offset or a size in pixels.
pub fn number(value: &JsValue) -> u32 {
    value.as_f64().unwrap_or_default() as u32
}
