"""Reads the exports of a database with other people's parsers, and compares them with its rows.

Usage: read_exports.py SHOAL DATABASE
"""
import csv
import io
import json
import re
import sqlite3
import subprocess
import sys
import unittest

import dendropy
from Bio import Phylo
from dendropy.calculate.treemeasure import colless_tree_imbalance

SHOAL, DATABASE = sys.argv[1:3]
connection = sqlite3.connect(f"file:{DATABASE}?mode=ro", uri=True)
connection.row_factory = sqlite3.Row
SPECIES = {row["id"]: row for row in connection.execute("SELECT * FROM species ORDER BY id")}
NOW = connection.execute("SELECT tick FROM world").fetchone()[0]
LIVING = {id for id, row in SPECIES.items() if row["extinct_tick"] is None}


def export(format, *flags):
    command = [SHOAL, "export", "--db", DATABASE, "--format", format, *map(str, flags)]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


def table(format, *flags):
    return list(csv.DictReader(io.StringIO(export(format, *flags), newline=""), strict=True))


def parents_of(id):
    return [parent for parent in (SPECIES[id]["parent_a"], SPECIES[id]["parent_b"]) if parent]


def end_of(id):
    return NOW if id in LIVING else SPECIES[id]["extinct_tick"]


def clade_of(root):
    clade = {root}
    for id in SPECIES:
        if clade.intersection(parents_of(id)):
            clade.add(id)
    return clade


def lines_of_the_living(most_parents):
    """The living, and each ancestor until the birth of its last child that leads to them."""
    ends = dict.fromkeys(LIVING, NOW)
    for id in reversed(SPECIES):
        for parent in parents_of(id)[:most_parents] if id in ends else []:
            ends[parent] = max(ends.get(parent, 0), SPECIES[id]["born_tick"])
    return {id: (SPECIES[id]["born_tick"], end) for id, end in ends.items()}


def edges_of(tree, first_tick):
    spans = {}
    for node in tree.preorder_node_iter():
        start = spans[node.parent_node][1] if node.parent_node else first_tick
        spans[node] = (start, start + (node.edge.length or 0))
    return list(spans.values())


def count_through(spans, ticks):
    return {tick: sum(start <= tick < end for start, end in spans) for tick in ticks}


def dendropy_tips(text):
    """Each tip's label, with the labels above it and its distance from the root."""
    for tip in dendropy.Tree.get(data=text, schema="newick").leaf_node_iter():
        yield tip.taxon.label, [node.label for node in tip.ancestor_iter()], tip.distance_from_root()


def biopython_tips(text):
    tree = Phylo.read(io.StringIO(text), "newick")
    for tip in tree.get_terminals():
        yield tip.name, [node.name for node in tree.get_path(tip)[-2::-1]] + [tree.root.name], tree.distance(tip)


class Exports(unittest.TestCase):
    def test_the_history_has_something_to_export(self):
        self.assertTrue(any(row["parent_b"] for row in SPECIES.values()))
        self.assertTrue(any(SPECIES[parent]["parent_a"] for id in SPECIES for parent in parents_of(id)))
        self.assertLess(len(LIVING), len(SPECIES))

    def test_newick_has_the_ancestry_and_the_dates(self):
        for read in dendropy_tips, biopython_tips:
            tips = list(read(export("newick")))
            self.assertCountEqual([tip[0] for tip in tips], [f"s{id}" for id in SPECIES])
            for label, above, distance in tips:
                id = ancestor = int(label[1:])
                expected = []
                while ancestor := SPECIES[ancestor]["parent_a"]:
                    expected.append(f"s{ancestor}")
                self.assertEqual(list(dict.fromkeys(name for name in above if name and name != label)), expected + ["root"])
                self.assertEqual(distance, end_of(id))

    def test_lineages_through_time_are_the_species_alive(self):
        prolific = max(SPECIES, key=lambda id: len(clade_of(id)) if SPECIES[id]["parent_a"] else 0)
        start, end = NOW // 2, NOW * 3 // 4
        lives = {id: (row["born_tick"], end_of(id)) for id, row in SPECIES.items()}
        for format, most_parents in ("newick", 1), ("enewick", 2):
            for flags, expected, first, last in (
                ((), lives, 0, NOW),
                (("--living",), lines_of_the_living(most_parents), 0, NOW),
                (("--root", prolific), {id: lives[id] for id in clade_of(prolific)}, lives[prolific][0], NOW),
                (("--from", start, "--to", end), lives, start, end),
            ):
                with self.subTest(format=format, flags=flags):
                    tree = dendropy.Tree.get(data=export(format, *flags), schema="newick")
                    edges = edges_of(tree, first)
                    ticks = {tick for span in [*edges, *expected.values()] for tick in span if first <= tick < last}
                    self.assertEqual(count_through(edges, ticks), count_through(expected.values(), ticks))
                    if format == "enewick":
                        tree.suppress_unifurcations()  # the births of hybrids
                    self.assertEqual({len(node.child_nodes()) for node in tree.internal_nodes()}, {2})
                    imbalance = sum(abs(len(a.leaf_nodes()) - len(b.leaf_nodes())) for a, b in (node.child_nodes() for node in tree.internal_nodes()))
                    self.assertEqual(colless_tree_imbalance(tree, normalize=None), imbalance)

    def test_a_living_tree_ends_in_the_present(self):
        for read in dendropy_tips, biopython_tips:
            tips = list(read(export("newick", "--living")))
            self.assertCountEqual([tip[0] for tip in tips], [f"s{id}" for id in LIVING])
            self.assertEqual(len({tip[2] for tip in tips}), 1)

    def test_names_are_read_whole(self):
        names = [row["name"].replace("'", "’").replace("#", "♯") for row in SPECIES.values()]
        for read in dendropy_tips, biopython_tips:
            self.assertCountEqual([tip[0] for tip in read(export("newick", "--labels", "names"))], names)

    def test_extended_newick_has_both_parents(self):
        tree = Phylo.read(io.StringIO(export("enewick")), "newick")
        found = {id: [] for id in SPECIES}
        for parent in tree.get_nonterminals():
            if parent.name in (None, "root"):
                continue
            for child in parent.clades:
                parent_id, child_id = (int(re.match(r"s(\d+)", node.name)[1]) for node in (parent, child))
                if child_id != parent_id:
                    found[child_id].append(parent_id)
                    self.assertEqual(child.name.endswith(f"#H{child_id}"), len(parents_of(child_id)) == 2)
        for id in SPECIES:
            self.assertCountEqual(found[id], parents_of(id))

    def test_alife_follows_the_standard(self):
        for flags, most in ((), 2), (("--parents", "first"), 1):
            rows = table("alife", *flags)
            self.assertEqual([int(row["id"]) for row in rows], list(SPECIES))
            for row in rows:
                id = int(row["id"])
                self.assertEqual(row["ancestor_list"], f"[{','.join(map(str, parents_of(id)[:most])) or 'none'}]")
                self.assertEqual(int(row["origin_time"]), SPECIES[id]["born_tick"])
                self.assertEqual(row["destruction_time"], "inf" if id in LIVING else str(end_of(id)))
                self.assertEqual(row["name"], SPECIES[id]["name"])

    def test_a_part_refers_only_to_itself(self):
        root = SPECIES[max(SPECIES)]["parent_a"]
        clade = clade_of(root)
        ancestry = set(LIVING)
        for id in reversed(SPECIES):
            if id in ancestry:
                ancestry.update(parents_of(id))
        start, end = NOW * 2 // 3, NOW * 3 // 4
        window = {id for id, row in SPECIES.items() if row["born_tick"] <= end and end_of(id) >= start}
        for flags, expected in (("--root", root), clade), (("--living",), ancestry), (("--from", start, "--to", end), window):
            seen = set()
            for row in table("alife", *flags):
                self.assertLessEqual(set(json.loads(row["ancestor_list"].replace("none", ""))), seen)
                seen.add(int(row["id"]))
            self.assertEqual(seen, expected)

    def test_plain_csv_has_every_column(self):
        rows = table("csv")
        self.assertEqual(len(rows), len(SPECIES))
        for row in rows:
            species = SPECIES[int(row["id"])]
            for column in set(species.keys()) - {"name_key"}:
                self.assertEqual(row[column], "" if species[column] is None else str(species[column]))
            for gene, value in connection.execute("SELECT gene, value FROM genes WHERE species_id = ?", [species["id"]]):
                self.assertAlmostEqual(float(row[f"gene_{gene}"]), value)
        self.assertEqual({int(row["id"]) for row in table("csv", "--living")}, LIVING)


unittest.main(argv=sys.argv[:1])
