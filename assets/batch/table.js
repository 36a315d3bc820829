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

function filter() {
  const wanted = plain(search.value).split(/\s+/);
  for (const { row, words } of rows) row.hidden = !wanted.every((word) => words.includes(word));
  section.querySelector("output").value = `${rows.filter(({ row }) => !row.hidden).length} / ${rows.length}`;
}

function sort(column, direction) {
  const heading = headings[column];
  for (const other of headings) other.ariaSort = other === heading ? direction : null;
  const sign = direction === "ascending" ? 1 : -1;
  const order = heading.classList.contains("number")
    ? (first, second) => first.dataset.value - second.dataset.value
    : (first, second) => compare(first.textContent, second.textContent);
  body.replaceChildren();
  for (const { row } of rows.toSorted(
    (first, second) => sign * order(first.row.cells[column], second.row.cells[column]),
  ))
    body.append(row);
}

// The view is kept in this entry of the history, so that going back from a report finds it as it was.
const remember = (change) => history.replaceState({ ...history.state, ...change }, "");

search.addEventListener("input", () => {
  filter();
  remember({ search: search.value });
});

headings.forEach((heading, column) => {
  heading.querySelector("button").addEventListener("click", () => {
    const order = [column, heading.ariaSort === "ascending" ? "descending" : "ascending"];
    sort(...order);
    remember({ order });
  });
});

if (history.state?.order) sort(...history.state.order);
if (history.state?.search) {
  search.value = history.state.search;
  filter();
}
