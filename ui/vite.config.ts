import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte()],
  // The content security policy allows no inlined fonts.
  build: { assetsInlineLimit: 0, target: "safari16", chunkSizeWarningLimit: 1000 },
});
