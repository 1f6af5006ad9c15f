// What stands below IR that has debug info: the switch that hides it, and the source file that it describes.

import type { Extension } from "@codemirror/state";
import { element } from "../elements";
import { describe } from "../messages";
import { ask, type Host } from "./host";
import { hide, noise } from "./noise";
import { mayBeSource, textOf } from "./source-files";
import { linkedLines, onMove, SourceView } from "./source-view";

export class DebugPane {
  readonly extension: Extension;
  private readonly switch = element("input", { type: "checkbox", onchange: () => void this.hideNoise() });
  private readonly caption = element("span", { className: "source-caption" });
  private readonly button = element("button", { className: "link" });
  private readonly dom = element("section", { className: "debug-pane", ariaLabel: "Debug info", hidden: true });
  private source: SourceView | undefined;
  private hasDebugInfo = false;
  /** The source has been linked to some IR, so IR that does not name it is about something else. */
  private wasLinked = false;

  constructor(private readonly host: Host) {
    const label = element("label", { className: "switch" }, this.switch, "Hide debug info");
    this.dom.append(element("div", { className: "bar" }, label, this.caption, this.button));
    host.view.dom.after(this.dom);
    this.extension = [noise, linkedLines, onMove(() => void this.source?.follow("ir"))];
  }

  refresh(hasDebugInfo: boolean) {
    this.hasDebugInfo = hasDebugInfo;
    if (this.switch.checked) void this.hideNoise();
    void this.link();
  }

  /** A file that comes with its IR waits for the verdict on that. */
  async show(file: File, awaitsIr: boolean) {
    const source = new SourceView(this.host, file.name, await textOf(file));
    this.source?.close();
    [this.source, this.wasLinked] = [source, false];
    this.dom.append(source.view.dom);
    if (awaitsIr) this.draw(file.name);
    else await this.link();
  }

  private async hideNoise() {
    const isOn = () => this.switch.checked && this.hasDebugInfo;
    const lines = isOn() ? await ask(this.host, "DebugLines", {}) : undefined;
    if (isOn() === (lines !== undefined)) this.host.view.dispatch({ effects: hide.of(lines) });
  }

  private async link() {
    const { source, host } = this;
    const { doc } = host.view.state;
    const found = await source?.link();
    if (source !== this.source || (source && doc !== host.view.state.doc)) return;
    if (found) this.draw(found.isTooShort ? `${found.path} had more lines when it was compiled.` : found.path);
    else if (source && !this.wasLinked) this.draw(`No debug info names ${source.name}. Was it compiled with -g?`);
    else this.close();
    this.wasLinked ||= found !== undefined;
  }

  private readonly close = () => {
    this.source?.close();
    this.source = undefined;
    this.draw("Drop the source here to link its lines.");
  };

  private draw(caption: string) {
    this.dom.hidden = !this.hasDebugInfo && !this.source;
    this.caption.textContent = this.caption.title = caption;
    this.button.textContent = this.source ? "Close the source" : "Choose the source";
    this.button.onclick = this.source ? this.close : this.pick;
  }

  private readonly pick = () => {
    const input = element("input", { type: "file" });
    const take = async (file: File) => {
      if (await mayBeSource(file)) await this.show(file, false);
      else this.host.refuse(`${file.name} is IR, binary or too large to be a source file.`);
    };
    input.onchange = () => {
      for (const file of input.files ?? []) {
        take(file).catch((error: unknown) => {
          this.host.refuse(`${file.name} could not be opened: ${describe(error)}`);
        });
      }
    };
    input.click();
  };
}
