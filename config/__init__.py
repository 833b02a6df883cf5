"""Settings, URLs and entry points."""

import gc

# Loading Django and the rules makes many objects, and a request's own seldom form cycles. At the
# default of 700, the collector would walk them again and again, and find nothing.
gc.set_threshold(20_000)
