// Plays a program in the page. Runs are repeatable, so each answer asks for the whole game again with one more.
const [board, screen, wants, input, log] = ["play", "screen", "wants", "answer", "answers"].map((id) =>
  document.getElementById(id),
);
const KEY_NAMES = { Escape: "Esc", " ": "Space" };

let hasStarted = false;

export function play(post, subject) {
  input.focus();
  if (hasStarted) return;
  hasStarted = true;
  let answers = [];
  let standing = {};
  let turn = Promise.resolve();

  async function show(next) {
    answers = next;
    standing = await post(new URLSearchParams([["case", subject], ...answers.map((answer) => ["answer", answer])]));
    screen.textContent = standing.screen ?? "";
    screen.scrollTop = screen.scrollHeight;
    const { lineWanted, keyWanted, ended } = board.dataset;
    wants.textContent =
      standing.error ?? standing.fault ?? { line: lineWanted, key: keyWanted }[standing.wants] ?? ended;
    log.textContent = answers.join(" ");
  }
  const inTurn = (next) => {
    turn = turn
      .then(next)
      .then((wanted) => wanted && show(wanted))
      .catch(() => {
        wants.textContent = document.getElementById("message").dataset.lost;
      });
  };

  input.addEventListener("keydown", (event) => {
    const name = KEY_NAMES[event.key] ?? event.key.replace(/^Arrow/, "");
    const isKey =
      standing.wants === "key" && !event.ctrlKey && !event.metaKey && !/^(Tab|Shift|Alt.*|Dead|CapsLock)$/.test(name);
    if (!isKey && name !== "Enter") return;
    event.preventDefault();
    const answer = isKey ? `<${name}>` : input.value || "<Enter>";
    input.value = "";
    inTurn(() => standing.wants && [...answers, answer]);
  });
  for (const [id, kept] of Object.entries({ back: -1, restart: 0 })) {
    document.getElementById(id).addEventListener("click", () => {
      inTurn(() => answers.slice(0, kept));
      input.focus();
    });
  }
  inTurn(() => []);
}
