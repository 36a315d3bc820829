import { defineConfig } from "vitest/config";

// Tests import the build, because workers and the command line run it too.
export default defineConfig({
  test: {
    include: ["test/**/*.test.{js,ts}"],
    reporters: ["default", "./test/support/skips-reporter.js"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
