"""A seed gives one answer, however the work is shared out, stopped or resumed."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count

import numpy as np
import psutil
import pytest

from tests.helpers import WARTABLE, run_wartable
from tests.lab.toys import ALONE, SMALL_ICBM, WAGER, answer_of, wager
from tests.serving import PATIENCE, until
from tools.benchmarks import scale_trial
from wartable import WartableError, lab
from wartable.engine import Variant
from wartable.lab.running import workers
from wartable.lab.running.batch import Batch
from wartable.lab.running.checkpoint import read_checkpoint
from wartable.lab.running.fingerprint import fingerprint

DAWDLER = """
import os, pathlib, time, wartable

class Dawdler(wartable.Bot):
    def __init__(self, stream):
        super().__init__(stream)
        if not os.path.exists("hurry"):
            pathlib.Path(f"{os.getpid()}.playing").touch()
            time.sleep(0.05)

    def choose(self, view):
        return view.legal[self.stream.below(len(view.legal))]
"""
DAWDLING = ["simulate", "connect_four", "--bots", "bot.py:Dawdler", "--games", "1000"]
STUDIES = {
    "simulate": lambda **run: lab.simulate(wager(odds=50), precision="7%", **run),
    "compare": lambda **run: lab.compare(wager(), "even", games=40, **run),
    "sweep": lambda **run: lab.sweep(wager(), "odds=10,60", games=20, **run),
    "tune": lambda **run: lab.tune(wager(), "odds=20,70", "win over 50%", games=45, **run),
}


def stop_at(step):
    steps = count()

    def progress(doing, done, total):
        if next(steps) == step:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_a_study_that_is_stopped_again_and_again_ends_the_same(study, tmp_path):
    whole = study(csv=tmp_path / "whole.csv", **ALONE)
    run = {"csv": tmp_path / "parts.csv", "checkpoint": tmp_path / "kept.json", **ALONE}
    for step in count():
        try:
            resumed = study(progress=stop_at(step), **run)
            break
        except lab.Interrupted as stop:
            assert not stop.study.complete
            assert json.loads(json.dumps(stop.study.to_json()))["complete"] is False
    assert step > 1
    assert resumed.to_json() == whole.to_json()
    assert (tmp_path / "parts.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert not (tmp_path / "kept.json").exists()


def test_a_resumed_study_does_not_play_its_finished_games_again():
    with pytest.raises(lab.Interrupted) as stop:
        lab.simulate(wager(), games=300, progress=stop_at(2), **ALONE)
    heard = []
    lab.simulate(wager(), games=300, progress=lambda *step: heard.append(step[1]), **ALONE)
    assert heard[0] == stop.value.study.games > 0


def test_a_checkpoint_of_another_study_or_a_file_that_is_none_is_left_alone(tmp_path):
    kept = tmp_path / "kept.json"
    with pytest.raises(lab.Interrupted):
        lab.simulate(wager(), games=300, checkpoint=kept, progress=stop_at(2), **ALONE)
    saved = kept.read_bytes()
    with pytest.raises(WartableError, match="another study"):
        lab.simulate(wager(odds=30), games=300, checkpoint=kept, **ALONE)
    assert kept.read_bytes() == saved
    assert lab.simulate(wager(odds=30), games=9, checkpoint=kept, fresh=True, **ALONE).games == 9
    kept.write_text("my notes")
    with pytest.raises(WartableError, match="not a checkpoint"):
        lab.simulate(wager(), checkpoint=kept, fresh=True, **ALONE)
    assert kept.read_text() == "my notes"


@pytest.mark.slow
def test_the_answer_does_not_depend_on_the_jobs(tmp_path):
    def study(jobs):
        run = {"jobs": jobs, "csv": tmp_path / f"{jobs}.csv", "details": True}
        return lab.compare("icbm", "hit=2", bots="random", precision="8%", **run, **SMALL_ICBM)

    one, three = study(1), study(3)
    assert one.to_json() == three.to_json()
    assert one.html() == three.html()
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "3.csv").read_bytes()


def test_far_more_jobs_than_cores_start_no_crowd_of_processes(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr(workers, "Pool", lambda jobs: jobs)
    assert [workers.start_workers(jobs, None, print) for jobs in (None, 3, 1024)] == [2, 3, 8]


def test_a_notebooks_numbers_and_a_stray_comma_change_nothing():
    plain = lab.simulate(wager(), "random", 20, seed=3, jobs=1)
    loose = lab.simulate(wager(), "random, ", np.int64(20), seed=np.int64(3), jobs=np.int64(1))
    assert json.dumps(loose.to_json()) == json.dumps(plain.to_json())


def test_games_are_not_mixed_across_an_edit_to_a_bots_weights(tmp_path, monkeypatch):
    (folder := tmp_path / "weighted_wager").mkdir()
    (folder / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    batch = Batch.of(Variant.of(replace(WAGER, package=folder.name)), "random", 0)
    (folder / "weights.toml").write_text("daring = 1")
    before = fingerprint([batch])
    (folder / "weights.toml").write_text("daring = 2")
    assert fingerprint([batch]) != before


@contextmanager
def started(command, folder, **keywords):
    with subprocess.Popen(command, cwd=folder, encoding="utf-8", **keywords) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bot.py").write_text(DAWDLER)
    return tmp_path


def undisturbed(folder):
    return answer_of(*DAWDLING, "--jobs", 1, "--csv", "whole.csv", cwd=folder)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize("crash", [False, True], ids=["ctrl-c", "kill"])
def test_the_command_resumes_after_it_is_stopped(folder, crash):
    command = [
        *DAWDLING,
        "--jobs",
        "2",
        "--csv",
        "parts.csv",
        "--checkpoint",
        "kept.json",
        "--json",
    ]
    kept = folder / "kept.json"
    # A test runner may itself ignore Ctrl-C, which its children would inherit.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with started([*WARTABLE, *command], folder, stdout=subprocess.PIPE) as process:
        signal.signal(signal.SIGINT, usual)
        until(lambda: kept.exists() and read_checkpoint(kept).games)
        workers = psutil.Process(process.pid).children()
        process.kill() if crash else process.send_signal(signal.SIGINT)
        shown = process.communicate(timeout=PATIENCE)[0]
    finished = read_checkpoint(kept).games
    if not crash:
        assert (process.returncode, json.loads(shown)["complete"]) == (130, False)
    until(lambda: all(map(is_gone, workers)))
    (folder / "hurry").touch()
    resumed = run_wartable(*command, cwd=folder)
    assert f"Going on from {finished} finished game" in resumed.stderr
    assert json.loads(resumed.stdout) == undisturbed(folder)
    assert (folder / "parts.csv").read_bytes() == (folder / "whole.csv").read_bytes()


@pytest.mark.slow
def test_a_cluster_gives_the_same_answer_though_a_worker_is_killed(folder):
    dask, found = [sys.executable, "-m", "dask"], folder / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*command, **keywords):
            return stack.enter_context(started(command, folder, **keywords))

        start(*dask, "scheduler", *local, "--port", "0", "--scheduler-file", found.name)
        until(lambda: found.exists() and found.read_text().rstrip().endswith("}"))
        address = json.loads(found.read_text())["address"]
        alone = ["--nthreads", "1", "--no-nanny", "--local-directory", "."]
        workers = [start(*dask, "worker", address, *local, *alone) for _ in range(2)]
        command = [*DAWDLING, "--cluster", address, "--csv", "parts.csv", "--json"]
        study = start(*WARTABLE, *command, stdout=subprocess.PIPE)
        until(lambda: all((folder / f"{worker.pid}.playing").exists() for worker in workers))
        workers[0].kill()
        assert study.poll() is None
        (folder / "hurry").touch()
        shown = study.communicate(timeout=PATIENCE)[0]
    assert json.loads(shown) == undisturbed(folder)
    assert (folder / "parts.csv").read_bytes() == (folder / "whole.csv").read_bytes()


@pytest.mark.slow
def test_the_scale_trial_measures_a_run_and_its_workers():
    one, two = (scale_trial.measure("connect_four", "random", 200, jobs) for jobs in (1, 2))
    assert one.answer == two.answer
    assert two.megabytes > one.megabytes > 5


@pytest.mark.slow
def test_each_job_keeps_its_linear_algebra_to_one_thread(tmp_path):
    """Threads of two jobs that fought over the cores made them slower than one job."""
    bot = tmp_path / "nosy.py"
    bot.write_text(
        "import os, pathlib, wartable\n"
        "class Nosy(wartable.Bot):\n"
        "    def choose(self, view):\n"
        "        threads = os.environ.get('OPENBLAS_NUM_THREADS')\n"
        "        pathlib.Path(__file__).with_name(f'threads-{threads}').touch()\n"
        "        return view.legal[0]\n"
    )
    asked = ["connect_four", "--bots", f"{bot}:Nosy", "--games", 3000, "--jobs", 2, "--json"]
    done = run_wartable("simulate", *asked, env=os.environ | {"OPENBLAS_NUM_THREADS": "2"})
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "threads-1").exists()
