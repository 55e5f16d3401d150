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
                self.assertEqual([name for name in above if name != label], expected + ["root"])
                self.assertEqual(distance, end_of(id))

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
        for parent in tree.get_nonterminals()[1:]:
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
        clade = {root}
        for id in SPECIES:
            if clade.intersection(parents_of(id)):
                clade.add(id)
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
