"""Compiles the kernels: the modules that import cython. TOEGO_CHECKED=1 builds them with bounds checks."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import setup

CHECKED = os.environ.get("TOEGO_CHECKED") == "1"
KERNELS = [str(path) for path in sorted(Path("src").rglob("*.py")) if "\nimport cython\n" in path.read_text("utf-8")]
DIRECTIVES = {"boundscheck": CHECKED, "initializedcheck": CHECKED, "wraparound": False, "cdivision": True}

setup(
    ext_modules=cythonize(
        KERNELS,
        build_dir="build/checked" if CHECKED else "build/fast",
        compiler_directives=DIRECTIVES,
        include_path=["src"],
    )
)
