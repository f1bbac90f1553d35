"""Our changes to PyScript's bundle."""

from earthworks.site_builder.files import Files, matches

CHANGES = {
    # It opens two databases that the game never uses, for packages and for mounted folders, and so cannot
    # start where a browser blocks storage, as many do in an iframe. These become Maps.
    b"l=new h(`${c}@${t}`),p={indexURL:c}": b"l=Object.assign(new Map,{sync(){},close(){}}),p={indexURL:c}",
    b"no=new y(eo)": b"no=new Map",
    # It compiles its Python package from source at each start. Now only an `import pyscript` does.
    b'"import pyscript as _pyscript"': b'"_pyscript = None"',
}
NOTICE = (
    b"\n// Changed for Earthworks, to start without IndexedDB and without importing its Python package.\n"
)


def mended(runtime: Files) -> Files:
    [name] = [name for name in runtime if matches(name, ["pyscript/core-*.js"])]
    code = runtime[name]
    for theirs, ours in CHANGES.items():
        assert theirs in code, "PyScript's pin has changed, and its minified names with it."
        code = code.replace(theirs, ours)
    return runtime | {name: code + NOTICE}
