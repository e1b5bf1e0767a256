import type { Course } from "../../kit/course/course-file.ts";
import { readJsonAsset } from "../../wasm/platform.ts";
import { platform } from "./services.ts";

/** The class that this site was built for. The standard site has none. */
export const readCourse = () => readJsonAsset<Course | null>(platform, "course.json");
