// Runs the WebAssembly engine off the main thread, one request at a time.
import load, { type EngineModule } from "bouton-engine";
import type { Reply, Request } from "./protocol";

const reply = (message: Reply) => postMessage(message);

const loading = load({
  onProgress: (task, done, total) => reply({ progress: { task, done, total } }),
});

function call(engine: EngineModule, request: string): string {
  const bytes = engine.lengthBytesUTF8(request) + 1;
  const address = engine._malloc(bytes);
  engine.stringToUTF8(request, address, bytes);
  const answer = engine.UTF8ToString(engine._bouton_call(address));
  engine._free(address);
  return answer;
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    reply(JSON.parse(call(await loading, JSON.stringify(data))));
  } catch (cause) {
    reply({ error: { kind: "crash", message: `the solver stopped unexpectedly (${cause})` } });
  }
};
