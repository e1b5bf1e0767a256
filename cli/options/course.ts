// The options of `pqlab course`. Their code loads only when one runs.
import type { Command } from "commander";
import type { Context, Outcome } from "../context.ts";

export function addCourseCommands(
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
    .action(async (file, options) => {
      const { newCourseCommand } = await import("../commands/course.ts");
      finish(newCourseCommand(file, options));
    });

  course
    .command("build")
    .description("build the course's static site")
    .argument("[file]", "the course file", "course.toml")
    .requiredOption("--out <folder>", "where to write the site")
    .action(async (file, { out }) => {
      const { buildCourseCommand } = await import("../commands/course.ts");
      finish(await buildCourseCommand(context, file, out));
    });
}
