// Offers what can be written at the cursor. The worker chooses, filters and orders the list.

import * as complete from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { prose } from "../elements";
import { ask, type Completion, type Host } from "./host";

function option({ label, role, detail, help, declaration }: Completion, declareAt: number): complete.Completion {
  return {
    label,
    detail,
    type: role,
    info: help ? () => prose(help) : undefined,
    apply(view, picked, from, to) {
      const declare = { changes: declaration ? { from: declareAt, insert: declaration } : [] };
      const annotations = complete.pickedCompletion.of(picked);
      view.dispatch({ ...complete.insertCompletionText(view.state, label, from, to), annotations }, declare);
    },
  };
}

async function offer(host: Host, context: complete.CompletionContext): Promise<complete.CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (!explicit && !context.matchBefore(/[-\w$.%@!#]/)) return null;
  // The editor would go on to use a late list for what has been typed since.
  context.addEventListener("abort", () => undefined, { onDocChange: true });
  const found = await ask(host, "Complete", { cursor: pos });
  if (!found) return null;
  const typed = state.sliceDoc(found.typed.start, pos);
  // Behind a whole word, the list would only take the arrow keys away.
  if (!explicit && found.items.some(({ label, declaration }) => label === typed && !declaration)) return null;
  return { from: found.typed.start, options: found.items.map((item) => option(item, found.declare_at)), filter: false };
}

function acceptChosenOrFirst(view: EditorView) {
  if (!complete.selectedCompletion(view.state)) complete.moveCompletionSelection(true)(view);
  return complete.acceptCompletion(view);
}

export const completion = (host: Host): Extension => [
  complete.autocompletion({
    override: [(context) => offer(host, context)],
    // Enter ends the line, unless the user has chosen something.
    selectOnOpen: false,
    interactionDelay: 0,
    icons: false,
    optionClass: ({ type = "" }) => `role-${type}`,
  }),
  keymap.of([{ key: "Tab", run: acceptChosenOrFirst }]),
];
