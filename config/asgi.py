import gc
import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application: Any = get_asgi_application()

from sheets.live.streams import Streams  # noqa: E402  (needs Django to be set up)
from sheets.web.oversize import refuse_oversize  # noqa: E402

application = Streams(refuse_oversize(django_application))

# What has been loaded so far is here to stay, and a request's own objects seldom form cycles.
gc.freeze()
gc.set_threshold(20_000)
