import zetas from "../../../labs/hls-ntt-fast/supplied/zetas.h?raw";
import ntt from "./examples/ntt.cpp?raw";
import bench from "./examples/ntt_bench.cpp?raw";

export const SUBJECT = {
  id: "hls",
  starter: { "ntt.cpp": ntt, "bench.cpp": bench, "zetas.h": zetas },
};
export const DEFAULT_TOP = "dut";
