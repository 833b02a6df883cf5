"""Compressing pages and partials, for hosts with no proxy to do it.

The length of a compressed answer can give away a secret in it (BREACH). Django masks the CSRF
token afresh each time and pads what it compresses, and a page that shows a secret link is left
as it is. Streams never pass through here.
"""

from django.http import HttpRequest, HttpResponseBase
from django.middleware import gzip

SHOWS_SECRET = "tableside.shows_secret"  # a key of `request.META`


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_html = response.get("Content-Type", "").startswith("text/html")
        if is_html and SHOWS_SECRET not in request.META:
            return super().process_response(request, response)
        return response
