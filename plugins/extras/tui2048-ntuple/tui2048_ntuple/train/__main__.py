"""The trainer's command line."""

import sys

from tui2048_ntuple.train.command import main

sys.exit(main())
