"""What the browser does without. A trimmed library fails late, so `make test-pyodide` runs against it."""

UNUSED_STANDARD_LIBRARY = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity argparse bdb cmd compileall
    configparser ctypes dbm doctest filecmp fileinput ftplib getopt getpass http imaplib
    ipaddress mailbox modulefinder multiprocessing netrc nturl2path optparse pdb
    pickletools plistlib poplib pty pyclbr pydoc rlcompleter sched shelve smtplib socketserver sqlite3
    symtable tabnanny this tomllib trace tty unittest urllib/request urllib/robotparser wsgiref
    xml/dom xml/sax xmlrpc zipapp zoneinfo
""".split()

UNUSED_NUMPY = """
    */tests *.a *.c *.h *.ini *.pc *.pxd *.pyi *.typed *_tests.*.so *.dist-info/licenses *.dist-info/RECORD
    numpy/_configtool numpy/_core/_simd.*.so numpy/_core/include numpy/_core/lib numpy/_pyinstaller
    numpy/conftest numpy/core numpy/ctypeslib numpy/doc numpy/f2py numpy/fft numpy/linalg/lapack_lite.*.so
    numpy/matlib numpy/polynomial numpy/random numpy/testing numpy/typing/mypy_plugin
""".split()
