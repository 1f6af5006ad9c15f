// Small services of the browser that take less code here than through web-sys.

import { type Content, toBlob } from "./text";

declare const OFFLINE: boolean;

const THEME = "irlens.theme";

export function restoreTheme() {
  try {
    document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
  } catch {
    // With storage blocked, the system's theme applies.
  }
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme() {
  const { style } = document.documentElement;
  const [system, other] = matchMedia("(prefers-color-scheme: dark)").matches ? ["dark", "light"] : ["light", "dark"];
  style.colorScheme = (style.colorScheme || system) === system ? other : "";
  try {
    localStorage.setItem(THEME, style.colorScheme);
  } catch {
    // With storage blocked, the choice lasts until the page closes.
  }
}

/** As in the style sheets. */
export const isNarrow = () => matchMedia("(width < 760px)").matches;

export async function copyText(text: string) {
  await navigator.clipboard.writeText(text);
}

export function download(name: string, blob: Blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

export function saveFile(name: string, content: Content) {
  void toBlob(content).then((blob) => {
    download(name, blob);
  });
}

export async function readFile(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

export async function fetchExample(file: string): Promise<string | Uint8Array> {
  const response = await fetch(`examples/${file}`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return /\.(ll|spvasm)$/.test(file) ? response.text() : new Uint8Array(await response.arrayBuffer());
}

export function setTitle(name: string) {
  document.title = `${name} · irlens`;
}

interface WindowListeners {
  files: (files: File[]) => void;
  link: () => void;
  share: () => void;
  symbols: () => void;
}

export function listen(on: WindowListeners) {
  const shortcuts: Partial<Record<string, () => void>> = { s: on.share, p: on.symbols };
  // Unlike `hashchange`, this also fires between two entries with the same address.
  addEventListener("popstate", on.link);
  addEventListener("keydown", (event) => {
    const run = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && shortcuts[event.key];
    if (!run) return;
    event.preventDefault();
    run();
  });
  listenForFiles(on.files);
}

function listenForFiles(onFiles: (files: File[]) => void) {
  const take = (event: Event, data: DataTransfer | null) => {
    document.body.classList.remove("dropping");
    const files = Array.from(data?.files ?? []);
    if (files.length === 0) return;
    event.preventDefault();
    // The editor would insert the file as text.
    event.stopPropagation();
    onFiles(files);
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) document.body.classList.remove("dropping");
  });
  addEventListener(
    "drop",
    (event) => {
      take(event, event.dataTransfer);
    },
    true,
  );
  addEventListener(
    "paste",
    (event) => {
      // Some programs put a picture of the copied text beside it.
      if (!event.clipboardData?.types.includes("text/plain")) take(event, event.clipboardData);
    },
    true,
  );
}

/** Has the whole site fetched and kept, and says when a new release is ready. */
export function keepOffline(onRelease: () => void) {
  if (OFFLINE) register(onRelease).catch(console.warn);
}

async function register(onRelease: () => void) {
  const registration = await navigator.serviceWorker.register("offline.js");
  const announce = () => {
    if (registration.waiting && navigator.serviceWorker.controller) onRelease();
  };
  const watch = () => registration.installing?.addEventListener("statechange", announce);
  registration.addEventListener("updatefound", watch);
  watch();
  announce();
}

export function reloadIntoNewRelease() {
  const reload = () => {
    location.reload();
  };
  void navigator.serviceWorker.getRegistration().then((registration) => {
    navigator.serviceWorker.addEventListener("controllerchange", reload);
    // Another tab may have let it take over already.
    if (registration?.waiting) registration.waiting.postMessage(null);
    else reload();
  });
}

/** Reports the element's height now and whenever it changes, until the result is called. */
export function observeHeight(element: Element, onHeight: (height: number) => void): () => void {
  const observer = new ResizeObserver(() => {
    onHeight(element.clientHeight);
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
  };
}

export function scrollIntoView(element: Element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
}
