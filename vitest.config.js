import { defineConfig } from "vitest/config";
import { fromSource } from "./test/support/from-source.js";

// Tests import the source. Those that start a worker or the command need the build too.
export default defineConfig({
  plugins: [fromSource()],
  test: {
    include: ["test/**/*.test.{js,ts}"],
    reporters: ["default", "./test/support/skips-reporter.js"],
    // Most tests wait on one process or worker, so no core need be kept free.
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
