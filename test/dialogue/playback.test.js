import { expect, test } from "vitest";
import { Playback } from "../../dist/src/kit/dialogue/playback.js";
import { STOP } from "../../dist/src/languages/runtime.js";
import { Screen } from "../../dist/src/languages/screen.js";

/** How many times an aside is answered, out of 50 askings, before the host is asked instead. */
function asidesAnswered({ draws = false, print }) {
  const host = { call() {}, read: () => STOP, print };
  const briefing = { asides: [{ prompt: "go on", answer: "" }], maxAsidesInARow: 400, heedsQuestions: true };
  const playback = new Playback(host, briefing);
  const read = { kind: "line", prompt: "Enter to go on", screen: new Screen(), takesKeys: false };
  while (playback.typed.length < 50 && playback.read(read) !== STOP)
    if (draws) playback.call({ name: "PintaMundo", args: [] });
  return playback.typed.length;
}

test("an aside that only brings back its question is soon given up", () => {
  expect(asidesAnswered({})).toBe(7);
});

test("an aside goes on while the program draws, or may be printing the same board", () => {
  expect([asidesAnswered({ draws: true }), asidesAnswered({ print() {} })]).toEqual([50, 50]);
});
