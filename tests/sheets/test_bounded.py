import os
import signal
import time

import pytest

from sheets.services.bounded import MB, BoundedProcess, ProcessDiedError


@pytest.fixture
def process():
    bounded = BoundedProcess(max_mb=100, max_kept_mb=50, max_seconds=30)
    yield bounded
    bounded.stop()


def test_one_child_answers_and_raises_call_after_call(process):
    child = process.call(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        process.call(int, "x")
    assert process.call(os.getpid) == child != os.getpid()


@pytest.mark.parametrize("call", [(bytearray, 200 * MB), (os.abort,), (time.sleep, 60)])
def test_a_call_that_takes_too_much_or_crashes_fails_alone(process, call):
    process.max_seconds = 0.5
    with pytest.raises(ProcessDiedError):
        process.call(*call)
    assert process.call(abs, -1) == 1


def test_a_child_that_has_gone_or_keeps_too_much_is_replaced(process):
    first = process.call(os.getpid)
    os.kill(first, signal.SIGKILL)
    process.max_kept_mb = 1
    assert len({first, process.call(os.getpid), process.call(os.getpid)}) == 3
