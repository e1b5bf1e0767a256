import { address } from "../site/address.ts";
import { ROUTES, routeAt } from "../site/routes.ts";
import { Button } from "../ui/Button.tsx";
import type { Page } from "./page.ts";

function Guess({ page }: { page: Page }) {
  const { ask, options, answer, because } = page.scene.question;
  const name = `guess${page.index + 1}`;
  const guess = options[Number.parseInt(page.text(name) ?? "", 10)];
  const isRight = guess === options[answer];
  return (
    <section className="guess" aria-label="Your guess">
      <p>
        <b>Guess first.</b> {ask}
      </p>
      <div aria-live="polite">
        {guess === undefined ? (
          <div className="guess-options">
            {options.map((option, at) => (
              <Button key={option} onClick={() => page.set({ [name]: at })}>
                {option}
              </Button>
            ))}
          </div>
        ) : (
          <p className="muted">
            <b className={isRight ? "message" : "wrong"}>
              {isRight ? "✓" : "✕"} You said {guess}.
            </b>{" "}
            {because}
          </p>
        )}
      </div>
    </section>
  );
}

export function SceneHeader({ name, page }: { name: string; page: Page }) {
  const { scenes, scene, index, goTo } = page;
  const route = routeAt(address.get().path);
  const nextRoute = route && ROUTES[1 + ROUTES.indexOf(route)];
  return (
    <header className="scene-header">
      <div>
        <div className="scene-title">
          <h1>
            <span className="muted">{name} ·</span> {scene.title}
          </h1>
          <nav aria-label="Scenes">
            {scenes.map(({ title }, at) => (
              <button
                key={title}
                type="button"
                title={title}
                aria-label={`Scene ${at + 1}: ${title}`}
                aria-current={at === index ? "step" : undefined}
                onClick={() => goTo(at)}
              >
                {at + 1}
              </button>
            ))}
          </nav>
          {index === scenes.length - 1 && nextRoute ? (
            <a className="button" href={`#${nextRoute.path}`}>
              On to {nextRoute.name}
            </a>
          ) : (
            <Button title="Page Down" onClick={() => goTo(index + 1)}>
              Next
            </Button>
          )}
        </div>
        <p className="prose">{scene.notice}</p>
      </div>
      <Guess page={page} />
    </header>
  );
}
