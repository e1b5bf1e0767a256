// What a sealed site says about itself. The page and its service worker read it.

export const PAGE = "index.html";
export const LIST = "files.json";
/** Holds only the build's id, so that an open tab can ask often. */
export const BUILD_FILE = "build.json";
export const SERVICE_WORKER = "service-worker.js";

export interface SiteFile {
  /** SHA-256, in hex. */
  hash: string;
  bytes: number;
}

export interface SiteList {
  /** Changes whenever any file does. */
  build: string;
  /** By path from the site's folder. */
  files: Record<string, SiteFile>;
}

/** The page names its own build, so a tab knows which one it runs. */
export const BUILD_META = "pqlab-build";
export const STAMP = new RegExp(`<meta name="${BUILD_META}" content="(\\w*)" />`);
