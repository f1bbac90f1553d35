// Compiles every .py under a folder to a .pyc beside it. Bytecode must come from Pyodide's own Python.
// Usage: node compile.mjs PYODIDE_FOLDER SOURCE_FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, sourceFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// The page has no source to underline, so the bytecode needs no column numbers.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", sourceFolder);

const failure = pyodide.runPython(`
import os, pathlib, py_compile

def compile_all():
    os.chdir("/sources")
    for path in sorted(pathlib.Path().rglob("*.py")):
        try:
            py_compile.compile(
                str(path), f"{path}c", doraise=True, optimize=2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
        except py_compile.PyCompileError as error:
            return f"{path}, line {error.exc_value.lineno}: {error.exc_value.msg}"

compile_all()
`);
if (failure) {
  console.log(failure);
  process.exitCode = 1;
}
