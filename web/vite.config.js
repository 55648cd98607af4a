import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const NPM_PACKAGES = ["preact", "@fontsource/fraunces", "@fontsource-variable/source-sans-3"];
const DEBIAN_PACKAGES = [
  "libfmt-dev",
  "libhwy-dev",
  "nlohmann-json3-dev",
  "tao-pegtl-dev",
  "libxxhash-dev",
];

/** Ships the notices of the libraries and fonts that are built into the site. */
const licences = {
  name: "licences",
  generateBundle() {
    const source = [
      ...NPM_PACKAGES.map((name) => [
        name,
        new URL(`node_modules/${name}/LICENSE`, import.meta.url),
      ]),
      ...DEBIAN_PACKAGES.map((name) => [name, `/usr/share/doc/${name}/copyright`]),
    ]
      .map(
        ([name, file]) => `==== ${name}\n\n${existsSync(file) ? readFileSync(file, "utf8") : ""}`,
      )
      .join("\n");
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};

export default defineConfig({
  plugins: [licences],
  // Relative addresses, so that the built folder works under any sub-path.
  base: "./",
  resolve: {
    alias: { "bouton-engine": fileURLToPath(new URL("../build-wasm/engine.mjs", import.meta.url)) },
  },
  worker: { format: "es" },
  build: { assetsInlineLimit: 0 },
  preview: { host: "127.0.0.1" },
});
