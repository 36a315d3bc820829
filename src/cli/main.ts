#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { UserError } from "../common/errors.ts";
import { VERSION } from "../common/package.ts";
import { addCheck } from "./check.ts";
import { EXIT, LOCALE, say } from "./options.ts";

const program = new Command("pilas-grade").version(VERSION).exitOverride();
program.description(say("Corrige prácticas de programación.", "Grades programming labs."));
addCheck(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.couldNotGrade;
  if (error instanceof UserError) console.error(error.text[LOCALE]);
  else if (!(error instanceof CommanderError)) console.error(error);
}
