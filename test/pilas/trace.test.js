import fc from "fast-check";
import { expect, test } from "vitest";
import { diffCalls, formatCall, parseCall } from "../../dist/src/kit/calls.js";

const SEEDED = { seed: 1998, numRuns: 300 };
const awkward = fc.constantFrom(" ", '"', "\\", "\n", "\r", "\x1b", "\u2028", "\u0085", "\ud800", "😀", "H", "#");
const argument = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 1 })), maxLength: 12 });
const call = fc.record(
  { name: fc.constantFrom("Pintar", "Anular", "Leer"), args: fc.array(argument, { maxLength: 4 }) },
  { noNullPrototype: true },
);
const calls = fc.array(call, { maxLength: 20 });

test("a call is its name and arguments, separated by spaces", () => {
  expect(formatCall({ name: "Pintar", args: ["X", "3"] })).toBe("Pintar X 3");
  expect(formatCall({ name: "Pintar", args: [" ", ""] })).toBe('Pintar " " ""');
});

test("any call is one line, and is read back as it was", () => {
  const property = fc.property(call, (made) => {
    expect(formatCall(made)).not.toMatch(/[\n\r]/);
    expect(parseCall(formatCall(made))).toEqual(made);
  });
  fc.assert(property, SEEDED);
});

test("any line can be read", () => {
  fc.assert(
    fc.property(argument, (line) => typeof parseCall(line).name === "string"),
    SEEDED,
  );
});

test("a diff is empty for equal calls, and else is short and shows the change at once", () => {
  const property = fc.property(calls, call, fc.nat(), (before, extra, at) => {
    expect(diffCalls(before, before)).toEqual([]);
    const lines = diffCalls(before, before.toSpliced(at % (before.length + 1), 0, extra));
    expect(lines.slice(0, 3)).toContain(`+ ${formatCall(extra)}`);
    expect(lines.length).toBeLessThanOrEqual(15);
  });
  fc.assert(property, SEEDED);
});
