// What the Rust page imports; web/src/bin/page/shim.rs declares the other side.

export * from "./browser";
export * from "./channel";
export * from "./drafts";
export * from "./editor";
export * from "./graph";
export { tokenize } from "./syntax";
