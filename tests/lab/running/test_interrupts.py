"""Ctrl-C at an awkward moment, and output that cannot be written, lose no games."""

import os
import signal
import subprocess

import psutil
import pytest

from tests.helpers import WARTABLE
from tests.lab.toys import wager
from tests.serving import PATIENCE, until
from wartable import WartableError
from wartable.cli.study_flags import Output
from wartable.lab.running import interrupts
from wartable.lab.running.batch import Batch
from wartable.lab.running.checkpoint import read_checkpoint
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.simulation import Simulate


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A test runner may itself ignore Ctrl-C, which its children would inherit."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


def test_a_report_that_cannot_be_written_leaves_the_checkpoint(tmp_path, capsys):
    question = Simulate(Batch.of(wager(), "random", 0), SampleSize(30))
    kept, folder = tmp_path / "kept.json", tmp_path / "reports"
    folder.mkdir()
    output = Output(report=folder / "a.html", jobs=1, checkpoint=kept)
    with pytest.raises(WartableError, match="cannot write"):
        output.run(question, save=lambda study: folder.rmdir() or study)
    assert read_checkpoint(kept).games == 30
    assert "Win chance" in capsys.readouterr().out
    Output(report=tmp_path / "b.html", jobs=1, checkpoint=kept).run(question)
    assert "Going on from 30 finished games" in capsys.readouterr().err
    assert (tmp_path / "b.html").exists()
    assert not kept.exists()


def test_only_the_first_ctrl_c_is_raised():
    with interrupts.first_only():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.slow
def test_ctrl_c_again_and_again_while_workers_start_prints_no_traceback():
    command = [*WARTABLE, "simulate", "connect_four", "--games", "1000000", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:

        def press():
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            return process.poll() is not None

        try:
            until(lambda: len(psutil.Process(process.pid).children()) > 2)
            until(press)
            told = process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    assert "Stopped early" in told
    assert "Traceback" not in told
    assert "Warning" not in told
    assert process.returncode == 130
