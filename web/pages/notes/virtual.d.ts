/** Made by scripts/build/notes.ts. */
declare module "virtual:note-sections" {
  const sections: import("./sections.ts").Section[];
  export default sections;
}
