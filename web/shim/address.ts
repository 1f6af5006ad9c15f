// What a reload of this tab opens: the link in its address, or else the draft or example in its history entry.

const DRAFT = "draft:";

/** A link's entry also keeps the settings that the user has chosen since it was made. */
type State = string | { entry: string; cover: unknown } | null;

const state = () => history.state as State;

function entry() {
  const held = state();
  return typeof held === "string" ? held : (held?.entry ?? "");
}

export const currentFragment = () => location.hash.slice(1);

export const currentDraft = () => (entry().startsWith(DRAFT) ? entry().slice(DRAFT.length) : undefined);

export const currentExample = entry;

export function coverOfLink(): unknown {
  const held = state();
  return typeof held === "string" ? undefined : held?.cover;
}

/** The page's address with this fragment. */
export function addressOf(fragment: string): string {
  return Object.assign(new URL(location.href), { hash: fragment }).href;
}

function replace(fragment: string, next: string) {
  if (fragment !== currentFragment() || next !== entry()) history.replaceState(next, "", addressOf(fragment));
}

/** For a document that is no draft. */
export const setAddress = replace;

export function setFragment(fragment: string) {
  replace(fragment, entry());
}

export function rememberDraft(id: string) {
  replace(currentFragment(), DRAFT + id);
}

export function rememberCover(cover: unknown) {
  if (currentFragment()) history.replaceState({ entry: entry(), cover } satisfies State, "");
}
