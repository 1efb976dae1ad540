"""The heavy steps on a real Dask scheduler and two worker processes, on loopback."""

import os
import socket
import subprocess
import time

import pytest

from askgrade import parallel
from askgrade.errors import AskgradeError
from tests.building import BIN, contents, start_dbt_build

distributed = pytest.importorskip("distributed")


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def cluster(tmp_path):
    address, quiet = free_address(), {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    worker = [BIN / "dask", "worker", address, "--host=127.0.0.1", "--nthreads=2", "--no-nanny"]
    commands = [[BIN / "dask", "scheduler", "--host", address], worker, worker]
    processes = [subprocess.Popen([*command, *local], **quiet) for command in commands]
    try:
        with distributed.Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield address, client, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_local_tables(
    cluster, synthetic_warehouse, tmp_path, monkeypatch
):
    # The local tables were built on every core, so this also shows that their number is no matter.
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    address, client, worker = cluster
    build = start_dbt_build(tmp_path / "cluster.duckdb", dask_scheduler=address)
    next(line for line in build.stdout if "START" in line and "int_readability" in line)
    while not any(client.processing().values()) and build.poll() is None:
        time.sleep(0.02)
    worker.kill()
    output, _ = build.communicate()

    assert build.returncode == 0, output[-3000:]
    [tasks] = client.run(lambda dask_worker: dask_worker.state.executed_count).values()
    assert tasks > 20
    assert contents(tmp_path / "cluster.duckdb") == contents(synthetic_warehouse)


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch, tmp_path):
    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 0.5)
    with pytest.raises(AskgradeError, match="Found no Dask scheduler"):
        parallel.use_cluster(free_address(), tmp_path)
    assert list(parallel.map_shards(abs, [-1, -2])) == [1, 2]


def test_a_cluster_of_one_thread_gets_the_work(tmp_path):
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:
        parallel.use_cluster(cluster.scheduler_address, tmp_path)
        try:
            assert os.getpid() not in parallel.map_shards(lambda _: os.getpid(), range(3))
        finally:
            parallel.use_cluster(None, tmp_path)
