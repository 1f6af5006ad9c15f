// Renaming, formatting, and the menu of rewrites.

import { isolateHistory } from "@codemirror/commands";
import { showDialog } from "@codemirror/view";
import { element } from "../elements";
import { ask, type Edited, type Host } from "./host";

const CHANGED = "The text changed meanwhile, so it was left as it is.";

const cursorOf = ({ view }: Host) => view.state.selection.main.head;

/** As one step of the history. */
function apply({ view, refuse }: Host, edited: Edited | undefined) {
  if (!edited) refuse(CHANGED);
  else if ("Err" in edited) refuse(edited.Err);
  else if (!view.state.readOnly) {
    const changes = edited.Ok.map(([{ start, end }, insert]) => ({ from: start, to: end, insert }));
    view.dispatch({ changes, scrollIntoView: true, annotations: isolateHistory.of("full") });
  }
  view.focus();
}

export async function rename(host: Host) {
  const { view } = host;
  const [{ doc }, cursor] = [view.state, cursorOf(host)];
  const old = await ask(host, "Renamable", { cursor });
  if (!old) {
    host.refuse(view.state.doc === doc ? "Put the cursor on a value, block, global or type to rename it." : CHANGED);
    return;
  }
  const input = { name: "name", value: doc.sliceString(old.start, old.end), autocomplete: "off", spellcheck: "false" };
  const form = await showDialog(view, { label: "New name", input, submitLabel: "Rename", focus: true, top: true })
    .result;
  const name = form && new FormData(form).get("name");
  if (typeof name !== "string") return;
  apply(host, view.state.doc === doc ? await ask(host, "Rename", { cursor, name }) : undefined);
}

export async function format(host: Host) {
  apply(host, await ask(host, "Format", {}));
}

export async function showMenu(host: Host, clicked: Element) {
  const button = clicked.closest("button");
  // While the menu is open, the browser has the button close it.
  if (!button || button.popoverTargetElement) return;
  const menu = element("div", { className: "menu rewrites", popover: "auto", role: "group", ariaLabel: "Rewrites" });
  const add = (title: string, hint: string, run: () => Promise<void>) => {
    const onclick = () => {
      menu.hidePopover();
      void run();
    };
    menu.append(element("button", { onclick, autofocus: true }, title, element("span", {}, hint)));
  };
  add("Rename", "F2", () => rename(host));
  add("Format", "Shift Alt F", () => format(host));
  for (const [rewrite, title] of (await ask(host, "Rewrites", { cursor: cursorOf(host) })) ?? []) {
    add(title, "", async () => {
      apply(host, await ask(host, "Rewrite", { rewrite, cursor: cursorOf(host) }));
    });
  }
  const { bottom, right } = button.getBoundingClientRect();
  menu.style.inset = `${bottom + 4}px ${document.documentElement.clientWidth - right}px auto auto`;
  menu.addEventListener("toggle", ({ newState }) => {
    if (newState === "closed") menu.remove();
  });
  host.view.dom.after(menu);
  button.popoverTargetElement = menu;
  menu.showPopover();
}
