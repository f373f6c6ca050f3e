"""Nothing that Python does can bring the interpreter down, or keep it waiting."""

import copy
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from programs import ADD, EXAMPLES, GROW

import infimum
from infimum import _native

# Hours of work: each op differs from the others, and its rule takes millions of steps.
SLOW_DIALECT = """dialect slow
op slow.op()
  attributes n: i64
  verify sum([sum([i * j for j in range(500)]) for i in range(500)]) >= n
"""
SLOW_PROGRAM = "".join(f'"slow.op"() <{{n = {n}}}> : () -> ()\n' for n in range(100_000))


def thread_count():
    return len(os.listdir("/proc/self/task"))


def test_answers_outlive_all_else():
    answer = infimum.shapes(bytearray(GROW.encode()))
    size, value = answer.results[0].shape[1], answer.values[2]
    del answer
    gc.collect()
    infimum.shapes(ADD)
    assert (size.evaluate({"t": 1}), value.contents) == (3, ("t",))


def test_answers_and_errors_can_be_copied_and_pickled():
    with pytest.raises(infimum.Error) as raised:
        infimum.check("%x = oops")
    answer = infimum.shapes(EXAMPLES / "onnx/position_table.onnx")
    for clone in (copy.deepcopy, lambda data: pickle.loads(pickle.dumps(data))):
        assert clone(raised.value).diagnostics == raised.value.diagnostics
        assert clone(answer).values == answer.values
        assert clone(answer).requires[0].evaluate({"seq": 41}) is False


def test_another_thread_runs_and_can_interrupt():
    others = thread_count() + 1

    def interrupt():
        while thread_count() == others:  # until the job has its thread
            os.sched_yield()
        os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupter = threading.Thread(target=interrupt, daemon=True)
    interrupter.start()
    with pytest.raises(KeyboardInterrupt) as raised:
        infimum.check(SLOW_PROGRAM, dialects=SLOW_DIALECT)
    signal.signal(signal.SIGINT, previous)
    interrupter.join()
    assert raised.traceback[-1].name == "attempt"
    assert infimum.check(ADD) is None


def test_threads_share_nothing():
    def length(t):
        return infimum.shapes(GROW, sizes={"t": t}).results[0].shape[1]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(length, range(32))) == list(range(1, 64, 2))


def test_a_small_stack_and_an_exit_during_a_job_do_no_harm():
    script = """
import sys
sys.path.append(sys.argv[1])
from test_safety import *
threading.stack_size(1 << 17)
deep = threading.Thread(target=infimum.check, args=["module {" * 120 + "}" * 120])
deep.start()
deep.join()
work = lambda: infimum.check(SLOW_PROGRAM, dialects=SLOW_DIALECT)
before = set(os.listdir("/proc/self/task"))
threading.Thread(target=work, daemon=True).start()
while len(set(os.listdir("/proc/self/task")) - before) < 2: pass"""
    folder = Path(__file__).parent
    ended = subprocess.run([sys.executable, "-c", script, folder], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_damaged_input_is_an_error():
    artifact = infimum.refine(GROW, emit="vhlo")
    model = (EXAMPLES / "onnx/position_table.onnx").read_bytes()
    for whole in (artifact, model):
        for length in range(5, len(whole) // 2, len(whole) // 20):
            with pytest.raises(infimum.Error):
                infimum.refine(whole[:length])


def test_the_extension_checks_its_arguments():
    for settings in ([], (b"abc",), ((b"a", b"b"),), ((b"a", b"b", bytearray()),)):
        with pytest.raises(TypeError):
            _native.run(b"check", settings)
    for command in (b"", b"size", b"meet", b"check", b"shapes", b"refine", b"explain"):
        for program in (b"", b"x" * 100, bytes(100), bytes(_native.PADDING)):
            reply, _ = _native.run(command, ((b"program", b"", program), (b"emit", b"", b"?")))
            assert reply.endswith(b"]}")


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="freed memory is held back")
def test_ten_thousand_calls_do_not_grow_memory():
    program = "func.func @main(%x: tensor<{n}xf32>) { return }"

    def fail():
        with pytest.raises(infimum.Error):
            infimum.check("%")

    calls = [
        lambda: infimum.shapes(program).values,
        lambda: infimum.refine(program, sizes={"n": 1}),
        lambda: infimum.explain(program, 1),
        lambda: infimum.meet("tensor<?xf32>", "tensor<{n}xf32>"),
        fail,
    ]

    def resident_bytes_after(count):
        for i in range(count):
            calls[i % len(calls)]()
        gc.collect()
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    before = resident_bytes_after(500)
    assert resident_bytes_after(10_000) - before < 500_000
