// What the Rust page imports; web/page/src/shim.rs declares the other side.

export * from "./address";
export * from "./browser";
export * from "./channel";
export * from "./drafts";
export * from "./editor";
export * from "./graph";
export { describe } from "./messages";
export { tokenize } from "./syntax";
export { decode, decodeIfPlain } from "./text";
