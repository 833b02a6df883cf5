"""ServeStatic's files, sent from the request's own thread.

Its middleware is asynchronous. In a chain that is not, each file would cost an event loop and two
threads, and a first visit asks for about forty files.
"""

from collections.abc import Callable

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]


def serve_static(get_response: Handler) -> Handler:
    static = ServeStaticMiddleware(sync_to_async(get_response))
    find = static.find_file if static.autorefresh else static.files.get

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (request.path.startswith(settings.STATIC_URL) and (file := find(request.path_info))):
            return get_response(request)
        found = file.get_response(request.method, request.META)
        response = HttpResponse(status=found.status)
        del response["Content-Type"]  # or "304 Not Modified" would call a cached script HTML
        for name, value in found.headers:
            response[name] = value
        if found.file:
            with found.file:
                response.content = found.file.read()
        return response

    return middleware
