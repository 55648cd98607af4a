import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built folder works under any sub-path.
  base: "./",
  resolve: {
    alias: { "bouton-engine": fileURLToPath(new URL("../build-wasm/engine.mjs", import.meta.url)) },
  },
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, license: { fileName: "licenses.md" } },
  preview: { host: "127.0.0.1" },
});
