import { defineConfig } from "vite";

// The server hands out the files of one folder, and they come over loopback.
const pages = { assetsDir: "", chunkSizeWarningLimit: 1500 };

// One script and one style sheet beside the pages, which Jalad copies into each HTML report.
const report = {
  emptyOutDir: false,
  copyPublicDir: false,
  lib: {
    entry: "src/report/main.tsx",
    name: "report",
    formats: ["iife"],
    fileName: () => "report.js",
    cssFileName: "report",
  },
};

export default defineConfig(({ mode }) => ({
  build: mode === "report" ? report : pages,
  esbuild: { legalComments: "eof" },
}));
