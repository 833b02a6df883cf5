import gc
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from sheets.live.handler import PooledHandler  # noqa: E402  (needs Django to be set up)
from sheets.live.streams import Streams  # noqa: E402
from sheets.web.oversize import refuse_oversize  # noqa: E402

application = refuse_oversize(Streams(PooledHandler()))

gc.freeze()  # what has been loaded so far is here to stay, so the collector can pass over it
