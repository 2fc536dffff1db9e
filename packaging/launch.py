"""The app's entry point: the window or, with arguments, the command line."""

import multiprocessing
import sys

if __name__ == "__main__":
    # Workers are this same program started again, and stop here.
    multiprocessing.freeze_support()
    from tablee.app import main

    sys.exit(main(sys.argv[1:] or ["window"]))
