import start from "@irlens/page";
import { restoreTheme } from "./browser";
import { buildAtHand, program } from "./programs";

restoreTheme();
// The page and its worker download side by side. If this fails, the page tries again and says why.
void program(buildAtHand());
start().catch((error: unknown) => {
  document.body.textContent = `irlens could not start: ${String(error)}`;
});
