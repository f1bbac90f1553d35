"""Everything of other people's that the site includes, pinned by version and by the download's hash."""

from dataclasses import dataclass
from typing import Literal

# These follow from Pyodide's version.
PYTHON_VERSION = "3.14"
WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"


@dataclass(frozen=True)
class Pin:
    """One exact download from npm or PyPI."""

    registry: Literal["npm", "pip"]
    name: str
    version: str
    sha256: str
    python: str = PYTHON_VERSION
    platform: str = WHEEL_PLATFORM
    """The wheel's platform. With `python`, it decides which wheel pip takes, whatever machine it runs on."""

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYSCRIPT = Pin(
    "npm", "@pyscript/core", "0.7.31", "b2ca1a0c0956aebd990a7c8524cca1eb061444a8319a7264d2f31ef30bea276a"
)
PYODIDE = Pin("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
LUCIDE = Pin(
    "npm", "lucide-static", "1.94.0", "87657154b89374c1d11842cfe2e86f128d5a0991ef28324e6442d8b1ec8fe124"
)
NUNITO = Pin(
    "npm",
    "@fontsource-variable/nunito",
    "5.3.1",
    "26996c2899a4d8721da396b520605ba682a7c91b06cdd69eac0bfba4f9206c49",
)
NUMPY = Pin("pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
PYPNG = Pin(
    "pip", "pypng", "0.20220715.0", "4a43e969b8f5aaafb2a415536c1a8ec7e341cd6a3f957fd5b5f32a4cfeed902c"
)
TIFFFILE = Pin(
    "pip", "tifffile", "2026.3.3", "e8be15c94273113d31ecb7aa3a39822189dd11c4967e3cc88c178f1ad2fd1170"
)
# Only its sample data is used, which any one of its wheels holds.
MATPLOTLIB = Pin(
    "pip",
    "matplotlib",
    "3.10.7",
    "b3c4ea4948d93c9c29dc01c0c23eef66f2101bf75158c291b88de6525c55c3d1",
    python="3.13",
    platform="manylinux2014_x86_64",
)
