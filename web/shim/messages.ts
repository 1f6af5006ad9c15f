// The envelopes between the page and the analysis worker. What they hold is in core/service/src/protocol.

export interface Call {
  id: number;
  revision: number;
  request: unknown;
  attachment: Uint8Array<ArrayBuffer>;
}

/** It repeats the id and revision of its call. */
export interface Reply {
  id: number;
  revision: number;
  /** A Rust `Result`, whose error is a `Refusal`. */
  outcome: { Ok: unknown } | { Err: string };
  attachment: Uint8Array<ArrayBuffer> | undefined;
}

/** Whether the call needs the full build. */
export const isLeftOut = ({ outcome }: Reply) => "Err" in outcome && outcome.Err === "LeftOut";

/** The worker's last message. */
export interface Crash {
  crash: string;
}

export const describe = (error: unknown) => (error instanceof Error ? error.message : String(error));
