"""`python -m toego`."""

import sys

from toego.apps.cli import main

if __name__ == "__main__":
    sys.exit(main())
