import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../dist/src/common/package.js";
import { median } from "./measure.js";

const MAIN_FILES = { pilas: "tetris", vida: "vida" };
/** A first question that no prompt or constant gives the answer to, and where it goes in the reference. */
const LOCKS = {
  typescript: [".ts", /$(?![\s\S]*^import)/m, '\ndo Escribir("Clave:"); while (Leer() !== String(7 * 991));'],
  pascal: [".pas", /^Begin$(?![\s\S]*^Begin$)/m, "$& Repeat Write('Clave:'); Readln(clave) Until Length(clave) = 40;"],
};

/** The seconds that `check` takes on a reference, on each labelled program with keys of its own, and to give up. */
export async function timeOwnKeys(lab, language, check, scratch) {
  const reference = packagePath(`reference/${lab}/${language}`);
  const [extension, place, lock] = LOCKS[language];
  cpSync(reference, scratch, { recursive: true });
  const main = join(scratch, MAIN_FILES[lab] + extension);
  const source = readFileSync(main, "utf8").replace(/^Uses[^;]*;/m, "$& Var clave: String;");
  writeFileSync(main, source.replace(place, lock));

  const timeEach = async (folders, isFollowed) => {
    const times = [];
    for (const folder of folders) {
      const { seconds, status } = await check(folder);
      if ((status === 0) !== isFollowed) throw new Error(`${folder} ended with status ${status}`);
      times.push(seconds);
    }
    return times;
  };
  const ownWays = packagePath(`fixtures/${lab}/submissions/${language}/own-ways`);
  return {
    handout: median(await timeEach(Array(5).fill(reference), true)),
    own: await timeEach(
      readdirSync(ownWays).map((name) => join(ownWays, name)),
      true,
    ),
    givingUp: median(await timeEach(Array(3).fill(scratch), false)),
  };
}
