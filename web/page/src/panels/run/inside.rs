//! The stack, values and memory of a run that rests.

use irlens_service::protocol::run::{Look, Part, Scene};
use yew::prelude::*;

use crate::app::{Command, Message};
use crate::widgets::{code, grouped, table};
use crate::workspace::Workspace;

pub fn scene(workspace: &Workspace, scene: &Scene) -> Html {
    let chooser = |label: &str, look: Look| {
        let onclick = workspace.send_on_click(move || Message::Run(Command::Look(look)));
        html! { <button class="leads" aria-pressed={(look == scene.look).to_string()} {onclick}>{ label }</button> }
    };
    let frames = scene.stack.items.iter().zip(0..).map(|(call, frame)| {
        vec![chooser(&call.function, Look { frame, ..scene.look }), call.source.as_deref().unwrap_or_default().into()]
    });
    let objects = scene.objects.items.iter().map(|object| {
        let name = chooser(&object.name, Look { object: Some(object.address), ..scene.look });
        vec![name, code(object.ty.as_deref().unwrap_or_default()), grouped(object.size).into()]
    });
    let fields = scene.fields.items.iter().map(|field| {
        vec![grouped(field.offset).into(), field.path.as_str().into(), code(&field.ty), code(&field.value)]
    });
    let values = scene.values.iter().map(|(_, text, _)| html! { <li><code>{ text }</code></li> });
    html! {
        <>
            { card("Call stack", &scene.stack, table("", &["Function", "Source"], frames)) }
            <details class="card" hidden={scene.values.is_empty()}>
                <summary>{ "Values" }</summary><ul>{ for values }</ul>
            </details>
            { card("Memory", &scene.objects, table("", &["Object", "Type", "Bytes"], objects)) }
            { card("Contents", &scene.fields, table("", &["Offset", "Element", "Type", "Value"], fields)) }
        </>
    }
}

fn card<T>(title: &'static str, part: &Part<T>, content: Html) -> Html {
    html! {
        <section class="card" aria-label={title} hidden={part.items.is_empty()}>
            <h2>{ title }</h2>
            { content }
            if part.has_more {
                <p class="advice">{ format!("Only the first {} are shown.", part.items.len()) }</p>
            }
        </section>
    }
}
