// The ARM's cross-compiler and QEMU, which only root can install.
import { spawnSync } from "node:child_process";

export const ARM_COMPILER = "arm-linux-gnueabihf-gcc";
const MISSING =
  "This test needs Debian's qemu-user, gcc-arm-linux-gnueabihf and libc6-dev-armhf-cross";

export function skipWithoutArm({ skip }: { skip(why: string): void }): void {
  if ([ARM_COMPILER, "qemu-arm"].every((name) => !spawnSync(name, ["--version"]).error)) return;
  if (process.env.PQLAB_NO_SKIPS) throw new Error(MISSING);
  console.warn(`${MISSING}, so it is skipped.`);
  skip(MISSING);
}
