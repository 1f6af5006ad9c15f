// Hands each call to the Rust worker, in order. The first message is the compiled program itself.

import start, { serve } from "@irlens/worker";
import { type Call, type Crash, describe, type Reply } from "../messages";

function answer({ id, revision, request, attachment: sent }: Call) {
  const [outcome, attachment] = serve(revision, request, sent);
  postMessage({ id, revision, outcome, attachment } satisfies Reply, attachment ? [attachment.buffer] : []);
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const started = start({ module_or_path: module });
  onmessage = ({ data: call }: MessageEvent<Call>) => {
    started
      .then(({ memory }) => {
        answer(call);
        // For the benchmark, which checks that editing does not leak.
        Object.assign(self, { wasmBytes: memory.buffer.byteLength });
      })
      .catch((error: unknown) => {
        console.error(error);
        postMessage({ crash: describe(error) } satisfies Crash);
      });
  };
};
