import { defineConfig } from "vitest/config";

// Tests import the build, because workers and the command line run it too.
export default defineConfig({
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
