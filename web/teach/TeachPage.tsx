import "../ui/views.css";
import "./teach.css";
import type { LabSummary } from "../../kit/labs/lab.ts";
import { readJsonAsset } from "../../wasm/platform.ts";
import { linkTo } from "../address.ts";
import { readCourse } from "../course.ts";
import { platform } from "../services.ts";
import { Failure } from "../ui/Failure.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { ViewsPage } from "../ui/ViewsPage.tsx";
import { Assign, openCourse } from "./Assign.tsx";
import { droppedIn } from "./folders.ts";
import { Grade } from "./Grade.tsx";
import { addFiles, courseOfSite, restore, type Site } from "./grading.ts";

const VIEWS = { "": "Assign", grade: "Grade" };
const hrefOf = (view: string): string => linkTo(`/teach${view && `/${view}`}`);

async function load(): Promise<Site> {
  const [labs, terms] = await Promise.all([
    readJsonAsset<LabSummary[]>(platform, "labs.json"),
    readCourse(),
    restore(),
  ]);
  return { labs, course: terms ? courseOfSite(terms) : undefined };
}

export default function TeachPage({ rest }: { rest: string }) {
  const { value: site, error } = useAsync(load);
  if (!site) return <Failure error={error} />;
  const view = Object.hasOwn(VIEWS, rest) ? rest : "";

  const takeDrop = (dropped: DataTransfer): void => {
    const [first, second] = dropped.files;
    if (view === "" && first && !second && /\.toml$/i.test(first.name))
      void openCourse(first, site.labs);
    else {
      void addFiles(droppedIn(dropped));
      location.hash = hrefOf("grade");
    }
  };

  return (
    <ViewsPage
      title="Teach"
      views={VIEWS}
      {...{ view, hrefOf }}
      onDrop={takeDrop}
      controls={<p className="muted">Nothing that you open here leaves this browser.</p>}
    >
      {view === "grade" ? <Grade site={site} /> : <Assign site={site} />}
    </ViewsPage>
  );
}
