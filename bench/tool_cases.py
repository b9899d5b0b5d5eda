"""The cases that go through the vkprim command. bench/run starts this after vkprim-bench, with the
same options; it takes the peers' times from that run's results and appends its own rows."""

import argparse
import functools
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile

import results
import tool_grouped
import tool_inputs

LARGE_LOG2 = 28
CPU_LOG2 = 24
MEMBER_LOG2 = 12
TEXT_LOG2 = 23
WARM_UP_COUNT = 100000
METER = pathlib.Path(__file__).with_name("meter.py")
NUMPY_SUM = "import sys, numpy; print(numpy.load(sys.argv[1]).sum(dtype=numpy.uint64))"


def run_checked(command, source):
    """Runs command on the input, checks what it prints, and returns its and the meter's figures."""
    done = subprocess.run(
        [sys.executable, "-S", METER, *command, source.path], capture_output=True, text=True
    )
    if done.returncode != 0:
        raise ValueError("; ".join(done.stderr.splitlines()))
    source.check(done.stdout)
    figures = re.findall(r"^(\w+): ([\d.e+]+)$", done.stderr, re.MULTILINE)
    return {key: float(value) for key, value in figures}


class Cases:
    """Each case returns the fields of its row."""

    def __init__(self, options, folder):
        self.options = options
        self.folder = folder
        machine, self.library_rows = results.read(options.json)
        self.platform = machine["platform"]
        self.on_gpu = self.platform == "gpu"
        # Starting a GPU's driver takes a second or so each time.
        self.samples = 1 if self.on_gpu else 5

    def tool(self, source, *arguments):
        device = ["--device", self.options.device] if self.options.device else []
        return run_checked([self.options.tool, *arguments, *device], source)

    @functools.cache
    def file(self, dtype, count, suffix):
        return tool_inputs.to_sum(self.folder / f"{dtype}-{count}{suffix}", dtype, count)

    @functools.cache
    def whole_sums(self, count, suffix):
        """Whole processes, after one that warms the shader cache."""
        source = self.file("uint32", count, suffix)
        self.warm_cache(suffix)
        return [self.tool(source, "reduce") for _ in range(self.samples)]

    @functools.cache
    def warm_cache(self, suffix):
        self.tool(self.file("uint32", WARM_UP_COUNT, suffix), "reduce")

    def device_us(self, source, gpu_repeats, *arguments):
        """Enough repeats to raise a GPU's clock for most of them."""
        repeats = gpu_repeats if self.on_gpu else 15
        return self.tool(source, *arguments, "--stats", "--repeat", str(repeats))["device_us"]

    def beside(self, case, log2, peer, target):
        for row in self.library_rows:
            if (row["case"], row["elements"], row["peer"]) == (case, 1 << log2, peer):
                return {"peer": peer, "theirs": row["theirs"], "target": target}
        return {}

    def sum_u32(self, log2):
        source = self.file("uint32", 1 << log2, ".npy")
        if self.on_gpu:
            target = 1 / 1.05 if log2 == LARGE_LOG2 else 0
            peer = self.beside("sum-u32-into-u64", log2, "CUB", target)
            return {"ours": self.device_us(source, 500, "reduce"), **peer}
        # The textbook shader has 32-bit sums.
        wrapped = tool_inputs.Input(source.path, [source.expected[0] % (1 << 32)])
        peer = self.beside("sum-u32", log2, "textbook", 5 if log2 == CPU_LOG2 else 0)
        return {"ours": self.device_us(wrapped, 0, "reduce", "--acc", "u32"), **peer}

    def sum_f32(self, log2):
        source = self.file("float32", 1 << log2, ".npy")
        peer = self.beside("sum-f32", log2, "CUB", 1 / 1.05 if log2 == LARGE_LOG2 else 0)
        return {"ours": self.device_us(source, 500, "reduce"), **peer}

    def mixed(self, log2):
        job = tool_inputs.mixed_job(self.folder, 1 << log2)
        peer = self.beside("mixed", log2, "CUB segmented", 1 if log2 == MEMBER_LOG2 else 0)
        return {"ours": self.device_us(job, 20000, "merge"), **peer}

    def grouped(self, case, peer, make, log2):
        source, arguments = tool_grouped.prepare(self.folder, make, 1 << log2)
        return {"ours": self.device_us(source, 500, *arguments), **self.beside(case, log2, peer, 0)}

    def whole_process(self, log2):
        source = self.file("uint32", 1 << log2, ".npy")
        self.warm_cache(".npy")
        ours, theirs = [], []
        for _ in range(self.samples):
            ours.append(self.tool(source, "reduce")["process_us"])
            if not self.options.no_peers:
                numpy = run_checked([sys.executable, "-c", NUMPY_SUM], source)
                theirs.append(numpy["process_us"])
        row = {"ours": statistics.median(ours)}
        if theirs:
            row.update(peer="NumPy", theirs=statistics.median(theirs))
            row.update(target=1 if self.platform == "lavapipe" and log2 == LARGE_LOG2 else 0)
        return row

    def peak_memory(self, log2):
        peak = max(run["peak_mb"] for run in self.whole_sums(1 << log2, ".npy"))
        limit = 1.2 * (4 << log2) / 1e6 + 200
        return dict(unit="MB", ours=peak, peer="limit", theirs=limit, target=1)

    def growth(self, suffix, key, unit, log2):
        """Against ten times the cost of a tenth of the input; the target leaves room for noise."""
        whole, tenth = (
            statistics.median(run[key] for run in self.whole_sums(count, suffix))
            for count in (1 << log2, (1 << log2) // 10)
        )
        return dict(unit=unit, ours=whole, peer="10 x a tenth", theirs=10 * tenth, target=0.9)

    def listed(self):
        """Name, size, whether it is in the default run, and the case."""
        sum_log2 = LARGE_LOG2 if self.on_gpu else CPU_LOG2
        yield "tool-sum-u32", sum_log2, True, self.sum_u32
        yield "tool-sum-f32", sum_log2, self.on_gpu, self.sum_f32
        yield "tool-mixed", MEMBER_LOG2, self.on_gpu, self.mixed
        for case, log2, peer, make in tool_grouped.CASES:
            size = log2 if self.on_gpu else min(log2, CPU_LOG2)
            yield f"tool-{case}", size, False, functools.partial(self.grouped, case, peer, make)
        yield "tool-process", LARGE_LOG2, self.platform == "lavapipe", self.whole_process
        yield "tool-peak-memory", LARGE_LOG2, True, self.peak_memory
        for name, suffix, log2 in ("npy", ".npy", LARGE_LOG2), ("text", ".txt", TEXT_LOG2):
            for measure, key, unit in ("time", "process_us", "us"), ("memory", "peak_mb", "MB"):
                case = functools.partial(self.growth, suffix, key, unit)
                yield f"tool-{name}-{measure}", log2, not self.on_gpu, case

    def chosen(self):
        options = self.options
        for name, log2, by_default, case in self.listed():
            if not results.matches(name, options.case):
                continue
            if options.size:
                for size in sorted({min(size, log2) for size in options.size}):
                    yield name, size, case
            elif (by_default or options.sweep) and options.min <= log2 <= options.max:
                yield name, log2, case


def make_row(name, log2, case):
    members = tool_inputs.MEMBERS if name == "tool-mixed" else 1
    size = f"{members}x2^{log2}" if members > 1 else f"2^{log2}"
    row = dict(case=name, size=size, members=members, elements=1 << log2, unit="us", peer="")
    row.update(ours=0, theirs=0, target=0, error="")
    try:
        row.update(case(log2))
    except (OSError, ValueError, KeyError) as error:
        row["error"] = str(error)
    row["ratio"] = row["theirs"] / row["ours"] if row["ours"] else 0
    if row["error"]:
        row["verdict"] = "FAILED"
    elif row["target"] and row["ratio"]:
        row["verdict"] = "met" if row["ratio"] >= row["target"] else "MISSED"
    else:
        row["verdict"] = "-"
    return row


def print_row(row):
    print(
        f"{row['case']:22} {row['size']:12} {results.figure(row['ours'], row['unit']):>13}  "
        f"{row['peer'] or '-':19} {results.figure(row['theirs'], row['unit']):>13} "
        f"{results.ratio(row['ratio']):>7} {results.ratio(row['target'], 2):>6}  "
        f"{row['verdict']:7} {row['error']}".rstrip(),
        flush=True,
    )


def exponents(listed):
    return [int(word) for word in listed.split(",") if word]


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=pathlib.Path)
    parser.add_argument("--json", required=True)
    parser.add_argument("--case", action="append", default=[])
    parser.add_argument("--min", type=int, default=0)
    parser.add_argument("--max", type=int, default=LARGE_LOG2)
    parser.add_argument("--size", type=exponents, action="extend")
    parser.add_argument("--sweep", action="store_true")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--single", action="store_true", help="the tool's samples always are")
    parser.add_argument("--device")
    options = parser.parse_args()
    options.tool = options.tool.absolute()
    return options


def main():
    options = parse_options()
    failed = False
    with tempfile.TemporaryDirectory(prefix="vkprim-bench-") as folder:
        cases = Cases(options, pathlib.Path(folder))
        rows = list(cases.library_rows)
        for name, log2, case in cases.chosen():
            rows.append(make_row(name, log2, case))
            print_row(rows[-1])
            results.append(options.json, rows[-1])
            failed |= rows[-1]["verdict"] == "FAILED"
    if not rows:
        raise SystemExit("no case matches; those without a target here need --sweep or --size")
    verdicts = [row["verdict"] for row in rows]
    counts = (f"{verdicts.count(word)} {word.lower()}" for word in ("met", "MISSED", "FAILED"))
    print(f"with the tool: {', '.join(counts)}; results in {options.json}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
