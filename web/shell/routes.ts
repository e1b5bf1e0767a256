import { type ComponentType, lazy } from "react";

export interface Route {
  path: string;
  /** In the header and the tab's title. */
  name: string;
  /** `rest` is what follows the route's own path: a lab's id, say. */
  Page: ComponentType<{ rest: string }>;
  /** On the home page. */
  blurb: string;
}

export const HomePage = lazy(() => import("../home/HomePage.tsx"));

export const ROUTES: readonly Route[] = [
  {
    path: "/ntt",
    name: "NTT",
    blurb: "Follow a polynomial through the butterflies, one clock cycle at a time.",
    Page: lazy(() => import("../explorers/ntt/NttPage.tsx")),
  },
  {
    path: "/labs",
    name: "Labs",
    blurb: "Write pieces of ML-KEM in Python, and have them graded as you go.",
    Page: lazy(() => import("../labs/LabsPage.tsx")),
  },
];
