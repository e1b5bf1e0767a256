/** `npm run test:full` adds the long tests and the broad repetitions. docs/development.md lists them. */
export const IS_FULL = Boolean(process.env.PQLAB_FULL);

/** Every case in the full run, and otherwise the few that stand for them. */
export const sampled = <T>(all: readonly T[], usual: readonly T[]): readonly T[] =>
  IS_FULL ? all : usual;
