"""--segment, --offsets and --axis, and topk, against NumPy.

With --separate the lines of all jobs share one shader for each kind of member. Sorts and top-k
take longest to compile, so they all have i32 keys.
"""
import unittest

import numpy as np
from tool_test import ToolTest


def order(values, axis=-1):
    return np.argsort(values, axis, kind="stable")


class Parts(ToolTest):
    def test_every_axis(self):
        cases = []
        shapes = [(70, 33), (5, 1, 6), (3, 40, 4, 2), (4, 1), (0, 3), (2, 0, 3)]
        for number, shape in enumerate(shapes):
            data = self.random.integers(-20, 20, shape, np.int32)
            np.save(f"{number}.npy", np.asfortranarray(data) if number % 2 else data)
            for axis in [*range(data.ndim), -1, -data.ndim]:
                lines = [("reduce", data.sum(axis)), ("scan", data.cumsum(axis)),
                         ("sort --positions", order(data, axis))]
                if k := min(3, shape[axis]):
                    lines += [("reduce --op argmax", data.argmax(axis)),
                              (f"topk --k {k} --positions", order(-data, axis).take(range(k), axis))]
                cases += [(f"{line} --axis {axis} {number}.npy", result) for line, result in lines]
        self.gives(cases)

    def test_a_map_sees_the_input_as_it_lies(self):
        x, y = self.random.integers(0, 99, (2, 6, 5))
        np.save("x.npy", x)
        np.save("y.npy", y)
        mapped = x * y + np.arange(30).reshape(6, 5)
        self.gives([("scan --axis 0 --in y=y.npy --map 'x * y + i' --expr 'a + b' --identity 0 x.npy",
                     mapped.cumsum(0))])

    def test_text_has_rows_and_columns(self):
        self.prints("reduce --separate --type i32 --axis 0 -", "a,b,c\n1,2,3\n4,5,6\n", "5 7 9")
        self.prints("reduce --separate --type i32 --axis 1 -", "1 2 3\n4 5 6\n", "6 15")
        self.prints("reduce --separate --type i32 --axis 0 -", "1 2 3", "6")
        self.prints("reduce --separate --type i32 --axis 0 -", "1\n2\n3", "6")
        self.fails("reduce --axis 0 -", "1 2 3\n4 5\n", 1, "stdin:2: --axis needs lines of equal")

    def test_segments(self):
        data = self.random.integers(-99, 99, 3000, np.int32)
        np.save("data.npy", data)
        offsets = np.array([0, 3, 8, 2500, 2510, 3000])
        np.save("offsets.npy", offsets)
        cases = []
        for option, starts in [("--segment 7", np.arange(0, 3000, 7)),
                               ("--offsets offsets.npy", offsets[:-1])]:
            parts = np.split(data, starts[1:])
            cases += [(f"{line} {option} data.npy", result) for line, result in [
                ("scan", np.concatenate([part.cumsum() for part in parts])),
                ("sort --positions", np.concatenate([order(p) + s for p, s in zip(parts, starts)]))]]
        self.gives(cases + [
            ("topk --k 3 --smallest --offsets offsets.npy data.npy",
             [np.sort(part)[:3] for part in np.split(data, offsets[1:-1])]),
            ("topk --k 3 --positions --segment 100 data.npy", order(-data.reshape(30, 100))[:, :3]),
            ("topk --k 3 --positions data.npy", order(-data)[:3])])

    def test_short_segments_give_no_invented_values(self):
        self.write("offsets.txt", "0\n2\n3\n5")
        self.fails("topk --separate --type i32 --k 2 --offsets offsets.txt -", "1 2 3 4 5", 1,
                   "offsets.txt:3: segment 1 has fewer")
        self.fails("topk --k 2 --segment 3 -", "1 2 3 4", 1, "stdin: segment 1 has fewer")
        self.prints("topk --separate --type i32 --k 2 --segment 3 --positions -", "1 2 3 4", "2 1 0 -1")

    def test_bad_k_and_axes(self):
        np.save("a.npy", np.ones((2, 3)))
        np.save("none.npy", np.ones((0, 3)))
        for command, status, mention in [
            ("topk a.npy", 2, "needs --k"),
            ("topk --k 0 a.npy", 2, "--k: '0'"),
            ("topk --k 7 a.npy", 1, "--k is 7, but a.npy has the length 6"),
            ("topk --k 3 --axis 0 a.npy", 1, "axis 0 of a.npy has the length 2"),
            ("topk --k 3 --segment 2 a.npy", 2, "--segment is only 2"),
            ("sort --axis 2 a.npy", 1, "a.npy has 2 axes, so there is no axis 2"),
            ("scan --axis -3 a.npy", 1, "no axis -3"),
            ("scan --axis last a.npy", 2, "'last'"),
            ("reduce --axis 0 --segment 2 a.npy", 2, "exclude"),
            ("reduce --op min --axis 0 none.npy", 1, "has no min"),
        ]:
            self.fails(command, "", status, mention)

    def test_offsets_must_cover_the_input(self):
        for command, offsets, mention in [
            ("scan", "0\n1\n2", ":3: the segments cover 2 of the 3 elements"),
            ("scan", "3", ":1: the segments cover 0 of the 3"),
            ("scan", "1\n3", ":1: segment 0 runs from 1 to 3, but offsets must start at 0"),
            ("scan", "0\n2\n1\n3", ":3: segment 1 runs from 2 to 1"),
            ("sort --positions", "0\n2", ":2: the segments cover 2 of the 3"),
            ("sort --positions", "0\n4", ":2: segment 0 runs from 0 to 4"),
        ]:
            self.write("offsets.txt", offsets)
            self.fails(f"{command} --separate --type i32 --offsets offsets.txt -", "5 6 7", 1,
                       "offsets.txt" + mention)

    def test_temporaries_and_selections(self):
        np.save("a.npy", np.array([3, 1, 4, 1, 5], np.int32))
        self.write("offsets.txt", "0 0 1 3")
        start = """temporary kept offsets
            select --where 'x > k' --value k=%d a.npy -o kept
            map offsets.txt -o offsets
            """
        self.prints("merge --separate -", start % 2 + """scan --offsets offsets kept
            topk --k 2 --positions kept""", "3 4 9 2 1")
        self.fails("merge --separate -", start % 2 + "scan --offsets offsets a.npy", 1,
                   "stdin:4: offsets: the segments cover 3 of the 5")
        self.fails("merge --separate -", start % 4 + "topk --k 2 kept", 1, "kept has the length 1")


if __name__ == "__main__":
    unittest.main()
