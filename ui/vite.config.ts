import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

import { OLDEST } from "./src/app/system.ts";

const target = Object.entries(OLDEST).map(([browser, version]) => browser + version);

export default defineConfig({
  plugins: [svelte()],
  // The content security policy allows no inlined fonts.
  build: { assetsInlineLimit: 0, target, chunkSizeWarningLimit: 1000 },
});
