// All that helps to write IR and to read it beside its source. The editor fetches this after its first verdict.

import { completion } from "./completion";
import { DebugPane } from "./debug-pane";
import type { Host } from "./host";
import { format, rename, showMenu } from "./rewriting";
import { sourceAmong } from "./source-files";

export class Assistant {
  readonly extension;
  private readonly pane;

  constructor(private readonly host: Host) {
    this.pane = new DebugPane(host);
    this.extension = [completion(host), this.pane.extension];
  }

  /** The verdict is in, and the user is not typing. */
  refresh(hasDebugInfo: boolean) {
    this.pane.refresh(hasDebugInfo);
  }

  rename() {
    return rename(this.host);
  }

  format() {
    return format(this.host);
  }

  showMenu(button: Element) {
    return showMenu(this.host, button);
  }

  /** Shows the file that is the source of the IR, if there is one, and returns the others. */
  async takeSource(files: File[]) {
    const source = await sourceAmong(this.host, files);
    if (source) await this.pane.show(source, files.length > 1);
    return files.filter((file) => file !== source);
  }
}
