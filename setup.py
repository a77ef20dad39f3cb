"""Compiles the kernels: the modules that import cython. TOEGO_CHECKED=1 builds them with bounds checks."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import setup

CHECKED = os.environ.get("TOEGO_CHECKED") == "1"
KERNELS = [str(path) for path in sorted(Path("src").rglob("*.py")) if "\nimport cython\n" in path.read_text("utf-8")]
DIRECTIVES = {"boundscheck": CHECKED, "initializedcheck": CHECKED, "wraparound": False, "cdivision": True}
BUILD = "build/checked" if CHECKED else "build/fast"

extensions = cythonize(KERNELS, build_dir=BUILD, compiler_directives=DIRECTIVES, include_path=["src"])
for extension in extensions if os.name == "posix" else ():
    extension.extra_compile_args = ["-g0"]  # debug symbols would double the time to build
setup(ext_modules=extensions, options={"build": {"build_base": BUILD}, "build_ext": {"parallel": os.cpu_count()}})
