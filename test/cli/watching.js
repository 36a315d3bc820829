import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";

/** Starts a `--watch` for the rest of this test. Each call of the result gives the error output of one more round. */
export function watching(command, args, { cwd, env = {} }) {
  const stdio = ["ignore", "ignore", "pipe"];
  const child = spawn(command, args, { cwd, stdio, env: { ...process.env, LC_ALL: "C", NO_COLOR: "1", ...env } });
  onTestFinished(() => child.kill());
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const nextRound = async () => {
    let round = "";
    while (!round.includes("Ctrl+C")) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`--watch ended: ${round}`);
      round += `${value}\n`;
    }
    return round;
  };
  return Object.assign(nextRound, { child });
}
