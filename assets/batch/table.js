// Sorts and filters the table of students. Without this script the table is still whole.
const section = document.querySelector("#students");
const body = section.querySelector("tbody");
const headings = [...section.querySelectorAll("thead th")];
const search = section.querySelector("input");
const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });

const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((row) => ({
  row,
  words: plain([...row.cells].map((cell) => cell.textContent).join(" ")),
}));

search.addEventListener("input", () => {
  const wanted = plain(search.value).split(/\s+/);
  for (const { row, words } of rows) row.hidden = !wanted.every((word) => words.includes(word));
  section.querySelector("output").value = `${rows.filter(({ row }) => !row.hidden).length} / ${rows.length}`;
});

headings.forEach((heading, column) => {
  heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const order = heading.classList.contains("number")
      ? (first, second) => first.dataset.value - second.dataset.value
      : (first, second) => compare(first.textContent, second.textContent);
    rows.sort((first, second) => sign * order(first.row.cells[column], second.row.cells[column]));
    body.replaceChildren();
    for (const { row } of rows) body.append(row);
  });
});
