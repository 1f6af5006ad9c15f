//! The playground's page. It shows what the worker finds, and analyses nothing itself.

mod app;
mod dialogs;
mod examples;
mod panels;
mod picker;
mod shim;
mod widgets;
mod worker;
mod workspace;

fn main() {
    let root = web_sys::window().and_then(|window| window.document()?.get_element_by_id("app"));
    yew::Renderer::<app::App>::with_root(root.expect("index.html has #app")).render();
}
