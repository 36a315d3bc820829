import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, it } from "vitest";
import { keepSharedWork } from "../../dist/src/common/shared-work.js";

const MODULE = new URL("../../dist/src/common/shared-work.js", import.meta.url).href;
const SCRIPT = `const { parentPort, threadId } = require("node:worker_threads");
  const work = () => new Promise((resolve) => setTimeout(resolve, 50, threadId));
  import(${JSON.stringify(MODULE)}).then(async ({ sharedWork }) => parentPort.postMessage(await sharedWork("key", work)));`;

async function askInWorker() {
  const [result] = await once(new Worker(SCRIPT, { eval: true }), "message");
  return result;
}

it("has one worker record a lab for all, those that ask meanwhile and those that ask later", async () => {
  keepSharedWork();
  const doers = [...(await Promise.all([askInWorker(), askInWorker(), askInWorker()])), await askInWorker()];
  expect(new Set(doers).size).toBe(1);
});
