"""Prints the licence of every crate that goes into one build: licences.py PACKAGE TARGET."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

PROJECT = Path(__file__).parent.parent
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80


class Crate(TypedDict):
    name: str
    version: str
    license: str | None
    authors: list[str]
    repository: str | None
    manifest_path: str
    source: str | None


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"], cwd=PROJECT, check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def crates_in(package: str, target: str) -> list[Crate]:
    tree = cargo(
        "tree", "--package", package, "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none"
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    known: list[Crate] = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    return [crate for crate in known if crate["source"] and (crate["name"], "v" + crate["version"]) in linked]


def notices_of(crate: Crate) -> list[str]:
    """Some crates ship no text, and are then given the standard one and their authors."""
    folder = Path(crate["manifest_path"]).parent
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".rs", ".py", ".toml")]
    texts = [path.read_text("utf-8", "replace").strip() for path in sorted(files) if NOTICE.match(path.name)]
    authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    return texts or [f"By {authors}, under the standard text of: {crate['license']}. See {crate['repository']}"]


def main() -> None:
    package, target = sys.argv[1:]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for name in ("LICENSE-MIT", "LICENSE-APACHE"):
        holders[(PROJECT / name).read_text("utf-8").strip()].append("Fachoda (MIT OR Apache-2.0)")
    for crate in crates_in(package, target):
        for text in notices_of(crate):
            holders[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    print("Fachoda is built with Rust's standard library (MIT OR Apache-2.0) and the crates below.")
    print("The source of each is on crates.io, under its name and version.")
    for text, names in holders.items():
        print("", RULE, *names, RULE, text, sep="\n")


if __name__ == "__main__":
    main()
