"""AdaGrad for the gap model."""

import cython
from cython.cimports.libc.math import expf, sqrtf
from cython.cimports.toego.correction.gaps import LONGEST_FEATURE, REACH, SYMBOL_BITS, first_gap
from cython.cimports.toego.storage.hashing import Table

from toego.storage.hashing import integers


def fit_lines(
    rows: Table,
    weights: cython.float[:, :, ::1],
    symbols: cython.const[cython.ushort][::1],
    spaced: cython.const[cython.uchar][::1],
    lines: cython.const[cython.longlong][:, ::1],
    rate: cython.float,
) -> None:
    """One step for each line, given by its start and end. `weights[row]` holds the weights and their squared steps."""
    longest: cython.Py_ssize_t = max([lines[i, 1] - lines[i, 0] for i in range(len(lines))])
    found: cython.int[::1] = integers(LONGEST_FEATURE * longest)
    errors: cython.float[::1] = memoryview(bytearray(4 * (longest + 2 * REACH))).cast("f")
    line: cython.Py_ssize_t
    i: cython.int
    n: cython.int
    k: cython.int
    for line in range(len(lines)):
        start: cython.Py_ssize_t = lines[line, 0]
        size: cython.int = lines[line, 1] - start
        errors[: size + 2 * REACH] = 0
        recent: cython.ulonglong = 0
        for i in range(size):
            recent = recent << SYMBOL_BITS | symbols[start + i]
            for n in range(LONGEST_FEATURE):
                mask: cython.ulonglong = (cython.cast(cython.ulonglong, 1) << SYMBOL_BITS * (n + 1)) - 1
                row: cython.int = rows.find(recent & mask) if n <= i else -1
                found[LONGEST_FEATURE * i + n] = row = row if row < weights.shape[0] else -1
                for k in range(REACH if row >= 0 else 0):
                    errors[REACH + first_gap(i + 1, n + 1) + k] += weights[row, 0, k]
        for i in range(-REACH, size + REACH):
            errors[REACH + i] = spaced[start + i] - 1 / (1 + expf(-errors[REACH + i])) if 1 < i < size - 1 else 0
        for i in range(size):
            for n in range(LONGEST_FEATURE):
                row = found[LONGEST_FEATURE * i + n]
                for k in range(REACH if row >= 0 else 0):
                    error: cython.float = errors[REACH + first_gap(i + 1, n + 1) + k]
                    if not -0.002 < error < 0.002:
                        weights[row, 1, k] += error * error
                        weights[row, 0, k] += rate * error / sqrtf(weights[row, 1, k] + 0.3)
