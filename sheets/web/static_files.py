"""ServeStatic's middleware, which is asynchronous, in a chain that is not."""

from collections.abc import Callable

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]


def serve_static(get_response: Handler) -> Handler:
    """Listed by itself, it would have every request cross to an event loop and back."""
    static: Handler = async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        return static(request) if is_static else get_response(request)

    return middleware
