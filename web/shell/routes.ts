import { type ComponentType, lazy } from "react";

export interface Route {
  path: string;
  /** In the header and the tab's title. */
  name: string;
  /** `rest` is what follows the route's own path: a lab's id, say. */
  Page: ComponentType<{ rest: string }>;
  /** Over its link. */
  blurb: string;
}

export const HomePage = lazy(() => import("../home/HomePage.tsx"));

/** A page that reads saved work or the student's id as it renders. No other waits for them. */
function withWork(load: () => Promise<{ default: Route["Page"] }>): Route["Page"] {
  return lazy(async () => {
    const opening = import("../work/open.ts").then(({ openWork }) => openWork());
    const [page] = await Promise.all([load(), opening]);
    return page;
  });
}

export const ROUTES: readonly Route[] = [
  {
    path: "/lwe",
    name: "LWE",
    blurb: "Why a little noise hides a secret, and how a bit gets through it.",
    Page: lazy(() => import("../explorers/lwe/LwePage.tsx")),
  },
  {
    path: "/cbd",
    name: "CBD",
    blurb: "How hardware turns random bytes into noise.",
    Page: lazy(() => import("../explorers/cbd/CbdPage.tsx")),
  },
  {
    path: "/ntt",
    name: "NTT",
    blurb: "Fast multiplication, one butterfly at a time.",
    Page: lazy(() => import("../explorers/ntt/NttPage.tsx")),
  },
  {
    path: "/keccak",
    name: "Keccak",
    blurb: "Flip one bit, and watch it spread through the hash.",
    Page: lazy(() => import("../explorers/keccak/KeccakPage.tsx")),
  },
  {
    path: "/uart",
    name: "UART",
    blurb: "What it costs to get data to a board and back.",
    Page: lazy(() => import("../explorers/uart/UartPage.tsx")),
  },
  {
    path: "/kem",
    name: "ML-KEM",
    blurb: "A whole key exchange, with every value open.",
    Page: lazy(() => import("../explorers/kem/KemPage.tsx")),
  },
  {
    path: "/dsa",
    name: "ML-DSA",
    blurb: "A signature, and the attempts that were thrown away.",
    Page: lazy(() => import("../explorers/dsa/DsaPage.tsx")),
  },
  {
    path: "/papers",
    name: "Papers",
    blurb: "Three published systems, rebuilt. Can you do better?",
    Page: lazy(() => import("../papers/PapersPage.tsx")),
  },
  {
    path: "/core",
    name: "Core",
    blurb: "One coprocessor for all of ML-KEM and ML-DSA, cycle by cycle.",
    Page: lazy(() => import("../explorers/core/CorePage.tsx")),
  },
  {
    path: "/hls",
    name: "HLS",
    blurb: "Turn C++ into hardware, and see what a pragma buys.",
    Page: withWork(() => import("../hls/HlsPage.tsx")),
  },
  {
    path: "/notes",
    name: "Notes",
    blurb: "A short textbook with live figures, and a page for each lecture.",
    Page: lazy(() => import("../notes/NotesPage.tsx")),
  },
  {
    path: "/labs",
    name: "Labs",
    blurb: "Write pieces of ML-KEM, graded as you go.",
    Page: withWork(() => import("../labs/LabsPage.tsx")),
  },
  {
    path: "/board",
    name: "Board",
    blurb: "Build and time your design on an FPGA, real or virtual.",
    Page: withWork(() => import("../board/BoardPage.tsx")),
  },
  {
    path: "/playground",
    name: "Playground",
    blurb: "Run any Verilog under any cocotb test.",
    Page: withWork(() => import("../playground/PlaygroundPage.tsx")),
  },
  {
    path: "/teach",
    name: "Teach",
    blurb: "Assign labs, and grade a class from your LMS’s download.",
    Page: lazy(() => import("../teach/TeachPage.tsx")),
  },
];

export const routeAt = (path: string): Route | undefined =>
  ROUTES.find((route) => `${path}/`.startsWith(`${route.path}/`));
