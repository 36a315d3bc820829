#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { VERSION } from "../common/package.ts";
import { addAutograder } from "./autograder.ts";
import { addBatch } from "./batch.ts";
import { addCheck } from "./check.ts";
import { complain } from "./complain.ts";
import { addDoctor } from "./doctor.ts";
import { addHandout } from "./handout.ts";
import { addInit } from "./init.ts";
import { addNew } from "./new.ts";
import { EXIT, say } from "./options.ts";
import { cannotWrite } from "./output.ts";
import { addPack } from "./pack.ts";
import { addPlay } from "./play.ts";
import { addReview } from "./review.ts";
import { localiseHelp, refuseMistypedCommand } from "./usage.ts";
import { addVerify } from "./verify.ts";

const program = new Command("pilas-grade")
  .description(
    say(
      "Corrige prácticas de programación. Sin una orden, hace check.",
      "Grades programming labs. Without a command, it runs check.",
    ),
  )
  .version(VERSION, "-V, --version", say("muestra la versión", "show the version"))
  .configureOutput({ outputError: () => {} })
  .exitOverride();
localiseHelp(program);

addCheck(program);
addInit(program);
addPlay(program);
addVerify(program);
addAutograder(program);
addBatch(program);
addReview(program);
addPack(program);
addNew(program);
addHandout(program);
addDoctor(program);

// Node's own status for a crash is 1, which would read as a failed check.
process.on("uncaughtException", abort);
for (const [name, stream] of Object.entries({ stdout: process.stdout, stderr: process.stderr })) {
  // A reader that leaves early, as `head` does, changes neither the work nor its status.
  stream.on("error", (error) => error.code === "EPIPE" || abort(cannotWrite(name, error)));
}

void run();

async function run(): Promise<void> {
  try {
    refuseMistypedCommand(program, process.argv.slice(2));
    await program.parseAsync();
  } catch (error) {
    const isCommanders = error instanceof CommanderError;
    process.exitCode = isCommanders && error.exitCode === 0 ? EXIT.ok : EXIT.couldNotGrade;
    const showedHelp = isCommanders && (error.exitCode === 0 || error.code === "commander.help");
    if (!showedHelp) complain(error);
  }
}

function abort(error: unknown): never {
  complain(error);
  process.exit(EXIT.couldNotGrade);
}
