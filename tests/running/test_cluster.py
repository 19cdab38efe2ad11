"""The Dask executor, on a real cluster on this machine's loopback address."""

import os
import signal
import socket
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

from elevens.analysis.outputs import Destination
from elevens.running import cluster
from elevens.running.executors import run_chunks


def local_cluster(workers, folder):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(folder),
    )


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with local_cluster(2, tmp_path_factory.mktemp("dask")) as started:
        yield started.scheduler_address


def test_work_in_flight_is_bounded_and_ordered(address):
    taken = []
    items = (taken.append(n) or -n for n in range(30))
    for number, result in enumerate(run_chunks(abs, items, scheduler=address)):
        assert result == number
        assert len(taken) <= number + 5
    assert len(taken) == 30


def test_a_killed_worker_changes_nothing(cli, address, monkeypatch):
    job = ("batch", "1..200000", "-g", "fifteens")
    expected = cli(*job)
    with Client(address, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]
    write = Destination.write

    def write_and_kill(self, rows, counts):
        write(self, rows, counts)
        if victims and self.totals["deals"] > 500:
            os.kill(victims.pop(), signal.SIGKILL)

    monkeypatch.setattr(Destination, "write", write_and_kill)
    outcome = cli(*job, "--scheduler", address)
    assert not victims
    assert (outcome.status, outcome.out == expected.out) == (0, True)


def test_a_file_with_a_bad_line_gives_the_same_rows(cli, address):
    job, text = ("batch", "-", "--json", "--blind"), "id,deal,day\na,12,Mon\nb,x,Tue\n"
    assert cli(*job, "--scheduler", address, stdin=text).out == cli(*job, stdin=text).out != ""


def test_an_unreachable_scheduler_is_one_line(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        outcome = cli("batch", "1..9", "--scheduler", address, "-o", tmp_path / "a.csv")
    assert "cannot reach" in outcome.refusal
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("address", ["", "pigeon://127.0.0.1:1"])
def test_a_malformed_address_is_one_line(cli, address):
    assert "tcp://HOST:8786" in cli("batch", "1..9", "--scheduler", address).refusal


def test_a_cluster_without_workers_is_given_up(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0.1)
    with local_cluster(0, tmp_path) as empty:
        outcome = cli("batch", "1..9", "--scheduler", empty.scheduler_address)
    assert outcome.status == 2
    assert "no workers" in outcome.err


def test_a_lost_scheduler_is_one_line(tmp_path):
    # In a process of its own, since Dask's logs go to the standard error that it first saw.
    quick = "from elevens.running import cluster; cluster.SECONDS_TO_CONNECT = 2"
    script = f"{quick}; import runpy; runpy.run_module('elevens_cli', run_name='__main__')"
    with local_cluster(1, tmp_path) as doomed:
        words = ("batch", f"1..{10**12}", "--scheduler", doomed.scheduler_address)
        run = subprocess.Popen(
            [sys.executable, "-c", script, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert run.stdout.readline().startswith(b"deal,")
    _, errors = run.communicate(timeout=120)
    (line,) = errors.decode().splitlines()
    assert (run.returncode, "lost the connection" in line) == (2, True)
