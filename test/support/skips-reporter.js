/** Names every test that was skipped. With PILAS_GRADE_NO_SKIPS set, as in CI, a skip fails the run. */
export default class SkipsReporter {
  onTestRunEnd(modules) {
    const skipped = modules
      .filter((module) => module.ok())
      .flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    console.log("Skipped, for want of Free Pascal, bubblewrap, Chromium or actionlint:");
    for (const test of skipped) console.log(`  ${test.module.relativeModuleId}: ${test.fullName}`);
    if (process.env.PILAS_GRADE_NO_SKIPS) process.exitCode = 1;
  }
}
