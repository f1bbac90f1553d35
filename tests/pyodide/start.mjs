// Starts Pyodide with the checkout and run.py's scratch folder mounted, and hands over to inside.py.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, checkout, scratch, ...pytestArguments] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide({ packages: ["numpy"] });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/scratch", scratch);
pyodide.FS.chdir("/checkout");
process.exitCode = pyodide.pyimport("tests.pyodide.inside").run_tests(...pytestArguments);
