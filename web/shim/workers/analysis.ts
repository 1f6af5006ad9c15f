// Hands each message to the Rust worker, in order.

import start, { answer } from "@irlens/worker";

const started = start();

onmessage = ({ data: [request, attachment] }: MessageEvent<[Uint8Array, Uint8Array]>) => {
  started
    .then(({ memory }) => {
      const reply = answer(request, attachment);
      postMessage(reply, { transfer: reply.map((part) => part.buffer) });
      // For the benchmark, which checks that editing does not leak.
      Object.assign(self, { wasmBytes: memory.buffer.byteLength });
    })
    // A rejected promise would not reach the page, which restarts the worker on an error.
    .catch(reportError);
};
