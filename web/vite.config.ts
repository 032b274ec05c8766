import react from "@vitejs/plugin-react";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const server = process.env.PLANPROOF_SERVER ?? "http://127.0.0.1:8765";

// `build.license` covers only code, and the fonts' licence must travel with them too.
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    for (const font of ["inter", "source-serif-4"]) {
      const source = readFileSync(`node_modules/@fontsource-variable/${font}/LICENSE`);
      this.emitFile({ type: "asset", fileName: `license-${font}.txt`, source });
    }
  },
};

export default defineConfig({
  plugins: [react(), fontLicences],
  server: {
    // The server refuses a foreign Host or Origin, so the proxy speaks as the server's own page.
    proxy: { "/api": { target: server, changeOrigin: true, headers: { origin: server } } },
  },
  build: {
    outDir: "../src/planproof/server/board",
    emptyOutDir: true,
    // The content security policy allows files, not data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      // Libraries carry directives such as "use client", which mean nothing in a browser bundle.
      onLog: (level, log, report) => {
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") report(level, log);
      },
      // The bundle is committed: with libraries apart, a change to the board rewrites one small file.
      output: { codeSplitting: { groups: [{ name: "vendor", test: /node_modules/ }] } },
    },
  },
});
