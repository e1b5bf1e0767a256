import { use } from "react";
import { type Route, SitePages } from "./routes.ts";

/** The page of `route`, opened at `path`. */
export function RoutePage({ route, path }: { route: Route; path: string }) {
  const Page = use(SitePages)?.[route.path];
  if (!Page) throw new Error("A page can only be shown inside the app");
  return <Page rest={path.slice(route.path.length + 1)} />;
}
