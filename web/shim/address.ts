// What a reload of this tab opens: the link in its address, or else the draft or example in its history entry.

const DRAFT = "draft:";

export const currentFragment = () => location.hash.slice(1);

const state = () => (typeof history.state === "string" ? history.state : "");

export const currentDraft = () => (state().startsWith(DRAFT) ? state().slice(DRAFT.length) : undefined);

export const currentExample = state;

/** The page's address with this fragment. */
export function addressOf(fragment: string): string {
  return Object.assign(new URL(location.href), { hash: fragment }).href;
}

function replace(fragment: string, entry: string) {
  if (fragment !== currentFragment() || entry !== state()) history.replaceState(entry, "", addressOf(fragment));
}

/** For a document that is no draft. */
export const setAddress = replace;

export function setFragment(fragment: string) {
  replace(fragment, state());
}

export function rememberDraft(id: string) {
  replace(currentFragment(), DRAFT + id);
}
