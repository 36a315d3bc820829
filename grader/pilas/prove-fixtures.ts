import { writeFileSync } from "node:fs";
import { type FixtureContext, formatCall, Keyring, type Proof, text, type Workspace } from "pilas-grade";
import { Assembly } from "./assembly.ts";
import { type Fixture, modelTrace, OWN_GAMES, readFixtures } from "./games/fixtures.ts";
import { Player } from "./games/player.ts";
import { scriptedStrategy } from "./games/strategy.ts";
import { IS_VARIANT } from "./model/rules.ts";

/** Shows that each golden trace is what the rules give, and what each reference draws on each of its stacks. */
export async function proveFixtures({ references, fixtures: folder, record }: FixtureContext): Promise<Proof[]> {
  if (record && (folder || !IS_VARIANT))
    for (const fixture of readFixtures(folder ?? OWN_GAMES)) save(fixture, modelTrace(fixture));
  const fixtures = [OWN_GAMES, ...(folder ? [folder] : [])].flatMap(readFixtures);
  const count = fixtures.length;
  const proofs: Proof[] = [
    {
      claim: text(
        `Las ${count} trazas grabadas son las que dan las reglas`,
        `The ${count} golden traces are what the rules give`,
      ),
      problems: fixtures.flatMap((fixture) => differences(fixture, modelTrace(fixture))),
    },
  ];
  for (const reference of references) {
    const { language } = reference;
    proofs.push({
      claim: text(
        `La referencia en ${language} dibuja esas trazas con las dos pilas`,
        `The ${language} reference draws those traces on both stacks`,
      ),
      problems: await compareWithReference(reference, fixtures),
    });
  }
  return proofs;
}

async function compareWithReference(reference: Workspace, fixtures: readonly Fixture[]): Promise<string[]> {
  const assembly = new Assembly({ workspace: reference, seed: 0 });
  const player = new Player(0, new Keyring(), reference.units);
  const problems: string[] = [];
  for (const { spec } of assembly.stacks) {
    const { game, [spec.storage]: stack } = assembly.roles;
    if (game.problem || stack.problem) return [(game.problem ?? stack.problem)?.message.en ?? ""];
    const program = await assembly.game("scripted")(await assembly.stack(stack.unit));
    for (const fixture of fixtures) {
      const { host } = await player.run({ program, mode: "separate" }, () => scriptedStrategy(fixture), 0);
      const calls = host.steps.flatMap((step) => step.calls);
      // A golden trace ends with the last move's last character.
      const end = calls.findLastIndex(({ name }) => name === "Pintar" || name === "Anular") + 1;
      problems.push(
        ...differences(fixture, calls.slice(0, end).map(formatCall)).map((problem) => `${spec.id}: ${problem}`),
      );
    }
  }
  return problems;
}

function differences({ path, trace }: Fixture, actual: readonly string[]): string[] {
  const at = [...actual, undefined].findIndex((line, index) => line !== trace[index]);
  return at < 0 ? [] : [`${path}, trace[${at}]: ${trace[at] ?? "∅"} ≠ ${actual[at] ?? "∅"}`];
}

function save({ path, file }: Fixture, trace: readonly string[]): void {
  writeFileSync(path, `${JSON.stringify({ ...file, trace }, undefined, 2)}\n`);
}
