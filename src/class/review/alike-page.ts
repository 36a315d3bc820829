import { markup } from "../../reports/markup.ts";
import type { AlikePair } from "../likeness/pairs.ts";
import type { OutFolder } from "../out-folder.ts";
import { loadWork } from "../work-store.ts";
import type { DeskView } from "./desk.ts";
import { listing } from "./listing.ts";
import { caseLink, navigation, sayIn, shell } from "./shell.ts";

/** Two submissions side by side, with the passages that they share marked. */
export async function alikePage({ sides, score }: AlikePair, view: DeskView, out: OutFolder): Promise<string> {
  const say = sayIn(view.locale);
  const columns = sides.map(async ({ name, workHash, isArchived, passages }) => {
    const { files } = await loadWork(out, workHash);
    const own = view.cases.find(
      ({ result }) => !isArchived && result?.workHash === workHash && result.handin.name === name,
    );
    const sharedIn = (path: string) => passages.filter(({ file }) => file === path);
    const listings = files
      .filter(({ path }) => sharedIn(path).length > 0)
      .sort((first, second) => sharedIn(second.path).length - sharedIn(first.path).length)
      .map((file) =>
        listing(file, (line) => ({
          isMarked: sharedIn(file.path).some(({ lines }) => lines[0] <= line && line <= lines[1]),
        })),
      );
    return markup`<section><h2>${own ? caseLink(own) : name}</h2><div tabindex="0">${listings}</div></section>`;
  });
  const title = `${sides[0].name} · ${sides[1].name}`;
  const body = markup`${navigation(view)}<main><h1>${title} · ${Math.round(score * 100)}%</h1>
<p>${say(
    "Se marca lo que ambas tienen y no es de la plantilla ni común en la clase. Es un motivo para mirar, no una prueba, y no cambia ninguna nota.",
    "What both have is marked, unless it is the starter's or common in the class. It is a reason to look, not proof, and it changes no grade.",
  )}</p>
<div class="sides">${await Promise.all(columns)}</div></main>`;
  return shell(view.locale, title, body);
}
