import start from "@irlens/page";
import { restoreTheme } from "./browser";

restoreTheme();
start().catch((error: unknown) => {
  document.body.textContent = `irlens could not start: ${String(error)}`;
});
