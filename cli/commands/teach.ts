// The options of `pqlab course` and `pqlab lab`. Their code loads only when one runs.
import type { Command } from "commander";
import type { Context, Outcome } from "../context.ts";

export function addTeachingCommands(
  program: Command,
  context: Context,
  finish: (outcome: Outcome) => void,
): void {
  const course = program.command("course").description("assign labs to a class");

  course
    .command("new")
    .description("write a course.toml to start from")
    .argument("[file]", "where", "course.toml")
    .option("--module", "assign the four-lab module, and not the full term")
    .action(async (file, options) =>
      finish((await import("./course.ts")).newCourseCommand(file, options)),
    );

  course
    .command("build")
    .description("build the course's static site")
    .argument("[file]", "the course file", "course.toml")
    .requiredOption("--out <folder>", "where to write the site")
    .action(async (file, { out }) =>
      finish(await (await import("./course.ts")).buildCourseCommand(context, file, out)),
    );

  const lab = program.command("lab").description("write a lab of your own");

  lab
    .command("new")
    .description("start a lab, as a copy of one of pqlab's")
    .argument("<folder>", "a new folder, whose name is the lab's id")
    .option("--like <lab>", "the lab to copy, such as barrett for Verilog", "compress")
    .action(async (folder, { like }) =>
      finish((await import("./lab.ts")).newLabCommand(folder, like)),
    );

  lab
    .command("check")
    .description("validate a lab, as pqlab's own are")
    .argument("<folder>", "the lab's folder")
    .option("--full", "also try every option of its variants")
    .action(async (folder, { full }) =>
      finish(await (await import("./lab.ts")).checkLabCommand(context, folder, full)),
    );

  lab
    .command("preview")
    .description("serve a site with only this lab, and follow its edits")
    .argument("<folder>", "the lab's folder")
    .option("--port <n>", "the port (default: any that is free)", "0")
    .action(async (folder, { port }) =>
      finish(await (await import("./lab.ts")).previewLabCommand(context, folder, port)),
    );
}
