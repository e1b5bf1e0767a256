import "./shell.css";
import { type MouseEvent, Suspense, useEffect, useSyncExternalStore } from "react";
import { address } from "../site/address.ts";
import { present, presenting } from "../site/presenting.ts";
import { RoutePage } from "../site/RoutePage.tsx";
import { ROUTES, type Route, routeAt, SitePages } from "../site/routes.ts";
import { useStore } from "../site/store.ts";
import { chooseTheme, theme } from "../site/theme.ts";
import { Button } from "../ui/Button.tsx";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import icon from "./icon.svg";
import { OfflineButton } from "./OfflineButton.tsx";
import { HomePage, PAGES } from "./pages.ts";
import { SavingNotice } from "./SavingNotice.tsx";
import { isTourStop, Tour } from "./Tour.tsx";
import { UpdateNotice } from "./UpdateNotice.tsx";

/** The address holds the route, so the link moves the focus itself. */
function SkipLink() {
  function skip(event: MouseEvent): void {
    event.preventDefault();
    const main = document.getElementById("main");
    // Focusable only for now, or a click on the page would take the keys from its scrollers.
    main?.setAttribute("tabindex", "-1");
    main?.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
    main?.focus();
  }
  return (
    // biome-ignore lint/a11y/useValidAnchor: it does lead to that element
    <a className="button skip-link" href="#main" onClick={skip}>
      Skip to the content
    </a>
  );
}

function Header({ current }: { current?: Route }) {
  const other = useStore(theme) === "dark" ? "light" : "dark";
  const isPresenting = useStore(presenting);
  const stop = useSyncExternalStore(address.subscribe, () =>
    Number(address.get().parameters.tour ?? 0),
  );
  return (
    <header className="site-header">
      <SkipLink />
      <a className="brand" href="#/">
        <img src={icon} alt="" width={22} height={22} />
        pqlab
      </a>
      {isTourStop(stop) ? (
        <Tour stop={stop} />
      ) : (
        <nav aria-label="Site">
          {ROUTES.map((route) => (
            <a
              key={route.path}
              href={`#${route.path}`}
              title={route.blurb}
              aria-current={route === current ? "page" : undefined}
            >
              {route.name}
            </a>
          ))}
        </nav>
      )}
      <SavingNotice />
      <UpdateNotice />
      <OfflineButton />
      <Button look="quiet" title="Large type, for a lecture" onClick={() => present(!isPresenting)}>
        {isPresenting ? "Stop presenting" : "Present"}
      </Button>
      <Button look="quiet" onClick={() => chooseTheme(other)}>
        {other === "dark" ? "Dark" : "Light"} theme
      </Button>
    </header>
  );
}

function NotFound({ path }: { path: string }) {
  return (
    <div className="notice-page">
      <h1>No such page</h1>
      <p className="prose">
        There is nothing at <code>{path}</code>. <a href="#/">Start from the home page.</a>
      </p>
    </div>
  );
}

export function App() {
  const path = useSyncExternalStore(address.subscribe, () => address.get().path);
  const route = routeAt(path);
  useEffect(() => {
    document.title = route ? `${route.name} · pqlab` : "pqlab";
  }, [route]);
  const fallback = path === "/" ? <HomePage /> : <NotFound path={path} />;
  return (
    <div className="app">
      <Header current={route} />
      <main id="main">
        <ErrorBoundary key={path}>
          <Suspense>
            <SitePages value={PAGES}>
              {route ? <RoutePage route={route} path={path} /> : fallback}
            </SitePages>
          </Suspense>
        </ErrorBoundary>
      </main>
    </div>
  );
}
