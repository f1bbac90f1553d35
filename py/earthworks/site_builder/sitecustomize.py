"""Goes into the page's standard library, where Python runs it as it starts.

zipimport unpacks and loads each module twice, the first time only to learn the name of its file. The page's
library holds nothing but bytecode, so that name follows from the module's.
"""

from zipimport import zipimporter


def _bytecode_path(importer: zipimporter, module: str) -> str:
    stem = f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}"
    return f"{stem}/__init__.pyc" if importer.is_package(module) else f"{stem}.pyc"


zipimporter.get_filename = _bytecode_path  # type: ignore[method-assign, assignment]
