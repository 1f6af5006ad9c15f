// The entry for browsers.

export * from "./commands.js";
export { load } from "./load.js";
export type * from "./options.js";
export type * from "./reports.js";
export type * from "./shaders.js";
