"""Refusing a huge request as it arrives. Django would first spool all of it to disk."""

from django.conf import settings
from django.template.loader import render_to_string

from sheets.live.handler import Application, Event, Receive, Scope, Send


def refuse_oversize(django: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Event:
            nonlocal received
            event: Event = await receive()
            received += len(event.get("body", b""))
            if received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                return event
            headers = [(b"content-type", b"text/html; charset=utf-8"), (b"tableside", b"1")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send(
                {"type": "http.response.body", "body": render_to_string("413.html").encode()}
            )
            return {"type": "http.disconnect"}

        await django(scope, counted, send)

    return application
