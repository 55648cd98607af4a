// The loader that Emscripten writes for apps/wasm.
declare module "bouton-engine" {
  export interface EngineModule {
    _bouton_call(request: number): number;
    _malloc(bytes: number): number;
    _free(address: number): void;
    UTF8ToString(address: number): string;
    stringToUTF8(text: string, address: number, bytes: number): void;
    lengthBytesUTF8(text: string): number;
  }
  export default function load(host: {
    onProgress(task: string, done: number, total: number): void;
  }): Promise<EngineModule>;
}
