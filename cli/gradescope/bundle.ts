// The files of an autograder's zip. Its scripts are text here, so that no checkout gives them CRLF.
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import type { Files } from "../../base/files.ts";
import { SECRET_FILE } from "../../kit/course/secret.ts";
import { SETTINGS_FILE, type Settings } from "./autograde.ts";

const PACKED_FILE = "pqlab.tgz";
/** As in scripts/setup/tools.mjs. */
export const PINS = { node: "nodejs=26.10.0", installer: "py-rattler==0.30.0" };

const PREAMBLE = `#!/usr/bin/env bash
# Gradescope has this script in /autograder/source, and may copy it to /autograder.
root=$(cd "$(dirname "$0")" && pwd)
[ -f "$root/${SETTINGS_FILE}" ] && root=$(dirname "$root")
root=\${PQLAB_AUTOGRADER:-$root}
home=$root/pqlab
export PATH=$home/node/bin:$PATH PQLAB_CACHE=$home/cache
`;
const PQLAB = `node "$home/node_modules/.bin/pqlab"`;

const SETUP = `${PREAMBLE}set -euo pipefail
chmod go-rwx "$root/source"
mkdir -p "$home"
cd "$home"

# Ubuntu 22.04's own Node is too old, so pqlab's installer fetches one from conda-forge.
if command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < 26))'; then
  if [ ! -e node/bin/node ]; then
    mkdir -p node/bin
    ln -sf "$(node -p process.execPath)" node/bin/node
  fi
else
  if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates python3-pip
  fi
  tar -xzf "$root/source/${PACKED_FILE}" package/scripts/setup
  python3 package/scripts/setup/pip_install.py installer ${PINS.installer}
  PYTHONPATH=installer python3 package/scripts/setup/conda_install.py \\
    '{"prefix": "'"$home"'/node", "cache": "'"$home"'/downloads", "specs": ["${PINS.node}"], "only": []}'
  rm -rf package installer downloads
  hash -r
fi

echo '{"private": true}' >package.json
npm install --omit=optional --ignore-scripts --no-audit --no-fund "$root/source/${PACKED_FILE}"
${PQLAB} class autograde "$root" --warm
`;

const RUN = `${PREAMBLE}
# Freed memory goes back to the system at once.
export MALLOC_ARENA_MAX=1 MALLOC_MMAP_THRESHOLD_=131072 NODE_OPTIONS=--max-semi-space-size=4

# It writes results.json only with a whole mark. Without that file, Gradescope reports a failed run.
exec ${PQLAB} class autograde "$root"
`;

const SCRIPTS: Files = { "setup.sh": SETUP, run_autograder: RUN };

/** All but the packed pqlab. */
export const sourceFiles = (settings: Settings, secret: string): Files => ({
  ...SCRIPTS,
  [SETTINGS_FILE]: JSON.stringify(settings),
  [SECRET_FILE]: `${secret}\n`,
});

export async function autograderZip(files: Files, packed: Uint8Array): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    dataDescriptor: false,
  });
  for (const [name, text] of Object.entries(files))
    await zip.add(name, new TextReader(text), { unixMode: name in SCRIPTS ? 0o755 : 0o600 });
  await zip.add(PACKED_FILE, new Uint8ArrayReader(packed), { level: 0, unixMode: 0o644 });
  return zip.close();
}
