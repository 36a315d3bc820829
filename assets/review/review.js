// Sends the forms, keeps the page up to date, and gives every control its key.
const message = document.querySelector("#message");
const subject = document.querySelector("[data-case]")?.dataset.case;

// Forms and keys take turns, so that someone who types fast decides and moves on in that order.
let turn = Promise.resolve();
const inTurn = (work) => {
  turn = turn.then(work).catch(() => tell(message.dataset.lost, true));
};

function tell(words, isError = false) {
  message.textContent = words;
  message.className = isError ? "fail" : "";
}

async function post(address, body) {
  return (await fetch(address, { method: "POST", body })).json();
}

async function redraw() {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const old of document.querySelectorAll("[data-live]")) {
    const region = fresh.getElementById(old.id);
    if (region && !region.isEqualNode(old)) old.replaceWith(region);
  }
  for (const input of document.querySelectorAll("[data-saves]")) {
    if (input.value !== input.defaultValue) continue;
    input.defaultValue = fresh.getElementById(input.id)?.defaultValue ?? "";
    input.value = input.defaultValue;
  }
}

function send(form) {
  const body = new URLSearchParams(new FormData(form));
  const saved = form.querySelector("[data-saves]");
  if (saved && saved.value === saved.defaultValue) return;
  const before = saved?.defaultValue;
  if (saved) saved.defaultValue = saved.value;
  if (subject) body.set("case", subject);
  body.set("only", document.querySelector("#only")?.value ?? "");
  if ("clears" in form.dataset) document.activeElement.blur();
  inTurn(async () => {
    const standing = document.querySelector("#standing")?.dataset;
    for (const name of standing ? ["view", "seen"] : []) body.set(name, standing[name]);
    tell(message.dataset.busy);
    const { error } = await post(form.getAttribute("action"), body);
    if (error) {
      if (saved) saved.defaultValue = before;
      form.querySelector("textarea, input:not([type=hidden])")?.focus();
      return tell(error, true);
    }
    if ("reloads" in form.dataset) return location.reload();
    if ("clears" in form.dataset) form.reset();
    await redraw();
    tell(message.dataset.saved);
  });
}

function showTab(button) {
  for (const tab of button.parentElement.children) {
    tab.ariaPressed = tab === button;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== button;
  }
  if (button.dataset.key === "p") import("./play.js").then(({ play }) => play((body) => post("play", body), subject));
}

function commentOn(line) {
  const { elements } = document.querySelector("#comment");
  elements.file.value = line.parentElement.dataset.file;
  elements.line.value = line.dataset.line;
  elements.text.focus();
}

function onKey(event) {
  const field = event.target.closest?.("input:not([type=checkbox], [type=range]), textarea, select");
  if (event.defaultPrevented) return;
  if (field && event.key === "Escape") field.blur();
  if (field && event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form?.requestSubmit();
  if (field || event.ctrlKey || event.metaKey || event.altKey) return;
  const find = () => [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key);
  const control = find();
  if (!control && event.key !== "u") return;
  event.preventDefault();
  if (control?.matches("input, textarea, select")) {
    control.focus();
    control.select?.();
  } else if (control?.matches("a")) {
    const asked = message.textContent;
    // A refusal that has just come must be read before the page is left.
    inTurn(() => (message.className === "fail" && message.textContent !== asked) || find().click());
  } else if (event.key === "u") inTurn(() => find()?.click());
  else control.click();
}

document.addEventListener("keydown", onKey);
document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
  // Enter in a mark goes on to the next, and after the last gives the keys back.
  const marks = [...document.querySelectorAll("[data-saves]")];
  const at = marks.indexOf(document.activeElement);
  if (at >= 0) document.activeElement.blur();
  if (at >= 0) marks[at + 1]?.select();
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-saves]")) send(target.form);
  if (target.dataset.fills && target.value) target.form.elements[target.dataset.fills].value = target.value;
});
document.addEventListener("click", ({ target }) => {
  const [tab, line] = [target.closest(".tabs button"), target.closest("#files [data-line]")];
  if (tab) showTab(tab);
  if (line && document.getSelection().isCollapsed) commentOn(line);
});

// The keys work with the focus in the report too.
const report = document.querySelector("iframe");
const listen = () => report.contentDocument.addEventListener("keydown", onKey);
report?.addEventListener("load", listen);
if (report) listen();
