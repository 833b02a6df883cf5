"""Log lines without the tokens that links carry."""

import logging
import re

TOKEN = re.compile(r"((?:/|%2F)(?:join|shared|display|readmit|reset)(?:/|%2F))[^\s\"']+", re.I)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1[hidden]", super().format(record))
