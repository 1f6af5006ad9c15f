// The line to the analysis worker, which pairs each call with its reply and replaces a worker that will not do.

import { type Call, type Crash, describe, type Reply } from "./messages";
import { type Build, program } from "./programs";

/** How long the worker may stay silent with a request in hand before it counts as hung. */
const WATCHDOG_MS = 60_000;
/** From this size on, the full build's speed makes up for the wait for it. */
const LARGE_BYTES = 4_000_000;

export class Channel {
  /** A promise while its program is fetched. */
  private worker: Worker | Promise<unknown> | undefined;
  /** The calls made while the worker starts. */
  private readonly outbox: Call[] = [];
  private readonly waiting = new Map<number, (reply: Reply | undefined) => void>();
  /** It could not be fetched, so it is tried again only for what the lean build cannot do at all. */
  private lacksFullBuild = false;
  private lastId = 0;
  private watchdog: number | undefined;

  /** `onLost` hears that the worker is gone with its document, and why if it died. */
  constructor(
    private build: Build,
    private readonly onLost: (why: string | undefined) => void,
  ) {}

  /** Starts a worker, unless there is one. */
  start() {
    if (this.worker) return;
    const starting: Promise<unknown> = program(this.build)
      .then(({ script, module }) => {
        if (this.worker !== starting) return;
        const worker = (this.worker = new Worker(script, { type: "module" }));
        worker.onmessage = this.received;
        worker.onerror = ({ message }) => {
          this.stop(message || "it could not start");
        };
        worker.postMessage(module);
        for (const call of this.outbox.splice(0)) this.post(worker, call);
      })
      .catch(this.failedToLoad);
    this.worker = starting;
  }

  /** Resolves to nothing if there is no worker, or it stops first. */
  call(revision: number, request: unknown, attachment = new Uint8Array()): Promise<Reply | undefined> {
    if (!this.worker) return Promise.resolve(undefined);
    if (attachment.length >= LARGE_BYTES && this.build === "lean" && !this.lacksFullBuild) {
      // If this is an edit and not a whole document, the new worker will ask for the rest.
      this.build = "full";
      this.discard();
      this.start();
    }
    // Cloning would copy a large file twice: into the message, and out of it.
    const call = { id: ++this.lastId, revision, request, attachment: attachment.slice() };
    if (this.worker instanceof Worker) this.post(this.worker, call);
    else this.outbox.push(call);
    return new Promise((resolve) => this.waiting.set(call.id, resolve));
  }

  /** The lean worker goes on serving until the full one has arrived. */
  useFullBuild() {
    program("full").then(() => {
      if (this.build === "full") return;
      this.build = "full";
      this.stop(undefined);
    }, this.failedToLoad);
  }

  private post(worker: Worker, call: Call) {
    worker.postMessage(call, [call.attachment.buffer]);
    this.watch();
  }

  private watch() {
    this.watchdog ??= window.setTimeout(() => {
      this.stop("it gave no answer for a minute");
    }, WATCHDOG_MS);
  }

  private unwatch() {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  private readonly received = ({ data }: MessageEvent<Reply | Crash>) => {
    if ("crash" in data) {
      this.stop(data.crash);
      return;
    }
    this.waiting.get(data.id)?.(data);
    this.waiting.delete(data.id);
    this.unwatch();
    if (this.waiting.size > 0) this.watch();
  };

  private readonly failedToLoad = (error: unknown) => {
    [this.build, this.lacksFullBuild] = ["lean", true];
    this.stop(`it could not be loaded: ${describe(error)}`);
  };

  private stop(why: string | undefined) {
    if (!this.worker) return;
    this.discard();
    this.onLost(why);
  }

  /** Ends the worker, whatever it is doing. */
  discard() {
    if (this.worker instanceof Worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
    }
    this.worker = undefined;
    this.outbox.length = 0;
    this.unwatch();
    for (const resolve of this.waiting.values()) resolve(undefined);
    this.waiting.clear();
  }
}
