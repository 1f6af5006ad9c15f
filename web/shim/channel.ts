// The line to the analysis worker, which pairs each call with its reply and replaces a worker that will not do.

import { type Call, type Crash, describe, isLeftOut, type Reply } from "./messages";
import { type Build, buildAtHand, type Program, program } from "./programs";

/** How long the worker may stay silent with a request in hand before it counts as hung. */
const WATCHDOG_MS = 60_000;

export class Channel {
  /** A promise while its program is fetched. */
  private worker: Worker | Promise<unknown> | undefined;
  private build: Build = "lean";
  /** What the next worker must hear first: the calls made while it starts, and all that the lean build was told. */
  private backlog: Call[] = [];
  private readonly waiting = new Map<number, (reply: Reply | undefined) => void>();
  /** The lean build's refusals, which the caller hears only if the full build cannot be fetched. */
  private refusals: Reply[] = [];
  private lastId = 0;
  /** How many calls the worker has yet to answer. */
  private inHand = 0;
  private watchdog: number | undefined;

  /** `onLost` hears why the worker died with its document, and `onLeftOut` why it cannot do all that it is asked. */
  constructor(
    private readonly onLost: (why: string) => void,
    private readonly onLeftOut: (why: string) => void,
  ) {}

  /** Starts a worker, unless there is one. */
  start() {
    if (this.worker) return;
    const build = buildAtHand();
    const starting: Promise<unknown> = program(build)
      .then((loaded) => {
        if (this.worker === starting) this.launch(build, loaded);
      })
      .catch((error: unknown) => {
        if (this.worker === starting) this.stop(`it could not be loaded: ${describe(error)}`);
      });
    this.worker = starting;
  }

  /** Resolves to nothing if there is no worker, or it stops first. */
  call(revision: number, request: unknown, attachment = new Uint8Array()): Promise<Reply | undefined> {
    if (!this.worker) return Promise.resolve(undefined);
    // The caller keeps its bytes. Cloning would copy a large file twice: into the message, and out of it.
    const call = { id: ++this.lastId, revision, request, attachment: attachment.slice() };
    if (this.worker instanceof Worker) this.post(this.worker, call);
    else this.backlog.push(call);
    return new Promise((resolve) => this.waiting.set(call.id, resolve));
  }

  /** Ends the worker, whatever it is doing. */
  discard() {
    this.terminate();
    [this.backlog, this.refusals] = [[], []];
    for (const resolve of this.waiting.values()) resolve(undefined);
    this.waiting.clear();
  }

  private launch(build: Build, { script, module }: Program) {
    this.terminate();
    const worker = new Worker(script, { type: "module" });
    [this.worker, this.build, this.refusals] = [worker, build, []];
    worker.onmessage = this.received;
    worker.onerror = ({ message }) => {
      this.stop(message || "it could not start");
    };
    worker.postMessage(module);
    for (const call of this.backlog.splice(0)) this.post(worker, call);
  }

  private terminate() {
    if (this.worker instanceof Worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
    }
    [this.worker, this.inHand] = [undefined, 0];
    this.unwatch();
  }

  private stop(why: string) {
    this.discard();
    this.onLost(why);
  }

  private post(worker: Worker, call: Call) {
    const isKept = this.build === "lean";
    if (isKept) this.backlog.push(call);
    worker.postMessage(call, isKept ? [] : [call.attachment.buffer]);
    this.inHand++;
    this.watch();
  }

  private readonly received = ({ data }: MessageEvent<Reply | Crash>) => {
    if ("crash" in data) {
      this.stop(data.crash);
      return;
    }
    this.unwatch();
    if (--this.inHand > 0) this.watch();
    if (!isLeftOut(data)) this.deliver(data);
    else if (this.refusals.push(data) === 1) this.useFullBuild();
  };

  /** A call that is made again for a new worker may have had its reply. */
  private deliver(reply: Reply) {
    this.waiting.get(reply.id)?.(reply);
    this.waiting.delete(reply.id);
  }

  /** The lean worker goes on giving verdicts until the full one has arrived. */
  private useFullBuild() {
    const lean = this.worker;
    program("full").then(
      (loaded) => {
        if (this.worker === lean) this.launch("full", loaded);
      },
      (error: unknown) => {
        if (this.worker !== lean) return;
        this.onLeftOut(describe(error));
        for (const refusal of this.refusals.splice(0)) this.deliver(refusal);
      },
    );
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
}
