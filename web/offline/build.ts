import { BUILD_META } from "../../base/site-list.ts";

/** The build that this tab runs. The development server has none. */
export const BUILD = document.querySelector<HTMLMetaElement>(`meta[name="${BUILD_META}"]`)?.content;
