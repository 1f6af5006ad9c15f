// The line to the analysis worker. It carries bytes; their meaning is in web/src/protocol.rs.

type Message = [body: Uint8Array, attachment: Uint8Array];

/** How long the worker may stay silent with a request in hand before it counts as hung. */
const WATCHDOG_MS = 60_000;

export class Channel {
  private worker: Worker | undefined;
  private waiting: ((reply: Message | undefined) => void)[] = [];
  private watchdog: number | undefined;

  constructor(private readonly onDeath: () => void) {
    this.start();
  }

  /** Resolves to nothing if the worker dies first; the next call starts a new one. */
  call(request: Uint8Array, attachment: Uint8Array = new Uint8Array()): Promise<Message | undefined> {
    // Cloning would copy a large file twice: into the message, and out of it.
    const copy = attachment.slice();
    (this.worker ?? this.start()).postMessage([request, copy], [copy.buffer]);
    return new Promise((resolve) => {
      if (this.waiting.push(resolve) === 1) this.resetWatchdog();
    });
  }

  private start(): Worker {
    this.worker = new Worker(new URL("analysis.js", document.baseURI), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Message>) => {
      this.waiting.shift()?.(data);
      this.resetWatchdog();
    };
    this.worker.onerror = this.bury;
    return this.worker;
  }

  private resetWatchdog() {
    clearTimeout(this.watchdog);
    if (this.waiting.length > 0) this.watchdog = window.setTimeout(this.bury, WATCHDOG_MS);
  }

  private readonly bury = () => {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
    this.resetWatchdog();
    this.onDeath();
  };
}
