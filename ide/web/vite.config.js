import { defineConfig } from "vite";

export default defineConfig({
  // The server hands out the files of one folder, and they come over loopback.
  build: { assetsDir: "", chunkSizeWarningLimit: 1500 },
  esbuild: { legalComments: "eof" },
});
