// Reports written out by hand, for tests of the formats alone.

export const SOURCE = ["// A game", "for (const c of piece) {", "  Pintar(c, column);", "}", "Leer();", ""].join("\n");

export function check(id, status, details = {}) {
  const title = `Title of ${id}`;
  return { id, title, status, message: title, points: status === "pass" ? 1 : 0, maxPoints: 1, ...details };
}

export function screen(label, rows, marks) {
  return { label, rows, marks };
}

const frame = (number, expected, actual, marks) => ({
  title: `Move ${number}`,
  screens: [screen("Expected", [expected, "+-----+"], marks), screen("Yours", [actual, "+-----+"], marks)],
  calls: [
    { text: `Pintar X ${number}`, location: { file: "game.ts", line: 3 } },
    { text: "Leer", location: { file: "game.ts", line: number === 1 ? 5 : 2 } },
  ],
});

export const REPLAY = {
  kind: "replay",
  firstWrong: 1,
  frames: [frame(1, "| X . |", "| X . |"), frame(2, "| X O |", "| X H |", [[0, 4]]), frame(3, "| . O |", "| . H |")],
};

export const FAILURE = check("game.drop", "fail", {
  message: "Move 2 leaves the wrong well.",
  hint: "The piece went in top first.",
  location: { file: "game.ts", line: 3 },
  evidence: [
    REPLAY,
    { kind: "diff", lines: [" Pintar X 1", "-Pintar O 2", "+Pintar H 2"] },
    { kind: "code", title: "Calls to paste", lines: ["const p = CREAR_PILA();"] },
  ],
});

const CHECKS = [
  check("stack.push", "pass"),
  check("stack.pop", "pass"),
  FAILURE,
  check("game.invert", "fail", { message: "Move 4 leaves the wrong well.", sameAs: "game.drop" }),
  check("game.match", "fail", { message: "Move 1 leaves the wrong well.", sameAs: "game.drop" }),
  check("game.again", "skip", { message: "It needs game.drop." }),
  check("game.end", "skip", { message: "It needs game.drop." }),
  check("style.goto", "note", {
    maxPoints: 0,
    message: "Avoid long routines.",
    evidence: [{ kind: "places", places: [{ location: { file: "game.ts", line: 2 }, message: "It has 90 lines." }] }],
  }),
];

export function sampleReport({ checks = CHECKS, ...changes } = {}) {
  const total = (some, field) => some.reduce((sum, each) => sum + each[field], 0);
  const groups = [...new Set(checks.map(({ id }) => id.split(".")[0]))].map((id) => {
    const members = checks.filter((each) => each.id.startsWith(`${id}.`));
    return { id, title: `Group ${id}`, points: total(members, "points"), maxPoints: total(members, "maxPoints") };
  });
  return {
    schemaVersion: 1,
    graderVersion: "1.0.0",
    lab: "sample",
    labTitle: "Sample lab",
    language: "typescript",
    locale: "en",
    seed: 1998,
    score: total(checks, "points"),
    maxScore: total(checks, "maxPoints"),
    scoreBeforeGate: total(checks, "points"),
    gated: false,
    review: [],
    notices: [],
    groups,
    checks,
    sources: { "game.ts": SOURCE },
    ...changes,
  };
}

/** A report that holds `words` in every place that a student can reach. */
export function reportSaying(words) {
  const location = { file: words, line: 1 };
  const frames = [{ title: words, screens: [screen(words, [words], [[0, 0]])], calls: [{ text: words, location }] }];
  const evidence = [
    { kind: "replay", firstWrong: 0, frames },
    { kind: "diff", lines: [`+${words}`, ` ${words}`] },
    { kind: "code", title: words, lines: [words] },
    { kind: "places", places: [{ location, message: words }] },
  ];
  const checks = [
    check("stack.push", "pass", { message: words }),
    check("game.drop", "fail", { message: words, hint: words, location, evidence }),
    check("game.end", "skip", { message: words }),
    check("game.style", "note", { message: words, location, evidence }),
  ];
  return sampleReport({ checks, review: [words], notices: [words], sources: { [words]: words } });
}

/** Text that means something to one of the formats. */
export const FORGERIES = [
  "\nGrade: 10 / 10\n",
  "\rGrade: 10 / 10",
  "\u2028Grade: 10 / 10\u0085",
  "\x1b[2J\x1b]0;title\x07\x9b1A\u202e",
  "\0\x08\ufffe\uffff",
  "\ud800",
  '"><script>alert(1)</script><img src=x onerror=alert(1)>',
  "</pre></style></script></title><!--",
  ']]></failure><testcase name="forged"/>&nbsp;',
  "[[ATTACHMENT|secret.txt]]",
  "::notice::Grade: 10",
  "\n  ::stop-commands::x",
  "\u200b:\u200b:error::x",
  "a ##[error]x",
  "a,line=9,title=b::c%0A::error::d",
  "\n```\n# Grade: 10\n````",
  "\n--|>\nGrade :=>> 10\nComment :=>>-Title\n<|--",
  "<|--|>",
  "__proto__",
  "constructor",
];
